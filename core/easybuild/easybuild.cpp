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
Problems styleProblems(const Closure& closure, Library& library) {
    const QSet<qsizetype> roots(closure.graph.roots.begin(), closure.graph.roots.end());
    Problems problems;
    for (qsizetype node = 0; node < closure.origins.size(); ++node) {
        const Easyconfig* recipe = closure.origins[node].recipe;
        if (recipe && !recipe->failure &&
            (roots.contains(node) || library.context().source->isDraft(recipe->file)))
            problems += spellingProblems(*recipe, library) + templateProblems(*recipe, library) +
                        fileProblems(*recipe, library) +
                        rootVariableProblems(closure, node, library);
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
        Library library(*m_reader, context);
        return mapped(library.load(files),
                      [&](const Easyconfig* recipe) { return describe(*recipe, detail, library); });
    }

    QMap<QString, RecipeFile> companionsOf(const RecipeFile& recipe,
                                           const Context& context) const override {
        return patchFilesOf(Library(*m_reader, context).load(recipe), *context.source);
    }

    QHash<QString, QString> generationsOf(const QStringList& toolchains,
                                          const Context& context) const override {
        Library library(*m_reader, context);
        return generationNames(toolchains, library);
    }

    QList<Completion> complete(const Cursor& cursor, const Context& context) const override {
        Library library(*m_reader, context);
        return isStack(cursor.file) ? completeStack(cursor, library)
                                    : completeRecipe(cursor, library);
    }

    Meaning explain(const Cursor& cursor, const Context& context) const override {
        Library library(*m_reader, context);
        return isStack(cursor.file) ? meaningInStack(cursor, library)
                                    : meaningInRecipe(cursor, library);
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
        Library library(*m_reader, context);
        m_headStart.give(library, targets);
        Problems problems;
        QList<StackEntry> entries;
        PinnedRevisions revisions;
        for (const RecipeFile& target : targets) {
            const StackContents contents = isStack(target) ? readEasystack(target, library)
                                                           : StackContents{{{.file = target}}, {}};
            problems += contents.problems;
            revisions.insert(contents.revisions);
            entries +=
                filtered(contents.entries, [](const StackEntry& e) { return e.file.has_value(); });
        }
        Closure closure = Closure::of(
            mapped(entries, [](const StackEntry& e) { return e.file.value_or(RecipeFile()); }),
            library, filtersOf(entries));
        problems += closure.problems + conflictsIn(closure, library);
        problems += styleProblems(closure, library);
        if (context.host.easybuild.isHierarchical())
            problems += arrangeInLevels(closure, library);
        spreadOptions(entries, closure.graph);
        if (!context.stop.stop_requested())
            m_headStart.remember(targets, closure.graph);
        const Tool& tool = context.host.easybuild.tool;
        return {closure.graph, problems, revisions, tool.isManaged() ? tool : Tool()};
    }

    Location declarationOf(const Node& from, const Node& to, const QList<RecipeFile>& /*targets*/,
                           const Context& context) const override {
        Library library(*m_reader, context);
        const Easyconfig& recipe = library.load(*from.file);
        const Dependency* declaration = nullptr;
        for (const Dependency& dependency : recipe.dependencies) {
            if (idOf(library.match(recipe, dependency), dependency.external) == to.id)
                declaration = &dependency;
        }
        return locateDeclaration(recipe, declaration, library);
    }

    Result<Form> options(const Selection& selection, const Context& context) const override {
        Library library(*m_reader, context);
        return formOf(library.load(selection.recipe), library);
    }

    Result<Change> edit(const Selection& selection, const QString& key, const QString& value,
                        const Context& context) const override {
        Library library(*m_reader, context);
        return Change{selection.recipe,
                      CAIRN_TRY(editOption(library.load(selection.recipe), key, value, library))};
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
        Library library(*m_reader, context);
        library.searchCommitsOf(recipeFilesOf(graph));
        return dryRunOf(graph, settings, library);
    }

    QList<Job> jobs(const Graph& graph, const HostSettings& settings,
                    const Context& context) const override {
        Library library(*m_reader, context);
        library.searchCommitsOf(recipeFilesOf(graph));
        QList<Job> jobs;
        for (const Node& node : graph.nodes) {
            if (context.stop.stop_requested())
                return {};
            if (node.file && library.load(*node.file).isReadable())
                jobs.append(jobFor(library.load(*node.file), node, graph, settings, library));
            library.lighten();
        }
        briefEb(jobs, graph, library);
        return jobs;
    }

private:
    static bool isStack(const RecipeFile& file) {
        return file.path.endsWith(u".yaml", Qt::CaseInsensitive) ||
               file.path.endsWith(u".yml", Qt::CaseInsensitive);
    }

    std::shared_ptr<Reader> m_reader;
    std::unique_ptr<const Authoring> m_authoring;
    mutable HeadStart m_headStart;
};

} // namespace

Variables describeEbSettings(const SiteEasyBuild& site) {
    Variables lines;
    const EbSettings settings = site.all();
    for (const auto& [name, value] : settings.asKeyValueRange())
        lines.append(
            {"eb " + name, compose("%1 (%2)", value, nameOf(treatmentOf(name, value, site)))});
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
