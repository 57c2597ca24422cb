#include "core/repo/history.h"

#include "core/base/files.h"
#include "core/repo/git.h"
#include "core/repo/git_repository.h"
#include "core/repo/path_finder.h"

#include <QSet>

#include <map>

namespace cairn {
namespace {

/// Returns the parents that are present. A shallow clone lacks some parents.
std::vector<git::Commit> parentsOf(const git_commit* commit) {
    std::vector<git::Commit> parents;
    for (unsigned i = 0; i < git_commit_parentcount(commit); ++i) {
        if (git::Commit parent; git_commit_parent(std::out_ptr(parent), commit, i) == 0)
            parents.push_back(std::move(parent));
    }
    return parents;
}

} // namespace

Commit Commit::of(git_commit* commit) {
    const git_signature* author = git_commit_author(commit);
    return {git::hexOf(git_commit_id(commit)), QString::fromUtf8(author->name),
            QDateTime::fromSecsSinceEpoch(author->when.time),
            QString::fromUtf8(git_commit_summary(commit))};
}

Result<QList<Commit>> historyOf(const RecipeFile& file, const std::stop_token& stop) {
    const git::Repository repository = CAIRN_TRY(git::open(file.root));
    git::PathFinder finder(repository.get(),
                           git::pathInside(repository.get(), file.root) + file.path);
    const auto blobOf = [&](const git::Commit& commit) {
        return finder.blobIn(git_commit_tree_id(commit.get()));
    };
    std::multimap<git_time_t, git::Commit, std::greater<>> waiting;
    QSet<QByteArray> seen;
    const auto follow = [&](git::Commit commit) {
        if (!commit || blobOf(commit).isEmpty())
            return;
        if (const QByteArray id = git::bytesOf(git_commit_id(commit.get())); !seen.contains(id)) {
            seen.insert(id);
            const git_time_t time = git_commit_time(commit.get());
            waiting.emplace(time, std::move(commit));
        }
    };

    QList<Commit> history;
    follow(git::commitNamed(repository.get(), file.isOnDisk() ? "HEAD" : file.revision));
    while (!waiting.empty() && !stop.stop_requested()) {
        const git::Commit commit = std::move(waiting.extract(waiting.begin()).mapped());
        std::vector<git::Commit> parents = parentsOf(commit.get());
        if (const auto same = std::ranges::find(parents, blobOf(commit), blobOf);
            same != parents.end()) {
            follow(std::move(*same));
            continue;
        }
        history.append(Commit::of(commit.get()));
        for (git::Commit& parent : parents)
            follow(std::move(parent));
    }
    return history;
}

Result<QList<Commit>> latestCommitsIn(const QString& folder, qsizetype most) {
    const git::Repository repository = CAIRN_TRY(git::open(folder));
    QList<Commit> commits;
    for (git::Commit commit = git::commitNamed(repository.get(), "HEAD");
         commit && commits.size() < most;) {
        commits.append(Commit::of(commit.get()));
        std::vector<git::Commit> parents = parentsOf(commit.get());
        commit = parents.empty() ? nullptr : std::move(parents.front());
    }
    return commits;
}

Result<QByteArray> readAt(const RecipeFile& file, const QString& revision) {
    const auto objects = CAIRN_TRY(GitRepository::open(file.root));
    const git_oid tree = git::idOf(CAIRN_TRY(objects->treeAt(revision)));
    const QByteArray blob =
        git::PathFinder(CAIRN_TRY(git::open(file.root)).get(), file.path).blobIn(&tree);
    return blob.isEmpty() ? QByteArray() : objects->blob(blob, maxFileSize);
}

} // namespace cairn
