#include "tests/core/spack/package_suite.h"
#include "tests/support/stand_in_tool.h"

namespace cairn::test {

/// Tests of what the configurations and the locks of long-lived sites hold.
class SpackSitesTest : public PackageSuite {
    Q_OBJECT

    /// In the script, `c` is Cairn with this repository, and `stack` writes its lines to a
    /// spack.yaml. `versions` prints the versions of a target's graph.
    Outcome run(const QString& script);

private slots:
    void anExportKeepsItsRepositoriesAndAllowances();
    void onlyPasswordsLeaveAnExport();
    void passwordsOfAttributesReachOnlyThePrivateFolder();
    void spackInstallsWithTheStacksVariables();
    void spackGetsTheModulesThatPackagesImport();
    void theLastJobIsNoInstall();
    void aChangedTemplateWritesTheModulesAgain();
    void aLimitOfCopiesThatIsTooHighIsNamed();
    void showSeesTheRepositoriesOfTheSite();
    void aLockBelongsToItsSpackYaml();
    void aLockOutlivesOneOfItsPackages();
    void aLockNamesAnExternalThatHasChanged();
    void buildsThatSpackWouldReuseAreNamed();
    void theUserLiesOverTheInstallationOfSpack10();
    void pathsMayNameAUserOrSpacksVersion();
    void anExternalWithNoVersionIsLeftOut();
    void anOverrideCannotChangeInstalling();
    void aMisspeltToolchainIsSuggested();
    void aRepositoryOfTheStackIsReadAtARevision();
    void completionSeesTheRepositoriesOfTheStack();
};

// moc cannot read raw strings such as these.
#ifndef Q_MOC_RUN

Outcome SpackSitesTest::run(const QString& script) {
    add("lib", "version('2')\nversion('1')");
    add("app", "version('1')\ndepends_on('lib')");
    writeStandInSpack(*here);
    return here->run(R"sh(
        export SPACK_USER_CONFIG_PATH=$PWD/user SPACK_SYSTEM_CONFIG_PATH=$PWD/system
        unset SPACK_ROOT SPACK_DISABLE_LOCAL_CONFIG
        c() { cairn "$@" --repo . --prefix apps; }
        own() { PATH=$PWD/bin:$PATH; }
        stack() { printf '%s\n' spack: "${@/#/  }" >spack.yaml; }
        versions() { c resolve "${@:-spack.yaml}" | grep -oP '^\w+/\d+' | sort | xargs; }
        says() { c "${@:2}" >said 2>&1 || true; grep -c "$1" said || true; }
        extra() {
            mkdir -p .extra; (cd .extra; package own 'has_code = False' "version('$1')")
            echo 'repo: {namespace: extra}' >.extra/repo.yaml
        }
        )sh" + script);
}

void SpackSitesTest::anExportKeepsItsRepositoriesAndAllowances() {
    VERIFY_PRINTS(run(R"sh(extra 7; mkdir out
        stack 'specs: [own]' 'repos: {extra: .extra}' \
            'concretizer: {targets: {host_compatible: false}, duplicates: {max_dupes: {own: 3}}}'
        c export spack.yaml >out/spack.yaml; versions out/spack.yaml
        grep -cE 'host_compatible: false|own: 3' out/spack.yaml; grep -c builtin out/* || true)sh"),
                  "own/7\n2\n0\n");
}

void SpackSitesTest::onlyPasswordsLeaveAnExport() {
    const Outcome exported = run(R"sh(stack 'specs: [lib]' 'env_vars:' '  set:' \
        '    TOKENIZERS_PARALLELISM: "no"' '    TOKEN_FILE: /etc/t' '    DB_PASSWORD: 424242' \
        '    LICENSE_KEY: hunter22' '    ALL_PROXY: socks5://me:hunter22@proxy' \
        'packages:' '  lib:' '    package_attributes:' '      tail: ":x"' \
        '      url: https://me:hunter22@example.org/a.tgz' '      git: ssh://git@example.org/a'
        c export spack.yaml)sh");
    for (const char* kept : {"TOKENIZERS_PARALLELISM", "/etc/t", "socks5://proxy", "\":x\"",
                             "https://example.org/a.tgz", "ssh://git@example.org/a"})
        VERIFY_HAS(exported.out, kept);
    QVERIFY2(!exported.out.contains("hunter22") && !exported.out.contains("424242"),
             qPrintable(exported.out));
}

void SpackSitesTest::passwordsOfAttributesReachOnlyThePrivateFolder() {
    VERIFY_PRINTS(run(R"sh(own; stack 'specs: [app]' 'view: true' \
            'packages: {lib: {package_attributes: {git: "https://me:hunter22@127.0.0.1:1/a"}}}'
        c build spack.yaml >&2; grep -rl hunter22 apps | xargs stat -c %a | sort -u
        grep -c hunter22 apps/.cairn/runs/*/spack/private/packages.yaml)sh"),
                  "600\n1\n");
}

void SpackSitesTest::spackInstallsWithTheStacksVariables() {
    VERIFY_PRINTS(run(R"sh(own; export GONE=1 FIRST=b LAST=a LESS=a:/b:c
        sed -i "2i case \"\$*\" in *install*) env >$PWD/seen;; esac" bin/spack
        stack 'specs: [lib]' 'env_vars:' '  unset: [GONE]' '  remove_path: {LESS: /b}' \
            "  set: {OUR_TOKEN: hunter22, TEXT: \"it's \$(false) *\"}" \
            '  prepend_path: {FIRST: a, ONLY: a}' '  append_path: {LAST: b}'
        c build spack.yaml >&2; grep -E '^(GONE|FIRST|LAST|LESS|ONLY|OUR_TOKEN|TEXT)=' seen | sort
        grep -rl hunter22 apps | xargs stat -c %a | sort -u)sh"),
                  "FIRST=a:b\nLAST=a:b\nLESS=a:c\nONLY=a\nOUR_TOKEN=hunter22\n"
                  "TEXT=it's $(false) *\n600\n");
}

void SpackSitesTest::spackGetsTheModulesThatPackagesImport() {
    VERIFY_PRINTS(run(R"sh(own; top=spack_repo/ours; mkdir -p $top/packages/{one,two}
        echo 'repo: {namespace: ours, api: v2.0}' >$top/repo.yaml
        echo 'A = "1"' >$top/common.py; echo 'B = "2"' >$top/packages/two/shared.py
        printf '%s\n' 'from spack.package import *' 'from spack_repo.ours.common import A' \
            'from spack_repo.builtin.build_systems.bundle import BundlePackage' \
            'from spack_repo.ours.packages.two.shared import B' 'class One(BundlePackage):' \
            '    version(A + B)' >$top/packages/one/package.py
        stack 'specs: [one]' 'view: true'; c build spack.yaml >&2
        cd apps/.cairn/environments/*/repos/$top; find . -name '*.py' | sort | xargs)sh"),
                  "./common.py ./packages/one/package.py ./packages/two/shared.py\n");
}

void SpackSitesTest::theLastJobIsNoInstall() {
    VERIFY_HAS(run("own; stack 'specs: [app]' 'view: true'; c build spack.yaml").err,
               ": 2 installed, views and modules updated.");
}

void SpackSitesTest::aChangedTemplateWritesTheModulesAgain() {
    VERIFY_PRINTS(run(R"sh(own; stack 'specs: [lib]' 'view: true' 'config: {template_dirs: [ours]}'
        says 'yaml:4:.* The host has no folder' plan spack.yaml
        mkdir ours; echo one >ours/module.lua; says 'has no folder' build spack.yaml
        says 'The last job' plan spack.yaml
        echo other >ours/module.lua; says 'The last job' plan spack.yaml)sh"),
                  "1\n0\n0\n1\n");
}

void SpackSitesTest::aLimitOfCopiesThatIsTooHighIsNamed() {
    VERIFY_PRINTS(run(R"sh(stack 'specs: [lib]' 'concretizer: {duplicates: {max_dupes: {lib: 9}}}'
        says 'yaml:3:.* at most 4 nodes' check spack.yaml)sh"),
                  "1\n");
}

void SpackSitesTest::showSeesTheRepositoriesOfTheSite() {
    VERIFY_PRINTS(run(R"sh(extra 7; mkdir user; echo 'repos: {extra: ../.extra}' >user/repos.yaml
        c show own --json | grep -o 'extra/packages/own/package.py' | sort -u)sh"),
                  "extra/packages/own/package.py\n");
}

void SpackSitesTest::aLockBelongsToItsSpackYaml() {
    VERIFY_PRINTS(run(R"sh(stack 'specs: [app]'; cp spack.yaml other.yaml
        stack 'specs: [app]' 'packages: {lib: {version: [1]}}'; c lock --spack spack.yaml >&2
        cp spack.lock before; versions other.yaml
        refused 'folder of its own' c lock --spack other.yaml; cmp before spack.lock
        rm spack.yaml; versions other.yaml)sh"),
                  "app/1 lib/2\napp/1 lib/1\n");
}

void SpackSitesTest::aLockOutlivesOneOfItsPackages() {
    VERIFY_PRINTS(run(R"sh(stack 'specs: [app, lib]' 'packages: {lib: {version: [1]}}'
        c lock --spack spack.yaml >&2; rm -r packages/app; stack 'specs: [lib]'; versions
        says 'warning: The lock has app' check spack.yaml)sh"),
                  "lib/1\n1\n");
}

void SpackSitesTest::aLockNamesAnExternalThatHasChanged() {
    VERIFY_PRINTS(run(R"sh(
        at() { stack 'specs: [app]' "packages: {lib: {externals: [{spec: lib@1, prefix: $1}]}}"; }
        at /old; c lock --spack spack.yaml >&2; says 'holds the external' check spack.yaml
        at /new; says 'holds the external lib@1 /old,' check spack.yaml
        says 'holds the external' check spack.yaml --fresh)sh"),
                  "0\n1\n0\n");
}

void SpackSitesTest::buildsThatSpackWouldReuseAreNamed() {
    VERIFY_PRINTS(run(R"sh(cairn build lib@1 --repo . --prefix centre >&2
        upstream='upstreams: {centre: {install_tree: centre}}'
        stack 'specs: [app]' "$upstream"; says 'hint: .* another build of lib' plan spack.yaml
        stack 'specs: [app]' "$upstream" 'concretizer: {reuse: true}'
        says 'yaml:4:.* warning: .* another build of lib' plan spack.yaml
        says 'another build' plan spack.yaml --reuse
        stack 'specs: [app]' "$upstream" 'concretizer: {reuse: false}'
        says 'another build' plan spack.yaml)sh"),
                  "1\n1\n0\n0\n");
}

void SpackSitesTest::theUserLiesOverTheInstallationOfSpack10() {
    VERIFY_PRINTS(run(R"sh(mkdir -p root/etc/spack user system; export SPACK_ROOT=$PWD/root
        prefer() { echo "packages: {lib: {version: [$1]}}" >$2/packages.yaml; }
        prefer 2 system; prefer 1 root/etc/spack; versions lib; prefer 2 user; versions lib
        echo "include: ['$PWD/user']" >root/etc/spack/include.yaml; versions lib)sh"),
                  "lib/1\nlib/2\nlib/1\n");
}

void SpackSitesTest::pathsMayNameAUserOrSpacksVersion() {
    VERIFY_PRINTS(run(R"sh(mkdir -p root/lib/spack/spack
        echo '__version__ = "1.2.3"' >root/lib/spack/spack/__init__.py
        stack 'specs: [lib]' 'mirrors: {a: ~root/m, b: /m/$spack_short_version}'
        says 'mirrors:a: /root/m$' settings spack.yaml
        says 'spack_short_version is not set' check spack.yaml
        SPACK_ROOT=$PWD/root says 'mirrors:b: /m/1.2$' settings spack.yaml)sh"),
                  "1\n1\n1\n");
}

void SpackSitesTest::anExternalWithNoVersionIsLeftOut() {
    VERIFY_PRINTS(run(R"sh(
        stack 'specs: [lib]' 'packages: {lib: {externals: [{spec: lib, prefix: /usr}]}}'
        versions; says 'yaml:3:.* warning: An external needs one version' check spack.yaml)sh"),
                  "lib/2\n1\n");
}

void SpackSitesTest::anOverrideCannotChangeInstalling() {
    VERIFY_PRINTS(run(R"sh(stack 'view: true' 'specs:' '- group: a' '  specs: [lib]' '  override:' \
            '    config: {dirty: true, deprecated: true}' '    upstreams: {a: {install_tree: /a}}'
        says 'no effect in an override' check spack.yaml; grep -c 'yaml:7:.* config:dirty' said)sh"),
                  "2\n1\n");
}

void SpackSitesTest::aMisspeltToolchainIsSuggested() {
    VERIFY_PRINTS(run(R"sh(stack 'specs: [app %huose]' 'toolchains: {house: "%gcc"}'
        says 'Did you mean house?' check spack.yaml)sh"),
                  "1\n");
}

void SpackSitesTest::aRepositoryOfTheStackIsReadAtARevision() {
    VERIFY_PRINTS(run(R"sh(extra 7; stack 'specs: [own]' 'repos: {extra: .extra}'
        echo .xdg >.gitignore; git init -q; git add -A
        git -c user.name=A -c user.email=a@b commit -qm one; extra 8
        says 'own.* 7 .* 8' diff spack.yaml --against .@HEAD)sh"),
                  "1\n");
}

void SpackSitesTest::completionSeesTheRepositoriesOfTheStack() {
    VERIFY_SUCCESS(run("extra 7"));
    const auto firstAtEndOf = [&](const QString& path, const QByteArray& text) {
        const RecipeFile file = here->write(path, text);
        const Snapshot now = snapshot();
        const QList<Completion> offered =
            now.ecosystemOf(file).editor->complete({file, text.size()}, now.context());
        return offered.value(0).label;
    };
    QCOMPARE(firstAtEndOf("spack.yaml", "spack:\n  repos: {extra: .extra}\n  specs:\n  - ow"),
             "own");
    QCOMPARE(firstAtEndOf(".extra/packages/new/package.py", "class New:\n    depends_on('ow"),
             "own");
}

#endif

CAIRN_SUITE(SpackSitesTest)

} // namespace cairn::test

#include "spack_sites_test.moc"
