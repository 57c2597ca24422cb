#include "core/base/text.h"
#include "core/spack/spec/version.h"
#include "tests/core/spack/package_suite.h"

namespace cairn::test {

/// Each table holds both for C++ and for the Python that a package's class computes with.
class VersionTest : public PackageSuite {
    Q_OBJECT

    QString inPython(const QString& expression) {
        const RecipeFile file = add("probe", "homepage = str(" + expression.toUtf8() + ')');
        const auto recipe = snapshot().describe(file, RecipeFormat::Detail::Summary);
        return recipe ? recipe->homepage : recipe.error().message;
    }

private slots:
    void order() {
        const QStringList ascending =
            QString("foo 0.18 0.180 1 1.a 1.8 1.8.2 1.9alpha 1.9alpha2 1.9beta1 1.9rc1 1.9rc10 1.9 "
                    "1.9.0 1.9.1 1.10 1.main 20240101000000000000001 stable nightly trunk head "
                    "master main develop")
                .split(' ');
        for (qsizetype i = 0; i < ascending.size(); ++i) {
            for (qsizetype j = 0; j < ascending.size(); ++j)
                QVERIFY2((spack::Version(ascending[i]) < spack::Version(ascending[j])) == (i < j),
                         qPrintable(ascending[i] + " and " + ascending[j]));
        }
        QCOMPARE(inPython(compose("' '.join(sorted('%1'.split()[::-1], key=Version))",
                                  ascending.join(' '))),
                 ascending.join(' '));
    }

    void ranges_data() {
        QTest::addColumn<QString>("range");
        QTest::addColumn<QString>("inside");
        const auto row = [](const char* range, const char* inside) {
            QTest::newRow(range) << range << inside;
        };
        row("1.2", "1.2 1.2.7");
        row("=1.2", "1.2");
        row(":1.2", "1.1 1.2rc1 1.2 1.2.7");
        row("1.2.7:", "1.2.7 1.3 1.20 2 develop");
        row("1.2:1", "1.2 1.2.7 1.3 1.20");
        row("1.1,1.3:1.9,develop", "1.1 1.2rc1 1.3 develop"); // For Spack, 1.1 ends at 1.2.
    }

    void ranges() {
        QFETCH(QString, range);
        QFETCH(QString, inside);
        const QString all = "1.1 1.2rc1 1.2 1.2.7 1.3 1.20 2 develop";
        QStringList found = all.split(' ');
        found.removeIf([&](const QString& text) {
            return !spack::Versions::parse(range)->contains(spack::Version(text));
        });
        QCOMPARE(found.join(' '), inside);
        QCOMPARE(inPython(compose("' '.join(v for v in '%1'.split() if Version(v).satisfies('%2'))",
                                  all, range)),
                 inside);
    }

    void aRangeCannotRunBackwards() { QVERIFY(!spack::Versions::parse("2:1")); }
};

CAIRN_SUITE(VersionTest)

} // namespace cairn::test

#include "version_test.moc"
