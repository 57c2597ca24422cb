#include "core/spack/edit/new_package.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/edit/directive_edits.h"
#include "core/spack/edit/field_values.h"
#include "core/yaml/yaml.h"

#include <QRegularExpression>

namespace cairn::spack {
namespace {

const YamlNode& skeletons() {
    static const YamlNode table = YamlFile::table("spack/skeletons.yaml");
    return table;
}

PackageRepo repoIn(const QString& folder, const RecipeSource& source) {
    return PackageRepo::firstIn(folder, source).value_or(PackageRepo());
}

/// The imports that a package of API v1 or older lacks in a repository of API v2. They go below the
/// comments at the top of the file.
TextEdit importsFor(const QByteArray& bytes, const QStringList& usedNames) {
    const QByteArray end = lineEnding(bytes);
    const YamlNode& modules = skeletons()["modules"];
    QByteArray lines;
    for (const YamlNode& module : modules.keys) {
        const QStringList names = filtered(modules[module.text].texts(), [&](const QString& name) {
            return usedNames.contains(name);
        });
        if (!names.isEmpty())
            lines += compose("from spack_repo.builtin.build_systems.%1 import %2", module.text,
                             names.join(", "))
                         .toUtf8() +
                     end;
    }
    if (!bytes.contains("from spack.package import *"))
        lines += end + "from spack.package import *" + end;
    return TextEdit::insert(skipSpaceAndComments(bytes, byteOrderMarkSize(bytes)), lines + end);
}

Result<QByteArray> fromTemplate(const NewRecipe& wanted, bool isLegacy) {
    const YamlNode& chosen = skeletons()["templates"][wanted.builder];
    const QString base = chosen["base"].text;
    const DirectiveField& field = DirectiveTable::named("versions")->fields.first();
    const QString version = CAIRN_TRY(itemsFor(field, wanted.version, {})).value(0);
    const QString source = chosen["source"].isNull() ? R"(url = "")" : chosen["source"].text;

    QString body = source.isEmpty() ? source : source + '\n';
    body += compose("\nversion(\"%1\")\n", version);
    if (!chosen["body"].isNull())
        body += '\n' + chosen["body"].text;
    static const QRegularExpression lineStart("^(?=.)", QRegularExpression::MultilineOption);
    const QByteArray bytes = (skeletons()["head"].text.arg(classNameOf(wanted.name), base) +
                              body.replace(lineStart, "    "))
                                 .toUtf8();
    return isLegacy ? bytes : applied(bytes, {importsFor(bytes, {base})});
}

Result<QByteArray> fromOriginal(const NewRecipe& wanted, bool isLegacy, PackageLoader& loader) {
    const SharedPackage package = CAIRN_TRY(loader.load({*wanted.original}).first());
    const PackageText text = CAIRN_TRY(PackageText::of(package->file, loader));
    const Value survey = CAIRN_TRY(sourceSurveyOf(package->file, loader));
    if (text.statements.isEmpty())
        return failure("bad-value", "The package does not define its class plainly. Copy its text.",
                       {package->file.id()});
    TextEdits edits;
    if (!findBy(package->releases, &Release::version, Version(wanted.version)))
        edits = CAIRN_TRY(editDirectives(*DirectiveTable::named("versions"), wanted.version, "auto",
                                         *package, text));
    if (package->legacy && !isLegacy)
        edits.append(importsFor(text.bytes, survey["names"].texts()));
    const QByteArray name = classNameOf(wanted.name).toUtf8();
    edits.append({text.className, name});
    for (const Value& use : survey["class_uses"].items) {
        if (const Span span = spanIn(use); span.of(text.bytes) == text.className.of(text.bytes))
            edits.append({span, name});
    }
    return applied(text.bytes, edits);
}

} // namespace

QStringList templateNames() {
    return mapped(skeletons()["templates"].keys, &YamlNode::text);
}

QList<Draft> missingRepoSettings(const QString& folder, const RecipeSource& source) {
    if (PackageRepo::firstIn(folder, source))
        return {};
    return {{{folder, {}, "repo.yaml"}, "repo:\n  namespace: site\n"}};
}

Result<RecipeFile> placeForPackage(const QString& name, const QString& folder,
                                   const RecipeSource& source) {
    static const QRegularExpression valid(
        QRegularExpression::anchoredPattern("[a-z0-9]+(-[a-z0-9]+)*"));
    if (!valid.match(name).hasMatch())
        return failure("unsafe-name",
                       compose("%1 cannot be the name of a Spack package. Use small letters, "
                               "digits and hyphens.",
                               name));
    const PackageRepo repo = repoIn(folder, source);
    if (repo.problem)
        return std::unexpected(*repo.problem);
    return RecipeFile{folder, {}, repo.folderFor(name) + "/package.py"};
}

Result<QByteArray> newPackageText(const NewRecipe& wanted, const RecipeFile& place,
                                  PackageLoader& loader) {
    const bool isLegacy = repoIn(place.root, *loader.context().source).legacy;
    return wanted.original ? fromOriginal(wanted, isLegacy, loader)
                           : fromTemplate(wanted, isLegacy);
}

} // namespace cairn::spack
