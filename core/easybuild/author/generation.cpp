#include "core/easybuild/author/generation.h"

#include "core/base/lists.h"
#include "core/easybuild/recipe/version.h"

#include <QRegularExpression>

#include <ranges>

namespace cairn::easybuild {
namespace {

/// Software whose version is written into the suffix of what is built with it.
const QRegularExpression& versionInSuffix() {
    static const QRegularExpression pattern(R"(-(CUDA|Java|Julia|Perl|Python|R)-([0-9][\w.]*))");
    return pattern;
}

/// Returns the suffix without its versions. Python 3 is dropped, since only older suffixes name it.
QString shapeOf(QString suffix) {
    static const QRegularExpression python(R"(-Python-3[\w.]*)");
    return suffix.remove(python).replace(versionInSuffix(), R"(-\1)");
}

QString keyOf(const QString& name, const QString& version, const QString& suffix, bool system) {
    return QStringList{name, version, suffix, system ? "system" : ""}.join('\n');
}

/// A generation has several major versions of Python and Java, which cannot replace each other.
bool keepsItsLine(const Identity& old, const Identity& candidate) {
    return (old.name != u"Python" && old.name != u"Java") ||
           sharedComponents(old.version, candidate.version) > 0;
}

} // namespace

Generation::Generation(const Toolchain& top, EasyconfigLoader& loader)
    : m_top(top), m_loader(loader) {
    const QList<Toolchain> levels = loader.hierarchy(top);
    const QStringList marks = mapped(
        levels, [](const Toolchain& level) { return '-' + level.name + '-' + level.version; });
    const auto belongs = [&](const RecipeFile& file) {
        return file.path.endsWith(u".eb") &&
               std::ranges::any_of(marks,
                                   [&](const QString& m) { return file.path.contains(m); }) &&
               loader.find(file.name()) == file;
    };
    for (const Easyconfig* recipe :
         loader.load(filtered(loader.context().source->filesStartingWith({}), belongs))) {
        for (const Dependency& used : recipe->dependencies)
            ++m_uses[keyOf(used.name, used.version, used.suffix,
                           used.toolchain && used.toolchain->isSystem())];
    }
}

int Generation::usesOf(const Identity& identity) const {
    return m_uses.value(keyOf(identity.name, identity.prefix + identity.version, identity.suffix,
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

QString Generation::updatedSuffix(const QString& suffix) const {
    QString result = suffix;
    for (const QRegularExpressionMatch& match : versionInSuffix().globalMatch(suffix)) {
        const Identity old{match.captured(1), match.captured(2)};
        if (const Easyconfig* now = choiceFor(old, false, m_top))
            result.replace(match.captured(), '-' + old.name + '-' + now->identity.version);
    }
    return result;
}

const Easyconfig* Generation::choiceFor(const Identity& old, bool system,
                                        const Toolchain& user) const {
    const QString suffix = updatedSuffix(old.suffix);
    const QList<Toolchain>& levels = m_loader.hierarchy(user);
    const auto fits = [&](const Easyconfig* recipe) {
        const Identity& candidate = recipe->identity;
        const bool placed = candidate.toolchain.isSystem()
                                ? system || usesOf(candidate) > 0
                                : !system && levels.contains(candidate.toolchain);
        return placed && shapeOf(candidate.suffix) == shapeOf(suffix) &&
               (candidate.suffix == suffix || updatedSuffix(candidate.suffix) == candidate.suffix);
    };
    const auto rank = [&](const Easyconfig* recipe) {
        const Identity& candidate = recipe->identity;
        return std::tuple(keepsItsLine(old, candidate), usesOf(candidate),
                          candidate.version == old.version);
    };
    const auto candidates = filtered(m_loader.recipesOf(old.name), fits);
    return candidates.isEmpty() ? nullptr : std::ranges::max(candidates, {}, rank);
}

const Easyconfig* Generation::bestOriginalFor(const Identity& old, bool system) const {
    const auto compilerOf = [](const Toolchain& toolchain) {
        const ToolchainKind* kind = ToolchainKind::named(toolchain.name);
        return kind ? kind->compiler : toolchain.name;
    };
    const auto ageOf = [&](const Toolchain& toolchain) {
        return m_loader.hierarchy(toolchain).last().version;
    };
    const QString now = ageOf(m_top);
    const auto isNearer = [&](const Easyconfig* a, const Easyconfig* b) {
        const auto rank = [&](const Identity& relative) {
            return std::tuple(keepsItsLine(old, relative),
                              compilerOf(relative.toolchain) == compilerOf(m_top),
                              compareVersions(ageOf(relative.toolchain), now) <= 0);
        };
        if (rank(a->identity) != rank(b->identity))
            return rank(a->identity) > rank(b->identity);
        const auto order =
            compareVersions(ageOf(a->identity.toolchain), ageOf(b->identity.toolchain));
        return std::get<2>(rank(a->identity)) ? order > 0 : order < 0;
    };
    const auto relatives = filtered(m_loader.recipesOf(old.name), [&](const Easyconfig* recipe) {
        return recipe->identity.toolchain.isSystem() == system &&
               shapeOf(recipe->identity.suffix) == shapeOf(old.suffix);
    });
    return relatives.isEmpty() ? nullptr : std::ranges::min(relatives, isNearer);
}

} // namespace cairn::easybuild
