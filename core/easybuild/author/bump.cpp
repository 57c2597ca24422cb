#include "core/easybuild/author/bump.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/author/rewriting.h"
#include "core/easybuild/recipe/parts.h"
#include "core/easybuild/recipe/reading_checks.h"
#include "core/easybuild/recipe/sources.h"
#include "core/easybuild/resolve/alternatives.h"
#include "core/easybuild/resolve/easystack.h"

namespace cairn::easybuild {
namespace {

/// One call of `cairn bump`.
class Move {
public:
    Move(const Toolchain& top, const RecipeDestination& destination, EasyconfigLoader& loader)
        : m_top(top), m_bump(top, destination, loader), m_loader(loader) {}

    /// A single recipe moves to exactly the requested toolchain. If there are several recipes, each
    /// keeps its level in the toolchain hierarchy.
    Result<> addRecipes(const QList<RecipeFile>& files) {
        for (const Easyconfig* recipe : m_loader.load(files)) {
            if (!recipe->isReadable())
                return std::unexpected(readingProblems(*recipe, m_loader).first());
            keep(*recipe, files.size() == 1 ? m_top : levelFor(*recipe));
        }
        return {};
    }

    /// An entry is replaced by the generation's existing recipe, unless that recipe is in a
    /// different repository from the entry's recipe.
    void addEntries(const QList<StackEntry>& entries) {
        for (const StackEntry& entry : entries) {
            const Easyconfig* recipe = entry.file ? &m_loader.load(*entry.file) : nullptr;
            if (!recipe || !recipe->isReadable())
                continue;
            const Identity& old = recipe->identity;
            const Easyconfig* choice = m_bump.generation().choiceFor(old, false, m_top);
            if (!old.toolchain.isSystem() && (!choice || choice->file.root != recipe->file.root))
                keep(*recipe, levelFor(*recipe));
            else
                m_chosen.append(recipe);
        }
    }

    Result<Proposal> finish(const std::optional<RecipeFile>& stack) {
        Proposal proposal;
        QHash<QString, RecipeFile> moves;
        for (const auto& [recipe, toolchain] : std::as_const(m_kept)) {
            const RecipeFile file =
                m_bump.fileOf(m_bump.move(*recipe, toolchain)).value_or(recipe->file);
            moves.insert(recipe->file.id(), file);
            proposal.targets.append(file);
            proposal.drafts += patchesFor(file, *recipe, m_loader);
        }
        for (const Easyconfig* recipe : std::as_const(m_chosen))
            moves.insert(recipe->file.id(),
                         m_bump.fileOf(replacementOf(*recipe)).value_or(recipe->file));
        proposal.title = "Move to " + m_top.toString();
        proposal.drafts = m_bump.proposal().drafts + proposal.drafts;
        proposal.problems = m_bump.proposal().problems;
        const TextEdits edits =
            stack ? CAIRN_TRY(redirectEasystack(*stack, moves, m_loader)) : TextEdits();
        if (stack && (!edits.isEmpty() || proposal.targets.isEmpty()))
            proposal.targets = {*stack};
        if (stack && !edits.isEmpty())
            proposal.drafts.append(
                {*stack, applied(CAIRN_TRY(m_loader.context().source->read(*stack)), edits),
                 stack});
        return proposal;
    }

private:
    Toolchain levelFor(const Easyconfig& recipe) const {
        const Toolchain& old = recipe.identity.toolchain;
        return old.isSystem() ? old : m_bump.generation().counterpartOf(old, m_top);
    }

    void keep(const Easyconfig& recipe, const Toolchain& toolchain) {
        m_kept.append({&recipe, toolchain});
        m_bump.prefer(m_bump.destinationOf(recipe, toolchain));
    }

    Identity replacementOf(const Easyconfig& recipe) {
        const Identity& old = recipe.identity;
        if (!old.toolchain.isSystem() || !ToolchainKind::named(old.name))
            return m_bump.counterpartOf(old, old.toolchain.isSystem(), m_top);
        return m_loader.match(m_bump.generation().counterpartOf(providedBy(old), m_top)).identity;
    }

    Toolchain m_top;
    Bump m_bump;
    EasyconfigLoader& m_loader;
    QList<std::pair<const Easyconfig*, Toolchain>> m_kept;
    QList<const Easyconfig*> m_chosen;
};

} // namespace

RecipeFile destinationFile(const RecipeDestination& destination, const Identity& identity) {
    return destination.place(letterFolder(identity.name), identity.fileName());
}

Bump::Bump(const Toolchain& top, RecipeDestination destination, EasyconfigLoader& loader)
    : m_generation(top, loader), m_destination(std::move(destination)), m_loader(loader) {}

std::optional<RecipeFile> Bump::fileOf(const Identity& identity) const {
    if (m_derived.contains(identity.name, identity))
        return destinationFile(m_destination, identity);
    return m_loader.find(identity);
}

Identity Bump::destinationOf(const Easyconfig& recipe, const Toolchain& toolchain) const {
    Identity identity = recipe.identity;
    identity.toolchain = toolchain;
    identity.suffix = m_generation.updatedSuffix(identity.suffix);
    for (const Dependency& dependency : recipe.dependencies) {
        const QString inSuffix = '-' + dependency.name + '-' + dependency.version;
        const bool shared = dependency.version == recipe.identity.version &&
                            sharesItsVersion(recipe, dependency, m_loader);
        if (!shared && !(identity.suffix + '-').contains(inSuffix + '-'))
            continue;
        const Identity old = m_loader.match(recipe, dependency).identity;
        const Easyconfig* now = m_generation.choiceFor(old, old.toolchain.isSystem(), toolchain);
        if (now && shared)
            identity.version = now->identity.version;
        else if (now)
            identity.suffix.replace(inSuffix, '-' + dependency.name + '-' + now->identity.version);
    }
    return identity;
}

Identity Bump::counterpartOf(const Identity& old, bool system, const Toolchain& user) {
    const QString suffix = m_generation.updatedSuffix(old.suffix);
    const auto serves = [&](const Identity& identity) {
        return identity.suffix == suffix &&
               (system ? identity.toolchain.isSystem()
                       : m_loader.hierarchy(user).contains(identity.toolchain));
    };
    for (const Identity& known : m_derived.values(old.name) + QList{m_preferred.value(old.name)}) {
        if (!known.name.isEmpty() && serves(known))
            return known;
    }
    if (const Easyconfig* choice = m_generation.choiceFor(old, system, user))
        return choice->identity;
    // The site's own changes to a recipe are worth more than a newer version from elsewhere.
    const Easyconfig* relative = m_generation.bestOriginalFor(old, system);
    const auto file = m_loader.find(old);
    if (file && (!relative || relative->file.root != file->root))
        relative = &m_loader.load(*file);
    if (!relative || !relative->isReadable() || m_loader.context().stop.stop_requested())
        return old;
    return move(*relative, system ? Toolchain()
                                  : m_generation.counterpartOf(relative->identity.toolchain, user));
}

Dependency Bump::moved(const Dependency& dependency, const Easyconfig& recipe,
                       const Toolchain& user) {
    if (dependency.external || dependency.alternative)
        return dependency;
    const Identity old = m_loader.match(recipe, dependency).identity;
    const bool system = user.isSystem() || (dependency.toolchain && old.toolchain.isSystem());
    const Identity now = counterpartOf(old, system, user);
    if (now == old && !m_loader.find(old))
        return dependency;
    Dependency result = dependency;
    result.version = now.prefix + now.version;
    result.suffix = now.suffix;
    if (dependency.toolchain || !m_loader.hierarchy(user).contains(now.toolchain))
        result.toolchain = now.toolchain;
    return result;
}

/// Several recipes may move into one folder, and then share its list.
void Bump::carryChecksums(const RecipeFile& copy, const Easyconfig& recipe) {
    const RecipeSource& source = *m_loader.context().source;
    QList<Draft>& drafts = m_proposal.drafts;
    const auto earlier = std::ranges::find(drafts, copy.sibling(listOfChecksums), &Draft::file);
    if (earlier == drafts.end()) {
        drafts += checksumListFor(copy, recipe, source);
        return;
    }
    const auto withEarlier = source.withDraft(earlier->file, earlier->bytes);
    for (const Draft& fuller : checksumListFor(copy, recipe, *withEarlier))
        earlier->bytes = fuller.bytes;
}

Identity Bump::move(const Easyconfig& recipe, const Toolchain& toolchain) {
    Identity identity = destinationOf(recipe, toolchain);
    if (identity == recipe.identity || m_derived.contains(identity.name, identity))
        return identity;
    m_derived.insert(identity.name, identity);
    const auto wanted = mapped(recipe.dependencies, [&](const Dependency& dependency) {
        return moved(dependency, recipe, toolchain);
    });
    Rewritten text = rewritten(recipe, identity, wanted, m_loader);
    if (identity.version != recipe.identity.version && recipe.sets("checksums"))
        text.manualSteps.append(
            compose("Its version follows a dependency to %1. Update its checksums, "
                    "and look at its patches.",
                    identity.version));
    const RecipeFile file = destinationFile(m_destination, identity);
    m_proposal.drafts.append({file, text.bytes, recipe.file});
    carryChecksums(file, recipe);
    m_proposal.problems += text.problemsIn(file);
    return identity;
}

Result<Proposal> bump(const ToolchainChange& change, const RecipeDestination& destination,
                      EasyconfigLoader& loader) {
    const auto isRecipe = [](const RecipeFile& file) { return file.path.endsWith(u".eb"); };
    const bool wholeStack = !std::ranges::all_of(change.targets, isRecipe);
    if (wholeStack && change.targets.size() > 1)
        return failure("usage", "A stack must be the only target.");
    Move move(CAIRN_TRY(existingToolchain(change.toolchain, loader)), destination, loader);
    if (!wholeStack) {
        CAIRN_TRY(move.addRecipes(change.targets));
        return move.finish(change.stack);
    }
    const Easystack contents = readEasystack(change.targets.first(), loader);
    if (const Problem* error = firstError(contents.problems); error && contents.entries.isEmpty())
        return std::unexpected(*error);
    move.addEntries(contents.entries);
    return move.finish(change.targets.first());
}

QList<Draft> patchesFor(const RecipeFile& copy, const Easyconfig& recipe,
                        const EasyconfigLoader& loader) {
    if (!recipe.file.isOnDisk() || recipe.file.path.contains('/'))
        return {};
    const RecipeSource& source = *loader.context().source;
    const QStringList names = mapped(patchesOf(recipe), patchName) + patchesOfParts(recipe);
    QList<Draft> drafts;
    for (const QString& name : names) {
        const RecipeFile from = recipe.file.sibling(name);
        const RecipeFile to = copy.sibling(name);
        if (const auto bytes = source.read(from);
            bytes && !name.contains('/') && !source.contains(to))
            drafts.append({to, *bytes, from});
    }
    return drafts;
}

QList<Draft> checksumListFor(const RecipeFile& copy, const Easyconfig& recipe,
                             const RecipeSource& source) {
    const RecipeFile list = copy.sibling(listOfChecksums);
    const bool exists = source.contains(list);
    const QJsonDocument present = QJsonDocument::fromJson(source.read(list).value_or("{}"));
    const QJsonObject listed = listedChecksumsOf(recipe, source).value_or(QJsonObject());
    QJsonObject merged = present.object();
    for (const QString& name : listed.keys()) {
        if (!merged.contains(name))
            merged[name] = listed[name];
    }
    if (!present.isObject() || merged == present.object())
        return {};
    return {{list, QJsonDocument(merged).toJson(), exists ? std::optional(list) : std::nullopt}};
}

} // namespace cairn::easybuild
