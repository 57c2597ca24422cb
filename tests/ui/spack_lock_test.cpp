#include "core/base/json.h"
#include "tests/support/test.h"
#include "tests/ui/window.h"

#include <QAction>

namespace cairn::test {

class SpackLockTest : public Suite {
    Q_OBJECT

private slots:
    void theMenuWritesTheGraphThatIsShown() {
        Window window;
        window.open(here->write("spack.yaml", "spack:\n  specs: [tally]\n").id());
        window.trigger("writeToolLock");
        QTRY_VERIFY(here->has("spack.lock"));
        const Graph& graph = window.workspace.resolution().graph;
        const QJsonObject lock = parseJson(here->read("spack.lock"));
        QCOMPARE(lock["roots"][0]["hash"], graph.nodes[graph.roots.first()].hash);
        QCOMPARE(lock["concrete_specs"].toObject().size(), graph.nodes.size());
    }

    void aLockHoldsUntilTheUserSolvesAgain() {
        here->write("spack.yaml", "spack:\n  specs: [lib]\n");
        VERIFY_SUCCESS(here->run(R"sh(
            package lib "version('1')"; cairn lock --spack spack.yaml --repo .
            package lib "version('1')" "version('2')"; cairn repo add .)sh"));
        Window window;
        window.open(here->path("spack.yaml"));
        QCOMPARE(window.rowsOf("Stack", 1), QStringList{"1"});
        VERIFY_HAS(window.rowsOf("Problems").join(' '), "This lock holds 1 root");
        window.clickButton("Solve again");
        QCOMPARE(window.rowsOf("Stack", 1), QStringList{"2"});
    }

    void anEasystackHasNoSpackLock() {
        Window window;
        window.open(
            here->write("stack.yaml", "easyconfigs: [wire-2.0-GCCcore-system-demo]\n").id());
        QVERIFY(window.find<QAction>("writeLock")->isEnabled());
        QVERIFY(!window.find<QAction>("writeToolLock")->isEnabled());
    }
};

CAIRN_SUITE(SpackLockTest)

} // namespace cairn::test

#include "spack_lock_test.moc"
