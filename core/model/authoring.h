#pragma once

#include "core/model/ecosystem.h"

#include <functional>

namespace cairn {

/// The whole new text of a file.
struct Draft {
    RecipeFile file;
    QByteArray bytes;
    std::optional<RecipeFile> origin; ///< What it was made from, which may be the file itself.
};

/// A change to any number of files. Nothing of it has been written.
struct Proposal {
    QString title;
    QList<Draft> drafts;
    QList<RecipeFile> targets; ///< Their graph shows what comes of it.
    Problems problems;         ///< What is left to do by hand.
};

/// Where new recipes go.
struct RecipeDestination {
    QString folder;
    bool sorted = true; ///< Each goes into the subfolder that is usual for it.

    RecipeFile place(const QString& subfolder, const QString& name) const {
        return {folder, {}, sorted ? subfolder + '/' + name : name};
    }
};

struct ToolchainChange {
    QList<RecipeFile> targets; ///< Recipes, or a stack.
    QString toolchain;
    std::optional<RecipeFile> stack; ///< Its entries follow the recipes that move.
};

struct NewRecipe {
    QString name;
    QString version;
    QString builder;                    ///< One of Authoring::builders(), unless it is a copy of
    std::optional<RecipeFile> original; ///< this recipe.
};

/// By the keys of ToolchainSheet::options. One that is not given stays as in the toolchain.
using ToolchainChoices = QMap<QString, QString>;

struct ToolchainSheet {
    struct Level {
        QString toolchain;
        std::optional<RecipeFile> file;
        QMap<QString, QStringList> parts; ///< By role: compiler, mpi, maths, cuda or other.
    };

    QList<Level> levels;    ///< The toolchain itself, and then those below it.
    QStringList toolchains; ///< All that have a recipe.
    QList<Option> options;  ///< Of a new toolchain that is derived from it.
};

/// The SHA-256 of a source, which may have to be downloaded for that.
using Digests = std::function<Result<QString>(const Source&)>;

/// The work of an ecosystem that writes whole recipes. Every call blocks.
class Authoring {
public:
    virtual ~Authoring() = default;

    /// Moves recipes to another toolchain, with all that they need there and do not find.
    virtual Result<Proposal> bump(const ToolchainChange& change,
                                  const RecipeDestination& destination,
                                  const Context& context) const = 0;

    virtual QStringList builders() const = 0;
    virtual Result<Proposal> create(const NewRecipe& recipe, const RecipeDestination& destination,
                                    const Context& context) const = 0;

    virtual Result<ToolchainSheet> describe(const QString& toolchain,
                                            const ToolchainChoices& choices,
                                            const Context& context) const = 0;
    virtual Result<Proposal> derive(const QString& toolchain, const ToolchainChoices& choices,
                                    const RecipeDestination& destination,
                                    const Context& context) const = 0;

    virtual Result<TextEdits> updateChecksums(const RecipeFile& recipe, const Digests& digests,
                                              const Context& context) const = 0;
};

} // namespace cairn
