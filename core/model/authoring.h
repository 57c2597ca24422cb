#pragma once

#include "core/model/proposal.h"

#include <functional>

namespace cairn {

struct NewRecipe {
    QString name;
    QString version;
    QString builder;                    ///< One of Authoring::builders(). A copy needs none.
    std::optional<RecipeFile> original; ///< The recipe to copy, if any.
};

/// Maps keys of ToolchainSheet::options to values. An option that is left out keeps its value from
/// the original toolchain.
using ToolchainChoices = QMap<QString, QString>;

struct ToolchainSheet {
    struct Level {
        QString toolchain;
        std::optional<RecipeFile> file;
        QMap<QString, QStringList> parts; ///< By role: compiler, mpi, maths, cuda or other.
    };

    QList<Level> levels;    ///< The toolchain itself, then its subtoolchains.
    QStringList toolchains; ///< All toolchains that have a recipe.
    QList<Option> options;  ///< The options for deriving a new toolchain.
};

/// Returns the SHA-256 of a source, and downloads the source if necessary.
using DigestLookup = std::function<Result<QString>(const Source&)>;

/// Writes new recipes, and the checksums of their sources. Every call blocks.
class Authoring {
public:
    virtual ~Authoring() = default;

    /// What a new recipe can start from. The usual one comes first. No two ecosystems share a name.
    virtual QStringList builders() const = 0;
    virtual Result<Proposal> create(const NewRecipe& recipe, const RecipeDestination& destination,
                                    const Context& context) const = 0;

    virtual Result<TextEdits> updateChecksums(const RecipeFile& recipe, const DigestLookup& digests,
                                              const Context& context) const = 0;
};

/// The operations of an ecosystem whose recipes each name a toolchain. Every call blocks.
class ToolchainAuthoring {
public:
    virtual ~ToolchainAuthoring() = default;

    /// Moves recipes to another toolchain, along with the dependencies that have no recipe for that
    /// toolchain.
    virtual Result<Proposal> bump(const ToolchainChange& change,
                                  const RecipeDestination& destination,
                                  const Context& context) const = 0;

    virtual Result<ToolchainSheet> describe(const QString& toolchain,
                                            const ToolchainChoices& choices,
                                            const Context& context) const = 0;
    virtual Result<Proposal> derive(const QString& toolchain, const ToolchainChoices& choices,
                                    const RecipeDestination& destination,
                                    const Context& context) const = 0;
};

} // namespace cairn
