// Specs, versions, templates, events, YAML and positions.
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/easybuild/recipe/templates.h"
#include "core/easybuild/recipe/version.h"
#include "core/host/run.h"
#include "core/spack/spec/spec.h"
#include "core/yaml/yaml_edit.h"
#include "tests/fuzz/parsers.h"

#include <QRegularExpression>

#include <ranges>

namespace cairn::test {
namespace {

QString aPrintedSpecParsesBack(const QByteArray& input) {
    using spack::Spec;
    for (const auto dialect : {Spec::Dialect::Current, Spec::Dialect::Legacy}) {
        const auto spec = Spec::parse(input, dialect);
        if (!spec && !isWithin(spec.error().location.span, input))
            return "The error is outside the text.";
        if (!spec)
            continue;
        if (!std::ranges::all_of(spec->nodes(), [&](auto* n) { return isWithin(n->span, input); }))
            return "A node is outside the text.";
        const QString printed = spec->toText();
        const auto again = Spec::parse(printed.toUtf8());
        if (!again || again->toText() != printed || again->nodes().size() != spec->nodes().size())
            return "It does not parse back: " + printed;
    }
    return {};
}

QString versionsAreInOneOrder(const QByteArray& input) {
    const QStringList words = QString::fromUtf8(input).split(' ').mid(0, 4);
    const auto isOrder = [&](auto before) {
        for (const auto& [a, b, c] : std::views::cartesian_product(words, words, words)) {
            if ((before(a, b) && before(b, a)) || (before(a, c) && !before(a, b) && !before(b, c)))
                return false;
        }
        return true;
    };
    if (!isOrder([](auto& a, auto& b) { return easybuild::compareVersions(a, b) < 0; }))
        return "EasyBuild's order has a circle.";
    if (!isOrder([](auto& a, auto& b) { return spack::Version(a) < spack::Version(b); }))
        return "Spack's order has a circle.";
    const auto range = spack::Versions::parse(words.first());
    const spack::Version version(words.last());
    if (range && range->contains(version) != range->overlaps(spack::Versions::only(version)))
        return "A range both has the version and lacks it.";
    return {};
}

/// The first lines are the values of templates, which may name one another.
QString expandingEndsAndKeepsPlainText(const QByteArray& input) {
    QStringList lines = QString::fromUtf8(input).split('\n');
    const QString text = lines.takeLast();
    easybuild::Templates templates;
    templates.setSoftware(lines.value(0), lines.value(1));
    templates.set("versionsuffix", lines.value(2));
    const QStringList unresolved = templates.unresolvedIn(text);
    if (!text.contains('%') && (templates.expand(text) != text || !unresolved.isEmpty()))
        return "Text with no template has changed.";
    return templates.expand(text).size() > 1 << 24 ? "It has grown without limit." : "";
}

QString aRunThatHasEndedHasNoLiveJob(const QByteArray& input) {
    Run run{.jobs = {{"a"}, {"b", "b/1", {"a"}}}};
    const QJsonObject job{{"events", jsonArray(input.split('\n'), parseJson)}};
    run.update({{"running", false}, {"nodes", QJsonObject{{"a", job}, {"b", job}}}});
    return std::ranges::all_of(run.jobs, &JobProgress::isOver) ? "" : run.summary();
}

QString contentOf(const YamlNode& node) {
    return '(' + node.text + mapped(node.keys, contentOf).join(',') + ';' +
           mapped(node.items, contentOf).join(',') + ')';
}

bool isWhollyWithin(const YamlNode& node, const QByteArray& input) {
    const auto within = [&](const YamlNode& child) { return isWhollyWithin(child, input); };
    return isWithin(node.span, input) && std::ranges::all_of(node.keys + node.items, within);
}

QString yamlHasItsSpansAndAnyTextIsAScalar(const QByteArray& input) {
    if (const auto file = YamlFile::parse({}, input); file && !isWhollyWithin(file->root, input))
        return "A node is outside the text.";
    static const QRegularExpression noCharacter(R"([\x{FEFF}\p{Cn}])");
    const QString text = QString::fromUtf8(input).remove(noCharacter);
    const auto list = YamlFile::parse({}, "[" + yaml::scalar(text) + ", x]");
    return list && list->root.texts() == QStringList{text, "x"} ? "" : "It is no longer that text.";
}

/// An edit may spoil a file, which Cairn then refuses to write. It must not change another value.
QString anEditChangesOnlyItsValue(const QByteArray& input) {
    const auto file = YamlFile::parse({}, input);
    // An alias ties values together, and no file that Cairn edits has tags or empty keys.
    static const QRegularExpression unusual(R"([*!]|<<|(?m)^\s*:)");
    if (!file || !file->root.isMapping() || file->map.text().contains(unusual) ||
        file->root.indexOf("") >= 0)
        return {};
    for (const QString& key : mapped(file->root.keys, &YamlNode::text) + QStringList{"new"}) {
        const auto after =
            YamlFile::parse({}, applied(input, yaml::set(*file, file->root, {key}, "value")));
        const auto isAsWanted = [&](const YamlNode& other) {
            const QString name = other.text;
            return name == key || contentOf(after->root[name]) == contentOf(file->root[name]);
        };
        if (after && (after->root[key].text != u"value" ||
                      !std::ranges::all_of(file->root.keys, isAsWanted)))
            return "Setting " + key + " gives: " + after->map.text();
    }
    return {};
}

QString theFirstKeyIsThatOfTheWholeFile(const QByteArray& input) {
    const QStringList wanted{"a", "b", "zlib"};
    const QString found = YamlFile::firstKeyAmong(input, wanted);
    const auto file = YamlFile::parse({}, input);
    // The quick search follows no aliases.
    if (!file || input.contains('*') || input.contains("<<"))
        return {};
    const QStringList keys = filtered(mapped(file->root.keys, &YamlNode::text),
                                      [&](const QString& key) { return wanted.contains(key); });
    return found == keys.value(0) ? "" : "The quick search finds '" + found + "'.";
}

QString positionsAndOffsetsAgree(const QByteArray& input) {
    const TextMap map(input);
    for (qsizetype position = 0; position <= map.text().size(); ++position) {
        const bool inPair = position < map.text().size() && map.text()[position].isLowSurrogate();
        if (!inPair && map.positionOf(map.offsetOf(position)) != position)
            return "A position has moved.";
    }
    return {};
}

} // namespace

Parsers textParsers() {
    return {{"spec", Parser::of(aPrintedSpecParsesBack)},
            {"version", Parser::of(versionsAreInOneOrder)},
            {"template", Parser::of(expandingEndsAndKeepsPlainText)},
            {"events", Parser::of(aRunThatHasEndedHasNoLiveJob)},
            {"yaml", Parser::of(yamlHasItsSpansAndAnyTextIsAScalar)},
            {"edit", Parser::of(anEditChangesOnlyItsValue)},
            {"first_key", Parser::of(theFirstKeyIsThatOfTheWholeFile, 3000)},
            {"text", Parser::of(positionsAndOffsetsAgree)}};
}

} // namespace cairn::test
