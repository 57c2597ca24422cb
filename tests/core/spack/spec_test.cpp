#include "core/base/json.h"
#include "core/spack/spec/spec.h"
#include "core/spack/spec/target.h"
#include "tests/support/test.h"

namespace cairn::test {

using spack::Spec;

class SpecTest : public Suite {
    Q_OBJECT

private slots:
    void aHostBuildsForTheNewestTargetThatItRuns() {
        using spack::Target;
        const auto detected = [](const QString& like, const QString& vendor,
                                 const QString& switchedOff = {}) {
            const Target model = Target::named(like);
            QStringList flags;
            for (const QString& name : model.lineage)
                flags += Target::named(name).features;
            flags.removeAll(switchedOff);
            return Target::detect(model.family(), {{"cpu_flags", jsonArray(flags)},
                                                   {"cpu_vendor", vendor},
                                                   {"cpu_generation", model.generation},
                                                   {"cpu_part", model.part}});
        };
        QCOMPARE(detected("zen4", "AuthenticAMD"), "zen4");
        QCOMPARE(detected("zen4", "HygonGenuine"), "x86_64_v4");
        QCOMPARE(detected("icelake", "GenuineIntel"), "icelake");
        QCOMPARE(detected("icelake", "GenuineIntel", "aes"), "x86_64_v4");
        QCOMPARE(detected("neoverse_v2", "ARM"), "neoverse_v2");
        QCOMPARE(detected("neoverse_v2", "Nvidia"), "aarch64");
        QCOMPARE(detected("power9le", "IBM"), "power9le");
        QCOMPARE(Target::detect("s390x", {}), "s390x");
    }

    void anEdgeKeepsItsTypesInPrint() {
        const char* text = "a %[deptypes=build when=+x] c=gcc";
        QCOMPARE(spack::Spec::parse(text).value().toText(), text);
    }

    void aPrintedSpecParsesBack() {
        for (const char* text :
             {"hdf5", "site.hdf5@1.10:1.12,=2 +mpi ~cxx api=v110", "a libs:=shared,static",
              "a ++debug build_type==Debug",
              "a cflags='-O2 -g' target=x86_64_v3:", "a/abc %%c=gcc ^b@1 /def ^/ghi",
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

#include "spec_test.moc"
