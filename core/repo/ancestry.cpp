#include "core/repo/ancestry.h"

#include "core/base/text.h"
#include "core/repo/git.h"
#include "core/repo/git_repository.h"

#include <QHash>

namespace cairn {
namespace {

git_oid oidOfHex(const QString& commit) {
    git_oid id{};
    git_oid_fromstrp(&id, qUtf8Printable(commit));
    return id;
}

} // namespace

Result<Ancestry> Ancestry::of(const QString& folder) {
    Ancestry ancestry;
    ancestry.m_repository = CAIRN_TRY(git::open(folder));
    ancestry.m_folder = folder;
    return ancestry;
}

Result<Commit> Ancestry::commitAt(const QString& revision) const {
    if (const git::Commit commit = git::commitNamed(m_repository.get(), revision))
        return Commit::of(commit.get());
    CAIRN_TRY(CAIRN_TRY(GitRepository::open(m_folder))->treeAt(revision)); // It names the cause.
    return failure("bad-revision", compose("%1 is not a commit.", revision), {m_folder});
}

QStringList Ancestry::parentsOf(const QString& commit) const {
    const git::Commit child = git::commitNamed(m_repository.get(), commit);
    QStringList parents;
    for (unsigned i = 0; child && i < git_commit_parentcount(child.get()); ++i)
        parents.append(git::hexOf(git_commit_parent_id(child.get(), i)));
    return parents;
}

QString Ancestry::mergeBaseOf(const QString& one, const QString& other) const {
    const git_oid first = oidOfHex(one);
    const git_oid second = oidOfHex(other);
    git_oid base{};
    return git_merge_base(&base, m_repository.get(), &first, &second) == 0 ? git::hexOf(&base)
                                                                           : QString();
}

QStringList Ancestry::commitsBetween(const QString& older, const QString& newer) const {
    git::Handle<git_revwalk, git_revwalk_free> walk;
    if (git_revwalk_new(std::out_ptr(walk), m_repository.get()) != 0 ||
        git_revwalk_sorting(walk.get(), GIT_SORT_TOPOLOGICAL | GIT_SORT_REVERSE) != 0 ||
        git_revwalk_push_range(walk.get(), qUtf8Printable(older + ".." + newer)) != 0)
        return {};
    QStringList commits;
    for (git_oid id; git_revwalk_next(&id, walk.get()) == 0;)
        commits.append(git::hexOf(&id));
    return commits;
}

QStringList Ancestry::pathBetween(const QString& older, const QString& newer) const {
    // For each descendant of `older`, the first of its parents that leads there.
    QHash<QString, QString> steps{{older, {}}};
    for (const QString& commit : commitsBetween(older, newer)) {
        const QStringList parents = parentsOf(commit);
        const auto parent =
            std::ranges::find_if(parents, [&](const QString& one) { return steps.contains(one); });
        if (parent != parents.end())
            steps.insert(commit, *parent);
    }
    QStringList path;
    for (QString commit = newer; steps.contains(commit); commit = steps[commit])
        path.prepend(commit);
    return path;
}

} // namespace cairn
