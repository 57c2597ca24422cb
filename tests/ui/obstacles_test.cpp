#include "tests/support/stand_in_tool.h"
#include "tests/support/test.h"
#include "tests/support/web_server.h"
#include "tests/ui/window.h"

#include <QtWidgets>

namespace cairn::test {

class ObstacleButtonsTest : public Suite {
    Q_OBJECT

    /// Calls `act` on the next dialog that opens.
    static void inNextDialog(Window& window, const std::function<void(QDialog&)>& act) {
        QTimer::singleShot(10, &window.main, [&window, act] {
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget()))
                act(*dialog);
            else
                inNextDialog(window, act);
        });
    }

    static QStringList errorsIn(const Window& window) {
        return mapped(
            filtered(window.builds.problems(),
                     [](const Problem& problem) { return problem.severity == Severity::Error; }),
            &Problem::code);
    }

    void open(Window& window, const QByteArray& entries) {
        window.main.openFile(here->write("stack.yaml", "easyconfigs: " + entries).id());
        window.settle();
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

        window.clickButton("Get EasyBuild");
        window.clickButton("Accept the licence");
        inNextDialog(window, [](QDialog& dialog) {
            QTest::keyClicks(dialog.findChild<QLineEdit*>(), "8.0, 9.0");
            dialog.accept();
        });
        window.clickButton("Name the GPUs…");
        VERIFY_HAS(here->read(".xdg/config/cairn/config.yaml"), "9.0");
        QString shown;
        inNextDialog(window, [&](QDialog& dialog) {
            shown = dialog.findChild<QLineEdit*>()->text();
            dialog.accept();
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
        window.find<QLineEdit>("easybuild-framework")->setText(here->path(".tools/framework"));
        window.find<QLineEdit>("easybuild-easyblocks")->setText(here->path(".tools/easyblocks"));
        const auto click = [&](const QString& text) {
            for (QPushButton* button : window.find<QDialog>()->findChildren<QPushButton*>()) {
                if (button->text() == text)
                    button->click();
            }
            window.settle();
        };
        click("Add");
        VERIFY_HAS(window.textOf("EasyBuild"), "EasyBuild 5.2.0.dev0");
        QCOMPARE(window.buildText(), "Build 1 of 1");
        click("Remove");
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
        window.main.openFile(app.id());
        window.settle();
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
        inNextDialog(window, [&](QDialog& dialog) {
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(here->path("carried"));
            dialog.accept();
        });
        window.trigger("fetchSources");
        QCOMPARE(here->read("carried/a/app/app.sh"), "echo");
    }
};

CAIRN_SUITE(ObstacleButtonsTest)

} // namespace cairn::test

#include "obstacles_test.moc"
