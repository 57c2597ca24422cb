#include "tests/core/spack/package_suite.h"

namespace cairn::test {

/// `cairn export` of a Spack stack.
class SpackExportTest : public PackageSuite {
    Q_OBJECT

    QString exported(const QByteArray& body) const {
        here->write("spack.yaml", "spack:" + ('\n' + body).replace('\n', "\n  ") + '\n');
        const Outcome outcome = cairn("export spack.yaml");
        here->write("pinned/spack.yaml", outcome.out.toUtf8());
        return outcome.text();
    }

    QString nodesOf(const QString& stack) const {
        return here
            ->run("cairn resolve " + stack +
                  " --repo . --packages packages.yaml | cut -d' ' -f1 | sort")
            .text();
    }

private slots:
    void rootsThatDifferOnlyFarBelowStayApart() {
        add("wire-a", "version('1')\nprovides('mpi')");
        add("wire-b", "version('1')\nprovides('mpi')");
        add("base", "version('1')\nvariant('fast', default=False)");
        add("lib", "version('1')\ndepends_on('mpi')\ndepends_on('base')");
        add("app", "version('1')\ndepends_on('lib')");
        const QString text = exported("concretizer: {unify: false}\nspecs:\n- matrix:\n  - [app]\n"
                                      "  - [^wire-a, ^wire-b]\n  - [^base+fast, ^base~fast]");
        QCOMPARE(text.count("\n  - \"app@=1"), 4);
        QCOMPARE(text.split('\n').filter(u"  - \"app@=1").filter(u"%lib"), QStringList());
        QCOMPARE(nodesOf("spack.yaml").count("app/1"), 4);
        QCOMPARE(nodesOf("pinned/spack.yaml"), nodesOf("spack.yaml"));
    }

    void groupsKeepWhatTheyNeed() {
        add("tool", "version('1')\nvariant('gpu', default=False)");
        const QString text = exported(
            "specs:\n- {group: plain, specs: [tool], explicit: false}\n- group: fast\n"
            "  needs: [plain]\n  specs: [tool]\n  override: {packages: {tool: {require: [+gpu]}}}");
        VERIFY_HAS(text, "  - group: fast\n    needs: [plain]\n    specs:\n");
        VERIFY_HAS(text, "  - group: plain\n    explicit: false\n");
        QCOMPARE(nodesOf("pinned/spack.yaml"), nodesOf("spack.yaml"));
    }

    void installSettingsStayAndPasswordsGo() {
        add("tool", "version('2')\nversion('1')");
        add("other", "version('1')");
        const QString text = exported(R"(specs: [tool]
view: /apps/merged
config:
  install_tree: {root: /apps/store, projections: {tool: 'x/{hash}', all: '{name}/{hash}'}}
  url_fetch_method: curl -u me:hunter22
modules:
  default: {enable: [lmod]}
env_vars:
  set: {SITE_TOKEN: hunter22, SITE: ours}
mirrors:
  token-store: https://me:hunter22@example.org/mirror
  bucket: {url: 's3://bucket', access_pair: {id: me, secret_variable: KEY}}
packages:
  all: {permissions: {group: staff}}
  tool: {permissions: {read: group}, version: ['1']}
  other: {externals: [{spec: other@1, prefix: /unchosen}]})");
        for (const char* kept :
             {"/apps/merged", "/apps/store", "lmod", "SITE: ours", "group: staff", "read: group",
              "https://example.org/mirror", "secret_variable", "tool@=1"})
            VERIFY_HAS(text, kept);
        QVERIFY(text.indexOf("x/{hash}") < text.indexOf("{name}/{hash}"));
        QVERIFY2(!text.contains("hunter22") && !text.contains("/unchosen"), qPrintable(text));
        QCOMPARE(nodesOf("pinned/spack.yaml"), nodesOf("spack.yaml"));
    }
};

CAIRN_SUITE(SpackExportTest)

} // namespace cairn::test

#include "spack_export_test.moc"
