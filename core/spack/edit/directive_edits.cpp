#include "core/spack/edit/directive_edits.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/base/text_map.h"
#include "core/spack/edit/argument_edits.h"
#include "core/spack/edit/field_values.h"

#include <QRegularExpression>

namespace cairn::spack {
namespace {

class DirectiveEditor {
public:
    DirectiveEditor(const DirectiveTable& table, const Package& package, const PackageText& text)
        : m_table(table), m_package(package), m_text(text), m_calls(table.callsIn(text)) {}

    Result<TextEdits> edit(const QString& key, const QString& value) const {
        const QString row = key.section('.', 0, -2);
        const DirectiveField* field = m_table.field(key.section('.', -1));
        if (field && !row.isEmpty() && (value != u"auto" || !callsNamed(row).isEmpty()))
            return set(CAIRN_TRY(callNamed(row)), *field, value);
        if (key.startsWith('#') && (key.contains('.') || !value.isEmpty()))
            return refusal(compose("%1.%2 names no field. The fields are %3.", m_table.key, key,
                                   mapped(m_table.fields, &DirectiveField::key).join(", ")));
        if (value.isEmpty())
            return m_text.remove(CAIRN_TRY(callNamed(key)));
        // The command line splits KEY=VALUE at the first =, which may be part of a spec.
        if (value.endsWith(u"=auto"))
            return add(key + '=' + value.section('=', 0, -2), {});
        return add(key.trimmed(), value == u"auto" ? QString() : value);
    }

private:
    std::unexpected<Problem> refusal(const QString& message, const Statement* call = {}) const {
        const QString id = m_text.file.id();
        return failure("bad-value", message,
                       call ? TextMap(m_text.bytes).locate(id, call->span) : Location{id});
    }

    /// A dependency or a virtual can also be named without the rest of its spec.
    QList<Statement> callsNamed(const QString& name) const {
        if (name.startsWith('#')) {
            const qsizetype number = name.sliced(1).toLongLong();
            return number > 0 ? m_calls.mid(number - 1, 1) : QList<Statement>();
        }
        const auto exact =
            filtered(m_calls, [&](const Statement& call) { return m_table.nameOf(call) == name; });
        if (!m_table.fields.first().holds.startsWith(u"package"))
            return exact;
        return exact + filtered(m_calls, [&](const Statement& call) {
                   const QString spec = m_table.nameOf(call);
                   return spec != name && Spec::parse(spec.toUtf8()).value_or(Spec()).name == name;
               });
    }

    Result<Statement> callNamed(const QString& name) const {
        const QList<Statement> calls = callsNamed(name);
        if (calls.size() == 1)
            return calls.first();
        if (calls.isEmpty())
            return refusal(compose("The %1 have no row %2 that can be changed here. A row from a "
                                   "loop or a base class can be changed only in its text.",
                                   m_table.key, name));
        const QList<Span> spans = mapped(m_calls, &Statement::span);
        const QStringList keys = mapped(calls, [&](const Statement& call) {
            return compose("%1.#%2", m_table.key, spans.indexOf(call.span) + 1);
        });
        return refusal(compose("Several rows are about %1. Name one: %2.", name, keys.join(", ")));
    }

    Result<TextEdits> set(const Statement& call, const DirectiveField& field,
                          const QString& value) const {
        const std::optional<QString> present = m_table.valueOf(field, call);
        if (!present)
            return refusal("The package computes this value. Change it in the text.", &call);
        if (*present == value)
            return TextEdits();
        const QStringList items = CAIRN_TRY(itemsFor(field, value, m_package));
        if (items.isEmpty() && (&field == &m_table.fields.first() || field.key == u"default"))
            return refusal(compose("The field %1 cannot be empty.", field.key), &call);
        if (items.isEmpty() && *present == (field.holds == u"flag" ? "false" : ""))
            return TextEdits();
        if (field.key == u"version" && isDeclared(items.first()))
            return refusal(compose("The package already has version %1.", items.first()), &call);
        if (m_table.key == u"variants")
            CAIRN_TRY(checkDefault(call, field, items));
        return setArgument(m_table, field, call, items, m_text);
    }

    /// Spack refuses a variant whose default is not one of its values.
    Result<> checkDefault(const Statement& call, const DirectiveField& changed,
                          const QStringList& items) const {
        const auto after = [&](const QString& name) {
            const auto present = m_table.valueOf(*m_table.field(name), call);
            return changed.key == name ? items
                                       : present.value_or("").split(',', Qt::SkipEmptyParts);
        };
        if (!QStringList{"default", "values", "multi"}.contains(changed.key))
            return {};
        const QStringList defaults = after("default");
        const QStringList values = after("values");
        if (defaults.size() > 1 && after("multi") != QStringList{"true"})
            return refusal("Only a variant that takes several values can have several defaults.",
                           &call);
        for (const QString& one : defaults) {
            if (!values.isEmpty() && !values.contains(u"*") && !values.contains(one.trimmed()))
                return refusal(compose("The default %1 would not be one of the values. %2", one,
                                       changed.key == u"default" ? "Add it to the values first."
                                                                 : "Change the default first."),
                               &call);
        }
        return {};
    }

    bool isDeclared(const QString& version) const {
        const auto textOf = [](const Release& release) { return release.version.text(); };
        return findBy(m_package.releases, textOf, version) != nullptr;
    }

    /// A row that is there already, with no condition, only gets the value. But Spack adds up the
    /// types of a dependency's lines, so another type is another line.
    Result<TextEdits> add(const QString& name, const QString& value) const {
        static const QRegularExpression withDigest(R"(^(\S+://\S+)\s+(\S+)$)");
        if (const auto patch = withDigest.match(name); patch.hasMatch() && value.isEmpty())
            return add(patch.captured(1), patch.captured(2));
        const DirectiveField* added = m_table.field(m_table.added);
        if (!added && !value.isEmpty())
            return refusal(compose("To add to the %1, give the value auto.", m_table.key));
        for (const Statement& call : m_calls) {
            if (m_table.nameOf(call) != name || !isUnconditional(call))
                continue;
            if (value.isEmpty() || m_table.valueOf(*added, call) == value)
                return TextEdits();
            if (added->holds != u"types")
                return set(call, *added, value);
        }
        const QByteArray call = CAIRN_TRY(newCall(name, value));
        if (m_table.key != u"versions")
            return m_text.addDirective(call);
        if (isDeclared(name))
            return refusal(compose("Version %1 comes from a loop or a base class.", name));
        return insertVersion(Version(name), call);
    }

    bool isUnconditional(const Statement& call) const {
        const DirectiveField* when = m_table.field("when");
        return !when || (call.isOutermost() && m_table.valueOf(*when, call) == QString());
    }

    Result<QByteArray> newCall(const QString& name, QString value) const {
        const DirectiveField& first = m_table.fields.first();
        const QStringList names = CAIRN_TRY(itemsFor(first, name, m_package));
        if (names.isEmpty())
            return refusal(compose("The field %1 cannot be empty.", first.key));
        QByteArrayList arguments{expressionFor(first, names, m_text)};
        const bool isVariant = m_table.key == u"variants";
        if (isVariant && value.isEmpty())
            value = "false";
        if (const DirectiveField* added = m_table.field(m_table.added); !value.isEmpty()) {
            const QStringList items = CAIRN_TRY(itemsFor(*added, value, m_package));
            if (items.isEmpty() || (isVariant && items.size() > 1))
                return refusal(compose("'%1' cannot be the %2 of a new row.", value, added->key));
            arguments.append(added->key.toUtf8() + '=' + expressionFor(*added, items, m_text));
        }
        if (isVariant)
            arguments.append("description=" + m_text.quoted({}));
        return m_table.directives.first().toUtf8() + '(' + arguments.join(", ") + ')';
    }

    /// The version goes beside the nearest versions, in the order that the package has. It never
    /// goes into a block, which might deprecate it.
    Result<TextEdits> insertVersion(const Version& version, const QByteArray& call) const {
        const auto versionOf = [&](const Statement& one) { return Version(m_table.nameOf(one)); };
        QList<Statement> calls =
            filtered(m_calls, [&](const Statement& one) { return !m_table.nameOf(one).isEmpty(); });
        if (calls.isEmpty())
            return m_text.addDirective(call);
        const auto releases =
            filtered(calls, [&](const Statement& one) { return !versionOf(one).isBranch(); });
        const bool ascends =
            !releases.isEmpty() && versionOf(releases.first()) < versionOf(releases.last());
        const auto precedes = [&](const Version& a, const Version& b) {
            return ascends ? a < b : b < a;
        };
        std::ranges::stable_sort(calls, precedes, versionOf);
        const auto next = std::ranges::lower_bound(calls, version, precedes, versionOf);
        if (next == calls.begin())
            return m_text.insertAbove(*next, call);
        // A comment above the next version is likely about that version, so the new line goes above
        // the comment. But branches are usually a group of their own.
        const Statement& previous = *std::prev(next);
        const bool suitsPrevious = previous.isOutermost() && !versionOf(previous).isBranch();
        return suitsPrevious || next == calls.end() || !next->isOutermost()
                   ? m_text.insertBelow(previous, call)
                   : m_text.insertAbove(*next, call);
    }

    const DirectiveTable& m_table;
    const Package& m_package;
    const PackageText& m_text;
    const QList<Statement> m_calls;
};

} // namespace

Result<TextEdits> editDirectives(const DirectiveTable& table, const QString& key,
                                 const QString& value, const Package& package,
                                 const PackageText& text) {
    return DirectiveEditor(table, package, text).edit(key, value);
}

} // namespace cairn::spack
