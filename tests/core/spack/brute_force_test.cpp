#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/solve/outcome.h"
#include "tests/core/spack/package_suite.h"
#include "tests/core/spack/toy_world.h"

namespace cairn::test {

using spack::Assumption;

/// CAIRN_WORLDS in the environment asks for more seeds.
class BruteForceTest : public PackageSuite {
    Q_OBJECT

    /// As a ToyWorld has it.
    static QString nameOf(const Assumption& assumption,
                          const QList<spack::UserConstraint>& constraints) {
        using enum Assumption::Kind;
        if (const spack::UserConstraint* constraint =
                findBy(constraints, &spack::UserConstraint::assumption, assumption))
            return "wish " + assumption.package +
                   (assumption.kind == Presence ? QString() : ' ' + constraint->toText());
        const QMap<Assumption::Kind, QString> words{
            {Needs, "needs"},      {Constrains, "constrains"},   {Conflict, "conflict"},
            {OnlyNeeds, "only"},   {Requirement, "requirement"}, {OneProvider, "provider"},
            {Provides, "provides"}};
        QString name = words[assumption.kind] + ' ' + assumption.package;
        if (const auto* line = static_cast<const spack::Directive*>(assumption.subject))
            return compose("%1:%2", name, line->location.line);
        return assumption.kind == Provides ? name : (name + ' ' + assumption.name).simplified();
    }

    static QSet<QString> without(QSet<QString> names, const QString& start) {
        names.removeIf([&](const QString& name) { return name.startsWith(start); });
        return names;
    }

    /// As ToyWorld::solutions() has them.
    static QStringList factsOf(const spack::Solution& solution) {
        const auto label = [](const spack::ConcreteNode& node) {
            QString text = compose("%1%2@%3", node.externalNode ? "external " : "",
                                   node.package->name, node.attributes.version.text());
            for (const QString name : {"a", "b"}) {
                if (node.attributes.variants.contains(name))
                    text += (node.attributes.variants[name].first() == u"true" ? '+' : '~') + name;
            }
            return text;
        };
        QStringList facts{"root " + label(solution.nodes[solution.roots.first()])};
        for (const spack::ConcreteNode& node : solution.nodes) {
            for (const spack::ConcreteEdge& edge : node.needs) {
                const QString target = label(solution.nodes[edge.to]);
                if (edge.uses.testFlag(spack::Use::Build))
                    facts.append(label(node) + " builds with " + target);
                if (edge.uses.testFlag(spack::Use::Link))
                    facts.append(label(node) + " links " + target);
                if (edge.virtuals.contains(u"api"))
                    facts.append(target + " provides api");
            }
        }
        facts.sort();
        facts.removeDuplicates();
        return facts;
    }

    void checkCosts(const ToyWorld& world, const spack::Solution& solution) {
        const QStringList facts = factsOf(solution);
        const auto& all = world.solutions();
        QVERIFY2(all.contains(facts), qPrintable("Not a solution: " + facts.join(", ")));
        const QList<int> best = std::ranges::min(all.values());
        QVERIFY2(all[facts] == best,
                 qPrintable(compose("%1: %2 costs more than %3", world.spec(), facts.join(", "),
                                    all.key(best).join(", "))));
        const auto isTool = [](const auto& node) { return node.package->name == u"p3"; };
        if (std::ranges::count_if(solution.nodes, isTool) > 1)
            ++m_withDuplicates;
        if (facts.join(' ').contains(u"external"))
            ++m_withExternals;
    }

    void checkOutcome(const ToyWorld& world, ToyWorld::Kind kind) {
        const Snapshot now = snapshot();
        spack::PackageCache packageCache(std::make_shared<Reader>(here->path("cache.sqlite")));
        spack::PackageLoader loader(packageCache,
                                    {std::make_shared<Catalog>(now.catalog()), now.facts()});
        const auto outcome =
            spack::solveEnvironment(
                spack::Environment::of({RecipeFile::typed(world.spec())}, loader), loader)
                .first();
        QCOMPARE(outcome->solution.has_value(), !world.solutions().isEmpty());
        if (outcome->solution)
            checkCosts(world, *outcome->solution);
        else
            checkExplanation(world, kind, outcome->solver);
    }

    /// A toy world cannot switch off the rules that limit the nodes of one package. So a core is
    /// checked for needless members only in plain worlds, where those rules never apply.
    void checkExplanation(const ToyWorld& world, ToyWorld::Kind kind, spack::Solver& solver) {
        using enum Assumption::Kind;
        const bool isPlain = kind == ToyWorld::Kind::Plain;
        QSet<QString> blamed;
        for (const Assumption& assumption :
             solver.feasibility().conflictIn(solver.wholeRequest())) {
            if (isPlain || (assumption.kind != OneNode && assumption.kind != Unified))
                blamed.insert(nameOf(assumption, constraintsOf(solver.request())));
        }
        const QByteArray listed = blamed.values().join(", ").toUtf8();
        QVERIFY2(world.assumptions().contains(blamed), listed);
        QVERIFY2(!world.isPossible(blamed), listed);
        if (!isPlain)
            return;
        for (const QString& name : blamed - QSet<QString>{"wish p0"}) {
            // What is asked of a dependency goes with it.
            const QSet<QString> fewer = without(blamed - QSet{name}, name + ' ');
            QVERIFY2(world.isPossible(fewer), name.toUtf8() + " is needless in " + listed);
        }
    }

    void checkOptions(const ToyWorld& world) {
        QList<Option> options;
        const auto groups = formIn(snapshot(), {RecipeFile::typed(world.spec())});
        for (const OptionGroup& group : groups)
            options +=
                filtered(group.options, [](const Option& o) { return o.key.startsWith('v'); });
        QCOMPARE(options.size(), 3);
        for (const Option& option : std::as_const(options)) {
            for (const Choice& choice : option.choices) {
                const bool isVersion = option.key == u"version";
                const QString text = isVersion
                                         ? '@' + choice.value
                                         : (choice.value == u"true" ? '+' : '~') + option.label;
                const QSet<QString> others =
                    isVersion ? without(world.assumptions(), "wish p0 @")
                              : world.assumptions() - QSet<QString>{"wish p0 +" + option.label,
                                                                    "wish p0 ~" + option.label};
                QVERIFY2((choice.blockedReason.isEmpty() || choice.changesDefaults) ==
                             world.isPossible(others + QSet<QString>{"try p0 " + text}),
                         qPrintable(text + ": " + choice.blockedReason));
                if (!choice.remedy.title.isEmpty())
                    QVERIFY2(check(choice.remedy.value).solvable(),
                             qPrintable(choice.remedy.value));
            }
        }
    }

private slots:
    void theSolverAgrees_data() {
        QTest::addColumn<int>("seed");
        QTest::addColumn<ToyWorld::Kind>("kind");
        for (int seed = 1; seed <= std::max(60, qEnvironmentVariableIntValue("CAIRN_WORLDS"));
             ++seed) {
            QTest::addRow("plain %d", seed) << seed << ToyWorld::Kind::Plain;
            QTest::addRow("externals %d", seed) << seed << ToyWorld::Kind::Externals;
            QTest::addRow("duplicates %d", seed) << seed << ToyWorld::Kind::Duplicates;
        }
    }

    void theSolverAgrees() {
        QFETCH(int, seed);
        QFETCH(ToyWorld::Kind, kind);
        const ToyWorld world(seed, kind);
        here->write("packages.yaml", world.configuration());
        for (int package = 0; package < ToyWorld::size; ++package)
            add('p' + QByteArray::number(package), world.bodyOf(package));
        const Resolution resolution = check(world.spec());
        QVERIFY2(resolution.solvable() == world.isPossible(world.assumptions()),
                 qPrintable(world.spec() + ": " + summary(resolution)));
        checkOutcome(world, kind);
        if (!resolution.solvable()) {
            ++m_refused;
            return;
        }
        ++m_solved;
        checkOptions(world);
    }

    void everyKindOfOutcomeCameUp() {
        QCOMPARE_GE(m_solved, 30);
        QCOMPARE_GE(m_refused, 30);
        QCOMPARE_GE(m_withExternals, 10);
        QCOMPARE_GE(m_withDuplicates, 1);
    }

private:
    int m_solved = 0;
    int m_refused = 0;
    int m_withExternals = 0;
    int m_withDuplicates = 0;
};

CAIRN_SUITE(BruteForceTest)

} // namespace cairn::test

#include "brute_force_test.moc"
