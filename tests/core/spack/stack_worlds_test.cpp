#include "core/base/lists.h"
#include "core/spack/solve/checker.h"
#include "core/spack/solve/outcome.h"
#include "tests/core/spack/package_suite.h"
#include "tests/core/spack/stack_world.h"

#include <ranges>

namespace cairn::test {

/// Follows the solves of a stack one by one, and holds each to brute force. CAIRN_WORLDS in the
/// environment asks for more seeds.
class StackWorldsTest : public PackageSuite {
    Q_OBJECT

    using Kind = StackWorld::Node::Kind;
    using Roots = QList<StackWorld::Root>;

    /// Every node but an external has its hash, so that a later solve can be offered the node.
    static StackWorld::Graph graphOf(const spack::Solution& solution) {
        StackWorld::Graph graph;
        const auto hashOf = [](const spack::ConcreteNode& node) {
            return node.externalNode ? QString() : node.hash;
        };
        const auto placeOf = [](const spack::ConcreteNode& node) {
            return node.package->name.mid(1).toInt();
        };
        for (const spack::ConcreteNode& node : solution.nodes) {
            if (node.package->name == u"gcc")
                continue;
            StackWorld::Node& own = graph[placeOf(node)];
            own = {node.prebuilt ? Kind::Reused : Kind::Built,
                   2 - node.attributes.version.text().toInt(),
                   node.attributes.variants["fast"].contains(u"true"), false, hashOf(node)};
            if (node.externalNode)
                own.kind = Kind::External;
            for (const spack::ConcreteEdge& need : node.needs) {
                const spack::ConcreteNode& other = solution.nodes[need.to];
                if (need.virtuals.isEmpty())
                    own.linked[placeOf(other)] = hashOf(other);
                else
                    own.hasBuiltCompiler = !other.externalNode;
            }
        }
        return graph;
    }

    static void offer(StackWorld::Offer& offer, const StackWorld::Graph& graph) {
        for (auto [offered, node] : std::views::zip(offer.nodes, graph)) {
            if (node.hash.isEmpty())
                continue;
            offered.append(node);
            offered.last().kind = Kind::Reused;
        }
    }

    static Roots rootsOf(const spack::Outcome& outcome, const Roots& all) {
        return filtered(all, [&](const StackWorld::Root& root) {
            return std::ranges::any_of(outcome.solver.request(), [&](const auto& requested) {
                return requested.source.text == root.text().toUtf8();
            });
        });
    }

    void checkSolve(const StackWorld& world, spack::Outcome& outcome, const Roots& roots,
                    const StackWorld::Offer& offered) {
        const auto least = world.leastCosts(roots, offered);
        QVERIFY2(outcome.solution.has_value() == least.has_value(), world.stack());
        if (!least) {
            ++m_seen["refused"];
            return;
        }
        QCOMPARE(faultsIn(*outcome.solution, outcome.solver.request(), outcome.sitePackages),
                 QStringList());
        const StackWorld::Graph graph = graphOf(*outcome.solution);
        QCOMPARE(world.costsOf(graph, roots).value_or(QList<int>()), *least);
        for (const auto [package, node] : std::views::enumerate(graph)) {
            if (node.kind == Kind::Reused)
                QVERIFY(findBy(offered.nodes[package], &StackWorld::Node::hash, node.hash));
            if (node.kind == Kind::Built)
                QVERIFY(!node.hasBuiltCompiler || offered.hasBuiltCompiler);
            m_seen["reused"] += int(node.kind == Kind::Reused);
            m_seen["built compiler"] += int(node.hasBuiltCompiler);
            m_seen["propagated"] +=
                int(node.isFast && !findBy(roots, &StackWorld::Root::package, package));
        }
        for (const spack::ConcreteNode& node : std::as_const(outcome.solution->nodes)) {
            if (!node.externalNode || node.package->name != u"p2")
                continue;
            QCOMPARE(node.externalNode->external.prefix, StackWorld::prefixOfModule);
            ++m_seen["external"];
        }
    }

    /// Each root must be in one solve, and each round must hold as many roots as it can.
    void checkGroup(const StackWorld& world, const StackWorld::Group& group,
                    const spack::Outcomes& outcomes, StackWorld::Offer offered) {
        Roots left = group.roots;
        for (const auto& outcome : outcomes) {
            const Roots roots = rootsOf(*outcome, left);
            QCOMPARE(roots.size(), outcome->solver.request().size());
            QCOMPARE(roots.size(), world.solvesInRounds()
                                       ? std::max(1, world.mostTogether(left, offered))
                                       : left.size());
            checkSolve(world, *outcome, roots, offered);
            left.removeIf([&](const StackWorld::Root& root) { return roots.contains(root); });
            if (!outcome->solution)
                continue;
            // As in Spack, a later round gets even the build dependencies of an earlier round.
            const StackWorld::Graph graph = graphOf(*outcome->solution);
            offer(offered, graph);
            offered.hasBuiltCompiler |=
                std::ranges::any_of(graph, &StackWorld::Node::hasBuiltCompiler);
            m_seen["later round"] += int(outcome != outcomes.first());
        }
        QVERIFY(left.isEmpty());
    }

private slots:
    void theSolverAgrees_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(120, qEnvironmentVariableIntValue("CAIRN_WORLDS"));
             ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void theSolverAgrees() {
        QFETCH(int, seed);
        const StackWorld world(seed);
        here->write("packages.yaml", world.configuration());
        add("gcc", "tags = ['compiler']\nversion('14')\nversion('12')\nprovides('c')\n"
                   "depends_on('c', type='build')");
        for (int package = 0; package < StackWorld::size; ++package)
            add('p' + QByteArray::number(package), world.bodyOf(package));
        const RecipeFile stack = here->write("spack.yaml", world.stack());
        const Snapshot now = snapshot();
        HostFacts facts = now.facts();
        facts.ofEcosystems.set(StackWorld::host());
        spack::PackageCache packageCache(std::make_shared<Reader>(here->path("cache.sqlite")));
        spack::PackageLoader loader(packageCache,
                                    {std::make_shared<Catalog>(now.catalog()), facts});
        const spack::Outcomes outcomes =
            spack::solveEnvironment(spack::Environment::of({stack}, loader), loader);
        const auto outcomesOf = [&](const QString& group) {
            return filtered(outcomes, [&](const auto& outcome) { return outcome->group == group; });
        };
        const auto isRefused = [](const auto& outcome) { return !outcome->solution; };
        for (const StackWorld::Group& group : world.groups()) {
            const spack::Outcomes base = outcomesOf(group.needs.contains(u"base") ? "base" : "");
            if (std::ranges::any_of(base, isRefused)) {
                QVERIFY(outcomesOf(group.name).isEmpty());
                continue;
            }
            StackWorld::Offer offered{.hasBuiltCompiler = group.needs.contains(u"tools")};
            for (const auto& outcome : base)
                offer(offered, graphOf(*outcome->solution));
            checkGroup(world, group, outcomesOf(group.name), offered);
        }
    }

    void everyKindOfOutcomeCameUp() {
        for (const char* kind :
             {"refused", "reused", "built compiler", "propagated", "external", "later round"})
            QVERIFY2(m_seen[kind] >= 3, kind);
    }

private:
    QMap<QString, int> m_seen;
};

CAIRN_SUITE(StackWorldsTest)

} // namespace cairn::test

#include "stack_worlds_test.moc"
