#include "core/base/text.h"
#include "tests/core/spack/package_suite.h"
#include "tests/support/web_server.h"

namespace cairn::test {

/// Installs that are in another store than Cairn's own tree, or in a build cache.
class SpackStoresTest : public PackageSuite {
    Q_OBJECT

    void addStack() const {
        addWithSource("lib", {{"bin/greet", "#!/bin/sh\necho hello\n"}},
                      "variant('fast', default=False)\n"
                      "def install(self, spec, prefix):\n    install_tree('bin', prefix.bin)\n"
                      "def setup_run_environment(self, env):\n    env.set('LIB', self.prefix)");
        addWithSource("app", {},
                      "depends_on('lib')\ndef install(self, spec, prefix):\n"
                      "    symlink(spec['lib'].prefix, prefix.used)");
        configure({});
    }

    Outcome cairnWith(const QString& variable, const QString& words,
                      const QString& prefix = "apps") const {
        return here->run(
            compose("%1 cairn %2 --repo . --packages packages.yaml --sources sources --prefix %3",
                    variable, words, prefix));
    }

    /// Builds a tree, and leaves of it what a store of Spack's has.
    void makeStore(const QString& root, const QString& spec) const {
        VERIFY_SUCCESS(cairnWith({}, "build " + spec, root));
        VERIFY_SUCCESS(here->run(compose("rm -r %1/.cairn %1/modules", root)));
        const QString index = root + "/.spack-db/index.json";
        here->write(index, here->read(index).replace("written_by", "ignored"));
    }

    QByteArray indexOfCache(const QString& spec) const {
        makeStore("pushed", spec);
        return here->read("pushed/.spack-db/index.json").replace("installed", "in_buildcache");
    }

    void writeStack(const QByteArray& spec, const QByteArray& settings) const {
        here->write("spack.yaml", "spack:\n  specs: [" + spec + "]\n  " + settings + '\n');
    }

    QByteArray upstream() const {
        return "upstreams: {centre: {install_tree: " + here->path("up").toUtf8() + "}}";
    }

    QString built() const { return here->run("ls apps/linux-* | cut -d- -f1 | xargs").out; }

private slots:
    void anUpstreamsInstallIsUsedWhereItIs() {
        addStack();
        makeStore("up", "lib");
        writeStack("app", upstream());
        VERIFY_HAS(cairn("plan spack.yaml").out, "The upstream centre has it, in " + here->path());
        VERIFY_SUCCESS(cairn("build spack.yaml"));
        QCOMPARE(built(), "app\n");
        VERIFY_PRINTS(here->run("source apps/.cairn/sh/app/*.sh; greet; [[ $LIB == $PWD/up/* ]]\n"
                                "test $LIB = $(readlink apps/linux-*/app-*/used)"),
                      "hello\n");
        VERIFY_HAS(cairn("plan spack.yaml").out, "installed  app/1-");
    }

    void onlyReuseOrAHashMakesTheSolverTakeAnotherBuild() {
        addStack();
        makeStore("up", "lib+fast");
        const QString hash = here->run("ls up/linux-* | cut -d- -f3").out.trimmed();
        writeStack("app", upstream());
        QVERIFY(!cairn("resolve spack.yaml --json").out.contains(hash));
        VERIFY_HAS(cairn("resolve spack.yaml --json --reuse").out, hash);
        writeStack("app ^lib/" + hash.left(5).toUtf8(), upstream());
        VERIFY_HAS(cairn("resolve spack.yaml --json").out, hash);
        VERIFY_SUCCESS(cairn("build spack.yaml"));
        QCOMPARE(built(), "app\n");
    }

    void aStoreBelowThePrefixIsListedAndUsed() {
        addStack();
        makeStore("apps/spack", "lib");
        VERIFY_HAS(cairn("installed").out, "(Spack)");
        VERIFY_SUCCESS(cairn("build app"));
        QCOMPARE(built(), "app\n");
        const QJsonValue lib = cairn("installed --json").json().value("installed")[1];
        QCOMPARE(lib["store"].toString(), here->path("apps/spack"));
        VERIFY_HAS(lib["dependents"][0].toString(), "app/1-");
    }

    void cairnsTreeIsAnUpstreamAndStaysCairns() {
        addStack();
        VERIFY_SUCCESS(cairn("build lib"));
        VERIFY_SUCCESS(cairn("build app"));
        writeStack("app", "upstreams: {own: {install_tree: " + here->path("apps").toUtf8() + "}}");
        const Outcome plan = cairnWith({}, "plan spack.yaml", "other");
        QCOMPARE(plan.out.count("The upstream own has it"), 2);
        const Outcome spec = here->run("cat apps/linux-*/app-*/.spack/spec.json");
        const QJsonValue nodes = spec.json().value("spec")["nodes"];
        QCOMPARE(nodes[0]["name"].toString() + ' ' + nodes[1]["name"].toString(), "app lib");
    }

    void anUpstreamThatCannotBeReadIsNamed() {
        addStack();
        here->write("up/.spack-db/index.json", "{\n\n[");
        writeStack("app", upstream());
        const Outcome plan = cairn("plan spack.yaml");
        VERIFY_SUCCESS(plan);
        VERIFY_HAS(plan.text(), "spack.yaml:3");
        VERIFY_HAS(plan.text(), "index.json:3: It is damaged");
    }

    void aBuildCacheOnAServerIsRead() {
        addStack();
        const WebServer server({{"/build_cache/index.json", indexOfCache("lib")}});
        writeStack("app", "mirrors: {ours: {url: '" + server.url() + "', binary: false}}");
        VERIFY_SUCCESS(cairn("plan spack.yaml"));
        QCOMPARE(server.requests().filter("index").size(), 0);
        writeStack("app", "mirrors: {ours: '" + server.url() + "'}");
        QCOMPARE(cairn("plan spack.yaml").out.count("The build cache ours has it"), 1);
        writeStack("app",
                   "mirrors: {ours: {url: '" + server.url() + "', exclude_binary: [lib@1]}}");
        QCOMPARE(cairn("plan spack.yaml").out.count("The build cache ours has it"), 0);
    }

    void thePrefixOfAnExternalComesFromItsModule() {
        addStack();
        configure("lib:\n  buildable: false\n  externals: [{spec: lib@1, modules: [lib/1]}]");
        VERIFY_HAS(cairn("plan app").text(), "The host has no module lib/1");
        here->write("site/lib/1.lua", "prepend_path('PATH', '/vendor/bin')");
        const QString site = "MODULEPATH=" + here->path("site");
        VERIFY_SUCCESS(cairnWith(site, "build app"));
        VERIFY_PRINTS(here->run("readlink apps/linux-*/app-*/used"), "/vendor\n");
        VERIFY_HAS(cairnWith(site, "resolve app").out,
                   here->run("basename -s .lua apps/modules/all/app/*").out.trimmed());
    }

    void aDevPathIsBuiltFromACopyOfItsFolder() {
        addWithSource("lib", {},
                      "def install(self, spec, prefix):\n    touch('made')\n"
                      "    install('deep/notes', prefix)");
        const QString spec = compose("'lib@=1 dev_path=%1'", here->path("work"));
        VERIFY_HAS(cairn("plan " + spec).text(), "a folder on the host");
        here->write("work/deep/notes", "first");
        VERIFY_SUCCESS(cairn("build " + spec));
        QVERIFY(!here->has("work/made"));
        here->write("work/deep/notes", "second");
        VERIFY_HAS(cairn("plan " + spec).out, "It was built with other sources.");
        VERIFY_SUCCESS(cairn("build --rebuild " + spec));
        VERIFY_PRINTS(here->run("cat apps/linux-*/lib-*/notes"), "second");
    }

    void aPatchThatTwoPackagesAskForIsAppliedOnce() {
        const auto patch = [](const QByteArray& from, const QByteArray& to) -> QByteArray {
            return "--- a/notes\n+++ b/notes\n@@ -1 +1 @@\n-" + from + "\n+" + to + '\n';
        };
        addWithSource(
            "tin", {{"notes", "one\n"}},
            "patch('own')\ndef install(self, spec, prefix):\n    install('notes', prefix)");
        here->write("packages/tin/own", patch("two", "three"));
        add("anode", "version('1')\ndepends_on('bell')\ndepends_on('tin', patches=['early'])");
        add("bell", "version('1')\ndepends_on('tin', patches=['early'])");
        for (const QString name : {"anode", "bell"})
            here->write("packages/" + name + "/early", patch("one", "two"));
        VERIFY_SUCCESS(cairn("build anode"));
        VERIFY_PRINTS(here->run("cat apps/linux-*/tin-*/notes"), "three\n");
    }
};

CAIRN_SUITE(SpackStoresTest)

} // namespace cairn::test

#include "spack_stores_test.moc"
