#include "tests/support/cluster.h"
#include "tests/support/stand_in_tool.h"
#include "tests/support/test.h"

namespace cairn::test {

/// Users can load a module and run its program while the module is rebuilt or rolled back.
class OutageTest : public Suite {
    Q_OBJECT

    /// `edition NAME [COMMAND]` writes the recipe of `app`, whose program prints NAME. COMMAND runs
    /// in the new install. `use` loads the module and runs that program.
    Outcome run(const QString& script) const;

    static QString loop();

private slots:
    void aLoopOfUsersNeverFails_data();
    void aLoopOfUsersNeverFails();
    void theSameHoldsForAnUnprivilegedUserInSlurm();
    void withNoNamespaceThePlanNamesTheModules();
    void aRebuildSeesItsOtherVersionsAndNotItself();
    void groupsAndModesAreThoseOfAFirstInstall();
    void aRecipeThatChangesGroupsIsNotStaged();
};

// moc cannot read raw strings such as these, so they come after the class.
#ifndef Q_MOC_RUN

Outcome OutageTest::run(const QString& script) const {
    return here->run(withStandInEb(*here) + R"sh(
        apps=$PWD/apps; cairn host add local prefix=apps >/dev/null; touch empty
        edition() {
            recipe app Binary "sources = ['empty']" "sanity_check_commands = ['app']" \
                "install_cmd = '''rm -rf %(installdir)s; mkdir -p %(installdir)s/easybuild; cd %(installdir)s
                    (echo '#!/bin/sh'; echo echo $1) >app; chmod +x app; ${2:-true}'''"
        }
        use() (module use $apps/modules/all && module load app && app)
        )sh" + script);
}

/// Each build waits until the loop has gone round twice, which shows that the two overlap.
QString OutageTest::loop() {
    return R"sh(
        pause="n=\$(wc -l <$seen); until test \$(wc -l <$seen) -gt \$((n + 1)); do sleep 0.05; done"
        edition one; cairn build $target >&2; use >$seen
        while [[ -e $seen && ! -e stop ]]; do use || echo failed; done >>$seen 2>&1 &
        trap 'touch stop' EXIT
        edition two "$pause"; cairn build $target --rebuild 2>&1 | tee said >&2; bash -c "$pause"
        edition bad "$pause; false"; refused failed cairn build $target --rebuild; bash -c "$pause"
        cairn verify $host >&2; cairn rollback $host >&2; bash -c "$pause"; cairn verify $host >&2
        touch stop; wait; uniq $seen; grep -c outage said || true)sh";
}

void OutageTest::aLoopOfUsersNeverFails_data() {
    QTest::addColumn<QString>("site");
    QTest::newRow("easyconfig") << "";
    QTest::newRow("Tcl") << "cairn host add local module_syntax=tcl >&2";
    QTest::newRow("eb") << "cairn host add local delegate=true >&2";
    QTest::newRow("Spack package") << R"sh(target='app --repo .'
        edition() {
            echo "cd \$1; mkdir bin; (echo '#!/bin/sh'; echo echo $1) >bin/app; chmod +x bin/app; ${2:-}" >install.sh
            package app 'has_code = False' "version('1')" \
                "def install(self, spec, prefix): which('bash')('$PWD/install.sh', prefix)"
        })sh";
}

void OutageTest::aLoopOfUsersNeverFails() {
    QFETCH(QString, site);
    VERIFY_PRINTS(run("seen=$PWD/seen target=app-1.eb\n" + site + loop()), "one\ntwo\none\n0\n");
}

void OutageTest::theSameHoldsForAnUnprivilegedUserInSlurm() {
    const Cluster cluster;
    VERIFY_PRINTS(run(R"sh(apps=$CLUSTER/home/apps seen=$CLUSTER/home/seen host='--host batch'
        target="app-1.eb $host"; umask 022
        cairn host add batch ssh=cluster prefix=$apps scheduler=slurm cores=1 >&2)sh" +
                      loop() + "\ntest $(stat -c %u $apps/software/app/1) != 0"),
                  "one\ntwo\none\n0\n");
}

void OutageTest::withNoNamespaceThePlanNamesTheModules() {
    VERIFY_PRINTS(run(R"sh(
        cairn host add local 'run_as=bwrap --dev-bind / / --unshare-user --disable-userns --cap-drop ALL' >&2
        edition one; cairn build app-1.eb >&2
        edition bad false; refused failed cairn build app-1.eb --rebuild; use
        edition two "test ! -e $apps/modules/all/app/1.lua"
        cairn plan app-1.eb --rebuild 2>&1 | grep -o 'no private mount namespace, so users cannot load app/1'
        cairn build app-1.eb --rebuild >&2; use; cairn rollback >&2; use)sh"),
                  "one\n"
                  "no private mount namespace, so users cannot load app/1\n"
                  "two\n"
                  "one\n");
}

void OutageTest::aRebuildSeesItsOtherVersionsAndNotItself() {
    VERIFY_PRINTS(run(R"sh(edition one 'touch stale'; cairn build app-1.eb >&2
        mkdir apps/software/app/0; echo older >apps/software/app/0/data; ln -s 0 apps/software/app/old
        edition two 'cp ../old/data .'; cairn build app-1.eb --rebuild >&2
        cd apps/software/app; ls -A . 1 | xargs; cat 0/data)sh"),
                  ".: 0 1 old 1: app data easybuild\n"
                  "older\n");
}

/// Only root can give a user a second group. Any other user tries this with the one group.
void OutageTest::groupsAndModesAreThoseOfAFirstInstall() {
    VERIFY_PRINTS(run(R"sh(chmod 777 .; group=$(id -gn) become=env; mkdir -m 777 apps apps/software
        ((EUID)) || group=daemon become="setpriv --reuid 2 --regid 100 --groups daemon env HOME=/"
        chgrp $group apps/software; chmod g+s apps/software
        cairn host add local umask=002 "run_as=$become" >&2
        edition one 'mkdir bin; cp app bin/helper; chmod g+s bin/helper'
        package kit 'has_code = False' "version('1')" \
            'def install(self, spec, prefix): touch(prefix.helper); os.chmod(prefix.helper, 0o2755)'
        echo "packages: {kit: {permissions: {read: group, group: $group}}}" >closed.yaml
        build() { cairn build app-1.eb $1 && cairn build kit --repo . --packages closed.yaml $1; } >&2
        modes() { find apps/{software/app,linux-*,modules} ! -name '*.log' -printf '%p %m %u %g\n' | sort; }
        build; modes >first; build --rebuild; modes | diff first -
        cat apps/.cairn/runs/*/jobs/*/log | grep -c 'is staged'
        grep -c "helper 27.* $group$" first; cairn rollback >&2; modes | diff first -)sh"),
                  "2\n"
                  "2\n");
}

void OutageTest::aRecipeThatChangesGroupsIsNotStaged() {
    VERIFY_PRINTS(run(R"sh(chmod 777 .; group=$(id -gn) become=env
        ((EUID)) || group=daemon become="setpriv --reuid 2 --regid 100 --groups daemon env HOME=/"
        cairn host add local "run_as=$become" >&2; edition one "chgrp $group app"
        cairn build app-1.eb >&2; cairn build app-1.eb --rebuild 2>said
        grep -o 'cannot be staged, so users cannot load app/1' said
        test $(stat -c %G apps/software/app/1/app) = $group)sh"),
                  "cannot be staged, so users cannot load app/1\n");
}

#endif

CAIRN_SUITE(OutageTest)

} // namespace cairn::test

#include "outage_test.moc"
