#include "tests/support/stand_in_tool.h"
#include "tests/support/test.h"

namespace cairn::test {

/// A source is its content, and an install is all that went into it.
class IdentityTest : public Suite {
    Q_OBJECT

    Outcome run(const QString& script) const {
        return here->run("umask 022; cairn host add local prefix=apps >/dev/null\n" + script);
    }

    Outcome withEb(const QString& script) const { return run(withStandInEb(*here) + script); }

private slots:
    void anotherUrlIsAnotherSource();
    void aFileThatChangesAtItsUrlIsFetchedAgain();
    void ebIsOfferedTheRightFile();
    void anotherHostGetsTheChangedFile();
    void aWebPageIsNoArchive();
    void aDownloadWithNoChecksumHasAFixThatWorks();
    void checksumsAreListedInASourceFolder();
    void checksumsGoWithACopy();
    void aBranchAndAReferenceAreTheirCommits();
    void aSettingConcernsOnlyWhatUsesIt();
    void aRebuildMarksDependentsOnlyIfItChangedSomething();
    void aChangedHookIsShownAndRebuildsOnlyTargets();
    void aFolderThatIsDeletedOrBuiltAgainIsNoticed();
    void editedTextClaimsNoCommit();
    void aLockPinsSourcesAndOptions();
    void aLockPinsTheCommitOfABranch();
    void aLockNamesNoCommitThatLacksItsText();
    void aLockIsNotSatisfiedByOtherSoftware();
};

// moc cannot read raw strings such as these, so they come after the class.

void IdentityTest::anotherUrlIsAnotherSource() {
    VERIFY_PRINTS(run(R"sh(mkdir first fork; echo first >first/a.txt; echo fork >fork/a.txt
        for origin in first fork first; do
            recipe app Binary "source_urls = ['file://$PWD/$origin']" "sources = ['a.txt']"
            cairn build app-1.eb --rebuild >&2; cat apps/software/app/1/a.txt
        done
        rm -r first fork
        recipe app Binary "source_urls = ['file://$PWD/fork']" "sources = ['a.txt']"
        cairn build app-1.eb --rebuild >&2; cat apps/software/app/1/a.txt
        recipe app Binary "source_urls = ['file://$PWD/third']" "sources = ['a.txt']"
        refused 'could not be downloaded' cairn build app-1.eb --rebuild)sh"),
                  "first\n"
                  "fork\n"
                  "first\n"
                  "fork\n");
}

void IdentityTest::aFileThatChangesAtItsUrlIsFetchedAgain() {
    VERIFY_PRINTS(
        run(R"sh(mkdir www; recipe app Binary "source_urls = ['file://$PWD/www']" "sources = ['a.txt']"
        for text in first second; do
            echo $text >www/a.txt; cairn build app-1.eb --rebuild >&2; cat apps/software/app/1/a.txt
        done
        echo third >www/a.txt; echo "checksums = ['$(digest www/a.txt)']" >>app-1.eb
        cairn build app-1.eb --rebuild >&2; cat apps/software/app/1/a.txt)sh"),
        "first\n"
        "second\n"
        "third\n");
}

void IdentityTest::ebIsOfferedTheRightFile() {
    VERIFY_PRINTS(withEb(R"sh(mkdir first fork; echo first >first/a.txt; echo fork >fork/a.txt
        for origin in first fork; do
            recipe app Bundle "source_urls = ['file://$PWD/$origin']" "sources = ['a.txt']" 'cleanupoldbuild = False'
            run=$(cairn build app-1.eb --rebuild --detach); cairn attach $run >&2
            cat apps/.cairn/runs/$run/jobs/app-1/files/a.txt
        done)sh"),
                  "first\n"
                  "fork\n");
}

void IdentityTest::anotherHostGetsTheChangedFile() {
    VERIFY_PRINTS(
        run(R"sh(cairn host add far prefix=$PWD/far run_as=env >&2; recipe app Binary "sources = ['a.txt']"
        echo first >a.txt; cairn build app-1.eb --host far >&2
        echo second >a.txt; states app-1.eb --host far
        cairn build app-1.eb --host far --rebuild >&2; cat far/software/app/1/a.txt)sh"),
        "out of date app\n"
        "second\n");
}

void IdentityTest::aWebPageIsNoArchive() {
    VERIFY_PRINTS(
        run(R"sh(mkdir www; printf '\n<!DOCTYPE html>\n<html>Please log in</html>' >www/a.tar.gz
        recipe app Binary "source_urls = ['file://$PWD/www']" "sources = ['a.tar.gz']"
        refused 'is a web page' cairn build app-1.eb
        refused 'is a web page' cairn checksums app-1.eb
        find apps .xdg/cache -name a.tar.gz | wc -l)sh"),
        "0\n");
}

void IdentityTest::aDownloadWithNoChecksumHasAFixThatWorks() {
    VERIFY_PRINTS(run(R"sh(mkdir www; echo text >www/a.txt
        recipe app Binary "source_urls = ['file://$PWD/www']" "sources = ['a.txt']"
        cairn plan app-1.eb 2>said >/dev/null; grep -c no-checksum said
        eval "$(grep -o 'cairn checksums.*' said)" >&2
        cairn plan app-1.eb 2>&1 | grep -c no-checksum || true)sh"),
                  "1\n"
                  "0\n");
}

void IdentityTest::checksumsAreListedInASourceFolder() {
    VERIFY_PRINTS(
        run(R"sh(mkdir -p store/a/app; echo good >store/a/app/a.txt; recipe app Binary "sources = ['a.txt']"
        echo "{\"a.txt\": \"$(digest store/a/app/a.txt)\"}" >store/a/app/checksums.json
        echo tampered >store/a/app/a.txt
        refused 'the recipe expects' cairn build app-1.eb --sources store
        echo '{"a.txt": ' >checksums.json
        refused checksums.json:2 cairn plan app-1.eb --sources store; echo done)sh"),
        "done\n");
}

void IdentityTest::checksumsGoWithACopy() {
    VERIFY_PRINTS(
        run(R"sh(mkdir -p up/a/app site/a/app; cd up/a/app; recipe app Binary "sources = ['a.txt']"
        echo '{"a.txt": "aa"}' >checksums.json; cd ../../..; echo '{"old.txt": "bb"}' >site/a/app/checksums.json
        cairn repo remove site >&2; cairn repo add site --site >&2; cairn repo add up >&2
        cairn repo copy up/a/app/app-1.eb >&2; tr -d ' \n' <site/a/app/checksums.json; echo)sh"),
        "{\"a.txt\":\"aa\",\"old.txt\":\"bb\"}\n");
}

void IdentityTest::aBranchAndAReferenceAreTheirCommits() {
    VERIFY_PRINTS(
        run(R"sh(git init -q -b main origin; note() { echo $1 >origin/note; git -C origin add .; git -C origin commit -qm $1; }
        note released; git -C origin tag v1; note first; git -C origin branch hotfix
        package kit "git = 'file://$PWD/origin'" "version('main', branch='main')" "version('1', tag='v1')" \
            "def install(self, spec, prefix): install('note', prefix)"
        built() { cairn build "$@" --repo . --prefix $PWD/$tree >&2; cat $tree/linux-*/kit-*/note; }
        tree=a built kit@main; note second; tree=a built kit@main --rebuild
        grep -c $(git -C origin rev-parse main) a/.cairn/installs/*.json
        tree=b built kit@git.hotfix=1; tree=c built kit@1
        tree=d built "kit@git.$(git -C origin rev-parse main)=1"
        cairn export kit@git.hotfix=1 --repo . | grep -m1 -o 'kit@[^ ]*')sh"),
        "first\n"
        "second\n"
        "1\n"
        "first\n"
        "released\n"
        "second\n"
        "kit@git.hotfix=1\n");
}

void IdentityTest::aSettingConcernsOnlyWhatUsesIt() {
    VERIFY_PRINTS(
        run(R"sh(recipe plain Bundle; recipe kernel Bundle "postinstallcmds = ['echo %(cuda_cc_cmake)s']"
        recipe app Bundle "dependencies = [('plain', '1'), ('kernel', '1')]"
        cairn host add local cuda_compute_capabilities=7.0 >&2; cairn build app-1.eb >&2
        cairn host add local cuda_compute_capabilities=9.0 optarch=GENERIC >&2; states app-1.eb
        cairn build app-1.eb --rebuild >&2; states app-1.eb
        cairn build wire-2.0-GCCcore-system-demo.eb >&2; cairn host add local optarch= >&2
        cairn plan wire-2.0-GCCcore-system-demo.eb | grep -o '^out of date.*wire.*' | tr -s ' ')sh"),
        "installed plain,out of date kernel,out of date app\n"
        "installed plain,installed kernel,installed app\n"
        "out of date wire/2.0-GCCcore-system-demo optarch was GENERIC when it was built, and "
        "is now unset.\n");
}

void IdentityTest::aRebuildMarksDependentsOnlyIfItChangedSomething() {
    VERIFY_PRINTS(
        run(R"sh(echo first >a.txt; recipe base Binary "sources = ['a.txt']"; recipe app Bundle "dependencies = [('base', '1')]"
        cairn build app-1.eb >&2; cairn build base-1.eb --rebuild >&2; states app-1.eb
        echo second >a.txt; cairn build base-1.eb --rebuild >&2; states app-1.eb)sh"),
        "installed base,installed app\n"
        "installed base,out of date app\n");
}

void IdentityTest::aChangedHookIsShownAndRebuildsOnlyTargets() {
    VERIFY_PRINTS(
        withEb(
            R"sh(echo 'def parse_hook(recipe): pass' >hooks.py; cairn host add local eb_settings=hooks=$PWD/hooks.py >&2
        recipe base Bundle; recipe app Bundle "dependencies = [('base', '1')]"; cairn build app-1.eb >&2
        echo 'changed = True' >>hooks.py; cairn plan app-1.eb | grep -c 'built with other hooks'
        states app-1.eb --rebuild)sh"),
        "2\n"
        "out of date base,rebuild app\n");
}

void IdentityTest::aFolderThatIsDeletedOrBuiltAgainIsNoticed() {
    VERIFY_PRINTS(
        run(R"sh(recipe base Bundle; recipe app Bundle "dependencies = [('base', '1')]"; cairn build app-1.eb >&2
        rm -r apps/software/base/1; states app-1.eb; cairn installed | grep -c 'folder has been deleted'
        cairn build app-1.eb >&2; states app-1.eb
        gzip apps/software/base/1/easybuild/*.log; touch apps/software/base/1/easybuild/*; states app-1.eb
        echo by eb >apps/software/base/1/easybuild/easybuild-base-1-20270101.120000.log; states app-1.eb)sh"),
        "build base,installed app\n"
        "1\n"
        "installed base,installed app\n"
        "installed base,installed app\n"
        "out of date base,out of date app\n");
}

void IdentityTest::editedTextClaimsNoCommit() {
    VERIFY_PRINTS(
        run(R"sh(mkdir site; cd site; recipe app Bundle; git init -q; git add .; git commit -qm one; cd ..
        commits() { cairn installed --json | grep -c $(git -C site rev-parse HEAD) || true; }
        echo '# edited' >>site/app-1.eb; cairn build app-1.eb --repo site >&2; commits
        git -C site commit -qam two; cairn build app-1.eb --repo site --rebuild >&2; commits)sh"),
        "0\n"
        "1\n");
}

void IdentityTest::aLockPinsSourcesAndOptions() {
    VERIFY_PRINTS(
        run(R"sh(echo first >a.txt; recipe app Binary "sources = ['a.txt']"; echo 'easyconfigs: [app-1.eb]' >stack.yaml
        cairn lock stack.yaml >&2; echo second >a.txt
        refused 'a.txt of app/1 is not the one in the lock' cairn build stack.yaml.lock
        cairn plan stack.yaml 2>&1 | grep -c 'warning.*lock-differs'
        echo first >a.txt; echo 'easyconfigs: [{app-1.eb: {options: {optarch: GENERIC}}}]' >stack.yaml
        refused 'other options than the lock' cairn build stack.yaml.lock)sh"),
        "1\n");
}

void IdentityTest::aLockPinsTheCommitOfABranch() {
    VERIFY_PRINTS(
        run(R"sh(git init -q -b main origin; note() { echo $1 >origin/note; git -C origin add .; git -C origin commit -qm $1; }
        package kit "git = 'file://$PWD/origin'" "version('main', branch='main')" \
            "def install(self, spec, prefix): install('note', prefix)"
        echo 'spack: {specs: [kit]}' >spack.yaml; note locked; cairn lock spack.yaml --repo . >&2; note later
        cairn build spack.yaml --repo . >&2; refused 'is not the one in the lock' cairn build spack.yaml.lock --repo .
        cairn build spack.yaml.lock --repo . --rebuild >&2; cat apps/linux-*/kit-*/note)sh"),
        "locked\n");
}

void IdentityTest::aLockNamesNoCommitThatLacksItsText() {
    VERIFY_PRINTS(
        run(R"sh(mkdir site; cd site; recipe app Bundle; git init -q; git add .; git commit -qm one; cd ..
        echo 'easyconfigs: [app-1.eb]' >stack.yaml; echo '# edited' >>site/app-1.eb
        cairn lock stack.yaml --repo site 2>&1 | grep -c uncommitted; grep -c '"commit"' stack.yaml.lock || true
        git -C site commit -qam two; cairn lock stack.yaml --repo site >&2; grep -c '"commit"' stack.yaml.lock)sh"),
        "1\n"
        "0\n"
        "1\n");
}

void IdentityTest::aLockIsNotSatisfiedByOtherSoftware() {
    VERIFY_PRINTS(
        run(R"sh(recipe app Bundle; echo 'easyconfigs: [app-1.eb]' >stack.yaml; cairn build stack.yaml >&2
        echo '# edited' >>app-1.eb; cairn lock stack.yaml >&2
        refused 'is not the one in the lock' cairn build stack.yaml.lock
        rm -r apps/.cairn/installs; refused 'Another tool built it' cairn build stack.yaml.lock
        echo '{"format": 9}' >stack.yaml.lock; refused newer-format cairn lock stack.yaml; cat stack.yaml.lock)sh"),
        "{\"format\": 9}\n");
}

CAIRN_SUITE(IdentityTest)

} // namespace cairn::test

#include "identity_test.moc"
