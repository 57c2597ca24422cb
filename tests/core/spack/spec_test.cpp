#include "core/spack/spec/platform.h"
#include "core/spack/spec/spec.h"
#include "tests/support/test.h"

namespace cairn::test {

using spack::Spec;

class SpecTest : public Suite {
    Q_OBJECT

private slots:
    void aHostBuildsForTheNewestGenericTargetThatItRuns() {
        using spack::Platform;
        QCOMPARE(Platform::genericTargetFor("x86_64", {"sse2"}), "x86_64");
        QCOMPARE(Platform::genericTargetFor("x86_64", {"avx2", "sse4_2"}), "x86_64_v3");
        QCOMPARE(Platform::genericTargetFor("x86_64", {"avx512vl", "avx2"}), "x86_64_v4");
        QCOMPARE(Platform::genericTargetFor("aarch64", {}), "aarch64");
    }

    void aPrintedSpecParsesBack() {
        for (const char* text :
             {"hdf5", "site.hdf5@1.10:1.12,=2 +mpi ~cxx api=v110", "a libs:=shared,static",
              "a ++debug build_type==Debug", "a cflags='-O2 -g' target=x86_64_v3:",
              "a %gcc@12 ^b+x %c=llvm ^mpi=mpich", "a ^[virtuals=blas,lapack] openblas",
              "a %[when='+fortran'] gcc", "@2: +x", "  a   @1\t+x"}) {
            const auto spec = Spec::parse(text);
            QVERIFY2(spec, text);
            const auto again = Spec::parse(spec->toText().toUtf8());
            QVERIFY2(again, qPrintable(spec->toText()));
            QCOMPARE(again->toText(), spec->toText());
            QCOMPARE(again->nodes().size(), spec->nodes().size());
            QCOMPARE(again->settings.size(), spec->settings.size());
        }
    }

    void aCaretHangsOnTheRootAndAPercentOnTheNodeBefore() {
        const Spec spec = Spec::parse("a ^b %c ^d").value();
        QCOMPARE(spec.dependencies.size(), 2);
        QVERIFY(!spec.dependencies[0].direct);
        QCOMPARE(spec.dependencies[0].dependencies.value(0).name, "c");
        QVERIFY(spec.dependencies[0].dependencies[0].direct);
    }

    void aRangeEndsWhereAVariantStarts() {
        QCOMPARE(Spec::parse("a@1.2:-x").value().toText(), Spec::parse("a@1.2: ~x")->toText());
        QCOMPARE(Spec::parse("@1.2:os=z").value().toText(), Spec::parse("@1.2: os=z")->toText());
    }

    void anEqualsSignMayHaveSpacesOnBothSides() {
        QCOMPARE(Spec::parse("a os = z ^mpi = b").value().toText(),
                 Spec::parse("a os=z ^mpi=b")->toText());
        QVERIFY(!Spec::parse("a api= +x"));
    }

    void aVariantAfterACompilerOnceBelongedToThePackage() {
        QVERIFY(!Spec::parse("%gcc +x")->setting("x"));
        QVERIFY(Spec::parse("%gcc +x", Spec::Dialect::Legacy)->setting("x"));
    }

    void anErrorHasItsPlace_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("from");
        QTest::newRow("bracket") << "tool " << "]";
        QTest::newRow("second name") << "tool " << "other";
        QTest::newRow("second version") << "tool@1 " << "@2";
        QTest::newRow("backwards") << "tool" << "@2:1";
        QTest::newRow("too long") << "" << QString("tool ").repeated(20'000);
    }

    void anErrorHasItsPlace() {
        QFETCH(QString, before);
        QFETCH(QString, from);
        const auto spec = Spec::parse((before + from).toUtf8());
        QVERIFY(!spec);
        QCOMPARE(spec.error().location.span.begin, before.size());
    }
};

CAIRN_SUITE(SpecTest)

} // namespace cairn::test

#include "core/spack/spec/platform.h"
#include "spec_test.moc"
