#include "tests/support/test.h"

namespace cairn::test {

/// Nothing that an admin has is destroyed or lost.
class LossesTest : public Suite {
    Q_OBJECT

    Outcome run(const QString& script) const {
        return here->run("umask 022; cairn host add local prefix=apps >/dev/null\n" + script);
    }

private slots:
    void aReplacedInstallCanBeHadBack() {
        VERIFY_PRINTS(
            run(R"sh(recipe base Bundle; recipe app Bundle "dependencies = [('base', '1')]"; cairn build app-1.eb >&2
            echo my-key >apps/software/base/1/licence; echo '-- my line' >>apps/modules/all/base/1.lua
            cairn build base-1.eb --rebuild >&2; test ! -e apps/software/base/1/licence
            cairn restore base/1; cat apps/software/base/1/licence; tail -1 apps/modules/all/base/1.lua
            cairn installed | grep -c 'in the trash')sh"),
            "my-key\n"
            "-- my line\n"
            "1\n");
    }

    void anotherToolsBuildIsKnownAfterARestore() {
        VERIFY_PRINTS(
            here->run(R"sh(recipe app Bundle; cairn build app-1.eb --prefix apps >&2; sleep 0.1
            echo again >apps/software/app/1/easybuild/easybuild-app-1-later.log
            refused 'in full: app/1' cairn uninstall app --prefix apps
            cairn uninstall app/1 --prefix apps >&2; cairn restore app/1 --prefix apps
            states app-1.eb --prefix apps)sh"),
            "out of date app\n");
    }

    void anInstallWhoseModuleIsHiddenGoesToTheTrash() {
        VERIFY_PRINTS(
            run(R"sh(recipe app Bundle; cairn build app-1.eb >&2; echo my-key >apps/software/app/1/licence
            mv apps/modules/all/app/{,.}1.lua; cairn plan app-1.eb | grep -c 'goes to the trash'
            cairn build app-1.eb >&2; cat apps/software/.trash/*/install/licence
            refused 'has the same files' cairn uninstall app/1)sh"),
            "1\n"
            "my-key\n");
    }

    void uninstallHeedsOtherTreesAndRunningBuilds() {
        VERIFY_PRINTS(
            run(R"sh(recipe base Bundle; cairn build base-1.eb >&2; mkdir -p other/all/user; echo 'load("base/1")' >other/all/user/1.lua
            cairn host add local other_trees=other >&2; refused 'needed by user/1' cairn uninstall base/1; rm -r other/all/user
            recipe app Bundle "builddependencies = [('base', '1')]" \
                "postinstallcmds = ['touch $PWD/begun; until test -e $PWD/go; do sleep 0.1; done']"
            cairn build app-1.eb --detach >&2; await test -e begun
            refused 'is building with base/1' cairn uninstall base/1 || status=1
            touch go; cairn attach last >&2; cairn uninstall base/1 >&2; echo ${status:-0})sh"),
            "0\n");
    }

    void aDefaultGoesAndComesBackWithItsModule() {
        VERIFY_PRINTS(run(R"sh(recipe app Bundle; cairn build app-1.eb >&2; cd apps/modules/all/app
            ln -s 1.lua default; ln -s 1.lua .1.lua; printf '#%%Module\nset ModulesVersion "1"\n' >.version; cd - >&2
            cairn uninstall app/1 >&2; find apps/modules ! -type d | wc -l
            cairn restore app/1; readlink apps/modules/all/app/default; ls -A apps/modules/all/app | wc -l)sh"),
                      "0\n"
                      "1.lua\n"
                      "4\n");
    }

    void verifyReadsModulesAndModes() {
        VERIFY_PRINTS(
            run(R"sh(recipe app Bundle "postinstallcmds = ['install /bin/true %(installdir)s/tool']"; cairn build app-1.eb >&2
            cairn verify; chmod -x apps/software/app/1/tool; echo '-- more' >>apps/modules/all/app/1.lua
            cairn verify | grep -o '[^/ ]*$')sh"),
            "1.lua\n"
            "tool\n");
    }

    void anInstallMayBeOnAnotherDisk() {
        VERIFY_PRINTS(
            run(R"sh(disk=$(mktemp -d -p /dev/shm); trap 'chmod -R u+w $disk; rm -r $disk' EXIT
            mkdir -p apps/software; ln -s $disk apps/software/app; recipe app Bundle
            cairn build app-1.eb >&2; cairn verify; echo my-key >$disk/1/licence; chmod -R a-w $disk/1
            cairn uninstall app/1 >&2; ls -A $disk | wc -l
            cairn restore app/1; cat $disk/1/licence; stat -c %a $disk/1; ls apps/software/.trash | wc -l)sh"),
            "0\n"
            "my-key\n"
            "555\n"
            "0\n");
    }

    void aDamagedRecordConcernsOnlyItsModule() {
        VERIFY_PRINTS(
            run(R"sh(recipe base Bundle; recipe side Bundle; recipe app Bundle "dependencies = [('base', '1')]"
            cairn build base-1.eb side-1.eb >&2; echo '{"id": ' >apps/.cairn/installs/base-1.json
            cairn build app-1.eb >&2; cairn verify side/1; cairn uninstall side/1 >&2
            cairn installed | grep -c '^base/1.*base-1.json:2: It is damaged'
            refused 'is damaged' cairn build base-1.eb --rebuild; refused 'is damaged' cairn verify
            cat apps/.cairn/installs/base-1.json)sh"),
            "1\n"
            "{\"id\": \n");
    }

    void aJobThatLosesItsLockStops() {
        VERIFY_PRINTS(
            run(R"sh(recipe app Bundle "postinstallcmds = ['echo \$\$ >$PWD/tmp; mv $PWD/{tmp,begun}; sleep 600']"
            cairn build app-1.eb --detach >&2; await test -e begun
            echo '{"token": "another"}' >apps/.cairn/locks/app-1.lock; touch apps/software/app/1/theirs
            refused 'lost the lock' cairn attach last; test ! -e /proc/$(cat begun)/cwd
            ls apps/software/app/1/theirs; cat apps/.cairn/locks/app-1.lock)sh"),
            "apps/software/app/1/theirs\n"
            "{\"token\": \"another\"}\n");
    }

    void aKilledRebuildIsShown() {
        VERIFY_PRINTS(
            run(R"sh(recipe app Bundle "postinstallcmds = ['test ! -e $PWD/slow || { touch $PWD/begun; sleep 600; }']"
            export CAIRN_NO_STAGING=1; cairn build app-1.eb >&2; touch slow; cairn build app-1.eb --rebuild --detach >&2; await test -e begun
            cairn installed | grep -c 'is being built'
            kill -9 $(grep -oP 'process.: \K\d+' apps/.cairn/locks/app-1.lock); cairn attach last >&2 || true
            cairn installed | grep -c 'was killed')sh"),
            "1\n"
            "1\n");
    }

    void aColleagueCanBuildAfterAFailureOrAKill() {
        VERIFY_PRINTS(
            run(R"sh(chmod 777 .; mkdir -p src/deep; echo notes >src/deep/notes; tar czf a.tar.gz src
            for id in 1 2; do
                # Only root can be two users. Any other still finds out whether a folder is closed.
                become=env; ((EUID)) || become="setpriv --reuid $id --regid 100 --clear-groups env HOME=/"
                cairn host add admin$id prefix=$PWD/apps umask=002 "run_as=$become" >&2
            done
            mkdir -m 777 marks; attempt() {
                recipe app Tarball "sources = ['a.tar.gz']" "postinstallcmds = ['$1']"; cairn build app-1.eb --host "${@:2}" >&2
            }
            attempt false admin1 || find apps -type d ! -perm -g+w ! -name private | wc -l
            attempt "touch $PWD/marks/begun; sleep 600" admin2 --detach; await test -e marks/begun
            kill -9 $(grep -oP 'process.: \K\d+' apps/.cairn/locks/app-1.lock); cairn attach last --host admin2 >&2 || true
            attempt true admin1; cat apps/software/app/1/notes)sh"),
            "0\n"
            "notes\n");
    }

    void hostsThatShareABuildFolderBuildApart() {
        VERIFY_PRINTS(
            run(R"sh(recipe app Bundle "postinstallcmds = ['echo %(builddir)s >>$PWD/folders']"
            package kit 'has_code = False' "version('1')" \
                "def install(self, spec, prefix): touch(prefix.file); print(os.getcwd(), file=open('$PWD/folders', 'a'))"
            for name in zen ice; do
                cairn host add $name prefix=$PWD/same build_folder=$PWD/scratch >&2
                cairn build app-1.eb --host $name >&2; cairn build kit --repo . --host $name >&2; rm -r same
            done; sort -u folders | wc -l; ls -A scratch | wc -l)sh"),
            "4\n"
            "0\n");
    }

    void aRunWhoseLoginNodeDiedIsOver() {
        VERIFY_PRINTS(run(R"sh(recipe app Bundle "postinstallcmds = ['touch $PWD/begun; sleep 600']"
            cairn build app-1.eb --detach >&2; await test -e begun; owner=$(echo apps/.cairn/runs/*/owner.json)
            kill -9 -- -$(grep -oP 'process.: \K\d+' $owner); sed -i 's/place.: .[^ ]*/place": "login9/' $owner
            cairn runs | grep -c running; touch -d '1 hour ago' $owner
            cairn runs | grep -c ended; timeout 60 cairn cancel last)sh"),
                      "1\n"
                      "1\n");
    }

    void lastIsTheUsersOwnRunToCancel() {
        VERIFY_PRINTS(
            run(R"sh(for name in mine theirs; do recipe $name Bundle "postinstallcmds = ['sleep 600']"; done
            CAIRN_USER=ada cairn build mine-1.eb --detach >&2; other=$(CAIRN_USER=bob cairn build theirs-1.eb --detach)
            refused $other env CAIRN_USER=eve cairn cancel last; CAIRN_USER=ada cairn cancel last
            cairn runs | awk '{print $2, $3}'; CAIRN_USER=ada cairn cancel $other)sh"),
            "bob running\n"
            "ada ended\n");
    }

    void simultaneousSettingsAllLand() {
        VERIFY_PRINTS(
            run(R"sh(for number in {1..12}; do cairn host add host$number prefix=/apps >/dev/null & done; wait
            cairn host list | grep -c ^host)sh"),
            "12\n");
    }

    void outputToAFullDiskFails() {
        VERIFY_PRINTS(run(R"sh(recipe app Bundle; echo 'easyconfigs: [app-1.eb]' >stack.yaml
            cairn export stack.yaml 2>&1 >/dev/full | grep -c 'No space left'
            cairn list --json >/dev/full || echo $?)sh"),
                      "1\n"
                      "1\n");
    }
};

CAIRN_SUITE(LossesTest)

} // namespace cairn::test

#include "losses_test.moc"
