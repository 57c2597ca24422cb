#include "core/base/text.h"
#include "tests/support/test.h"

#include <QJsonArray>

namespace cairn::test {

/// With tests/support/eb.py, or with the real eb if CAIRN_EASYBUILD is its PYTHONPATH. No recipe
/// here has a URL.
class DelegationTest : public Suite {
    Q_OBJECT

    static bool isEbReal() { return qEnvironmentVariableIsSet("CAIRN_EASYBUILD"); }

    Outcome withEb(const QString& script) {
        here->write(
            "bin/eb",
            isEbReal()
                ? "#!/bin/sh\nPYTHONPATH=$CAIRN_EASYBUILD exec python3 -m easybuild.main \"$@\"\n"
                : "#!/bin/sh\nexec python3 " TESTS_FOLDER "/support/eb.py \"$@\"\n");
        return here->run(R"(
            chmod +x bin/eb
            export PATH=$PWD/bin:$PATH LMOD_CMD=/usr/share/lmod/lmod/libexec/lmod TMPDIR=$PWD
            export EASYBUILD_ALLOW_USE_AS_ROOT_AND_ACCEPT_CONSEQUENCES=1
            build() { cairn build "$@" --prefix apps; }
            missing() { MODULEPATH=$PWD/apps/modules/all eb "$1" --robot-paths=$PWD --missing \
                --installpath-software=$PWD/apps/software --installpath-modules=$PWD/apps/modules; }
            )" + script);
    }

    /// A program that runs `before`, which only its dependencies' modules can put on PATH.
    void addProgram(const QByteArray& name, const QByteArray& before, const QByteArray& more,
                    const QByteArray& toolchain = "system") {
        here->write("empty.txt", "");
        here->add(
            name, "1",
            compose(
                "sources = ['empty.txt']\n"
                "install_cmd = 'cd %(installdir)s && (echo %1; echo echo %2) > %2 && chmod +x %2'\n"
                "sanity_check_paths = {'files': ['%2'], 'dirs': []}\n"
                "sanity_check_commands = ['%2']\n",
                before, name)
                    .toUtf8() +
                more,
            toolchain, "Binary");
    }

    /// a and c are Cairn's to build, and b and d eb's, since Cairn does not honour cleanupoldbuild.
    void addAlternatingStack() {
        here->add("GCCcore", "1", "moduleclass = 'compiler'");
        here->add("GCC", "1", "moduleclass = 'compiler'\ndependencies = [('GCCcore', '1')]");
        addProgram("a", ":", "", "GCCcore/1");
        addProgram("b", "a", "dependencies = [('a', '1')]\ncleanupoldbuild = False", "GCC/1");
        addProgram("c", "b", "dependencies = [('b', '1')]", "GCC/1");
        addProgram("d", "c", "dependencies = [('c', '1')]\ncleanupoldbuild = False", "GCC/1");
    }

private slots:
    /// These rows were recorded from EasyBuild 5.2.2.dev0. Each line has a module file, the modules
    /// that it loads, and the level that it opens. The last line is from a dry run.
    void ebAloneWritesTheRecordedModules_data() {
        QTest::addColumn<QString>("site");
        QTest::addColumn<QString>("recorded");
        QTest::newRow("hierarchical") << "export EASYBUILD_MODULE_NAMING_SCHEME=HierarchicalMNS\n"
                                      << "Compiler/GCC/1/b/1.lua: a/1\n"
                                         "Compiler/GCC/1/c/1.lua: b/1\n"
                                         "Compiler/GCCcore/1/a/1.lua:\n"
                                         "Core/GCC/1.lua: GCCcore/1 Compiler/GCC/1\n"
                                         "Core/GCCcore/1.lua: Compiler/GCCcore/1\n"
                                         "module: Compiler/GCC/1 | c/1\n";
        QTest::newRow("hidden, in Tcl")
            << "export EASYBUILD_HIDE_DEPS=a,b EASYBUILD_MODULE_SYNTAX=Tcl\n"
            << "GCC/1: GCCcore/1\n"
               "GCCcore/1:\n"
               "a/.1-GCCcore-1: GCCcore/1\n"
               "b/.1-GCC-1: GCC/1 a/.1-GCCcore-1\n"
               "c/1-GCC-1: GCC/1 b/.1-GCC-1\n"
               "module: c/1-GCC-1\n";
    }

    void ebAloneWritesTheRecordedModules() {
        QFETCH(QString, site);
        QFETCH(QString, recorded);
        addAlternatingStack();
        const Outcome outcome = withEb(site + R"(
            export EASYBUILD_PREFIX=$PWD/apps EASYBUILD_ROBOT_PATHS=$PWD
            eb c-1-GCC-1.eb --robot >&2
            for file in $(find apps/modules/all -type f -printf '%P\n' | LC_ALL=C sort); do
                echo $file: $(grep -oP '^depends.on\W+\K[\w./-]+|MODULEPATH.*/all/\K[\w/]+' \
                    apps/modules/all/$file)
            done
            eb c-1-GCC-1.eb --dry-run | grep -o 'module: .*[0-9]')");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, recorded);
    }

    void nativeAndDelegatedNodesAlternate_data() {
        QTest::addColumn<QString>("site");
        QTest::addColumn<QString>("loading");
        QTest::newRow("flat") << "" << "module use apps/modules/all; module load d/1-GCC-1";
        QTest::newRow("hierarchical") << "export EASYBUILD_MODULE_NAMING_SCHEME=HierarchicalMNS\n"
                                      << "module use apps/modules/all/Core; module load GCC/1 d/1";
        QTest::newRow("hidden, in Tcl")
            << "export EASYBUILD_HIDE_DEPS=a,b EASYBUILD_MODULE_SYNTAX=Tcl\n"
            << "test -f apps/modules/all/b/.1-GCC-1; module use apps/modules/all; module load d";
    }

    void nativeAndDelegatedNodesAlternate() {
        QFETCH(QString, site);
        QFETCH(QString, loading);
        addAlternatingStack();
        const Outcome outcome = withEb(site +
                                       R"(export EASYBUILD_INSTALLPATH_SOFTWARE=$PWD/production
            cairn plan d-1-GCC-1.eb --prefix apps | awk '{ printf "%s ", $3 }'
            build d-1-GCC-1.eb; missing d-1-GCC-1.eb | grep missing; cairn verify --prefix apps
            ! cairn uninstall b-1-GCC-1 --prefix apps || exit
            )" + loading + "; d");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out,
                 "Bundle Bundle Binary eb Binary eb No missing modules!\na\nb\nc\nd\n");
        VERIFY_HAS(outcome.err, "is needed by");
        QVERIFY(!here->has("production"));
        VERIFY_SUCCESS(
            here->run(R"(grep -q '"step": "install"' apps/.cairn/runs/*/jobs/d-*/events.jsonl)"));
    }

    void aHookThatAddsReplacesOrDropsADependencyChangesTheGraph() {
        addProgram("a", ":", "");
        addProgram("unwanted", "false", "");
        addProgram("new", "a", "");
        addProgram("b", "new", "dependencies = [('zlib', '1'), ('old', '1'), ('unwanted', '1')]");
        here->write("hooks.py", R"(def parse_hook(ec):
    if ec.name == 'b':
        ec['dependencies'] = [('zlib', '1'), ('new', '1')]
    if ec.name == 'new':
        ec['dependencies'].append(('a', '1'))
)");
        const Outcome outcome = withEb(R"(mkdir -p $XDG_CONFIG_HOME/easybuild
            printf '[config]\nhooks=%s\nfilter-deps=zlib\n' $PWD/hooks.py > $XDG_CONFIG_HOME/easybuild/config.cfg
            cairn resolve b-1.eb; build b-1.eb; missing b-1.eb | grep missing
            module use apps/modules/all; module load b; b; cairn host test)");
        VERIFY_SUCCESS(outcome);
        VERIFY_HAS(outcome.out, "a/1\nnew/1\nb/1\nNo missing modules!\na\nnew\nb\n");
        VERIFY_HAS(outcome.out, "hooks.py (eb builds everything)");
        VERIFY_HAS(outcome.out, "zlib (honoured)");
    }

    void aHookThatRejectsARecipeStopsThePlan() {
        addProgram("a", ":", "");
        here->write("hooks.py", "def parse_hook(ec):\n    raise SystemExit('ERROR: Not here')\n");
        const Outcome outcome = withEb("EASYBUILD_HOOKS=$PWD/hooks.py cairn plan a-1.eb");
        QCOMPARE(outcome.status, 1);
        VERIFY_HAS(outcome.err, "The host's eb cannot read this stack: ERROR: Not here");
    }

    void aNamedTargetThatTheSiteHidesHasBothNames() {
        addProgram("a", ":", "");
        addProgram("b", "a", "dependencies = [('a', '1')]\ncleanupoldbuild = False");
        const Outcome outcome = withEb(R"(export EASYBUILD_HIDE_DEPS=a
            build a-1.eb b-1.eb; ls -A apps/modules/all/a; build b-1.eb
            module use apps/modules/all; module load b; b)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, ".1.lua\n1.lua\na\nb\n");
        VERIFY_HAS(outcome.err, "Nothing to build");
    }

    void anotherNamingSchemeGetsItsNamesFromEb() {
        addProgram("a", ":", "moduleclass = 'tools'");
        const Outcome outcome =
            withEb(R"(export EASYBUILD_MODULE_NAMING_SCHEME=CategorizedModuleNamingScheme
            build a-1.eb; build a-1.eb; cairn uninstall tools/a/1 --prefix apps)");
        VERIFY_SUCCESS(outcome);
        VERIFY_HAS(outcome.err, "Nothing to build");
        QVERIFY(!here->has("apps/software/a/1"));
    }

    void aRebuildThatFailsOrIsKilledGivesTheOldInstallBack() {
        addProgram("a", ":", "postinstallcmds = ['sh " + here->path("then.sh").toUtf8() + "']");
        const Outcome outcome = withEb(R"(cairn host add local delegate=true > /dev/null
            works() { (module use apps/modules/all; module load a; a); cairn verify --prefix apps; }
            echo : > then.sh; build a-1.eb
            echo 'echo "x.c:1: error: no luck"; false' > then.sh
            ! build a-1.eb --rebuild || exit
            works
            echo "touch $PWD/reached; sleep 600" > then.sh
            build a-1.eb --rebuild --detach > /dev/null; await test -e reached
            test -e apps/modules/all/a/1.lua
            kill -KILL $(grep -o '"process": [0-9]*' apps/.cairn/locks/a-1.lock | cut -d' ' -f2)
            ! cairn attach last --prefix apps || exit
            works; ls -A apps/software/.locks)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "a\na\n");
        VERIFY_HAS(outcome.err, "in the finish step.\n    | x.c:1: error: no luck");
    }

    void aModuleInAnotherTreeCountsOnlyIfTheHostDeclaresIt() {
        addProgram("a", ":", "cleanupoldbuild = False");
        addProgram("b", "a", "dependencies = [('a', '1')]");
        const Outcome outcome = withEb(R"(eb a-1.eb --prefix=$PWD/old > /dev/null
            MODULEPATH=$PWD/old/modules/all build a-1.eb; test -f apps/modules/all/a/1.lua; rm -r apps
            cairn host add local other_trees=old/modules > /dev/null
            build b-1.eb; test ! -e apps/software/a
            cairn host add local other_trees= > /dev/null
            EASYBUILD_PREFIX=$PWD/old cairn host adopt > /dev/null
            cairn build b-1.eb; echo '# changed' >> a-1.eb; cairn installed --repo . --json)");
        VERIFY_SUCCESS(outcome);
        VERIFY_HAS(outcome.err,
                   QString("Software goes to %1/software, and modules go to %1/modules.")
                       .arg(here->path("old")));
        const QJsonValue first = outcome.json().value("installed")[0];
        QCOMPARE(first["by_cairn"], false);
        QCOMPARE(first["dependents"], QJsonArray{"b/1"});
        QCOMPARE(first["changed"], QJsonArray{"a-1.eb"});
        QCOMPARE(outcome.json().value("installed")[1]["changed"], QJsonArray());
    }

    void aBundleGoesOnWithItsMissingExtensions() {
        here->write("blocks/mark.py",
                    R"(from easybuild.framework.extensioneasyblock import ExtensionEasyBlock
from easybuild.tools.run import run_shell_cmd
class Mark(ExtensionEasyBlock):
    def install_extension(self):
        run_shell_cmd(self.options["command"] % {"installdir": self.installdir})
)");
        here->add("app", "1", R"(exts_defaultclass = 'Mark'
exts_default_options = {
    'nosource': True,
    'command': 'echo %(name)s >> $TRIED && test %(version)s != 0 && touch %(installdir)s/%(name)s',
}
exts_filter = ('test -e $EBROOTAPP/%(ext_name)s', '')
exts_list = [('x', '1'), ('y', '0'), ('z', '1')]
sanity_check_paths = {'files': ['count'], 'dirs': []}
postinstallcmds = ['ls %(installdir)s | grep -c ^.$ > %(installdir)s/count']
)");
        const Outcome outcome =
            withEb(R"(export TRIED=$PWD/tried EASYBUILD_INCLUDE_EASYBLOCKS=$PWD/blocks/mark.py
            ! build app-1.eb || exit
            test ! -e apps/modules/all/app/1.lua
            sed -i "s/'0'/'2'/" app-1.eb; build app-1.eb; cat tried apps/software/app/1/count
            cmp app-1.eb apps/software/app/1/easybuild/app-1.eb)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "x\ny\ny\nz\n3\n");
        VERIFY_HAS(outcome.err, "in the extension y (2/3) step");
    }

    void aSettingThatStopsEbInstallingIsRefused() {
        addProgram("a", ":", "");
        const Outcome outcome = withEb("EASYBUILD_MODULE_ONLY=1 build a-1.eb");
        QCOMPARE(outcome.status, 1);
        VERIFY_HAS(outcome.err, "with eb's setting module-only. With it, eb leaves out steps");
    }
};

CAIRN_SUITE(DelegationTest)

} // namespace cairn::test

#include "delegation_test.moc"
