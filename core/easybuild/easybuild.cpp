#include "core/easybuild/easybuild.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/author/authoring.h"
#include "core/easybuild/build/delegation.h"
#include "core/easybuild/build/dry_run.h"
#include "core/easybuild/build/job.h"
#include "core/easybuild/build/obstacles.h"
#include "core/easybuild/check/checks.h"
#include "core/easybuild/edit/completion.h"
#include "core/easybuild/edit/form.h"
#include "core/easybuild/edit/hover.h"
#include "core/easybuild/edit/summary.h"
#include "core/easybuild/recipe/sources.h"
#include "core/easybuild/resolve/conflicts.h"
#include "core/easybuild/resolve/easystack.h"
#include "core/easybuild/resolve/generation_names.h"
#include "core/easybuild/resolve/hierarchy.h"
#include "core/easybuild/resolve/recipe_prefetcher.h"
#include "core/easybuild/site/settings.h"
#include "core/yaml/yaml_edit.h"

#include <QFileInfo>
#include <QSet>

namespace cairn {
namespace {

using namespace easybuild;

/// Other people's spelling is not the user's concern, but whatever is being edited is.
Problems styleProblems(const Closure& closure, EasyconfigLoader& loader) {
    const QSet<qsizetype> roots(closure.graph.roots.begin(), closure.graph.roots.end());
    Problems problems;
    for (qsizetype node = 0; node < closure.origins.size(); ++node) {
        const Easyconfig* recipe = closure.origins[node].recipe;
        if (recipe && !recipe->failure &&
            (roots.contains(node) || loader.context().source->isDraft(recipe->file)))
            problems += spellingProblems(*recipe, loader) + templateProblems(*recipe, loader) +
                        fileProblems(*recipe, loader) + rootVariableProblems(closure, node, loader);
    }
    return problems;
}

QHash<QString, QStringList> filtersOf(const QList<StackEntry>& entries) {
    QHash<QString, QStringList> filters;
    for (const StackEntry& entry : entries) {
        if (const SiteEasyBuild options{.given = entry.buildOptions};
            options.given.contains("filter-deps"))
            filters.insert(entry.file->id(), options.listOf("filter-deps"));
    }
    return filters;
}

class EasyBuild final : public Ecosystem {
public:
    explicit EasyBuild(std::shared_ptr<Reader> reader)
        : m_reader(std::move(reader)), m_authoring(makeAuthoring(*m_reader)) {}

    const Authoring* authoring() const override { return m_authoring.get(); }

    bool isRecipe(const RecipeFile& file) const override { return file.path.endsWith(u".eb"); }

    bool isStack(const RecipeFile& file, const RecipeSource&) const override {
        return isStack(file);
    }

    QString syntaxOf(const RecipeFile& file) const override {
        return isStack(file) ? "YAML" : "Easyconfig";
    }

    QList<RecipeFile> recipesIn(const std::shared_ptr<const Listing>& repository,
                                const Context&) const override {
        return filtered(repository->filesStartingWith({}),
                        [&](const RecipeFile& file) { return isRecipe(file); });
    }

    QString folderAround(const RecipeFile& file) const override {
        return QFileInfo(file.id()).path();
    }

    Result<RecipeFile> find(const QString& target, const Context& context) const override {
        return findRecipe(target, {*m_reader, context});
    }

    QStringList targetNames(const Context& context) const override {
        const auto isTarget = [&](const RecipeFile& f) { return isRecipe(f) && !isArchived(f); };
        return mapped(filtered(context.source->filesStartingWith({}), isTarget), &RecipeFile::name);
    }

    QList<Result<Recipe>> read(const QList<RecipeFile>& files, Detail detail,
                               const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        return mapped(loader.load(files),
                      [&](const Easyconfig* recipe) { return describe(*recipe, detail, loader); });
    }

    QMap<QString, RecipeFile> companionsOf(const RecipeFile& recipe,
                                           const Context& context) const override {
        return patchFilesOf(EasyconfigLoader(*m_reader, context).load(recipe), *context.source);
    }

    QHash<QString, QString> generationsOf(const QStringList& toolchains,
                                          const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        return generationNames(toolchains, loader);
    }

    QList<Completion> complete(const Cursor& cursor, const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        return isStack(cursor.file) ? completeStack(cursor, loader)
                                    : completeRecipe(cursor, loader);
    }

    HoverInfo explain(const Cursor& cursor, const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        return isStack(cursor.file) ? hoverInStack(cursor, loader) : hoverInRecipe(cursor, loader);
    }

    QByteArray emptyStack() const override { return "easyconfigs:\n"; }

    StackContents readStack(const RecipeFile& stack, const Context& context) const override {
        return readEasystack(stack, {*m_reader, context});
    }

    Result<TextEdits> addToStack(const RecipeFile& stack, const RecipeFile& recipe,
                                 const Context& context) const override {
        return addToEasystack(stack, recipe, {*m_reader, context});
    }

    Result<TextEdits> removeFromStack(const RecipeFile& stack, qsizetype entry,
                                      const Context& context) const override {
        return removeFromEasystack(stack, entry, {*m_reader, context});
    }

    Resolution resolve(const QList<RecipeFile>& targets, const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        m_prefetcher.prefetch(loader, targets);
        Problems problems;
        QList<StackEntry> entries;
        PinnedRevisions revisions;
        for (const RecipeFile& target : targets) {
            const StackContents contents = isStack(target) ? readEasystack(target, loader)
                                                           : StackContents{{{.file = target}}, {}};
            problems += contents.problems;
            revisions.insert(contents.revisions);
            entries +=
                filtered(contents.entries, [](const StackEntry& e) { return e.file.has_value(); });
        }
        Closure closure = Closure::of(
            mapped(entries, [](const StackEntry& e) { return e.file.value_or(RecipeFile()); }),
            loader, filtersOf(entries));
        problems += closure.problems + conflictsIn(closure, loader);
        problems += styleProblems(closure, loader);
        if (context.host.easybuild.isHierarchical())
            problems += arrangeInLevels(closure, loader);
        spreadOptions(entries, closure.graph);
        if (!context.stop.stop_requested())
            m_prefetcher.remember(targets, closure.graph);
        const Tool& tool = context.host.easybuild.tool;
        return {closure.graph, problems, revisions, tool.isManaged() ? tool : Tool()};
    }

    Location declarationOf(const Node& from, const Node& to, const QList<RecipeFile>& /*targets*/,
                           const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        const Easyconfig& recipe = loader.load(*from.file);
        const Dependency* declaration = nullptr;
        for (const Dependency& dependency : recipe.dependencies) {
            if (idOf(loader.match(recipe, dependency), dependency.external) == to.id)
                declaration = &dependency;
        }
        return locateDeclaration(recipe, declaration, loader);
    }

    Result<Form> options(const Selection& selection, const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        return formOf(loader.load(selection.recipe), loader);
    }

    Result<Change> edit(const Selection& selection, const QString& key, const QString& value,
                        const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        return Change{selection.recipe,
                      CAIRN_TRY(editOption(loader.load(selection.recipe), key, value, loader))};
    }

    Result<QByteArray> pinnedStack(const Graph& graph) const override {
        QByteArray text = emptyStack();
        for (const Node& node :
             filtered(graph.nodes, [](const Node& n) { return n.file.has_value(); }))
            text += "  - " + yaml::scalar(node.file->name()) + '\n';
        return text;
    }

    std::optional<DryRun> dryRun(const Graph& graph, const HostSettings& settings,
                                 const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        loader.searchCommitsOf(recipeFilesOf(graph));
        return dryRunOf(graph, settings, loader);
    }

    QList<Job> jobs(const Graph& graph, const HostSettings& settings,
                    const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        loader.searchCommitsOf(recipeFilesOf(graph));
        QList<Job> jobs;
        for (const Node& node : graph.nodes) {
            if (context.stop.stop_requested())
                return {};
            if (node.file && loader.load(*node.file).isReadable())
                jobs.append(jobFor(loader.load(*node.file), node, graph, settings, loader));
            loader.dropLoaded();
        }
        addRecipesForEb(jobs, graph, loader);
        return jobs;
    }

private:
    static bool isStack(const RecipeFile& file) {
        return file.path.endsWith(u".yaml", Qt::CaseInsensitive) ||
               file.path.endsWith(u".yml", Qt::CaseInsensitive);
    }

    std::shared_ptr<Reader> m_reader;
    std::unique_ptr<const Authoring> m_authoring;
    mutable RecipePrefetcher m_prefetcher;
};

} // namespace

Variables describeEbSettings(const SiteEasyBuild& site) {
    Variables lines;
    const EbSettings settings = site.all();
    for (const auto& [name, value] : settings.asKeyValueRange())
        lines.append(
            {"eb " + name, compose("%1 (%2)", value, nameOf(supportOf(name, value, site)))});
    return lines;
}

Problems faultsOfEb(const SiteEasyBuild& site, const HostSettings& host) {
    Problems faults =
        site.present || !site.fault.isEmpty() ? obstaclesToEb(site, host) : Problems();
    for (Problem& fault : faults)
        fault.severity = Severity::Warning; // Cairn's own builds do not need eb.
    return faults;
}

std::shared_ptr<const Ecosystem> makeEasyBuild(std::shared_ptr<Reader> reader) {
    return std::make_shared<EasyBuild>(std::move(reader));
}

} // namespace cairn
