#include "core/base/lists.h"
#include "core/base/text.h"
#include "tests/support/cluster.h"
#include "tests/support/test.h"
#include "tests/ui/window.h"
#include "ui/recipe/editor/editor.h"
#include "ui/stack/change_summary.h"
#include "ui/stack/graph/node_item.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace cairn::test {

class SpackTest : public Suite {
    Q_OBJECT

    static QStringList namesIn(Window& window) {
        QStringList names = mapped(window.shown<ui::GraphView>()->nodeItems(),
                                   [](const ui::NodeItem* item) { return item->node().name; });
        names.sort();
        return names;
    }

    static QString specOf(Window& window) { return window.find<QLineEdit>("spec")->text(); }

    void open(Window& window, const QByteArray& environment) const {
        window.open(here->write("spack.yaml", environment).id());
    }

private slots:
    void theDemoResolves() {
        Window window;
        window.trigger("spackDemo");
        QCOMPARE(namesIn(window),
                 (QStringList{"comm-samples", "fastcopy", "mailbox", "symheap", "tally"}));
        QCOMPARE(window.rowsOf("Problems"), QStringList());
        QCOMPARE(window.buildText(), "Build 5 of 5");
    }

    void aRemedyKeepsTheProviderThatItIsFor() {
        Window window;
        window.trigger("spackDemo");
        window.clickNode("mailbox");
        window.clickButton("Use +eager in place of +checksums");
        const Node* mailbox =
            findBy(window.workspace.resolution().graph.nodes, &Node::name, u"mailbox");
        QVERIFY(mailbox);
        QCOMPARE(mailbox->flavour, "~checksums+eager");
    }

    void theDemoIsBuiltWithAChangedVariant_data() {
        QTest::addColumn<bool>("overSsh");
        QTest::newRow("here") << false;
        QTest::newRow("over SSH") << true;
    }

    void theDemoIsBuiltWithAChangedVariant() {
        QFETCH(bool, overSsh);
        const auto cluster = overSsh ? std::make_unique<Cluster>() : nullptr;
        const QString prefix = overSsh ? cluster->path("home/apps") : here->path("apps");
        Window window;
        window.trigger(overSsh ? "addHost" : "host");
        if (overSsh)
            window.fillIn("SSH destination", "cluster");
        window.enter("Install prefix", prefix);
        window.trigger("spackDemo");
        const auto builtTally = [&] {
            window.trigger("build");
            const Node* tally =
                findBy(window.workspace.resolution().graph.nodes, &Node::name, "tally");
            return here->run(
                compose("module use %1/modules/all; module load %2; seq 5 >five; tally five",
                        prefix, tally->module));
        };
        const Outcome plain = builtTally();
        VERIFY_SUCCESS(plain);
        QCOMPARE(plain.err, "");

        window.clickNode("mailbox");
        window.choose("variant.trace", "sends");
        QCOMPARE(window.buildText(), "Build 3 of 5");
        const Outcome traced = builtTally();
        QCOMPARE(window.buildText(), "All installed");
        QCOMPARE(traced.out, plain.out);
        VERIFY_HAS(traced.err, "send");
    }

    void aTickRedrawsTheGraphAndIsUndone() {
        const QByteArray bytes = "# é\r\nspack:\r\n  specs: [ mailbox ]  # ours\r\n";
        Window window;
        open(window, bytes);
        window.clickNode("mailbox");
        window.clickButton("checksums");
        QCOMPARE(namesIn(window), QStringList{"mailbox"});
        VERIFY_HAS(window.find<ui::ChangeSummary>()->text(), "Removed: fastcopy");
        QVERIFY(window.find<QCheckBox>("variant.checksums")->font().bold());
        QCOMPARE(window.workspace.stack()->bytes(),
                 QByteArray(bytes).replace("mailbox", "mailbox ~checksums"));
        QCOMPARE(here->read("spack.yaml"), bytes);

        window.trigger("undo");
        QCOMPARE(window.workspace.stack()->bytes(), bytes);
        QVERIFY(window.find<QCheckBox>("variant.checksums")->isChecked());
        window.trigger("redo");
        window.clickButton("Reset checksums");
        QCOMPARE(window.workspace.stack()->bytes(), bytes);
    }

    void aGreyedVariantQuotesItsRecipeAndIsSwappedIn() {
        Window window;
        open(window, "spack:\n  specs: [mailbox +checksums]\n");
        window.clickNode("mailbox");
        const auto eager = [&] { return window.find<QCheckBox>("variant.eager"); };
        QVERIFY(!eager()->isEnabled());
        VERIFY_HAS(eager()->accessibleDescription(), "An eager message has no room for a checksum");

        window.clickButton("Use +eager in place of +checksums");
        QCOMPARE(specOf(window), "mailbox +eager");
        QVERIFY(eager()->isChecked());
        QVERIFY(!window.find<QCheckBox>("variant.checksums")->isEnabled());
    }

    void theSpecAndTheListsStayInStep() {
        Window window;
        open(window, "spack:\n  specs: [mailbox]\n");
        window.clickNode("mailbox");
        window.choose("variant.trace", "receives");
        QCOMPARE(specOf(window), "mailbox trace=receives");
        const auto* progress = window.find<QComboBox>("variant.progress");
        VERIFY_HAS(progress->itemData(progress->findText("spin"), Qt::AccessibleDescriptionRole)
                       .toString(),
                   "Tracing undoes what spinning gains");

        window.enter("spec", "mailbox progress=spin");
        QCOMPARE(window.find<QComboBox>("variant.progress")->currentText(), "spin");
    }

    void aWordOfTheSpecIsCompleted() {
        Window window;
        open(window, "spack:\n  specs: [mailbox]\n");
        window.clickNode("mailbox");
        auto* spec = window.find<QLineEdit>("spec");
        spec->setFocus();
        spec->end(false);
        window.type("~ch");
        QVERIFY(QApplication::activePopupWidget());
        window.press("Down");
        window.press("Return");
        QCOMPARE(window.workspace.stack()->bytes(), "spack:\n  specs: [mailbox~checksums]\n");
    }

    void aProviderIsSwapped() {
        Window window;
        window.trigger("spackDemo");
        window.clickNode("tally");
        window.choose("provider.courier", "wire");
        QCOMPARE(namesIn(window),
                 (QStringList{"comm-samples", "fastcopy", "symheap", "tally", "wire"}));
    }

    void aRefusalIsMendedWithOneClick() {
        Window window;
        open(window, "spack:\n  specs: [mailbox +eagre]\n");
        VERIFY_HAS(window.rowsOf("Problems").value(1), "Did you mean eager?");
        window.clickButton("Use +eager");
        QCOMPARE(window.rowsOf("Problems"), QStringList());
        QCOMPARE(window.workspace.stack()->bytes(), "spack:\n  specs: [mailbox +eager]\n");
    }

    void aPackageIsCheckedAsItIsTypedAndAddedToByTheForm() {
        const QByteArray bytes = "class App(BundlePackage):\n    version(\"1\")\n";
        Window window;
        window.tryOut(here->write("app/package.py", bytes).id());
        window.go("recipe");
        window.enter("dependencies.", "symheap");
        QCOMPARE(namesIn(window), (QStringList{"app", "fastcopy", "symheap"}));
        window.go("recipe");
        auto* editor = window.find<ui::Editor>();
        QCOMPARE(editor->toPlainText(), bytes + "    depends_on(\"symheap\")\n");

        editor->setTextCursor(editor->document()->find("heap"));
        window.type("hep");
        QCOMPARE(editor->extraSelections().last().cursor.selectedText(), "symhep");
        window.clickButton("Use symheap");
        QCOMPARE(window.rowsOf("Problems"), QStringList());
    }
};

CAIRN_SUITE(SpackTest)

} // namespace cairn::test

#include "spack_test.moc"
