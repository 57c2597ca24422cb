#include "core/spack/edit/kept_provider.h"

#include "core/base/lists.h"
#include "core/spack/edit/stack_choices.h"
#include "core/spack/solve/locks.h"

namespace cairn::spack {
namespace {

/// Returns the virtuals that the package provides in the stack's graph. A virtual whose provider
/// the site has decided is left out. Returns nothing if there is a graph, and it lacks the package.
std::optional<QStringList> virtualsProvidedBy(const QString& package, const RecipeFile& stack,
                                              PackageLoader& loader) {
    const LockedEnvironment locked = LockedEnvironment::of({stack}, loader);
    std::optional<QStringList> virtuals;
    for (const auto& outcome : solveEnvironment(locked.environment, loader, locked.offer)) {
        if (!outcome->solution)
            return QStringList();
        const QList<ConcreteNode>& nodes = outcome->solution->nodes;
        const auto isOpen = [&](const QString& name) {
            return !isLanguage(name) && !outcome->sitePackages.site()[name].required;
        };
        for (const ConcreteNode& node : nodes) {
            for (const ConcreteEdge& need : node.needs) {
                if (nodes[need.to].package->name == package)
                    virtuals = virtuals.value_or(QStringList()) + filtered(need.virtuals, isOpen);
            }
        }
    }
    if (virtuals)
        virtuals->removeDuplicates();
    return virtuals;
}

} // namespace

Result<Change> keepingProvider(const Change& change, const QString& package,
                               const RecipeFile& stack, PackageLoader& loader) {
    if (change.file != stack || change.edits.isEmpty())
        return change;
    const Context& context = loader.context();
    const QByteArray before = CAIRN_TRY(context.source->read(stack));
    QByteArray after = applied(before, change.edits);
    const auto contextAfter = [&] {
        return Context{context.source->withDraft(stack, after), context.host, context.stop};
    };
    PackageLoader changed(loader.packageCache(), contextAfter(), loader.targets());
    if (virtualsProvidedBy(package, stack, changed))
        return change;
    for (const QString& name : virtualsProvidedBy(package, stack, loader).value_or(QStringList())) {
        PackageLoader current(loader.packageCache(), contextAfter(), loader.targets());
        const auto pin = chooseForStack(stack, "provider." + name, package, current);
        after = applied(after, CAIRN_TRY(pin).edits);
    }
    return Change{stack, editsBetween(before, after)};
}

} // namespace cairn::spack
