#include "core/base/lists.h"
#include "core/workspace/state/prices.h"
#include "tests/support/test.h"
#include "tests/ui/window.h"
#include "ui/recipe/editor/editor.h"

#include <QCheckBox>
#include <QLineEdit>

namespace cairn::test {

class SolvingOnceTest : public Suite {
    Q_OBJECT

    static qsizetype solvesIn(Window& window) {
        const Ecosystems& both = window.workspace.repositories().snapshot().ecosystems();
        return both.spack.resolver->solves() + both.easybuild.resolver->solves();
    }

    /// Opens the stack's text, and puts the caret after a piece of it.
    static void placeCaret(Window& window, const QString& after) {
        qDeleteAll(window.main.findChildren<Prices*>()); // Each price costs a solve of its own.
        window.trigger("editStack");
        auto* editor = window.find<ui::Editor>();
        editor->setFocus();
        QTextCursor caret = editor->textCursor();
        caret.setPosition(int(editor->toPlainText().indexOf(after) + after.size()));
        editor->setTextCursor(caret);
    }

    /// Waits for the graph, the problems, the form and the plan that follow from one key.
    /// Trying a fix costs a solve of its own.
    static void pressAndCount(Window& window, const QString& key) {
        const qsizetype before = solvesIn(window);
        window.type(key);
        window.settle();
        qsizetype triedFixes = 0;
        for (const Problem& problem : window.workspace.analysis()->resolution().problems)
            triedFixes += problem.fixes.size();
        QCOMPARE(solvesIn(window) - before, 1 + triedFixes);
    }

    void addPackage(const QByteArray& name, const QByteArray& body) const {
        here->write("repo.yaml", "repo:\n  namespace: site\n");
        here->write("packages/" + name + "/package.py",
                    "from spack.package import *\nclass " + name.toUpper().left(1) + name.mid(1) +
                        "(BundlePackage):\n    version('1')\n    version('12')\n" + body);
    }

private slots:
    void aKeyInAnEnvironmentCostsOneSolve() {
        addPackage("lib", "    variant('fast', default=False)\n");
        addPackage("app", "    depends_on('lib')\n");
        VERIFY_SUCCESS(here->run("cairn repo add ."));
        Window window;
        window.open(here->write("spack.yaml", "spack:\n  specs:\n  - app@1\n").id());
        placeCaret(window, "app@1");
        pressAndCount(window, "2");
        QCOMPARE(window.rowsOf("Stack", 1), QStringList{"12"});
        QCOMPARE(window.find<QLineEdit>("spec")->text(), "app@12");
        QCOMPARE(window.buildText(), "Build 2 of 2");
        QVERIFY(window.builds.plan()->nodes.last().module.startsWith("app/12-"));

        const qsizetype before = solvesIn(window);
        window.clickNode("lib");
        QVERIFY(!window.find<QCheckBox>("variant.fast")->isChecked());
        QCOMPARE(solvesIn(window), before);
    }

    void aKeyThatMakesAProblemCostsOneSolve() {
        addPackage("app", "    conflicts('@12')\n");
        VERIFY_SUCCESS(here->run("cairn repo add ."));
        Window window;
        window.open(here->write("spack.yaml", "spack:\n  specs:\n  - app@1\n").id());
        placeCaret(window, "app@1");
        pressAndCount(window, "2");
        QCOMPARE(mapped(window.builds.problems(), &Problem::code), QStringList{"unsolvable"});
        QVERIFY(!window.workspace.form()->isEmpty());
    }

    void aKeyInAnEasystackCostsOneResolution() {
        here->add("lib", "1");
        here->add("app", "1");
        here->add("app", "12", "dependencies = [('lib', '1')]");
        Window window;
        window.open(here->write("stack.yaml", "easyconfigs:\n  - app-1.eb\n").id());
        placeCaret(window, "app-1");
        pressAndCount(window, "2");
        QCOMPARE(window.buildText(), "Build 2 of 2");
        QCOMPARE(window.workspace.selectedRecipe().value().version, "12");
    }
};

CAIRN_SUITE(SolvingOnceTest)

} // namespace cairn::test

#include "solving_once_test.moc"
