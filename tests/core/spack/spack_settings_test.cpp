#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/spack/config/environment.h"
#include "tests/core/spack/package_suite.h"

namespace cairn::test {

/// Tests of what the settings are read as. None of them solves.
class SpackSettingsTest : public PackageSuite {
    Q_OBJECT

    /// `body` is what stands below `spack:`, from line 2 on.
    spack::Environment read(const QByteArray& body) {
        add("lib", "version('2')\nversion('1')");
        add("wire", "version('1')\nprovides('mpi')");
        const RecipeFile stack =
            here->write("stack/spack.yaml", "spack:" + ('\n' + body).replace('\n', "\n  "));
        spack::PackageCache cache(std::make_shared<Reader>(here->path("cache.sqlite")));
        spack::PackageLoader loader(cache, snapshot().context());
        return spack::Environment::of({stack}, loader);
    }

    static QString textsOf(const spack::Request& request) {
        return mapped(request, [](const auto& one) { return one.spec->toText(); }).join(" | ");
    }

    QString local(QString text) const { return text.replace(here->path("stack"), "HERE"); }

private slots:
    void scopesAreMerged_data() {
        QTest::addColumn<QString>("lower");
        QTest::addColumn<QString>("higher");
        QTest::addColumn<QString>("result");
        QTest::newRow("lists join") << "build_stage: [/a, /b]" << "build_stage: [/c, /b]"
                                    << R"({"build_stage":["/c","/b","/a"]})";
        QTest::newRow("replace") << "build_stage: [/a]" << "'build_stage:': [/c]"
                                 << R"({"build_stage":["/c"]})";
        QTest::newRow("append") << "build_stage: [/a]" << "build_stage-: [/c]"
                                << R"({"build_stage":["/a","/c"]})";
        QTest::newRow("list over text") << "build_stage: /a" << "build_stage: [/c]"
                                        << R"({"build_stage":["/c"]})";
        QTest::newRow("text over list") << "build_stage: [/a]" << "build_stage: /c"
                                        << R"({"build_stage":"/c"})";
        QTest::newRow("text after") << "test_stage: /a" << "test_stage-: /c"
                                    << R"({"test_stage":"/a/c"})";
        QTest::newRow("text before") << "test_stage: /a" << "test_stage+: /c"
                                     << R"({"test_stage":"/c/a"})";
        QTest::newRow("mappings join") << "ccache: yes, build_jobs: 2" << "build_jobs: 4"
                                       << R"({"build_jobs":4,"ccache":true})";
        QTest::newRow("short form") << "shared_linking: runpath" << "shared_linking: {bind: true}"
                                    << R"({"shared_linking":{"bind":true,"type":"runpath"}})";
    }

    void scopesAreMerged() {
        QFETCH(QString, lower);
        QFETCH(QString, higher);
        QFETCH(QString, result);
        here->write("stack/lower.yaml", "config: {" + lower.toUtf8() + '}');
        const auto environment = read("include: [lower.yaml]\nconfig: {" + higher.toUtf8() + '}');
        QVERIFY(!firstError(environment.problems));
        QCOMPARE(jsonLine(environment.site.installSettings()["config"].toObject()), result);
    }

    void aPathIsTakenFromItsOwnFile() {
        qputenv("CAIRN_TEST_DISK", "/fast");
        here->write("stack/site/upstreams.yaml",
                    "upstreams: {near: {install_tree: old}, far: {install_tree: "
                    "'${CAIRN_TEST_DISK}/$PLATFORM'}, lost: {install_tree: $cairn_unset/x}}");
        const auto environment = read("include: [site]\nmirrors: {ours: $env/mirror}\n"
                                      "config: {build_stage: [$tempdir/$user, $env/stage]}");
        const spack::Site& site = environment.site;
        QCOMPARE(local(mapped(site.upstreams, &spack::InstallTree::root).join(' ')),
                 "HERE/site/old /fast/linux");
        QCOMPARE(local(site.mirrors.join(' ')), "HERE/mirror");
        QCOMPARE(local(stringsOf(site.installSettings().value("config")["build_stage"]).join(' ')),
                 "$tempdir/$user HERE/stage");
        VERIFY_HAS(environment.problems.value(0).message, "$cairn_unset is not set");
    }

    void spackGetsTheKeysInTheirOrder() {
        const spack::Site site =
            read("modules:\n  default:\n    enable:: [lmod]\n    lmod:\n      hash_length: 0\n"
                 "      projections: {zlib: '1', '^mpi': '{name}', 'lib@2:': 'on'}")
                .site;
        QCOMPARE(site.toYaml(site.installSettings(), 0),
                 "modules:\n  default:\n    enable::\n    - lmod\n    lmod:\n      hash_length: 0\n"
                 "      projections:\n        zlib: \"1\"\n        \"^mpi\": \"{name}\"\n"
                 "        \"lib@2:\": \"on\"\n");
    }

    void whatOnlySpackCanHonourIsListed_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("listed");
        QTest::newRow("defaults") << "view: false\nmodules: {default: {enable: []}}\nconfig: "
                                     "{dirty: no, ccache: true, shared_linking: rpath}"
                                  << "";
        QTest::newRow("view") << "view: true" << "view warning";
        QTest::newRow("modules") << "modules: {default: {enable: [tcl]}}" << "modules warning";
        QTest::newRow("linking") << "config: {shared_linking: runpath}"
                                 << "config:shared_linking:type error";
        QTest::newRow("layout") << "config: {install_tree: {root: /a, padded_length: 128}}"
                                << "config:install_tree:padded_length warning";
        QTest::newRow("push") << "mirrors: {a: {url: /a, autopush: true}}"
                              << "mirrors:a:autopush warning";
        QTest::newRow("bucket") << "mirrors: {a: 's3://a'}" << "mirrors:a warning";
    }

    void whatOnlySpackCanHonourIsListed() {
        QFETCH(QString, body);
        QFETCH(QString, listed);
        const auto inWords = [](const spack::InstallerSetting& one) {
            return QString(one.setting + ' ' + nameOf(one.severity));
        };
        QCOMPARE(mapped(read(body.toUtf8()).site.needsSpack, inWords).join(", "), listed);
    }

    void reuseAndCachesAreReadInFull() {
        const spack::Site site =
            read("concretizer:\n  compiler_mixing: [lib]\n  targets: {granularity: generic}\n"
                 "  reuse:\n    roots: false\n    exclude: [wire]\n"
                 "    from: [{type: local}, {type: environment, path: ../old, exclude: []}]\n"
                 "mirrors:\n  b: {fetch: /in, push: {url: /out}, signed: false, source: false}\n"
                 "  a: {url: /sources, binary: false}")
                .site;
        QVERIFY(!site.reuse.roots && site.reuse.dependencies && site.targetPolicy.isGenericOnly);
        QVERIFY(!site.compilerMixing.isAllowed);
        QCOMPARE(site.compilerMixing.packages, QStringList{"lib"});
        QCOMPARE(site.reuse.from.size(), 2);
        QCOMPARE(site.reuse.from[0].exclude.value(0)->name, "wire");
        QVERIFY(site.reuse.from[1].exclude.isEmpty());
        QCOMPARE(site.reuse.from[1].path, here->path("old"));
        QCOMPARE(site.mirrors, QStringList{"/sources"});
        QCOMPARE(site.buildCaches.size(), 1);
        const spack::BuildCache& cache = site.buildCaches.first();
        QCOMPARE(cache.url + ' ' + cache.pushUrl, "/in /out");
        QVERIFY(!cache.isSigned);
    }

    void oldCompilersBecomeExternals() {
        const QByteArray compilers =
            "compilers:\n- compiler:\n    spec: clang@=15.0\n    operating_system: any\n"
            "    paths: {cc: /opt/l/bin/clang, cxx: /opt/l/bin/clang++, f77: null, fc: null}\n"
            "    flags: {cflags: -O2}\n    modules: [llvm/15]\n";
        const spack::External llvm = read(compilers).site["llvm"].externals.value(0);
        QCOMPARE(llvm.spec.toText(), "llvm@=15.0~flang");
        QCOMPARE(llvm.prefix, "/opt/l");
        QCOMPARE(llvm.modules, QStringList{"llvm/15"});
        QCOMPARE(jsonLine(llvm.attributes),
                 R"({"compilers":{"c":"/opt/l/bin/clang","cxx":"/opt/l/bin/clang++"},)"
                 R"("flags":{"cflags":"-O2"}})");
        const auto both =
            read(compilers + "packages: {gcc: {externals: [{spec: gcc@12, prefix: /usr}]}}");
        QVERIFY(both.site["llvm"].externals.isEmpty());
        QCOMPARE(linesAndCodes(both.problems), QStringList{"2: unused-setting"});
    }

    // Spack 1.3 expands such matrices in the same way.
    void listsAreExpandedByTheirMeaning_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("specs");
        const auto matrix = [](const char* name, const QString& rows, const QString& exclude,
                               const QString& specs) {
            QTest::newRow(name) << "specs:\n- matrix: " + rows + "\n  exclude: " + exclude << specs;
        };
        matrix("ranges meet", "[['lib@:1'], ['@1:', '@0.5:1.2,3']]", "[]", "lib@1 | lib@0.5:1.2");
        matrix("exact version", "[['lib@1:'], ['@=1.2']]", "[]", "lib@=1.2");
        matrix("values add up", "[['lib k=a'], ['k=b']]", "[]", "lib k=a,b");
        matrix("one dependency", "[['lib ^wire@1'], ['^wire+x']]", "[]", "lib ^wire@1+x");
        matrix("a value of several", "[[lib], ['k=a,b', k=c]]", "[k=b]", "lib k=c");
        matrix("only what is within", "[[lib], ['@1.2', '@1:3', lib]]", "['@:1']", "lib@1:3 | lib");
        matrix("a virtual", "[[lib], [^wire, ^mpi=wire]]", "[^mpi]", "lib ^wire");
        matrix("flags add up", "[['lib cflags=-O1'], [cflags=-g]]", "[]", "lib cflags='-O1 -g'");
        matrix("part of arch", "[[lib], [arch=linux-rhel8-zen2, os=sles15]]", "[os=rhel8]",
               "lib os=sles15");
        matrix("whose compiler", "[[lib], ['^wire %gcc', '%gcc@12']]", "['%gcc']",
               "lib ^wire %gcc");
        matrix("a family", "[[lib], [target=zen2, target=aarch64]]", "['target=x86_64:']",
               "lib target=aarch64");
        QTest::newRow("from an include")
            << "include: [lists.yaml]\ndefinitions: [{all: [lib, $more]}]\nspecs: [$all]"
            << "lib | lib@1";
        QTest::newRow("the stack's come first")
            << "include: [lists.yaml]\ndefinitions: [{more: [lib@2]}]\nspecs: [$more]"
            << "lib@2 | lib@1";
        QTest::newRow("toolchain")
            << "toolchains: {house: [{spec: '%c=gcc', when: '%c'}, {spec: cflags=-O3}]}\n"
               "specs: ['lib %house ^wire %%house']"
            << "lib cflags=-O3 %[when='%c'] c=gcc ^wire cflags=-O3 %%[when='%c'] c=gcc";
    }

    void listsAreExpandedByTheirMeaning() {
        QFETCH(QString, body);
        QFETCH(QString, specs);
        here->write("stack/lists.yaml", "definitions: [{more: [lib@1]}]");
        QCOMPARE(textsOf(read(body.toUtf8()).request), specs);
    }

    void groupsComeAfterWhatTheyNeed() {
        const auto environment =
            read("packages: {lib: {require: '@1'}}\ndevelop: {wire: {spec: '@=1'}}\nspecs:\n- lib\n"
                 "- group: apps\n  needs: [tools]\n  specs: [lib, wire]\n  override:\n"
                 "    concretizer: {unify: false}\n    packages: {lib: {require: ['@2']}}\n"
                 "- {group: tools, matrix: [[wire]], explicit: false}");
        QCOMPARE(linesAndCodes(environment.problems), QStringList());
        const auto& groups = environment.groups;
        QCOMPARE(mapped(groups, &spack::Environment::Group::name).join(' '), "default tools apps");
        QCOMPARE(local(textsOf(groups[1].request)), "wire | lib@1 | wire@=1 dev_path=HERE/wire");
        QCOMPARE(local(textsOf(groups[2].request)), "lib | wire | wire@=1 dev_path=HERE/wire");
        QCOMPARE(groups[1].request.last().spec, groups[2].request.last().spec);
        QCOMPARE(groups[2].site["lib"].required->first().specs.first()->toText(), "@2");
        QVERIFY(groups[2].unify == spack::Environment::Unify::Never && !groups[1].isExplicit);
        QCOMPARE(mapped(environment.entries, &StackEntry::target).join(' '), "lib lib wire tools");
    }

    void locksAreIncludedInBothWays() {
        here->write("a/spack.lock", "{}");
        here->write("b/spack.lock", "{}");
        const auto locks =
            read("include_concrete: [../a]\ninclude: [../b/spack.lock]").includedLocks;
        QCOMPARE(mapped(locks, [](const auto& lock) { return lock.file.id(); }),
                 (QStringList{here->path("a/spack.lock"), here->path("b/spack.lock")}));
    }

    void whatIsWrongIsNamed_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("said");
        const auto row = [](const char* body, const char* said) {
            QTest::newRow(body) << body << said;
        };
        row("pakages: {}", "2:3: error: Spack has no section pakages. Did you mean packages?");
        row("veiw: true", "2:3: warning: Spack has no section veiw. Did you mean view?");
        row("config: {bulid_jobs: 2}", "warning: Spack has no setting bulid_jobs under config.");
        row("packages:\n  lib:\n    externals: [{spec: lib@1, prefx: /a}]",
            "4:33: error: Spack has no setting prefx under packages:lib:externals. Did you mean");
        row("modules: {default: {lmod: {hash_lenght: 0}}}", "Did you mean hash_length?");
        row("packages: {lib: {permissions: {read: grop}}}",
            "error: packages:lib:permissions:read takes user, group or world.");
        row("packages: {lib: {permissions: {group: }}}", "permissions:group takes a text.");
        row("concretizer: {unify: maybe}", "takes true, false or when_possible.");
        row("config: {test_stage-: /a}", "warning: Cairn obeys the - after this key");
        row("include: lower.yaml", "include takes a list.");
        row("packages: {all: {compiler: [gcc]}}", "warning: packages:all:compiler has no effect.");
        row("concretizer: {splice: {automatic: true}}", "error: Cairn cannot obey concretizer:spl");
        row("toolchains: {house: ^wire}", "no ^");
        row("specs: [{matrix: [[lib+x], [~x]]}]", "No spec can have both +x and ~x.");
        row("specs: [{matrix: [[lib@1], ['@2']]}]", "No spec can have both @1 and @2.");
        row("definitions: [{a: [$a]}]", "No list called a is defined before this.");
        row("specs: [{group: a, needs: [defualt]}]", "There is no group defualt. Did you mean");
        row("specs: [{group: a}, {group: a}]", "There is a group a already.");
        row("specs: [{group: a, needs: [b]}, {group: b, needs: [a]}]", "form a cycle: a, b.");
        row("specs: [{group: a, override: {repos: {x: y}}}]", "A group cannot override repos.");
        row("specs: [{group: a, override: {pakages: {}}}]", "Did you mean packages?");
        row("include: [spack.yaml]", "includes itself");
        row("include: [{path: 'http://127.0.0.1:1/a.yaml'}]", "sha256");
        row("include: [{git: /a, paths: [b]}]", "a branch, a tag or a commit");
        row("include: [{path: a, when: 'nonsense +'}]", "cannot evaluate");
        row("ci:\n  target:\n  - &a [1,1,1,1,1,1,1,1]\n  - &b [*a,*a,*a,*a,*a,*a,*a,*a]\n"
            "  - &c [*b,*b,*b,*b,*b,*b,*b,*b]\n  - &d [*c,*c,*c,*c,*c,*c,*c,*c]\n"
            "  - &e [*d,*d,*d,*d,*d,*d,*d,*d]\n  - [*e,*e,*e,*e,*e,*e,*e,*e]",
            "may have 200000 values");
        row("repos: {lost: nowhere}", "has no repo.yaml");
    }

    void whatIsWrongIsNamed() {
        QFETCH(QString, body);
        QFETCH(QString, said);
        const Problems problems = read(body.toUtf8()).problems;
        QCOMPARE(problems.size(), 1);
        VERIFY_HAS(toText(problems.first()), said);
    }
};

CAIRN_SUITE(SpackSettingsTest)

} // namespace cairn::test

#include "spack_settings_test.moc"
