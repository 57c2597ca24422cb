#include "core/easybuild/edit/text_lists.h"

#include "core/base/text.h"
#include "core/easybuild/recipe/checksums.h"
#include "core/easybuild/recipe/editor.h"
#include "core/easybuild/recipe/python_literal.h"
#include "core/easybuild/recipe/templates.h"

namespace cairn::easybuild {
namespace {

using Kind = Expression::Kind;

WrittenList writtenItemsOf(const TextList& list, const ValueEditor& values) {
    if (!list.key.contains('.'))
        return values.listOf(list.key);
    const Expression* whole = values.outline().valueOf(list.parameter());
    return {{whole ? whole->valueOf(list.key.section('.', 1)) : nullptr}, values.bytes()};
}

QList<Value> itemsOf(const TextList& list, const Easyconfig& recipe) {
    const Value& whole = recipe.raw(list.parameter());
    return (list.key.contains('.') ? whole[list.key.section('.', 1)] : whole).asList();
}

/// A constant such as SOURCE_TAR_GZ is shown by its name, and can be replaced with text.
bool isNamedText(const Expression* item, const ValueEditor& values) {
    return item && item->kind == Kind::Name && values.isConstant(item->text);
}

/// Only sources and their URLs have constants. Elsewhere, a word such as ARCH is a file's name.
bool namesConstant(const TextList& list, const QString& text, const ValueEditor& values) {
    if ((list.key != u"sources" && list.key != u"source_urls") || text.startsWith('$'))
        return false;
    const Value constants = constantsFor(values.loader().context().host);
    return constants[text].isText();
}

QByteArray itemSource(const TextList& list, const QString& text, const Expression* like,
                      const ValueEditor& values) {
    if (namesConstant(list, text, values))
        return text.toUtf8();
    return pythonText(text, like ? like->span.of(values.bytes()) : QByteArray());
}

/// The position of an item's checksum, or -1 if the recipe has no checksum at that position.
qsizetype checksumOfItem(const TextList& list, qsizetype index, const Easyconfig& recipe) {
    if (list.key == u"patches") {
        for (const char* before : {"sources", "data_sources", "crates"})
            index += recipe.raw(before).asList().size();
    } else if (list.key != u"sources") {
        return -1;
    }
    return index < checksumEntries(recipe.raw("checksums")).size() ? index : -1;
}

Result<TextEdits> addList(const TextList& list, const QByteArray& item, const Editor& editor) {
    const QByteArray items = '[' + item + ']';
    if (!list.key.contains('.'))
        return editor.addParameter(list.key, items);
    const bool files = list.key.endsWith(u".files");
    return editor.addParameter(list.parameter(), "{\n    'files': " + (files ? items : "[]") +
                                                     ",\n    'dirs': " + (files ? "[]" : items) +
                                                     ",\n}");
}

Result<TextEdits> resizeItems(const TextList& list, const ValueEditor& values, qsizetype index,
                              const std::optional<QString>& added) {
    if (added && !values.recipe().sets(list.parameter()))
        return addList(list, itemSource(list, *added, nullptr, values),
                       Editor(values.recipe(), values.outline()));
    const WrittenList items = writtenItemsOf(list, values);
    if (added ? !items.canAppend() : !items.at(index))
        return computed(list.key, values.outline().locate(list.parameter()));
    if (added)
        return items.append(itemSource(list, *added, items.at(0), values));
    return items.remove(index);
}

/// Adds the item at the end, or else removes the item at `index`. The checksums follow.
Result<TextEdits> resizeList(const TextList& list, const ValueEditor& values, qsizetype index,
                             const std::optional<QString>& added) {
    const TextEdits edits = CAIRN_TRY(resizeItems(list, values, index, added));
    const qsizetype position = checksumOfItem(list, index, values.recipe());
    if (position < 0)
        return edits;
    const WrittenList checksums = values.listOf("checksums");
    if (!checksums.at(position))
        return computed("the checksums that go with its " + list.key,
                        values.outline().locate("checksums"));
    return edits + (added ? checksums.insert(position, "None") : checksums.remove(position));
}

} // namespace

const QList<TextList>& TextList::all() {
    static const QList<TextList> lists{
        {"source_urls", "Source URLs", "URL"},
        {"sources", "Sources", "Source"},
        {"patches", "Patches", "Patch"},
        {"postinstallcmds", "Commands after installing", "Command"},
        {"sanity_check_paths.files", "Files to check", "File"},
        {"sanity_check_paths.dirs", "Folders to check", "Folder"},
        {"sanity_check_commands", "Commands to check", "Command"},
    };
    return lists;
}

OptionGroup TextList::groupIn(const ValueEditor& values) const {
    const Easyconfig& recipe = values.recipe();
    const WrittenList written = writtenItemsOf(*this, values);
    const QList<Value> items = itemsOf(*this, recipe);
    OptionGroup group{.title = title,
                      .addHint = "Add a " + (noun == u"URL" ? noun : noun.toLower())};
    if (written.canAppend() || !recipe.sets(parameter()))
        group.keyPrefix = key + '.';
    for (qsizetype i = 0; i < items.size(); ++i) {
        const Value expanded = recipe.templates.expand(items[i]);
        Option option =
            values.optionFor(compose("%1.%2", key, i + 1), compose("%1 %2", noun, i + 1), expanded,
                             written.at(i), values.outline().locate(parameter()));
        if (isNamedText(written.at(i), values))
            option.kind = Option::Kind::Text;
        if (option.kind == Option::Kind::Text && !option.computed && option.value != expanded.text)
            option.help = expanded.texts().join(", ");
        option.removable = written.at(i) != nullptr;
        group.options.append(option);
    }
    return group;
}

Result<TextEdits> TextList::edit(const ValueEditor& values, const QString& item,
                                 const QString& value) const {
    const Easyconfig& recipe = values.recipe();
    const qsizetype count = itemsOf(*this, recipe).size();
    const qsizetype index = item.toLongLong() - 1;
    if (index < 0 || index >= count) {
        if (value != u"auto")
            return noSuchItem(key, item);
        return resizeList(*this, values, count, item);
    }
    if (value.isEmpty())
        return resizeList(*this, values, index, std::nullopt);
    const Expression* written = writtenItemsOf(*this, values).at(index);
    if (!written)
        return computed(key, values.outline().locate(parameter()));
    if (isNamedText(written, values) && written->text == value)
        return {};
    if (isNamedText(written, values) ||
        (written->kind == Kind::Text && namesConstant(*this, value, values)))
        return TextEdits{{written->span, itemSource(*this, value, written, values)}};
    return values.set(compose("%1 %2", noun.toLower(), index + 1), *written, value);
}

} // namespace cairn::easybuild
