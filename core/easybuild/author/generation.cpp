#include "core/easybuild/author/generation.h"

#include "core/base/lists.h"
#include "core/easybuild/author/suffixes.h"
#include "core/easybuild/recipe/version.h"

#include <ranges>

namespace cairn::easybuild {
namespace {

QString keyOf(const QString& name, const QString& version, const QString& suffix, bool system) {
    return QStringList{name, version, suffix, system ? "system" : ""}.join('\n');
}

bool isOnLineOf(const Need& need, const Identity& identity) {
    return isSameLine(identity.name, identity.version,
                      need.version.isEmpty() ? need.old.version : need.version);
}

} // namespace

Generation::Generation(Toolchain top, EasyconfigLoader& loader, VersionChoices chosen)
    : m_top(std::move(top)), m_loader(loader), m_chosen(std::move(chosen)) {}

QHash<QString, int> Generation::countUses() const {
    const QStringList marks = mapped(m_loader.hierarchy(m_top), [](const Toolchain& level) {
        return '-' + level.name + '-' + level.version;
    });
    const auto belongs = [&](const RecipeFile& file) {
        return file.path.endsWith(u".eb") &&
               std::ranges::any_of(marks,
                                   [&](const QString& m) { return file.path.contains(m); }) &&
               m_loader.find(file.name()) == file;
    };
    QHash<QString, int> uses;
    for (const Easyconfig* recipe :
         m_loader.load(filtered(m_loader.context().source->filesStartingWith({}), belongs))) {
        for (const Dependency& used : recipe->dependencies)
            ++uses[keyOf(used.name, used.version, used.suffix,
                         used.toolchain && used.toolchain->isSystem())];
    }
    return uses;
}

int Generation::usesOf(const Identity& identity) const {
    if (!m_uses)
        m_uses = countUses();
    return m_uses->value(keyOf(identity.name, identity.prefix + identity.version, identity.suffix,
                               identity.toolchain.isSystem()));
}

Toolchain Generation::counterpartOf(const Toolchain& old, const Toolchain& user) const {
    const QList<Toolchain>& levels = m_loader.hierarchy(user);
    if (const Toolchain* same = findBy(levels, &Toolchain::name, old.name))
        return *same;
    const ToolchainKind* needed = ToolchainKind::named(old.name);
    for (const Toolchain& level : levels | std::views::reverse) {
        const ToolchainKind* kind = ToolchainKind::named(level.name);
        if (needed && kind && level.name != u"GCCcore" &&
            (needed->mpi.isEmpty() || !kind->mpi.isEmpty()) &&
            (needed->maths.isEmpty() || !kind->maths.isEmpty()))
            return level;
    }
    return user;
}

QString Generation::chosenVersionOf(const Identity& old) const {
    return m_chosen.value(old.name + '/' + old.version, m_chosen.value(old.name));
}

/// Updates the versions in a suffix such as `-CUDA-11.7.0-IBGDA` to this generation's versions.
QString Generation::updatedSuffix(const QString& suffix) const {
    const LoadedVersions before = versionsNamedIn(suffix);
    LoadedVersions after;
    for (const auto& [software, version] : before.asKeyValueRange()) {
        const Identity old{software, version};
        if (const QString chosen = chosenVersionOf(old); !chosen.isEmpty())
            after[software] = chosen;
        else if (const Easyconfig* now = choiceFor({old, false, m_top}))
            after[software] = now->identity.version;
    }
    return suffixAfter(suffix, before, after);
}

bool Generation::serves(const Identity& identity, const Need& need) const {
    const bool isPlaced = need.system ? identity.toolchain.isSystem()
                                      : m_loader.hierarchy(need.user).contains(identity.toolchain);
    return isPlaced && isOnLineOf(need, identity) &&
           (need.version.isEmpty() || identity.prefix + identity.version == need.version);
}

QList<const Easyconfig*> Generation::candidatesFor(const Need& need) const {
    const QString suffix = updatedSuffix(need.old.suffix);
    return filtered(m_loader.recipesOf(need.old.name), [&](const Easyconfig* recipe) {
        const Identity& candidate = recipe->identity;
        Need placed = need;
        // A generation may take from the system toolchain what an earlier generation has built.
        placed.system |= candidate.toolchain.isSystem() && usesOf(candidate) > 0;
        return serves(candidate, placed) && shapeOf(candidate.suffix) == shapeOf(suffix) &&
               (candidate.suffix == suffix || updatedSuffix(candidate.suffix) == candidate.suffix);
    });
}

const Easyconfig* Generation::choiceFor(const Need& need) const {
    const auto rank = [&](const Easyconfig* recipe) {
        return std::pair(usesOf(recipe->identity), recipe->identity.version == need.old.version);
    };
    const auto candidates = candidatesFor(need);
    return candidates.isEmpty() ? nullptr : std::ranges::max(candidates, {}, rank);
}

const Easyconfig* Generation::bestOriginalFor(const Need& need) const {
    const auto compilerOf = [](const Toolchain& toolchain) {
        const ToolchainKind* kind = ToolchainKind::named(toolchain.name);
        return kind ? kind->compiler : toolchain.name;
    };
    const auto ageOf = [&](const Toolchain& toolchain) {
        return m_loader.hierarchy(toolchain).last().version;
    };
    const QString now = ageOf(m_top);
    const auto rank = [&](const Identity& relative) {
        return std::tuple(relative.prefix + relative.version == need.version,
                          isOnLineOf(need, relative),
                          compilerOf(relative.toolchain) == compilerOf(m_top),
                          compareVersions(ageOf(relative.toolchain), now) <= 0);
    };
    const auto isNearer = [&](const Easyconfig* a, const Easyconfig* b) {
        if (rank(a->identity) != rank(b->identity))
            return rank(a->identity) > rank(b->identity);
        const auto order =
            compareVersions(ageOf(a->identity.toolchain), ageOf(b->identity.toolchain));
        return std::get<3>(rank(a->identity)) ? order > 0 : order < 0;
    };
    const auto isRelative = [&](const Easyconfig* recipe) {
        const Identity& relative = recipe->identity;
        return relative.toolchain.isSystem() == need.system &&
               shapeOf(relative.suffix) == shapeOf(need.old.suffix) &&
               (!need.version.isEmpty() || isOnLineOf(need, relative));
    };
    const auto relatives = filtered(m_loader.recipesOf(need.old.name), isRelative);
    return relatives.isEmpty() ? nullptr : std::ranges::min(relatives, isNearer);
}

} // namespace cairn::easybuild
