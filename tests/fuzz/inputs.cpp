#include "tests/fuzz/inputs.h"

#include "core/base/files.h"

#include <QDir>
#include <QRegularExpression>

namespace cairn::test {
namespace {

QByteArrayList readDictionary() {
    QByteArrayList words;
    const QByteArray text = readFile(TESTS_FOLDER "/fuzz/words.txt").value();
    for (const QByteArray& line : text.split('\n')) {
        if (line.startsWith('"'))
            words.append(QByteArray::fromPercentEncoding(line.sliced(1, line.size() - 2)
                                                             .replace("%", "%25")
                                                             .replace("\\\\", "%5C")
                                                             .replace("\\\"", "%22")
                                                             .replace("\\x", "%")));
    }
    return words;
}

QByteArray anyWord(QRandomGenerator& random) {
    static const QByteArrayList words = readDictionary();
    return words[random.bounded(words.size())];
}

/// The place of one match of the pattern, or the start of the text if nothing matches.
Span anyMatch(const QRegularExpression& pattern, const QByteArray& text, QRandomGenerator& random) {
    QList<Span> spans;
    const QString characters = QString::fromLatin1(text);
    for (const auto& match : pattern.globalMatch(characters))
        spans.append({match.capturedStart(), match.capturedEnd()});
    return spans.isEmpty() ? Span() : spans[random.bounded(spans.size())];
}

TextEdit anyMutation(const QByteArray& text, QRandomGenerator& random) {
    static const QList<QRegularExpression> units{
        QRegularExpression(R"(\w+)"), QRegularExpression(R"((?s)\w+|.)"),
        QRegularExpression(R"(.*\n)"),
        QRegularExpression(R"("[^"\n]*"|\[[^][]*\]|\{[^{}]*\}|\([^()]*\)|\d+|true|false)")};
    const QRegularExpression& unit = units[random.bounded(units.size())];
    const Span place = anyMatch(unit, text, random);
    const QByteArray other = anyMatch(unit, text, random).of(text);
    const TextEdits choices{{place, other},
                            {place, anyWord(random)},
                            TextEdit::remove(place),
                            TextEdit::insert(place.begin, other),
                            TextEdit::insert(place.end, anyWord(random))};
    return choices[random.bounded(choices.size())];
}

} // namespace

QByteArrayList samplesOf(const QString& parser) {
    const QDir folder(TESTS_FOLDER "/fuzz/samples/" + parser);
    QByteArrayList samples;
    for (const QString& name : folder.entryList(QDir::Files, QDir::Name))
        samples.append(readFile(folder.filePath(name)).value());
    return samples;
}

QByteArray mutated(QByteArray text, QRandomGenerator& random) {
    for (int left = random.bounded(1, 4); left > 0; --left)
        text = applied(text, {anyMutation(text, random)});
    return text;
}

QByteArrayList seededInputs(int count, const QByteArrayList& samples) {
    QRandomGenerator random(1);
    QByteArrayList inputs(count);
    for (QByteArray& input : inputs) {
        if (!samples.isEmpty()) {
            input = mutated(samples[random.bounded(samples.size())], random);
            continue;
        }
        for (int left = random.bounded(1, 13); left > 0; --left)
            input += anyWord(random);
    }
    return samples + inputs;
}

} // namespace cairn::test
