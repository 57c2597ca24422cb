#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/workspace/queries/bisecting.h"
#include "tests/support/test.h"

namespace cairn::test {

class BisectTest : public Suite {
    Q_OBJECT

    /// Runs a script in the repository `r`. `save SUMMARY` commits all, and `idle N` makes N
    /// commits that change another file.
    void commitAll(const QString& script) const {
        VERIFY_SUCCESS(here->run(R"sh(mkdir -p r; cd r; git init -q -b main
            save() { git add -A; git commit -qm "$1"; }
            idle() { for _ in $(seq "$1"); do echo x >>"notes-$(git branch --show-current)"; save idle; done; }
            )sh" + script));
    }

    /// app needs lib, which needs zlib 1. The stack is beside the repository. The tag is `good`.
    void makeEasyconfigs() const {
        here->write("stack.yaml", "easyconfigs:\n  - app-1.eb\n");
        commitAll(R"(recipe zlib Bundle; recipe lib Bundle "dependencies = [('zlib', '1')]"
            recipe app Bundle "dependencies = [('lib', '1')]"; recipe other Bundle
            sed "s/'1'/'2'/" zlib-1.eb >zlib-2.eb; save start; git tag good)");
    }

    void makePackages() const {
        commitAll(R"sh(package zlib 'version("1")' 'variant("shared", default=True)'
            package mpich 'version("1")' 'provides("mpi")'; package other 'version("1")'
            package app 'version("1")' 'depends_on("zlib")' 'depends_on("mpi")'
            save start; git tag good)sh");
    }

    QJsonObject found(const QString& arguments) const {
        const Outcome outcome = here->run("cairn bisect --repo r --good good --json " + arguments);
        return outcome.status == 0 ? outcome.json() : QJsonObject{{"summary", outcome.text()}};
    }

    QString summaryOf(const QJsonValue& commit) const {
        return here->run("git -C r log -1 --format=%s " + commit.toString()).out.trimmed();
    }

    static QStringList candidatesIn(const QJsonObject& result) {
        return mapped(result["candidates"].toArray(),
                      [](const QJsonValue& commit) { return commit["summary"].toString(); });
    }

private slots:
    void theCommitThatBrokeAStackIsFoundWithoutACheckout() {
        makeEasyconfigs();
        commitAll(R"(idle 20; git rm -q zlib-1.eb; echo '#' >>other-1.eb; save 'Drop zlib 1'
            idle 40; git checkout -q good)");
        const QJsonObject result = found("stack.yaml --bad main");
        QCOMPARE(result["summary"], "Drop zlib 1");
        QCOMPARE(summaryOf(result["commit"]), "Drop zlib 1");
        QCOMPARE(stringsOf(result["paths"]), QStringList{"zlib-1.eb"});
        VERIFY_HAS(result["diff"].toString(), "--- a/zlib-1.eb\n+++ /dev/null");
        VERIFY_HAS(result["problems"][0]["message"].toString(), "No recipe for zlib 1");
        QVERIFY(result["solves"].toInt() <= 10);
        const QString text =
            here->run("cairn bisect r/app-1.eb --repo r --good good --bad main").out;
        VERIFY_HAS(text, "This commit stopped the target from resolving:");
        VERIFY_HAS(text, "Drop zlib 1");
        VERIFY_HAS(text, "The diff leaves out 1 other file.");
        VERIFY_PRINTS(here->run("git -C r status --short; git -C r describe --tags"), "good\n");
    }

    void aTargetThatWasMovedOrRemovedIsFollowed() {
        makeEasyconfigs();
        commitAll(R"(mkdir a; git mv app-1.eb a; save Move; idle 3
            git rm -qr a; save Remove; idle 3)");
        QCOMPARE(found("app-1.eb")["summary"], "Remove");
    }

    void aStackInTheRepositoryFollowsTheCommits() {
        makeEasyconfigs();
        commitAll(R"(cp ../stack.yaml .; save Add; idle 3
            echo '  - none-1.eb' >>stack.yaml; save Slip; idle 3; git tag -f good HEAD~7 >/dev/null)");
        const QJsonObject result = found("r/stack.yaml");
        QCOMPARE(result["summary"], "Slip");
        QCOMPARE(stringsOf(result["paths"]), QStringList{"stack.yaml"});
    }

    void theMostTellingChangeOfANodeIsFollowed() {
        makeEasyconfigs();
        commitAll(R"(idle 3; echo '# A note.' | tee -a zlib-1.eb >>lib-1.eb; save Comment; idle 3
            sed -i "s/'zlib', '1'/'zlib', '2'/" lib-1.eb; echo '#' >>other-1.eb; save Upgrade; idle 3)");
        const QJsonObject zlib = found("stack.yaml --node zlib");
        QCOMPARE(zlib["summary"], "Upgrade");
        QCOMPARE(stringsOf(zlib["changed"]), QStringList{"zlib 1 → 2"});
        QCOMPARE(stringsOf(zlib["paths"]), QStringList{"lib-1.eb"});
        QCOMPARE(found("stack.yaml --node lib")["summary"], "Comment");
        QCOMPARE(found("stack.yaml --node app")["summary"], "Upgrade");
    }

    void spackPackagesAreBisected() {
        makePackages();
        commitAll(R"sh(idle 3; sed -i s/True/False/ packages/zlib/package.py; save Static; idle 3
            git tag static; echo '    version("2")' >>packages/zlib/package.py; save Two; idle 3
            git tag two; sed -i '/provides/d' packages/mpich/package.py; save 'No MPI'; idle 3)sh");
        QCOMPARE(found("app --node zlib --bad static")["summary"], "Static");
        QCOMPARE(found("app --node zlib --bad two")["summary"], "Two");
        const QJsonObject broken = found("app");
        QCOMPARE(broken["summary"], "No MPI");
        QCOMPARE(stringsOf(broken["paths"]), QStringList{"packages/mpich/package.py"});
    }

    void providersFollowWhatAPackageImports() {
        makePackages();
        commitAll(
            R"sh(printf 'from spack.pkg.site.other import Other\nclass Mpich(Other):\n    pass\n' \
                >packages/mpich/package.py
            echo '    provides("mpi")' >>packages/other/package.py; save Inherit
            git tag -f good >/dev/null; idle 2
            sed -i s/'"mpi"'/'"blas"'/ packages/other/package.py; save Blas
            sed -i s/'"mpi"'/'"blas"'/ packages/app/package.py; save Follow)sh");
        for (const QString revision : {"good", "main"})
            VERIFY_SUCCESS(here->run("cairn resolve 'app ^mpich' --repo r@" + revision));
        QCOMPARE(found("app --bad main~")["summary"], "Blas");
    }

    void theCommitOnASideBranchIsFound() {
        makeEasyconfigs();
        commitAll(R"(idle 2; git checkout -qb side; idle 3; git checkout -qb inner
            git rm -q zlib-1.eb; save Drop; idle 2; git checkout -q side; idle 1
            git merge -q inner -m Inner; idle 2
            git checkout -q main; idle 4; git merge -q side -m Outer; idle 4)");
        const QJsonObject result = found("stack.yaml");
        QCOMPARE(result["summary"], "Drop");
        QCOMPARE(summaryOf(result["merge"]), "Outer");
    }

    void aMergeOfTwoGoodBranchesIsTheCulprit() {
        makeEasyconfigs();
        commitAll(R"(git checkout -qb side; git rm -q zlib-2.eb; save Drop; git checkout -q main
            sed -i "s/'zlib', '1'/'zlib', '2'/" lib-1.eb; save Use; git merge -q side -m Both; idle 2)");
        const QJsonObject result = found("stack.yaml");
        QCOMPARE(result["summary"], "Both");
        QVERIFY(result["merge"].isNull());
    }

    void aBranchIsNotBlamedForBeingOld() {
        commitAll("recipe zlib Bundle; save root; git branch harmless; git branch harmful");
        makeEasyconfigs();
        commitAll(R"(git checkout -q harmless; idle 9; git checkout -q harmful; idle 2
            git rm -q zlib-1.eb; save Drop; idle 2; git checkout -q main
            git merge -q harmless -m Harmless; git merge -q harmful -m Harmful; idle 1)");
        const QJsonObject result = found("stack.yaml");
        QCOMPARE(result["summary"], "Drop");
        QCOMPARE(summaryOf(result["merge"]), "Harmful");
    }

    void aSlipThatWasMendedIsNotTheCulprit() {
        makeEasyconfigs();
        commitAll(R"(idle 2; echo '(' >>app-1.eb; save Slip; idle 8; sed -i '$d' app-1.eb; save Mend
            idle 1; git rm -q zlib-1.eb; save Drop; idle 1)");
        QCOMPARE(found("stack.yaml")["summary"], "Drop");
    }

    void anEarlierBreakThatWasNeverMendedIsTheCulprit() {
        makeEasyconfigs();
        commitAll(R"(idle 2; git rm -q zlib-1.eb; save Drop; idle 30
            git rm -q lib-1.eb; save Later; idle 2)");
        QCOMPARE(found("stack.yaml")["summary"], "Drop");
    }

    void commitsThatHideTheNodeAreSkipped() {
        makeEasyconfigs();
        commitAll(R"(idle 2; echo '(' >>lib-1.eb; save Slip; idle 1; sed -i '$d' lib-1.eb
            git tag slipped; git stash -q; git checkout -qb apart; git stash apply -q; save Mend
            sed -i "s/'zlib', '1'/'zlib', '2'/" lib-1.eb; save Upgrade; git checkout -q main
            git checkout -q apart lib-1.eb; save 'Mend and upgrade'; idle 2)");
        const QJsonObject apart = found("stack.yaml --node zlib --bad apart");
        QCOMPARE(apart["summary"], "Upgrade");
        QCOMPARE(candidatesIn(apart), QStringList());
        const QJsonObject together = found("stack.yaml --node zlib");
        QCOMPARE(together["summary"], "Mend and upgrade");
        QCOMPARE(candidatesIn(together), (QStringList{"Slip", "idle"}));
        VERIFY_HAS(found("stack.yaml --node zlib --bad slipped")["summary"].toString(),
                   "so zlib cannot be compared");
    }

    void aWrongRangeIsExplained() {
        makeEasyconfigs();
        commitAll(R"(git checkout -qb side; idle 1; git checkout -q main; idle 1; git tag fine
            git rm -q zlib-1.eb; save Drop; idle 1)");
        VERIFY_SUCCESS(here->run(R"(b() { cairn bisect stack.yaml --repo r "$@"; }
            refused 'does not resolve at the good commit.*No recipe for zlib' b --good main~
            refused 'still resolves at the bad commit' b --good good --bad fine
            refused 'not an ancestor of HEAD. Both descend from' b --good side
            refused 'exchange them' b --good main --bad good
            refused 'the same commit' b --good main
            refused 'Did you mean good' b --good godo
            refused 'lib is the same at' b --good good --bad fine --node lib
            refused 'no node zlb at either commit. Did you mean zlib' b --good good --bad fine --node zlb
            mkdir plain; refused 'No repository has commits' cairn bisect stack.yaml --repo plain --good x)"));
    }

    void aSearchReportsProgressAndCanBeCancelled() {
        makeEasyconfigs();
        commitAll("idle 8; git rm -q zlib-1.eb; save Drop; idle 8");
        std::stop_source stop;
        const Catalog catalog({Repository::open(here->path("r")).value()});
        const Targets targets{Snapshot().withCatalog(catalog).withStop(stop.get_token()),
                              {here->file("stack.yaml")}};
        int reports = 0;
        const auto result =
            bisect(targets, {{here->path("r"), "good", "main"}}, {}, [&](int done, int total) {
                reports += done < total ? 1 : 0;
                stop.request_stop();
            });
        QCOMPARE(result.error().code, "cancelled");
        QCOMPARE(reports, 1);
    }

    void aListingThatIsDerivedEqualsAFreshListing() {
        commitAll(R"(mkdir -p a/b c; echo 1 | tee a/b/f a/g c/f d >/dev/null; save 1
            echo 2 >a/b/f; rm -r c d; mkdir d; echo 3 | tee c d/f .hidden >/dev/null; save 2
            ln -s a/g link; save 3; echo 4 >a/g; save 4; rm -r link a; save 5)");
        const auto contentOf = [](const Repository& listing) {
            return mapped(listing.filesStartingWith({}), [&](const RecipeFile& file) {
                return file.id() + listing.blobId(file.path).toHex();
            });
        };
        const QStringList revisions{"main~4", "main~3", "main~2", "main~1", "main"};
        for (const QString& from : revisions) {
            const auto start = Repository::open(here->path("r"), from).value();
            for (const QString& to : revisions)
                QCOMPARE(contentOf(*start->at(to).value()),
                         contentOf(*Repository::open(here->path("r"), to).value()));
        }
    }
};

CAIRN_SUITE(BisectTest)

} // namespace cairn::test

#include "bisect_test.moc"
