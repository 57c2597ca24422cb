#include "core/spack/edit/argument_edits.h"

#include "core/base/lists.h"
#include "core/base/python_string_edit.h"
#include "core/spack/edit/field_values.h"

namespace cairn::spack {
namespace {

/// In a string, only the part that differs is written again.
TextEdits changeLiteral(const PythonString& old, const DirectiveField& field, const QString& item,
                        const PackageText& text) {
    const QByteArray literal = literalFor(field, item, text);
    if (isPythonString(literal) && isPythonString(old.span.of(text.bytes)))
        return editPythonStrings(text.bytes, {old}, item);
    return {{old.span, literal}};
}

/// The positions of the old items that stay in a list. As few go as can, and those that go are
/// items that are no longer wanted.
QList<qsizetype> keptPositions(const QStringList& old, const QStringList& items) {
    QList<qsizetype> kept;
    qsizetype surplus = old.size() - items.size();
    for (qsizetype i = 0; i < old.size(); ++i) {
        if (surplus > 0 && (kept.size() == items.size() || !items.contains(old[i])))
            --surplus;
        else
            kept.append(i);
    }
    return kept;
}

/// A tuple of one item needs a comma after that item, and after any parentheses around the item.
TextEdits commaFor(const QByteArray& bytes, const BracketedList& list, qsizetype index) {
    qsizetype end = list.items[index].end;
    for (qsizetype next = skipSpaceAndComments(bytes, end); next < list.span.end - 1;
         next = skipSpaceAndComments(bytes, end)) {
        if (bytes[next] == ',')
            return {};
        end = next + 1;
    }
    return {TextEdit::insert(end, ",")};
}

/// The list is changed from its end to its start, so that the spans still to be used stay right.
TextEdit changeList(const Argument& old, const DirectiveField& field, const QStringList& items,
                    const PackageText& text) {
    BracketedList list = old.list;
    QByteArray bytes = text.bytes;
    const auto apply = [&](const TextEdits& edits) {
        bytes = applied(bytes, edits);
        list.span.end = old.list.span.end + bytes.size() - text.bytes.size();
    };
    const QList<qsizetype> kept = keptPositions(old.texts, items);
    const auto added = mapped(items.mid(kept.size()),
                              [&](const QString& item) { return literalFor(field, item, text); });
    if (!added.isEmpty())
        apply(list.append(bytes, added.join(", ")));
    for (qsizetype i = list.items.size() - 1; i >= 0; --i) {
        const qsizetype place = kept.indexOf(i);
        if (place < 0) {
            apply(list.remove(bytes, i));
            continue;
        }
        if (old.kind == Argument::Kind::Tuple && items.size() == 1)
            apply(commaFor(bytes, list, i));
        if (items[place] != old.texts[i])
            apply(changeLiteral({list.items[i], old.texts[i]}, field, items[place], text));
    }
    return {old.list.span, list.span.of(bytes)};
}

TextEdits changeValue(const Argument& old, const DirectiveField& field, const QStringList& items,
                      const PackageText& text) {
    if (!old.list.items.isEmpty())
        return {changeList(old, field, items, text)};
    if (field.holds == u"default" || (items.size() == 1 && field.holds != u"values"))
        return changeLiteral({old.value, old.texts.value(0)}, field, items.join(','), text);
    return {{old.value, expressionFor(field, items, text)}};
}

/// The positional arguments of a call, as one list.
Argument asList(const QList<Argument>& arguments, const Statement& call) {
    return {.kind = Argument::Kind::List,
            .texts = mapped(arguments, [](const Argument& one) { return one.texts.join(','); }),
            .list = {call.brackets, mapped(arguments, &Argument::value)}};
}

} // namespace

QByteArray expressionFor(const DirectiveField& field, const QStringList& items,
                         const PackageText& text) {
    if (field.holds == u"default")
        return literalFor(field, items.join(','), text);
    const QByteArray literals = mapped(items, [&](const QString& item) {
                                    return literalFor(field, item, text);
                                }).join(", ");
    if (items.size() == 1 && field.holds == u"values")
        return '(' + literals + ",)";
    return items.size() == 1 || field.takesAllPositions() ? literals : '(' + literals + ')';
}

TextEdits setArgument(const DirectiveTable& table, const DirectiveField& field,
                      const Statement& call, const QStringList& items, const PackageText& text) {
    const QList<Argument> own = table.argumentsFor(field, call);
    if (field.takesAllPositions())
        return {changeList(asList(own, call), field, items, text)};

    const BracketedList arguments{call.brackets, mapped(call.arguments, &Argument::span)};
    const QByteArray expression = items.isEmpty() ? field.unset : expressionFor(field, items, text);
    const QByteArray whole = field.keywords.first().toUtf8() + '=' + expression;
    if (own.isEmpty())
        return arguments.append(text.bytes, whole);

    const Argument& old = own.first();
    if (items.isEmpty()) {
        // Without the argument, a block's default would apply, or later positions would shift.
        const qsizetype position = arguments.items.indexOf(old.span);
        const bool isNeeded = DirectiveTable::defaultFor(field, call) ||
                              (position + 1 < call.arguments.size() &&
                               call.arguments[position + 1].keyword.isEmpty());
        return isNeeded ? TextEdits{{old.value, field.unset}}
                        : arguments.remove(text.bytes, position);
    }
    // A keyword such as md5 names a kind of checksum that the new value is not.
    if (!old.keyword.isEmpty() && old.keyword != field.keywords.first())
        return {{old.span, whole}};
    return changeValue(old, field, items, text);
}

} // namespace cairn::spack
