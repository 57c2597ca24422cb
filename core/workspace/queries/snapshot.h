// core/workspace/queries: the questions and the actions that both front ends share. Every call
// blocks, and works on an immutable Snapshot, so any thread may make it.
#pragma once

#include "core/catalog/catalog.h"
#include "core/model/ecosystem.h"
#include "core/yaml/configuration.h"

namespace cairn {

class Reader;

struct Ecosystems {
    Ecosystem spack;
    Ecosystem easybuild;

    /// Spack comes first, because EasyBuild takes any YAML file for an easystack.
    std::array<const Ecosystem*, 2> all() const { return {&spack, &easybuild}; }
};

/// The repositories, the unsaved texts and the host's facts at one moment. It is a cheap value.
class Snapshot {
public:
    /// A snapshot with no repositories yet, for this machine, with the user's cache.
    Snapshot();

    const Catalog& catalog() const { return m_catalog; }
    Snapshot withCatalog(Catalog catalog) const;
    Snapshot withDraft(const RecipeFile& file, const QByteArray& bytes) const;
    const HostFacts& facts() const { return m_facts; }
    Snapshot withFacts(const HostFacts& facts) const;
    Snapshot withStop(std::stop_token stop) const;

    /// Searches the folder of a recipe before any repository, and that of a stack after them all.
    Snapshot withFolderOf(const RecipeFile& file) const;

    Context context() const;
    const std::shared_ptr<Reader>& reader() const { return m_reader; }
    const Ecosystems& ecosystems() const { return *m_ecosystems; }

    /// A file that is neither a recipe nor a stack is read as an easyconfig, which names its fault.
    const Ecosystem& ecosystemOf(const RecipeFile& file) const;
    bool isRecipe(const RecipeFile& file) const;
    bool isStack(const RecipeFile& file) const;

    /// The target is a path, a name that the repositories know, or a spec.
    Result<RecipeFile> find(const QString& target) const;
    Result<Recipe> describe(const RecipeFile& file, RecipeFormat::Detail detail) const;
    Result<QJsonObject> dump(const RecipeFile& file) const;

    /// Resolves the targets. All that follows from their graph can then be asked of the result.
    SharedAnalysis analyse(const QList<RecipeFile>& targets) const;

    /// The graph and its problems, with no fixes that edit a file.
    Resolution resolve(const QList<RecipeFile>& targets) const;

    /// The same, with those fixes that do remove their problem. Trying one costs an analysis.
    Resolution check(const QList<RecipeFile>& targets) const;

    /// The analysis must be one of this snapshot's.
    Resolution withTriedFixes(const Analysis& analysis) const;

private:
    std::shared_ptr<Reader> m_reader;
    std::shared_ptr<const Ecosystems> m_ecosystems;
    Catalog m_catalog;
    HostFacts m_facts;
    std::stop_token m_stop;
};

/// Opens a repository of the configuration. The folder of a first launch is created.
Result<std::shared_ptr<const Repository>> openRepository(const RepositorySettings& settings);

} // namespace cairn
