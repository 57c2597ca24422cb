#include "core/base/json.h"
#include "core/easybuild/recipe/version.h"
#include "tests/support/test.h"

namespace cairn::test {

class ReadingTest : public Suite {
    Q_OBJECT

    QString field(const QByteArray& recipe, const QString& name) {
        const RecipeFile file = here->write("app.eb", recipe);
        const auto read = here->snapshot().dump(file);
        return read ? stringsOf(read->value(name)).join(' ') : toText(read.error());
    }

private slots:
    void fields_data() {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("value");
        const QString arch = HostFacts::ofThisMachine().architecture;
        QTest::newRow("constants") << "sources = [SOURCELOWER_TAR_GZ, V_VERSION_ZIP]" << "sources"
                                   << "app-1.4.2.tar.gz v1.4.2.zip";
        QTest::newRow("template in a template") << "source_urls = [GITHUB_SOURCE]" << "source_urls"
                                                << "https://github.com/app/App/archive";
        QTest::newRow("percent signs") << "sources = ['a%20b-%%(name)s-%%%(version_major)s']"
                                       << "sources" << "a%20b-%(name)s-%1";
        QTest::newRow("aliases") << "version_suffix = '-%(ver_maj_min)s'" << "module"
                                 << "App/1.4.2-1.4";
        QTest::newRow("comprehension")
            << "local_n = 7\npatches = ['%s%d.patch' % (x, local_n) for x in 'ab']" << "patches"
            << "a7.patch b7.patch";
        QTest::newRow("from a dependency")
            << "versionsuffix = '-Python-%(pyshortver)s'\ndependencies = [('Python', '3.12.3')]"
            << "module" << "App/1.4.2-Python-3.12";
        QTest::newRow("True for SYSTEM")
            << "dependencies = [('A', '1', '-x', True), ('B', '2', '', ('GCC', '9'))]"
            << "dependencies" << "A/1-x B/2-GCC-9";
        QTest::newRow("by architecture")
            << "dependencies = [('A', {'arch=" + arch +
                   "': '1', 'arch=*': '2'}), ('B', {'arch=none': '1', 'arch=*': False})]"
            << "dependencies" << "A/1";
        QTest::newRow("external and hidden")
            << "dependencies = [('cray-fftw/3', EXTERNAL_MODULE), ('A', '1')]\n"
               "hiddendependencies = [('A', '1')]"
            << "dependencies" << "cray-fftw/3 A/.1";
        QTest::newRow("several builds")
            << "multi_deps = {'Python': ['3', '2']}" << "build_dependencies" << "Python/3 Python/2";
        QTest::newRow("extensions") << "exts_list = ['base', ('%(namelower)s', version, {'x': 1})]"
                                    << "extensions" << "base app/1.4.2";
        QTest::newRow("the easyblock's URL") << "easyblock = 'PythonBundle'" << "source_urls"
                                             << "https://pypi.python.org/packages/source/A/App";
        QTest::newRow("defined by itself")
            << "versionsuffix = '-%(versionsuffix)s'" << "name" << "App";
    }

    void fields() {
        QFETCH(QString, lines);
        QFETCH(QString, name);
        QTEST(field(easyconfig("App", "1.4.2", lines.toUtf8()), name), "value");
    }

    void filesAsPeopleSaveThem() {
        const QByteArray clean = easyconfig("App", "1", "# Größe\nsources = ['''a\nb''']\n");
        for (const QByteArray& saved :
             {QByteArray(clean).replace('\n', "\r\n"), QByteArray(clean).replace('\n', '\r'),
              "\xEF\xBB\xBF" + clean, QByteArray(clean).replace(" = ", "\t=  ").trimmed()})
            QCOMPARE(field(saved, "sources"), "a\nb");
        VERIFY_HAS(field(QString(clean).toLatin1(), "name"),
                   "app.eb:7:1: error: This line is not UTF-8");
    }

    /// The reader compiles such a list apart from the rest of the recipe.
    void aLongListMeansWhatAShortOneDoes() {
        const QByteArray list =
            "patches = [\n" + QByteArray("    local_a,\n").repeated(250) + "]\n";
        const auto read = [&](const QByteArray& lines, const QString& name) {
            return field(easyconfig("App", "1", lines), name);
        };
        QCOMPARE(read("local_a = 'a'\n" + list + "sources = patches[:2]", "sources"), "a a");
        QCOMPARE(read("local_a = 'b'\n" + list + "sources = patches[:2]", "sources"), "b b");
        QCOMPARE(read("local_text = '''\n" + list + "'''\nsources = ['c']", "patches"), "");
        VERIFY_HAS(read("\n" + list, "name"), "app.eb:9:");
        VERIFY_HAS(read("local_a = 'a'\n" + list + "sources = absent", "name"), "app.eb:260:");
        VERIFY_HAS(read("local_a = 'a'\n" + list + "sources = )", "name"), "app.eb:260:");
    }

    void versionsAreInEasyBuildsOrder() {
        using easybuild::compareVersions;
        QVERIFY(std::is_lt(compareVersions("1.9", "1.10")));
        QVERIFY(std::is_eq(compareVersions("1.0", "1.0.0")));
        QVERIFY(std::is_lt(compareVersions("1.0", "1.0rc1")));
        QVERIFY(std::is_lt(compareVersions("1.0", "1-a"))); // As 1 is.
        QVERIFY(std::is_lt(compareVersions("2023b", "2024a")));
    }
};

CAIRN_SUITE(ReadingTest)

} // namespace cairn::test

#include "reading_test.moc"
