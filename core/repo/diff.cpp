#include "core/repo/diff.h"

#include <git2.h>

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

} // namespace

QByteArray unifiedDiff(const QString& oldName, const QByteArray& before, const QString& newName,
                       const QByteArray& after) {
    QByteArray hunks;
    git_libgit2_init();
    git_diff_buffers(before.constData(), before.size(), nullptr, after.constData(), after.size(),
                     nullptr, nullptr, nullptr, nullptr, addHunk, addLine, &hunks);
    git_libgit2_shutdown();
    return hunks.isEmpty() ? hunks
                           : ("--- " + oldName + "\n+++ " + newName + '\n').toUtf8() + hunks;
}

} // namespace cairn
