#include "core/base/lists.h"
#include "tests/core/spack/package_suite.h"

namespace cairn::test {

class SolvingTest : public PackageSuite {
    Q_OBJECT

    void addMpis() {
        add("mpich", "version('4')\nversion('3')\n"
                     "provides('mpi@:4', when='@4')\nprovides('mpi@:3', when='@3')");
        add("mpi", "virtual = True");
        add("openmpi", "version('5')\nprovides('mpi@:3')");
        add("app", "version('1')\nvariant('new', default=False)\n"
                   "depends_on('mpi')\ndepends_on('mpi@4:', when='+new')");
    }

private slots:
    void theNewestReleaseThatIsNotDeprecatedWins() {
        add("a", "version('develop')\nversion('3', deprecated=True)\nversion('2.1rc1')\n"
                 "version('2')\nversion('1', deprecated=True)");
        add("b", "version('2')\nversion('1', preferred=True)");
        QCOMPARE(solve("a"), "a@2");
        QCOMPARE(solve("b"), "b@1");
        QCOMPARE(solve("a@=9"), "a@9");
        VERIFY_HAS(solve("a@1"), "a has deprecated 1.");
    }

    void aRootKeepsItsVersionAndADependencyItsDefaults() {
        add("base", "version('2')\nversion('1')\nvariant('fast', default=True)\n"
                    "conflicts('+fast', when='@2')");
        add("app", "version('1')\ndepends_on('base')");
        QCOMPARE(solve("base"), "base@2 ~fast");
        QCOMPARE(solve("app"), "app@1, base@1");
    }

    void providersAreChosenByTheSiteAndByVersion() {
        addMpis();
        QCOMPARE(solve("app"), "app@1, openmpi@5");
        QCOMPARE(solve("app+new"), "app@1 +new, mpich@4");
        QCOMPARE(solve("app ^mpich@3"), "app@1, mpich@3");
        QCOMPARE(solve("mpi"), "openmpi@5");
        VERIFY_HAS(solve("app ^mpich ^openmpi"), "one provider of mpi");
        configure("all:\n  providers:\n    mpi: [mpich]");
        QCOMPARE(solve("app"), "app@1, mpich@4");
    }

    void variantsHaveConditionsAndSeveralValues() {
        add("a",
            "version('2')\nversion('1')\nvariant('old', default=False, when='@1')\n"
            "variant('libs', default='shared,static', values=('shared', 'static'), multi=True)\n"
            "variant('std', default='17', values=('17', conditional('11', when='@1')))\n"
            "variant('net', values=any_combination_of('ib', 'tcp'))");
        QCOMPARE(solve("a+old"), "a@1 +old");
        QCOMPARE(solve("a std=11"), "a@1 std=11");
        QCOMPARE(solve("a libs:=static"), "a@2 libs=static");
        QCOMPARE(solve("a net=tcp,ib"), "a@2 net=ib,tcp");
        VERIFY_HAS(solve("a net=none,ib"), "No graph");
    }

    void aStickyVariantChangesOnlyWhenItIsAskedTo() {
        add("a", "version('1')\nvariant('x', default=False, sticky=True)\nconflicts('~x')");
        VERIFY_HAS(solve("a"), "keeps ~x");
        QCOMPARE(solve("a+x"), "a@1 +x");
    }

    void aPropagatedVariantReachesThoseThatHaveIt() {
        add("d", "version('1')\nvariant('debug', default=False)");
        add("b", "version('1')\ndepends_on('d')");
        add("a", "version('1')\nvariant('debug', default=False)\ndepends_on('b')");
        QCOMPARE(solve("a++debug"), "a@1 +debug, b@1, d@1 +debug");
    }

    void aDependencyIsReachedByTurningAVariantOn() {
        add("d", "version('1')");
        add("b", "version('1')\ndepends_on('d')");
        add("a", "version('1')\nvariant('more', default=False)\ndepends_on('b', when='+more')");
        add("stranger", "version('1')");
        QCOMPARE(solve("a ^d"), "a@1 +more, b@1, d@1");
        VERIFY_HAS(solve("a ^stranger"), "Neither a nor anything that it links or runs");
        VERIFY_HAS(solve("a %d"), "A % names a direct dependency, and d is never one.");
    }

    void aRootStaysNewIfAVariantLeadsToTheDependency() {
        add("d", "version('1')");
        add("b", "version('1')\ndepends_on('d')");
        add("a", "version('2')\nversion('1')\nvariant('more', default=False)\n"
                 "depends_on('b', when='+more')\ndepends_on('d', when='@1')");
        QCOMPARE(solve("a ^d"), "a@2 +more, b@1, d@1");
    }

    void aCycleIsAvoided() {
        add("a", "version('1')\ndepends_on('b')");
        add("b", "version('1')\nvariant('back', default=True)\ndepends_on('a', when='+back')");
        QCOMPARE(solve("a"), "a@1, b@1 ~back");
        VERIFY_HAS(solve("a ^b+back"), "circle");
    }

    void aCircleThatHangsOnNothingIsNotBlamed() {
        add("a", "version('1')\nvariant('more', default=False)\ndepends_on('b', when='+more')");
        add("b", "version('1')\nvariant('x', default=False)\ndepends_on('d', when='+x')");
        add("d", "version('1')\nvariant('x', default=False)\ndepends_on('b', when='+x')");
        QCOMPARE(solve("a~more ^d"),
                 "No graph can have a ~more and ^d.\na needs b only when +more.");
    }

    void aBuildToolMayComeTwiceAndALibraryMayNot() {
        for (const QByteArray name : {"cmake", "zlib"})
            add(name, "tags = ['build-tools']\nversion('4')\nversion('3')");
        add("old", "version('1')\ndepends_on('cmake@3', type='build')\ndepends_on('zlib@3')");
        add("app", "version('1')\ndepends_on('cmake@4', type='build')\ndepends_on('old')");
        QCOMPARE(solve("app"), "app@1, cmake@3, cmake@4, old@1, zlib@3");
        VERIFY_HAS(solve("app ^zlib@4"), "old needs zlib@3");
    }

    void aCompilerIsAnExternalThatProvidesALanguage() {
        for (const QByteArray name : {"gcc", "llvm"})
            add(name, "tags = ['compiler']\nversion('20')\nprovides('c')");
        add("app", "version('1')\ndepends_on('c', type='build')\nconflicts('%gcc@13')");
        configure("gcc:\n  externals:\n  - {spec: gcc@13, prefix: /a}\n"
                  "  - {spec: gcc@12, prefix: /b}\n"
                  "llvm:\n  externals:\n  - {spec: llvm@18, prefix: /c}");
        QCOMPARE(solve("app"), "app@1, gcc@12");
        QCOMPARE(solve("app %llvm"), "app@1, llvm@18");
        VERIFY_HAS(solve("app %gcc@13"), "cannot have %gcc@13");
    }

    void theSiteIsObeyed_data() {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("result");
        const auto row = [](const char* settings, const char* result) {
            QTest::newRow(settings) << settings << result;
        };
        row("lib: {version: [1]}", "lib@1");
        row("lib: {require: '@1 +x'}", "lib@1 +x");
        row("lib: {require: [{one_of: ['@7', '@1']}]}", "lib@1");
        row("lib: {prefer: ['@7', +x]}", "lib@2 +x");
        row("lib: {conflict: ['@2']}", "lib@1");
        row("lib: {externals: [{spec: lib@0.5, prefix: /usr}]}", "lib@0.5");
        row("lib: {buildable: false}", "lib is not to be built");
        row("lib: {require: [{spec: '@7', message: Ask Ops}]}", "Ask Ops");
    }

    void theSiteIsObeyed() {
        QFETCH(QString, settings);
        QFETCH(QString, result);
        add("lib", "version('2')\nversion('1')\nvariant('x', default=False)");
        configure(settings.toUtf8());
        VERIFY_HAS(solve("lib"), result);
    }

    void theSiteSetsTheDefaultsOfVariants() {
        add("extra", "version('1')");
        add("lib", "version('1')\nvariant('x', default=False)\ndepends_on('extra', when='+x')");
        configure("all: {variants: +x}");
        QCOMPARE(solve("lib"), "extra@1, lib@1");
        QCOMPARE(solve("lib~x"), "lib@1 ~x");
    }

    void theTargetIsPartOfTheRules() {
        add("a", "version('2')\nversion('1')\nconflicts('target=:x86_64_v2', when='@2')");
        QCOMPARE(solve("a"), "a@2");
        QCOMPARE(solve("a target=x86_64"), "a@1");
    }

    void aHashFollowsItsNodeAndAllBelowIt() {
        add("low", "version('1')");
        add("mid", "version('1')\nvariant('x', default=False)\ndepends_on('low')");
        add("top", "version('1')\ndepends_on('mid')");
        const auto ids = [&](const char* spec) {
            return mapped(check(spec).graph.nodes, &Node::id);
        };
        const QStringList plain = ids("top");
        QCOMPARE(ids("top ^mid~x"), plain);
        for (const char* spec : {"top ^mid+x", "top ^mid cflags=-g"}) {
            const QStringList changed = ids(spec);
            QVERIFY(changed[0] == plain[0] && changed[1] != plain[1] && changed[2] != plain[2]);
        }
    }
};

CAIRN_SUITE(SolvingTest)

} // namespace cairn::test

#include "solving_test.moc"
