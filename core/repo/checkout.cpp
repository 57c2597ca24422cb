#include "core/repo/checkout.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/repo/git_settings.h"
#include "core/repo/tree_changes.h"

#include <QDir>
#include <QSet>

#include <filesystem>

namespace cairn::git {
namespace {

QString firstFewOf(const QStringList& paths) {
    constexpr qsizetype mostNamed = 5;
    return paths.mid(0, mostNamed).join(", ") + (paths.size() > mostNamed ? " and more" : "");
}

/// A checkout compares only the files on disk, and would drop a change that is only in the index.
Result<QStringList> stagedPathsIn(git_repository* repository, git_tree* head) {
    Handle<git_diff, git_diff_free> diff;
    CAIRN_TRY(
        succeeded(git_diff_tree_to_index(std::out_ptr(diff), repository, head, nullptr, nullptr),
                  "read its index"));
    QStringList paths;
    for (size_t i = 0; i < git_diff_num_deltas(diff.get()); ++i)
        paths.append(QString::fromUtf8(git_diff_get_delta(diff.get(), i)->new_file.path));
    return paths;
}

/// The file and its folders need not exist, and the path may lead through links.
QString pathFromTop(git_repository* repository, const QString& file) {
    const std::filesystem::path path = QFile::encodeName(file).toStdString();
    std::error_code error;
    return QDir(QFile::decodeName(git_repository_workdir(repository)))
        .relativeFilePath(
            QFile::decodeName(std::filesystem::weakly_canonical(path, error).c_str()));
}

} // namespace

Result<> requireIdle(git_repository* repository) {
    if (git_repository_state(repository) != GIT_REPOSITORY_STATE_NONE)
        return failure("git", "A merge or a rebase is under way there. Finish it with git.");
    return {};
}

Result<> checkOutSafely(git_repository* repository, const git_commit* commit, const QString& deed,
                        const QStringList& unsaved) {
    if (isEnabled(repository, "core.sparseCheckout"))
        return failure("git", compose("core.sparseCheckout is set, and Cairn would check out "
                                      "every file. Use git to %1.",
                                      deed));
    const Tree head = treeOf(commitNamed(repository, "HEAD").get());
    const QStringList paths =
        mapped(CAIRN_TRY(changesBetween(repository, head.get(), treeOf(commit).get(), {})),
               &FileChange::path);
    CAIRN_TRY(requireUnfiltered(repository, paths));
    const QSet<QString> incoming(paths.begin(), paths.end());
    const auto isIncoming = [&](const QString& path) { return incoming.contains(path); };
    const QStringList edited = filtered(
        mapped(unsaved, [&](const QString& file) { return pathFromTop(repository, file); }),
        isIncoming);
    if (!edited.isEmpty())
        return failure("would-overwrite",
                       compose("Cannot %1: that would change %2, which you have edited and not "
                               "saved. Save and commit your edits, or undo them.",
                               deed, firstFewOf(edited)));

    QStringList inTheWay = filtered(CAIRN_TRY(stagedPathsIn(repository, head.get())), isIncoming);
    git_checkout_options options;
    git_checkout_options_init(&options, GIT_CHECKOUT_OPTIONS_VERSION);
    options.checkout_strategy = GIT_CHECKOUT_SAFE | GIT_CHECKOUT_DONT_OVERWRITE_IGNORED;
    options.notify_flags = GIT_CHECKOUT_NOTIFY_CONFLICT;
    options.notify_payload = &inTheWay;
    options.notify_cb = [](git_checkout_notify_t, const char* path, const git_diff_file*,
                           const git_diff_file*, const git_diff_file*, void* found) {
        static_cast<QStringList*>(found)->append(QString::fromUtf8(path));
        return 0;
    };
    const auto* target = reinterpret_cast<const git_object*>(commit);
    const int status = inTheWay.isEmpty() ? git_checkout_tree(repository, target, &options) : 0;
    if (inTheWay.isEmpty())
        return succeeded(status, deed);
    return failure("would-overwrite",
                   compose("Cannot %1: that would overwrite uncommitted work in %2. Commit or "
                           "discard it first.",
                           deed, firstFewOf(inTheWay)));
}

} // namespace cairn::git
