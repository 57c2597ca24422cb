#include "core/spack/edit/directive_table.h"

#include "core/base/lists.h"
#include "core/yaml/yaml.h"

namespace cairn::spack {
namespace {

DirectiveField fieldFrom(const QString& key, const YamlNode& row) {
    return {.key = key,
            .label = row["label"].text,
            .help = row["help"].text,
            .keywords = row["keywords"].isNull() ? QStringList{key} : row["keywords"].texts(),
            .holds = row["holds"].text,
            .unset = row["unset"].isNull() ? QByteArray("None") : row["unset"].text.toUtf8(),
            .isDetail = row["detail"].toBool().value_or(false)};
}

DirectiveTable tableFrom(const QString& key, const YamlNode& row) {
    const YamlNode& fields = row["fields"];
    return {.key = key,
            .title = row["title"].text,
            .hint = row["hint"].text,
            .directives = row["directives"].texts(),
            .positions = row["positions"].texts(),
            .added = row["added"].text,
            .fields = mapped(fields.keys, [&](const YamlNode& name) {
                return fieldFrom(name.text, fields[name.text]);
            })};
}

} // namespace

const QList<DirectiveTable>& DirectiveTable::all() {
    static const YamlNode rows = YamlFile::table("spack/package_form.yaml")["tables"];
    static const QList<DirectiveTable> tables = mapped(
        rows.keys, [](const YamlNode& name) { return tableFrom(name.text, rows[name.text]); });
    return tables;
}

const DirectiveTable* DirectiveTable::named(const QString& key) {
    return findBy(all(), &DirectiveTable::key, key);
}

const DirectiveField* DirectiveTable::field(const QString& name) const {
    return findBy(fields, &DirectiveField::key, name);
}

QList<Statement> DirectiveTable::callsIn(const PackageText& text) const {
    return filtered(text.statements, [&](const Statement& statement) {
        return statement.kind == Statement::Kind::Call && directives.contains(statement.name);
    });
}

QList<Argument> DirectiveTable::argumentsFor(const DirectiveField& field,
                                             const Statement& call) const {
    if (field.takesAllPositions())
        return filtered(call.arguments, [](const Argument& one) { return one.keyword.isEmpty(); });
    for (const QString& keyword : field.keywords) {
        const qsizetype position = positions.indexOf(keyword);
        if (const Argument* named = findBy(call.arguments, &Argument::keyword, keyword))
            return {*named};
        if (position >= 0 && position < call.arguments.size() &&
            call.arguments[position].keyword.isEmpty())
            return {call.arguments[position]};
    }
    return {};
}

const Argument* DirectiveTable::defaultFor(const DirectiveField& field, const Statement& call) {
    return findBy(call.defaults, &Argument::keyword, field.keywords.first());
}

std::optional<QString> DirectiveTable::valueOf(const DirectiveField& field,
                                               const Statement& call) const {
    QList<Argument> arguments = argumentsFor(field, call);
    if (const Argument* given = defaultFor(field, call); given && arguments.isEmpty())
        arguments = {*given};
    if (findBy(arguments, &Argument::kind, Argument::Kind::Computed))
        return std::nullopt;
    // A variant with no default has values such as any_combination_of(), which decide these two.
    const bool isDecided = key == u"variants" && (field.key == u"default" || field.key == u"multi");
    if (isDecided && arguments.isEmpty() && argumentsFor(*this->field("default"), call).isEmpty() &&
        !defaultFor(*this->field("default"), call))
        return std::nullopt;
    const QString value =
        mapped(arguments, [](const Argument& one) { return one.texts.join(','); }).join(", ");
    if (field.holds == u"flag")
        return QStringList{"", "0", "false"}.contains(value) ? "false" : "true";
    return value;
}

QString DirectiveTable::nameOf(const Statement& call) const {
    return valueOf(fields.first(), call).value_or(QString());
}

} // namespace cairn::spack
