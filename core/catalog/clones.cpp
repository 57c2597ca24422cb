#include "core/catalog/clones.h"

#include "core/base/lists.h"
#include "core/repo/remote.h"

namespace cairn {

namespace {

QString revisionOrHead(const Clones::Clone& clone) {
    return clone.revision.isEmpty() ? "HEAD" : clone.revision;
}

} // namespace

QList<Clones::Clone> Clones::clonesOf(const QString& project) const {
    return filtered(ofTools + ofRecipes,
                    [&](const Clone& clone) { return clone.commits->isCloneOf(project); });
}

QList<Clones::Clone> Clones::candidatesFor(const QString& project) const {
    const QList<Clone> clones = clonesOf(project);
    return clones.isEmpty() ? ofRecipes : clones;
}

const Clones::Clone* Clones::cloneIn(const QString& folder) const {
    const auto folderOf = [](const Clone& clone) { return clone.commits->folder(); };
    const Clone* clone = findBy(ofRecipes, folderOf, folder);
    return clone ? clone : findBy(ofTools, folderOf, folder);
}

Commits* Clones::holding(const RecipeFile& file) const {
    const auto isListed = [&](const Clone& clone) {
        return clone.revision == file.revision && clone.commits->folder() == file.root;
    };
    if (file.isOnDisk() || std::ranges::any_of(ofRecipes, isListed))
        return nullptr;
    const Clone* clone = cloneIn(file.root);
    return clone ? clone->commits.get() : nullptr;
}

bool Clones::hasCloneOf(const QString& project) const {
    return !clonesOf(project).isEmpty();
}

QList<Revision> Clones::revisionsNamed(const QString& project, const QString& name) const {
    // A commit id means the same commit in every repository, so all clones are searched for it.
    const bool isPull = isPullRequest(name);
    const QList<Clone> searched = isPull ? candidatesFor(project) : ofRecipes + ofTools;
    QList<Revision> found;
    for (const Clone& clone : searched) {
        const QString commit = clone.commits->commitAt(pins.value({project, name}, name));
        if (!commit.isEmpty())
            found.append({clone.commits->folder(), commit,
                          isPull && clone.commits->reaches(revisionOrHead(clone), commit)});
    }
    return found;
}

bool Clones::canFetchFor(const QString& project) const {
    return std::ranges::any_of(candidatesFor(project),
                               [](const Clone& clone) { return clone.commits->hasRemote(); });
}

std::optional<Revision> Clones::unlistedRevisionOf(const RecipeFile& file) const {
    return holding(file) ? std::optional(Revision{file.root, file.revision}) : std::nullopt;
}

QList<RecipeFile> Clones::filesNamedAt(const Revision& revision, const QString& name) const {
    const Clone* clone = cloneIn(revision.root);
    if (!clone)
        return {};
    return mapped(clone->commits->pathsNamed(revision.commit, name), [&](const QString& path) {
        return RecipeFile{revision.root, revision.commit, path};
    });
}

QList<RecipeFile> Clones::filesChangedBy(const Revision& revision, Extent extent) const {
    const Clone* clone = cloneIn(revision.root);
    if (!clone)
        return {};
    Commits& commits = *clone->commits;
    const QStringList paths = extent == Extent::Commit
                                  ? commits.pathsChangedByCommit(revision.commit)
                                  : commits.pathsChangedByPullRequest(revision.commit);
    // As in eb, the files of a merged pull request include the later changes to them.
    const QString latest =
        revision.isMerged ? commits.commitAt(revisionOrHead(*clone)) : revision.commit;
    return mapped(paths, [&](const QString& path) {
        const bool isStillThere = !commits.blobId(latest, path).isEmpty();
        return RecipeFile{revision.root, isStillThere ? latest : revision.commit, path};
    });
}

} // namespace cairn
