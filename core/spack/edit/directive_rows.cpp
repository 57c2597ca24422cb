#include "core/spack/edit/directive_rows.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/base/text_map.h"
#include "core/model/table.h"
#include "core/spack/edit/field_values.h"
#include "core/spack/solve/node_record.h"

namespace cairn::spack {
namespace {

/// A directive as it was evaluated, with a text for each field that Cairn keeps.
struct EvaluatedRow {
    Location location;
    QHash<QString, QString> values;
};

QString specsText(const QList<SharedSpec>& specs, const QString& separator = " ") {
    return mapped(specs, [](const SharedSpec& spec) { return spec->toText(); }).join(separator);
}

EvaluatedRow evaluatedRow(const Directive& line, QHash<QString, QString> values) {
    values["when"] = specsText(line.when);
    return {line.location, values};
}

QString flagText(bool isSet) {
    return isSet ? "true" : "false";
}

QList<EvaluatedRow> evaluatedRows(const QString& table, const Package& package) {
    if (table == u"versions")
        return mapped(package.releases, [](const Release& one) {
            return EvaluatedRow{one.location,
                                {{"version", one.version.text()},
                                 {one.commit.isEmpty() ? "sha256" : "commit", one.sourceId},
                                 {"preferred", flagText(one.preferred)},
                                 {"deprecated", flagText(one.deprecated)}}};
        });
    if (table == u"variants")
        return mapped(package.variants, [](const Variant& one) {
            const QStringList values = mapped(one.values, &Variant::Value::text);
            return evaluatedRow(one, {{"name", one.name},
                                      {"default", one.defaults.join(',')},
                                      {"values", one.isSwitch() ? QString() : values.join(',')},
                                      {"description", one.description},
                                      {"multi", flagText(one.multi)}});
        });
    if (table == u"dependencies")
        return mapped(filtered(package.dependencies, std::not_fn(&Dependency::optional)),
                      [](const Dependency& one) {
                          const QString type = one.uses ? namesOf(one.uses).join(',') : "test";
                          return evaluatedRow(one, {{"spec", one.spec->toText()}, {"type", type}});
                      });
    if (table == u"conflicts")
        return mapped(package.conflicts, [](const Conflict& one) {
            return evaluatedRow(one, {{"spec", one.spec->toText()}, {"msg", one.message}});
        });
    if (table == u"patches")
        return mapped(package.patches, [](const Patch& one) {
            return evaluatedRow(one, {{"file", one.file},
                                      {"level", QString::number(one.level)},
                                      {"sha256", one.sha256}});
        });
    return mapped(package.provisions, [](const ProvidesDirective& one) {
        return evaluatedRow(one, {{"spec", specsText(one.virtuals, ", ")}});
    });
}

Option::Kind kindOfField(const DirectiveField& field) {
    if (field.holds == u"flag")
        return Option::Kind::Flag;
    return field.holds == u"types" ? Option::Kind::Several : Option::Kind::Text;
}

class RowMaker {
public:
    RowMaker(const DirectiveTable& table, const Package& package, const PackageText& text,
             const Problems& problems)
        : m_table(table),
          m_text(text),
          m_errors(filtered(problems,
                            [](const Problem& one) { return one.severity == Severity::Error; })),
          m_map(text.bytes),
          m_calls(table.callsIn(text)),
          m_evaluated(evaluatedRows(table.key, package)),
          m_hasBlocks(table.field("when") && std::ranges::any_of(m_calls, [](const Statement& one) {
                          return !one.conditions.isEmpty();
                      })) {}

    Table make() {
        addColumns();
        for (const Statement& call : m_calls)
            addWrittenRow(call);
        for (const EvaluatedRow& row : std::as_const(m_evaluated))
            addEvaluatedRow(row);
        return m_result;
    }

private:
    void addColumns() {
        for (const DirectiveField& field : m_table.fields) {
            if (field.isDetail)
                continue;
            m_result.columns.append({field.key, field.label, kindOfField(field), field.help});
            if (field.holds == u"types")
                m_result.columns.last().choices =
                    mapped(dependencyTypes, [](const QString& type) { return Choice{type, type}; });
        }
        if (m_hasBlocks)
            m_result.columns.append({"block", "In a block for", Option::Kind::Text,
                                     "The condition of the with when() block around the row."});
    }

    Table::Row& addRow(const Location& location) {
        return m_result.rows.emplace_back(Table::Row{
            .key = compose("%1.#%2", m_table.key, m_result.rows.size() + 1), .location = location});
    }

    static void addCell(Table::Row& row, const DirectiveField& field, const Table::Cell& cell) {
        if (!field.isDetail)
            row.cells.append(cell);
        else if (!cell.computed || !cell.value.isEmpty())
            row.details.append({.key = row.key + '.' + field.key,
                                .label = field.label,
                                .kind = kindOfField(field),
                                .value = cell.value,
                                .help = cell.help.isEmpty() ? field.help : cell.help,
                                .location = row.location,
                                .computed = cell.computed});
    }

    bool isOnLinesOf(const Location& call, const Location& place) const {
        return call.line <= place.line && place.file == call.file &&
               m_map.offsetOfLine(place.line) < call.span.end;
    }

    /// Removes the directives that the call has made from m_evaluated, and returns the first.
    EvaluatedRow takeEvaluated(const Location& call) {
        const auto isOfCall = [&](const EvaluatedRow& row) {
            return isOnLinesOf(call, row.location);
        };
        const EvaluatedRow* found = findBy(m_evaluated, isOfCall, true);
        const EvaluatedRow first = found ? *found : EvaluatedRow();
        m_evaluated.removeIf(isOfCall);
        return first;
    }

    void addWrittenRow(const Statement& call) {
        Table::Row& row = addRow(m_map.locate(m_text.file.id(), call.span));
        const EvaluatedRow evaluated = takeEvaluated(row.location);
        for (const DirectiveField& field : m_table.fields)
            addCell(row, field, cellOf(field, call, evaluated));
        if (m_hasBlocks)
            row.cells.append({call.conditions.join(' '), true});
        for (const Problem& error : m_errors) {
            if (isOnLinesOf(row.location, error.location))
                row.cells.first().trouble = error.message;
        }
    }

    Table::Cell cellOf(const DirectiveField& field, const Statement& call,
                       const EvaluatedRow& evaluated) const {
        const QList<Argument> own = m_table.argumentsFor(field, call);
        if (const std::optional<QString> value = m_table.valueOf(field, call)) {
            const bool isFromBlock = own.isEmpty() && DirectiveTable::defaultFor(field, call);
            return {*value, false, isFromBlock ? "A default_args() block gives this value." : ""};
        }
        const QString value = evaluated.values.value(field.key);
        if (own.isEmpty())
            return {value, true};
        const QString code = QString::fromUtf8(own.first().value.of(m_text.bytes)).simplified();
        return {value.isEmpty() ? code : value, true, "It is computed by " + code};
    }

    void addEvaluatedRow(const EvaluatedRow& evaluated) {
        const bool isOwn =
            evaluated.location.file == m_text.file.id() && evaluated.location.line > 0;
        const QString origin = isOwn
                                   ? compose("It is computed on line %1.", evaluated.location.line)
                                   : "It is inherited from a base class.";
        Table::Row& row = addRow(evaluated.location);
        row.removable = false;
        for (const DirectiveField& field : m_table.fields)
            addCell(row, field, {evaluated.values.value(field.key), true, origin});
        if (m_hasBlocks)
            row.cells.append({{}, true});
    }

    const DirectiveTable& m_table;
    const PackageText& m_text;
    const Problems m_errors;
    const TextMap m_map;
    const QList<Statement> m_calls;
    QList<EvaluatedRow> m_evaluated;
    const bool m_hasBlocks;
    Table m_result;
};

} // namespace

OptionGroup directiveGroupOf(const DirectiveTable& table, const Package& package,
                             const PackageText& text, const Problems& problems) {
    return {.title = table.title,
            .keyPrefix = table.key + '.',
            .addsRecipes = table.fields.first().holds == u"package",
            .addHint = table.hint,
            .table =
                std::make_shared<const Table>(RowMaker(table, package, text, problems).make())};
}

} // namespace cairn::spack
