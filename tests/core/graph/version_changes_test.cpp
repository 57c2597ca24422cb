#include "core/base/lists.h"
#include "core/graph/version_changes.h"
#include "tests/support/test.h"

namespace cairn::test {

class VersionChangesTest : public Suite {
    Q_OBJECT

    static Node node(const QString& name, const QString& version, const QList<Edge>& edges = {},
                     const QString& flavour = "GCC-1") {
        const QString id = name + '-' + version + flavour;
        return {.id = id,
                .name = name,
                .version = version,
                .flavour = flavour,
                .file = RecipeFile{"/r", {}, id},
                .edges = edges};
    }

    static QString textOf(const VersionChange& change) {
        return change.key + ' ' + change.from + '>' + change.to;
    }

    /// Two applications, each with the library in a version of its own.
    static Graph twoUsers(const QString& first, const QString& second) {
        if (first == second)
            return {{node("lib", first), node("a", "1", {{0}}), node("b", "1", {{0}})}, {1, 2}};
        return {
            {node("lib", first), node("lib", second), node("a", "1", {{0}}), node("b", "1", {{1}})},
            {2, 3}};
    }

private slots:
    void eachVersionIsPairedWithItsSuccessor() {
        const Graph before{{node("zlib", "1", {}, {}), node("zlib", "1"), node("Python", "2.7"),
                            node("Python", "3.1"), node("same", "1")}};
        const Graph after{{node("zlib", "1", {}, {}), node("zlib", "2"), node("Python", "3.2"),
                           node("Python", "2.8"), node("same", "1", {}, "GCC-2")}};
        QCOMPARE(mapped(versionChanges(before, after, {}), textOf),
                 (QStringList{"Python/2.7 2.7>2.8", "Python/3.1 3.1>3.2", "zlib 1>2"}));
    }

    void whatDependsOnAChangeIsRebuilt() {
        const Graph graph{{node("lib", "1"), node("other", "1"), node("mid", "1", {{0}}),
                           node("top", "1", {{1}, {2}})}};
        QCOMPARE(mapped(rebuildsBetween(graph, graph, {{*graph.nodes[2].file}}), &Node::name),
                 (QStringList{"mid", "top"}));
    }

    void aChangeInOnePlaceIsFound() {
        const Graph before = twoUsers("1", "1");
        QCOMPARE(textOf(partialChangeBetween(before, twoUsers("1", "2")).value()), "lib/1 1>2");
        QVERIFY(!partialChangeBetween(before, twoUsers("2", "2")));
        Graph missing = twoUsers("2", "2");
        missing.nodes[0].state = Node::State::Missing;
        QCOMPARE(textOf(partialChangeBetween(before, missing).value()), "lib 1>2");
    }
};

CAIRN_SUITE(VersionChangesTest)

} // namespace cairn::test

#include "version_changes_test.moc"
