#include "core/base/text.h"
#include "tests/core/spack/package_suite.h"
#include "tests/support/web_server.h"

namespace cairn::test {
namespace {

const QByteArray program = "#include <stdio.h>\nint main(void) { puts(WORD); }\n";
const QByteArray copiesEverything =
    "def install(self, spec, prefix):\n    install_tree('.', prefix)";

/// Installs its own arguments, and a compiler script that names the compiler it was given.
const QByteArray recordingConfigure = R"(#!/bin/sh
prefix=${1#*=}; shift; echo "$*" >configured; echo "exec $CC" >mpicc
printf 'all: ;\ninstall: ; mkdir %s/bin; cp configured %s; cp mpicc %s/bin\n' "$prefix" "$prefix" "$prefix" >Makefile
)";

} // namespace

/// From a package's source to its install.
class SpackBuildingTest : public PackageSuite {
    Q_OBJECT

    QString installed(const QString& path) const {
        return here->run("cat apps/*/app-*/" + path).text();
    }

private slots:
    void buildSystems_data() {
        QTest::addColumn<Files>("files");
        QTest::addColumn<QByteArray>("body");
        QTest::newRow("MakefilePackage")
            << Files{{"Makefile", "CFLAGS = none\napp: ; $(CC) $(CFLAGS) app.c -o app\n"
                                  "install: ; install -D app $(to)/bin/app\n"}}
            << QByteArray("def edit(self, spec, prefix):\n"
                          "    FileFilter('Makefile').filter('none', '-DWORD=__FILE__')\n"
                          "    env['to'] = prefix");
        QTest::newRow("AutotoolsPackage")
            << Files{{"configure",
                      "#!/bin/sh\n[ $2$3 = --enable-fast--without-slow ] && echo \"app: ; "
                      "$CC -DWORD=__FILE__ app.c -o app\ninstall: ; install -D app "
                      "${1#*=}/bin/app\" >Makefile"}}
            << QByteArray(
                   "variant('fast', default=True)\nvariant('slow', default=False)\n"
                   "def configure_args(self):\n"
                   "    return self.enable_or_disable('fast') + self.with_or_without('slow')");
        QTest::newRow("CMakePackage")
            << Files{{"CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\nproject(app C)\n"
                                        "add_executable(app app.c)\ninstall(TARGETS app)\n"
                                        "add_compile_definitions(WORD=\"app.${ENDING}\")\n"}}
            << QByteArray("variant('ending', default='c')\ndef cmake_args(self):\n"
                          "    return [self.define_from_variant('ENDING', 'ending')]");
        QTest::newRow("MesonPackage")
            << Files{{"meson.build",
                      "project('app', 'c')\nexecutable('app', 'app.c', install: true)"}}
            << QByteArray("def meson_args(self):\n    return ['-Dc_args=-DWORD=\\'\"app.c\"\\'']");
    }

    void buildSystems() {
        QFETCH(Files, files);
        QFETCH(QByteArray, body);
        files["app.c"] = program;
        addWithSource("app", files, body, QTest::currentDataTag());
        VERIFY_SUCCESS(cairn("build app"));
        QCOMPARE(here->run("module use apps/modules/all; module load app; app").text(), "app.c\n");
    }

    void aDependencyIsFoundAndStaysFound() {
        addWithSource("word",
                      {{"word.c", "const char* word(void) { return \"linked\"; }"},
                       {"word.h", "const char* word(void);\n#define WORD word()\n"}},
                      R"(def install(self, spec, prefix):
    mkdirp(prefix.lib, prefix.include)
    Executable(spack_cc)('-shared', '-fPIC', 'word.c', '-o', prefix.lib.join('libword.so'))
    install('word.h', prefix.include))");
        addWithSource("app", {{"app.c", "#include <word.h>\n" + program}}, R"(depends_on('word')
def flag_handler(self, name, flags):
    return (flags + ['-lword'] if name == 'ldlibs' else flags), None, None
def install(self, spec, prefix):
    which('cc')('app.c', '-o', prefix.app))");
        VERIFY_SUCCESS(cairn("build app"));
        const Outcome ran = here->run("env -i apps/*/app-*/app; readelf -d apps/*/app-*/app");
        VERIFY_HAS(ran.text(), "linked\n");
        VERIFY_HAS(ran.out, "(RPATH)");
    }

    void hooksRunInOrderInEachSpelling() {
        add("old", R"(version('1')
def setup_dependent_environment(self, build_env, run_env, dependent):
    build_env.set('OLD', dependent.name))");
        add("new", R"(version('1')
def setup_dependent_build_environment(self, env, dependent):
    env.set('NEW', dependent.name)
def setup_dependent_package(self, module, dependent):
    module.gift = 'given')");
        addWithSource("app", {}, R"(depends_on('old')
depends_on('new')
phases = ['first', 'install']
said = []
def setup_build_environment(self, env):
    env.set('OWN', 'own')
def setup_run_environment(self, env):
    env.set('ODD', 'a "b" $c ]] `d`')
def first(self, spec, prefix):
    self.said += [env['OLD'], env['NEW'], env['OWN'], gift]
@run_before('first')
def before(self):
    self.said.append('before')
@run_after('first', when='@2')
def never(self):
    self.said.append('never')
@run_after('first')
def after(self):
    self.said.append('after')
def install(self, spec, prefix):
    print(*self.said, file=open(prefix.said, 'w')))");
        VERIFY_SUCCESS(cairn("build app"));
        QCOMPARE(installed("said"), "before app app own given after\n");
        QCOMPARE(here->run("module use apps/modules/all; module load app; echo \"$ODD\"").text(),
                 "a \"b\" $c ]] `d`\n");
    }

    void patchesAndResourcesAreApplied() {
        here->write("packages/app/two.patch", "--- a/text\n+++ b/text\n@@ -1 +1 @@\n-one\n+two\n");
        VERIFY_SUCCESS(here->run("mkdir data; echo more >data/rows; tar cf data.tar data"));
        const WebServer server({{"/data.tar", here->read("data.tar")}});
        addWithSource("app", {{"text", "one\n"}},
                      "patch('two.patch')\npatch('absent.patch', when='@2')\n"
                      "resource(name='data', destination='in', placement='side', url='" +
                          server.url() +
                          "/data.tar')\n"
                          "def patch(self):\n    filter_file('two', 'three', 'text')\n" +
                          copiesEverything);
        VERIFY_SUCCESS(cairn("build app"));
        QCOMPARE(installed("{text,in/side/rows}"), "three\nmore\n");

        here->write("packages/app/two.patch", "--- a/text\n+++ b/text\n@@ -1 +1 @@\n-one\n+2\n");
        VERIFY_HAS(cairn("plan app").out, "Its recipe or a patch has changed");
    }

    void aTagIsClonedAndABadChecksumRefused() {
        VERIFY_SUCCESS(here->run(R"(git init -q code; cd code; echo first >text; git add .
            git commit -qm 1; git tag v1; echo second >text; git commit -qam 2; tar cf ../app-2.tar text)"));
        const WebServer server({{"/app-2.tar", here->read("app-2.tar")}});
        add("app",
            compose("git = '%1'\nurl = '%2/app-2.tar'\nversion('2', sha256='0' * 64)\n"
                    "version('1', tag='v1')\n%3",
                    here->path("code"), server.url(), copiesEverything)
                .toUtf8(),
            "Package");
        const Outcome refused = cairn("build app@2");
        QCOMPARE(refused.status, 1);
        VERIFY_HAS(refused.text(), QString(64, '0'));
        VERIFY_SUCCESS(cairn("build app@1"));
        QCOMPARE(installed("text"), "first\n");
    }

    void aMirrorIsAskedFirst() {
        addWithSource("app", {{"text", "mirrored"}}, copiesEverything);
        const QString digest = here->run("sha256sum sources/app-1.tar.gz").out.left(64);
        const WebServer server(
            {{compose("/_source-cache/archive/%1/%2.tar.gz", digest.left(2), digest),
              here->read("sources/app-1.tar.gz")}});
        VERIFY_SUCCESS(here->run("rm sources/*"));
        here->write("spack.yaml",
                    "spack:\n  specs: [app]\n  mirrors: {ours: '" + server.url() + "'}\n");
        VERIFY_SUCCESS(cairn("build spack.yaml"));
        QCOMPARE(installed("text"), "mirrored");
    }

    void aManualDownloadIsAskedForBeforeAnythingStarts() {
        add("app",
            "homepage = 'https://example.org/licence'\nmanual_download = True\n"
            "url = 'file:///nowhere/app-1.tar.gz'\nversion('1', sha256='0' * 64)",
            "Package");
        const Outcome outcome = cairn("build app");
        QCOMPARE(outcome.status, 1);
        VERIFY_HAS(outcome.text(), "https://example.org/licence");
        QVERIFY(!here->has("apps/.cairn/runs"));
    }

    void theFaultsOfAnOldPackageBuildOnceTheyAreFixed() {
        add("pmix", "version('3')");
        configure("pmix:\n  externals: [{spec: pmix@3, prefix: /opt/pmix}]");
        const RecipeFile file =
            addWithSource("app", {{"configure", recordingConfigure}},
                          R"(variant('pm', default='slurm', values=('slurm', 'jsrun'))
depends_on('pmix@3', when='pm=slurm')
filter_compiler_wrappers('mpicc', relative_root='bin')
def configure_args(self):
    words = []
    words.append('--shared')
    if 'pm=jsrun' in self.spec:
        words.append(['--with-pm=jsm', '--with-pmix=' + self.spec['pmix'].prefix])
    return words)",
                          "AutotoolsPackage");
        VERIFY_HAS(cairn("build 'app pm=jsrun'").text(), "app/package.py:12: ");
        const Problems problems = check(file).problems;
        QCOMPARE(linesAndCodes(problems),
                 (QStringList{"12: nested-list", "12: undeclared-dependency"}));
        here->write(file.path,
                    applied(here->read(file.path),
                            problems[0].fixes.value(0).edits + problems[1].fixes.value(0).edits));
        VERIFY_HAS(here->read(file.path), "depends_on('pmix@3', when='pm=jsrun')");
        VERIFY_SUCCESS(cairn("build 'app pm=jsrun'"));
        QCOMPARE(installed("configured"), "--shared --with-pm=jsm --with-pmix=/opt/pmix\n");
        QCOMPARE(installed("bin/mpicc"), "exec /usr/bin/gcc\n");
    }
};

CAIRN_SUITE(SpackBuildingTest)

} // namespace cairn::test

#include "spack_building_test.moc"
