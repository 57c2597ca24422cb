#include "core/base/text.h"
#include "tests/support/test.h"
#include "tests/support/web_server.h"

#include <QRegularExpression>

namespace cairn::test {

/// What a site's shell, files and eb bring along, and a build has to cope with.
class SiteHabitsTest : public Suite {
    Q_OBJECT

private slots:
    void onlyTheSetUpLinesThatFailAreNamed() {
        here->write("noisy.sh", "false\ntrue\n");
        here->add("app", "1");
        const Outcome outcome = here->run(R"(cairn host add local prefix=apps eb=none \
            'set_up=[ -f absent ] && source absent' "set_up=source $PWD/noisy.sh" \
            'set_up=if true; then' 'set_up=source ./lost.sh' 'set_up=fi' \
            'set_up=fails() { return 1; }' 'set_up=fails "$HOME"' 'set_up=# The end.' >/dev/null
            named() { cairn "$@" 2>&1 | grep -o 'warning: The set-up line `.*` fails'; }
            named host test; named plan app-1.eb; cairn build app-1.eb)");
        VERIFY_SUCCESS(outcome);
        const QString both = "warning: The set-up line `source ./lost.sh` fails\n"
                             "warning: The set-up line `fails \"$HOME\"` fails\n";
        QCOMPARE(outcome.out, both + both);
    }

    /// With the real eb if CAIRN_EASYBUILD is its PYTHONPATH. Version 4.9 quotes the output again
    /// in its report of the failure.
    void aDelegatedCommandIsInTheLogWhileItRuns() {
        here->write(
            "bin/eb",
            qEnvironmentVariableIsSet("CAIRN_EASYBUILD")
                ? "#!/bin/sh\nPYTHONPATH=$CAIRN_EASYBUILD exec python3 -m easybuild.main \"$@\"\n"
                : "#!/bin/sh\nexec python3 " TESTS_FOLDER "/support/eb.py \"$@\"\n");
        here->add("app", "1",
                  compose("postinstallcmds = ['echo early$((1)); timeout 100 sh -c \"until test -e "
                          "%1; do sleep 0.1; done\" & wait; printf late$((2)) >&2; exit 7']",
                          here->path("go"))
                      .toUtf8());
        const Outcome outcome = here->run(R"(chmod +x bin/eb
            export PATH=$PWD/bin:$PATH LMOD_CMD=/usr/share/lmod/lmod/libexec/lmod TMPDIR=$PWD
            export EASYBUILD_ALLOW_USE_AS_ROOT_AND_ACCEPT_CONSEQUENCES=1
            cairn host add local prefix=apps delegate=true >&2; cairn build app-1.eb --detach >&2
            log() { cat apps/.cairn/runs/*/jobs/app-1/log; }
            shown() { log | sed '/^== FAILED/q' | grep -x 'early1\|late2'; }
            await shown; touch go; ! cairn attach last >&2 || exit; shown; log >&2)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "early1\nearly1\nlate2\n");
        QVERIFY(outcome.err.contains(QRegularExpression(R"(exit (code\s+)?7)")));
    }

    void aPatchWithWindowsLineEndsApplies() {
        here->write("tool-1/notes", "broken\n");
        here->write("mend.patch",
                    "--- a/notes\r\n+++ b/notes\r\n@@ -1 +1 @@\r\n-broken\r\n+mended\r\n");
        here->add("tool", "1",
                  "sources = [SOURCE_TAR_GZ]\npatches = ['mend.patch']\n"
                  "sanity_check_paths = {'files': ['notes'], 'dirs': []}",
                  "system", "Tarball");
        const Outcome outcome = here->run(R"(tar czf tool-1.tar.gz tool-1
            cairn build tool-1.eb --prefix apps; cat apps/software/tool/1/notes)");
        QCOMPARE(outcome.out, "mended\n");
    }

    void aProxyMayBeNamedInCapitals() {
        const WebServer proxy({});
        here->add("tool", "1",
                  compose("source_urls = ['%1']\nsources = ['run.sh']", proxy.url()).toUtf8(),
                  "system", "Binary");
        here->run("unset http_proxy no_proxy NO_PROXY all_proxy ALL_PROXY\nHTTP_PROXY=" +
                  proxy.url() + " cairn build tool-1.eb --prefix apps");
        // Only a proxy is asked for a whole URL.
        QCOMPARE(proxy.requests().value(0), proxy.url() + "/run.sh");
    }

    void theFolderOfAStackComesAfterTheRepositories() {
        here->write("repo/ink-5.eb", easyconfig("ink", "5"));
        here->write("s/attic/ink-5.eb", easyconfig("ink", "5", "dependencies = [('old', '1')]"));
        here->write("s/old-1.eb", easyconfig("old", "1"));
        here->write("s/quill-1.eb", easyconfig("quill", "1", "dependencies = [('ink', '5')]"));
        here->write("s/stack.yaml", "easyconfigs:\n  - quill-1.eb\n");
        const Outcome stack = here->run("cairn resolve s/stack.yaml --repo repo");
        QCOMPARE(stack.out, "ink/5\nquill/1\n");
        VERIFY_HAS(stack.err, "s/attic/ink-5.eb is not used");
        QCOMPARE(here->run("cairn resolve s/quill-1.eb --repo repo").out,
                 "old/1\nink/5\nquill/1\n");
    }
};

CAIRN_SUITE(SiteHabitsTest)

} // namespace cairn::test

#include "site_habits_test.moc"
