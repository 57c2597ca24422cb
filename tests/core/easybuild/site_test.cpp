#include "core/base/lists.h"
#include "core/easybuild/resolve/easystack.h"
#include "core/model/host_settings.h"
#include "tests/support/test.h"

namespace cairn::test {

class SiteTest : public Suite {
    Q_OBJECT

    Resolution resolve(const RecipeFile& file, const EasyBuildSettings& settings) {
        HostFacts facts = HostFacts::ofThisMachine();
        facts.ofEcosystems.set(easybuild::SiteEasyBuild::declaredIn({.easybuild = settings}));
        return here->snapshot().withFacts(facts).resolve({file});
    }

    static QString modulesOf(const Resolution& resolution) {
        return mapped(resolution.graph.nodes, &Node::module).join(' ');
    }

    void addToolchains() {
        here->add("GCCcore", "1");
        here->add("GCC", "1", "dependencies = [('GCCcore', '1')]");
        here->add("z", "2", {}, "GCC/1");
        here->add("z", "2", {}, "GCCcore/1");
    }

private slots:
    void settingsChangeTheGraph_data() {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("modules");
        const QString with = "GCCcore/1 GCC/1 z/2-GCC-1 app/1-GCC-1";
        const QString without = "GCCcore/1 GCC/1 app/1-GCC-1";
        QTest::newRow("none") << "" << with;
        QTest::newRow("filtered") << "filter-deps=y,z" << without;
        QTest::newRow("one version") << "filter-deps=z=2.0" << without;
        QTest::newRow("in a range") << "filter-deps=z=[2:3[" << without;
        QTest::newRow("at an open start") << "filter-deps=z=]2:" << with;
        QTest::newRow("at an open end") << "filter-deps=z=:2[" << with;
        QTest::newRow("hidden") << "hide-deps=z hide-toolchains=GCC"
                                << "GCCcore/1 GCC/.1 z/.2-GCC-1 app/1-GCC-1";
        QTest::newRow("minimal") << "minimal-toolchains"
                                 << "GCCcore/1 GCC/1 z/2-GCCcore-1 app/1-GCC-1";
        QTest::newRow("down to the system") << "minimal-toolchains add-system-to-minimal-toolchains"
                                            << "GCCcore/1 GCC/1 z/2 app/1-GCC-1";
        QTest::newRow("hierarchical")
            << "module-naming-scheme=HierarchicalMNS"
            << "Core/GCCcore/1 Core/GCC/1 Compiler/GCC/1/z/2 Compiler/GCC/1/app/1";
    }

    void settingsChangeTheGraph() {
        QFETCH(QString, settings);
        addToolchains();
        here->add("z", "2");
        const Resolution resolution =
            resolve(here->add("app", "1", "dependencies = [('z', '2')]", "GCC/1"),
                    {.settings = settings.split(' ', Qt::SkipEmptyParts)});
        QCOMPARE(linesAndCodes(resolution.problems), QStringList());
        QTEST(modulesOf(resolution), "modules");
    }

    void twoRecipesCannotShareAModule() {
        addToolchains();
        here->add("gfbf", "1", "dependencies = [('GCC', '1')]");
        here->add("z", "2", {}, "gfbf/1");
        const RecipeFile stack = here->write("s.yaml", "easyconfigs: [z-2-GCC-1, z-2-gfbf-1]");
        QCOMPARE(
            linesAndCodes(
                resolve(stack, {.settings = {"module-naming-scheme=HierarchicalMNS"}}).problems),
            QStringList{"6: same-module"});
    }

    void aToolchainOfTheSiteIsInferredOrDeclared() {
        addToolchains();
        here->add("ours", "1", "dependencies = [('GCC', '1'), ('cray-mpich/8', EXTERNAL_MODULE)]");
        const RecipeFile app = here->add("app", "1", "dependencies = [('z', '2')]", "ours/1");
        VERIFY_HAS(modulesOf(resolve(app, {})), "z/2-GCC-1");
        VERIFY_HAS(modulesOf(resolve(app, {.toolchains = {"ours=GCCcore"}})), "z/2-GCCcore-1");
    }

    void recipesSeeTheVariablesThatTheHostDeclares() {
        here->add("z", "2");
        const RecipeFile app =
            here->add("app", "1", "import os\ndependencies = [('z', os.environ['Z'])]");
        QCOMPARE(linesAndCodes(resolve(app, {}).problems), QStringList{"8: evaluation"});
        const Resolution resolution = resolve(app, {.recipeVariables = {"Z=2"}});
        QCOMPARE(linesAndCodes(resolution.problems), QStringList());
        QCOMPARE(modulesOf(resolution), "z/2 app/1");
    }

    void theOptionsOfAnEntryReachWhatItIsFirstToNeed() {
        here->add("a", "1");
        here->add("b", "1");
        here->add("c", "1", "dependencies = [('a', '1'), ('b', '1')]");
        const Resolution resolution = resolve(here->write("s.yaml", R"(easyconfigs:
  - a-1
  - c-1:
      options:
        accept-eula-for: [CUDA, cuDNN]
        robot: true
        rebuild: true
        hide-deps: a
        skip-tset-step: true
)"),
                                              {});
        const Snapshot snapshot = here->snapshot();
        const auto roots =
            easybuild::readEasystack(here->file("s.yaml"), {*snapshot.reader(), snapshot.context()})
                .roots();
        const easybuild::EbSettings options{{"accept-eula-for", "CUDA,cuDNN"}};
        QCOMPARE(easybuild::optionsOfNodes(roots, resolution.graph),
                 (QList<easybuild::EbSettings>{{}, options, options}));
        QCOMPARE(linesAndCodes(resolution.problems),
                 (QStringList{"8: unsupported-option", "9: unsupported-option",
                              "7: unsupported-option"}));
        VERIFY_HAS(resolution.problems[1].message, "Did you mean skip-test-step?");
    }
};

CAIRN_SUITE(SiteTest)

} // namespace cairn::test

#include "site_test.moc"
