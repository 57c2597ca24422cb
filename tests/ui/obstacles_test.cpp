#include "tests/support/stand_in_tool.h"
#include "tests/support/test.h"
#include "tests/support/web_server.h"
#include "tests/ui/window.h"

#include <QtWidgets>

namespace cairn::test {

class ObstacleButtonsTest : public Suite {
    Q_OBJECT

    static QStringList errorsIn(Window& window) {
        return mapped(
            filtered(window.builds.problems(),
                     [](const Problem& problem) { return problem.severity == Severity::Error; }),
            &Problem::code);
    }

    void open(Window& window, const QByteArray& entries) {
        window.open(here->write("stack.yaml", "easyconfigs: " + entries).id());
    }

private slots:
    void initTestCase() { qputenv("EASYBUILD_ALLOW_USE_AS_ROOT_AND_ACCEPT_CONSEQUENCES", "1"); }

    void eachObstacleHasAButtonAndThenItBuilds() {
        makeToolRepositories(*here);
        here->add("CUDA", "1", {}, "system", "EB_CUDA");
        addDelegated(
            *here, "app",
            "dependencies = [('CUDA', '1'), ('gone', '1')]\nosdependencies = ['cairn-absent']\n"
            "usage = '%(cuda_compute_capabilities)s'\n");
        VERIFY_SUCCESS(here->run("cairn host add local "
                                 "eb_settings=allow-use-as-root-and-accept-consequences"));
        Window window;
        open(window, "[app-1]");
        QCOMPARE(window.buildText(), "Cannot build: 5 errors");
        window.trigger("build");
        QCOMPARE(window.mode(), "Builds");
        QVERIFY(window.rowsOf("Obstacles").contains("Host"));

        window.clickButton("Get EasyBuild");
        window.clickButton("Accept the licence");
        window.inNextDialog([&] { window.enter("Name the GPUs", "8.0, 9.0"); });
        window.clickButton("Name the GPUs…");
        VERIFY_HAS(here->read(".xdg/config/cairn/config.yaml"), "9.0");
        QString shown;
        window.inNextDialog([&] {
            shown = window.find<QLineEdit>("Install cairn-absent")->text();
            window.clickButton("Check Again");
        });
        window.clickButton("Install cairn-absent…");
        QCOMPARE(shown, "sudo apt-get install cairn-absent");
        window.clickButton("Skip system package checks");
        QCOMPARE(errorsIn(window), QStringList{"missing-dependency"});

        window.clickButton("Remove gone");
        QCOMPARE(window.rowsOf("Plan", 2).first(), "EasyBuild 5.1.0, managed");
        window.trigger("build");
        QCOMPARE(window.buildText(), "All installed");
    }

    void toolsAreAddedAndRemovedInADialog() {
        makeToolRepositories(*here);
        addDelegated(*here, "app");
        Window window;
        open(window, "[app-1]");
        window.trigger("manageTools");
        window.fillIn("easybuild-framework", here->path(".tools/framework"));
        window.fillIn("easybuild-easyblocks", here->path(".tools/easyblocks"));
        window.clickButton("Add EasyBuild");
        VERIFY_HAS(window.textOf("EasyBuild"), "EasyBuild 5.2.0.dev0");
        QCOMPARE(window.buildText(), "Build 1 of 1");
        window.clickButton("Remove EasyBuild");
        QVERIFY(errorsIn(window).contains("no-eb"));
    }

    void aPullRequestIsFetchedOnlyOnRequest() {
        here->write("upstream/app-1.eb", easyconfig("app", "1"));
        VERIFY_SUCCESS(here->run(R"(cd upstream; git init -q -b develop
            git commit -qm Start --allow-empty; git checkout -q --detach; git add .; git commit -qm Add
            git update-ref refs/pull/7/head HEAD; git checkout -q develop; cd ..
            git clone -q --no-local upstream clone; cairn repo add clone)"));
        Window window;
        open(window, "[{app-1.eb: {options: {from-pr: 7}}}]");
        QCOMPARE(errorsIn(window), QStringList{"missing-revision"});
        window.clickButton("Fetch pull request 7");
        QCOMPARE(window.buildText(), "Build 1 of 1");
        window.clickNode("app");
        QCOMPARE(window.workspace.selection()->bytes(), easyconfig("app", "1"));
    }

    void aDependencyIsMadeExternalInTheForm() {
        here->add("zlib", "1");
        const RecipeFile app = here->add("app", "1", "dependencies = [('zlib', '1')]");
        Window window;
        window.tryOut(app.id());
        window.go("recipe");
        window.choose("dependencies.zlib", "The host's module zlib/1");
        VERIFY_HAS(window.workspace.selection()->bytes(), "[('zlib/1', EXTERNAL_MODULE)]");
        QCOMPARE(errorsIn(window), QStringList{"missing-external-module"});
    }

    void anInstalledModuleWithNoRecipeIsNoError() {
        here->add("lib", "1");
        here->add("app", "1", "dependencies = [('lib', '1')]");
        VERIFY_SUCCESS(here->run("cairn build lib-1.eb; rm lib-1.eb"));
        Window window;
        open(window, "[app-1]");
        QTRY_COMPARE(window.buildText(), "Build 1 of 2");
        QVERIFY(window.workspace.resolution().solvable());
    }

    void sourcesAreFetchedIntoAFolder() {
        const WebServer server(Files{{"/app.sh", "echo"}});
        here->add("app", "1", "sources = ['app.sh']\nsource_urls = ['" + server.url() + "']",
                  "system", "Binary");
        QDir().mkpath(here->path("carried"));
        Window window;
        open(window, "[app-1]");
        window.inNextDialog([&] { window.enter("fileNameEdit", here->path("carried")); });
        window.trigger("fetchSources");
        QCOMPARE(here->read("carried/a/app/app.sh"), "echo");
    }
};

CAIRN_SUITE(ObstacleButtonsTest)

} // namespace cairn::test

#include "obstacles_test.moc"
