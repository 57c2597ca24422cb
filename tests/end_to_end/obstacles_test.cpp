#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/plan/host_obstacles.h"
#include "core/workspace/queries/hosts.h"
#include "core/workspace/queries/planning.h"
#include "tests/support/stand_in_tool.h"
#include "tests/support/test.h"
#include "tests/support/web_server.h"

namespace cairn::test {

class ObstaclesTest : public Suite {
    Q_OBJECT

    static QByteArray sha256(const QByteArray& content) {
        return QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex();
    }

    /// The command of each error's first fix, by the error's code.
    QMap<QString, QString> obstaclesTo(const QString& target) {
        QMap<QString, QString> commands;
        const QJsonObject plan = here->run("cairn plan --json " + target).json();
        for (const QJsonValue problem : plan["problems"].toArray()) {
            if (problem["severity"] == "error" && problem["code"] != "eb-as-root")
                commands[problem["code"].toString()] = problem["fixes"][0]["command"].toString();
        }
        return commands;
    }

private slots:
    void anOverviewHasTheNodesAndProblemsOfThePlan() {
        here->add("kept", "1");
        VERIFY_SUCCESS(here->run("cairn build kept-1.eb --prefix apps; echo '# new' >> kept-1.eb"));
        here->write("sent.patch", "");
        here->add("delegated", "1", "exts_list = [('part', '1')]", "system", "PythonBundle");
        const RecipeFile app = here->add("app", "1", R"(sources = ['vendor.bin']
patches = ['sent.patch']
osdependencies = ['cairn-absent-dev']
dependencies = [('kept', '1'), ('delegated', '1')])",
                                         "system", "Binary");
        const Snapshot snapshot = here->snapshot();
        const auto host = openHost(snapshot, {.tree = {.prefix = here->path("apps")}}, {});
        const Plan plan = planOn(*host, snapshot, {app}, Rebuild::Nothing).value();
        const PlanOverview overview = overviewOn(*host, snapshot, {app}).value();

        const auto describe = [](const PlannedNode& node) {
            return QStringList{node.module, nameOf(node.action), node.builder, node.reason};
        };
        QCOMPARE(plan.count(PlannedNode::Action::KeepOutOfDate), 1);
        QCOMPARE(mapped(overview.nodes, describe), mapped(plan.nodes, describe));
        QCOMPARE(mapped(overview.sourcesToProvide, &Source::name), QStringList{"vendor.bin"});
        QCOMPARE(overview.problems, plan.problems);
        QVERIFY(plan.jobs.last().job.files.contains("build.sh"));
        QVERIFY(overview.hasJobs());

        const auto analysis = snapshot.analyse({app});
        const Work work =
            analysis->work(plan.host, host->agent(), Job::Extent::Outline, {}).value();
        QCOMPARE(mapped(work.jobs, [](const Job& job) { return job.files.keys().join(' '); }),
                 (QStringList{"", "files/delegated-1.eb", "files/sent.patch"}));
    }

    void aLockIsNotReadAsAnEasyconfig() {
        here->add("app", "1");
        here->write("stack.yaml", "easyconfigs: [app-1]");
        const Outcome resolved =
            here->run("cairn lock stack.yaml >&2; cairn resolve stack.yaml.lock");
        VERIFY_SUCCESS(resolved);
        QCOMPARE(resolved.out.trimmed(), "app/1");
        VERIFY_HAS(here->run("cairn export stack.yaml.lock").err, "This is a lock. Name its stack");
    }

    void aDamagedLockIsRefusedAtItsLine() {
        here->write("stack.yaml.lock", "{\n  \"format\": 2,\n<<<<<<< HEAD\n}\n");
        const Outcome outcome = here->run("cairn plan stack.yaml.lock --prefix apps");
        VERIFY_HAS(outcome.err, "stack.yaml.lock:3:");
        VERIFY_HAS(outcome.err, "Write it again with `cairn lock`.");
    }

    void aFolderOutsideGitIsToldHowToGetThere() {
        here->add("app", "1");
        VERIFY_HAS(here->run("cairn repo log app-1.eb").err, "`git init` makes one.");
    }

    void aHostWithoutSrunIsToldHowToGetIt() {
        const Outcome outcome = here->run(R"sh(mkdir few; ln -s "$(command -v python3)" few
            cairn host add local scheduler=slurm "set_up=PATH=$PWD/few" > /dev/null
            cairn host test)sh");
        QCOMPARE(outcome.status, 1);
        VERIFY_HAS(outcome.err, "The host lacks Slurm's srun. Put it on PATH with a set-up line");
    }

    void allAreNamedAtOnceBesideARecipesErrors() {
        makeToolRepositories(*here);
        here->add("CUDA", "1", {}, "system", "EB_CUDA");
        here->write("vendor.bin", "data");
        here->write("r/app-1.eb", easyconfig("app", "1", R"(sources = ['vendor.bin']
download_instructions = 'Ask the vendor.'
osdependencies = [('cairn-absent-devel', 'cairn-absent-dev')]
dependencies = [('CUDA', '1'), ('gone', '1'), ('site/2', EXTERNAL_MODULE)]
install_cmd = 'echo %(cuda_cc_cmake)s'
)",
                                             "system", "Binary"));
        const QString target = "r/app-1.eb --repo .";
        const QMap<QString, QString> commands = obstaclesTo(target);
        QCOMPARE(
            commands.keys(),
            (QStringList{"eula", "missing-dependency", "missing-external-module", "missing-source",
                         "missing-system-package", "no-eb", "undefined-template"}));
        QCOMPARE(commands["missing-system-package"], "sudo apt-get install cairn-absent-dev");

        here->write("site-modules/site/2.lua", "");
        for (const char* code : {"eula", "missing-source", "no-eb", "undefined-template"})
            VERIFY_SUCCESS(here->run(commands[code]));
        VERIFY_SUCCESS(here->run(R"(cairn host add local eb_settings=parallel=1
            cairn host add local eb_settings+=ignore-osdeps "set_up+=export MODULEPATH=$PWD/site-modules")"));
        QCOMPARE(obstaclesTo(target).keys(), QStringList{"missing-dependency"});
        VERIFY_HAS(here->read(".xdg/config/cairn/config.yaml"), "parallel=1");
    }

    void rootIsNamedBeforeEbRefusesIt() {
        addDelegated(*here, "app");
        const Outcome outcome = here->run(withStandInEb(*here) + R"(
            unset EASYBUILD_ALLOW_USE_AS_ROOT_AND_ACCEPT_CONSEQUENCES
            as_root() { if [[ $EUID == 0 ]]; then "$@"; else unshare --map-root-user "$@"; fi; }
            ! as_root cairn build app-1.eb 2> refusal || exit
            sed -n 's/.*fix: Allow root: //p' refusal | bash; as_root cairn build app-1.eb)");
        VERIFY_SUCCESS(outcome);
        VERIFY_HAS(here->read("refusal"), "eb refuses to run as root.");
    }

    void aModuleToolIsAskedForOnlyWhereOneIsNeeded() {
        const Inventory bare{.packageManager = "dnf", .hasModuleTool = false};
        QVERIFY(obstaclesOnHost({}, bare, {}).isEmpty());
        const Problems problems = obstaclesOnHost({.needsModuleTool = true}, bare, {});
        QCOMPARE(mapped(problems, &Problem::code), QStringList{"no-module-tool"});
        QCOMPARE(problems[0].fixes[0].command, "sudo dnf install environment-modules");
    }

    void aDependencyIsMadeExternalAndTakenBack() {
        here->add("zlib", "1");
        here->add("app", "1", "dependencies = [\n    ('zlib', '1', '', SYSTEM),  # Kept.\n]\n");
        VERIFY_SUCCESS(here->run("cairn set app-1.eb dependencies.zlib=external"));
        VERIFY_HAS(here->read("app-1.eb"), "    ('zlib/1', EXTERNAL_MODULE),  # Kept.\n");
        VERIFY_SUCCESS(here->run("cairn set app-1.eb dependencies.zlib=external:cray-zlib/2"));
        VERIFY_HAS(here->read("app-1.eb"), "('cray-zlib/2', EXTERNAL_MODULE)");
        VERIFY_SUCCESS(here->run("cairn set app-1.eb dependencies.cray-zlib=external:zlib "
                                 "dependencies.zlib=auto"));
        VERIFY_HAS(here->read("app-1.eb"), "    ('zlib', '1'),  # Kept.\n");
    }

    void templatesKeepTheirValuesWhenTheirSoftwareBecomesExternal() {
        here->add("CUDA", "11.7.0");
        here->add("app", "1",
                  "versionsuffix = '-CUDA-%(cudaver)s'\ndependencies = [('CUDA', '11.7.0')]\n"
                  "modextravars = {'V': '%s %%(cudashortver)s' % name}");
        VERIFY_SUCCESS(here->run("cairn set app-1.eb dependencies.CUDA=external"));
        VERIFY_HAS(here->read("app-1.eb"), "versionsuffix = '-CUDA-11.7.0'");
        VERIFY_HAS(here->read("app-1.eb"), "'%s 11.7' % name");
        here->add("own", "1",
                  "versionsuffix = '-%(cudaver)s'\ndependencies = [('CUDA/1', EXTERNAL_MODULE)]");
        VERIFY_HAS(here->run("cairn check own-1.eb").text(), "external-modules-metadata");
    }

    void anExternalModuleBesideItsOwnRecipeIsAConflict() {
        here->add("zlib", "1");
        here->add("png", "1", "dependencies = [('zlib', '1')]");
        const RecipeFile app =
            here->add("app", "1", "dependencies = [('png', '1'), ('zlib/2', EXTERNAL_MODULE)]");
        const Resolution resolution = here->snapshot().resolve({app});
        QCOMPARE(linesAndCodes(resolution.problems), QStringList{"7: conflict"});
        VERIFY_HAS(resolution.problems[0].message, "zlib/2 and as png/1 → zlib/1");
        QVERIFY(resolution.solvable());
    }

    void aSetUpLineHasTheModuleCommandInAnySession() {
        here->write("site-modules/site/2.lua", "");
        here->add("app", "1", "dependencies = [('site/2', EXTERNAL_MODULE)]");
        VERIFY_SUCCESS(here->run(R"(unset -f module; unset BASH_ENV LMOD_CMD
            cairn host add local "set_up=module use $PWD/site-modules"
            cairn build app-1.eb)"));
    }

    void fetchGivesUpOnAServerThatIsOutOfReach() {
        here->write("bin/curl", "#!/bin/sh\necho called >> $CALLS\nexit 6\n");
        here->add("app", "1", "sources = ['a', 'b', 'c']\nsource_urls = ['http://127.0.0.1:1']",
                  "system", "Binary");
        const Outcome outcome = here->run(
            "chmod +x bin/curl; CALLS=$PWD/calls PATH=$PWD/bin:$PATH cairn fetch app-1.eb");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(here->read("calls"), "called\n");
        QVERIFY(outcome.err.indexOf("name is unknown") < outcome.err.indexOf("[2/3]"));
    }

    void aLockNamesTheDependencyThatDiffers() {
        here->add("zlib", "1");
        here->add("app", "1", "dependencies = [('zlib', '1')]");
        here->write("s.yaml", "easyconfigs:\n  - app-1.eb\n");
        const Outcome outcome = here->run(R"(cairn lock s.yaml
            cairn host add local eb_settings=filter-deps=zlib; cairn plan s.yaml)");
        VERIFY_HAS(outcome.text(), "It no longer needs zlib/1.");
    }

    void fetchGathersAndVerifiesEverySource() {
        const WebServer server({{"/app-1.tar.gz", "app"},
                                {"/good-2.tar.gz", "good"},
                                {"/bad-3.tar.gz", "changed"},
                                {"/mirror/l/lib/lib-1.tar.gz", "lib"}});
        const QByteArray urls = "['" + server.url() + "']";
        here->write("given/crates.io/serde-1.0.tar.gz", "crate");
        here->add("lib", "1",
                  "sources = [SOURCE_TAR_GZ]\nsource_urls = " + urls +
                      "\n"
                      "crates = [('serde', '1.0')]\nchecksums = ['" +
                      sha256("lib") + "', '" + sha256("crate") + "']",
                  "system", "Cargo");
        here->add("app", "1",
                  "sources = [SOURCE_TAR_GZ]\nsource_urls = " + urls +
                      "\ndependencies = [('lib', '1')]\nexts_default_options = {'source_urls': " +
                      urls + "}\nexts_list = [('bad', '3', {'checksums': ['" + sha256("bad") +
                      "']}), ('good', '2', {'checksums': ['" + sha256("good") + "']})]",
                  "system", "ConfigureMake");
        const Outcome outcome =
            here->run("cairn host add local eb_settings=extra-source-urls=" + server.url() +
                      R"(/mirror > /dev/null
            ! cairn fetch app-1.eb --into carried --sources given || exit
            test $(find carried -type f ! -name '*.json' | wc -l) = 4)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out,
                 "carried/l/lib/lib-1.tar.gz\ncarried/c/crates.io/serde-1.0.tar.gz\n"
                 "carried/a/app/app-1.tar.gz\ncarried/a/app/extensions/good-2.tar.gz\n");
        VERIFY_HAS(outcome.err, "bad-3.tar.gz has the sha256 " + sha256("changed"));
    }
};

CAIRN_SUITE(ObstaclesTest)

} // namespace cairn::test

#include "obstacles_test.moc"
