#include "core/base/json.h"
#include "core/base/text.h"
#include "tests/support/test.h"

namespace cairn::test {

class CommandsTest : public Suite {
    Q_OBJECT

private slots:
    void anotherPrefixKeepsATrialOutOfTheHostsOwnTree() {
        VERIFY_PRINTS(here->run(R"(recipe a Bundle
            cairn host add local prefix=$PWD/live software_root=$PWD/sw module_root=$PWD/mod >&2
            cairn build a-1.eb --prefix trial; test ! -e sw; test ! -e mod
            cairn build a-1.eb --prefix live/; ls trial/software sw | xargs)"),
                      "sw: a trial/software: a\n");
    }

    void checkPrintsPlacesAndFixes() {
        here->add("lib", "1.1");
        here->add("app", "1", "dependencies = [('lib', '1.0')]\n");
        const Outcome text = here->run("cairn check app-1.eb");
        QCOMPARE(text.status, 1);
        QCOMPARE(
            text.out,
            "app-1.eb:7:17: error: No recipe for lib 1.0. Nearest: lib 1.1. [missing-dependency]\n"
            "    fix: Use lib 1.1\n"
            "    fix: Remove lib\n");
        const QJsonValue problem =
            here->run("cairn check app-1.eb --json").json()["problems"].toArray().first();
        QCOMPARE(problem["line"], 7);
        QCOMPARE(problem["file"], here->path("app-1.eb"));
        QCOMPARE(problem["fixes"][0]["title"], "Use lib 1.1");
        VERIFY_SUCCESS(here->run(
            "cairn set app-1.eb dependencies.lib=1.1 description=Ours; cairn check app-1.eb"));
    }

    void resolveAndGraphGiveTheSameNodes() {
        const QJsonObject answer = here->run("cairn resolve tally-1.0-GCC-demo.eb --json").json();
        QCOMPARE(answer["solvable"], true);
        QCOMPARE(answer["nodes"][5]["module"], "tally/1.0-GCC-demo");
        QCOMPARE(stringsOf(answer["nodes"][5]["dependencies"]),
                 (QStringList{"GCC-demo", "wire-2.0-GCCcore-system-demo",
                              "symheap-0.9-GCCcore-system-demo"}));
        QCOMPARE(here->run("cairn graph tally-1.0-GCC-demo --format json").json(), answer);
        VERIFY_HAS(here->run("cairn graph tally-1.0-GCC-demo").out,
                   R"("tally-1.0-GCC-demo" -> "GCC-demo";)");
        VERIFY_HAS(here->run("cairn graph tally-1.0-GCC-demo --format svg").out, ">symheap</text>");
    }

    void whyHasAPathForEachAskerAndDiffHasEachChange() {
        here->add("lib", "1");
        here->add("lib", "2");
        here->add("tool", "1", "dependencies = [('lib', '1')]");
        here->add("app", "1", "dependencies = [('lib', '1')]\nbuilddependencies = [('tool', '1')]");
        here->add("app", "2", "dependencies = [('lib', '2')]");
        QCOMPARE(here->run("cairn why app-1.eb lib").out,
                 "app/1 -> lib/1\napp/1 -> tool/1 -> lib/1\n");
        const QJsonObject change = here->run("cairn diff app-1.eb app-2.eb --json").json();
        QCOMPARE(stringsOf(change["changed"]), (QStringList{"app 1 → 2", "lib 1 → 2"}));
        QCOMPARE(stringsOf(change["removed"]), QStringList{"tool 1"});
        VERIFY_HAS(here->run("cairn graph app-1.eb --run-only --paths-to tool").err,
                   "Only builds need tool-1");
        QCOMPARE(here->run("cairn graph app-1.eb --fold --paths-to tool").status, 2);
        VERIFY_HAS(here->run("rm lib-2.eb; cairn diff app-1.eb app-2.eb").err,
                   "[missing-dependency]");
    }

    void listAndShowDescribeRecipes() {
        QCOMPARE(here->run("cairn list shares").out.section(' ', 0, 0),
                 "symheap-0.9-GCCcore-system-demo.eb");
        QCOMPARE(here->run("cairn list --json").json()["recipes"].toArray().size(), 14);
        VERIFY_HAS(here->run("cairn show wire-2.0-GCCcore-system-demo.eb").out.simplified(),
                   "patches wire-2.0_retry-after-signal.patch");
    }

    void dumpGoesOnPastWhatItCannotRead() {
        here->write("a/bad.eb", "raise SystemExit\n");
        here->write("z/good.eb", easyconfig("good", "1"));
        const Outcome dump = here->run("cairn dump --repo .");
        QCOMPARE(dump.status, 0);
        QCOMPARE(dump.json()["path"], "z/good.eb");
        VERIFY_HAS(dump.err, "a/bad.eb:1:1: error: SystemExit");
    }

    void theTargetsFolderIsSearchedFirst() {
        here->write("repo/lib-1.eb", "broken");
        here->write("mine/lib-1.eb", easyconfig("lib", "1"));
        here->write("mine/app-1.eb", easyconfig("app", "1", "dependencies = [('lib', '1')]"));
        VERIFY_SUCCESS(here->run("cairn check mine/app-1.eb --repo repo"));
    }

    void repositoriesAreRemembered() {
        here->write("our recipes/lib-1.eb", easyconfig("lib", "1"));
        VERIFY_SUCCESS(here->run(
            "cairn repo add 'our recipes' --name ours --site; cd /; cairn show lib-1.eb"));
        QCOMPARE(here->run("cairn repo list | cut -d' ' -f1 | xargs").out, "ours site demo\n");
        QCOMPARE(here->run("cairn repo add nowhere").status, 1);
        VERIFY_SUCCESS(here->run("cairn repo remove ours"));
        VERIFY_HAS(here->run("cd /; cairn show lib-1.eb").err, "No repository has lib-1.eb");
    }

    void aDamagedConfigurationIsLeftAlone() {
        here->write(".xdg/config/cairn/config.yaml", "repositories: [\n");
        VERIFY_HAS(here->run("cairn repo add .").err,
                   "config.yaml:2:1: error: This is not valid YAML");
        QCOMPARE(here->read(".xdg/config/cairn/config.yaml"), "repositories: [\n");
    }

    void setWritesAllOrNothing() {
        here->add("app", "1");
        QCOMPARE(here->run("cairn set app-1.eb version=2 toolchain=bad").status, 1);
        QCOMPARE(here->read("app-1.eb"), easyconfig("app", "1"));
    }

    void wrongUsageIsStatusTwo() {
        here->add("app", "1");
        for (const QString words : {"", "frobnicate", "check", "graph app-1.eb --format png",
                                    "set app-1.eb version", "repo"})
            QCOMPARE(here->run("cairn " + words).status, 2);
    }

    void theLocaleChangesNothing() {
        here->write("é/app-1.eb", easyconfig("app", "1", "description = 'Größe'"));
        QCOMPARE(here->run("LC_ALL=C cairn list --repo é").text(), "app-1.eb  Größe\n");
    }

    void theShellsCompleteCommandsOptionsAndNames() {
        here->write("bash", R"(source /usr/share/bash-completion/bash_completion
            source "$1"; COMP_LINE=$2 COMP_POINT=${#2}; read -ra COMP_WORDS <<<"$2"
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _cairn cairn; echo "${COMPREPLY[*]}")");
        here->write("tall story.eb", "");
        const auto completed = [&](const QString& line) {
            return here
                ->run("bash bash " TESTS_FOLDER "/../packaging/linux/cairn.bash " +
                      shellQuoted("cairn " + line))
                .text()
                .trimmed();
        };
        QCOMPARE(completed("che"), "check checksums");
        QCOMPARE(completed("--prefix repo repo f"), "fetch");
        QCOMPARE(completed("graph --fo"), "--fold --format");
        QCOMPARE(completed("graph --format s"), "svg");
        QCOMPARE(completed("plan --host l"), "local");
        QCOMPARE(completed("repo remove d"), "demo");
        QCOMPARE(completed("why comm-sa"), "comm-samples comm-samples-1.0-GCC-demo.eb");
        VERIFY_HAS(completed("check tal"), "tall story.eb tally");

        // zsh completes only in a terminal, which it can make for itself.
        here->write("zsh", R"(zmodload zsh/zpty; zpty shell zsh -f
            zpty -w shell "fpath=($1 \$fpath); autoload compinit; compinit -uD"
            zpty -w shell $'cairn repo lis\t --js\t; echo END$?'
            zpty -r shell seen '*END0*'; print $seen)");
        VERIFY_HAS(here->run("timeout 60 zsh -f zsh " TESTS_FOLDER "/../packaging/linux").out,
                   "{\"repositories\":");
    }

    void theManPageHasEachCommand() {
        const Outcome page = here->run("cairn manual | groff -man -ww -Tascii -P-cbou");
        QCOMPARE(page.err, "");
        VERIFY_HAS(page.out.simplified(), "repo fetch NAME Bring the remotes' commits. NAME All by "
                                          "default --stack TARGET Say what they mean for it");
    }

    void anInstalledCopyFindsItsParts() {
        VERIFY_SUCCESS(here->run(R"(cmake --install "$DEMO/../../.." --prefix "$PWD/usr"
            usr/bin/cairn graph tally-1.0-GCC-demo.eb --format svg | grep -q '</svg>'
            usr/bin/cairn repo list | grep -q "$PWD/usr/share/cairn/demo"
            test -s usr/share/applications/cairn.desktop -a -s usr/share/icons/hicolor/scalable/apps/cairn.svg)"));
    }
};

CAIRN_SUITE(CommandsTest)

} // namespace cairn::test

#include "commands_test.moc"
