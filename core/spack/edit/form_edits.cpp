#include "core/spack/edit/choices.h"
#include "core/spack/edit/class_attributes.h"
#include "core/spack/edit/directive_edits.h"
#include "core/spack/edit/form.h"
#include "core/spack/edit/kept_provider.h"
#include "core/spack/edit/stack_choices.h"

namespace cairn::spack {

Result<Change> editOption(const Selection& selection, const QString& key, const QString& value,
                          PackageLoader& loader) {
    if (isEnvironmentFile(selection.recipe) && key.startsWith(u"all:"))
        return chooseForStack(selection.recipe, key.section(':', 1), value, loader);
    if (isEnvironmentFile(selection.recipe) && key.contains(':'))
        return editOption({RecipeFile::typed(key.section(':', 0, 0)), selection.recipe},
                          key.section(':', 1), value, loader);
    const QString name = CAIRN_TRY(packageNameOf(selection.recipe, loader));
    const RecipeFile file = *loader.fileOf(name);
    if (key == externalKey)
        return chooseExternal(selection.subject, name, value, loader.context());
    const SharedPackage package = CAIRN_TRY(loader.load({file}).first());
    const DirectiveTable* table =
        key.contains('.') ? DirectiveTable::named(key.section('.', 0, 0)) : nullptr;
    // In a spec or a stack, a bare name is a variant's, and a variant may be called `git`.
    if (table || (isClassAttribute(key) && isPackageFile(selection.recipe))) {
        const PackageText text = CAIRN_TRY(PackageText::of(file, loader));
        return Change{file, CAIRN_TRY(table ? editDirectives(*table, key.section('.', 1), value,
                                                             *package, text)
                                            : setClassAttribute(key, value, text))};
    }

    const Environment environment = Environment::of({selection.subject}, loader);
    if (environment.request.isEmpty() && !environment.problems.isEmpty())
        return std::unexpected(environment.problems.first());
    SitePackages sitePackages(loader, environment.site, environment.request);
    const Choices choices(environment.request, selection.subject, *sitePackages.package(name),
                          sitePackages);
    const Change change = CAIRN_TRY(choices.changeTo(CAIRN_TRY(choices.with(key, value))));
    const bool isRequirement =
        !choices.requested() || choices.requested()->kind == RequestedSpec::Kind::Wherever;
    return isRequirement && !value.isEmpty() && !package->virtuals().isEmpty()
               ? keepingProvider(change, name, selection.subject, loader)
               : change;
}

} // namespace cairn::spack
