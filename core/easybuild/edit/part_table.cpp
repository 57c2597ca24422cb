#include "core/easybuild/edit/part_table.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/edit/checksum_list.h"
#include "core/easybuild/recipe/editor.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/recipe/parts.h"
#include "core/easybuild/recipe/python_literal.h"
#include "core/easybuild/recipe/sources.h"

#include <QRegularExpression>

namespace cairn::easybuild {
namespace {

using Kind = Expression::Kind;

Result<> requireWord(const QString& what, const QString& value) {
    static const QRegularExpression word(R"(\A\S+\z)");
    if (!value.contains(word))
        return failure("bad-value", compose("A %1 is one word, and not '%2'.", what, value));
    return {};
}

/// The options that a part of this list may have, with what each means.
QHash<QString, QString> knownOptionsOf(const QString& parameter, const Easyconfig& recipe) {
    const QString easyblock =
        recipe.raw(parameter == u"exts_list" ? "exts_defaultclass" : "default_easyblock").text;
    QHash<QString, QString> known;
    for (const QString& name :
         parameters::ofParts(easyblock.isEmpty() ? recipe.easyblock() : easyblock))
        known.insert(name, parameters::meaningOf(name));
    return known;
}

/// One extension or component: a bare name, or `(name, version, options)`.
class PartRow {
public:
    /// `part` is null for a bare name.
    PartRow(const ValueEditor& values, const QString& parameter, const WrittenList& list,
            qsizetype index, const Part* part)
        : m_values(values),
          m_entry(values.recipe().raw(parameter).at(index)),
          m_written(list.at(index)),
          m_part(part),
          m_location(m_written ? values.outline().locate(m_written->span)
                               : values.outline().locate(parameter)) {}

    Table::Row rowWith(const QString& key) const {
        const ChecksumList sums = checksums();
        Table::Row row{.key = key,
                       .cells = {cellAt(0), cellAt(1), sums.cellAt(0)},
                       .location = m_location,
                       .removable = m_written != nullptr};
        for (Option& option : m_values.optionsFor(key + '.', options(), field(2), m_location)) {
            option.help = parameters::meaningOf(option.label);
            if (!isCell(option.label) && option.label != u"checksums")
                row.details.append(option);
        }
        for (qsizetype i = 1; i < sums.size(); ++i) {
            const Table::Cell cell = sums.cellAt(i);
            row.details.append({.key = compose("%1.checksum%2", key, i + 1),
                                .label = compose("Checksum %1", i + 1),
                                .value = cell.value,
                                .help = cell.help,
                                .trouble = cell.trouble,
                                .location = m_location,
                                .computed = cell.computed});
        }
        return row;
    }

    Result<TextEdits> set(const QString& name, const QString& value) const {
        static const QRegularExpression checksum(R"(\Achecksum([1-9]\d*)?\z)");
        if (name == u"name" || name == u"version")
            return setField(name == u"name" ? 0 : 1, name, value);
        if (!isWritten())
            return computed(nameOf(m_entry), m_location);
        if (!m_part)
            return failure("bad-value", compose("Give %1 a version first.", nameOf(m_entry)));
        if (const auto match = checksum.match(name); match.hasMatch()) {
            const qsizetype index = std::max(match.captured(1).toInt(), 1) - 1;
            const ChecksumList sums = checksums();
            if (index > 0 && index >= sums.size())
                return failure("unknown-key", compose("%1 has only %2.", m_part->name,
                                                      counted(sums.size(), "file")));
            return sums.set(index, value);
        }
        const QByteArray first = parameters::firstValueOf(name);
        if (field(2))
            return m_values.setEntry(options(), *field(2), name, value, first);
        if (value.isEmpty())
            return {};
        return addOption(name, CAIRN_TRY(m_values.sourceFor(name, value, first)));
    }

    bool has(const QString& name) const {
        return isCell(name) || name.startsWith(u"checksum") || options().has(name);
    }

    static QString nameOf(const Value& entry) { return entry.asList().value(0).text; }

private:
    static bool isCell(const QString& name) { return name == u"name" || name == u"version"; }
    const Value& options() const { return m_entry.at(2); }
    bool isBare() const { return m_written && m_written->kind == Kind::Text; }

    bool isWritten() const {
        return isBare() ||
               (m_written && (m_written->kind == Kind::Tuple || m_written->kind == Kind::List));
    }

    /// The name, the version or the options. Null if the text has none.
    const Expression* field(qsizetype index) const {
        if (isBare())
            return index == 0 ? m_written : nullptr;
        return isWritten() && index < m_written->children.size() ? &m_written->children[index]
                                                                 : nullptr;
    }

    Table::Cell cellAt(qsizetype index) const {
        const QString text = index == 0 ? nameOf(m_entry) : m_entry.at(index).text;
        const QString expanded = m_values.recipe().templates.expand(text);
        return {.value = text,
                .computed = field(index) ? field(index)->kind != Kind::Text : !isWritten(),
                .help = expanded == text ? QString() : expanded,
                .trouble = m_part && text.isEmpty() ? "It must not be empty." : ""};
    }

    Result<TextEdits> setField(qsizetype index, const QString& name, const QString& value) const {
        if (cellAt(index).computed)
            return computed(compose("the %1 of %2", name, nameOf(m_entry)), m_location);
        if (value == cellAt(index).value)
            return {};
        CAIRN_TRY(requireWord(name, value));
        if (name == u"version" && value == u"auto")
            return failure(
                "bad-value",
                compose("Cairn does not pick the version of %1. Give a version.", nameOf(m_entry)));
        if (field(index))
            return m_values.set(name, *field(index), value);
        const QByteArray text = pythonText(value, field(0) ? sourceOf(*field(0)) : QByteArray());
        if (!isBare())
            return m_written->entries().append(m_values.bytes(), text);
        return TextEdits{{m_written->span, '(' + sourceOf(*m_written) + ", " + text + ')'}};
    }

    QByteArray sourceOf(const Expression& expression) const {
        return expression.span.of(m_values.bytes());
    }

    /// New options get lines of their own, if the part has a line of its own.
    TextEdits addOption(const QString& name, const QByteArray& source) const {
        const QByteArray& bytes = m_values.bytes();
        const QByteArray entry = pythonText(name, sourceOf(*field(0))) + ": " + source;
        if (field(2))
            return field(2)->entries().append(bytes, entry);
        const qsizetype begin = m_written->span.begin;
        const QByteArray indent = Span{lineAround(bytes, begin).begin, begin}.of(bytes);
        const QByteArray newline = lineEnding(bytes) + indent;
        return m_written->entries().append(
            bytes, indent.trimmed().isEmpty() ? '{' + newline + "    " + entry + ',' + newline + '}'
                                              : '{' + entry + '}');
    }

    ChecksumList checksums() const {
        const Expression* written = field(2) ? field(2)->valueOf("checksums") : nullptr;
        ChecksumList list{m_values, {}, {}, {{written}, m_values.bytes()}, m_location};
        if (!m_part)
            return list;
        list.files = mapped(m_part->sources, &Source::name) + mapped(m_part->crates, sourceName) +
                     mapped(m_part->patches, patchName);
        list.entries = m_part->checksums;
        const bool takesOptions = field(2) ? field(2)->kind == Kind::Dict : isWritten();
        if (takesOptions && !written && list.entries.isEmpty())
            list.create = [this](const QByteArray& sums) { return addOption("checksums", sums); };
        return list;
    }

    const ValueEditor& m_values;
    const Value& m_entry;
    const Expression* m_written;
    const Part* m_part;
    Location m_location;
};

/// The index of the one row that has this position or this name.
Result<qsizetype> rowNamed(const QString& row, const QString& parameter, const Easyconfig& recipe) {
    const QStringList names = mapped(recipe.raw(parameter).items, [&](const Value& entry) {
        return recipe.templates.expand(PartRow::nameOf(entry));
    });
    if (const qsizetype position = row.toLongLong(); position >= 1 && position <= names.size())
        return position - 1;
    if (names.count(row) > 1)
        return failure("bad-value",
                       compose("%1 has %2 more than once. Name it by its position, as in %1.%3.",
                               parameter, row, names.indexOf(row) + 1));
    if (!names.contains(row))
        return noSuchItem(parameter, row);
    return names.indexOf(row);
}

/// `text` is a name, or a name and a version.
Result<TextEdits> addPart(const ValueEditor& values, const QString& parameter,
                          const QString& text) {
    const Easyconfig& recipe = values.recipe();
    const QStringList words = text.simplified().split(' ');
    if (words.size() > 2 || words.first().isEmpty())
        return failure("bad-value",
                       compose("Give a name, or a name and a version, and not '%1'.", text));
    if (findBy(recipe.raw(parameter).items, PartRow::nameOf, words.first()))
        return failure("bad-value", compose("%1 has %2 already.", parameter, words.first()));
    const WrittenList list = values.listOf(parameter);
    const QByteArray like =
        list.at(0) ? list.at(0)->children.value(0).span.of(values.bytes()) : QByteArray();
    const QByteArray entry =
        '(' + pythonText(words.first(), like) + ", " + pythonText(words.value(1), like) + ')';
    if (!recipe.sets(parameter))
        return Editor(recipe, values.outline()).addParameter(parameter, "[\n    " + entry + ",\n]");
    if (!list.canAppend())
        return computed(parameter, values.outline().locate(parameter));
    return list.append(entry);
}

} // namespace

const QList<PartTable>& PartTable::all() {
    static const QList<PartTable> tables{
        {"components", "Components", "Add a component: its name and version"},
        {"exts_list", "Extensions", "Add an extension: its name and version"},
    };
    return tables;
}

OptionGroup PartTable::groupIn(const ValueEditor& values) const {
    const Easyconfig& recipe = values.recipe();
    const WrittenList list = values.listOf(parameter);
    Table table{.columns = {{.key = "name", .label = "Name"},
                            {.key = "version", .label = "Version"},
                            {.key = "checksum", .label = "SHA-256 checksum"}},
                .addableDetails = knownOptionsOf(parameter, recipe)};
    for (qsizetype i = 0; i < recipe.raw(parameter).items.size(); ++i) {
        const std::optional<Part> part =
            partAt(recipe, parameter, i, values.loader().context().host);
        table.rows.append(PartRow(values, parameter, list, i, part ? &*part : nullptr)
                              .rowWith(compose("%1.%2", parameter, i + 1)));
    }
    return {.title = title,
            .keyPrefix = list.canAppend() || !recipe.sets(parameter) ? parameter + '.' : QString(),
            .addHint = addHint,
            .table = std::make_shared<Table>(table)};
}

/// A name may have dots in it, as `data.table` has. So `ROW.NAME=auto` adds an option only if
/// NAME is a known option, or ROW is a position.
Result<TextEdits> PartTable::edit(const ValueEditor& values, const QString& item,
                                  const QString& value) const {
    const Easyconfig& recipe = values.recipe();
    const WrittenList list = values.listOf(parameter);
    const Result<qsizetype> whole = rowNamed(item, parameter, recipe);
    if (whole && value.isEmpty())
        return list.at(*whole) ? Result<TextEdits>(list.remove(*whole))
                               : computed(parameter, values.outline().locate(parameter));

    const QString rowName = item.section('.', 0, -2);
    const QString name = item.section('.', -1);
    const Result<qsizetype> index = rowNamed(rowName, parameter, recipe);
    if (!index && value == u"auto")
        return addPart(values, parameter, item);
    if (!index && whole)
        return failure("unknown-key",
                       compose("Say what to set, as in %1.%2.version=%3.", parameter, item, value));
    if (!index)
        return std::unexpected(rowName.isEmpty() ? whole.error() : index.error());

    const std::optional<Part> part =
        partAt(recipe, parameter, *index, values.loader().context().host);
    const PartRow row(values, parameter, list, *index, part ? &*part : nullptr);
    const QStringList known = knownOptionsOf(parameter, recipe).keys();
    if (row.has(name) || known.contains(name) || (value == u"auto" && rowName.toInt() > 0))
        return row.set(name, value);
    if (value == u"auto")
        return addPart(values, parameter, item);
    return failure("unknown-key",
                   compose("Cairn knows no option %1.%2 To add it, set %3.%4.%1=auto first.", name,
                           didYouMean(name, known + QStringList{"name", "version", "checksum"}),
                           parameter, *index + 1));
}

} // namespace cairn::easybuild
