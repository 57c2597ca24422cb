#include "core/base/json.h"
#include "tests/core/spack/package_suite.h"
#include "tests/support/stand_in_tool.h"

namespace cairn::test {

/// Rebuilding, uninstalling, marking and checking installs, with the commands.
class RetiringTest : public PackageSuite {
    Q_OBJECT

    /// In the script, `installs WORD` lists the modules whose row has that word.
    Outcome run(const QString& script) const {
        return here->run(R"sh(cairn host add local prefix=apps >/dev/null
            installs() { cairn installed | grep -v 'in the trash' | grep -e "$1" | cut -d' ' -f1 | xargs; }
        )sh" + script);
    }

    void addStack() const {
        here->add("base", "1");
        here->add("tool", "1");
        here->add("lib", "1", "dependencies = [('base', '1')]");
        here->add("app", "1", "dependencies = [('lib', '1')]\nbuilddependencies = [('tool', '1')]");
    }

    static QStringList reasonsIn(const QJsonValue& items) {
        QStringList reasons;
        for (const QJsonValue item : items.toArray()) {
            if (item["action"] != "installed")
                reasons += item["module"].toString() + ": " + item["reason"].toString();
        }
        return reasons;
    }

    /// `c` is Cairn with this repository, and `named NAME` is the module of that package.
    Outcome runWithSpack(const QString& script) const {
        const QByteArray installs = "\ndef install(self, spec, prefix):\n    touch(prefix.file)";
        addWithSource("lib", {}, installs);
        addWithSource("tool", {}, installs);
        addWithSource("app", {}, "depends_on('lib')\ndepends_on('tool', type='build')" + installs);
        configure({});
        writeStandInSpack(*here);
        here->write("site/spack.yaml", "spack:\n  specs: [app]\n  view: true\n");
        return run(R"sh(PATH=$PWD/bin:$PATH
            c() { cairn "$@" --repo . --packages packages.yaml --sources sources; }
            named() { cairn installed | grep -o "^$1/[^ ]*"; }
        )sh" + script);
    }

private slots:
    void whatARebuildLeavesBehindIsNamedAndMarked() {
        addStack();
        VERIFY_PRINTS(run(R"sh(cairn build app-1.eb >&2; echo '# Changed' >>base-1.eb
            cairn build lib-1.eb --outdated 2>&1 | grep -o 'lib/1 changes.*: app/1.*left-behind.$' | wc -l
            installs 'lib/1 has changed since'
            refused 'would break lib/1, which was built with the present base/1' cairn restore base/1
            cairn restore lib/1 base/1 2>&1; installs 'has changed since')sh"),
                      "1\napp/1\nRestored lib/1.\nRestored base/1.\n\n");
    }

    void outdatedRebuildsWhatIsOutOfDateAndNothingElse() {
        addStack();
        here->add("other", "1");
        VERIFY_SUCCESS(run("cairn build app-1.eb other-1.eb"));
        here->add("lib", "1", "dependencies = [('base', '1')]\nmodextravars = {'A': 'b'}");
        const Outcome built = run("cairn build app-1.eb other-1.eb --outdated --json");
        VERIFY_SUCCESS(built);
        const QStringList reasons = reasonsIn(built.json().value("nodes"));
        QCOMPARE(reasons.size(), 2);
        VERIFY_HAS(reasons.first(), "lib/1: ");
        QCOMPARE(reasons.last(), "app/1: lib/1 is out of date.");
        VERIFY_HAS(run("cairn build app-1.eb other-1.eb --outdated").err, "Nothing to build");
    }

    void aModuleIsRebuiltWithItsDependentsInOrder() {
        addStack();
        VERIFY_SUCCESS(run("cairn build app-1.eb"));
        QCOMPARE(reasonsIn(run("cairn rebuild base/1 --dry-run --json").json().value("nodes")),
                 QStringList{"base/1: A rebuild was asked for."});
        const Outcome built = run("cairn rebuild base/1 --dependents --json");
        VERIFY_SUCCESS(built);
        QCOMPARE(reasonsIn(built.json().value("nodes")),
                 (QStringList{"base/1: A rebuild was asked for.",
                              "lib/1: It needs base/1, which is rebuilt.",
                              "app/1: It needs lib/1, which is rebuilt."}));
        QCOMPARE(run("installs ' dependency'").out, "base/1 lib/1\n");
        VERIFY_SUCCESS(run(R"(rm app-1.eb; refused 'No repository has app-1.eb' cairn rebuild app/1
            refused 'no module lib/2' cairn rebuild lib/2
            cairn rebuild lib/1 --dependents --dry-run 2>&1 | grep 'warning: app/1 cannot')"));
    }

    void aRebuildKeepsTheOptionsOfItsStack() {
        addStack();
        here->write("s.yaml", "easyconfigs:\n- lib-1.eb:\n    options: {filter-deps: base}\n");
        QCOMPARE(run("cairn build s.yaml; cairn rebuild lib/1 --stack s.yaml; installs .").out,
                 "lib/1\n");
        VERIFY_HAS(run("cairn rebuild lib/1 --dry-run").out, "base/1");
    }

    void anInstallThatWasEverNamedStaysWanted() {
        addStack();
        QCOMPARE(run("cairn build app-1.eb; installs unused").out, "tool/1\n");
        VERIFY_HAS(run("cairn build base-1.eb").err, "Nothing to build");
        const Outcome removed = run(R"(echo "modextravars = {'A': 'b'}" >>base-1.eb
            cairn build app-1.eb --outdated; cairn uninstall app/1 --unused --json)");
        QCOMPARE(reasonsIn(removed.json().value("installs")),
                 (QStringList{"app/1: It was named.", "lib/1: Only what is going has needed it.",
                              "tool/1: Only what is going has needed it."}));
        QCOMPARE(run("installs .; cairn rollback >&2; installs .").out,
                 "base/1\napp/1 base/1 lib/1 tool/1\n");
    }

    void aPreviewHasSizesAndTheReleasedKeys() {
        addStack();
        VERIFY_SUCCESS(run("cairn build app-1.eb"));
        const QJsonObject preview =
            run("cairn uninstall lib/1 --dependents --dry-run --json").json();
        QCOMPARE(preview["removed"], false);
        QVERIFY(stringsOf(preview["paths"]).contains(here->path("apps/software/app/1")));
        QCOMPARE_GT(preview["installs"][0]["size"].toInteger(), 0);
        QCOMPARE(preview["size"].toInteger(), preview["installs"][0]["size"].toInteger() +
                                                  preview["installs"][1]["size"].toInteger());
        QCOMPARE(run("cairn uninstall").status, 2);
        QCOMPARE(run("cairn uninstall --unused >&2; installs .").out, "app/1 base/1 lib/1\n");
    }

    void marksSurviveARebuildByEitherBuilder() {
        here->add("app", "1");
        addDelegated(*here, "lib");
        const Outcome outcome = run(withStandInEb(*here) + R"(cairn build app-1.eb lib-1.eb
            cairn module default app/1; cairn module hide lib/1
            cairn module deprecate app/1 lib/1 -m 'Use $other.'
            cairn rebuild app/1 lib/1; cairn verify
            installs 'default, deprecated'; installs 'hidden, deprecated'
            module use apps/modules/all; module load app lib/1 2>&1; module purge
            cairn module deprecate --undo app/1 lib/1; cairn module default --undo app/1
            cairn module unhide lib/1; installs 'default\|hidden\|deprecated'; cairn verify)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "app/1\nlib/1\nWarning: app/1 is deprecated. Use $other.\n"
                              "Warning: lib/1 is deprecated. Use $other.\n\n");
    }

    void theSpiderCacheFollowsBuildsAndRollbacks() {
        addStack();
        const Outcome outcome = run(R"sh(cairn build base-1.eb
            echo "scDescriptT = {{dir = '$PWD/spider', timestamp = '$PWD/stamp'}}" >rc.lua
            export LMOD_RC=$PWD/rc.lua MODULEPATH=$PWD/apps/modules/all
            /usr/share/lmod/lmod/libexec/update_lmod_system_cache_files -d spider -t stamp $MODULEPATH
            shown() { module -t avail 2>&1 | grep /1$ | xargs; }
            cairn build lib-1.eb; shown; cairn rollback >&2; shown)sh");
        QCOMPARE(outcome.out, "base/1 lib/1\nbase/1\n");
    }

    void verifyRunRepeatsTheRecipesCheckAndOffersTheRebuild() {
        const QByteArray check = "sanity_check_commands = ['cat " + here->path("os").toUtf8() +
                                 " %(installdir)s/easybuild/*.eb', 'test -d %(builddir)s']\n";
        here->add("app", "1", check);
        here->add("theirs", "1", check);
        here->add("fine", "1");
        VERIFY_SUCCESS(run(withStandInEb(*here) + R"(touch os; cairn build app-1.eb fine-1.eb
            eb theirs-1.eb --installpath=$PWD/apps; cairn verify --run; rm os; cairn verify)"));
        const Outcome outcome = run("cairn verify --run --json");
        QCOMPARE(outcome.status, 1);
        const QJsonObject found = outcome.json();
        QCOMPARE(found["modules"][2]["faults"][0]["kind"], "sanity");
        VERIFY_HAS(found["modules"][0]["faults"][0]["message"].toString(), "No such file");
        QCOMPARE(found["rebuild"], "cairn rebuild app/1 theirs/1");
        VERIFY_SUCCESS(run("touch os; cairn rebuild app/1 theirs/1; cairn verify --run"));
    }

    void spackCollectsAndRemovesInItsOwnStore() {
        const Outcome outcome = runWithSpack(R"sh(c build site/spack.yaml
            installs unused | cut -d/ -f1; cairn uninstall --unused >&2; grep -c ' gc ' calls
            cairn uninstall "$(named lib)" --dependents >&2; grep -c ' uninstall .* /.* /' calls
            installs .; refused 'Spack has no rollback' cairn rollback)sh");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "tool\n1\n1\n\n");
    }

    void spackSetsDefaultsAndVerifiesAndCannotHide() {
        const Outcome outcome = runWithSpack(R"sh(c build site/spack.yaml; app=$(named app)
            cairn module default $app; grep -q setdefault calls; installs default | cut -d/ -f1
            cairn rollback >&2; installs default
            refused 'no command to hide or deprecate' cairn module hide $app
            cairn verify --run; rm apps/spack/*/app-*/bin/app
            refused 'missing: bin/app' cairn verify $app
            c rebuild $app --stack site/spack.yaml; cairn verify $app
            cairn module default $app; cairn uninstall $app >&2; find apps/spack-modules -xtype l)sh");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "app\n\n");
    }

    void aSpackPackageOfCairnsOwnIsRebuiltByItsHash() {
        const Outcome outcome = runWithSpack(R"sh(cairn host add local spack=none >&2; c build app
            c rebuild "$(named lib)" --dependents 2>&1 | grep -o '^Rebuilding [a-z]*')sh");
        QCOMPARE(outcome.out, "Rebuilding lib\nRebuilding app\n");
    }
};

CAIRN_SUITE(RetiringTest)

} // namespace cairn::test

#include "retiring_test.moc"
