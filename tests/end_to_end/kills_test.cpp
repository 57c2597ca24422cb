#include "tests/support/cluster.h"
#include "tests/support/test.h"

namespace cairn::test {

class KillsTest : public Suite {
    Q_OBJECT

private slots:
    /// CAIRN_KILLS="SEED COUNT" runs other rounds, or more.
    void everyKillIsSurvived() {
        const Cluster cluster;
        const Outcome outcome =
            here->run("bash '" TESTS_FOLDER "/end_to_end/kills.sh' ${CAIRN_KILLS:-1 20}");
        VERIFY_SUCCESS(outcome);
        qInfo("%s", qPrintable(outcome.out.trimmed()));
        QCOMPARE_GE(outcome.out.section(' ', 0, 0).toInt(), 10);
    }
};

CAIRN_SUITE(KillsTest)

} // namespace cairn::test

#include "kills_test.moc"
