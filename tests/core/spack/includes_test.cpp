#include "tests/core/spack/package_suite.h"

namespace cairn::test {

/// Tests of settings that come from other files, other repositories and servers.
class IncludesTest : public PackageSuite {
    Q_OBJECT

    /// `version` prints the version of lib that the stack gets. `prefer N` prints settings.
    Outcome run(const QString& script);

private slots:
    void anEarlierIncludeLiesOverALaterOne();
    void theInstallationSaysWhichScopesThereAre();
    void aUrlIsFetchedOnRequestAndKept();
    void aBranchMovesOnlyWhenItIsFetched();
    void theStacksRepositoriesComeFirst();
    void aStackAtARevisionIncludesAtThatRevision();
    void anotherEnvironmentIsReusedAndOwnLockIsForced();
    void eachSettingHasItsFileAndLine();
    void anEntryOfAGroupIsRemovedFromThatGroup();
    void eachPackageImportsTheFileBesideIt();
    void packageAttributesReachTheClass();
};

// moc cannot read raw strings such as these.
#ifndef Q_MOC_RUN

Outcome IncludesTest::run(const QString& script) {
    add("lib", "version('4')\nversion('3')\nversion('2')\nversion('1')");
    return here->run(R"sh(
        export SPACK_USER_CONFIG_PATH=$PWD/user SPACK_SYSTEM_CONFIG_PATH=$PWD/system
        unset SPACK_ROOT SPACK_DISABLE_LOCAL_CONFIG
        stack() { printf '%s\n' spack: "${@/#/  }" >spack.yaml; }
        prefer() { echo "packages: {lib: {version: [$1]}}"; }
        version() { cairn resolve spack.yaml --repo . | grep -oP '^lib/\K\d+'; }
        commit() { git add -A; git -c user.name=A -c user.email=a@b commit -qm "$1"; }
        )sh" + script);
}

void IncludesTest::anEarlierIncludeLiesOverALaterOne() {
    VERIFY_PRINTS(run(R"sh(
        mkdir -p outer/inner user/linux
        prefer 1 >outer/inner/packages.yaml; prefer 2 >other.yaml; prefer 3 >user/packages.yaml
        echo 'include: [inner]' >outer/include.yaml
        stack 'specs: [lib]' 'include: [outer, other.yaml]'; version
        stack 'specs: [lib]' 'include: [other.yaml, outer]'; version
        stack 'specs: [lib]' 'include:' '- {path: gone, optional: true}' \
            '- {path: outer, when: "env.get(\"PICK\") == \"yes\""}'
        version; PICK=yes version
        prefer 2 >user/linux/packages.yaml; version
        stack 'specs: [lib]' 'include:: []'; version)sh"),
                  "1\n2\n3\n1\n2\n4\n");
}

void IncludesTest::theInstallationSaysWhichScopesThereAre() {
    VERIFY_PRINTS(run(R"sh(
        mkdir -p root/etc/spack/ours user; export SPACK_ROOT=$PWD/root
        prefer 1 >root/etc/spack/ours/packages.yaml; prefer 2 >user/packages.yaml
        stack 'specs: [lib]'; version
        echo 'include: [$spack/etc/spack/ours]' >root/etc/spack/include.yaml; version)sh"),
                  "2\n1\n");
}

void IncludesTest::aUrlIsFetchedOnRequestAndKept() {
    VERIFY_PRINTS(run(R"sh(
        mkdir web; prefer 1 >web/inner.yaml; serve web
        remote() { echo "include: [{path: 'http://ada:secret@$server/$1', sha256: $2}]"; }
        remote inner.yaml "$(digest web/inner.yaml)" >web/outer.yaml
        stack 'specs: [lib]' "$(remote outer.yaml "$(digest web/outer.yaml)")"
        refused 'spack.yaml:3:.*not-fetched' cairn check spack.yaml --repo .
        grep -c GET server.log || true
        cairn include fetch spack.yaml --repo . >said 2>&1
        cairn settings spack.yaml --repo . >>said; grep -c secret said || true
        rm web/*; version
        prefer 2 >saved.yaml; prefer 3 >web/new.yaml
        stack 'specs: [lib]' "$(remote new.yaml "$(digest saved.yaml)")"
        refused 'has the checksum' cairn include fetch spack.yaml --repo .
        cairn include add saved.yaml >said; version)sh"),
                  "0\n0\n1\n2\n");
}

void IncludesTest::aBranchMovesOnlyWhenItIsFetched() {
    VERIFY_PRINTS(run(R"sh(
        git init -qb main .origin; cd .origin; mkdir site
        prefer 1 >site/packages.yaml; commit one; git tag first; git checkout -qb next
        prefer 2 >site/packages.yaml; commit two; git checkout -q main; cd ..
        from() { stack 'specs: [lib]' "include: [{git: '$PWD/.origin', $1, paths: [site]}]"; }
        fetch() { cairn include fetch spack.yaml --repo . >said 2>&1; }
        from 'tag: first'; fetch; version
        from 'branch: next'; refused not-fetched cairn check spack.yaml --repo .; fetch; version
        (cd .origin; git checkout -q next; prefer 3 >site/packages.yaml; commit three)
        version; fetch; version
        from 'tag: none'
        refused 'no revision none' cairn include fetch spack.yaml --repo .)sh"),
                  "1\n2\n2\n3\n");
}

void IncludesTest::theStacksRepositoriesComeFirst() {
    VERIFY_PRINTS(run(R"sh(
        mkdir .extra; cd .extra; package lib 'has_code = False' 'version("7")' \
            'def install(self, spec, prefix): install(self.package_dir + "/notes", prefix)'
        echo beside >packages/lib/notes; echo 'repo: {namespace: extra}' >repo.yaml
        git init -q; commit one; cd ..
        stack 'specs: [lib]' 'repos: {extra: .extra}'; version
        cairn build spack.yaml --repo . --prefix apps >said 2>&1; cat apps/*/lib-7-*/notes
        stack 'specs: [lib]' 'repos: [., .extra]'; version
        stack 'specs: [lib]' "repos: {extra: {git: '$PWD/.extra', paths: [.]}}"
        cairn include fetch spack.yaml --repo . >said 2>&1; version
        stack 'specs: [site.lib]' 'repos:: {extra: .extra}'
        refused site cairn check spack.yaml --repo .)sh"),
                  "7\nbeside\n4\n7\n");
}

void IncludesTest::aStackAtARevisionIncludesAtThatRevision() {
    VERIFY_PRINTS(run(R"sh(
        mkdir .ci; prefer 1 >.ci/packages.yaml; stack 'specs: [lib]' 'include: [.ci]'
        echo .xdg >.gitignore; git init -q; commit one; prefer 2 >.ci/packages.yaml; version
        cairn diff spack.yaml --repo . --against .@HEAD | grep -c 'lib.* 1 .* 2')sh"),
                  "2\n1\n");
}

void IncludesTest::anotherEnvironmentIsReusedAndOwnLockIsForced() {
    VERIFY_PRINTS(run(R"sh(
            stack 'specs: [lib]' "$(prefer 2)"; cairn lock spack.yaml --spack --repo . >said 2>&1
            stack 'specs: [lib]'; version
            stack 'specs: [lib]' 'concretizer: {force: true}'; version
            mkdir old; mv spack.lock old
            from() { stack 'specs: [lib]' "concretizer: {reuse: {from: [{type: environment, $1}]}}"; }
            from 'path: ./old'; version
            from 'path: ./old, exclude: [lib]'; version
            from 'path: ./gone'; cairn check spack.yaml --repo . 2>&1 | grep -c 'Nothing is reused')sh"),
                  "2\n4\n2\n4\n1\n");
}

void IncludesTest::eachSettingHasItsFileAndLine() {
    VERIFY_PRINTS(run(R"sh(
        mkdir user; prefer 1 >user/packages.yaml
        stack "$(prefer 2)" 'view: true' \
            'specs: [{group: old, specs: [lib], override: {config: {ccache: true}}}]'
        cairn settings spack.yaml --repo . | tr -s ' '
        cairn settings --repo . --defaults | grep -c '^default.*providers:mpi')sh"),
                  "spack.yaml:2 obeyed packages:lib:version: 2\n"
                  "user/packages.yaml:1 obeyed packages:lib:version: 1\n"
                  "spack.yaml:3 left to Spack view: true\n"
                  "spack.yaml:4 no effect on Cairn [old] config:ccache: true\n2\n");
}

void IncludesTest::anEntryOfAGroupIsRemovedFromThatGroup() {
    add("lib", "version('1')");
    const RecipeFile stack = here->write(
        "spack.yaml", "spack:\n  specs:\n  - group: g\n    specs: [lib@1, lib@2]\n  - lib\n");
    const Snapshot now = snapshot();
    const TextEdits edits = now.ecosystemOf(stack).stacks->remove(stack, 1, now.context()).value();
    QCOMPARE(applied(here->read("spack.yaml"), edits),
             "spack:\n  specs:\n  - group: g\n    specs: [lib@1]\n  - lib\n");
}

void IncludesTest::eachPackageImportsTheFileBesideIt() {
    VERIFY_PRINTS(run(R"sh(
        for name in one two; do
            package $name 'has_code = False' 'version(rules.NUMBER)' \
                'def install(self, spec, prefix): touch(join_path(prefix, rules.MARK))'
            sed -i '1a import sys; sys.path.insert(0, os.path.dirname(__file__)); import rules' \
                packages/$name/package.py
        done
        echo '    depends_on("one")' >>packages/two/package.py
        echo 'NUMBER, MARK = "5", "five"' >packages/one/rules.py
        echo 'from more import *' >packages/two/rules.py
        echo 'NUMBER, MARK = "6", "six"' >packages/two/more.py
        cairn build two --repo . --prefix apps >said 2>&1; ls apps/*/one-5-* apps/*/two-6-* |
            grep -x 'five\|six'
        sed -i s/6/7/ packages/two/more.py; cairn resolve two --repo . | grep -o '^two/.')sh"),
                  "five\nsix\ntwo/7\n");
}

void IncludesTest::packageAttributesReachTheClass() {
    addWithSource("pebble", {{"notes", "from inside\n"}},
                  "name_of_notes = 'plain'\ndef install(self, spec, prefix):\n"
                  "    install('notes', join_path(prefix, self.name_of_notes))");
    here->run("mv sources inside");
    configure("pebble:\n  package_attributes:\n    name_of_notes: $platform\n    url: file://" +
              here->path("inside/pebble-1.tar.gz").toUtf8());
    VERIFY_SUCCESS(cairn("build pebble"));
    VERIFY_PRINTS(here->run("cat apps/*/pebble-1-*/linux"), "from inside\n");
}

#endif

CAIRN_SUITE(IncludesTest)

} // namespace cairn::test

#include "includes_test.moc"
