#include "core/spack/edit/form.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/edit/blocked_choices.h"
#include "core/spack/edit/class_attributes.h"
#include "core/spack/edit/directive_rows.h"
#include "core/spack/edit/stack_choices.h"
#include "core/spack/explain/wording.h"

namespace cairn::spack {
namespace {

Choice choiceOf(const QString& value) {
    return {value, value};
}

class FormMaker {
public:
    FormMaker(const RecipeFile& subject, const Package& package, const Outcome& outcome,
              SitePackages& sitePackages)
        : m_package(package),
          m_outcome(outcome),
          m_sitePackages(sitePackages),
          m_choices(outcome.solver.request(), subject, package, m_sitePackages),
          m_constraints(constraintsOf(outcome.solver.request())) {
        if (const std::optional<Solution>& solution = outcome.solution) {
            // Of two builds of a tool, the later one is nearer to the roots.
            for (qsizetype i = 0; i < solution->nodes.size(); ++i) {
                if (solution->nodes[i].package == &package)
                    m_place = i;
            }
            m_node = solution->nodes.value(m_place);
        }
        if (m_place < 0)
            m_node.attributes = askedFor();
    }

    Form make(WarmSolvers& solvers) {
        Form form{{"Choices for the stack (these do not change the recipe)",
                   {specOption(), versionOption()}},
                  {"Chosen variants"}};
        form[0].options += dependencyOptions();
        for (const QString& name : m_package.variantNames()) {
            if (const auto option = variantOption(name))
                form[1].options.append(*option);
        }
        for (OptionGroup& group : form) {
            for (Option& option : group.options)
                finish(option);
        }
        if (isWithinReach())
            findBlockedChoices(form, m_package, m_node.attributes, m_choices, m_outcome,
                               m_sitePackages.loader(), solvers);
        if (m_place >= 0)
            form.append({.title = "Why", .notes = whyHere() << whyVersion(form[0].options[1])});
        form.removeIf([](const OptionGroup& group) {
            return group.options.isEmpty() && group.notes.isEmpty();
        });
        for (OptionGroup& group : form)
            group.scope = OptionGroup::Scope::Either;
        return form;
    }

private:
    /// With no solution, the form shows what the user's words and the defaults come to.
    NodeAttributes askedFor() const {
        const UserConstraint* own = findBy(
            m_constraints, [](const UserConstraint& constraint) { return constraint.node->name; },
            m_package.name);
        const Spec spec = own ? *own->node : Spec();
        const Release* release = findBy(
            m_package.releases, [&](const Release& r) { return spec.versions.contains(r.version); },
            true);
        return NodeAttributes::completed(m_package,
                                         release ? release->version : Version(spec.versions.text()),
                                         spec.settings, m_sitePackages.platform());
    }

    bool isWithinReach() const {
        return !m_choices.usesCaretSyntax() || m_place < 0 ||
               std::ranges::any_of(
                   m_outcome.solution->roots,
                   [&](qsizetype root) {
                       return m_outcome.solution->withinReach(root).contains(m_place);
                   });
    }

    void finish(Option& option) const {
        option.chosen = std::ranges::any_of(m_constraints, [&](const UserConstraint& w) {
            return m_choices.isSetBy(w, option.key);
        });
        if (isWithinReach() || option.kind == Option::Kind::Words)
            return;
        for (Choice& choice : option.choices) {
            if (!option.value.split(',').contains(choice.value))
                choice.blockedReason =
                    "Only a build tool needs this package, and a spec cannot reach it. "
                    "Choose for it in a stack.";
        }
    }

    Option specOption() const {
        QStringList words =
            mapped(m_package.releases, [](const Release& r) { return '@' + r.version.text(); });
        for (const Variant& variant : m_package.variants) {
            for (const Variant::Value& value : variant.values)
                words.append(Setting{variant.name, {value.text}}.toText());
        }
        for (const Dependency& line : m_package.dependencies) {
            const QString& name = line.spec->name;
            const QStringList providers =
                m_sitePackages.isVirtual(name) ? m_sitePackages.providers(name) : QStringList{name};
            for (const QString& provider : providers)
                words.append((isLanguage(name) ? '%' : '^') + provider);
        }
        words.removeDuplicates();
        return {"spec",
                "Spec",
                Option::Kind::Words,
                QString::fromUtf8(m_choices.text()),
                mapped(words, choiceOf),
                "Your choices, as Spack writes them."};
    }

    Option versionOption() const {
        Option option{"version", "Version", Option::Kind::Choice, m_node.attributes.version.text()};
        QList<Release> releases = m_package.releases;
        const QList<ExternalNode>& externals = m_sitePackages.externals(m_package.name);
        for (const ExternalNode& external : externals) {
            releases.removeIf(
                [&](const Release& r) { return r.version == external.attributes.version; });
            releases.append({external.external.location, external.attributes.version});
        }
        std::ranges::sort(releases,
                          [](const Release& a, const Release& b) { return b.version < a.version; });
        for (const Release& release : std::as_const(releases)) {
            option.choices.append(choiceOf(release.version.text()));
            if (release.deprecated && !m_sitePackages.site().allowsDeprecated)
                option.choices.last().blockedReason = "It is deprecated.";
            if (release.version == m_node.attributes.version)
                option.location = release.location;
        }
        return option;
    }

    /// The compiler, and a provider for each virtual that has more than one.
    QList<Option> dependencyOptions() const {
        QList<Option> options;
        for (const ConcreteEdge& need : m_node.needs) {
            const ConcreteNode& used = m_outcome.solution->nodes[need.to];
            for (const QString& name : need.virtuals) {
                if (isLanguage(name) && !findBy(options, &Option::key, "compiler"))
                    options.prepend(compilerOption(name, used));
                else if (!isLanguage(name) && need.line && !need.line->optional &&
                         m_sitePackages.providers(name).size() > 1)
                    options.append(providerOption(name, used));
            }
        }
        return options;
    }

    Option compilerOption(const QString& language, const ConcreteNode& used) const {
        Option option{"compiler", "Compiler", Option::Kind::Choice,
                      used.package->name + '@' + used.attributes.version.text()};
        for (const QString& name : m_sitePackages.providers(language)) {
            for (const FixedNode* compiler : m_sitePackages.atHand(name))
                option.choices.append(choiceOf(name + '@' + compiler->attributes.version.text()));
        }
        return option;
    }

    Option providerOption(const QString& name, const ConcreteNode& used) const {
        Option option{"provider." + name,
                      name,
                      Option::Kind::Choice,
                      used.package->name,
                      mapped(m_sitePackages.providers(name), choiceOf),
                      compose("The package that provides %1.", name)};
        for (Choice& choice : option.choices) {
            if (m_sitePackages.unbuildable(choice.value) &&
                m_sitePackages.externals(choice.value).isEmpty())
                choice.blockedReason =
                    notesOn({{Assumption::Kind::Unavailable, choice.value}}, m_sitePackages, 1)
                        .first()
                        .message;
        }
        return option;
    }

    /// Nothing if it leaves no choice, or has many values and does not exist at present.
    std::optional<Option> variantOption(const QString& name) const {
        const Variant& variant = *m_package.variant(name);
        Option option{"variant." + name,
                      name,
                      variant.multi ? Option::Kind::Several : Option::Kind::Choice,
                      m_node.attributes.variants.value(name).join(','),
                      {},
                      variant.description,
                      {},
                      variant.location};
        if (variant.isSwitch()) {
            option.kind = Option::Kind::Flag;
            option.value = option.value == u"true" ? "true" : "false";
            option.choices = {choiceOf(option.value == u"true" ? "false" : "true")};
            return option;
        }
        QStringList values;
        for (const Variant& definition :
             filtered(m_package.variants, [&](const Variant& v) { return v.name == name; }))
            values += mapped(definition.values, &Variant::Value::text) + definition.defaults;
        values.removeDuplicates();
        option.choices = mapped(values, choiceOf);
        if (variant.range != Variant::Range::Listed)
            option.kind = Option::Kind::Choice;
        const bool fixed = values.size() == 1 && variant.range == Variant::Range::Listed;
        return fixed || option.value.isEmpty() ? std::nullopt : std::optional(option);
    }

    /// A prebuilt node may have an edge that its recipe no longer asks for.
    static Note noteOnEdge(const Package& parent, const ConcreteEdge& need, const QString& name) {
        if (!need.line)
            return {{parent.file.id()}, compose("%1 was built with %2.", parent.name, name)};
        const QString provider =
            name == need.line->spec->name ? QString() : compose(", which %1 provides", name);
        return {need.line->location,
                compose("%1 needs %2%3%4.", parent.name, need.line->spec->toText(),
                        whenText(need.line->when), provider)};
    }

    /// A shortest chain of lines from a root.
    QList<Note> whyHere() const {
        const Solution& solution = *m_outcome.solution;
        QHash<qsizetype, QList<Note>> chains;
        for (const qsizetype root : solution.roots)
            chains[root] = {};
        for (QList<qsizetype> queue = solution.roots; !chains.contains(m_place);) {
            const qsizetype parent = queue.takeFirst();
            for (const ConcreteEdge& need : solution.nodes[parent].needs) {
                if (chains.contains(need.to))
                    continue;
                const Note note = noteOnEdge(*solution.nodes[parent].package, need,
                                             solution.nodes[need.to].package->name);
                chains.insert(need.to, chains.value(parent) << note);
                queue.append(need.to);
            }
        }
        return chains[m_place];
    }

    Note whyVersion(const Option& option) const {
        const Version& version = m_node.attributes.version;
        const auto says = [&](const QString& why) {
            return Note{option.location, version.text() + why};
        };
        if (m_node.externalNode)
            return says(
                compose(" is on the host already, in %1.", m_node.externalNode->external.prefix));
        const Release& best = m_package.releases.first();
        if (option.chosen)
            return says(" follows from your choice.");
        if (m_node.prebuilt && best.version != version)
            return says(m_node.prebuilt->origin == Prebuilt::Origin::Solved
                            ? " is from a lock, or from another part of the stack."
                            : " is reused, because it has been built already.");
        if (best.version == version)
            return says(!m_sitePackages.site()[m_package.name].versions.isEmpty()
                            ? " is the site's first choice."
                        : best.preferred ? " is marked as preferred."
                                         : " is the newest release.");
        const QString blockedReason =
            findBy(option.choices, &Choice::value, best.version.text())->blockedReason;
        return says(compose(" is used, and not %1. %2", best.version.text(),
                            blockedReason.isEmpty()
                                ? "That is possible, but others would lose their defaults "
                                  "or their newest versions."
                                : QString(blockedReason).replace('\n', ' ')));
    }

    const Package& m_package;
    const Outcome& m_outcome;
    SitePackages& m_sitePackages;
    const Choices m_choices;
    const QList<UserConstraint> m_constraints;
    qsizetype m_place = -1;
    ConcreteNode m_node;
};

/// The package of this name in the outcome's solution, or null.
const Package* solvedPackage(const Outcome& outcome, const QString& name) {
    if (!outcome.solution)
        return nullptr;
    const auto nameOf = [](const ConcreteNode& node) { return node.package->name; };
    const ConcreteNode* node = findBy(outcome.solution->nodes, nameOf, name);
    return node ? node->package : nullptr;
}

/// The outcome whose request names the package, or else one whose solution has it.
const Outcome& outcomeAbout(const QString& name, const Outcomes& outcomes) {
    const auto nameOf = [](const RequestedSpec& requested) { return requested.spec->name; };
    const auto rank = [&](const std::shared_ptr<const Outcome>& outcome) {
        if (findBy(outcome->solver.request(), nameOf, name))
            return 2;
        return solvedPackage(*outcome, name) ? 1 : 0;
    };
    return **std::ranges::max_element(outcomes, {}, rank);
}

} // namespace

Result<QString> packageNameOf(const RecipeFile& recipe, const PackageLoader& loader) {
    if (isPackageFile(recipe))
        return loader.nameIn(recipe);
    if (!recipe.isSpec)
        return failure("usage", "This is a stack. Name one of its packages as well.",
                       {recipe.id()});
    const auto spec = Spec::parse(recipe.path.toUtf8());
    if (!spec)
        return failure("syntax", spec.error().message,
                       {recipe.id(), {}, 1, int(spec.error().location.span.begin) + 1});
    if (!loader.has(spec->name))
        return failure("unknown-package",
                       compose("No repository has a package called %1.%2", spec->name,
                               didYouMean(spec->name, loader.names())),
                       {recipe.id()});
    return spec->name;
}

Result<Form> recipeFormOf(const RecipeFile& file, const Problems& problems, PackageLoader& loader) {
    const SharedPackage package = CAIRN_TRY(loader.load({file}).first());
    const PackageText text = CAIRN_TRY(PackageText::of(file, loader));
    return Form{attributeGroupOf(text)} +
           mapped(DirectiveTable::all(), [&](const DirectiveTable& table) {
               return directiveGroupOf(table, *package, text, problems);
           });
}

Result<Form> formOf(const Selection& selection, Outcomes outcomes, PackageLoader& loader,
                    WarmSolvers& solvers, const Problems& problems) {
    if (isEnvironmentFile(selection.recipe))
        return stackFormOf(selection.recipe, outcomes, loader);
    const QString name = CAIRN_TRY(packageNameOf(selection.recipe, loader));
    const RecipeFile file = *loader.fileOf(name);
    CAIRN_TRY(loader.load({file}).first());
    const auto hasAnotherFile = [&](const std::shared_ptr<const Outcome>& outcome) {
        const Package* solved = solvedPackage(*outcome, name);
        return isPackageFile(selection.recipe) && solved && solved->file != file;
    };
    if (outcomes.isEmpty() || std::ranges::any_of(outcomes, hasAnotherFile)) {
        const Environment environment = Environment::of({selection.subject}, loader);
        outcomes = solveEnvironment(environment, loader);
        if (outcomes.isEmpty())
            return std::unexpected(environment.problems.value(0, {"usage", "The stack is empty."}));
    }
    const Outcome& outcome = outcomeAbout(name, outcomes);
    SitePackages sitePackages(loader, outcome.sitePackages.site(),
                              unlocked(outcome.solver.request()), outcome.sitePackages.offer());
    const Package* solved = solvedPackage(outcome, name);
    const Package* package = solved ? solved : sitePackages.package(name);
    if (!package)
        return std::unexpected(*sitePackages.faultOf(name));
    Form form = FormMaker(selection.subject, *package, outcome, sitePackages).make(solvers);
    if (const auto external = externalOptionOf(selection.subject, name, loader.context()))
        form.first().options.append(*external);
    return selection.recipe.isSpec ? form : CAIRN_TRY(recipeFormOf(file, problems, loader)) + form;
}

} // namespace cairn::spack
