#pragma once

#include "core/catalog/catalog.h"
#include "core/model/ecosystem.h"
#include "core/yaml/configuration.h"

namespace cairn {

class Reader;

/// The repositories and the unsaved texts at one moment, and every question that can be asked of
/// them. A cheap value, which any thread may use. Calls block; the command line makes them
/// directly, and the window through Workspace.
class Snapshot {
public:
    /// No repositories yet, for this machine, with the user's cache.
    Snapshot();

    const Catalog& catalog() const { return m_catalog; }
    Snapshot withCatalog(Catalog catalog) const;
    Snapshot withDraft(const RecipeFile& file, const QByteArray& bytes) const;
    const HostFacts& facts() const { return m_facts; }
    Snapshot withFacts(const HostFacts& facts) const;
    Snapshot withStop(std::stop_token stop) const;

    /// Searches the folder of a recipe before any repository, and that of a stack after them all.
    Snapshot withFolderOf(const RecipeFile& file) const;

    bool isRecipe(const RecipeFile& file) const;
    bool isStack(const RecipeFile& file) const;
    bool areOfOneKind(const RecipeFile& one, const RecipeFile& other) const;
    QString syntaxOf(const RecipeFile& file) const;

    /// A path, or a name that the repositories know.
    Result<RecipeFile> find(const QString& target) const;
    QStringList targetNames() const;

    QList<RecipeFile> recipesIn(const std::shared_ptr<const Repository>& repository) const;
    Result<Recipe> describe(const RecipeFile& file, Ecosystem::Detail detail) const;

    /// Reads many recipes, a few hundred at a time, and hands each batch over as it is ready.
    void describeAll(const QList<RecipeFile>& files, Ecosystem::Detail detail,
                     const std::function<void(const QList<Result<Recipe>>&)>& take) const;

    QMap<QString, RecipeFile> companionsOf(const RecipeFile& recipe) const;

    /// By Recipe::toolchain.
    QHash<QString, QString> generationsOf(const QList<Recipe>& recipes) const;

    QList<Completion> complete(const Cursor& cursor) const;
    HoverInfo explain(const Cursor& cursor) const;

    /// Where one node of the targets' graph asks for another. The first has a recipe.
    Location declarationOf(const Node& from, const Node& to,
                           const QList<RecipeFile>& targets) const;

    /// The graph and its problems, with no fixes that edit a file.
    Resolution resolve(const QList<RecipeFile>& targets) const;

    /// The same, with those fixes that do remove their problem. Costs a resolution for each.
    Resolution check(const QList<RecipeFile>& targets) const;

    Result<Form> options(const Selection& selection) const;
    Result<Change> change(const Selection& selection, const QString& key,
                          const QString& value) const;

    /// The same, for a change that has to be to this very file.
    Result<TextEdits> edit(const RecipeFile& file, const QString& key, const QString& value) const;

    QByteArray emptyStack(const RecipeFile& stack) const;
    StackContents readStack(const RecipeFile& stack) const;
    Result<TextEdits> addToStack(const RecipeFile& stack, const RecipeFile& recipe) const;
    Result<TextEdits> removeFromStack(const RecipeFile& stack, qsizetype entry) const;

    Result<QByteArray> pinnedStack(const QList<RecipeFile>& targets) const;
    std::optional<DryRun> dryRun(const Graph& graph, const HostSettings& host) const;
    QList<Job> jobs(const Graph& graph, const HostSettings& host) const;

    /// The Python of this machine.
    QString python() const;

    /// Changes whenever a recipe could be read otherwise.
    QByteArray readerVersion() const;

    /// What Author works with, and whether it can work on a file.
    const Authoring& authoring() const { return *m_ecosystems.last()->authoring(); }
    Context context() const;
    bool canRewrite(const RecipeFile& file) const {
        return ecosystemOf(file).authoring() != nullptr;
    }

private:
    const Ecosystem& ecosystemOf(const RecipeFile& file) const;
    const Ecosystem* ecosystemOf(const Graph& graph) const;
    Resolution resolveWithCandidates(const QList<RecipeFile>& targets) const;

    std::shared_ptr<Reader> m_reader;
    QList<std::shared_ptr<const Ecosystem>> m_ecosystems;
    Catalog m_catalog;
    HostFacts m_facts;
    std::stop_token m_stop;
};

/// Opens a repository of the configuration. The folder of a first launch is created.
Result<std::shared_ptr<const Repository>> openRepository(const RepositorySettings& settings);

} // namespace cairn
