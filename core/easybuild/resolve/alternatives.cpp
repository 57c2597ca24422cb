#include "core/easybuild/resolve/alternatives.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/version.h"

#include <QRegularExpression>

namespace cairn::easybuild {
namespace {

constexpr qsizetype mostSuggestions = 3;

/// Misspellings of each other, or a name and a longer form of it (CUDA, CUDAcore).
bool areAlike(const QString& a, const QString& b) {
    const auto extends = [](const QString& longer, const QString& shorter) {
        return shorter.size() > 2 && longer.startsWith(shorter, Qt::CaseInsensitive) &&
               !QStringView(longer).sliced(shorter.size()).contains('-');
    };
    return a != b && (extends(a, b) || extends(b, a) || nearestWord(a, {b}));
}

bool isVersionAt(QStringView fileName, qsizetype at) {
    return fileName.size() > at + 1 && fileName[at] == u'-' && fileName[at + 1].isDigit();
}

/// Other software with a name like this one, going by file names alone.
QStringList namesLike(const QString& name, const EasyconfigLoader& loader) {
    static const QRegularExpression versionStart("-v?[0-9]");
    QStringList names;
    for (const QString& letter : {name.left(1).toLower(), name.left(1).toUpper()}) {
        for (const RecipeFile& file : loader.context().source->filesStartingWith(letter)) {
            const QString fileName = file.name();
            const bool isOfLast = !names.isEmpty() && fileName.startsWith(names.last()) &&
                                  isVersionAt(fileName, names.last().size());
            if (!isOfLast && fileName.endsWith(u".eb"))
                names.append(fileName.left(fileName.indexOf(versionStart)));
        }
    }
    names.removeDuplicates();
    return filtered(names, [&](const QString& other) { return areAlike(name, other); });
}

/// Sorts the versions that share the most components with `wanted` first. Among those versions, the
/// next newer version comes before the next older version.
template <typename Item>
void sortByNearness(QList<Item>& newestFirst, const QString& wanted) {
    const auto older = std::ranges::find_if(
        newestFirst, [&](const Item& item) { return compareVersions(item.version, wanted) <= 0; });
    std::reverse(newestFirst.begin(), older);
    std::ranges::stable_sort(newestFirst, std::greater(), [&](const Item& item) {
        return std::pair(item.version == wanted, sharedComponents(item.version, wanted));
    });
}

QList<Identity> identitiesOf(const QString& software, EasyconfigLoader& loader) {
    return mapped(loader.recipesOf(software), &Easyconfig::identity);
}

} // namespace

bool suits(const Easyconfig& recipe, const Toolchain& toolchain, EasyconfigLoader& loader) {
    return toolchain.isSystem() || loader.hierarchy(recipe.identity.toolchain).contains(toolchain);
}

Dependency retargeted(Dependency dependency, const Identity& target, const Easyconfig& recipe,
                      EasyconfigLoader& loader) {
    dependency.name = target.name;
    dependency.version = target.prefix + target.version;
    dependency.suffix = target.suffix;
    if (dependency.toolchain == target.toolchain)
        return dependency;
    dependency.toolchain.reset();
    if (loader.match(recipe, dependency).identity.id() != target.id())
        dependency.toolchain = target.toolchain;
    return dependency;
}

QList<Identity> nearestTo(const Dependency& dependency, const Easyconfig& recipe,
                          EasyconfigLoader& loader) {
    QList<Identity> candidates = identitiesOf(dependency.name, loader);
    const bool nameExists = !candidates.isEmpty();
    candidates.removeAll(recipe.identity);
    for (const QString& name : namesLike(dependency.name, loader)) {
        QList<Identity> others = identitiesOf(name, loader);
        // Software of another name qualifies only if it has exactly the requested version, or if
        // the requested name has no recipe and looks like a typo for the other name.
        if (nameExists || !nearestWord(dependency.name, {name}))
            others.removeIf(
                [&](const Identity& other) { return other.version != dependency.version; });
        candidates += others;
    }
    std::ranges::stable_sort(candidates, [](const Identity& a, const Identity& b) {
        return compareVersions(a.version, b.version) > 0;
    });
    sortByNearness(candidates, dependency.version);

    const auto fits = [&](const Identity& candidate) {
        return candidate.toolchain == dependency.toolchain ||
               suits(recipe, candidate.toolchain, loader);
    };
    // Candidates that the recipe can use come first. Unless the system toolchain is wanted,
    // its bootstrap copies come after the builds with other toolchains.
    const Toolchain wanted = dependency.toolchain.value_or(recipe.identity.toolchain);
    std::ranges::stable_sort(candidates, {}, [&](const Identity& candidate) {
        return std::tuple(!fits(candidate), candidate.version != dependency.version,
                          candidate.toolchain.isSystem() != wanted.isSystem());
    });
    if (!candidates.isEmpty() && fits(candidates.first()))
        candidates = filtered(candidates, fits);
    if (!candidates.isEmpty() && candidates.first().version == dependency.version)
        candidates.removeIf(
            [&](const Identity& other) { return other.version != dependency.version; });
    return candidates.mid(0, mostSuggestions);
}

QList<Toolchain> nearestTo(const Toolchain& toolchain, EasyconfigLoader& loader) {
    QList<Identity> candidates = identitiesOf(toolchain.name, loader);
    if (const auto name = nearestWord(toolchain.name, ToolchainKind::names());
        name && candidates.isEmpty())
        candidates = identitiesOf(*name, loader);
    sortByNearness(candidates, toolchain.version);
    return mapped(candidates.mid(0, mostSuggestions - 1), providedBy);
}

Result<Toolchain> existingToolchain(const QString& text, EasyconfigLoader& loader) {
    const Toolchain toolchain = CAIRN_TRY(Toolchain::parse(text));
    if (toolchain.isSystem() || loader.match(toolchain).file)
        return toolchain;
    const QStringList nearest = mapped(nearestTo(toolchain, loader), &Toolchain::toString);
    return failure("missing-toolchain",
                   compose("No recipe for the toolchain %1.%2", text,
                           nearest.isEmpty() ? "" : compose(" Nearest: %1.", nearest.join(", "))));
}

QList<Toolchain> availableToolchains(EasyconfigLoader& loader) {
    QStringList names = ToolchainKind::names() + siteOf(loader.context().host).toolchains.keys();
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    QList<Toolchain> toolchains;
    for (const QString& name : std::as_const(names))
        toolchains += mapped(identitiesOf(name, loader), providedBy);
    return toolchains;
}

} // namespace cairn::easybuild
