// The addresses of repositories, the words of a shell, and the three-way merge.
#include "core/base/ssh.h"
#include "core/base/text.h"
#include "core/repo/diff.h"
#include "core/repo/ssh_transport.h"
#include "tests/fuzz/parsers.h"

#include <QUrl>

namespace cairn::test {
namespace {

QString anAddressShowsNoPasswordAndGivesNoOption(const QByteArray& input) {
    const QString url = QString::fromUtf8(input);
    const bool isOfWeb = url.startsWith(u"http://") || url.startsWith(u"https://");
    if (isOfWeb && !QUrl(withoutSecret(url)).password().isEmpty())
        return "The password is shown.";
    const auto address = SshAddress::in(url);
    if (!address)
        return {};
    if (isOfWeb)
        return "It is taken for an address of SSH.";
    if (url.startsWith(u"ssh://") && address->destination != url.section('/', 0, 2))
        return "It would connect to " + address->destination;
    const QStringList arguments = customSshCommand("ssh", address->destination, "x", {}).arguments;
    const QString& host = arguments[arguments.size() - 2];
    return host.startsWith('-') && !address->hostLooksLikeOption() ? "ssh is given " + host : "";
}

QString quotedWordsAreSplitAsTheyWere(const QByteArray& input) {
    const QString line = QString::fromUtf8(input);
    if (shellWords(line).join(QString()).size() > line.size())
        return "The words are longer than their line.";
    const QStringList words{line, "b", line};
    const QString quoted = shellQuoted(line) + " b\t" + shellQuoted(line);
    return shellWords(quoted) == words ? "" : "It does not split back: " + quoted;
}

/// The parts are the base and the two sides.
QString aMergeLosesNoSide(const QByteArray& input) {
    const QByteArrayList texts = partsOfInput(input, 3);
    const auto merge = [&](int ours, int theirs, OnConflict onConflict) {
        return mergeTexts(texts[0], {"ours", texts[ours]}, {"theirs", texts[theirs]}, onConflict);
    };
    for (const auto& [ours, theirs] : {std::pair{1, 0}, {0, 1}, {1, 1}}) {
        if (const auto merged = merge(ours, theirs, OnConflict::Mark);
            merged && (merged->hasMarkers || merged->text != texts[1]))
            return "The only change is not what the merge gives.";
    }
    const auto marked = merge(1, 2, OnConflict::Mark);
    if (marked && marked->hasMarkers && !marked->text.contains("<<<<<<< ours"))
        return "A conflict has no markers.";
    for (const OnConflict choice : {OnConflict::TakeOurs, OnConflict::TakeTheirs}) {
        const auto chosen = merge(1, 2, choice);
        if (marked && chosen && !marked->hasMarkers && chosen->text != marked->text)
            return "The choice of a side matters, though there is no conflict.";
    }
    return {};
}

} // namespace

Parsers gitParsers() {
    return {{"git_url", Parser::of(anAddressShowsNoPasswordAndGivesNoOption, 5000)},
            {"shell_words", Parser::of(quotedWordsAreSplitAsTheyWere, 5000)},
            {"merge", Parser::of(aMergeLosesNoSide, 3000)}};
}

} // namespace cairn::test
