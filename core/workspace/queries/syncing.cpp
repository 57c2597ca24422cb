#include "core/workspace/queries/syncing.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/repo/ancestry.h"
#include "core/repo/git_repository.h"
#include "core/repo/push.h"
#include "core/repo/switching.h"
#include "core/workspace/queries/recipe_revision.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

namespace cairn {
namespace {

QString unusedName(const QString& address, const std::function<bool(const QString&)>& isTaken) {
    static const QRegularExpression ending(R"(/*(\.git)?/*$)");
    static const QRegularExpression separator("[/:]");
    const QString last = QString(address).remove(ending).section(separator, -1);
    const QString base = last.isEmpty() || last.startsWith('.') ? "recipes" : last;
    QString name = base;
    for (int number = 2; isTaken(name); ++number)
        name = compose("%1-%2", base, number);
    return name;
}

QString cloneFolderOf(const QString& name) {
    return dataFolder() + "/repositories/" + name;
}

} // namespace

const QList<RepositoryPreset>& RepositoryPreset::all() {
    static const QList<RepositoryPreset> presets{
        {"easybuild",
         "EasyBuild",
         "https://github.com/easybuilders/easybuild-easyconfigs.git",
         {{"g/GCCcore", "GCCcore-"},
          {"b/binutils", "binutils-"},
          {"m/M4", "M4-"},
          {"f/foss", "foss-"}}},
        {"spack",
         "Spack",
         "https://github.com/spack/spack-packages.git",
         {{"builtin", "repo.yaml"}}}};
    return presets;
}

bool RepositoryPreset::isIn(const Catalog& catalog) const {
    return std::ranges::all_of(landmarks, [&](const auto& landmark) {
        const auto isInItsFolder = [&](const RecipeFile& file) {
            const QString folder = QFileInfo(file.root + '/' + file.path).path();
            return folder.endsWith('/' + landmark.first);
        };
        return std::ranges::any_of(catalog.filesStartingWith(landmark.second), isInItsFolder);
    });
}

Result<RepositorySettings> obtainRepository(const QString& address, RepositorySettings wanted,
                                            const Configuration& configuration,
                                            const Transfer& transfer) {
    const auto isConfigured = [&](const QString& name) {
        return findBy(configuration.repositories(), &RepositorySettings::name, name) != nullptr;
    };
    std::tie(wanted.folder, wanted.revision) = Repository::splitAddress(address);
    const bool isHere = QFileInfo(wanted.folder).isDir();
    const auto isMeant = [&](const RepositoryPreset& one) {
        return one.url == address || (one.name == address && !isHere);
    };
    const RepositoryPreset* preset = findBy(RepositoryPreset::all(), isMeant, true);
    if (wanted.name.isEmpty() && preset)
        wanted.name = address == preset->name ? address : unusedName(preset->name, isConfigured);
    if (isConfigured(wanted.name))
        return failure("bad-setting",
                       compose("There is already a repository named %1.", wanted.name));
    const bool isRemote = preset || (isUrl(address) && !isHere);
    if (wanted.name.isEmpty())
        wanted.name = unusedName(isRemote ? address : wanted.folder, isConfigured);
    if (isRemote) {
        wanted.folder = cloneFolderOf(unusedName(wanted.name, [](const QString& name) {
            return QFileInfo::exists(cloneFolderOf(name));
        }));
        CAIRN_TRY(cloneRepository(preset ? preset->url : address, wanted.folder,
                                  wanted.site ? Checkout::WorkTree : Checkout::None, transfer));
    }
    const auto opened =
        CAIRN_TRY(Repository::open(wanted.folder, wanted.revision, Repository::Reach::Nearby));
    if (wanted.site && !opened->revision().isEmpty())
        return failure(
            "bad-setting",
            "The site's repository is written to, so it must be a folder or a work tree.");
    return wanted;
}

Result<> fetchRevision(const RevisionFetch& wanted, const Catalog& catalog,
                       const Transfer& transfer) {
    Result<> done = failure("no-remote", "No repository has a remote to fetch from.");
    for (const Clones::Clone& clone : catalog.clones().candidatesFor(wanted.project)) {
        if (!done && clone.commits->hasRemote())
            done = fetchRevision(clone.commits->folder(), wanted.revision, transfer);
    }
    return done;
}

Result<QString> obtainRevision(const QString& folder, const QString& typed,
                               const Transfer& transfer) {
    const QString revision = isPullRequest(typed + "/head") ? typed + "/head" : typed;
    if (isPullRequest(revision) && !Repository::checkRevision(folder, revision))
        CAIRN_TRY(fetchRevision(folder, revision, transfer));
    CAIRN_TRY(Repository::checkRevision(folder, revision));
    return revision;
}

RepositoryStatus RepositoryStatus::of(const RepositorySettings& settings) {
    RepositoryStatus status{settings};
    if (const auto branch =
            settings.demo ? failure({}, {}) : Branch::of(settings.folder, settings.revision))
        status.branch = *branch;
    if (!status.branch)
        return status;
    status.pushUrl = pushUrlOf(settings.folder, settings.revision);
    status.isWorkTree = settings.revision.isEmpty() && !GitRepository::isBare(settings.folder);
    if (status.isWorkTree) {
        status.changes = uncommittedIn(settings.folder).value_or(QList<FileChange>());
        status.branches = branchesIn(settings.folder);
    }
    return status;
}

QString RepositoryStatus::toText() const {
    if (!branch)
        return "not in git";
    if (!branch->hasCommits && settings.revision.isEmpty())
        return "no commits yet";
    if (branch->name.isEmpty())
        return settings.revision.isEmpty() ? "on no branch"
                                           : "at " + abbreviated(settings.revision);
    if (branch->needsMerge())
        return compose("%1, %2 ahead of and %3 behind %4, so it needs a merge", branch->name,
                       branch->ahead, branch->behind, branch->upstream);
    if (branch->behind > 0)
        return compose("%1, %2 behind %3", branch->name, counted(branch->behind, "commit"),
                       branch->upstream);
    if (branch->ahead > 0)
        return compose("%1, %2 ahead of %3", branch->name, counted(branch->ahead, "commit"),
                       branch->upstream);
    return branch->upstream.isEmpty()
               ? branch->name
               : compose("%1, level with %2", branch->name, branch->upstream);
}

Result<Targets> withFetched(Targets targets, const QList<RepositorySettings>& repositories) {
    for (const RepositorySettings& settings : repositories) {
        const Branch branch = CAIRN_TRY(Branch::of(settings.folder, settings.revision));
        // A remote's branch that is being browsed has moved by itself.
        const QString revision =
            branch.behind > 0 ? CAIRN_TRY(branch.previewPull()) : settings.revision;
        if (!revision.isEmpty())
            targets = CAIRN_TRY(targets.atRevision(settings.folder, revision));
    }
    return targets;
}

QList<CommitRange> fetchedRanges(const Catalog& before,
                                 const QList<RepositorySettings>& repositories) {
    QList<CommitRange> ranges;
    for (const RepositorySettings& settings : repositories) {
        const auto* listing = findBy(before.repositories(), &Repository::folder, settings.folder);
        const auto ancestry = Ancestry::of(settings.folder);
        const Branch branch = Branch::of(settings.folder, settings.revision).value_or(Branch());
        const QString revision = branch.behind > 0 ? branch.upstream : settings.revision;
        if (!listing || !ancestry || revision.isEmpty())
            continue;
        const QString now = ancestry->commitAt(revision).value_or(Commit()).id;
        const QString fork = ancestry->mergeBaseOf((*listing)->commit(), now);
        if (!fork.isEmpty() && fork != now)
            ranges.append({settings.folder, fork, now});
    }
    return ranges;
}

} // namespace cairn
