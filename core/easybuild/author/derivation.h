#pragma once

#include "core/easybuild/author/generation.h"
#include "core/easybuild/author/rewriting.h"
#include "core/model/authoring.h"

namespace cairn::easybuild {

/// A recipe that has been made from another recipe.
struct Derived {
    const Easyconfig* original;
    Identity identity;
    Rewritten text;
    QStringList newDependencies; ///< Such as "zlib 1.3": those that the original does not have.
};

/// Writes recipes whose names agree with what they load, and collects them in a proposal.
///
/// A recipe is rewritten in this order. Its toolchain and version are set. Each dependency whose
/// version is written out is chosen. A dependency whose version has then followed, through a
/// template or a variable, is chosen at that version. Last, the suffix is made from the versions
/// that the recipe now loads. So no template is replaced by a value.
class Derivation {
public:
    /// Returns the replacement for a dependency, or Need::old if the dependency stays as it is.
    using Chooser = std::function<Identity(const Need&)>;

    Derivation(RecipeDestination destination, EasyconfigLoader& loader);

    /// This adds nothing to the proposal, unless `choose` does.
    Derived rewrite(const Easyconfig& original, const Toolchain& toolchain, const QString& version,
                    const Chooser& choose);

    /// Adds the recipe as a new file in the destination, with the patches and checksums that it
    /// needs beside it. Of two recipes with one identity, the first stays.
    void add(const Derived& derived);

    /// Replaces the text of the original's own file.
    void addInPlace(const Derived& derived);

    /// Adds a file, or replaces the text that the proposal has for the file.
    void addDraft(const Draft& draft);

    /// The identities that have been added for this software.
    QList<Identity> identitiesOf(const QString& software) const { return m_added.value(software); }

    /// Returns the added file for an identity, or else the existing file.
    std::optional<RecipeFile> fileOf(const Identity& identity) const;

    bool isInDestination(const RecipeFile& file) const;

    /// A loader that sees the proposal's files. The next addition replaces it.
    std::shared_ptr<EasyconfigLoader> drafted() const { return m_drafted; }

    /// It lists each derived dependency before the recipes that need the dependency.
    Proposal proposal;

private:
    void addRenamedPatches(const RecipeFile& file, const Easyconfig& original);

    RecipeDestination m_destination;
    EasyconfigLoader& m_loader;
    std::shared_ptr<EasyconfigLoader> m_drafted;
    QHash<QString, QList<Identity>> m_added;
    QHash<QString, RecipeFile> m_files; ///< By the id of the identity.
};

/// Returns the file in `destination` for a new recipe of this identity.
RecipeFile destinationFile(const RecipeDestination& destination, const Identity& identity);

/// Returns drafts that copy the patches beside a standalone recipe to the folder of `copy`. Patches
/// in the subfolders of a repository are not copied, because they are found in place.
QList<Draft> patchesFor(const RecipeFile& copy, const Easyconfig& recipe,
                        const EasyconfigLoader& loader);

/// The checksums.json beside a copy, if that lacks checksums which the recipe's own lists give.
QList<Draft> checksumListFor(const RecipeFile& copy, const Easyconfig& recipe,
                             const RecipeSource& source);

/// The warning for a recipe that still has the checksums of another version.
Problem staleChecksums(const RecipeFile& file, const QString& reason = {});

} // namespace cairn::easybuild
