#include "core/easybuild/edit/text_lists.h"

#include "core/base/text.h"
#include "core/easybuild/recipe/editor.h"
#include "core/easybuild/recipe/python_literal.h"

namespace cairn::easybuild {
namespace {

using Kind = Expression::Kind;

QString parameterOf(const TextList& list) {
    return list.key.section('.', 0, 0);
}

/// Returns null unless one plain statement sets the list, as a literal.
const Expression* expressionOf(const TextList& list, const Outline& outline) {
    const Expression* value = outline.valueOf(parameterOf(list));
    if (value && list.key.contains('.'))
        value = value->valueOf(list.key.section('.', 1));
    return value && value->kind == Kind::List ? value : nullptr;
}

/// Text, or a constant such as SOURCE_TAR_GZ.
bool isEditable(const Expression& item, const Value& constants) {
    return item.kind == Kind::Text || (item.kind == Kind::Name && constants.has(item.text));
}

/// Where the checksum of a list's first item is, or -1 if its items have none.
qsizetype firstChecksumOf(const TextList& list, const Easyconfig& recipe) {
    if (list.key == u"patches")
        return recipe.raw("sources").asList().size();
    return list.key == u"sources" ? 0 : -1;
}

TextEdits addList(const TextList& list, const QByteArray& item, const Editor& editor) {
    const QByteArray items = '[' + item + ']';
    if (!list.key.contains('.'))
        return editor.addParameter(list.key, items);
    const bool files = list.key.endsWith(u".files");
    return editor.addParameter(parameterOf(list), "{\n    'files': " + (files ? items : "[]") +
                                                      ",\n    'dirs': " + (files ? "[]" : items) +
                                                      ",\n}");
}

} // namespace

const QList<TextList>& TextList::all() {
    static const QList<TextList> lists{
        {"source_urls", "Source URLs", "URL"},
        {"sources", "Sources", "Source"},
        {"patches", "Patches", "Patch"},
        {"sanity_check_paths.files", "Files to check", "File"},
        {"sanity_check_paths.dirs", "Folders to check", "Folder"},
        {"sanity_check_commands", "Commands to check", "Command"},
    };
    return lists;
}

OptionGroup TextList::groupIn(const Easyconfig& recipe, EasyconfigLoader& loader) const {
    const Outline& outline = loader.outline(recipe);
    const Expression* list = expressionOf(*this, outline);
    const Value& whole = recipe.raw(parameterOf(*this));
    const QList<Value> values = (key.contains('.') ? whole[key.section('.', 1)] : whole).asList();
    const Value constants = constantsFor(loader.context().host);
    OptionGroup group{.title = title,
                      .addHint = "Add a " + (noun == u"URL" ? noun : noun.toLower())};
    if (list || !recipe.sets(parameterOf(*this)))
        group.keyPrefix = key + '.';
    for (qsizetype i = 0; i < values.size(); ++i) {
        const Expression item = list ? list->children.value(i) : Expression();
        const bool editable = isEditable(item, constants);
        const Value expanded = recipe.templates.expand(values[i]);
        const QString shown = expanded.isDict() ? expanded.at(0).text : expanded.texts().join(", ");
        group.options.append(
            {.key = compose("%1.%2", key, i + 1),
             .label = compose("%1 %2", noun, i + 1),
             .value = editable ? item.text : shown,
             .help = editable && item.text != shown ? shown : QString(),
             .location = list ? outline.locate(item.span) : outline.locate(parameterOf(*this)),
             .computed = !editable,
             .removable = list != nullptr});
    }
    return group;
}

Result<TextEdits> TextList::edit(const QString& item, const QString& value,
                                 const Easyconfig& recipe, EasyconfigLoader& loader) const {
    const Outline& outline = loader.outline(recipe);
    const QByteArray& bytes = outline.bytes();
    const Expression* list = expressionOf(*this, outline);
    const Value constants = constantsFor(loader.context().host);
    const auto literal = [&](const QString& text, const Expression& like) {
        return constants[text].isText() ? text.toUtf8() : pythonText(text, like.span.of(bytes));
    };
    if (!recipe.sets(parameterOf(*this)) && value == u"auto")
        return addList(*this, literal(item, {}), Editor(recipe, outline));
    if (!list && recipe.sets(parameterOf(*this)))
        return computed(key, outline.locate(parameterOf(*this)));
    const qsizetype count = list ? list->children.size() : 0;
    const qsizetype index = value == u"auto" ? count : item.toLongLong() - 1;
    if (!list || (value != u"auto" && (index < 0 || index >= count)))
        return failure("unknown-key",
                       compose("%1 has no item %2. To add one, set %1.TEXT=auto.", key, item));

    const Expression* checksums = outline.valueOf("checksums");
    const qsizetype first = firstChecksumOf(*this, recipe);
    const bool hasChecksum = first >= 0 && checksums && checksums->kind == Kind::List &&
                             first + index < checksums->children.size();
    if (value == u"auto") {
        TextEdits edits = list->entries().append(bytes, literal(item, list->children.value(0)));
        if (hasChecksum)
            edits.append(TextEdit::insert(checksums->children[first + index].span.begin, "None, "));
        return edits;
    }
    if (value.isEmpty())
        return list->entries().remove(bytes, index) +
               (hasChecksum ? checksums->entries().remove(bytes, first + index) : TextEdits());
    const Expression& written = list->children[index];
    if (!isEditable(written, constants))
        return computed(compose("%1 %2", noun.toLower(), index + 1), outline.locate(written.span));
    return TextEdits{{written.span, literal(value, written)}};
}

} // namespace cairn::easybuild
