#include "core/spack/edit/field_values.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <QRegularExpression>

namespace cairn::spack {
namespace {

struct WordRule {
    const char* pattern;
    const char* meaning;
};

Result<> checkWord(const QString& holds, const QString& item) {
    constexpr WordRule variantValue{R"([\w.+*:/@=-]+)", "the value of a variant"};
    static const QHash<QString, WordRule> rules{
        {"version", {R"(\w[\w.-]*)", "a version"}},
        {"sha256", {"[0-9a-f]{64}", "a SHA-256, which has 64 hexadecimal digits"}},
        {"commit", {"[0-9a-f]{40}", "a commit, which has 40 hexadecimal digits"}},
        {"reference", {R"([^-\s~^:?*[\\][^\s~^:?*[\\]*)", "the name of a tag or a branch"}},
        {"flag", {"true|false", "true or false"}},
        {"number", {"0|[1-9][0-9]?", "a level, which is a number from 0 to 99"}},
        {"name", {R"(\w[\w-]*)", "the name of a variant"}},
        {"types", {"build|link|run|test", "a type. The types are build, link, run and test"}},
        {"default", variantValue},
        {"values", variantValue}};
    const auto rule = rules.constFind(holds);
    if (rule == rules.constEnd() ||
        QRegularExpression(QRegularExpression::anchoredPattern(QString(rule->pattern)))
            .match(item)
            .hasMatch())
        return {};
    return failure("bad-value", compose("'%1' cannot be %2.", item, rule->meaning));
}

Result<> checkSpec(const QString& item, bool isCondition, const Package& package) {
    const auto spec =
        Spec::parse(item.toUtf8(), package.legacy ? Spec::Dialect::Legacy : Spec::Dialect::Current);
    if (!spec)
        return failure("bad-value", compose("'%1' is not a spec. %2", item, spec.error().message));
    if (!isCondition && spec->name.isEmpty())
        return failure("bad-value", compose("'%1' names no package.", item));
    if (isCondition && !spec->name.isEmpty() && spec->name != package.name)
        return failure("bad-value",
                       compose("'%1' is not about this package. Write +%2 for a variant, or ^%2 "
                               "for a dependency.",
                               item, spec->name));
    return {};
}

QStringList splitFor(const DirectiveField& field, const QString& value) {
    static const QRegularExpression comma(R"(\s*,\s*)");
    static const QRegularExpression betweenSpecs(R"(,\s+)"); // A list of versions has commas too.
    if (field.holds == u"packages")
        return value.trimmed().split(betweenSpecs, Qt::SkipEmptyParts);
    if (field.holds == u"types" || field.holds == u"values" || field.holds == u"default")
        return value.trimmed().split(comma, Qt::SkipEmptyParts);
    if (value.trimmed().isEmpty() || (field.holds == u"flag" && value == u"false"))
        return {};
    return {field.holds.isEmpty() ? value : value.trimmed()};
}

} // namespace

Result<QStringList> itemsFor(const DirectiveField& field, const QString& value,
                             const Package& package) {
    const QStringList items = splitFor(field, value);
    const bool isCondition = field.holds == u"condition";
    for (const QString& item : items) {
        if (isCondition || field.holds == u"package" || field.holds == u"packages")
            CAIRN_TRY(checkSpec(item, isCondition, package));
        CAIRN_TRY(checkWord(field.holds, item));
        if (items.count(item) > 1)
            return failure("bad-value", compose("'%1' is given twice.", item));
    }
    return items;
}

QByteArray literalFor(const DirectiveField& field, const QString& item, const PackageText& text) {
    const bool mayBeBoolean =
        field.holds == u"flag" || field.holds == u"default" || field.holds == u"values";
    if (mayBeBoolean && (item == u"true" || item == u"false"))
        return item == u"true" ? "True" : "False";
    return field.holds == u"number" ? item.toUtf8() : text.quoted(item);
}

} // namespace cairn::spack
