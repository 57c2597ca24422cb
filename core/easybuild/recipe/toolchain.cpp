#include "core/easybuild/recipe/toolchain.h"

#include "core/base/text.h"
#include "core/yaml/yaml.h"

#include <QMap>

#include <ranges>

namespace cairn::easybuild {
namespace {

template <typename Row, typename Read>
QMap<QString, Row> readRows(const YamlNode& table, Read read) {
    QMap<QString, Row> rows;
    for (const auto& [name, row] : std::views::zip(table.keys, table.items))
        rows.insert(name.text, read(row));
    return rows;
}

template <typename Row>
const Row* rowNamed(const QMap<QString, Row>& rows, const QString& name) {
    const auto found = rows.find(name);
    return found == rows.end() ? nullptr : &*found;
}

const QMap<QString, ToolchainKind>& kinds() {
    static const auto rows = readRows<ToolchainKind>(
        YamlFile::table("easybuild/toolchains.yaml")["toolchains"], [](const YamlNode& row) {
            return ToolchainKind{row["compiler"].text, row["below"].texts(), row["mpi"].text,
                                 row["maths"].texts(), !row["cuda"].isNull()};
        });
    return rows;
}

const QMap<QString, ToolchainOption>& options() {
    static const auto rows = readRows<ToolchainOption>(
        YamlFile::table("easybuild/compilers.yaml")["options"], [](const YamlNode& row) {
            return ToolchainOption{row["help"].text, !row["text"].isNull(),
                                   !row["default"].isNull(), row["values"].texts()};
        });
    return rows;
}

std::optional<Toolchain> normalised(const QString& name, const QString& version) {
    // "dummy" is what the system toolchain was called before EasyBuild 4.
    if (name.compare("system", Qt::CaseInsensitive) == 0 || name == u"dummy")
        return Toolchain();
    if (name.isEmpty() || version.isEmpty())
        return std::nullopt;
    return Toolchain{name, version};
}

} // namespace

Result<Toolchain> Toolchain::parse(const QString& text) {
    if (const auto toolchain =
            normalised(text.section('/', 0, 0).trimmed(), text.section('/', 1).trimmed()))
        return *toolchain;
    return failure("bad-value",
                   compose("A toolchain is written NAME/VERSION or system, and not '%1'.", text));
}

std::optional<Toolchain> Toolchain::from(const Value& value) {
    if (value.isBool() && value.isTruthy())
        return Toolchain();
    const Value& name = value.isDict() ? value["name"] : value.at(0);
    const Value& version = value.isDict() ? value["version"] : value.at(1);
    if (!name.isText() || !version.isText() || (value.isSequence() && value.items.size() != 2))
        return std::nullopt;
    return normalised(name.text, version.text);
}

const ToolchainKind* ToolchainKind::named(const QString& name) {
    return rowNamed(kinds(), name);
}

QStringList ToolchainKind::names() {
    return kinds().keys();
}

QSet<QString> ToolchainKind::namesBelow(const QString& name) {
    QSet<QString> names;
    const QStringList below = kinds().value(name).below;
    for (const QString& lower : below)
        names += namesBelow(lower) << lower;
    return names;
}

const ToolchainOption* ToolchainOption::named(const QString& name) {
    return rowNamed(options(), name);
}

QStringList ToolchainOption::names() {
    return options().keys();
}

} // namespace cairn::easybuild
