#include "core/spack/edit/stack_choices.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/edit/blocked_choices.h"
#include "core/yaml/yaml_edit.h"

namespace cairn::spack {
namespace {

QList<Choice> choicesNamed(const QStringList& values) {
    return mapped(values, [](const QString& value) { return Choice{value, value}; });
}

/// The `packages:` of a spack.yaml, through any number of changes.
class PackagesSection {
public:
    static Result<PackagesSection> of(const RecipeFile& stack, const Context& context) {
        return PackagesSection(stack, CAIRN_TRY(parseEnvironment(stack, context)));
    }

    const YamlNode& at(const QStringList& path) const {
        const YamlNode* node = &bodyOf(m_file);
        for (const QString& key : wholePath(path))
            node = &(*node)[key];
        return *node;
    }

    Location placeOf(const QStringList& path) const {
        return at(path).isNull() ? Location() : m_file.locate(at(path));
    }

    /// An empty value removes the key.
    Result<> set(const QStringList& path, const QByteArray& value) {
        const TextEdits edits = value.isEmpty()
                                    ? yaml::unset(m_file, bodyOf(m_file), wholePath(path))
                                    : yaml::set(m_file, bodyOf(m_file), wholePath(path), value);
        m_file = CAIRN_TRY(YamlFile::parse(m_file.name, applied(m_file.map.bytes(), edits)));
        return {};
    }

    /// Rules with conditions or alternatives are the user's work, and are not overwritten.
    Result<> require(const QString& name, const QString& spec) {
        const YamlNode& now = at({name, "require"});
        if (now.isMapping() || now.items.size() > 1 || now.items.value(0).isMapping())
            return failure("bad-value",
                           compose("%1 has a list of requirements. Change it in the text.", name),
                           m_file.locate(now));
        return set({name, "require"}, spec.isEmpty() ? QByteArray() : yaml::scalar(spec));
    }

    Change change() const { return {m_stack, editsBetween(m_before, m_file.map.bytes())}; }

private:
    PackagesSection(RecipeFile stack, YamlFile file)
        : m_stack(std::move(stack)), m_file(std::move(file)), m_before(m_file.map.bytes()) {}

    /// YAML reads Spack's overriding `packages::` as the key `packages:`.
    QStringList wholePath(const QStringList& path) const {
        const bool overrides = bodyOf(m_file).indexOf("packages:") >= 0;
        return QStringList{overrides ? "packages:" : "packages"} + path;
    }

    RecipeFile m_stack;
    YamlFile m_file;
    QByteArray m_before;
};

Result<QList<Setting>> variantsForAll(const PackagesSection& packages) {
    const QString words = packages.at({"all", "variants"}).texts().join(' ');
    return CAIRN_TRY(Spec::parse(words.toUtf8())).settings;
}

class StackFormMaker {
public:
    StackFormMaker(const PackagesSection& packages, const Outcomes& outcomes,
                   SitePackages& sitePackages)
        : m_packages(packages), m_sitePackages(sitePackages) {
        for (const auto& outcome : outcomes) {
            if (outcome->solution)
                take(*outcome->solution);
        }
        for (const YamlNode& name : packages.at({}).keys) {
            if (sitePackages.isVirtual(name.text) && !packages.at({name.text, "require"}).isNull())
                m_providers[name.text];
        }
    }

    Form make() const {
        OptionGroup basics{.title = "Compiler and providers", .scope = OptionGroup::Scope::Stack};
        if (!m_sitePackages.providers("c").isEmpty())
            basics.options.append(compilerOption());
        OptionGroup others{.title = "Other providers", .scope = OptionGroup::Scope::Stack};
        const QStringList foremost{"mpi", "blas", "lapack"};
        QStringList virtuals = foremost + m_providers.keys();
        virtuals.removeDuplicates();
        for (const QString& name : std::as_const(virtuals)) {
            if (m_providers.contains(name) && !isLanguage(name) &&
                m_sitePackages.providers(name).size() > 1)
                (foremost.contains(name) ? basics : others).options.append(providerOption(name));
        }
        Option target = optionAt("target", "Target", {"all", "target"},
                                 m_targets.isEmpty() ? QStringList{m_sitePackages.platform().target}
                                                     : m_targets);
        target.choices = choicesNamed(Platform::knownTargets());
        basics.options.append(target);
        Form form{basics, variantGroup()};
        if (!others.options.isEmpty())
            form.append(others);
        blockUnusableProviders(form);
        return form;
    }

private:
    void take(const Solution& solution) {
        for (const qsizetype root : solution.roots) {
            if (!solution.nodes[root].externalNode)
                m_targets.append(solution.nodes[root].platform.target);
        }
        for (const ConcreteNode& node : solution.nodes) {
            for (const Variant& variant : node.package->variants)
                m_variants[variant.name].append(&variant);
            for (const ConcreteEdge& need : node.needs) {
                const ConcreteNode& used = solution.nodes[need.to];
                const QString compiler = used.package->name + '@' + used.attributes.version.text();
                for (const QString& name :
                     !need.line || need.line->optional ? QStringList() : need.virtuals)
                    m_providers[name].append(isLanguage(name) ? compiler : used.package->name);
            }
        }
    }

    Option optionAt(const QString& key, const QString& label, const QStringList& path,
                    QStringList inGraph) const {
        const QString written = m_packages.at(path).texts().value(0);
        inGraph.removeDuplicates();
        return {.key = "all:" + key,
                .label = label,
                .kind = Option::Kind::Choice,
                .value = written.isEmpty() ? inGraph.join(", ") : written,
                .location = m_packages.placeOf(path),
                .chosen = !written.isEmpty()};
    }

    Option compilerOption() const {
        Option option = optionAt("compiler", "Compiler", {"c", "require"}, m_providers["c"]);
        for (const QString& name : m_sitePackages.providers("c")) {
            for (const ExternalNode& external : m_sitePackages.externals(name))
                option.choices += choicesNamed({name + '@' + external.attributes.version.text()});
        }
        return option;
    }

    Option providerOption(const QString& name) const {
        Option option = optionAt("provider." + name, name, {name, "require"}, m_providers[name]);
        option.choices = choicesNamed(m_sitePackages.providers(name));
        if (m_providers[name].isEmpty())
            option.help = "No package of the graph uses it.";
        return option;
    }

    void blockUnusableProviders(Form& form) const {
        QList<Choice*> choices;
        for (OptionGroup& group : form) {
            for (Option& option : group.options) {
                if (!option.key.startsWith(u"all:provider."))
                    continue;
                for (Choice& choice : option.choices)
                    choices.append(&choice);
            }
        }
        const QStringList obstacles =
            obstaclesTo(mapped(choices, [](const Choice* choice) { return Spec{choice->value}; }),
                        m_sitePackages.site(), m_sitePackages.loader());
        for (qsizetype i = 0; i < choices.size(); ++i)
            choices[i]->blockedReason = obstacles[i];
    }

    OptionGroup variantGroup() const {
        OptionGroup group{.title = "Variants, for each package that has them",
                          .keyPrefix = "all:variant.",
                          .addable = m_variants.keys(),
                          .addHint = "Add a variant, such as cuda_arch",
                          .scope = OptionGroup::Scope::Stack};
        for (const Setting& setting : variantsForAll(m_packages).value_or(QList<Setting>())) {
            QStringList values;
            for (const Variant* variant : m_variants[setting.name])
                values += mapped(variant->values, &Variant::Value::text);
            values.removeDuplicates();
            group.addable.removeAll(setting.name);
            group.options.append(
                {.key = group.keyPrefix + setting.name,
                 .label = setting.name,
                 .kind = setting.isSwitch() ? Option::Kind::Flag : Option::Kind::Choice,
                 .value = setting.values.join(','),
                 .choices = choicesNamed(setting.isSwitch() ? QStringList() : values),
                 .help = values.isEmpty() ? "No package of the graph has it." : "",
                 .location = m_packages.placeOf({"all", "variants"}),
                 .removable = true});
        }
        return group;
    }

    const PackagesSection& m_packages;
    SitePackages& m_sitePackages;
    QStringList m_targets;                  ///< These are the targets of the roots.
    QMap<QString, QStringList> m_providers; ///< Those in the graph, by their virtual.
    QMap<QString, QList<const Variant*>> m_variants;
};

Result<Spec> providerSpec(const QString& virtualName, const QString& value,
                          const SitePackages& sitePackages) {
    const QStringList providers = sitePackages.providers(virtualName);
    if (providers.isEmpty())
        return failure("bad-value", compose("No package provides %1.", virtualName));
    const Spec spec = CAIRN_TRY(Spec::parse(value.toUtf8()));
    if (!providers.contains(spec.name))
        return failure("bad-value", compose("%1 does not provide %2.%3", spec.name, virtualName,
                                            didYouMean(spec.name, providers)));
    return spec;
}

/// Fortran is left free if this compiler has none on the host, as is usual for clang.
Result<> chooseCompiler(PackagesSection& packages, QString value, SitePackages& sitePackages) {
    bool hasFortran = false;
    if (value.section('@', 0, 0) == u"clang")
        value.replace(0, value.section('@', 0, 0).size(), "llvm");
    if (!value.isEmpty()) {
        const Spec spec = CAIRN_TRY(providerSpec("c", value, sitePackages));
        hasFortran = std::ranges::any_of(sitePackages.externals(spec.name), [&](const auto& node) {
            return spec.versions.contains(node.attributes.version) &&
                   node.external.attributes["compilers"].toObject().contains("fortran");
        });
    }
    const bool fortranFollows =
        packages.at({"fortran", "require"}).texts() == packages.at({"c", "require"}).texts();
    CAIRN_TRY(packages.require("c", value));
    CAIRN_TRY(packages.require("cxx", value));
    if (hasFortran || fortranFollows)
        CAIRN_TRY(packages.require("fortran", hasFortran ? value : QString()));
    return {};
}

Result<> chooseTarget(PackagesSection& packages, const QString& value, const Site& site) {
    if (!value.isEmpty() && !Platform::knownTargets().contains(value))
        return failure("bad-value", compose("There is no target %1.%2", value,
                                            didYouMean(value, Platform::knownTargets())));
    const auto namesTarget = [](const SharedSpec& spec) {
        return !mapped(spec->settings, &Platform::targetOf).join(QString()).isEmpty();
    };
    for (const Requirement& rule :
         site["all"].required.value_or(QList<Requirement>()) + site["all"].preferred) {
        if (!value.isEmpty() && std::ranges::any_of(rule.specs, namesTarget))
            return failure("bad-value", "This rule sets the target. Change it in the text.",
                           rule.location);
    }
    return packages.set({"all", "target"}, value.isEmpty() ? "" : '[' + yaml::scalar(value) + ']');
}

/// A variant that is added by its name alone is turned on, or starts at a package's default.
Result<QString> firstValueOf(const QString& name, const Environment& environment,
                             PackageLoader& loader) {
    for (const auto& outcome : solveEnvironment(environment, loader)) {
        for (const ConcreteNode& node : outcome->solution.value_or(Solution()).nodes) {
            if (const Variant* variant = node.package->variant(name))
                return variant->isSwitch() ? "true" : variant->defaults.join(',');
        }
    }
    return failure("bad-value", compose("No package of the graph has a variant %1.", name));
}

/// This is a preference. A requirement for `cuda_arch` would turn CUDA on wherever it can be.
Result<> chooseVariant(PackagesSection& packages, const QString& name, const QString& value) {
    QStringList words;
    for (const Setting& setting : CAIRN_TRY(variantsForAll(packages)))
        words.append(setting.name == name ? QString() : setting.toText());
    if (!value.isEmpty()) {
        const bool isSwitch = QStringList{"true", "false"}.contains(value.toLower());
        const QString word =
            Setting{name, (isSwitch ? value.toLower() : value).split(',')}.toText();
        const auto spec = Spec::parse(word.toUtf8());
        if (!spec || !spec->setting(name) || spec->settings.size() != 1)
            return failure("bad-value", compose("'%1' cannot be the value of a variant.", word));
        words.insert(words.contains(QString()) ? words.indexOf(QString()) : words.size(), word);
    }
    words.removeAll(QString());
    return packages.set({"all", "variants"}, words.isEmpty() ? "" : yaml::scalar(words.join(' ')));
}

} // namespace

Result<Form> stackFormOf(const RecipeFile& stack, const Outcomes& outcomes, PackageLoader& loader) {
    const PackagesSection packages = CAIRN_TRY(PackagesSection::of(stack, loader.context()));
    const Environment environment = Environment::of({stack}, loader);
    SitePackages sitePackages(loader, environment.site, environment.request);
    return StackFormMaker(packages, outcomes, sitePackages).make();
}

Result<Change> chooseForStack(const RecipeFile& stack, const QString& key, const QString& value,
                              PackageLoader& loader) {
    PackagesSection packages = CAIRN_TRY(PackagesSection::of(stack, loader.context()));
    const Environment environment = Environment::of({stack}, loader);
    SitePackages sitePackages(loader, environment.site, environment.request);
    const QString name = key.section('.', 1);
    if (key == u"compiler") {
        CAIRN_TRY(chooseCompiler(packages, value, sitePackages));
    } else if (key == u"target") {
        CAIRN_TRY(chooseTarget(packages, value, environment.site));
    } else if (key.startsWith(u"provider.")) {
        if (!value.isEmpty()) {
            const Spec provider = CAIRN_TRY(providerSpec(name, value, sitePackages));
            if (const QString obstacle = obstaclesTo({provider}, environment.site, loader).first();
                !obstacle.isEmpty())
                return failure("bad-value", compose("%1 cannot be used on this host. %2",
                                                    provider.name, obstacle));
        }
        CAIRN_TRY(packages.require(name, value));
    } else if (key.startsWith(u"variant.")) {
        const QString chosen =
            value == u"auto" ? CAIRN_TRY(firstValueOf(name, environment, loader)) : value;
        CAIRN_TRY(chooseVariant(packages, name, chosen));
    } else {
        return failure("usage", compose("A stack has no choice %1. It has compiler, "
                                        "provider.VIRTUAL, variant.NAME and target.",
                                        key));
    }
    return packages.change();
}

std::optional<Option> externalOptionOf(const RecipeFile& stack, const QString& package,
                                       const Context& context) {
    const auto packages = PackagesSection::of(stack, context);
    if (!packages || packages->at({package, "externals"}).items.size() != 1)
        return std::nullopt;
    const YamlNode& external = packages->at({package, "externals"}).items.first();
    const auto spec = Spec::parse(external["spec"].text.toUtf8());
    if (!spec || external.keys.size() != 2 || external["prefix"].isNull())
        return std::nullopt;
    return Option{.key = externalKey,
                  .label = "The host's",
                  .value = compose("%1 in %2", spec->versions.text(), external["prefix"].text),
                  .location = packages->placeOf({package, "externals"}),
                  .chosen = true};
}

Result<Change> chooseExternal(const RecipeFile& stack, const QString& package, const QString& value,
                              const Context& context) {
    if (!isEnvironmentFile(stack))
        return failure("usage", "Only a stack can say what the host has. Add this to a stack.");
    PackagesSection packages = CAIRN_TRY(PackagesSection::of(stack, context));
    if (!packages.at({package, "externals"}).isNull() && !externalOptionOf(stack, package, context))
        return failure("bad-value",
                       compose("%1 has externals of its own. Change them in the text.", package),
                       packages.placeOf({package, "externals"}));
    const QString spec = package + '@' + value.section(" in ", 0, 0).trimmed();
    const QString prefix = value.section(" in ", 1).trimmed();
    if (!value.isEmpty() && (!Spec::parse(spec.toUtf8()) || !prefix.startsWith('/')))
        return failure("bad-value",
                       compose("'%1' is not a version and a folder, such as 1.2 in /usr.", value));
    const QByteArray externals =
        "[{spec: " + yaml::scalar(spec) + ", prefix: " + yaml::scalar(prefix) + "}]";
    CAIRN_TRY(packages.set({package, "externals"}, value.isEmpty() ? "" : externals));
    CAIRN_TRY(packages.set({package, "buildable"}, value.isEmpty() ? "" : "false"));
    return packages.change();
}

} // namespace cairn::spack
