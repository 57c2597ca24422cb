#include "core/base/lists.h"
#include "tests/support/test.h"

namespace cairn::test {

class ResolvingTest : public Suite {
    Q_OBJECT

    /// GCCcore, GCC, gompi, gfbf and foss, tied together as upstream ties them.
    void addGeneration(const QByteArray& year, const QByteArray& gcc) {
        const QByteArray compiler = "('GCC', '" + gcc + "')";
        here->add("GCCcore", gcc);
        here->add("GCC", gcc, "dependencies = [('GCCcore', version)]");
        here->add("MPI", "5", {}, "GCC/" + gcc);
        const QByteArray withMpi =
            "dependencies = [" + compiler + ", ('MPI', '5', '', " + compiler + ")]";
        here->add("gompi", year, withMpi);
        here->add("gfbf", year, "dependencies = [" + compiler + ']');
        here->add("foss", year, withMpi);
    }

    Resolution check(const RecipeFile& file) { return here->snapshot().check({file}); }

    static QStringList directOf(const Resolution& resolution) {
        const Graph& graph = resolution.graph;
        return mapped(graph.nodes[graph.roots.first()].edges,
                      [&](const Edge& e) { return graph.nodes[e.to].module; });
    }

private slots:
    void dependenciesAreSoughtDownTheHierarchy() {
        addGeneration("2025a", "14");
        for (const char* toolchain : {"gompi/2025a", "gfbf/2025a", "GCCcore/14"})
            here->add("near", "1", {}, toolchain);
        here->add("maths", "1", {}, "gfbf/2025a");
        here->add("low", "1", {}, "GCCcore/14");
        const auto resolution = check(
            here->add("app", "1", "dependencies = [('near', '1'), ('maths', '1'), ('low', '1')]",
                      "foss/2025a"));
        QCOMPARE(linesAndCodes(resolution.problems), QStringList());
        QCOMPARE(directOf(resolution), (QStringList{"foss/2025a", "near/1-gompi-2025a",
                                                    "maths/1-gfbf-2025a", "low/1-GCCcore-14"}));
    }

    void anUnchangedRecipeFollowsAChangeOfItsToolchain() {
        for (const char* version : {"11", "12"}) {
            here->add("CUDA", version);
            here->add("lib", version);
        }
        const RecipeFile toolchain = here->add("own", "1", "dependencies = [('CUDA', '11')]");
        const RecipeFile app =
            here->add("app", "1", "dependencies = [('lib', '%(cudaver)s', '', SYSTEM)]", "own/1");
        const Snapshot snapshot = here->snapshot();
        const QByteArray edited = easyconfig("own", "1", "dependencies = [('CUDA', '12')]");
        QCOMPARE(directOf(snapshot.resolve({app})).last(), "lib/11");
        QCOMPARE(directOf(snapshot.withDraft(toolchain, edited).resolve({app})).last(), "lib/12");
        QCOMPARE(directOf(snapshot.resolve({app})).last(), "lib/11");
    }

    void theSystemToolchainIsNotSearchedUnasked() {
        here->add("GCCcore", "14");
        here->add("tool", "1");
        const auto problems =
            check(here->add("app", "1", "dependencies = [('tool', '1')]", "GCCcore/14")).problems;
        QCOMPARE(linesAndCodes(problems), QStringList{"7: missing-dependency"});
        QCOMPARE(problems[0].message,
                 "No recipe for tool 1 (GCCcore 14). Nearest: tool 1 (system).");
    }

    void aSitesToolchainLeadsToTheKnownOnes() {
        addGeneration("2025a", "14");
        here->add("ours", "1", "dependencies = [('GCC', '14')]");
        here->add("low", "1", {}, "GCCcore/14");
        QCOMPARE(directOf(check(here->add("app", "1", "dependencies = [('low', '1')]", "ours/1")))
                     .last(),
                 "low/1-GCCcore-14");
    }

    void archivedRecipesAreNotUsed() {
        here->write("__archive__/o/old/old-1.eb", easyconfig("old", "1"));
        QVERIFY(!check(here->add("app", "1", "dependencies = [('old', '1')]")).solvable());
    }

    void everyMissingRecipeIsNamedInOnePass() {
        here->add("CUDA", "11.4.1");
        here->add("NVHPC", "22.7");
        const auto resolution = check(
            here->add("app", "1",
                      "dependencies = [\n('nothing', '1'),\n('CUDAcore', '11.4.1', '', SYSTEM),\n]",
                      "NVHPC/21.9"));
        QCOMPARE(linesAndCodes(resolution.problems),
                 (QStringList{"6: missing-toolchain", "8: missing-dependency",
                              "9: missing-dependency"}));
        QCOMPARE(mapped(resolution.problems[0].fixes, &Fix::title),
                 (QStringList{"Use NVHPC 22.7", "Use the system toolchain"}));
        QCOMPARE(resolution.problems[2].message,
                 "No recipe for CUDAcore 11.4.1. Nearest: CUDA 11.4.1.");
        QCOMPARE(mapped(resolution.graph.nodes, [](const Node& n) { return nameOf(n.state); }),
                 (QStringList{"missing", "missing", "missing", "broken"}));
    }

    void suggestionsAreOthersAndEachComesOnce() {
        here->add("app", "2");
        const RecipeFile app = here->add("app", "3", "builddependencies = [('app', '1')]");
        QCOMPARE(here->snapshot().withFolderOf(app).check({app}).problems[0].message,
                 "No recipe for app 1. Nearest: app 2.");
    }

    void aConflictShowsBothPathsOnce() {
        addGeneration("2025a", "14");
        here->add("GCCcore", "13");
        here->add("tool", "1", {}, "GCCcore/13");
        here->add("tool", "2", {}, "GCCcore/14");
        here->add("app", "1", "builddependencies = [('tool', '1', '', ('GCCcore', '13'))]",
                  "gompi/2025a");
        const auto problems =
            check(here->add("top", "1", "dependencies = [('app', '1')]", "gompi/2025a")).problems;
        QCOMPARE(linesAndCodes(problems), QStringList{"7: conflict"});
        QCOMPARE(problems[0].message,
                 "GCCcore is needed as both 13 (by tool/1-GCCcore-13 → GCCcore/13) and 14 (by "
                 "gompi/2025a → GCC/14 → GCCcore/14). Only one can be loaded.");
        QCOMPARE(problems[0].related[0].location.line, 6);
        QCOMPARE(mapped(problems[0].fixes, &Fix::title), QStringList{"Use tool 2 (GCCcore 14)"});
    }

    void whatIsNeverLoadedTogetherIsNoConflict() {
        here->add("tool", "1");
        here->add("tool", "2", "builddependencies = [('tool', '1')]");
        here->add("lib", "1", "builddependencies = [('tool', '1')]");
        here->add("Java", "17.0.6");
        here->add("Java", "17", "dependencies = [('Java', '17.0.6')]", "system", "ModuleRC");
        const auto app =
            here->add("app", "1", "dependencies = [('lib', '1'), ('tool', '2'), ('Java', '17')]");
        QCOMPARE(linesAndCodes(check(app).problems), QStringList());
    }

    void aCycleIsNamedInFull() {
        here->add("b", "1", "dependencies = [('c', '1')]");
        here->add("c", "1", "dependencies = [('a', '1')]");
        const auto resolution = check(here->add("a", "1", "dependencies = [('b', '1')]"));
        QCOMPARE(linesAndCodes(resolution.problems), QStringList{"7: cycle"});
        VERIFY_HAS(resolution.problems[0].message, "a/1 → b/1 → c/1 → a/1");
        QCOMPARE(resolution.graph.nodes.size(), 3);
    }

    void aBrokenRecipeKeepsItsGraph() {
        here->add("lib", "1");
        for (const QByteArray broken : {"configopts = 'unclosed\n", "configopts = 1 / 0\n"}) {
            const auto resolution =
                check(here->add("app", "1", broken + "dependencies = [\n  ('lib', '1'),\n]\n"));
            QCOMPARE(resolution.problems.size(), 1);
            QCOMPARE(directOf(resolution), QStringList{"lib/1"});
        }
    }

    void aFileThatDescribesSomethingElseIsReported() {
        here->write("lib-1.eb", easyconfig("lib", "2"));
        QCOMPARE(
            linesAndCodes(check(here->add("app", "1", "dependencies = [('lib', '1')]")).problems),
            QStringList{"3: misnamed-recipe"});
    }
};

CAIRN_SUITE(ResolvingTest)

} // namespace cairn::test

#include "resolving_test.moc"
