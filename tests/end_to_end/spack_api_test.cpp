#include "core/base/lists.h"
#include "core/base/python_text.h"
#include "core/base/text.h"
#include "tests/core/spack/package_suite.h"
#include "tests/support/web_server.h"

namespace cairn::test {

/// What a package's methods can ask of resources/python/spack/ while it is built.
class SpackApiTest : public PackageSuite {
    Q_OBJECT

    static constexpr const char* chosen = "app +fast ~safe ways=a,b ^lib@1 +shared ^net";

    void addDependencies() const {
        addWithSource("lib", {}, R"(variant('shared', default=True)
def install(self, spec, prefix):
    mkdirp(prefix.lib, prefix.include.lib)
    touch(prefix.lib.join('libown.so'))
    touch(prefix.include.lib.join('own.h'))
libs = property(lambda self: find_libraries('libown', self.prefix, recursive=True)))");
        add("net", "version('2.5')\nprovides('mpi@:3')\ndepends_on('deep')");
        add("deep", "version('7')");
    }

    RecipeFile addApp(const QByteArray& more) const {
        return addWithSource("app", {{"a.txt", "one\ntwo\n"}, {"sub/b.h", ""}},
                             R"(variant('fast', default=False)
variant('safe', default=True)
variant('ways', default='a', values=('a', 'b', 'c'), multi=True)
depends_on('lib')
depends_on('mpi')
)" + more);
    }

    /// Runs statements in `install`, and returns what they have printed, or why the build failed.
    QString printedBy(const QByteArray& statements) const {
        addApp("def install(self, spec, prefix):\n"
               "    import functools, builtins\n"
               "    print = functools.partial(builtins.print, file=open(prefix.said, 'w'), "
               "flush=True)" +
               ('\n' + statements).replace("\n", "\n    "));
        const Outcome built = cairn(compose("build '%1'", chosen));
        return built.status == 0 ? here->run("cat apps/*/app-*/said").out.trimmed() : built.text();
    }

private slots:
    /// As in Spack, only a build sees a `^` that is further than one edge away.
    void theSolverAndABuildAgreeOnWhatHolds() {
        const QStringList holding{"@1",
                                  "@:2",
                                  "@=1",
                                  "+fast",
                                  "~safe +fast",
                                  "fast=true",
                                  "ways=a",
                                  "ways=b,a",
                                  "ways:=a,b",
                                  "^lib",
                                  "^lib@1+shared",
                                  "^mpi",
                                  "^[virtuals=mpi] net",
                                  "^mpi=net",
                                  "%lib",
                                  "platform=linux"};
        const QStringList failing{"@2:",      "~fast",          "+fast +safe", "ways=c",
                                  "ways=a,c", "ways:=a",        "^lib~shared", "^net@3",
                                  "%deep",    "platform=darwin"};
        const QStringList all = holding + failing;
        addDependencies();
        const auto literal = [](const QString& text) { return pythonText(text); };
        QCOMPARE(printedBy("print('|'.join(filter(spec.satisfies, [" +
                           mapped(all, literal).join(", ") + "])))"),
                 holding.join('|'));

        add("mark", "version('1')");
        const auto isSolvedAsHolding = [&](const QString& condition) {
            addApp("depends_on('mark', when=" + pythonText(condition) + ')');
            return solve(chosen).contains("mark@1");
        };
        QCOMPARE(filtered(all, isSolvedAsHolding), holding);
    }

    void helpers_data() {
        QTest::addColumn<QByteArray>("statements");
        QTest::addColumn<QString>("printed");
        const auto row = [](const char* name, const QByteArray& statements, const char* printed) {
            QTest::newRow(name) << statements << printed;
        };
        row("variants",
            "print(spec.variants['ways'].value, spec.variants['fast'].value, 'deep' in spec)",
            "('a', 'b') True True");
        row("a provider",
            "print(spec['mpi'].name, spec['mpi'].version.up_to(1), spec['deep'].version)",
            "net 2 7");
        row("dependencies", "print(sorted(one.name for one in spec.dependencies(deptype='link')))",
            "['lib', 'net']");
        row("libraries and headers",
            "lib = spec['lib']\nprint(lib.libs.link_flags, lib.headers.names, "
            "lib.libs.directories == [lib.prefix.lib])",
            "-lown ['own'] True");
        row("the host",
            "import platform\nits = host_platform().default_operating_system()\n"
            "print(platform.machine() == os.uname().machine, its.name + its.version == spec.os)",
            "True True");
        row("filter_file",
            "filter_file('^t(w)o$', r'\\1 and', 'a.txt')\nfilter_file('n', '.', 'a.txt', "
            "string=True)\n"
            "print(open('a.txt').read().split('\\n'))",
            "['o.e', 'w a.d', '']");
        row("files",
            "install_tree('sub', prefix.include)\ninstall('*.txt', prefix.include)\n"
            "with working_dir(prefix):\n    print(sorted(os.path.relpath(path) for path in "
            "find('.', ['*.h', 'a.*'])))",
            "['include/a.txt', 'include/b.h']");
        row("programs",
            "sh = which('no-such-program', 'sh')\nsh.add_default_env('WORD', 'a  b')\n"
            "print(sh('-c', 'echo \"$WORD\" $0', '$x', output=str).strip(), "
            "which('no-such-program'))\n"
            "sh('-c', 'exit 3', fail_on_error=False)\nprint(sh.returncode)",
            "a  b $x None\n3");
        row("the environment",
            "changes = EnvironmentModifications()\nchanges.set_path('P', ['/a', '/b'])\n"
            "changes.prepend_path('P', '/c')\nchanges.remove_path('P', '/a')\n"
            "changes.append_flags('F', '-g')\nchanges.apply_modifications()\nprint(env['P'], "
            "env['F'])",
            "/c:/b -g");
    }

    void helpers() {
        QFETCH(QByteArray, statements);
        QFETCH(QString, printed);
        addDependencies();
        QCOMPARE(printedBy("import os\n" + statements), printed);
    }

    void aFailureNamesItsLine() {
        addDependencies();
        VERIFY_HAS(printedBy("spec['pmix']"), "app/package.py:13: ");
        VERIFY_HAS(printedBy("\nwhich('sh')('-c', 'exit 3')"), "app/package.py:14: ");
    }

    void thePlanNamesWhatTheRuntimeLacks() {
        addDependencies();
        addApp("def install(self, spec, prefix):\n    parse_dynamic_linker('')");
        const Outcome planned = cairn("plan app");
        VERIFY_HAS(planned.text(), "app/package.py:11");
        VERIFY_HAS(planned.text(), "Cairn has no parse_dynamic_linker");
    }

    void whatOnlyTestsUseIsNotLacking() {
        addDependencies();
        const QByteArray helper = "def inner(self):\n    parse_dynamic_linker('')\n"
                                  "def outer(self):\n    self.inner()\n"
                                  "def test_it(self):\n    self.outer()\n"
                                  "def install(self, spec, prefix):\n    ";
        addApp(helper + "pass");
        QCOMPARE(cairn("plan app").err, "");
        addApp(helper + "self.outer()");
        VERIFY_HAS(cairn("plan app").err, "Cairn has no parse_dynamic_linker");
    }

    void aPackageMayRearrangeItsSource() {
        addDependencies();
        addApp(R"(def do_stage(self, mirror_only=False):
    super().do_stage(mirror_only)
    copy(join_path(self.stage.source_path, 'a.txt'), join_path(self.stage.source_path, 'b.txt'))
def install(self, spec, prefix):
    install('b.txt', prefix))");
        VERIFY_SUCCESS(cairn("build app"));
        QCOMPARE(here->run("cat apps/*/app-*/b.txt").out, "one\ntwo\n");
    }

    void theUrlOfAVersionIsDerived_data() {
        QTest::addColumn<QByteArray>("lines");
        QTest::addColumn<QString>("url");
        const auto row = [](const QByteArray& lines, const char* url) {
            QTest::newRow(url) << lines << url;
        };
        row("url = '@/1.0/app-1.0.tar.gz'", "/2.3/app-2.3.tar.gz");
        row("url = '@/archive/v1.0.tar.gz'", "/archive/v2.3.tar.gz");
        row("url = '@/app2-1.0-src.tgz'", "/app2-2.3-src.tgz");
        row("def url_for_version(self, version):\n    return f'@/app_{version.underscored}.zip'",
            "/app_2_3.zip");
    }

    void theUrlOfAVersionIsDerived() {
        QFETCH(QByteArray, lines);
        QFETCH(QString, url);
        const WebServer server({});
        add("app", "version('2.3')\nversion('1.0')\n" + lines.replace('@', server.url()),
            "Package");
        QCOMPARE(cairn("build app").status, 1);
        QCOMPARE(server.requests().value(0), url);
    }
};

CAIRN_SUITE(SpackApiTest)

} // namespace cairn::test

#include "spack_api_test.moc"
