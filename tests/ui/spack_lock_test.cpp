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
