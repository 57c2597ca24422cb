#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/solve/checker.h"
#include "core/spack/solve/outcome.h"
#include "tests/core/spack/package_suite.h"
#include "tests/core/spack/site_world.h"

namespace cairn::test {

/// CAIRN_WORLDS in the environment asks for more seeds.
class SiteWorldsTest : public PackageSuite {
    Q_OBJECT

    template <typename Names>
    static int indexIn(const Names& names, const QString& name) {
        return int(std::ranges::find(names, name) - names.begin());
    }

    /// Puts a node into the graph, with all that it binds.
    static void place(SiteWorld::Graph& graph, const SiteWorld& world,
                      const spack::Solution& solution, qsizetype index) {
        const spack::ConcreteNode& node = solution.nodes[index];
        const int package = node.package->name.mid(1).toInt();
        const bool isFixed = node.externalNode || node.prebuilt;
        SiteWorld::Node& own = graph[package];
        if (isFixed)
            own = world.fixedNode(package,
                                  node.prebuilt ? node.hash : node.externalNode->external.prefix);
        else
            own = {SiteWorld::Node::Kind::Built, 2 - node.attributes.version.text().toInt(),
                   indexIn(SiteWorld::targets, node.platform.target),
                   int(node.platform.os == u"other9")};
        for (const spack::ConcreteEdge& need : node.needs) {
            const spack::ConcreteNode& other = solution.nodes[need.to];
            if (!need.virtuals.isEmpty())
                own.compiler = indexIn(SiteWorld::compilers,
                                       other.package->name + '@' + other.attributes.version.text());
            else if (!isFixed || need.uses.testFlag(spack::Use::Link))
                place(graph, world, solution, need.to);
        }
    }

    void count(const SiteWorld::Graph& graph) {
        using enum SiteWorld::Node::Kind;
        const auto has = [&](SiteWorld::Node::Kind kind) {
            return std::ranges::contains(graph, kind, &SiteWorld::Node::kind);
        };
        m_seen["partly reused"] += int(has(Stored) && has(Built));
        m_seen["external"] += int(has(External));
        const bool areBuilt = graph[0].kind == Built && graph[1].kind == Built;
        m_seen["two targets"] += int(areBuilt && graph[0].target != graph[1].target);
        m_seen["two compilers"] += int(areBuilt && graph[0].compiler != graph[1].compiler);
    }

private slots:
    void theSolverAgrees_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(200, qEnvironmentVariableIntValue("CAIRN_WORLDS"));
             ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void theSolverAgrees() {
        QFETCH(int, seed);
        const SiteWorld world(seed);
        here->write("packages.yaml", world.configuration());
        add("gcc", "tags = ['compiler']\nversion('14')\nversion('4.7')\nprovides('c')");
        add("llvm", "tags = ['compiler']\nversion('18')\nprovides('c')");
        for (int package = 0; package < SiteWorld::size; ++package)
            add('p' + QByteArray::number(package), world.bodyOf(package));
        const Snapshot now = snapshot();
        HostFacts facts = now.facts();
        facts.ofEcosystems.set(world.host());
        spack::PackageCache packageCache(std::make_shared<Reader>(here->path("cache.sqlite")));
        spack::PackageLoader loader(packageCache,
                                    {std::make_shared<Catalog>(now.catalog()), facts});
        const auto environment = spack::Environment::of({RecipeFile::typed(world.spec())}, loader);
        const auto outcome = spack::solveEnvironment(environment, loader).first();
        const auto least = world.leastCosts();
        QVERIFY2(outcome->solution.has_value() == least.has_value(), qPrintable(world.spec()));
        spack::Solver& solver = outcome->solver;
        QCOMPARE(solver.feasibility().conflictIn(solver.wholeRequest()).isEmpty(),
                 least.has_value());
        if (!least) {
            ++m_seen["refused"];
            return;
        }
        const spack::Solution& solution = *outcome->solution;
        QCOMPARE(faultsIn(solution, solver.request(), outcome->sitePackages), QStringList());
        SiteWorld::Graph graph;
        place(graph, world, solution, solution.roots.first());
        QVERIFY2(world.costsOf(graph), qPrintable("Not a solution of " + world.spec()));
        QCOMPARE(*world.costsOf(graph), *least);
        count(graph);
    }

    void everyKindOfOutcomeCameUp() {
        for (const char* kind :
             {"refused", "partly reused", "external", "two targets", "two compilers"})
            QVERIFY2(m_seen[kind] >= 3, kind);
    }

private:
    QMap<QString, int> m_seen;
};

CAIRN_SUITE(SiteWorldsTest)

} // namespace cairn::test

#include "site_worlds_test.moc"
