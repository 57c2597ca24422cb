#include "core/base/text.h"
#include "core/easybuild/site/site_easybuild.h"
#include "core/host/agent.h"
#include "core/plan/run_directory.h"
#include "core/spack/package/host_tooling.h"
#include "tests/support/stand_in_tool.h"
#include "tests/support/test.h"

#include <QScopeGuard>

namespace cairn::test {

/// Holds what Cairn writes for the demo to the files in tests/reference, byte for byte. After an
/// intended change, run it with CAIRN_WRITE_REFERENCE=1 and read the diff.
class ReferenceTest : public Suite {
    Q_OBJECT

    /// A host that is the same on every machine.
    static HostFacts fixedFacts() {
        HostFacts facts{"x86_64", "Debian GNU/Linux", "13 (trixie)", "/home/admin", "debian13"};
        const spack::HostTooling::Found compiler{
            spack::Spec::parse("gcc@14.2.0 languages:=c,c++").value(),
            "/usr",
            {{"compilers", QJsonObject{{"c", "/usr/bin/gcc"}}}}};
        facts.ofEcosystems.set(spack::SpackHost{{"x86_64_v3", {compiler}}});
        return facts;
    }

    static HostSettings fixedHost() {
        HostSettings host;
        host.tree.prefix = "/apps";
        host.scheduler.cores = 4;
        host.transport.ssh = "cluster";
        return host;
    }

    Files runOf(const QString& stack, const HostSettings& host, HostFacts facts = fixedFacts()) {
        here->run("cp -rL \"$DEMO\" demo");
        facts.packagesFile = here->write("packages.yaml", "packages: {}\n").id();
        const Snapshot snapshot = here->snapshot().withFacts(facts);
        Agent agent(Connection::to({}, "python3", {}));
        const Work work = snapshot.analyse({here->file("demo/" + stack)})
                              ->work(host, agent, Job::Extent::Whole, {})
                              .value();
        return runDirectory(makePlan(work, {}, host, Rebuild::Nothing));
    }

    /// Compares the files whose paths match with those in one folder of tests/reference.
    static void compare(const QString& folder, const Files& files, const QString& pattern) {
        const QString root = TESTS_FOLDER "/reference/" + folder + '/';
        const QStringList paths = files.keys().filter(QRegularExpression(pattern));
        QVERIFY(!paths.isEmpty());
        for (const QString& path : paths) {
            if (qEnvironmentVariableIsSet("CAIRN_WRITE_REFERENCE"))
                QVERIFY(writeFile(root + path, files[path]));
            QVERIFY2(readFile(root + path) == files[path], qPrintable(path + ":\n" + files[path]));
        }
    }

private slots:
    void easyconfigsThatCairnBuilds() {
        compare(
            "easybuild", runOf("demo-stack.yaml", fixedHost()),
            "^(plan.json|Makefile|job.sh|jobs/(wire|symheap|comm-suite).*/(build.sh|job.json))$");
    }

    void easyconfigsThatEbBuildsUnderSlurm() {
        HostSettings host = fixedHost();
        host.scheduler.delegateAll = true;
        host.scheduler.name = "slurm";
        host.scheduler.partition = "build";
        host.scheduler.sbatchFor = {"wire --mem=8G"};
        HostFacts facts = fixedFacts();
        facts.ofEcosystems.set(
            easybuild::SiteEasyBuild{.present = true, .tool = {"easybuild", "EasyBuild", "5.2.0"}});
        compare("delegated", runOf("demo-stack.yaml", host, facts),
                "^(plan.json|jobs/wire.*/(build.sh|job.json))$");
    }

    void spackPackagesAndTheirHashes() {
        compare("spack", runOf("spack.yaml", fixedHost()),
                "^(plan.json|graph.json|jobs/(mailbox|tally).*/(inputs|job).json)$");
    }

    void aStackThatSpackInstalls() {
        HostSettings host = fixedHost();
        host.spack.command = "spack";
        writeStandInSpack(*here);
        const QByteArray path = qgetenv("PATH");
        const auto restore = qScopeGuard([&] { qputenv("PATH", path); });
        qputenv("PATH", here->path("bin").toUtf8() + ':' + path);
        compare("handed-over", runOf("spack.yaml", host),
                "^(plan.json|spack/spack.yaml|jobs/(tally|views)[^/]*/(?!job.json).*)$");
    }

    void modules() {
        Files files;
        for (const QString syntax : {"lua", "tcl"}) {
            VERIFY_SUCCESS(here->run(compose(R"sh(
                cairn host add %1 prefix="$PWD/%1" module_syntax=%1
                cairn build wire-2.0-GCCcore-system-demo.eb --host %1)sh",
                                             syntax)));
            const QString name = "wire/2.0-GCCcore-system-demo";
            const auto add = [&](const QString& ending, const QString& path) {
                files["wire." + ending] =
                    here->read(syntax + path).replace(here->path(syntax).toUtf8(), "/apps");
            };
            add(syntax, "/modules/all/" + name + (syntax == u"lua" ? ".lua" : ""));
            add("sh", "/.cairn/sh/" + name + ".sh");
        }
        compare("modules", files, "wire");
    }
};

CAIRN_SUITE(ReferenceTest)

} // namespace cairn::test

#include "reference_test.moc"
