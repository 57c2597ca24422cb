#include "tests/support/cluster.h"
#include "tests/support/test.h"

namespace cairn::test {

/// A real sshd and a real Slurm, when something about them is unusual.
class BusyClusterTest : public Suite {
    Q_OBJECT

    std::unique_ptr<Cluster> m_cluster;

    /// With the host `batch`, whose prefix is $APPS. `wrap TOOL LINE...` runs these lines on the
    /// host before the real tool. Limits and other clusters need Slurm's database, so they are
    /// put in front of the real Slurm in this way.
    Outcome run(const QString& script);

private slots:
    void initTestCase() { m_cluster = std::make_unique<Cluster>(); }
    void cleanupTestCase() { m_cluster.reset(); }

    void aRunIsFollowedOnAnotherCluster();
    void aSubmitLimitOnlyDelays();
    void aControllerThatFaltersLosesNoJob();
    void aColleaguesHiddenJobIsNotTakenForDead();
    void listingNeedsNoNode();
    void srunGetsTheNodeThatSbatchWould();
    void aProfileMayHandOverToAnotherShell();
    void aSharedConnectionOutlivesCairn();
};

// moc cannot read raw strings such as these, so they come after the class.

Outcome BusyClusterTest::run(const QString& script) {
    return here->run("APPS=$CLUSTER/home/" + QString(QTest::currentTestFunction()) + R"sh(
        export SLURM_CONF=$CLUSTER/slurm.conf; mkdir -m 777 $APPS.bin
        cairn host add batch ssh=cluster prefix=$APPS scheduler=slurm cores=1 \
            "set_up=export PATH=$APPS.bin:\$PATH NOTES=$APPS.bin" >&2
        wrap() {
            printf '%s\n' '#!/bin/bash' "${@:2}" "exec /usr/bin/$1 \"\$@\"" | install /dev/stdin $APPS.bin/$1
        }
        recipe base Bundle; recipe app Bundle "dependencies = [('base', '1')]"
    )sh" + script);
}

void BusyClusterTest::aRunIsFollowedOnAnotherCluster() {
    VERIFY_PRINTS(
        run(R"sh(only='words=(); for word; do [[ $word == --clusters=other ]] && seen=1 || words+=("$word"); done; set -- "${words[@]}"'
        wrap squeue "$only" '[[ $seen ]] || exit 0'; wrap srun "$only"
        wrap sbatch "$only" 'echo "$(/usr/bin/sbatch "$@");other"; exit'
        echo "postinstallcmds = ['sleep 5']" >>base-1.eb; cairn host add batch sbatch=--clusters=other >&2
        cairn build app-1.eb --host batch 2>&1 | grep -c '2 installed')sh"),
        "1\n");
}

void BusyClusterTest::aSubmitLimitOnlyDelays() {
    VERIFY_PRINTS(
        run(R"sh(wrap sbatch 'if /usr/bin/squeue -h --me | grep -q .; then touch $NOTES/refused' \
            'echo "sbatch: error: QOSMaxSubmitJobPerUserLimit" >&2; exit 1; fi'
        echo "postinstallcmds = ['until test -e \$NOTES/refused; do sleep 0.1; done']" >>base-1.eb
        cairn build app-1.eb --host batch 2>&1 | grep -c '2 installed')sh"),
        "1\n");
}

void BusyClusterTest::aControllerThatFaltersLosesNoJob() {
    VERIFY_PRINTS(
        run(R"sh(wrap sbatch 'mkdir $NOTES/once 2>&- && { /usr/bin/sbatch "$@"; echo "Socket timed out" >&2; exit 1; }'
        wrap squeue 'echo "$*" >>$NOTES/asked; case $(wc -l <$NOTES/asked) in 1|3) exit 1;; 4) exit 0;; esac'
        echo "postinstallcmds = ['until test \$(wc -l <\$NOTES/asked) -gt 4; do sleep 0.1; done']" >>base-1.eb
        cairn build app-1.eb --host batch 2>&1 | grep -c '2 installed'
        grep -c started $APPS/.cairn/runs/*/jobs/base-1/events.jsonl; grep -vc -e --user= $APPS.bin/asked || true)sh"),
        "1\n"
        "1\n"
        "0\n");
}

void BusyClusterTest::aColleaguesHiddenJobIsNotTakenForDead() {
    VERIFY_PRINTS(run(R"sh(cairn host add batch umask=002 >&2; chmod g+rx $CLUSTER
        become=env; ((EUID)) || become="setpriv --reuid 1 --regid $(id -g nobody) --clear-groups env HOME=/"
        cairn host add colleague prefix=$APPS scheduler=slurm umask=002 "run_as=$become" >&2
        echo "postinstallcmds = ['touch \$NOTES/begun; sleep 600']" >>base-1.eb
        run=$(cairn build app-1.eb --host batch --detach); await test -e $APPS.bin/begun
        cairn runs --host colleague | grep -c 'running.*1 building, 1 waiting'
        cairn cancel $run --host colleague 2>&1 | grep -c '2 cancelled')sh"),
                  "1\n"
                  "1\n");
}

void BusyClusterTest::listingNeedsNoNode() {
    VERIFY_PRINTS(
        run(R"sh(cairn build base-1.eb --host batch >&2; cairn host add batch partition=closed >&2
        timeout 60 cairn runs --host batch | wc -l; timeout 60 cairn installed --host batch | wc -l)sh"),
        "1\n"
        "1\n");
}

void BusyClusterTest::srunGetsTheNodeThatSbatchWould() {
    VERIFY_PRINTS(
        run(R"sh(cairn host add batch sbatch=--no-requeue sbatch=--array=0 'set_up+=export SLURM_PARTITION=closed' \
            "sbatch_for=base --comment 'two words' -t 7" >&2
        timeout 100 cairn host test batch | grep -c Cores
        cairn host add batch sbatch= >&2; cairn build base-1.eb --host batch >&2
        squeue -h -t all -n base-1 -o %k,%l | grep -c 'two words,7:00'
        cairn host add batch 'set_up+=export SBATCH_PARTITION=none' >&2; refused 'nvalid partition' cairn host test batch)sh"),
        "1\n"
        "1\n");
}

void BusyClusterTest::aProfileMayHandOverToAnotherShell() {
    VERIFY_PRINTS(run(R"sh(profile=$CLUSTER/home/.bash_profile; trap 'rm $profile' EXIT
        echo 'export SEEN=yes; read -r answer; exec tcsh' >$profile
        echo "postinstallcmds = ['echo \$SEEN >%(installdir)s/seen']" >>base-1.eb
        timeout 100 cairn build base-1.eb --host batch >&2; cat $APPS/software/base/1/seen
        echo 'tcsh; exit' >$profile; refused 'login profile ends the shell' timeout 100 cairn runs --host batch)sh"),
                  "yes\n");
}

void BusyClusterTest::aSharedConnectionOutlivesCairn() {
    VERIFY_PRINTS(
        run(R"sh(config=$CLUSTER/ssh_config; cp $config plain; trap 'cat plain >$config' EXIT
        printf '  ControlMaster auto\n  ControlPath %s/master\n' $PWD >>$config
        cairn host add batch "set_up+=touch \$NOTES/begun; until test -e \$NOTES/go; do sleep 0.1; done" >&2
        cairn runs --host batch & ours=$!; await test -e $APPS.bin/begun
        ssh cluster "sh -c 'touch $APPS.bin/go; until test -e $APPS.bin/end; do sleep 0.1; done; echo alive'" >said & theirs=$!
        wait $ours; touch $APPS.bin/end; wait $theirs; grep -o alive said)sh"),
        "alive\n");
}

CAIRN_SUITE(BusyClusterTest)

} // namespace cairn::test

#include "busy_cluster_test.moc"
