#include "core/workspace/queries/outdated_copies.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/repo/diff.h"
#include "core/repo/history.h"
#include "core/workspace/queries/copy_bases.h"
#include "core/workspace/queries/recipes.h"

#include <QFileInfo>

namespace cairn {
namespace {

/// The markers of a conflict may fall inside a string, where Python takes them for text. This first
/// line is a syntax error in any recipe.
constexpr QByteArrayView conflictGuard =
    "<<<<<<< Resolve each conflict below, and then delete this line.\n";

/// A patch of upstream's recipe that the copy does not have as it is upstream.
struct DifferingPatch {
    enum class State {
        Missing,
        Outdated, ///< The site has one of upstream's earlier versions.
        Diverged, ///< The site has edited it, and upstream has changed it too.
    };

    RecipeFile file;
    State state;
    QByteArray ours;
    QByteArray theirs;
};

QList<DifferingPatch> differingPatchesOf(const CopyBases::Copy& recipe, CopyBases& bases,
                                         const Snapshot& snapshot) {
    using enum DifferingPatch::State;
    const Catalog& catalog = snapshot.catalog();
    QList<DifferingPatch> patches;
    const QStringList paths = companionsOf(snapshot, recipe.upstream).keys();
    for (const QString& path : paths) {
        const RecipeFile file = RecipeFile::onDisk(recipe.file.sibling(path).id());
        const RecipeFile upstream = recipe.upstream.sibling(path);
        const auto ours = catalog.read(file);
        const auto theirs = catalog.read(upstream);
        if (!theirs || ours == theirs)
            continue;
        if (!ours) {
            patches.append({file, Missing, {}, *theirs});
            continue;
        }
        const auto base = bases.baseOf({recipe.file.sibling(path), upstream, *ours, recipe.text});
        if (base && *base != mergeableText(*theirs))
            patches.append(
                {file, *base == mergeableText(*ours) ? Outdated : Diverged, *ours, *theirs});
    }
    return patches;
}

QString repositoryTitleOf(const RecipeFile& file) {
    return QFileInfo(file.root).fileName();
}

/// Gives a mergeableText() the byte order mark and the line ends of the copy.
QByteArray inStyleOf(const QByteArray& copy, QByteArray text) {
    return copy.left(byteOrderMarkSize(copy)) + text.replace('\n', lineEnding(copy));
}

Result<QByteArray> baseFor(const CopyBases::Copy& copy, const QString& revision, CopyBases& bases) {
    const QString title = copy.upstream.title();
    if (!revision.isEmpty()) {
        const QByteArray text = CAIRN_TRY(readAt(copy.upstream, revision));
        if (text.isEmpty())
            return failure("bad-revision", compose("%1 has no %2.", revision, title));
        return mergeableText(text);
    }
    if (const auto base = bases.baseOf(copy))
        return *base;
    return failure("no-base",
                   compose("No version of %1 in %2 resembles this recipe. If it is a copy, name "
                           "the revision that it was made from with --base.",
                           title, repositoryTitleOf(copy.upstream)),
                   {copy.file.id()});
}

Problems conflictsIn(const Draft& draft) {
    Problems conflicts;
    int number = 0;
    for (const QByteArray& line : draft.bytes.split('\n')) {
        if (++number > 1 && line.startsWith("<<<<<<< "))
            conflicts.append({"merge-conflict",
                              "The copy and upstream have both changed these lines. Keep the "
                              "right lines, and delete the markers around them.",
                              {draft.file.id(), {}, number, 1}});
    }
    return conflicts;
}

Result<MergedText> mergedTextOf(const CopyBases::Copy& copy, const QByteArray& theirs,
                                const MergeChoices& choices, CopyBases& bases) {
    using enum MergeChoices::Way;
    const QByteArray ours = mergeableText(copy.text);
    if (choices.way == KeepCopy)
        return MergedText{ours};
    OnConflict onConflict = OnConflict::Mark;
    if (choices.way != MarkConflicts)
        onConflict = choices.way == PreferCopy ? OnConflict::TakeOurs : OnConflict::TakeTheirs;
    return mergeTexts(CAIRN_TRY(baseFor(copy, choices.baseRevision, bases)), {"the copy", ours},
                      {"upstream", theirs}, onConflict);
}

} // namespace

Problem OutdatedCopy::toProblem() const {
    return {"outdated-copy",
            compose("This copy hides %1 of %2, which has changed since the copy was made.",
                    upstream.title(), repositoryTitleOf(upstream)),
            {file.id()},
            Severity::Warning,
            {{.title = "Merge Upstream's Changes…",
              .action = UpstreamMerge{file.id()},
              .command = "cairn repo merge " + shellQuoted(file.id())}}};
}

QList<OutdatedCopy> outdatedCopiesIn(const QString& folder, const Snapshot& snapshot) {
    const Catalog& catalog = snapshot.catalog();
    const auto* repository = findBy(catalog.repositories(), &Repository::folder, folder);
    if (!repository || !(*repository)->revision().isEmpty())
        return {};
    CopyBases bases(snapshot);
    QList<OutdatedCopy> outdated;
    for (const RecipeFile& file : recipesIn(snapshot, *repository)) {
        const auto upstream = bases.upstreamOf(file);
        const auto text = upstream ? catalog.read(file) : failure({}, {});
        const auto theirs = text ? catalog.read(*upstream).transform(mergeableText) : text;
        if (!theirs || snapshot.context().stop.stop_requested())
            continue;
        const CopyBases::Copy copy{file, *upstream, *text, *text};
        const auto base = bases.baseOf(copy);
        if (!base)
            continue;
        QByteArray diff = unifiedDiff(file.title(), *base, file.title(), *theirs);
        for (const DifferingPatch& patch : differingPatchesOf(copy, bases, snapshot)) {
            if (patch.state == DifferingPatch::State::Outdated)
                diff += unifiedDiff(patch.file.name(), patch.ours, patch.file.name(), patch.theirs);
        }
        if (!diff.isEmpty())
            outdated.append({file, *upstream, diff});
    }
    return outdated;
}

Result<Proposal> mergeUpstream(const RecipeFile& file, const MergeChoices& choices,
                               const Snapshot& snapshot) {
    CopyBases bases(snapshot);
    const auto upstream = file.isOnDisk() ? bases.upstreamOf(file) : std::nullopt;
    if (!upstream)
        return failure("no-base",
                       "It is no copy: a copy is a file on disk that hides a recipe of a later "
                       "repository. `cairn repo shadows` lists the copies.",
                       {file.id()});
    const QByteArray text = CAIRN_TRY(snapshot.catalog().read(file));
    const QByteArray theirs = mergeableText(CAIRN_TRY(snapshot.catalog().read(*upstream)));
    const CopyBases::Copy copy{file, *upstream, text, text};
    MergedText merged = CAIRN_TRY(mergedTextOf(copy, theirs, choices, bases));

    const bool keepsCopy = choices.way == MergeChoices::Way::KeepCopy;
    Proposal proposal{.title =
                          (keepsCopy ? "Keep the copy of " : "Merge upstream's changes into ") +
                          file.title(),
                      .targets = {file}};
    QByteArrayList passedOver;
    if (merged.hasMarkers || bases.baseOf({file, *upstream, merged.text, {}}) != theirs)
        passedOver.append(theirs);
    // Without the copy's note, a patch that was passed over before is offered again.
    for (const DifferingPatch& patch : differingPatchesOf({file, *upstream}, bases, snapshot)) {
        using enum DifferingPatch::State;
        if (patch.state == Diverged)
            proposal.problems.append({"outdated-copy",
                                      "Both the site and upstream have changed this file. The "
                                      "site's text stays, so compare the two by hand.",
                                      {patch.file.id()},
                                      Severity::Warning});
        else if (!keepsCopy)
            proposal.drafts.append(
                {patch.file, patch.theirs,
                 patch.state == Outdated ? std::optional(patch.file) : std::nullopt});
        else if (patch.state == Outdated)
            passedOver.append(patch.theirs);
    }
    if (merged.hasMarkers)
        merged.text.prepend(conflictGuard);
    if (!passedOver.isEmpty())
        merged.text += mergeNoteFor(passedOver);
    proposal.drafts.prepend({file, inStyleOf(text, merged.text), file});
    if (merged.hasMarkers)
        proposal.problems += conflictsIn(proposal.drafts.first());
    return proposal;
}

} // namespace cairn
