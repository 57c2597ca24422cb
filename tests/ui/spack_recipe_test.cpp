#include "core/base/lists.h"
#include "tests/support/test.h"
#include "tests/support/web_server.h"
#include "tests/ui/window.h"

namespace cairn::test {

/// The form of a package.py, in the real window.
class SpackRecipeWindowTest : public Suite {
    Q_OBJECT

    void openPackage(Window& window, const QByteArray& body) const {
        window.tryOut(here->write("app/package.py", "class App(BundlePackage):\n" + body).id());
        window.go("recipe");
    }

    static QByteArray textIn(const Window& window) { return window.workspace.selection()->bytes(); }

    static QStringList namesIn(const Window& window) {
        QStringList names = mapped(window.workspace.resolution().graph.nodes, &Node::name);
        names.sort();
        return names;
    }

private slots:
    void aNewPackageIsWrittenGivenItsChecksumAndBuilt() {
        here->write("hello-1.2/hello.c", "#include <stdio.h>\nint main() { puts(\"Hello\"); }\n");
        here->write("hello-1.2/Makefile",
                    "hello:\ninstall:\n\tinstall -D hello $(PREFIX)/bin/hello\n");
        VERIFY_SUCCESS(here->run("tar czf hello.tgz hello-1.2; cairn host add local prefix=apps"));
        const WebServer server(Files{{"/hello-1.2.tar.gz", here->read("hello.tgz")}});
        Window window;
        window.trigger("newRecipe");
        window.fillIn("Name of the new recipe", "hello");
        window.fillIn("Version of the new recipe", "1.2");
        window.choose("Kind of the new recipe", "Spack");
        window.choose("Start from", "makefile");
        window.clickButton("Preview");
        window.clickButton("Apply");
        window.enter("url", server.url() + "/hello-1.2.tar.gz");
        window.trigger("updateChecksums");
        window.clickButton("Apply");
        const QString digest = here->run("sha256sum hello.tgz").out.left(64);
        QCOMPARE(window.rowsOf("Versions", 1), {digest});
        window.trigger("save");
        QVERIFY(here->has(".xdg/data/cairn/recipes/repo.yaml"));
        VERIFY_HAS(here->read(".xdg/data/cairn/recipes/packages/hello/package.py"), digest);

        window.trigger("tryRecipe");
        window.trigger("build");
        QCOMPARE(window.buildText(), "All installed");
        VERIFY_PRINTS(here->run("apps/linux-*/hello-1.2-*/bin/hello"), "Hello\n");
    }

    void aConditionChangesTheGraphWhileItIsTyped() {
        Window window;
        openPackage(window, "    version('1')\n    depends_on('fastcopy')  # Ours\n");
        window.enter("variants.", "fast");
        QCOMPARE(namesIn(window), (QStringList{"app", "fastcopy"}));
        window.shown<QAbstractItemView>("Dependencies");
        window.clickRow("Dependencies", "fastcopy");
        window.press("End");
        window.type("+fast");
        QTRY_COMPARE_WITH_TIMEOUT(namesIn(window), QStringList{"app"}, 60'000);
        window.press("Return");
        VERIFY_HAS(textIn(window), "    depends_on('fastcopy', when='+fast')  # Ours\n");

        // A choice goes into the spec, and leaves the recipe alone.
        const QByteArray recipe = textIn(window);
        window.clickButton("fast");
        QCOMPARE(namesIn(window), (QStringList{"app", "fastcopy"}));
        QCOMPARE(textIn(window), recipe);
    }

    void aPinThatIsGoneIsMendedInItsCell() {
        Window window;
        openPackage(window, "    version('1')\n    depends_on('fastcopy@0.0.1')\n");
        QVERIFY(!window.workspace.resolution().solvable());
        window.shown<QAbstractItemView>("Dependencies");
        window.clickRow("Dependencies", "fastcopy@0.0.1");
        const QModelIndex pin = window.find<QAbstractItemView>("Dependencies")->currentIndex();
        VERIFY_HAS(pin.data(Qt::AccessibleDescriptionRole).toString(), "has no version 0.0.1");
        window.type("fastcopy or later");
        window.press("Return");
        VERIFY_HAS(window.textOf("Dependencies: why the value was not written"), "is not a spec");
        window.type("fastcopy@0.0.1:");
        window.press("Return");
        QCOMPARE(namesIn(window), (QStringList{"app", "fastcopy"}));
    }

    void aNewVersionGoesToItsPlaceAndTakesAGitTag() {
        Window window;
        openPackage(window, "    version('3')\n    version('1')\n");
        window.enter("versions.", "2");
        QCOMPARE(window.rowsOf("Versions"), (QStringList{"3", "2", "1"}));
        window.enter("versions.#2.tag", "v2");
        VERIFY_HAS(textIn(window), "version('2', tag='v2')");
    }
};

CAIRN_SUITE(SpackRecipeWindowTest)

} // namespace cairn::test

#include "spack_recipe_test.moc"
