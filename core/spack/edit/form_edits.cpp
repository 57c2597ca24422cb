#include "core/base/text.h"
#include "core/spack/edit/choices.h"
#include "core/spack/edit/form.h"
#include "core/spack/edit/stack_choices.h"
#include "core/spack/package/package_text.h"

#include <QRegularExpression>

namespace cairn::spack {
namespace {

Result<QString> checked(const QString& text, const char* pattern, const QString& what) {
    if (QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(text).hasMatch())
        return text;
    return failure("bad-value", compose("'%1' cannot be %2.", text, what));
}

/// The value is a version's checksum, a variant's default or a dependency's type, or "auto".
Result<QString> directiveFor(const QString& list, const QString& name, const QString& value) {
    const bool plain = value == u"auto";
    if (list == u"versions")
        return compose("version(\"%1\"%2)", CAIRN_TRY(checked(name, R"(\w[\w.-]*)", "a version")),
                       plain ? QString()
                             : compose(", sha256=\"%1\"",
                                       CAIRN_TRY(checked(value, "[0-9a-f]{64}", "a SHA-256"))));
    if (list == u"variants") {
        const QString word =
            CAIRN_TRY(checked(plain ? "false" : value, R"([\w.+-]+)", "a default"));
        return compose("variant(\"%1\", default=%2, description=\"\")",
                       CAIRN_TRY(checked(name, R"(\w[\w-]*)", "the name of a variant")),
                       word == u"true"    ? "True"
                       : word == u"false" ? "False"
                                          : '"' + word + '"');
    }
    return compose("depends_on(\"%1\"%2)",
                   CAIRN_TRY(checked(name, R"(\w[\w .,:@=+~^%-]*)", "a dependency")),
                   plain ? QString()
                         : compose(", type=\"%1\"",
                                   CAIRN_TRY(checked(value, "build|link|run|test", "a type"))));
}

} // namespace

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
    if (const QString list = key.section('.', 0, 0);
        list == u"versions" || list == u"variants" || list == u"dependencies")
        return Change{
            file, CAIRN_TRY(addDirective(
                      file, CAIRN_TRY(directiveFor(list, key.section('.', 1), value)), loader))};

    CAIRN_TRY(loader.load({file}).first());
    const Environment environment = Environment::of({selection.subject}, loader);
    if (environment.request.isEmpty() && !environment.problems.isEmpty())
        return std::unexpected(environment.problems.first());
    SitePackages sitePackages(loader, environment.site, environment.request);
    const Choices choices(environment.request, selection.subject, *sitePackages.package(name),
                          sitePackages);
    return choices.changeTo(CAIRN_TRY(choices.with(key, value)));
}

} // namespace cairn::spack
