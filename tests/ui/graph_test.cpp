#include "tests/support/test.h"
#include "tests/ui/window.h"
#include "ui/graph/graph_tree.h"
#include "ui/graph/node_item.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTimer>

namespace cairn::test {

class GraphWindowTest : public Suite {
    Q_OBJECT

    QString addStack() {
        here->add("m4", "1");
        here->add("bison", "1", "dependencies = [('m4', '1')]");
        here->add("flex", "1", "builddependencies = [('bison', '1')]");
        here->add("GCCcore", "9", "builddependencies = [('flex', '1')]");
        here->add("rust", "1", {}, "GCCcore/9");
        here->add("zlib", "1", {}, "GCCcore/9");
        here->add("wheel", "1", "builddependencies = [('rust', '1')]", "GCCcore/9");
        return here->add("app", "1", "dependencies = [('wheel', '1'), ('zlib', '1')]", "GCCcore/9")
            .id();
    }

    void open(Window& window) {
        window.main.openFile(addStack());
        window.settle();
        QTest::keyClick(&window.main, Qt::Key_G, Qt::ControlModifier);
    }

    static QString names(const Window& window, bool undimmed = false) {
        QStringList all;
        for (const ui::NodeItem* item : window.find<ui::GraphView>()->nodeItems()) {
            if (!undimmed || item->opacity() == 1)
                all.append(item->node().name);
        }
        all.sort();
        return all.join(' ');
    }

    static QString legend(const Window& window) {
        return window.find<QLabel>("What the graph shows")->text();
    }

private slots:
    void theToolchainIsFoldedUntilItIsOpened() {
        Window window;
        open(window);
        QCOMPARE(names(window), "GCCcore app rust wheel zlib");
        window.clickNode("GCCcore");
        QCOMPARE(window.workspace.selectedNode(), "GCCcore-9");
        QTest::keyClick(window.find<ui::GraphView>(), Qt::Key_Return);
        window.settle();
        QCOMPARE(names(window), "GCCcore app bison flex m4 rust wheel zlib");
        window.trigger("buildDependencies");
        QCOMPARE(names(window), "GCCcore app wheel zlib");
        QCOMPARE(legend(window), "4 of 8 nodes.");
    }

    void questionsAreAskedOfTheSelectedNode() {
        Window window;
        open(window);
        window.clickNode("rust");
        window.trigger("buildDependencies");
        window.trigger("why");
        QCOMPARE(names(window), "app rust wheel");
        VERIFY_HAS(legend(window), "Why rust 1 is here: 3 of 8 nodes.");
        window.trigger("neighbours");
        QCOMPARE(names(window), "GCCcore rust wheel");
        window.clickNode("wheel");
        QCOMPARE(names(window), "GCCcore rust wheel");
        window.trigger("dependents");
        QCOMPARE(names(window), "app wheel");
        window.trigger("everything");
        QCOMPARE(names(window), "GCCcore app rust wheel zlib");
    }

    void aSearchSeesIntoTheFold() {
        Window window;
        open(window);
        window.enter("Find in the graph", "L");
        QCOMPARE(names(window, true), "GCCcore wheel zlib");
        QCOMPARE(legend(window), "3 found. Enter goes to the next.");
        window.enter("Find in the graph", "biso");
        QCOMPARE(window.workspace.selectedNode(), "bison-1");
        window.trigger("why");
        window.find<QLineEdit>("Find in the graph")->clear();
        QCOMPARE(names(window, true), "GCCcore app bison flex");
    }

    void theTreeSharesTheSelection() {
        Window window;
        open(window);
        auto* tree = window.find<ui::GraphTree>();
        const QAbstractItemModelTester tester(tree->model());
        window.trigger("asTree");
        window.workspace.selectNode("m4-1");
        window.settle();
        QCOMPARE(tree->currentIndex().data().toString(), "m4");
        QTest::keyClick(tree, Qt::Key_Up);
        QCOMPARE(window.workspace.selectedNode(), "bison-1");
        QCOMPARE(tree->currentIndex().siblingAtColumn(2).data().toString(), "Build");
        window.trigger("why");
        QCOMPARE(window.workspace.selectedNode(), "bison-1");
        QCOMPARE(tree->currentIndex().data().toString(), "bison");
    }

    void whatIsInViewIsExported() {
        Window window;
        open(window);
        window.clickNode("rust");
        window.trigger("why");
        QTimer::singleShot(0, &window.main, [this] {
            auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(here->path("why.dot"));
            static_cast<QDialog*>(dialog)->accept();
        });
        window.trigger("exportGraph");
        QCOMPARE(here->read("why.dot"),
                 here->run("cairn graph app-1-GCCcore-9.eb --paths-to rust").out);
        QCOMPARE(here->read("why.dot").count(" -> "), 2);
    }
};

CAIRN_SUITE(GraphWindowTest)

} // namespace cairn::test

#include "graph_test.moc"
