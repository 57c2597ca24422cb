#include "tests/support/test.h"
#include "tests/ui/window.h"
#include "ui/recipe/editor/document_tabs.h"
#include "ui/recipe/editor/editor.h"
#include "ui/stack/graph/edge_item.h"
#include "ui/stack/graph/graph_tree.h"
#include "ui/stack/graph/node_item.h"

#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTimer>
#include <QToolButton>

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

    void open(Window& window) { window.tryOut(addStack()); }

    static QString names(Window& window, bool undimmed = false) {
        QStringList all;
        for (const ui::NodeItem* item : window.shown<ui::GraphView>()->nodeItems()) {
            if (!undimmed || item->opacity() == 1)
                all.append(item->node().name);
        }
        all.sort();
        return all.join(' ');
    }

    static QString legend(Window& window) { return window.textOf("What the graph shows"); }

private slots:
    void theToolchainIsFoldedUntilItIsOpened() {
        Window window;
        open(window);
        QCOMPARE(names(window), "GCCcore app rust wheel zlib");
        window.clickNode("GCCcore");
        QCOMPARE(window.workspace.selectedNode(), "GCCcore-9");
        window.press("Return");
        QCOMPARE(names(window), "GCCcore app bison flex m4 rust wheel zlib");
        window.trigger("buildDependencies");
        QCOMPARE(names(window), "GCCcore app wheel zlib");
        QCOMPARE(legend(window), "4 of 8 nodes. Build dependencies are hidden: see Show.");
    }

    void aHugeGraphHasArrowsOnlyAtTheSelectedNode() {
        QByteArrayList parts;
        for (int i = 0; i < 1000; ++i) {
            const QByteArray name = "part" + QByteArray::number(i);
            here->add(name, "1");
            parts.append("('" + name + "', '1')");
        }
        Window window;
        window.tryOut(here->add("app", "1", "dependencies = [" + parts.join(", ") + "]").id());
        const auto arrows = [&] {
            return std::ranges::count_if(window.find<ui::GraphView>()->items(), [](auto* item) {
                return item->isVisible() && dynamic_cast<ui::EdgeItem*>(item);
            });
        };
        QCOMPARE(arrows(), 1000);
        window.workspace.selectNode("part7-1");
        QCOMPARE(arrows(), 1);
        QCOMPARE(legend(window), "1001 nodes. Only the selected one has arrows.");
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

    void aSearchZoomsInOnAnOverview() {
        Window window;
        open(window);
        auto* view = window.shown<ui::GraphView>();
        while (view->transform().m11() >= ui::NodeItem::sketchScale)
            window.clickButton("Zoom Out");
        window.enter("Find in the graph", "zlib");
        QCOMPARE_GT(view->transform().m11(), 0.6);
        QCOMPARE(window.textOf("State of the node"), "To build on local: 1 GCCcore-9");
    }

    void aQuestionLeavesItsButtonUnderThePointer() {
        Window window;
        open(window);
        window.clickNode("rust");
        window.trigger("neighbours");
        const auto* button = qobject_cast<QToolButton*>(QApplication::widgetAt(QCursor::pos()));
        QVERIFY(button && button->isChecked());
        QCOMPARE(button->text(), "Neighbours");
    }

    void theTreeSharesTheSelection() {
        Window window;
        open(window);
        auto* tree = window.find<ui::GraphTree>();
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

    void anArrowLeadsToItsLine() {
        Window window;
        open(window);
        auto* view = window.find<ui::GraphView>();
        const auto place = [&] {
            const ui::Editor* editor = window.find<ui::DocumentTabs>()->currentEditor();
            return editor->source().file().name() + ": " +
                   editor->toPlainText().mid(editor->textCursor().position(), 9);
        };
        window.press("Ctrl+G");
        for (const QGraphicsItem* item : view->items()) {
            if (const auto* edge = dynamic_cast<const ui::EdgeItem*>(item);
                edge && edge->to().node().name == u"zlib") {
                window.click(view->viewport(),
                             view->mapFromScene(edge->path().pointAtPercent(0.5)));
                break;
            }
        }
        window.settle();
        QCOMPARE(place(), "app-1-GCCcore-9.eb: ('zlib', ");
        window.workspace.selectNode("rust-1-GCCcore-9");
        window.press("Ctrl+5");
        QCOMPARE(place(), "wheel-1-GCCcore-9.eb: ('rust', ");
    }

    void aConflictShowsBothPaths() {
        here->add("zlib", "2", {}, "GCCcore/9");
        addStack();
        Window window;
        window.tryOut(here->add("top", "1",
                                "dependencies = [('app', '1'), ('zlib', '2'), ('wheel', '1')]",
                                "GCCcore/9")
                          .id());
        VERIFY_HAS(legend(window), "Thick red arrows");
        window.trigger("conflicts");
        QCOMPARE(names(window), "app top zlib zlib");
        QCOMPARE(here->run("cairn graph top-1-GCCcore-9.eb --conflicts").out.count("[color=red]"),
                 3);
    }

    void theCatalogIsAskedForDependents() {
        addStack();
        here->add("other", "1", "dependencies = [('rust', '1')]", "GCCcore/9");
        here->run("cairn repo add .");
        Window window;
        open(window);
        window.clickNode("rust");
        window.press("Ctrl+6");
        QCOMPARE(
            window.rowsOf("Dependents in the catalog"),
            (QStringList{"wheel-1-GCCcore-9.eb", "app-1-GCCcore-9.eb", "other-1-GCCcore-9.eb"}));
        VERIFY_HAS(window.textOf("Summary of the impact"), "2 directly, and 2 in this graph");
    }

    void anEditIsComparedAndMovesLittle() {
        here->add("zlib", "2", {}, "GCCcore/9");
        here->add("xz", "1", {}, "GCCcore/9");
        Window window;
        open(window);
        const auto order = [&] {
            auto items = window.shown<ui::GraphView>()->nodeItems();
            std::ranges::sort(items, {},
                              [](const auto* item) { return item->boundingRect().center().x(); });
            return mapped(items, [](const auto* item) { return item->node().name; })
                .filter(QRegularExpression("wheel|zlib"));
        };
        const auto setDependencies = [&](const QByteArray& list) {
            Document* app = window.workspace.subject();
            app->apply({{{app->bytes().indexOf('['), app->bytes().size()}, list}});
            window.settle();
        };
        const QStringList before = order();
        setDependencies("[('zlib', '2'), ('wheel', '1')]");
        QCOMPARE(order(), before);
        setDependencies("[('zlib', '2'), ('xz', '1')]");
        window.trigger("compareFormer");
        QCOMPARE(window.nodes().join(", "),
                 "rust: Removed, wheel: Removed, xz: Added, app: The same");
        window.trigger("compareSaved");
        QCOMPARE(legend(window), "1 added, 2 removed and 2 changed, against the saved files.");
        window.trigger("everything");
        QCOMPARE(names(window), "GCCcore app xz zlib");
    }

    void anEditLeavesTheOtherNodesInTheirPlaces() {
        Window window;
        window.open(here->write("stack.yaml", "easyconfigs: ['" + addStack().toUtf8() + "']").id());
        const auto places = [&] {
            QMap<QString, QPoint> found;
            const auto* view = window.shown<ui::GraphView>();
            for (const ui::NodeItem* item : view->nodeItems())
                found[item->node().name] = view->mapFromScene(item->boundingRect().center());
            return found;
        };
        window.clickNode("zlib");
        QMap<QString, QPoint> before = places();
        window.clickButton("Use the Host's…");
        window.clickButton("Use It");
        before.remove("zlib");
        QCOMPARE(places(), before);
    }

    void undoBringsBackTheSamePicture() {
        Window window;
        window.trigger("spackDemo");
        const auto places = [&] {
            return mapped(window.shown<ui::GraphView>()->nodeItems(), &ui::NodeItem::boundingRect);
        };
        const QList<QRectF> before = places();
        window.clickNode("tally");
        window.choose("provider.courier", "wire");
        QVERIFY(places() != before);
        window.press("Ctrl+Z");
        QCOMPARE(places(), before);
    }

    void theStackIsComparedWithWhatIsInstalled() {
        here->add("zlib", "1");
        here->add("zlib", "2");
        here->add("spare", "1");
        here->add("m4", "1");
        const RecipeFile app = here->add("app", "1", "dependencies = [('zlib', '2'), ('m4', '1')]");
        VERIFY_SUCCESS(here->run("cairn build zlib-1.eb spare-1.eb m4-1.eb"));
        Window window;
        window.tryOut(app.id());
        window.trigger("compareInstalled");
        QCOMPARE(window.nodes().join(", "), "spare: Removed, zlib: Changed, app: Added");
        QCOMPARE(here->run("cairn diff app-1.eb --against installed").out.simplified(),
                 "added app 1 removed spare 1 changed zlib 1 → 2");
    }

    void whatIsInViewIsExported() {
        Window window;
        open(window);
        window.clickNode("rust");
        window.trigger("why");
        window.inNextDialog([&] { window.enter("fileNameEdit", here->path("why.dot")); });
        window.trigger("exportGraph");
        QCOMPARE(here->read("why.dot"),
                 here->run("cairn graph app-1-GCCcore-9.eb --paths-to rust").out);
        QCOMPARE(here->read("why.dot").count(" -> "), 2);
    }
};

CAIRN_SUITE(GraphWindowTest)

} // namespace cairn::test

#include "graph_test.moc"
