#include "tests/support/test.h"
#include "tests/ui/window.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QRegularExpression>

namespace cairn::test {

/// The choices for a whole stack, and the ways into a stack.
class WindowChoicesTest : public Suite {
    Q_OBJECT

    void openEasystack(Window& window, const QByteArray& text) const {
        window.open(here->write("stack.yaml", text).id());
    }

    void addRecipes() const {
        here->add("bash", "1");
        here->add("rare", "1");
        for (const char* name : {"app", "other", "third"})
            here->add(name, "1", "dependencies = [('bash', '1'), ('rare', '1')]");
        here->run("cairn repo add .");
    }

    static void takeFromHost(Window& window, const QString& name) {
        window.clickNode(name);
        window.clickButton("Use the Host's…");
        window.clickButton("Use It");
    }

    static void add(Window& window, const QString& name) {
        window.enter("Search recipes", name);
        window.clickButton("Add to Stack");
    }

private slots:
    void theHostsSoftwareHoldsForAnEntryThatIsAddedLater() {
        addRecipes();
        Window window;
        openEasystack(window, "easyconfigs:\n  - app-1.eb\n");
        takeFromHost(window, "bash");
        const QString finding = window.textOf("About the selection");
        QVERIFY2(finding.contains(QRegularExpression("local has bash [0-9.]+ in /usr")),
                 qPrintable(finding));
        add(window, "other");
        QCOMPARE(window.nodes().join(", "), "rare: To build, app: To build, other: To build");
        QCOMPARE(window.rowsOf("Problems"), QStringList());

        window.go("stackSettings");
        VERIFY_HAS(window.shown<QCheckBox>("all:external.bash")->accessibleDescription(),
                   "in /usr");
        window.clickButton("bash");
        QCOMPARE(window.workspace.stack()->bytes(), "easyconfigs:\n  - app-1.eb\n  - other-1.eb\n");
    }

    void whatTheHostLacksIsAWarningUntilItIsBuiltInstead() {
        addRecipes();
        Window window;
        openEasystack(window, "easyconfigs: [app-1]");
        takeFromHost(window, "rare");
        VERIFY_HAS(window.textOf("About the selection"), "Cairn does not find rare on local.");
        VERIFY_HAS(window.rowsOf("Problems").join('\n'), "The stack takes rare from the host");
        window.clickButton("Build It Instead");
        QCOMPARE(window.rowsOf("Problems"), QStringList());
        QCOMPARE(window.buildText(), "Build 3 of 3");
    }

    void aToolchainIsRefusedBeforeAnythingIsAsked() {
        here->add("GCCcore", "9");
        here->add("app", "1", {}, "GCCcore/9");
        Window window;
        openEasystack(window, "easyconfigs: [app-1-GCCcore-9]");
        window.clickNode("GCCcore");
        window.clickButton("Use the Host's…");
        VERIFY_HAS(window.textOf("What the host has"), "cannot leave a toolchain out");
        window.press("Return");
        QVERIFY(!window.workspace.stack()->isModified());
    }

    void aNewEntryGetsTheSharedOptionsAndNotThoseOfALoneEntry() {
        addRecipes();
        Window window;
        openEasystack(window, "easyconfigs:\n  - app-1: {options: {parallel: 2}}\n");
        add(window, "other");
        QCOMPARE(window.workspace.stack()->bytes().count("parallel"), 1);
        window.go("stack");
        window.go("stackSettings");
        window.enter("Options of every entry: add by name", "skip-test-step");
        add(window, "third");
        QVERIFY(window.workspace.stack()->bytes().endsWith(
            "  - third-1.eb:\n      options:\n        skip-test-step: true\n"));
    }

    void anUnusableProviderIsGreyedForTheWholeStack() {
        VERIFY_SUCCESS(here->run("for name in ampi bmpi; do package $name 'version(\"1\")' "
                                 "'provides(\"mpi\")'; done; package solver 'version(\"1\")' "
                                 "'depends_on(\"mpi\")'; package wmpi 'version(\"1\")' "
                                 "'provides(\"mpi\")' 'requires(\"platform=windows\")'; "
                                 "cairn repo add ."));
        Window window;
        window.open(here->write("spack.yaml", "spack:\n  specs: [solver]\n").id());
        window.go("stackSettings");
        const auto* box = window.shown<QComboBox>("all:provider.mpi");
        const auto row = [&](const char* name) {
            return box->model()->index(box->findText(name), 0);
        };
        QVERIFY(row("bmpi").flags().testFlag(Qt::ItemIsEnabled));
        QVERIFY(!row("wmpi").flags().testFlag(Qt::ItemIsEnabled));
        VERIFY_HAS(row("wmpi").data(Qt::AccessibleDescriptionRole).toString(), "platform=windows");
    }

    void anImpossibleSpecGreysNoUnrelatedChoice() {
        Window window;
        window.open(here->write("spack.yaml", "spack:\n  specs: [mailbox +eager +checksums "
                                              "trace=receives]\n")
                        .id());
        window.clickNode("mailbox");
        const auto* progress = window.shown<QComboBox>("variant.progress");
        const QString reason =
            progress->itemData(progress->findText("spin"), Qt::AccessibleDescriptionRole)
                .toString();
        VERIFY_HAS(reason, "Not with trace=receives.");
        QVERIFY2(!reason.contains("eager"), qPrintable(reason));
        const auto* trace = window.find<QComboBox>("variant.trace");
        QCOMPARE(trace->itemData(trace->findText("none"), Qt::AccessibleDescriptionRole).toString(),
                 "");
        window.clickButton("checksums");
        QCOMPARE(window.rowsOf("Problems"), QStringList());
    }

    void aRecipeOfTheOtherKindStartsANewStack() {
        addRecipes();
        Window window;
        window.trigger("spackDemo");
        window.enter("Search recipes", "rare");
        VERIFY_HAS(window.textOf("How the software stands"),
                   "a recipe for EasyBuild, and the open stack is for Spack");
        window.clickButton("Add to a New Stack…");
        window.clickButton("Create");
        QCOMPARE(window.workspace.stack()->file().name(), "production.yaml");
        QCOMPARE(window.rowsOf("Stack"), QStringList{"rare"});
    }

    void aClickOnTheSelectionClosesTheSettings() {
        Window window;
        const QWidget* settings = window.find<QWidget>("stackSettings");
        const QString entry = window.rowsOf("Stack").first();
        window.go("stackSettings");
        window.clickRow("Stack", entry);
        QVERIFY(!settings->isVisible());
        window.go("graph");
        window.go("stackSettings");
        window.clickNode(entry);
        QVERIFY(!settings->isVisible());
    }

    void upstreamIsOfferedUntilItsRecipesAreThere() {
        here->write("easybuild/app-1.eb", easyconfig("app", "1"));
        here->write("mirror/spack_repo/builtin/repo.yaml", "repo: {namespace: builtin, api: v2.0}");
        VERIFY_SUCCESS(here->run("cairn repo add ./easybuild"));
        Window window;
        const auto offers = [&] {
            const auto shown = filtered(window.main.findChildren<QAction*>(), &QAction::isVisible);
            return mapped(shown, &QAction::text).filter("Add Upstream").join(", ");
        };
        QCOMPARE(offers(), "Add Upstream EasyBuild, Add Upstream Spack");
        window.enter("Repository to add", here->path("mirror"));
        QCOMPARE(offers(), "Add Upstream EasyBuild");
        for (const QByteArray name : {"GCCcore", "binutils", "M4", "foss"})
            here->write("copy/" + name.toLower().left(1) + '/' + name + '/' + name + "-1.eb",
                        easyconfig(name, "1"));
        window.enter("Repository to add", here->path("copy"));
        QCOMPARE(offers(), "");
    }
};

CAIRN_SUITE(WindowChoicesTest)

} // namespace cairn::test

#include "choices_test.moc"
