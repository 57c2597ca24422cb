// core/model: the value types that cross every boundary, and the two interfaces between which
// the work happens. A RecipeSource has files, and an Ecosystem knows what they mean.
#pragma once

#include "core/model/assistance.h"
#include "core/model/dry_run.h"
#include "core/model/graph.h"
#include "core/model/host_facts.h"
#include "core/model/host_settings.h"
#include "core/model/job.h"
#include "core/model/option.h"
#include "core/model/recipe_source.h"

#include <QHash>

#include <stop_token>

namespace cairn {

class Authoring;

/// Everything that an answer may depend on.
struct Context {
    std::shared_ptr<const RecipeSource> source;
    HostFacts host;
    std::stop_token stop; ///< Once a stop is requested, answers come early and mean nothing.
};

struct StackEntry {
    QString target; ///< As the stack file has it.
    Location location;
    std::optional<RecipeFile> file;
    QMap<QString, QString> buildOptions;

    bool operator==(const StackEntry&) const = default;
};

/// The commit behind each revision that a stack names, by the project and the revision's name.
using PinnedRevisions = QMap<std::pair<QString, QString>, QString>;

struct StackContents {
    QList<StackEntry> entries;
    Problems problems;
    PinnedRevisions revisions;
};

struct Resolution {
    Graph graph;
    Problems problems;
    PinnedRevisions revisions;
    Tool tool; ///< The managed tool that the host would build with, if any.

    bool solvable() const { return !firstError(problems); }
};

/// One kind of recipe. Every call blocks, and may come from any thread.
class Ecosystem {
public:
    /// Recipe::needs and Recipe::provides come only with Needs, and Recipe::details with Full.
    enum class Detail { Summary, Needs, Full };

    virtual ~Ecosystem() = default;

    /// Null if it writes no recipes.
    virtual const Authoring* authoring() const { return nullptr; }

    virtual bool isRecipe(const RecipeFile& file) const = 0;
    virtual bool isStack(const RecipeFile& file, const RecipeSource& source) const = 0;

    /// The name of the KSyntaxHighlighting definition for a recipe or a stack file.
    virtual QString syntaxOf(const RecipeFile& file) const = 0;

    virtual QList<RecipeFile> recipesIn(const std::shared_ptr<const Listing>& repository,
                                        const Context& context) const = 0;

    /// The folder to search first for what a file outside any repository depends on.
    /// Empty if there is none.
    virtual QString folderAround(const RecipeFile& file) const = 0;

    /// The recipe that a command-line target or a stack entry names. Fails with the code
    /// "not-mine" if the target is plainly meant for another ecosystem.
    virtual Result<RecipeFile> find(const QString& target, const Context& context) const = 0;

    /// Each name that find() knows. Reads no recipe.
    virtual QStringList targetNames(const Context& context) const = 0;

    /// One result for each file.
    virtual QList<Result<Recipe>> read(const QList<RecipeFile>& files, Detail detail,
                                       const Context& context) const = 0;

    /// The files that a copy of a recipe needs with it, by their paths from its folder.
    virtual QMap<QString, RecipeFile> companionsOf(const RecipeFile& recipe,
                                                   const Context& context) const = 0;

    /// For each of these values of Recipe::toolchain, a name that those of one family share.
    virtual QHash<QString, QString> generationsOf(const QStringList& /*toolchains*/,
                                                  const Context& /*context*/) const {
        return {};
    }

    virtual QList<Completion> complete(const Cursor& cursor, const Context& context) const = 0;
    virtual HoverInfo explain(const Cursor& cursor, const Context& context) const = 0;

    virtual QByteArray emptyStack() const = 0;
    virtual StackContents readStack(const RecipeFile& stack, const Context& context) const = 0;
    virtual Result<TextEdits> addToStack(const RecipeFile& stack, const RecipeFile& recipe,
                                         const Context& context) const = 0;
    virtual Result<TextEdits> removeFromStack(const RecipeFile& stack, qsizetype entry,
                                              const Context& context) const = 0;

    /// As much of the graph of these recipes and stacks as is known, and every problem in it.
    /// The problems' fixes are candidates, which nobody has tried yet.
    virtual Resolution resolve(const QList<RecipeFile>& targets, const Context& context) const = 0;

    /// Where one node of the targets' graph asks for another. The first has a recipe.
    virtual Location declarationOf(const Node& from, const Node& to,
                                   const QList<RecipeFile>& targets,
                                   const Context& context) const = 0;

    virtual Result<Form> options(const Selection& selection, const Context& context) const = 0;

    /// The edits that give an option this value, and change no other byte. They are to the
    /// recipe, or to the text that holds the user's choices for it.
    virtual Result<Change> edit(const Selection& selection, const QString& key,
                                const QString& value, const Context& context) const = 0;

    /// A stack file for the ecosystem's own tool, which leads that to this very graph.
    virtual Result<QByteArray> pinnedStack(const Graph& graph) const = 0;

    /// What to ask the host's own tool, if that may see the graph otherwise than Cairn does.
    virtual std::optional<DryRun> dryRun(const Graph& /*graph*/, const HostSettings& /*settings*/,
                                         const Context& /*context*/) const {
        return std::nullopt;
    }

    /// One job for each node that has to be built, or one for them all. If the graph has errors,
    /// the jobs are those that can be made all the same, and serve only to find their obstacles.
    virtual QList<Job> jobs(const Graph& graph, const HostSettings& settings,
                            const Context& context) const = 0;
};

} // namespace cairn
