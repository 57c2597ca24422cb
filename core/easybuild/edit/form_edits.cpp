#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/edit/checksum_list.h"
#include "core/easybuild/edit/form.h"
#include "core/easybuild/edit/parameter_options.h"
#include "core/easybuild/edit/part_table.h"
#include "core/easybuild/edit/text_lists.h"
#include "core/easybuild/recipe/editor.h"
#include "core/easybuild/recipe/python_literal.h"
#include "core/easybuild/recipe/reading_checks.h"
#include "core/easybuild/recipe/site_rules.h"
#include "core/easybuild/resolve/alternatives.h"

#include <QRegularExpression>

namespace cairn::easybuild {
namespace {

Result<QByteArray> toolchainOptionValue(const QString& name, const QString& value) {
    if (value.isEmpty())
        return QByteArray();
    const ToolchainOption* option = ToolchainOption::named(name);
    if (!option)
        return failure("unknown-toolchain-option",
                       compose("There is no toolchain option %1.%2", name,
                               didYouMean(name, ToolchainOption::names())));
    if (value == u"auto" && option->isText)
        return "''";
    if (value == u"auto")
        return option->onByDefault ? "False" : "True";
    if (value.toLower() == u"true" || value.toLower() == u"false")
        return value.toLower() == u"true" ? "True" : "False";
    // optarch is a flag, or the flags to use in its place.
    if (option->isText || name == u"optarch")
        return pythonText(value);
    return failure("bad-value", compose("%1 is true or false, and not '%2'.", name, value));
}

Result<Dependency> newestSuitable(const Dependency& dependency, const Easyconfig& recipe,
                                  EasyconfigLoader& loader) {
    auto candidates = loader.recipesOf(dependency.name);
    const bool exists = !candidates.isEmpty();
    candidates.removeIf(
        [&](const Easyconfig* c) { return !suits(recipe, c->identity.toolchain, loader); });
    std::ranges::stable_partition(
        candidates, [](const Easyconfig* c) { return !c->identity.toolchain.isSystem(); });
    if (!candidates.isEmpty())
        return retargeted(dependency, candidates.first()->identity, recipe, loader);
    return failure("missing-dependency",
                   exists ? compose("No recipe for %1 suits the toolchain %2.", dependency.name,
                                    recipe.identity.toolchain.toString())
                          : compose("No repository has a recipe for %1.", dependency.name));
}

/// `VERSION[,SUFFIX[,TOOLCHAIN]]`. A part that is not given stays as it is.
Result<Dependency> withParts(Dependency dependency, const QString& value) {
    const QStringList parts = value.split(',');
    dependency.version = parts.first().trimmed();
    if (dependency.version.isEmpty() || parts.size() > 3)
        return failure(
            "bad-value",
            compose("A dependency is written VERSION[,SUFFIX[,TOOLCHAIN]], and not '%1'.", value));
    dependency.suffix = parts.value(1, dependency.suffix).trimmed();
    if (parts.size() == 3)
        dependency.toolchain = parts[2].trimmed().isEmpty() ? std::optional<Toolchain>()
                                                            : CAIRN_TRY(Toolchain::parse(parts[2]));
    return dependency;
}

/// `auto`, `external`, `external:MODULE`, or what withParts() takes.
Result<Dependency> dependencyFor(const QString& value, const Dependency& current,
                                 const Easyconfig& recipe, EasyconfigLoader& loader) {
    if (value.section(':', 0, 0) != u"external") {
        const Dependency plain = withoutExternal(current);
        return value == u"auto" ? newestSuitable(plain, recipe, loader) : withParts(plain, value);
    }
    const QString module = value.section(':', 1).trimmed();
    return Dependency{.parameter = current.parameter,
                      .name =
                          module.isEmpty() ? externalModuleFor(withoutExternal(current)) : module,
                      .external = true};
}

/// An external module gives `%(cudaver)s` and its like no value, unless the site's metadata names
/// its software. So these edits write out the values that the templates have had so far.
TextEdits templatesSpeltOut(const Dependency& current, const Dependency& wanted,
                            const Easyconfig& recipe, EasyconfigLoader& loader) {
    if (current.external || !wanted.external ||
        metadataOf(wanted.name, siteOf(loader.context().host)).contains("name"))
        return {};
    TextEdits edits;
    const QString text = QString::fromLatin1(loader.outline(recipe).bytes());
    const QStringList& known = Templates::knownNames();
    for (const QString& name : QSet<QString>(known.begin(), known.end())) {
        const QString written = "%(" + name + ")s";
        const QString value = recipe.templates.expand(written);
        if (Templates::softwareBehind(name) != current.name || value == written)
            continue;
        // In a string that Python formats first, a template has two percent signs.
        const QRegularExpression use("%?" + QRegularExpression::escape(written));
        for (const QRegularExpressionMatch& match : use.globalMatch(text))
            edits.append({{match.capturedStart(), match.capturedEnd()}, value.toUtf8()});
    }
    return edits;
}

/// `item` is a name. `NAME#2` is the second entry of a name that the list repeats.
Result<TextEdits> editDependency(const QString& parameter, const QString& item,
                                 const QString& value, const Easyconfig& recipe,
                                 EasyconfigLoader& loader) {
    const Editor editor(recipe, loader.outline(recipe));
    const Dependency named{.parameter = parameter, .name = item.section('#', 0, 0)};
    const qsizetype occurrence = item.contains('#') ? item.section('#', 1).toLongLong() : 1;
    const auto entries = filtered(recipe.dependencies, [&](const Dependency& d) {
        return d.parameter == parameter &&
               (d.name == named.name || withoutExternal(d).name == named.name);
    });
    const bool exists = occurrence >= 1 && occurrence <= entries.size();
    if (!exists && (value.isEmpty() || occurrence != 1))
        return failure("bad-value", compose("%1 is not among the %2.", item, parameter));
    const Dependency& current = exists ? entries[occurrence - 1] : named;
    if (value.isEmpty())
        return editor.remove(current);

    const Dependency wanted = CAIRN_TRY(dependencyFor(value, current, recipe, loader));
    const bool changesVersion =
        exists && !current.external && !wanted.external && wanted.version != current.version;
    if (changesVersion && editor.isVersionComputed(current))
        return computed("the version of " + current.name, loader.outline(recipe).locate(current));
    if (!exists)
        return editor.add(wanted);
    return CAIRN_TRY(editor.change(current, wanted)) +
           templatesSpeltOut(current, wanted, recipe, loader);
}

Result<TextEdits> editValue(const ValueEditor& values, const QString& key, const QString& value) {
    for (const TextList& list : TextList::all()) {
        if (key.startsWith(list.key + '.'))
            return list.edit(values, key.mid(list.key.size() + 1), value);
    }
    const QString parameter = key.section('.', 0, 0);
    if (const QString item = key.section('.', 1); !item.isEmpty()) {
        if (const auto* table = findBy(PartTable::all(), &PartTable::parameter, parameter))
            return table->edit(values, item, value);
        if (const auto* group =
                findBy(DictionaryGroup::all(), &DictionaryGroup::parameter, parameter))
            return group->edit(values, item, value);
        if (parameter == u"checksums")
            return editChecksum(values, item, value);
    }
    return editParameter(values, key, value);
}

} // namespace

Result<TextEdits> editOption(const Easyconfig& recipe, const QString& key, const QString& value,
                             EasyconfigLoader& loader) {
    if (recipe.failure)
        return std::unexpected(readingProblems(recipe, loader).first());
    const auto editor = [&] { return Editor(recipe, loader.outline(recipe)); };
    const QString parameter = key.section('.', 0, 0);
    const QString name = key.section('.', 1);
    if (key == u"toolchain")
        return editor().setToolchain(CAIRN_TRY(Toolchain::parse(value)));
    if (parameter == u"toolchainopts" && !name.isEmpty())
        return editor().setToolchainOption(name, CAIRN_TRY(toolchainOptionValue(name, value)));
    if ((parameter == u"dependencies" || parameter == u"builddependencies") && !name.isEmpty())
        return editDependency(parameter, name, value, recipe, loader);
    return editValue(ValueEditor(recipe, loader), key, value);
}

} // namespace cairn::easybuild
