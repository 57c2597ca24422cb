#include "core/spack/build/sent_recipes.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/build/graph_file.h"

namespace cairn::spack {
namespace {

class RecipeCollection {
public:
    explicit RecipeCollection(const PackageLoader& loader)
        : m_loader(loader), m_source(*loader.context().source) {}

    /// Spack reads the patches of every package that it finds, so each gets its whole folder.
    void addPackage(const RecipeFile& file, const QString& nameSpace = {}) {
        for (const PackageRepo& repo : m_loader.repos()) {
            const QString name = repo.packageIn(file);
            if (name.isEmpty())
                continue;
            const QString folder = addRepo(repo, nameSpace.isEmpty() ? repo.nameSpace : nameSpace) +
                                   '/' + (repo.legacy ? "packages/" + name : repo.folders[name]);
            add(folder + "/package.py", file);
            const auto others = filesBeside(file, m_source);
            for (const auto& [below, other] : others.asKeyValueRange())
                add(folder + '/' + below, other);
            return;
        }
    }

    /// Older packages take upstream's base classes for granted, so those are always sent.
    void addBaseClasses() {
        if (const auto* builtin = findBy(m_loader.repos(), &PackageRepo::nameSpace, u"builtin"))
            addRepo(*builtin, builtin->nameSpace);
    }

    /// The module may lie among the packages, where addModulesOf() does not look.
    void addModule(const Module& module) {
        for (const PackageRepo& repo : m_loader.repos()) {
            if (!module.name.startsWith("spack_repo." + repo.nameSpace + '.') || repo.legacy ||
                !module.file->id().startsWith(repo.root.id()))
                continue;
            const QString below = module.file->path.sliced(repo.root.path.size());
            add(addRepo(repo, repo.nameSpace) + '/' + below, *module.file);
        }
    }

    SentRecipes finish() {
        for (const PackageRepo& repo : m_loader.repos()) {
            const auto entry = m_sent.value(&repo);
            if (!entry.first.isEmpty() && !m_recipes.repos.contains(entry))
                m_recipes.repos.append(entry);
        }
        return m_recipes;
    }

private:
    /// Returns the repository's folder among the files.
    QString addRepo(const PackageRepo& repo, const QString& nameSpace) {
        if (m_sent.contains(&repo))
            return m_sent[&repo].second;
        const QString name = nameSpace.isEmpty() ? "site" : nameSpace;
        const QString folder = repo.legacy ? name : "spack_repo/" + QString(name).replace('.', '/');
        m_sent[&repo] = {name, folder};
        if (repo.legacy)
            m_recipes.files[folder + "/repo.yaml"] = "repo:\n  namespace: " + name.toUtf8() + '\n';
        else
            addModulesOf(repo, folder);
        // Spack refuses a repository that has no folder of packages.
        m_recipes.files[compose("%1/%2/.keep", folder, repo.legacy ? "packages" : repo.subfolder)];
        return folder;
    }

    /// Spack may import a module that Cairn's reader had no need of, so all of them are sent.
    void addModulesOf(const PackageRepo& repo, const QString& folder) {
        const RecipeFile& root = repo.root;
        add(folder + "/repo.yaml", {root.root, root.revision, root.path + "repo.yaml"});
        for (const QString& below : repo.moduleFolders) {
            if (below.isEmpty() || below.startsWith(repo.subfolder + '/'))
                continue;
            const auto modules =
                filesBeside({root.root, root.revision, root.path + below + '.'}, m_source);
            for (const auto& [name, file] : modules.asKeyValueRange())
                add(folder + '/' + below + name, file);
        }
    }

    void add(const QString& path, const RecipeFile& file) {
        constexpr qint64 largestPatch = 256 << 20;
        if (m_recipes.files.contains(path))
            return;
        if (const Result<QByteArray> bytes = m_source.read(file, largestPatch))
            m_recipes.files[path] = *bytes;
        else
            m_recipes.problems.append(bytes.error());
    }

    const PackageLoader& m_loader;
    const RecipeSource& m_source;
    QHash<const PackageRepo*, std::pair<QString, QString>> m_sent;
    SentRecipes m_recipes;
};

} // namespace

SentRecipes SentRecipes::of(const SolvedGraph& graph, const QMap<QString, Module>& imported,
                            const PackageLoader& loader) {
    RecipeCollection collection(loader);
    for (const SolvedNode& node : graph.nodes) {
        if (node.file)
            collection.addPackage(*node.file, node.concrete->record["namespace"].toString());
    }
    for (const Module& module : imported) {
        if (module.file && module.file->name() == u"package.py")
            collection.addPackage(*module.file);
        else if (module.file)
            collection.addModule(module);
    }
    collection.addBaseClasses();
    return collection.finish();
}

} // namespace cairn::spack
