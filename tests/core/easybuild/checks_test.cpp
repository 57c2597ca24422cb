#include "core/base/lists.h"
#include "tests/support/test.h"

#include <QCryptographicHash>

namespace cairn::test {

class ChecksTest : public Suite {
    Q_OBJECT

    static void addRowsAboutFiles() {
        const QString ofNothing = QCryptographicHash::hash("", QCryptographicHash::Sha256).toHex();
        const QString other(64, '0');
        QTest::newRow("checksum left over")
            << "sources = ['a']\nchecksums = [None, {'b': None}]" << "checksum-count"
            << "{'b': None}" << "sources = ['a']\nchecksums = [None]";
        QTest::newRow("checksum lacking")
            << "sources = ['a', 'b']\nchecksums = [None]" << "checksum-count" << "[None]" << "";
        QTest::newRow("checksum of another file") << "sources = ['a']\nchecksums = [{'b': None}]"
                                                  << "bad-checksum" << "{'b': None}" << "";
        QTest::newRow("changed patch")
            << "patches = ['fix.patch']\nchecksums = ['" + other + "']" << "wrong-checksum"
            << '\'' + other + '\'' << "patches = ['fix.patch']\nchecksums = ['" + ofNothing + "']";
        QTest::newRow("missing patch") << "patches = ['fixx.patch']" << "missing-patch"
                                       << "fixx.patch" << "patches = ['fix.patch']";
    }

private slots:
    void problemsHaveSpansAndFixes_data() {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("underlined");
        QTest::addColumn<QString>("fixed");
        QTest::newRow("undefined name") << "configopts = 'é' + SHLIB_EXTT" << "undefined-name"
                                        << "SHLIB_EXTT" << "configopts = 'é' + SHLIB_EXT";
        QTest::newRow("misspelt parameter")
            << "confgopts = 'a'\nconfgopts += 'b'" << "unknown-parameter" << "confgopts"
            << "configopts = 'a'\nconfigopts += 'b'";
        QTest::newRow("own variable")
            << "flags = 'a'  # flags\nbuildopts = flags" << "unknown-parameter" << "flags"
            << "local_flags = 'a'  # flags\nbuildopts = local_flags";
        QTest::newRow("replaced parameter")
            << "makeopts = 'a'" << "unknown-parameter" << "makeopts" << "buildopts = 'a'";
        QTest::newRow("toolchain option")
            << "toolchainopts = {'opnemp': True}" << "unknown-toolchain-option" << "opnemp"
            << "toolchainopts = {'openmp': True}";
        QTest::newRow("unknown template")
            << "sources = ['é-%(versions)s.tgz']" << "unknown-template" << "%(versions)s"
            << "sources = ['é-%(version)s.tgz']";
        QTest::newRow("template in a variable")
            << "local_a = '%(nmae)s'\nsources = [local_a]" << "unknown-template" << "%(nmae)s"
            << "local_a = '%(name)s'\nsources = [local_a]";
        QTest::newRow("transposed template")
            << "sources = ['%s(version).tgz']" << "malformed-template" << "%s(version)"
            << "sources = ['%(version)s.tgz']";
        QTest::newRow("template with no value")
            << "versionsuffix = '-%(pyver)s'" << "undefined-template" << "%(pyver)s" << "";
        QTest::newRow("typed version")
            << "versionsuffix = '-CUDA-12.10'\ndependencies = [('CUDA', '12.10')]"
            << "typed-version" << "12.10"
            << "versionsuffix = '-CUDA-%(cudaver)s'\ndependencies = [('CUDA', '12.10')]";
        QTest::newRow("True") << "dependencies = [('CUDA', '12.10', '', True)]" << "old-spelling"
                              << "True" << "dependencies = [('CUDA', '12.10', '', SYSTEM)]";
        QTest::newRow("not a dictionary")
            << "modextrapaths = ['bin']" << "bad-value" << "['bin']" << "";
        QTest::newRow("environment")
            << "import os; local_a = os.getenv('A')" << "hidden-environment" << "getenv" << "";
        QTest::newRow("only hidden")
            << "hiddendependencies = [('A', '1')]" << "bad-value" << "('A', '1')" << "";
        addRowsAboutFiles();
        QTest::newRow("indirect root")
            << "dependencies = [('NCCL', '2')]\nbuildopts = '${EBROOTCUDA}'" << "indirect-root"
            << "EBROOTCUDA"
            << "dependencies = [('NCCL', '2'), ('CUDA', '12.10')]\nbuildopts = '${EBROOTCUDA}'";
        QTest::newRow("misspelt root")
            << "dependencies = [('NCCL', '2')]\nbuildopts = '$EBROOTNCL'" << "unset-root"
            << "EBROOTNCL" << "dependencies = [('NCCL', '2')]\nbuildopts = '$EBROOTNCCL'";
        QTest::newRow("number") << "dependencies = [('CUDA', 12.10)]" << "bad-value"
                                << "('CUDA', 12.10)" << "dependencies = [('CUDA', '12.10')]";
        QTest::newRow("suffix") << "dependencies = [('CUDA', '12.10', '-x')]"
                                << "missing-dependency" << "('CUDA', '12.10', '-x')"
                                << "dependencies = [('CUDA', '12.10')]";
        QTest::newRow("misspelt dependency")
            << "dependencies = []\ndependencies += [('Cuda', '12.1')]" << "missing-dependency"
            << "('Cuda', '12.1')" << "dependencies = []\ndependencies += [('CUDA', '12.10')]";
    }

    void problemsHaveSpansAndFixes() {
        QFETCH(QString, lines);
        QFETCH(QString, fixed);
        here->add("CUDA", "12.10");
        here->add("NCCL", "2", "dependencies = [('CUDA', '12.10')]", "system", "Tarball");
        here->write("fix.patch", "");
        const auto asOnWindows = [](const QString& more) {
            return "\xEF\xBB\xBF" + easyconfig("app", "1", more.toUtf8()).replace('\n', "\r\n");
        };
        const QByteArray bytes = asOnWindows(lines);
        const RecipeFile file = here->write("app-1.eb", bytes);
        // Some of the lines change what the file should be called.
        const Problems problems = filtered(here->snapshot().check({file}).problems,
                                           [](const Problem& p) { return p.code != u"file-name"; });
        QCOMPARE(problems.size(), 1);
        QTEST(problems[0].code, "code");
        QTEST(QString(problems[0].location.span.of(bytes)), "underlined");
        QCOMPARE(problems[0].fixes.isEmpty(), fixed.isEmpty());
        if (!fixed.isEmpty())
            QCOMPARE(applied(bytes, problems[0].fixes[0].edits), asOnWindows(fixed));
    }

    void goodRecipesDrawNothing_data() {
        QTest::addColumn<QString>("lines");
        QTest::newRow("percent signs") << "usage = 'Up to 50% faster (%s), see %%(this)s'";
        QTest::newRow("build templates")
            << "buildopts = '-j%(parallel)s P=%(installdir)s %(cuda_cc_cmake)s'";
        QTest::newRow("an easyblock's own templates") << "exts_filter = ('test %(ext_name)s', '')";
        QTest::newRow("own variables") << "import os\nlocal_a = _b = c = 1\ndef helper(): pass";
        QTest::newRow("roots in prose, and with a default")
            << "usage = '$EBROOTX'\nbuildopts = '${EBROOTX:-/usr} $EBROOTAPP'";
        QTest::newRow("an easyblock's own patch")
            << "easyblock = 'EB_Ours'\nextra = 'a.patch'\nchecksums = [{'a.patch': None}]";
        QTest::newRow("a site's easyblock")
            << "easyblock = 'EB_Ours'\nwith_everything = '%(our_arch)s'";
    }

    void goodRecipesDrawNothing() {
        QFETCH(QString, lines);
        const RecipeFile file = here->add("app", "1", lines.toUtf8());
        QCOMPARE(linesAndCodes(here->snapshot().check({file}).problems), QStringList());
    }

    void aFileNameThatDiffersIsNamed() {
        const Problems problems =
            here->snapshot().check({here->write("app.eb", easyconfig("app", "1"))}).problems;
        QCOMPARE(linesAndCodes(problems), QStringList{"2: file-name"});
        VERIFY_HAS(problems[0].message, "app-1.eb");
    }

    void aSyntaxErrorHasItsPlace() {
        const RecipeFile file = here->add("app", "1", "a = 1\nsources = [1 2]\n");
        QCOMPARE(linesAndCodes(here->snapshot().check({file}).problems), QStringList{"8: syntax"});
    }

    void aFixThatDoesNotHelpIsNotOffered() {
        const QByteArray bytes = "name = 'app'\nhomepage = ''\ndescription = ''\n";
        const RecipeFile file = here->write("app.eb", bytes);
        const Problems problems = here->snapshot().check({file}).problems;
        QCOMPARE(linesAndCodes(problems),
                 (QStringList{"1: missing-parameter", "1: missing-parameter"}));
        QVERIFY(problems[0].fixes.isEmpty()); // An empty version is no version.
        QCOMPARE(applied(bytes, problems[1].fixes.value(0).edits),
                 bytes + "\ntoolchain = SYSTEM\n");
    }
};

CAIRN_SUITE(ChecksTest)

} // namespace cairn::test

#include "checks_test.moc"
