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

    void checkExplanation(const ToyWorld& world) {
        const Snapshot now = snapshot();
        spack::PackageCache packageCache(std::make_shared<Reader>(here->path("cache.sqlite")));
        spack::PackageLoader loader(packageCache,
                                    {std::make_shared<Catalog>(now.catalog()), now.facts()});
        const auto outcome =
            spack::solveEnvironment(
                spack::Environment::of({RecipeFile::typed(world.spec())}, loader), loader)
                .first();
        spack::Solver& solver = outcome->solver;
        QSet<QString> blamed;
        for (const Assumption& assumption : solver.feasibility().conflictIn(solver.wholeRequest()))
            blamed.insert(nameOf(assumption, constraintsOf(solver.request())));
        const QByteArray listed = blamed.values().join(", ").toUtf8();
        QVERIFY2(world.assumptions().contains(blamed), listed);
        QVERIFY2(!world.isPossible(blamed), listed);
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
        for (int seed = 1; seed <= std::max(60, qEnvironmentVariableIntValue("CAIRN_WORLDS"));
             ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void theSolverAgrees() {
        QFETCH(int, seed);
        const ToyWorld world(seed);
        for (int package = 0; package < ToyWorld::size; ++package)
            add('p' + QByteArray::number(package), world.bodyOf(package));
        const Resolution resolution = check(world.spec());
        QVERIFY2(resolution.solvable() == world.isPossible(world.assumptions()),
                 qPrintable(world.spec() + ": " + summary(resolution)));
        if (!resolution.solvable()) {
            ++m_refused;
            return checkExplanation(world);
        }
        ++m_solved;
        const int version = resolution.graph.nodes.last().version.toInt();
        for (int newer = version + 1; newer <= 3; ++newer)
            QVERIFY(!world.isPossible(world.assumptions() + QSet{compose("try p0 @%1", newer)}));
        checkOptions(world);
    }

    void bothVerdictsWereCommon() { QVERIFY(m_solved >= 10 && m_refused >= 10); }

private:
    int m_solved = 0;
    int m_refused = 0;
};

CAIRN_SUITE(BruteForceTest)

} // namespace cairn::test

#include "brute_force_test.moc"
