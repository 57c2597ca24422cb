#include "core/easybuild/resolve/missing.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/editor.h"
#include "core/easybuild/resolve/alternatives.h"

namespace cairn::easybuild {
namespace {

QString nameAndVersion(const Toolchain& toolchain) {
    return toolchain.name + ' ' + toolchain.version;
}

QString advice(const QStringList& nearest) {
    return nearest.isEmpty() ? "Add a repository that has it."
                             : compose("Nearest: %1.", nearest.join(", "));
}

/// Names the system toolchain only if a different toolchain was asked for.
QString describe(const Identity& found, const Identity& wanted) {
    return found.toText() +
           (found.toolchain.isSystem() && !wanted.toolchain.isSystem() ? " (system)" : "");
}

QString titleFor(const Dependency& from, const Dependency& to, const QString& target) {
    const bool onlySuffix = std::tie(from.name, from.version, from.toolchain) ==
                            std::tie(to.name, to.version, to.toolchain);
    if (onlySuffix && to.suffix.isEmpty())
        return compose("Drop the suffix %1", from.suffix);
    return "Use " + target;
}

} // namespace

void offer(Problem& problem, const QString& title, const Result<TextEdits>& edits, bool automatic) {
    if (edits && !edits->isEmpty())
        problem.fixes.append({title, *edits, automatic});
}

void offerUpgrade(Problem& problem, const QString& key, const QString& version) {
    const QString software = key.section('/', 0, 0);
    if (!ToolchainKind::named(software))
        problem.fixes.append({.title = compose("Use %1 %2 everywhere…", software, version),
                              .action = SoftwareUpgrade{key, version}});
}

Problem missingToolchain(const Easyconfig& recipe, EasyconfigLoader& loader) {
    const Outline& outline = loader.outline(recipe);
    const Toolchain& wanted = recipe.identity.toolchain;
    const QList<Toolchain> nearest = nearestTo(wanted, loader);
    Problem problem{"missing-toolchain",
                    compose("No recipe for the toolchain %1. %2", nameAndVersion(wanted),
                            advice(mapped(nearest, nameAndVersion))),
                    outline.locate("toolchain")};
    const Editor editor(recipe, outline);
    for (const Toolchain& toolchain : nearest)
        offer(problem, "Use " + nameAndVersion(toolchain), editor.setToolchain(toolchain));
    offer(problem, "Use the system toolchain", editor.setToolchain({}));
    return problem;
}

Problem missingDependency(const Easyconfig& recipe, const Dependency& dependency,
                          EasyconfigLoader& loader) {
    const Outline& outline = loader.outline(recipe);
    const QList<Identity> nearest = nearestTo(dependency, recipe, loader);
    const Identity wanted = loader.match(recipe, dependency).identity;
    const auto named = [&](const Identity& found) { return describe(found, wanted); };
    Problem problem{
        "missing-dependency",
        compose("No recipe for %1. %2", wanted.toText(), advice(mapped(nearest, named))),
        outline.locate(dependency)};
    const Editor editor(recipe, outline);
    for (const Identity& target : nearest) {
        // A recipe of another generation would only turn this problem into a conflict.
        if (target.toolchain != dependency.toolchain && !suits(recipe, target.toolchain, loader))
            continue;
        const Dependency changed = retargeted(dependency, target, recipe, loader);
        const bool onlyBuild = nearest.size() == 1 && changed.version == dependency.version &&
                               changed.name.compare(dependency.name, Qt::CaseInsensitive) == 0;
        offer(problem, titleFor(dependency, changed, named(target)),
              editor.change(dependency, changed), onlyBuild);
    }
    offer(problem, "Remove " + dependency.name, editor.remove(dependency));
    const auto isOtherVersion = [&](const Identity& other) {
        return other.name == dependency.name && other.version != dependency.version;
    };
    // In a recipe that is being edited, the user has most likely just changed the version.
    if (loader.context().source->isDraft(recipe.file) &&
        std::ranges::any_of(mapped(loader.recipesOf(dependency.name), &Easyconfig::identity),
                            isOtherVersion))
        offerUpgrade(problem, dependency.name, dependency.version);
    return problem;
}

} // namespace cairn::easybuild
