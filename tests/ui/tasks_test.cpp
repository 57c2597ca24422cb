#include "tests/support/cluster.h"
#include "tests/support/test.h"
#include "tests/ui/window.h"

#include <QAbstractButton>
#include <QInputDialog>

namespace cairn::test {

/// An admin's whole tasks, from a first launch, with the pointer and the keys alone.
class AdminTasksTest : public Suite {
    Q_OBJECT

    void addPackage(const QByteArray& name, const QByteArray& body) const {
        here->write("upstream/repo.yaml", "repo:\n  namespace: theirs\n");
        here->write("upstream/packages/" + name + "/package.py",
                    "from spack.package import *\nclass " + name.toUpper().left(1) + name.mid(1) +
                        "(Package):\n    has_code = False\n    version('1')\n"
                        "    def install(self, spec, prefix):\n"
                        "        assert self.works, 'It does not compile here.'\n"
                        "        touch(prefix.ready)\n    works = True\n" +
                        body);
    }

    /// It leaves the window on the new stack, with the host `cluster` chosen.
    void startStack(Window& window, const QString& kind, const QStringList& software) const {
        window.clickButton("Connect my site");
        window.clickButton("Add a Host…");
        window.fillIn("SSH destination", "cluster");
        window.fillIn("Install prefix", "~/apps");
        window.clickButton("Add the Host");
        window.enter("Repository to add", here->path("upstream"));
        window.go("stack");
        window.clickButton("New Stack…");
        window.clickButton(kind);
        window.clickButton("Create");
        window.clickButton("Add Software…");
        for (const QString& name : software) {
            window.enter("Search recipes", name);
            window.clickButton("Add to Stack");
        }
    }

    QString commit(Window& window) const {
        window.clickButton("Save Them");
        window.clickButton("Put the Site's Own in Git");
        window.enter("Commit message", "Our stack");
        window.fillIn("Your name", "Site Admin");
        window.enter("Your email address", "admin@example.org");
        window.clickRow("Repositories", "site (the site's own)");
        window.clickTab("Commits");
        return window.rowsOf("Commits", 2).join(' ') + ": " +
               here->run("git -C .xdg/data/cairn/recipes log --name-only --format=%s")
                   .out.simplified();
    }

private slots:
    void theDemoIsOneClickAway() {
        Window window(Window::Start::Welcome);
        window.clickButton("Try the demo");
        QCOMPARE(window.rowsOf("Stack", 4), QStringList{"To build"});
        window.clickButton("Build 8 of 8");
        QCOMPARE(window.rowsOf("Runs", 3), QStringList{"8 installed"});
        QCOMPARE(window.rowsOf("Stack", 4), QStringList{"Installed"});
    }

    void anEasyBuildStackFailsIsRepairedAndCommitted() {
        const Cluster cluster;
        here->write("upstream/lib-1.eb", easyconfig("lib", "1"));
        here->write("upstream/app-1.eb", easyconfig("app", "1", "dependencies = [('lib', '1')]"));
        here->write("upstream/app-2.eb",
                    easyconfig("app", "2", "postinstallcmds = ['echo a.c: error: no; false']"));
        Window window(Window::Start::Welcome);
        startStack(window, "EasyBuild", {"app"});
        window.clickButton("Build 1 of 1");
        QCOMPARE(window.rowsOf("Stack", 4), QStringList{"Failed"});
        QCOMPARE(window.find<QAbstractButton>("problemCount")->text(), "1 error");
        QCOMPARE(window.rowsOf("Problems").first(), "Build");
        window.clickButton("Show the Log");
        VERIFY_HAS(window.textOf("Log"), "a.c: error: no");

        window.clickRow("Stack", "app");
        window.choose("entry", "1");
        QCOMPARE(window.rowsOf("Problems"), QStringList());
        window.clickButton("Retry");
        QCOMPARE(window.rowsOf("Stack", 4), QStringList{"Installed"});
        VERIFY_SUCCESS(here->run("ls $CLUSTER/home/apps/modules/all/{app,lib}/1.lua"));
        QCOMPARE(commit(window), "Site Admin: Our stack stacks/production.yaml");
        QCOMPARE(here->read(".xdg/data/cairn/recipes/stacks/production.yaml"),
                 "easyconfigs:\n  - app-1.eb\n");
    }

    void aSpackStackIsRepairedByAChoiceForAllOfIt() {
        const Cluster cluster;
        addPackage("ampi", "    provides('mpi')\n    works = False\n");
        addPackage("bmpi", "    provides('mpi')\n    depends_on('bash')\n");
        addPackage("bash", "    works = False\n");
        addPackage("solver", "    depends_on('mpi')\n");
        addPackage("mesher", "    depends_on('mpi')\n");
        Window window(Window::Start::Welcome);
        startStack(window, "Spack", {"solver", "mesher"});
        window.clickButton("Build 3 of 3");
        QCOMPARE(window.rowsOf("Stack", 4), QStringList(2, "Blocked"));

        window.go("stackSettings");
        window.choose("all:provider.mpi", "bmpi");
        VERIFY_HAS(window.textOf("What the last change did to the graph").section('\n', 0, 0),
                   "Added: bmpi");
        window.clickNode("bash");
        window.clickButton("Use the Host's…");
        VERIFY_HAS(window.textOf("What the host has"), " in /usr");
        window.clickButton("Use It");
        window.clickButton("Build 3 of 4");
        QCOMPARE(window.buildText(), "All installed");
        QCOMPARE(commit(window), "Site Admin: Our stack stacks/production/spack.yaml");
        const QString stack = here->read(".xdg/data/cairn/recipes/stacks/production/spack.yaml");
        VERIFY_HAS(stack, "  specs:\n    - solver\n    - mesher\n");
        VERIFY_HAS(stack.simplified(), "require: bmpi");
    }

    void oneClickFillsTheGapsOnTwoHosts() {
        const Cluster cluster;
        here->add("a", "1");
        here->add("b", "1");
        VERIFY_SUCCESS(
            here->run("cairn host add far ssh=cluster 'prefix=~/apps'; cairn build a-1.eb"));
        {
            Window window;
            window.open(here->write("stack.yaml", "easyconfigs: [a-1, b-1]").id());
            window.clickButton("Host Columns");
            window.clickMenuItem("far");
            QCOMPARE(window.rowsOf("Stack", 4), (QStringList{"Installed", "To build"}));
            QCOMPARE(window.rowsOf("Stack", 5), QStringList(2, "To build"));
            window.clickButton("Build 3 on 2 hosts");
            QCOMPARE(window.rowsOf("Runs").filter("far").size(), 1);
            QCOMPARE(window.rowsOf("Runs").filter("local").size(), 2);
            window.clickRow("Runs", "far");
            QCOMPARE(window.rowsOf("Jobs", 1), QStringList(2, "Installed"));
            window.choose("Host", "Host: far");
            QVERIFY(window.main.close());
        }
        Window window;
        QCOMPARE(window.rowsOf("Stack", 4) + window.rowsOf("Stack", 5),
                 QStringList(4, "Installed"));
    }

    void aSwitchThatNeedsASecondValueAsksForIt() {
        addPackage("mpi", "    variant('rocm', default=False)\n"
                          "    variant('gpu', default='none', values=('none', 'old', 'new'), "
                          "sticky=True, when='+rocm')\n"
                          "    conflicts('gpu=none', when='+rocm')\n    conflicts('gpu=old')\n");
        VERIFY_SUCCESS(here->run("cairn repo add upstream"));
        Window window;
        window.open(here->write("spack.yaml", "spack:\n  specs: [mpi]\n").id());
        window.clickButton("rocm");
        QCOMPARE(window.find<QInputDialog>()->comboBoxItems(), QStringList{"new"});
        window.press("Return");
        QCOMPARE(window.rowsOf("Stack", 2), QStringList{"+rocm gpu=new"});
    }
};

CAIRN_SUITE(AdminTasksTest)

} // namespace cairn::test

#include "tasks_test.moc"
