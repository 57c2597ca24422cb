#include "core/easybuild/edit/form.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/edit/checksum_list.h"
#include "core/easybuild/edit/parameter_options.h"
#include "core/easybuild/edit/part_table.h"
#include "core/easybuild/edit/text_lists.h"
#include "core/easybuild/recipe/editor.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/recipe/reading_checks.h"
#include "core/easybuild/resolve/alternatives.h"

namespace cairn::easybuild {
namespace {

class FormBuilder {
public:
    FormBuilder(const Easyconfig& recipe, EasyconfigLoader& loader)
        : m_recipe(recipe),
          m_loader(loader),
          m_values(recipe, loader),
          m_outline(m_values.outline()),
          m_editor(recipe, m_outline) {}

    Form build() {
        Form form{
            {"Recipe", text("name", "Name") + text("version", "Version") +
                           text("versionsuffix", "Suffix") + QList{toolchain()} +
                           choice("easyblock", "Easyblock", parameters::genericEasyblocks())},
            dependencies("dependencies", "Dependencies"),
            dependencies("builddependencies", "Build dependencies"),
        };
        form += partTables();
        form.append(toolchainOptions());
        for (const TextList& list : TextList::all()) {
            m_shown.append(list.parameter());
            form.append(list.groupIn(m_values));
            if (list.key == u"patches")
                form += checksums() + Form{buildOptions()};
        }
        form += module();
        form.append(otherParameters(m_values, m_shown));
        return form;
    }

private:
    Location placeOf(const QString& parameter) const {
        return m_recipe.sets(parameter) ? m_outline.locate(parameter) : Location();
    }

    /// A field that the form has whether or not the recipe sets the parameter.
    QList<Option> field(const QString& parameter, const QString& label) {
        m_shown.append(parameter);
        return optionsOfParameter(m_values, parameter, label);
    }

    QList<Option> text(const QString& parameter, const QString& label) {
        QList<Option> options = field(parameter, label);
        if (const QString expanded = m_recipe.text(parameter); options.last().value != expanded)
            options.last().help = expanded;
        return options;
    }

    /// The option stays text, so its choices are only suggestions, and get no price.
    QList<Option> choice(const QString& parameter, const QString& label, const QStringList& known) {
        QList<Option> options = field(parameter, label);
        if (Option& option = options.first(); option.kind == Option::Kind::Text) {
            option.choices = mapped(known, [](const QString& name) { return Choice{name, name}; });
            if (!m_recipe.sets(parameter))
                option.help = parameters::meaningOf(parameter);
        }
        return options;
    }

    /// Every bundle gets a table of extensions, even if it has none yet.
    Form partTables() {
        Form form;
        for (const PartTable& table : PartTable::all()) {
            const bool isUsual =
                table.parameter == u"exts_list" && m_recipe.easyblock().endsWith(u"Bundle");
            if (isUsual || m_recipe.raw(table.parameter).isSequence()) {
                m_shown.append(table.parameter);
                form.append(table.groupIn(m_values));
            }
        }
        return form;
    }

    Form checksums() const {
        const OptionGroup group = checksumGroup(m_values);
        return group.table->rows.isEmpty() ? Form() : Form{group};
    }

    /// The options of the test step are rare, so they are shown only if they are set.
    OptionGroup buildOptions() {
        OptionGroup group{"Build options"};
        for (const QString& parameter : parameters::stepOptions()) {
            if (m_recipe.sets(parameter) || !parameter.contains(u"test"))
                group.options += field(parameter, parameter);
        }
        return group;
    }

    Form module() {
        QList<Option> description = field("description", "Description");
        if (description.first().kind == Option::Kind::Text)
            description.first().kind = Option::Kind::Lines;
        Form form{{"Module", text("homepage", "Homepage") + description +
                                 choice("moduleclass", "Class", parameters::moduleClasses())}};
        for (const DictionaryGroup& group : DictionaryGroup::all()) {
            if (group.isUsual || m_recipe.sets(group.parameter)) {
                m_shown.append(group.parameter);
                form.append(group.groupIn(m_values));
            }
        }
        return form;
    }

    Option toolchain() {
        const Toolchain& current = m_recipe.identity.toolchain;
        Option option{.key = "toolchain",
                      .label = "Toolchain",
                      .kind = Option::Kind::Choice,
                      .value = current.toString(),
                      .help = mapped(m_loader.hierarchy(current), &Toolchain::toString).join(" → "),
                      .location = placeOf("toolchain"),
                      .computed = m_editor.isToolchainComputed(),
                      .isToolchain = true};
        if (!current.isSystem() && !m_loader.matchAllowingInstalled(current).isFound())
            option.trouble = "no recipe";
        for (const Toolchain& choice : QList<Toolchain>(1) + availableToolchains(m_loader))
            option.choices.append({choice.toString(), choice.toString()});
        return option;
    }

    OptionGroup toolchainOptions() const {
        const Value& values = m_recipe.raw("toolchainopts");
        OptionGroup group{"Toolchain options", {}, "toolchainopts.", ToolchainOption::names()};
        for (const QString& name : std::as_const(group.addable))
            group.addableHelp.insert(name, ToolchainOption::named(name)->help);
        for (qsizetype i = 0; i < values.keys.size(); ++i) {
            const QString name = values.keys[i].text;
            const Value& value = values.items[i];
            const ToolchainOption* known = ToolchainOption::named(name);
            const bool computed = m_editor.isComputed("toolchainopts", Expression::Kind::Dict);
            const QStringList usual = known ? known->values : QStringList();
            const auto kindOfText = usual.isEmpty() ? Option::Kind::Text : Option::Kind::Choice;
            group.addable.removeAll(name);
            group.options.append(
                {.key = group.keyPrefix + name,
                 .label = name,
                 .kind = value.isBool() ? Option::Kind::Flag : kindOfText,
                 .value = value.isBool() ? value.text.toLower() : value.texts().join(' '),
                 .choices = mapped(value.isBool() ? QStringList() : usual,
                                   [](const QString& v) { return Choice{v, v}; }),
                 .help = known ? known->help : QString(),
                 .trouble = known ? "" : "unknown option",
                 .location = placeOf("toolchainopts"),
                 .computed = computed,
                 .removable = !computed});
        }
        return group;
    }

    OptionGroup dependencies(const QString& parameter, const QString& title) {
        OptionGroup group{.title = title, .keyPrefix = parameter + '.', .addsRecipes = true};
        QHash<QString, int> occurrences;
        for (const Dependency& dependency : m_recipe.dependencies) {
            if (dependency.parameter != parameter || dependency.alternative)
                continue;
            group.options.append(optionFor(dependency));
            if (const int occurrence = ++occurrences[dependency.name]; occurrence > 1)
                group.options.last().key += compose("#%1", occurrence);
        }
        return group;
    }

    static QString helpFor(const Dependency& dependency, const Match& match) {
        if (dependency.filtered)
            return "The site's settings or hooks leave it out.";
        if (dependency.addedByHook)
            return compose("The site's hooks add %1.", match.module);
        if (match.isInstalled)
            return compose("%1 is installed, and has no recipe.", match.module);
        return match.module;
    }

    Option optionFor(const Dependency& dependency) {
        const Match match = m_loader.match(m_recipe, dependency);
        return {.key = dependency.parameter + '.' + dependency.name,
                .label = dependency.name,
                .kind = Option::Kind::Choice,
                .value = dependency.external ? "external" : dependency.version,
                .choices = choicesFor(dependency),
                .help = helpFor(dependency, match),
                .trouble = match.isFound() || dependency.external || dependency.filtered
                               ? ""
                               : "no recipe",
                .location = m_outline.locate(dependency),
                .computed = dependency.external ? !m_outline.declarationOf(dependency).tuple
                                                : m_editor.isVersionComputed(dependency),
                .removable = m_editor.remove(dependency).has_value()};
    }

    QList<Choice> choicesFor(const Dependency& declared) {
        const Dependency dependency = withoutExternal(declared);
        QList<Choice> choices;
        for (const Easyconfig* candidate : m_loader.recipesOf(dependency.name)) {
            const Identity& target = candidate->identity;
            const Dependency changed = retargeted(dependency, target, m_recipe, m_loader);
            const QString toolchain = changed.toolchain ? changed.toolchain->toString() : QString();
            Choice choice{QStringList{changed.version, changed.suffix, toolchain}.join(','),
                          target.fullVersion()};
            if (!suits(m_recipe, target.toolchain, m_loader))
                choice.blockedReason = compose(
                    "It is built with %1, which is not part of %2. Change the toolchain first.",
                    target.toolchain.toString(), m_recipe.identity.toolchain.toString());
            choices.append(choice);
        }
        std::ranges::stable_partition(choices,
                                      [](const Choice& c) { return c.blockedReason.isEmpty(); });
        const QString module = declared.external ? declared.name : externalModuleFor(declared);
        choices.insert(std::ranges::count(choices, QString(), &Choice::blockedReason),
                       {"external", compose("The host's module %1", module)});
        return choices;
    }

    const Easyconfig& m_recipe;
    EasyconfigLoader& m_loader;
    ValueEditor m_values;
    const Outline& m_outline;
    Editor m_editor;
    /// The parameters that have a place in the form so far.
    QStringList m_shown{"toolchain", "toolchainopts", "dependencies", "builddependencies",
                        "checksums"};
};

} // namespace

Result<Form> formOf(const Easyconfig& recipe, EasyconfigLoader& loader) {
    if (recipe.failure)
        return std::unexpected(readingProblems(recipe, loader).first());
    return FormBuilder(recipe, loader).build();
}

} // namespace cairn::easybuild
