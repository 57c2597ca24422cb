#include "core/host/history.h"
#include "core/host/installs.h"
#include "core/host/space.h"
#include "core/workspace/queries/hosts.h"
#include "tests/support/released_files.h"
#include "tests/support/stand_in_tool.h"
#include "tests/support/test.h"

#include <QJsonArray>

namespace cairn::test {

/// The commands history, rollback and clean. tests/python/runner has the rules that they follow.
class TreeHistoryTest : public Suite {
    Q_OBJECT

    /// `edition WORD` builds lib/1, whose `data` is the word.
    Outcome run(const QString& script) const;

private slots:
    void aRunIsListedPreviewedAndRolledBack();
    void whatEbHasBuiltSinceIsNamed();
    void aReleasedTreeGainsAHistory();
    void aFullDiskIsCleaned();
    void aRunningBuildKeepsWhatItNeeds();
    void spackHasNeitherRollbackNorTrash();
    void roundTripsDoNotGrowWithTheTree();
};

// moc cannot read raw strings such as these, so they come after the class.
#ifndef Q_MOC_RUN

Outcome TreeHistoryTest::run(const QString& script) const {
    return here->run(withStandInEb(*here) + R"sh(cairn host add local prefix=apps >/dev/null
        edition() {
            recipe lib Bundle "postinstallcmds = ['echo $1 >%(installdir)s/data; ${2:-true}']"
            cairn build lib-1.eb --rebuild >&2
        }
        )sh" + script);
}

void TreeHistoryTest::aRunIsListedPreviewedAndRolledBack() {
    VERIFY_PRINTS(run(R"sh(cairn history; refused 'nothing to roll back' cairn rollback
        export CAIRN_USER=ada; edition one; edition two; cairn history | cut -d" " -f6- | cut -d"(" -f1 | xargs -n4
        cairn rollback --dry-run | xargs; cat apps/software/lib/1/data
        cairn rollback >&2; cat apps/software/lib/1/data; states lib-1.eb
        refused 'no entry nosuch' cairn rollback nosuch; refused 'no entry nosuch' cairn history nosuch)sh"),
                  "ada build rebuilt lib/1\n"
                  "ada build installed lib/1\n"
                  "restored lib/1 lib-1.eb\n"
                  "two\n"
                  "one\n"
                  "out of date lib\n");
    const QJsonArray entries = run("cairn history --json").json()["history"].toArray();
    QCOMPARE(entries.size(), 3);
    QCOMPARE(entries[0]["undoes"], entries[1]["id"]);
    QCOMPARE(entries[1]["can_roll_back"], false);
    QCOMPARE(entries[1]["changes"][0]["recipe"], "lib-1.eb");
    const QJsonObject again = run("cairn rollback --json").json();
    QCOMPARE(again["undoes"], entries[0]["id"]);
    QCOMPARE(here->read("apps/software/lib/1/data"), "two\n");
}

void TreeHistoryTest::whatEbHasBuiltSinceIsNamed() {
    VERIFY_PRINTS(
        run(R"sh(edition one; edition two; recipe app Bundle "dependencies = [('lib', '1')]"
        LMOD_CMD=/usr/share/lmod/lmod/libexec/lmod eb app-1.eb --prefix=$PWD/apps >&2
        refused 'would break app/1' cairn rollback; cat apps/software/lib/1/data)sh"),
        "two\n");
}

void TreeHistoryTest::aReleasedTreeGainsAHistory() {
    VERIFY_SUCCESS(layOutReleasedFiles(*here, 1));
    VERIFY_PRINTS(
        here->run(R"sh(cairn history | grep -o 'admin.*' | cut -d'(' -f1 | sed 's/ *$//' | tr -s ' '
        cairn rollback $(cairn history | awk '/removed gone/ {print $1}') >&2; cairn verify gone/1
        cairn clean --older-than 0 >&2; WORD=again cairn build killed-1.eb >&2
        cat apps/software/killed/1/data)sh"),
        "admin build installed note/1-spdmclb\n"
        "admin uninstall removed gone/1\n"
        "admin build installed kept/1, killed/1, gone/1\n"
        "old\n");
}

void TreeHistoryTest::aFullDiskIsCleaned() {
    VERIFY_PRINTS(run(R"sh(mkdir apps; export -f edition recipe refused
        bwrap --dev-bind / / --size 8000000 --tmpfs $PWD/apps bash -ec '
            edition one "head -c 2000000 /dev/zero >%(installdir)s/big"; edition two
            edition bad false || true; cat /dev/zero >apps/filler || true
            refused "No space left" cairn rollback; cairn clean 2>&1 | grep -o "freed 0 bytes in 0 items\. "
            cairn clean --older-than 0 --dry-run | grep -c "^trash  *1.9. MiB"
            cairn clean --older-than 0 >&2; cairn verify; cat apps/software/lib/1/data
            find apps/{build,software/.trash,.cairn/runs} -mindepth 1
            cairn history | grep -c "no longer in the trash"; edition three')sh"),
                  "freed 0 bytes in 0 items. \n"
                  "1\n"
                  "two\n"
                  "1\n");
    QCOMPARE(run("cairn clean --older-than -1").status, 2);
}

void TreeHistoryTest::aRunningBuildKeepsWhatItNeeds() {
    VERIFY_PRINTS(
        run(R"sh(edition one; edition two "touch $PWD/begun; until test -e $PWD/go; do sleep 0.1; done" &
        await test -e begun; cairn clean --older-than 0 >&2 || true
        refused 'is building with lib/1' cairn rollback || status=1
        touch go; wait $!; cat apps/software/lib/1/data; cairn runs | wc -l; echo ${status:-0})sh"),
        "two\n"
        "1\n"
        "0\n");
}

void TreeHistoryTest::spackHasNeitherRollbackNorTrash() {
    writeStandInSpack(*here);
    VERIFY_PRINTS(run(R"sh(chmod +x bin/spack; cairn host add local spack=$PWD/bin/spack >&2
        package kit 'has_code = False' "version('1')" 'def install(self, spec, prefix): touch(prefix.file)'
        cairn build kit --repo . >&2; cairn history | grep -c 'installed kit/1.*Spack has no rollback'
        refused 'Spack has no rollback' cairn rollback
        cairn plan kit --repo . --rebuild 2>&1 | grep -c 'Spack replaces an install in its place'
        cairn clean --older-than 0 2>&1 | grep -c 'Spack keeps no trash'; states kit --repo .)sh"),
                  "1\n"
                  "1\n"
                  "1\n"
                  "installed kit\n");
}

void TreeHistoryTest::roundTripsDoNotGrowWithTheTree() {
    QList<int> trips;
    for (const int size : {20, 200}) {
        const QString prefix = here->path(QString::number(size));
        VERIFY_SUCCESS(
            here->run(QString("python3 -B " TESTS_FOLDER "/bench/tree.py --generate %1 %2")
                          .arg(prefix)
                          .arg(size)));
        const auto host = openHost({}, {.tree = {.prefix = prefix}}, {});
        QCOMPARE_GE(listInstalled(*host).value().size(), size);
        QVERIFY(!listHistory(*host).value().isEmpty());
        QCOMPARE(rollBack(*host, {}).value().entry.changes.size(), size / 10);
        QCOMPARE_GE(cleanTree(*host, 0).value().going().size(), size / 10);
        trips.append(host->agent().roundTrips());
    }
    QCOMPARE(trips[0], trips[1]);
}

#endif

CAIRN_SUITE(TreeHistoryTest)

} // namespace cairn::test

#include "history_test.moc"
