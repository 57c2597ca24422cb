#include "core/base/json.h"
#include "tests/core/spack/package_suite.h"

namespace cairn::test {

class PackageReadingTest : public PackageSuite {
    Q_OBJECT

    QString fieldOf(const RecipeFile& file, const char* key) {
        const auto recipe = snapshot().dump(file);
        return recipe ? QString::fromUtf8(jsonLine({{key, recipe->value(key)}})).remove('"')
                      : recipe.error().message;
    }

    /// A repository of today's kind, with a build system of its own.
    void addUpstream(const QByteArray& flavour) {
        here->write("spack_repo/up/repo.yaml", "repo:\n  namespace: up\n  api: v2.2\n");
        here->write("spack_repo/up/build_systems/own.py", "from spack.package import *\n"
                                                          "class OwnPackage(PackageBase):\n"
                                                          "    build_system('own')\n"
                                                          "    variant('flavour', default='" +
                                                              flavour + "')\n");
        here->write("spack_repo/up/packages/_7_zip/package.py",
                    "from spack_repo.up.build_systems.own import OwnPackage\n"
                    "from spack.package import *\n"
                    "class _7Zip(OwnPackage):\n"
                    "    version('1')\n");
    }

private slots:
    void theOldestPackagesImportNothing() {
        const RecipeFile file = here->write(
            "packages/old/package.py", "class Old(AutotoolsPackage, CudaPackage):\n"
                                       "    version('1', 'd41d8cd98f00b204e9800998ecf8427e')\n");
        QCOMPARE(fieldOf(file, "variants"),
                 "{variants:{build_system:autotools,cuda:false,cuda_arch:none}}");
    }

    void aPackageThatLooksForAFileIsReadAgainWhenTheFileComesOrGoes() {
        add("app", "import os\nversion('2' if os.path.exists('" + here->path("mark").toUtf8() +
                       "') else '1')");
        const Snapshot same = snapshot();
        const auto solved = [&] { return summary(same.check({RecipeFile::typed("app")})); };
        QCOMPARE(solved(), "app@1");
        here->write("mark", "");
        QCOMPARE(solved(), "app@2");
        VERIFY_SUCCESS(here->run("rm mark"));
        QCOMPARE(solved(), "app@1");
    }

    void anOldPackageMayBorrowFromItsBuildSystem() {
        add("old", "version('1')\nphases = ['first'] + CMakePackage.phases\n"
                   "test = PythonPackage.test\n"
                   "run_after('install')(PythonPackage.sanity_check_prefix)");
        QCOMPARE(solve("old"), "old@1");
    }

    void aRepositoryBringsItsBuildSystemsAndTheCacheFollowsThem() {
        const RecipeFile file = here->file("spack_repo/up/packages/_7_zip/package.py");
        for (const QByteArray flavour : {"sweet", "bitter"}) {
            addUpstream(flavour);
            QCOMPARE(fieldOf(file, "variants"),
                     "{variants:{build_system:own,flavour:" + flavour + "}}");
        }
        QCOMPARE(solve("7-zip"), "7-zip@1");
    }

    void aPackageInheritsAcrossRepositories() {
        addUpstream("sweet");
        add("7-zip", {});
        here->write("packages/7-zip/package.py", "from spack.package import *\n"
                                                 "from spack.pkg.up._7_zip import _7Zip as Base\n"
                                                 "class _7Zip(Base):\n"
                                                 "    version('2')\n");
        QCOMPARE(solve("site.7-zip"), "7-zip@2");
        QCOMPARE(solve("site.7-zip@1"), "7-zip@1");
        VERIFY_HAS(solve("up.7-zip@2"), "no version 2");
    }

    void aPackageSeesTheHostThatItIsReadFor() {
        add("by-cpu", "from platform import machine\nversion('1-' + machine())");
        add("by-os", "version('1-' + host_platform().default_os)\ndepends_on('by-cpu')");
        const Snapshot local = snapshot();
        const auto solveFor = [&](const QString& architecture, const QString& distribution) {
            HostFacts facts = local.facts();
            facts.architecture = architecture;
            facts.distribution = distribution;
            return summary(local.withFacts(facts).check({RecipeFile::typed("by-os")}));
        };
        QCOMPARE(solveFor("ppc64le", "rocky9"), "by-cpu@1-ppc64le, by-os@1-rocky9");
        QCOMPARE(solveFor("aarch64", "rocky9"), "by-cpu@1-aarch64, by-os@1-rocky9");
        QCOMPARE(solveFor("aarch64", "sles15"), "by-cpu@1-aarch64, by-os@1-sles15");
    }

    void blocksAddConditionsAndArguments() {
        add("tool", "version('1')");
        add("app", "version('2')\nversion('1')\nvariant('x', default=True)\n"
                   "with when('@2'), when('+x'), default_args(type='build'):\n"
                   "    depends_on('tool')");
        const Resolution both = check("app");
        QCOMPARE(both.graph.nodes.last().edges.value(0).kind, Edge::Kind::Build);
        QCOMPARE(solve("app@1"), "app@1");
        QCOMPARE(solve("app~x"), "app@2 ~x");
    }

    void aFaultIsAProblemOnItsLine_data() {
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<QString>("code");
        const auto row = [](const char* line, const char* code) {
            QTest::newRow(line) << QByteArray(line) << code;
        };
        row("depends_on('zlib@@1')", "bad-directive");
        row("conflicts('+x', when='^')", "bad-directive");
        row("depends_on('zlib', type='biuld')", "evaluation");
        row("version(1.10)", "evaluation");
        row("varient('x')", "undefined-name");
        row("version('2'))", "syntax");
        row("open('/tmp/escaped', 'w')", "evaluation");
    }

    void aFaultIsAProblemOnItsLine() {
        QFETCH(QByteArray, line);
        QFETCH(QString, code);
        QCOMPARE(linesAndCodes(check(add("app", "version('1')\n" + line)).problems),
                 QStringList{"4: " + code});
    }

    void aMarkAndWindowsLinesChangeNothing() {
        const RecipeFile file = add("app", "'Größe'\nversion('1')\nvariant('x', default=True)");
        const QString clean = fieldOf(file, "variants");
        here->write(file.path, "\xef\xbb\xbf" + here->read(file.path).replace("\n", "\r\n"));
        QCOMPARE(fieldOf(file, "variants"), clean);
        QCOMPARE(snapshot().describe(file, RecipeFormat::Detail::Summary)->description, "Größe");
    }
};

CAIRN_SUITE(PackageReadingTest)

} // namespace cairn::test

#include "package_reading_test.moc"
