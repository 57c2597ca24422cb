#include "tests/support/cluster.h"
#include "tests/support/test.h"
#include "tests/ui/window.h"

#include <QApplication>
#include <QLineEdit>

namespace cairn::test {

/// A host's settings take effect with no button to save them.
class WindowHostSettingsTest : public Suite {
    Q_OBJECT

    QString stored() const { return here->read(".xdg/config/cairn/config.yaml"); }

private slots:
    void aFieldIsStoredWhenItIsLeft() {
        Window window;
        window.trigger("host");
        window.fillIn("Cores for a package", "3");
        QVERIFY(!stored().contains("cores"));
        window.press("Tab");
        QTRY_VERIFY(stored().contains("cores: 3"));
        window.settle();
        QVERIFY(window.find<QLineEdit>("cores")->parentWidget()->isAncestorOf(
            QApplication::focusWidget()));
    }

    void buildAndQuitSeeWhatIsBeingTyped() {
        Window window;
        window.tryOut(here->add("app", "1").id());
        window.trigger("host");
        window.fillIn("Install prefix", here->path("elsewhere"));
        window.clickButton("Build 1 of 1");
        QTRY_COMPARE_WITH_TIMEOUT(window.buildText(), "All installed", 60'000);
        QVERIFY(here->has("elsewhere/software/app/1"));
        window.fillIn("Cores for a package", "5");
        window.main.close();
        QTRY_VERIFY(!window.main.isVisible());
        VERIFY_HAS(stored(), "cores: 5");
    }

    void aBadValueIsReportedAndHoldsNoOtherBack() {
        Window window;
        window.trigger("host");
        window.fillIn("Cores for a package", "many");
        window.enter("Install prefix", here->path("elsewhere"));
        VERIFY_HAS(window.textOf("Report"), "The setting is not saved. cores cannot be 'many'");
        VERIFY_HAS(stored(), "elsewhere");
        window.go("stack");
        QTRY_VERIFY(window.find<QWidget>("Notice")->isVisible());
        window.enter("Cores for a package", "2");
        QVERIFY(!window.find<QWidget>("Report")->isVisible());
    }

    void aHostThatIsForgottenStaysForgotten() {
        VERIFY_SUCCESS(here->run("cairn host add spare prefix=$PWD/apps"));
        Window window;
        window.clickRow("Hosts", "spare");
        window.fillIn("Cores for a package", "3");
        window.clickButton("Forget the Host");
        QCOMPARE(window.rowsOf("Hosts"), QStringList{"local"});
        QVERIFY(!stored().contains("spare"));
    }

    void aBadGroupIsNoFaultOfTheConnection() {
        const Cluster cluster;
        VERIFY_SUCCESS(here->run("cairn host add far ssh=cluster group=no-such-group"));
        Window window;
        window.clickRow("Hosts", "far");
        const QString state = window.textOf("About the host");
        QVERIFY2(state.startsWith("The host answers, but Cairn cannot start"), qPrintable(state));
        VERIFY_HAS(state, "is not in the group no-such-group");
        window.enter("Group", "");
        VERIFY_HAS(window.textOf("About the host"), "cluster is connected");
        VERIFY_SUCCESS(here->run("cd $CLUSTER/bin; rm ssh; echo 'echo No route. >&2; exit 255' "
                                 ">ssh; chmod +x ssh"));
        window.enter("Cores for a package", "3");
        QCOMPARE(window.textOf("About the host"), "Cannot reach the host. No route.");
    }
};

CAIRN_SUITE(WindowHostSettingsTest)

} // namespace cairn::test

#include "host_settings_test.moc"
