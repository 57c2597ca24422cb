#include "tests/support/test.h"
#include "tests/support/web_server.h"

namespace cairn::test {

class EasyblocksTest : public Suite {
    Q_OBJECT

    Outcome build(const QString& then = {}) {
        return here->run("cairn build app-1.eb --prefix apps --sources src\n"
                         "module use apps/modules/all; module load app/1; cd $EBROOTAPP\n" +
                         then);
    }

    void addApp(const QByteArray& easyblock, const QByteArray& lines,
                const QByteArray& toolchain = "system") {
        here->write("app-1.eb",
                    easyconfig("app", "1",
                               "sanity_check_paths = {'files': [], 'dirs': ['.']}\n" + lines,
                               toolchain, easyblock));
    }

    void pack(const Files& files, const QString& command = "tar czf ../src/app-1.tar.gz app-1") {
        for (const auto& [name, bytes] : files.asKeyValueRange())
            here->write("tree/app-1/" + name, bytes);
        VERIFY_SUCCESS(here->run("mkdir -p src; cd tree; chmod -R +x .; " + command));
    }

private slots:
    void theDemoBuildsAndRuns() {
        const Outcome outcome = here->run(R"(cairn build "$DEMO/demo-stack.yaml" --prefix apps
            printf 'a b\nc\n' > words
            env -i apps/software/tally/1.0-GCC-demo/bin/tally words
            module use apps/modules/all; module load comm-suite
            tally words; test "$EBVERSIONGCC" = $(gcc -dumpfullversion)
            cairn build "$DEMO/demo-stack.yaml" --prefix apps)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, QString("2 lines, 3 words, 6 bytes: words\n").repeated(2));
        VERIFY_HAS(outcome.err, "Nothing to build");
        QVERIFY(here->has("apps/modules/lib/wire/2.0-GCCcore-system-demo.lua"));
        QVERIFY(here->has("apps/software/wire/2.0-GCCcore-system-demo/easybuild/"
                          "wire-2.0_retry-after-signal.patch"));
    }

    void configureMakeGetsItsOptionsAndFlags() {
        pack({{"sub/configure", "#!/bin/sh\necho \"$A $* $CFLAGS\" > seen\n"},
              {"sub/Makefile", "all: ; echo made $(B) >> seen\n"
                               "check: ; echo checked >> seen\n"
                               "install: ; cp seen $(P)\n"}});
        here->add("GCC", "system", {}, "system", "SystemCompiler");
        addApp("ConfigureMake",
               "sources = [SOURCE_TAR_GZ]\n"
               "start_dir = 'sub'\n"
               "preconfigopts = 'A=a'\n"
               "configopts = '--x'\n"
               "buildopts = 'B=$(basename %(start_dir)s)'\n"
               "runtest = 'check'\n"
               "installopts = 'P=%(installdir)s'\n"
               "postinstallcmds = ['echo last >> %(installdir)s/seen']\n"
               "toolchainopts = {'pic': True, 'lowopt': True, 'optarch': False, 'cstd': 'c99'}",
               "GCC/system");
        const Outcome outcome = here->run(
            "cairn build app-1.eb --prefix apps --sources src; cat apps/software/app/*/seen");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out,
                 "a --prefix=" + here->path("apps/software/app/1-GCC-system") +
                     " --x -O1 -fno-math-errno -fPIC -std=c99\nmade sub\nchecked\nlast\n");
    }

    void anOptionThatConfigureIgnoresFails() {
        pack({{"configure",
               "#!/bin/sh\necho 'configure: WARNING: unrecognized options: --typo'\n"}});
        addApp("ConfigureMake", "sources = [SOURCE_TAR_GZ]");
        VERIFY_HAS(build().err, "configure does not know --typo");
    }

    void makeCpCopiesAndRenames() {
        pack({{"Makefile", "all: ; touch 'a 1.x' b.x\n"}, {"doc/readme", "text"}},
             "zip -qr ../src/app-1.zip app-1");
        addApp("MakeCp",
               "sources = [SOURCE_ZIP]\nfiles_to_copy = [(['*.x', ('b.x', 'c/d')], 'bin'), 'doc']");
        QCOMPARE(build("find bin doc -type f | sort").out,
                 "bin/a 1.x\nbin/b.x\nbin/c/d\ndoc/readme\n");
    }

    void tarballIsPatchedAndCopied() {
        pack({{"bin/run", "#!/opt/bash\necho old\n"}, {"README", ""}});
        here->write("fix.patch", "--- a/x/bin/run\n"
                                 "+++ b/x/bin/run\n"
                                 "@@ -1,2 +1,2 @@\n"
                                 " #!/opt/bash\n"
                                 "-echo old\n"
                                 "+echo new\n");
        here->write("extra.txt", "extra\n");
        addApp("Tarball", "sources = [SOURCE_TAR_GZ]\n"
                          "patches = ['fix.patch', ('extra.txt', 'bin')]\n"
                          "fix_bash_shebang_for = ['bin/r*']");
        QCOMPARE(build("run; cat bin/extra.txt").out, "new\nextra\n");
    }

    void everybodyCanUseAnInstall() {
        pack({{"run", ""}, {"secret", ""}}, "chmod 700 app-1; chmod 777 */run; chmod 600 */secret; "
                                            "tar czf ../src/app-1.tar.gz app-1");
        addApp("Tarball", "sources = [SOURCE_TAR_GZ]\n"
                          "modluafooter = 'setenv([[AT]], root)'");
        QCOMPARE(here->run("umask 022; cairn build app-1.eb --prefix apps --sources src").status,
                 0);
        QCOMPARE(build("cd $AT; stat -c %a . run secret").out, "755\n755\n644\n");
    }

    void binaryRunsItsInstaller() {
        here->write("src/a/app/setup.sh", "#!/bin/sh\ncp /bin/echo $1/say\n");
        addApp("Binary", "sources = ['setup.sh']\n"
                         "install_cmd = './setup.sh %(installdir)s'\n"
                         "sanity_check_commands = ['say']");
        QCOMPARE(build("say hello").out, "hello\n");
    }

    void moduleRcIsAnotherName() {
        here->add("Java", "17.0.6");
        here->add("Java", "17.1");
        here->add("Java", "17", "dependencies = [('Java', '17.0.6')]", "system", "ModuleRC");
        addApp("Bundle", "dependencies = [('Java', '17')]");
        VERIFY_SUCCESS(here->run("cairn build Java-17.1.eb --prefix apps"));
        QCOMPARE(build("echo $EBVERSIONJAVA").out, "17.0.6\n");
        VERIFY_HAS(build().err, "Nothing to build");
    }

    void aModuleOfTheSitesMayComputeWhatItLoads() {
        here->write("apps/modules/all/lib/1.lua", "local n = 'ba' .. 'se'\nload(n)\n");
        here->write("apps/modules/all/base/1.lua", "setenv('BASE', 'loaded')\n");
        here->add("lib", "1");
        addApp("Bundle", "dependencies = [('lib', '1')]\n"
                         "postinstallcmds = ['echo $BASE > %(installdir)s/seen']");
        QCOMPARE(build("cat seen").out, "loaded\n");
    }

    void textStaysText_data() {
        QTest::addColumn<QString>("load");
        QTest::newRow("Lua") << "module use apps/modules/all; module load app/1";
        QTest::newRow("sh") << ". apps/.cairn/sh/app/1.sh";
        QTest::newRow("Tcl")
            << R"(cd apps/.cairn/runs/*; sed -i 's/"lua",/"tcl",/; s/"rebuild": false/"rebuild": true/' jobs/*/job.json
            rm jobs/*/done ../../installs/*; make -s; cd - >/dev/null; test ! -e apps/modules/all/app/1.lua
            module use apps/modules/all; module load app/1)";
    }

    void textStaysText() {
        QFETCH(QString, load);
        const QByteArray text = R"x(it's "a[0]" $(touch ran) `x` {y ]==] \n é)x";
        addApp("Bundle", "description = r'''" + text +
                             "'''\n"
                             "modextravars = {'NOTE': description}\n"
                             "modextrapaths = {'MINE': ['/a b', 'absent']}");
        const Outcome outcome = here->run("cairn build app-1.eb --prefix apps\n" + load +
                                          "\nprintf '%s|' \"$NOTE\" \"$MINE\"");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, text + "|/a b|");
        QVERIFY(!here->has("ran"));
    }

    void downloadsTryEachUrlAndAreKept() {
        const WebServer server({{"/wrong/v 1", "an error page"}, {"/right/v 1", "data\n"}});
        addApp("Binary",
               "source_urls = ['" + server.url() +
                   "/%s/' % x for x in ('none', 'wrong', 'right')]\n"
                   "sources = [{'download_filename': 'v 1', 'filename': 'app.txt'}]\n"
                   "checksums = [{'app.txt': ('0' * 64, "
                   "'6667b2d1aab6a00caa5aee5af8ad9f1465e567abf1c209d15727d57b3e8f6e5f')}]");
        QCOMPARE(build("cat app.txt").out, "data\n");
        QCOMPARE(
            here->run("cairn build app-1.eb --prefix apps --rebuild; ls apps/sources/a/app").out,
            "app.txt\n");
        QCOMPARE(server.requests(), (QStringList{"/none/v 1", "/wrong/v 1", "/right/v 1"}));
    }

    void downloadsRetryAndHonourAProxy() {
        const WebServer origin(Files{});
        const WebServer proxy(Files{{"/flaky/app.txt", "data\n"}});
        addApp("Binary", "source_urls = ['" + origin.url() + "/flaky']\nsources = ['app.txt']");
        VERIFY_SUCCESS(here->run("no_proxy= http_proxy=" + proxy.url() +
                                 " cairn build app-1.eb --prefix apps"));
        QCOMPARE(here->read("apps/sources/a/app/app.txt"), "data\n");
        QCOMPARE(proxy.requests().size(), 3);
        QCOMPARE(origin.requests(), QStringList());
    }

    void theOtherEasyblocksInstall_data() {
        QTest::addColumn<QString>("easyblock");
        QTest::addColumn<QString>("lines");
        const QString copied = "files_to_copy = [(['hi'], 'bin')]\n";
        QTest::newRow("CMakeNinja") << "CMakeNinja" << "runtest = True";
        QTest::newRow("CMakeMakeCp") << "CMakeMakeCp" << copied;
        QTest::newRow("MesonNinja")
            << "MesonNinja" << "builddependencies = [('Meson', '1'), ('Ninja', '1')]";
        QTest::newRow("CmdCp") << "CmdCp"
                               << copied + "cmds_map = [('x', 'false'), ('%(name)s.*gz', 'test -f "
                                           "%(source)s && $CC hi.c -o hi')]";
        QTest::newRow("PackedBinary") << "PackedBinary" << "prepend_to_path = ['ready']";
    }

    void theOtherEasyblocksInstall() {
        QFETCH(QString, easyblock);
        QFETCH(QString, lines);
        pack({{"hi.c", "#include <stdio.h>\nint main(void) { return !puts(\"hi\"); }\n"},
              {"CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.16)\nproject(hi C)\nadd_executable(hi "
               "hi.c)\ninstall(TARGETS hi)\nenable_testing()\nadd_test(NAME hi COMMAND hi)\n"},
              {"meson.build", "project('hi', 'c')\nexecutable('hi', 'hi.c', install: true)\n"},
              {"ready/hi", "#!/bin/sh\necho hi\n"}});
        here->add("Meson", "1");
        here->add("Ninja", "1");
        addApp(easyblock.toUtf8(), "sources = [SOURCE_TAR_GZ]\n" + lines.toUtf8());
        const Outcome outcome = build("hi");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "hi\n");
        QCOMPARE(here->read("apps/ebfiles_repo/app/app-1.eb"), here->read("app-1.eb"));
        VERIFY_SUCCESS(
            here->run("grep -q '== install' apps/software/app/1/easybuild/easybuild-app-1-*.log"));
    }

    void aToolchainNamesItsLibraries() {
        here->add("GCC", "system", {}, "system", "SystemCompiler");
        for (const char* part : {"OpenMPI", "FlexiBLAS", "FFTW", "ScaLAPACK"})
            here->add(part, "1", "postinstallcmds = ['mkdir %(installdir)s/lib']");
        here->add("foss", "1",
                  "dependencies = [('GCC', 'system'), ('OpenMPI', '1'), ('FlexiBLAS', '1'), "
                  "('FFTW', '1'), ('ScaLAPACK', '1')]");
        pack({{"Makefile",
               "all: ; echo $(CC) $(OMPI_CC) $(LIBSCALAPACK) $(LIBFFT) $(BLAS_LIB_DIR) > seen\n"}});
        addApp(
            "MakeCp",
            "sources = [SOURCE_TAR_GZ]\nfiles_to_copy = ['seen']\ntoolchainopts = {'usempi': True}",
            "foss/1");
        const Outcome outcome = here->run(
            "cairn build app-1.eb --prefix apps --sources src; cat apps/software/app/*/seen");
        QCOMPARE(outcome.out, "mpicc gcc -lscalapack -lflexiblas -lgfortran -lfftw3_mpi -lfftw3 " +
                                  here->path("apps/software/FlexiBLAS/1/lib\n"));
    }

    void aGitSourceHasTheChecksumThatEbGivesIt() {
        addApp("Tarball",
               "sources = [{'filename': 'app-1.tar.xz', 'git_config': {'url': 'file://" +
                   here->path().toUtf8() +
                   "', 'repo_name': 'app', 'tag': 'v1'}}]\nchecksums = "
                   "['9d81a784549200d8da50fe45e84dad3c702e1d3c1159c801d74b5b3c08f6f8ab']");
        VERIFY_SUCCESS(here->run(
            R"(umask 022; git init -q app.git; cd app.git; mkdir a; echo 1 > a/z; echo 2 > a.b; chmod +x a.b
            git add .; git commit -qm One; git tag v1; git rm -q a.b; git commit -qm Two)"));
        QCOMPARE(build("cat a.b").out, "2\n");
    }

    void aHierarchyNeedsNoEb() {
        here->add("GCCcore", "1", "moduleclass = 'compiler'");
        here->add("GCC", "1", "moduleclass = 'compiler'\ndependencies = [('GCCcore', '1')]");
        here->add("z", "1", {}, "GCCcore/1");
        here->add("OpenMPI", "4", "moduleclass = 'mpi'", "GCC/1");
        here->add("gompi", "1",
                  "dependencies = [('GCC', '1'), ('OpenMPI', '4', '', ('GCC', '1'))]");
        here->add("app", "1",
                  "dependencies = [('z', '1')]\nsanity_check_commands = ['test -d $EBROOTZ']",
                  "gompi/1");
        const Outcome outcome = here->run(R"(
            cairn host add local prefix=apps eb_settings=module-naming-scheme=HierarchicalMNS > /dev/null
            cairn build app-1-gompi-1.eb; module use apps/modules/all/Core
            ! module load app/1 || exit
            module load GCC/1 OpenMPI/4 app/1; echo $LOADEDMODULES
            cairn uninstall Compiler/GCCcore/1/z/1)");
        QCOMPARE(outcome.out, "GCCcore/1:GCC/1:OpenMPI/4:z/1:app/1\n");
        VERIFY_HAS(outcome.err, "is needed by MPI/GCC/1/OpenMPI/4/app/1.");
    }

    void whatCannotBeHonouredIsRefusedByName_data() {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("easyblock") << "easyblock = 'PythonBundle'"
                                   << "load that in a set-up line. [no-eb]\napp-1.eb:8:13: note: "
                                      "app/1: Cairn does not have the easyblock PythonBundle.";
        QTest::newRow("its own easyblock") << "easyblock = None" << "the easyblock EB_app";
        QTest::newRow("parameter")
            << "exts_list = ['x']" << ":8:13: note: app/1: Cairn cannot honour exts_list";
        QTest::newRow("turned off") << "cleanupoldbuild = False" << "cannot honour cleanupoldbuild";
        QTest::newRow("several builds") << "configopts = ['a', 'b']" << "configopts is a list";
        QTest::newRow("several sets of tools")
            << "builddependencies = [[('A', '1')], [('A', '2')]]" << "ask for several builds";
        QTest::newRow("licence") << "easyblock = 'EB_CUDA'"
                                 << "cairn host add local accept_eula_for+=CUDA";
        QTest::newRow("GPUs") << "exts_list = [('x', '1', {'buildopts': '%(cuda_cc_cmake)s'})]"
                              << "Set cuda_compute_capabilities";
        QTest::newRow("git source")
            << "sources = [{'filename': 'a.tar', 'git_config': {'tag': '1'}}]"
            << "cannot honour the git_config";
        QTest::newRow("template") << "buildopts = '%(cuda_cc_cmake)s'"
                                  << "Set cuda_compute_capabilities";
        QTest::newRow("a build's folder in the module")
            << "modextravars = {'A': '%(start_dir)s'}" << "no value for %(start_dir)s";
        QTest::newRow("system package") << "osdependencies = ['make', ('no-such-a', 'no-such-b')]"
                                        << "package no-such-a or no-such-b";
        QTest::newRow("name") << "versionsuffix = '/../$(x)'" << "[unsafe-name]";
        QTest::newRow("source outside") << "sources = ['../../x']" << "[unsafe-name]";
        QTest::newRow("variable") << "modextravars = {'A;B': 1}" << "[unsafe-name]";
    }

    void whatCannotBeHonouredIsRefusedByName() {
        QFETCH(QString, lines);
        QFETCH(QString, complaint);
        here->add("A", "1");
        here->add("A", "2");
        addApp("ConfigureMake", lines.toUtf8());
        const Outcome outcome = build();
        QCOMPARE(outcome.status, 1);
        VERIFY_HAS(outcome.err, complaint);
        QVERIFY(!here->has("apps"));
    }
};

CAIRN_SUITE(EasyblocksTest)

} // namespace cairn::test

#include "easyblocks_test.moc"
