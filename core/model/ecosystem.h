// core/model: the value types that cross every boundary, and the interfaces between which the work
// happens. A RecipeSource has files, an Ecosystem knows what they mean, and an Analysis is its
// answer for some targets. Nothing here knows one ecosystem from another.
#pragma once

#include "core/model/analysis.h"
#include "core/model/assistance.h"

#include <QHash>

namespace cairn {

class Authoring;
class Releases;
class ToolchainAuthoring;
class Upgrading;
struct StackConfiguration;

/// The whole new text of a file.
struct Draft {
    RecipeFile file;
    QByteArray bytes;
    std::optional<RecipeFile> origin; ///< The file that the draft was made from. It may be `file`.
};

/// Finds and reads the recipes of one ecosystem.
class RecipeFormat {
public:
    /// Recipe::needs and Recipe::provides come only with Needs.
    enum class Detail { Summary, Needs };

    virtual ~RecipeFormat() = default;

    virtual bool isRecipe(const RecipeFile& file) const = 0;
    virtual QList<RecipeFile> recipesIn(const std::shared_ptr<const Listing>& repository,
                                        const Context& context) const = 0;

    /// The folder to search first for the dependencies of a file that is in no repository. It is
    /// empty if there is no such folder.
    virtual QString folderAround(const RecipeFile& file) const = 0;

    /// The recipe that a target on the command line names. The result is empty if the target is
    /// plainly not meant for this ecosystem.
    virtual Result<std::optional<RecipeFile>> find(const QString& target,
                                                   const Context& context) const = 0;

    /// Each name that find() knows. This reads no recipe.
    virtual QStringList targetNames(const Context& context) const = 0;

    /// Gives one result for each file.
    virtual QList<Result<Recipe>> read(const QList<RecipeFile>& files, Detail detail,
                                       const Context& context) const = 0;

    /// What `cairn dump` prints for each file. docs/commands.md lists the keys.
    virtual QList<Result<QJsonObject>> dump(const QList<RecipeFile>& files,
                                            const Context& context) const = 0;

    /// The files that a copy of a recipe needs with it, by their paths from the recipe's folder.
    virtual QMap<QString, RecipeFile> companionsOf(const RecipeFile& recipe,
                                                   const Context& context) const = 0;

    /// The folder, from the top of a repository on disk, in which a copy of the recipe belongs.
    virtual QString folderFor(const Recipe& recipe, const QString& /*repository*/,
                              const Context& /*context*/) const {
        return recipe.folder;
    }

    /// What else has to be written so that a copy at `destination` means what the recipe does.
    /// A draft whose origin is its own file adds to a file that exists.
    virtual QList<Draft> additionsFor(const RecipeFile& /*destination*/,
                                      const RecipeFile& /*recipe*/,
                                      const Context& /*context*/) const {
        return {};
    }

    /// For each of these values of Recipe::toolchain, the name of its generation.
    virtual QHash<QString, QString> generationsOf(const QStringList& /*toolchains*/,
                                                  const Context& /*context*/) const {
        return {};
    }
};

struct StackEntry {
    QString target; ///< As the stack file spells it.
    Location location;
    std::optional<RecipeFile> file;

    bool operator==(const StackEntry&) const = default;
};

struct StackContents {
    QList<StackEntry> entries;
    Problems problems;
    PinnedRevisions revisions;
};

/// Reads and edits the stack files of one ecosystem.
class StackFormat {
public:
    virtual ~StackFormat() = default;

    virtual bool isStack(const RecipeFile& file, const RecipeSource& source) const = 0;
    virtual QByteArray empty() const = 0;

    /// The usual path of a stack with this name, from the folder that holds stacks.
    virtual QString pathFor(const QString& name) const = 0;

    virtual StackContents read(const RecipeFile& stack, const Context& context) const = 0;

    /// The settings that hold for a stack, or for another target. By default there are none.
    virtual StackConfiguration configuration(const RecipeFile& target,
                                             const Context& context) const;

    virtual Result<TextEdits> add(const RecipeFile& stack, const RecipeFile& recipe,
                                  const Context& context) const = 0;
    virtual Result<TextEdits> remove(const RecipeFile& stack, qsizetype entry,
                                     const Context& context) const = 0;
};

/// What the text editor and the form need for the recipes and the stack files of one ecosystem.
class EditorSupport {
public:
    virtual ~EditorSupport() = default;

    /// The name of the file's KSyntaxHighlighting definition.
    virtual QString syntaxOf(const RecipeFile& file) const = 0;
    virtual QList<Completion> complete(const Cursor& cursor, const Context& context) const = 0;
    virtual HoverInfo hover(const Cursor& cursor, const Context& context) const = 0;

    /// The edits that give an option this value, and change no other byte. They apply to the
    /// recipe, or to the text that holds the user's choices for the recipe.
    virtual Result<Change> edit(const Selection& selection, const QString& key,
                                const QString& value, const Context& context) const = 0;
};

/// A host that has just answered for the first time.
struct HostProbe {
    HostAgent& agent;
    QJsonObject machine; ///< What resources/python/runner/machine.py has found there.
    QList<Tool> tools;   ///< The managed tools, for a host that lacks its own.
    bool afresh = false; ///< Cached answers must not be used.
};

/// Turns the targets of one ecosystem into a graph.
class Resolver {
public:
    virtual ~Resolver() = default;

    /// Adds what the ecosystem has to know about a host to `facts`. It may also fill in settings
    /// that the user has left empty.
    virtual Result<> probe(const HostProbe& host, HostSettings& settings,
                           HostFacts& facts) const = 0;

    /// True if the graph of these targets depends on what only the host can say. It is cheap.
    virtual bool needsHost(const QList<RecipeFile>& /*targets*/, const Context& /*context*/) const {
        return false;
    }

    /// There must be at least one target.
    virtual SharedAnalysis analyse(const QList<RecipeFile>& targets,
                                   const Context& context) const = 0;

    /// How often a graph has been worked out so far.
    virtual qsizetype solves() const = 0;
};

/// One kind of recipe, such as easyconfigs. Every call blocks, and may come from any thread.
struct Ecosystem {
    QString title;
    std::shared_ptr<const RecipeFormat> recipes;
    std::shared_ptr<const StackFormat> stacks;
    std::shared_ptr<const EditorSupport> editor;
    std::shared_ptr<const Resolver> resolver;
    std::shared_ptr<const Authoring> authoring;
    std::shared_ptr<const Upgrading> upgrading;
    std::shared_ptr<const Releases> releases;
    std::shared_ptr<const ToolchainAuthoring> toolchains; ///< Null if recipes name no toolchain.
};

} // namespace cairn
