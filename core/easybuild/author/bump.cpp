#include "core/easybuild/author/bump.h"

#include "core/base/lists.h"
#include "core/easybuild/author/suffixes.h"

namespace cairn::easybuild {

Bump::Bump(const Toolchain& top, RecipeDestination destination, EasyconfigLoader& loader,
           const VersionChoices& chosen)
    : m_generation(top, loader, chosen),
      m_derivation(std::move(destination), loader),
      m_loader(loader) {}

QString Bump::versionOf(const Easyconfig& recipe, const Toolchain& toolchain) {
    for (const Dependency& dependency : recipe.dependencies) {
        if (!sharesItsVersion(recipe, dependency, m_loader))
            continue;
        const Identity old = m_loader.match(recipe, dependency).identity;
        if (old.name != recipe.identity.name || old.toolchain.isSystem())
            return counterpartOf({old, old.toolchain.isSystem(), toolchain}).version;
    }
    return recipe.identity.version;
}

Identity Bump::move(const Target& target) {
    const Easyconfig& recipe = *target.recipe;
    const QString key =
        QStringList{recipe.file.id(), target.toolchain.toString(), target.version}.join('\n');
    if (m_moved.contains(key))
        return m_moved[key];
    // A cycle of dependencies that leads back here gets this answer.
    m_moved[key] = recipe.identity;
    m_moved[key].toolchain = target.toolchain;

    const QString version =
        target.version.isEmpty() ? versionOf(recipe, target.toolchain) : target.version;
    const Derived derived =
        m_derivation.rewrite(recipe, target.toolchain, version,
                             [this](const Need& need) { return counterpartOf(need); });
    const Identity& identity = derived.identity;
    m_moved[key] = identity;
    if (identity == recipe.identity || m_derivation.identitiesOf(identity.name).contains(identity))
        return identity;
    m_derivation.add(derived);
    if (identity.version != recipe.identity.version && recipe.sets("checksums"))
        m_derivation.proposal.problems.append(staleChecksums(*m_derivation.fileOf(identity)));
    return identity;
}

/// Finds what this move has chosen or derived already, or is to derive in any case.
std::optional<Identity> Bump::preferredFor(const Need& need) {
    const auto fits = [&](const Identity& identity) {
        return m_generation.serves(identity, need) &&
               shapeOf(identity.suffix) == shapeOf(need.old.suffix);
    };
    QList<Target> targets = m_targets.value(need.old.name);
    std::ranges::stable_partition(targets, [&](const Target& target) {
        return target.recipe->identity.id() == need.old.id();
    });
    for (const Target& target : std::as_const(targets)) {
        Identity planned = target.recipe->identity;
        planned.toolchain = target.toolchain;
        planned.version = target.version.isEmpty() ? planned.version : target.version;
        if (fits(planned))
            return move(target);
    }
    const auto preferred = m_preferred.find(need.old.name);
    if (preferred != m_preferred.end() && fits(*preferred))
        return *preferred;
    if (m_generation.choiceFor(need))
        return std::nullopt;
    const QList<Identity> derived = filtered(m_derivation.identitiesOf(need.old.name), fits);
    return derived.isEmpty() ? std::nullopt : std::optional(derived.first());
}

Identity Bump::counterpartOf(Need need) {
    if (need.version.isEmpty())
        need.version = m_generation.chosenVersionOf(need.old);
    if (const auto preferred = preferredFor(need))
        return *preferred;
    if (const Easyconfig* choice = m_generation.choiceFor(need))
        return choice->identity;
    // The site's own changes to a recipe are worth more than a newer version from elsewhere.
    const Easyconfig* relative = m_generation.bestOriginalFor(need);
    const auto file = m_loader.find(need.old);
    if (file && (!relative || relative->file.root != file->root))
        relative = &m_loader.load(*file);
    if (!relative || !relative->isReadable() || m_loader.context().stop.stop_requested())
        return need.old;
    const Toolchain level =
        need.system ? Toolchain()
                    : m_generation.counterpartOf(relative->identity.toolchain, need.user);
    return move({relative, level, need.version});
}

} // namespace cairn::easybuild
