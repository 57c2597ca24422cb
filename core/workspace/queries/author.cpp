#include "core/workspace/queries/author.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/host/transfer.h"
#include "core/repo/diff.h"

namespace cairn {
namespace {

/// Each fix is verified to remove a problem, but two fixes could undo each other for ever.
constexpr int mostFixesInAFile = 500;

std::optional<Problem> nextToFix(const Snapshot& snapshot, const RecipeFile& file) {
    for (Problem problem : snapshot.check({file}).problems) {
        problem.fixes = filtered(problem.fixes, &Fix::automatic);
        if (problem.fixes.size() == 1 && problem.location.file == file.id())
            return problem;
    }
    return std::nullopt;
}

/// A recipe that has a folder to itself lies as deep as its repository says, and may bring any
/// files.
bool isSafePlace(const RecipeFile& file, const Proposal& proposal) {
    const bool isInOwnFolder = std::ranges::any_of(proposal.drafts, [&](const Draft& draft) {
        return draft.file.title().contains('/') &&
               file.path.startsWith(draft.file.path.chopped(draft.file.name().size()));
    });
    return !file.path.contains(u"..") &&
           (isInOwnFolder || (isPlainWord(file.path) && file.path.count('/') <= 2));
}

} // namespace

Result<RecipeDestination> Author::destination() const {
    if (m_destination)
        return *m_destination;
    return failure("no-site", "New recipes need a place. Mark a repository as the site's own.");
}

Result<RecipeFile> Author::recipeFor(const RecipeFile& target) const {
    if (m_snapshot.isStack(target))
        return failure("usage", "This is a stack. Name its recipes.", {target.id()});
    if (!target.isSpec)
        return target;
    return CAIRN_TRY(m_snapshot.describe(target, RecipeFormat::Detail::Summary)).file;
}

const ToolchainAuthoring& Author::toolchains() const {
    const auto all = m_snapshot.ecosystems().all();
    return *(*std::ranges::find_if(all, [](auto* one) {
                return bool(one->toolchains);
            }))->toolchains;
}

Result<Proposal> Author::bump(const ToolchainChange& change) const {
    for (const RecipeFile& file : change.targets) {
        if (const Ecosystem& ecosystem = m_snapshot.ecosystemOf(file); !ecosystem.toolchains)
            return failure("usage",
                           compose("%1 recipes name no toolchain. Choose a compiler in the stack.",
                                   ecosystem.title),
                           {file.id()});
    }
    return toolchains().bump(change, CAIRN_TRY(destination()), m_snapshot.context());
}

Result<Proposal> Author::create(const NewRecipe& recipe) const {
    if (recipe.name.isEmpty() || recipe.version.isEmpty())
        return failure("bad-value", "A recipe needs a name and a version.");
    const RecipeDestination place = CAIRN_TRY(destination());
    if (recipe.original) {
        const RecipeFile original = CAIRN_TRY(recipeFor(*recipe.original));
        return m_snapshot.ecosystemOf(original).authoring->create(
            {recipe.name, recipe.version, {}, original}, place, m_snapshot.context());
    }
    QStringList known;
    for (const Ecosystem* ecosystem : m_snapshot.ecosystems().all()) {
        known += ecosystem->authoring->builders();
        if (known.contains(recipe.builder))
            return ecosystem->authoring->create(recipe, place, m_snapshot.context());
    }
    return failure("unknown-easyblock", compose("There is no generic easyblock or template %1.%2",
                                                recipe.builder, didYouMean(recipe.builder, known)));
}

Result<ToolchainSheet> Author::describe(const QString& toolchain,
                                        const ToolchainChoices& choices) const {
    return toolchains().describe(toolchain, choices, m_snapshot.context());
}

Result<Proposal> Author::derive(const QString& toolchain, const ToolchainChoices& choices) const {
    return toolchains().derive(toolchain, choices, CAIRN_TRY(destination()), m_snapshot.context());
}

Result<Proposal> Author::updateChecksums(const QList<RecipeFile>& recipes, Host& here,
                                         Host* host) const {
    const auto digest = [&](const Source& source) { return digestOf(source, here, host); };
    Proposal proposal{.title = "Update checksums", .targets = recipes};
    for (const RecipeFile& target : recipes) {
        const RecipeFile recipe = CAIRN_TRY(recipeFor(target));
        const Authoring& authoring = *m_snapshot.ecosystemOf(recipe).authoring;
        const TextEdits edits =
            CAIRN_TRY(authoring.updateChecksums(recipe, digest, m_snapshot.context()));
        if (!edits.isEmpty())
            proposal.drafts.append(
                {recipe, applied(CAIRN_TRY(m_snapshot.catalog().read(recipe)), edits), recipe});
    }
    return proposal;
}

Proposal Author::applySafeFixes(const QList<RecipeFile>& targets) const {
    Proposal proposal{.title = "Apply safe fixes", .targets = targets};
    Snapshot snapshot = m_snapshot;
    for (const RecipeFile& target : targets) {
        const RecipeFile file = recipeFor(target).value_or(target);
        const QByteArray before = snapshot.catalog().read(file).value_or("");
        QByteArray bytes = before;
        for (int round = 0; round < mostFixesInAFile; ++round) {
            const auto problem = nextToFix(snapshot, file);
            if (!problem)
                break;
            const Fix& fix = problem->fixes.first();
            bytes = applied(bytes, fix.edits);
            snapshot = snapshot.withDraft(file, bytes);
            proposal.problems.append(
                {problem->code, "Fixed: " + fix.title, problem->location, Severity::Hint});
        }
        if (bytes != before)
            proposal.drafts.append({file, bytes, file});
    }
    return proposal;
}

Result<Preview> Author::preview(const Proposal& proposal) const {
    const Catalog& catalog = m_snapshot.catalog();
    Preview result{proposal};
    result.proposal.drafts.clear();
    Snapshot after = m_snapshot;
    for (const Draft& draft : proposal.drafts) {
        const RecipeFile& file = draft.file;
        const bool isNew = draft.origin != file;
        if (isNew && !isSafePlace(file, proposal))
            return failure("unsafe-name", compose("%1 cannot be the name of a recipe.", file.path));
        const auto present = after.catalog().read(file);
        if (isNew && present && *present != draft.bytes)
            return failure("would-overwrite",
                           "It exists, and says something else. Move it away first.", {file.id()});
        after = after.withDraft(file, draft.bytes);
        if (present == draft.bytes)
            continue;
        result.proposal.drafts.append(draft);
        result.diff += unifiedDiff(draft.origin ? draft.origin->title() : "/dev/null",
                                   draft.origin ? catalog.read(*draft.origin).value_or("") : "",
                                   file.title(), draft.bytes);
    }
    result.after = after.withStop({});
    result.resolution = after.resolve(proposal.targets);
    result.resolution.problems += proposal.problems;
    return result;
}

} // namespace cairn
