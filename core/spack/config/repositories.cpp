#include "core/spack/config/repositories.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <QFileInfo>

namespace cairn::spack {
namespace {

YamlNode yamlIn(const RecipeFile& file, const RecipeSource& source) {
    const auto yaml = YamlFile::parse(file.id(), source.read(file).value_or(QByteArray()));
    return yaml ? yaml->root : YamlNode();
}

class RepositoryFinder {
public:
    RepositoryFinder(const HostContext& host, QList<IncludeFetch>& remotes)
        : m_host(host),
          m_loader(host.loader()),
          m_source(m_loader.context().source),
          m_remotes(remotes) {}

    Problems use(const ConfigNode& repos) {
        for (const ConfigNode& entry : repos.items) {
            if (const Result<> added = entry.isScalar() ? addLocal(entry) : addFromGit(entry);
                !added)
                m_problems.append(added.error());
        }
        const auto builtin =
            std::ranges::find(m_chosen, QString("builtin"), &PackageRepo::nameSpace);
        const qsizetype split = builtin - m_chosen.begin();
        const QList<PackageRepo> others =
            repos.merging == ConfigNode::Merging::Replace
                ? QList<PackageRepo>()
                : filtered(m_loader.listedRepos(), [&](const PackageRepo& repo) {
                      return !findBy(m_chosen, &PackageRepo::nameSpace, repo.nameSpace);
                  });
        m_loader.useRepos(m_chosen.first(split) + others + m_chosen.sliced(split), m_source);
        return m_problems;
    }

private:
    Result<> addLocal(const ConfigNode& entry) {
        return addFolder(CAIRN_TRY(m_host.fileIn(entry)), entry);
    }

    /// If Cairn reads the folder already, it keeps the revision at which the user has opened it.
    Result<> addFolder(const RecipeFile& folder, const ConfigNode& entry) {
        const auto pathOf = [](const PackageRepo& repo) { return diskPathOf(repo.root); };
        if (const PackageRepo* known = findBy(m_loader.listedRepos(), pathOf, diskPathOf(folder))) {
            m_chosen.append(*known);
            return {};
        }
        // Spack too goes on without a repository that is not there.
        if (!m_source->contains(fileBelow(folder, "repo.yaml")))
            return std::unexpected(Problem{
                "bad-repository",
                compose("%1 has no repo.yaml, so no package is taken from it.", folder.id()),
                entry.location(), Severity::Warning});
        // A folder that only the revision has is listed as a part of its whole repository.
        const QString path = diskPathOf(folder);
        for (const PackageRepo& repo :
             CAIRN_TRY(listed(QFileInfo(path).isDir() ? path : folder.root, folder.revision))) {
            if (pathOf(repo) == path)
                choose(repo, entry);
        }
        return {};
    }

    Result<QList<PackageRepo>> listed(const QString& folder, const QString& revision) {
        m_source = CAIRN_TRY(m_source->withRepository(folder, revision));
        return m_loader.packageCache().reposIn(m_source->listings().last(), *m_source);
    }

    void choose(const PackageRepo& repo, const ConfigNode& entry) {
        m_chosen.append(repo);
        const PackageRepo* own =
            findBy(m_loader.listedRepos(), &PackageRepo::nameSpace, repo.nameSpace);
        if (own && own->root != repo.root)
            m_problems.append({"repository-replaced",
                               compose("The packages of %1 come from %2, and not from Cairn's "
                                       "repository %3.",
                                       repo.nameSpace, repo.root.id(), own->root.root),
                               entry.location(), Severity::Hint});
    }

    /// The first that exists serves: Spack's clone at `destination`, Cairn's own repository of the
    /// name, or the copy that Cairn has fetched.
    Result<> addFromGit(const ConfigNode& entry) {
        if (entry.isNull())
            return {};
        if (const ConfigNode& destination = entry["destination"]; destination.isScalar()) {
            const RecipeFile clone = CAIRN_TRY(m_host.fileIn(destination));
            if (QFileInfo::exists(diskPathOf(clone) + "/.git"))
                return addCheckout(RecipeFile::onDisk(diskPathOf(clone)), entry);
        }
        if (!entry["git"].isScalar())
            return failure("bad-setting", "A repository needs a folder, or git.", entry.location());
        const IncludeFetch remote = repositoryIn(entry, m_host);
        const bool isDefault = !entry["git"].origin && remote.revision.isEmpty();
        if (CAIRN_TRY(addOwn(entry.key, remote.revision)) || isDefault)
            return {};
        m_remotes.append(remote);
        if (!QFileInfo(keptCopyOf(remote)).isDir())
            return std::unexpected(notFetched(remote, entry));
        return addCheckout(RecipeFile::onDisk(keptCopyOf(remote)), entry);
    }

    /// Returns false if Cairn has no repository with the namespace, or that lacks the revision.
    Result<bool> addOwn(const QString& nameSpace, const QString& revision) {
        const PackageRepo* own = findBy(m_loader.listedRepos(), &PackageRepo::nameSpace, nameSpace);
        if (!own)
            return false;
        if (revision.isEmpty()) {
            m_chosen.append(*own);
            return true;
        }
        const QList<Revision> found = m_source->revisions().revisionsNamed({}, revision);
        const Revision* commit = findBy(found, &Revision::root, own->root.root);
        if (!commit)
            return false;
        const QList<PackageRepo> repos = CAIRN_TRY(listed(commit->root, commit->commit));
        const PackageRepo* then = findBy(repos, &PackageRepo::nameSpace, nameSpace);
        if (then)
            m_chosen.append(*then);
        return then != nullptr;
    }

    Result<> addCheckout(const RecipeFile& checkout, const ConfigNode& entry) {
        QStringList paths = entry["paths"].texts();
        if (paths.isEmpty()) {
            const RecipeFile index = fileBelow(checkout, "spack-repo-index.yaml");
            paths = yamlIn(index, *m_source)["repo_index"]["paths"].texts();
        }
        if (paths.isEmpty())
            return failure("bad-setting",
                           "This repository has no spack-repo-index.yaml, so it needs paths.",
                           entry.keyLocation());
        for (const QString& path : std::as_const(paths))
            CAIRN_TRY(addFolder(fileBelow(checkout, path), entry));
        return {};
    }

    const HostContext& m_host;
    PackageLoader& m_loader;
    std::shared_ptr<const RecipeSource> m_source;
    QList<IncludeFetch>& m_remotes;
    QList<PackageRepo> m_chosen;
    Problems m_problems;
};

} // namespace

IncludeFetch repositoryIn(const ConfigNode& entry, const HostContext& host) {
    IncludeFetch remote{host.expanded(entry["git"])};
    for (const char* key : {"commit", "tag", "branch"}) {
        if (remote.revision.isEmpty())
            remote.revision = entry[key].text;
    }
    return remote;
}

Problem notFetched(const IncludeFetch& remote, const ConfigNode& entry) {
    const QString url = withoutSecret(remote.url);
    const QString what = remote.revision.isEmpty() ? url : remote.revision + " of " + url;
    const QString stack = entry.origin ? entry.origin->environment : QString();
    Problem problem{"not-fetched", compose("Cairn has not fetched %1 yet.", what),
                    entry.keyLocation()};
    problem.fixes = {
        {.title = "Fetch " + what,
         .action = remote,
         .command = stack.isEmpty() ? "cairn include fetch" : "cairn include fetch STACK"}};
    if (!remote.isRepository())
        problem.fixes.append({.title = "Use a saved copy…",
                              .action = IncludeProvision{remote.sha256},
                              .command = "cairn include add FILE"});
    return problem;
}

ConfigNode withReposByName(ConfigNode scope, const HostContext& host) {
    const auto repos = std::ranges::find(scope.items, QString("repos"), &ConfigNode::key);
    if (repos == scope.items.end() || !repos->isSequence())
        return scope;
    repos->kind = ConfigNode::Kind::Mapping;
    const RecipeSource& source = *host.loader().context().source;
    for (ConfigNode& entry : repos->items) {
        if (const Result<RecipeFile> folder = host.fileIn(entry))
            entry.key = yamlIn(fileBelow(*folder, "repo.yaml"), source)["repo"]["namespace"].text;
        if (entry.key.isEmpty())
            entry.key = entry.text;
        entry.keySpan = entry.span;
    }
    return scope;
}

Problems useRepositories(const ConfigNode& repos, const HostContext& host,
                         QList<IncludeFetch>& remotes) {
    const bool isDefault = !repos.origin;
    return isDefault ? Problems() : RepositoryFinder(host, remotes).use(repos);
}

} // namespace cairn::spack
