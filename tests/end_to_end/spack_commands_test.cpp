#include "tests/core/spack/package_suite.h"

namespace cairn::test {

class SpackCommandsTest : public PackageSuite {
    Q_OBJECT

    Outcome withApp(const QString& words) {
        add("lib", "version('2')\nversion('1')");
        add("app", "version('1')\nvariant('cuda', default=False)\nvariant('rocm', default=False)\n"
                   "conflicts('+cuda +rocm', msg='One kind of GPU')\ndepends_on('lib@1')");
        return cairn(words);
    }

private slots:
    void resolvePrintsVariants() {
        const Outcome outcome = withApp("resolve app+cuda --json");
        VERIFY_SUCCESS(outcome);
        const QJsonValue nodes = outcome.json().value("nodes");
        QCOMPARE(nodes[1]["dependencies"][0], nodes[0]["id"]);
        QVERIFY(nodes[1]["variants"]["cuda"].toBool());
        QCOMPARE(nodes[1].toObject().keys().join(' '),
                 "build_dependencies dependencies file hash id module name state variants version");
    }

    void checkQuotesTheRecipeWithItsLine() {
        const Outcome outcome = withApp("check app+cuda+rocm");
        QCOMPARE(outcome.status, 1);
        VERIFY_HAS(outcome.out, "app/package.py:6");
        VERIFY_HAS(outcome.out, "One kind of GPU");
    }

    void aSyntaxErrorIsMarked() { VERIFY_HAS(withApp("check 'app ]'").text(), "app ]\n"); }

    void optionsSaysWhatIsImpossible() {
        const Outcome outcome = withApp("options app+cuda");
        VERIFY_SUCCESS(outcome);
        VERIFY_HAS(outcome.out,
                   "variant.rocm=false\n    impossible: true\n        Not with +cuda.");
        VERIFY_HAS(withApp("options app lib").out, "impossible: 2");
    }

    void whyGivesThePathAndTheLine() {
        const Outcome outcome = withApp("why app lib");
        VERIFY_SUCCESS(outcome);
        VERIFY_HAS(outcome.out, "app/package.py:7:1: app needs lib@1.");
    }

    void setChangesAStack() {
        here->write("spack.yaml", "spack:\n  specs: [app]  # ours\n");
        VERIFY_SUCCESS(withApp("set spack.yaml app:cuda=true"));
        QCOMPARE(here->read("spack.yaml"), "spack:\n  specs: [app +cuda]  # ours\n");
    }

    void theHostsCompilerIsFoundWhenNoneIsConfigured() {
        add("gcc", "tags = ['compiler']\nversion('1')\nprovides('c')");
        add("tool", "version('1')\ndepends_on('c', type='build')");
        const QString version = here->run("gcc -dumpfullversion").out.trimmed();
        VERIFY_HAS(withApp("resolve tool").out, "gcc/" + version);
    }
};

CAIRN_SUITE(SpackCommandsTest)

} // namespace cairn::test

#include "spack_commands_test.moc"
