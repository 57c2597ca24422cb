#include "core/repo/diff.h"

#include "core/repo/git.h"

namespace cairn {
namespace {

int addHunk(const git_diff_delta* /*delta*/, const git_diff_hunk* hunk, void* text) {
    static_cast<QByteArray*>(text)->append(hunk->header, static_cast<qsizetype>(hunk->header_len));
    return 0;
}

int addLine(const git_diff_delta* /*delta*/, const git_diff_hunk* /*hunk*/,
            const git_diff_line* line, void* text) {
    auto& diff = *static_cast<QByteArray*>(text);
    if (QByteArrayView(" +-").contains(line->origin))
        diff.append(line->origin);
    diff.append(line->content, static_cast<qsizetype>(line->content_len));
    return 0;
}

git_merge_file_input mergeInputOf(const QByteArray& text) {
    return {GIT_MERGE_FILE_INPUT_VERSION, text.constData(), static_cast<size_t>(text.size()),
            nullptr, 0};
}

} // namespace

QByteArray unifiedDiff(const QString& oldName, const QByteArray& before, const QString& newName,
                       const QByteArray& after) {
    QByteArray hunks;
    git::startLibrary();
    git_diff_buffers(before.constData(), before.size(), nullptr, after.constData(), after.size(),
                     nullptr, nullptr, nullptr, nullptr, addHunk, addLine, &hunks);
    return hunks.isEmpty() ? hunks
                           : ("--- " + oldName + "\n+++ " + newName + '\n').toUtf8() + hunks;
}

qsizetype linesChanged(const QByteArray& before, const QByteArray& after) {
    const auto count = [](const git_diff_delta*, const git_diff_hunk*, const git_diff_line* line,
                          void* total) {
        if (QByteArrayView("+-").contains(line->origin))
            ++*static_cast<qsizetype*>(total);
        return 0;
    };
    qsizetype total = 0;
    git::startLibrary();
    git_diff_buffers(before.constData(), before.size(), nullptr, after.constData(), after.size(),
                     nullptr, nullptr, nullptr, nullptr, nullptr, count, &total);
    return total;
}

QString blobIdOfText(const QByteArray& text) {
    git_oid id{};
    git::startLibrary();
    git_odb_hash(&id, text.constData(), text.size(), GIT_OBJECT_BLOB);
    return git::hexOf(&id);
}

Result<MergedText> mergeTexts(const QByteArray& base, const MergeSide& ours,
                              const MergeSide& theirs, OnConflict onConflict) {
    // libgit2 takes such a text for binary, and gives an empty text or one whole side.
    if (base.contains('\0') || ours.text.contains('\0') || theirs.text.contains('\0'))
        return failure("unreadable-file", "A file with a NUL byte is no text, so Cairn cannot "
                                          "merge it.");
    git::startLibrary();
    const QByteArray ourName = ours.name.toUtf8();
    const QByteArray theirName = theirs.name.toUtf8();
    git_merge_file_options options;
    git_merge_file_options_init(&options, GIT_MERGE_FILE_OPTIONS_VERSION);
    options.our_label = ourName.constData();
    options.their_label = theirName.constData();
    if (onConflict == OnConflict::TakeOurs)
        options.favor = GIT_MERGE_FILE_FAVOR_OURS;
    else if (onConflict == OnConflict::TakeTheirs)
        options.favor = GIT_MERGE_FILE_FAVOR_THEIRS;
    const git_merge_file_input baseInput = mergeInputOf(base);
    const git_merge_file_input ourInput = mergeInputOf(ours.text);
    const git_merge_file_input theirInput = mergeInputOf(theirs.text);
    git_merge_file_result result{};
    const git::Handle<git_merge_file_result, git_merge_file_result_free> disposal(&result);
    CAIRN_TRY(git::succeeded(git_merge_file(&result, &baseInput, &ourInput, &theirInput, &options),
                             "merge the texts"));
    return MergedText{QByteArray(result.ptr, static_cast<qsizetype>(result.len)),
                      result.automergeable == 0};
}

} // namespace cairn
