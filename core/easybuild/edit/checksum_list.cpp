#include "core/easybuild/edit/checksum_list.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/checksums.h"
#include "core/easybuild/recipe/editor.h"
#include "core/easybuild/recipe/parts.h"
#include "core/easybuild/recipe/python_literal.h"
#include "core/easybuild/recipe/sources.h"

#include <QRegularExpression>

namespace cairn::easybuild {
namespace {

using Kind = Expression::Kind;

/// The last part of the file's name. It is empty if only the build can tell the name.
QString fileAt(const ChecksumList& list, qsizetype index) {
    const QString file = list.files.value(index);
    return file.contains(u"%(") ? QString() : file.section('/', -1);
}

/// The string or the None that stands for the file's checksum. Returns null if the entry has
/// alternatives, or is computed.
const Expression* digestIn(const Expression* entry, const QString& file) {
    if (entry && entry->kind == Kind::Dict)
        entry = entry->children.size() == 2 ? &entry->children[1] : entry->valueOf(file);
    const bool isNone = entry && entry->kind == Kind::Constant && entry->text == u"None";
    return isNone || (entry && entry->kind == Kind::Text) ? entry : nullptr;
}

QByteArray newChecksum(const QString& file, const QString& sha256) {
    return file.isEmpty() ? pythonText(sha256) : checksumEntry(file, sha256);
}

/// Files before this one that have no entry get None.
Result<TextEdits> appendChecksum(const ChecksumList& list, qsizetype index, const QString& sha256) {
    const QByteArray items = QByteArray("None, ").repeated(index - list.entries.size()) +
                             newChecksum(fileAt(list, index), sha256);
    return list.create ? list.create('[' + items + ']') : list.written.append(items);
}

} // namespace

ChecksumList ChecksumList::of(const ValueEditor& values) {
    const Easyconfig& recipe = values.recipe();
    const QList<Value> sources =
        recipe.value("sources").asList() + recipe.value("data_sources").asList() + cratesOf(recipe);
    ChecksumList list{values, mapped(sources, sourceName) + mapped(patchesOf(recipe), patchName),
                      checksumEntries(recipe.value("checksums")), values.listOf("checksums"),
                      values.outline().locate("checksums")};
    if (!recipe.sets("checksums")) {
        list.location = {};
        list.create = [&values](const QByteArray& source) {
            return Editor(values.recipe(), values.outline()).addParameter("checksums", source);
        };
    }
    return list;
}

Table::Cell ChecksumList::cellAt(qsizetype index) const {
    const QString file = fileAt(*this, index);
    if (index >= entries.size())
        return {.computed = !create && !written.canAppend(), .help = file};
    const Value& entry = entries[index];
    const auto checksums = checksumsIn(entry, file);
    Table::Cell cell{.help = file,
                     .trouble = checksums || file.isEmpty() ? QString() : checksums.error()};
    if (const Expression* digest = digestIn(written.at(index), file)) {
        cell.value = digest->kind == Kind::Text ? digest->text : QString();
    } else {
        cell.value = entry.isText() ? entry.text : QString::fromUtf8(pythonSource(entry));
        cell.computed = true;
    }
    return cell;
}

Result<TextEdits> ChecksumList::set(qsizetype index, const QString& sha256) const {
    static const QRegularExpression hexadecimal(R"(\A[0-9a-fA-F]{64}\z)");
    const QString file = fileAt(*this, index);
    const Expression* entry = written.at(index);
    if (cellAt(index).computed)
        return computed("this checksum", entry ? values.outline().locate(entry->span) : location);
    if (!sha256.isEmpty() && !sha256.contains(hexadecimal))
        return failure("bad-value", compose("A SHA-256 checksum is 64 hexadecimal digits, and "
                                            "not '%1'.",
                                            sha256));
    if (!entry)
        return sha256.isEmpty() ? TextEdits() : appendChecksum(*this, index, sha256);

    const Expression& digest = *digestIn(entry, file);
    if (sha256.isEmpty()) {
        const bool isAlone = index == entries.size() - 1 && entry->children.size() <= 2;
        return isAlone ? written.remove(index) : TextEdits{{digest.span, "None"}};
    }
    if (&digest == entry && digest.kind != Kind::Text)
        return TextEdits{{entry->span, newChecksum(file, sha256)}};
    TextEdits edits{{digest.span, pythonText(sha256, digest.span.of(values.bytes()))}};
    const bool namesFile = entry->children.size() == 2 && entry->children[0].kind == Kind::Text;
    if (namesFile && !file.isEmpty() && !entries[index].has(file))
        edits += CAIRN_TRY(values.set("the file", entry->children[0], file));
    return edits;
}

OptionGroup checksumGroup(const ValueEditor& values) {
    const ChecksumList list = ChecksumList::of(values);
    Table table{.columns = {{.key = "file", .label = "File"},
                            {.key = "checksum", .label = "SHA-256 checksum"}}};
    for (qsizetype i = 0; i < list.size(); ++i) {
        const Expression* entry = list.written.at(i);
        table.rows.append(
            {.key = compose("checksums.%1", i + 1),
             .cells = {{.value = list.files.value(i), .computed = true}, list.cellAt(i)},
             .location = entry ? values.outline().locate(entry->span) : list.location,
             .removable = false});
    }
    return {.title = "Checksums", .table = std::make_shared<Table>(table)};
}

Result<TextEdits> editChecksum(const ValueEditor& values, const QString& item,
                               const QString& value) {
    const ChecksumList list = ChecksumList::of(values);
    const qsizetype index = item.section('.', 0, 0).toLongLong() - 1;
    if (index < 0 || index >= list.size() || item.section('.', 1) != u"checksum")
        return failure("unknown-key",
                       compose("Cannot set checksums.%1. The key is checksums.N.checksum, where N "
                               "counts the sources and then the patches. The recipe has %2.",
                               item, counted(list.size(), "file")));
    return list.set(index, value);
}

} // namespace cairn::easybuild
