#include "tests/support/generations.h"
#include "tests/support/test.h"
#include "tests/support/web_server.h"

#include <QCryptographicHash>

namespace cairn::test {

class AuthoringTest : public Suite {
    Q_OBJECT

    static QByteArray sha256(const QByteArray& bytes) {
        return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
    }

private slots:
    void bumpMovesDependenciesAndDerivesWhatIsMissing() {
        const RecipeFile app = addGenerations(*here);
        const QByteArray before = "\xEF\xBB\xBF" + here->read(app.path).replace('\n', "\r\n");
        here->write(app.path, before);
        const QString bump = "cairn bump app-*.eb --toolchain gompi/2 --repo upstream --into new";
        VERIFY_HAS(here->run(bump + " --dry-run").out, "-    (\"zlib\", \"1.0\"),\n");
        QVERIFY(!here->has("new"));

        VERIFY_SUCCESS(here->run(bump));
        QCOMPARE(here->read(app.path), before);
        QCOMPARE(here->run("ls new").out,
                 "app-1-gompi-2-CUDA-12.0.eb\ncomm-3-GCCcore-2-CUDA-12.0.eb\n");
        QCOMPARE(here->read("new/app-1-gompi-2-CUDA-12.0.eb"), QByteArray(before)
                                                                   .replace("'1'}", "'2'}")
                                                                   .replace("11.0", "12.0")
                                                                   .replace("\"1.0\"", "\"2.0\""));
        VERIFY_HAS(here->read("new/comm-3-GCCcore-2-CUDA-12.0.eb"),
                   "local_cuda = '12.0'\nversionsuffix = '-CUDA-' + local_cuda");
        VERIFY_HAS(here->run(bump).err, "Nothing has to change");
        VERIFY_HAS(here->run("echo '# mine' >> new/app-*; " + bump).err, "[would-overwrite]");
        VERIFY_HAS(here->run("cairn bump app-*.eb --toolchain gompi/3 --into new").err,
                   "Nearest: gompi/2");
    }

    void aStackMovesLevelByLevel() {
        addGenerations(*here);
        here->write(
            "stacks/s.yaml",
            "easyconfigs:\n  - gompi-1.eb  # all of it\n  - zlib-1.0-GCCcore-1.eb\n  - CUDA-11.0\n "
            " - comm-3-GCCcore-1-CUDA-11.0.eb:\n      options: {parallel: 1}\n");
        VERIFY_SUCCESS(
            here->run("cairn bump stacks/s.yaml --toolchain gompi/2 --repo upstream --into new"));
        QCOMPARE(
            here->read("stacks/s.yaml"),
            "easyconfigs:\n  - gompi-2.eb  # all of it\n  - zlib-2.0-GCCcore-2.eb\n  - "
            "CUDA-12.0.eb\n  - comm-3-GCCcore-2-CUDA-12.0.eb:\n      options: {parallel: 1}\n");
    }

    void aToolchainIsDerivedFromItsParts() {
        addGenerations(*here);
        here->add("MPICH", "4", {}, "GCC/2");
        here->add("FlexiBLAS", "3", {}, "GCC/2");
        here->add("FFTW", "3", {}, "GCC/2");
        here->add("ScaLAPACK", "2", "dependencies = [('FlexiBLAS', '2')]", "gompi/1");
        const Outcome outcome = here->run(R"(cairn repo add . > /dev/null
            cairn toolchain derive gompi/1 compiler=GCC/2 mpi=MPICH/4 maths=FlexiBLAS/3 version=x --into new > /dev/null
            ls new; cairn toolchain show gmpflf/x | tr -s ' ')");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "ScaLAPACK-2-gmpich-x.eb\ngmpflf-x.eb\ngmpich-x.eb\n"
                              "toolchain compiler mpi maths cuda other\n"
                              "gmpflf/x GCC 2 MPICH 4 FlexiBLAS 3, FFTW 3, ScaLAPACK 2\n"
                              "gmpich/x GCC 2 MPICH 4\nGCC/2 GCC 2\nGCCcore/2 GCCcore 2\n");
        VERIFY_HAS(here->run("cairn toolchain derive gompi/1 mpi=MPICH/4").err,
                   "With GCC/1 it can be: none, OpenMPI/1-GCC-1.");
    }

    void aNewRecipeStartsFromAnEasyblockOrACopy() {
        here->add("old", "1", "patches = ['a.patch']  # ours\n");
        here->write("a.patch", "text");
        VERIFY_SUCCESS(here->run(
            R"(cairn new tool 1.10 --easyblock MakeCp --into new; cairn check new/tool-1.10.eb
            cairn new old 2 --from old-1.eb --into new)"));
        QCOMPARE(here->read("new/old-2.eb"),
                 easyconfig("old", "2", "patches = ['a.patch']  # ours\n"));
        QCOMPARE(here->read("new/a.patch"), "text");
        VERIFY_HAS(here->run("cairn new ../x 1 --into new").err, "[unsafe-name]");
    }

    void onlyFixesThatLeaveNoDoubtAreApplied() {
        here->add("z", "1.10");
        here->add("app", "1",
                  "confgopts = 'a'\ndependencies = [('z', 1.10, '', True), ('gone', '1')]\n");
        const Outcome outcome = here->run("cairn check app-1.eb --fix");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(
            here->read("app-1.eb"),
            easyconfig(
                "app", "1",
                "configopts = 'a'\ndependencies = [('z', '1.10', '', SYSTEM), ('gone', '1')]\n"));
    }

    void checksumsAreUpdatedInPlace_data() {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        const QByteArray a = "{'a.tgz': '" + sha256("a") + "'}";
        const QByteArray b = "{'b.tgz': '" + sha256("b") + "'}";
        const QByteArray p = "{'p.patch': '" + sha256("p") + "'}";
        const QByteArray all = "checksums = [\n    " + a + ",\n    " + b + ",\n    " + p + ",\n]\n";
        QTest::newRow("none") << QByteArray() << all;
        QTest::newRow("too few") << "checksums = [\n    " + a + "\n]\n"
                                 << QByteArray(all).replace(",\n]", "\n]");
        QTest::newRow("too many") << QByteArray(all).replace(",\n]", ",\n    None,\n    None,\n]")
                                  << all;
        QTest::newRow("bare, stale and misplaced")
            << "checksums = [\"" + sha256("old") + "\",  # é\n " + p + "]\n"
            << "checksums = [\"" + sha256("a") + "\",  # é\n " + b + ", " + p + "]\n";
        QTest::newRow("extensions")
            << all + "exts_list = [('x', '1', {'source_tmpl': 'a.tgz'}), 'y']\n"
            << all + "exts_list = [('x', '1', {'source_tmpl': 'a.tgz', 'checksums': [" + a +
                   "]}), 'y']\n";
    }

    void checksumsAreUpdatedInPlace() {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        const WebServer server(Files{{"/b.tgz", "b"}});
        here->write("src/a.tgz", "a");
        here->write("p.patch", "p");
        const QByteArray files = "source_urls = ['" + server.url() +
                                 "']\nsources = ['a.tgz', 'b.tgz']\npatches = ['p.patch']\n";
        here->add("app", "1", files + before);
        VERIFY_SUCCESS(here->run("cairn checksums app-1.eb --sources src"));
        QCOMPARE(here->read("app-1.eb"), easyconfig("app", "1", files + after));
    }

    void listsAreEditedWithTheirChecksums() {
        here->add("app", "1",
                  "sources = [SOURCE_TAR_GZ]\npatches = ['a', 'b']\nchecksums = ['s', 'a', 'b']\n");
        VERIFY_SUCCESS(
            here->run(R"(cairn set app-1.eb patches.1= sources.1=SOURCE_ZIP sources.more.tgz=auto \
            "configopts=--with='x'" sanity_check_paths.dirs.lib=auto sanity_check_paths.files.bin/x=auto)"));
        QCOMPARE(here->read("app-1.eb"),
                 easyconfig("app", "1",
                            "sources = [SOURCE_ZIP, 'more.tgz']\npatches = ['b']\nchecksums = "
                            "['s', None, 'b']\n\n"
                            "configopts = '--with=\\'x\\''\n\nsanity_check_paths = {\n    'files': "
                            "['bin/x'],\n    'dirs': ['lib'],\n}\n"));
    }
};

CAIRN_SUITE(AuthoringTest)

} // namespace cairn::test

#include "authoring_test.moc"
