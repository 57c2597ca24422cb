#include "core/base/lists.h"
#include "tests/support/test.h"
#include "tests/support/upstream.h"

namespace cairn::test {

class OutdatedCopiesTest : public Suite {
    Q_OBJECT

    /// Upstream is `author`, with a lib-1.eb that has room for changes that do not touch.
    void prepare() {
        makeUpstream(*here);
        makeSite(*here);
        publish(R"(printf '%s\n' "configopts = 'a'" '' '# One.' '' "buildopts = 'a'" >>lib-1.eb)");
        VERIFY_SUCCESS(here->run("cairn repo add author"));
    }

    /// Commits what a script does in the folder of upstream's lib.
    void publish(const QString& script) {
        VERIFY_SUCCESS(
            here->run("cd author/l/lib; " + script + "; git add -A; git commit -qm Change"));
    }

    void copyByHand(const QString& edit) {
        VERIFY_SUCCESS(here->run("cp -r author/l site; cd site/l/lib; " + edit));
    }

    QStringList outdated() const {
        const QJsonArray problems =
            here->run("cairn repo shadows --json").json()["problems"].toArray();
        return mapped(problems, [](const QJsonValue& problem) {
            return problem["file"].toString().section('/', -1);
        });
    }

    QByteArray copy() const { return here->read("site/l/lib/lib-1.eb"); }

private slots:
    void aCopyMadeByHandIsMergedFromItsOwnBase() {
        prepare();
        publish("sed -i s/One/Two/ lib-1.eb");
        copyByHand("sed -i \"s/configopts = 'a'/configopts = 'ours'/\" lib-1.eb");
        QCOMPARE(outdated(), QStringList());
        publish("sed -i s/Two/Three/ lib-1.eb");
        publish("echo \"moduleclass = 'lib'\" >>lib-1.eb");
        const QString shadows = here->run("cairn repo shadows").out;
        VERIFY_HAS(shadows, "This copy hides lib-1.eb of author, which has changed");
        VERIFY_HAS(shadows, "cairn repo merge ");
        VERIFY_HAS(here->run("cairn repo shadows --json").json()["shadows"][0]["diff"].toString(),
                   "-# Two.\n+# Three.");

        const QByteArray before = copy();
        VERIFY_HAS(here->run("cairn repo merge lib-1.eb --dry-run").out, "+moduleclass");
        QCOMPARE(copy(), before);
        VERIFY_SUCCESS(here->run("cairn repo merge site/l/lib/lib-1.eb"));
        QCOMPARE(
            copy(),
            here->read("author/l/lib/lib-1.eb").replace("configopts = 'a'", "configopts = 'ours'"));
        QCOMPARE(outdated(), QStringList());
        publish("sed -i s/Three/Four/ lib-1.eb");
        QCOMPARE(outdated(), QStringList{"lib-1.eb"});
    }

    void lineEndsAndTheByteOrderMarkStay() {
        prepare();
        copyByHand(R"(sed -i '1s/^/\xef\xbb\xbf# Für uns\n/; s/$/\r/; s/\n/\r\n/' lib-1.eb)");
        QCOMPARE(outdated(), QStringList());
        QByteArray expected = copy();
        publish("sed -i s/One/Twö/ lib-1.eb");
        VERIFY_SUCCESS(here->run("cairn repo merge lib-1.eb"));
        QCOMPARE(copy(), expected.replace("One", "Twö"));
    }

    void aConflictIsNeverWrittenIntoARecipeThatBuilds() {
        prepare();
        publish(R"(printf 'docpaths = ["""\nplain\n"""]\n' >>lib-1.eb)");
        copyByHand("sed -i s/plain/ours/ lib-1.eb");
        publish("sed -i s/plain/theirs/ lib-1.eb");
        const QByteArray before = copy();
        const Outcome refused = here->run("cairn repo merge lib-1.eb");
        QCOMPARE(refused.status, 1);
        VERIFY_HAS(refused.out, "+<<<<<<< the copy\n ours\n+=======\n+theirs\n+>>>>>>> upstream");
        VERIFY_HAS(refused.err, "[merge-conflict]");
        QCOMPARE(copy(), before);

        QCOMPARE(here->run("cairn repo merge lib-1.eb --on-conflict mark").status, 1);
        VERIFY_SUCCESS(here->run(R"(refused syntax cairn check lib-1.eb
            sed -i '/^[<=>]\{7\}/d; /theirs/d' site/l/lib/lib-1.eb; cairn resolve lib-1.eb)"));
        QCOMPARE(outdated(), QStringList());
    }

    void aChoiceEndsTheNoticeUntilTheNextChange_data() {
        QTest::addColumn<QString>("option");
        QTest::addColumn<QString>("lines");
        QTest::newRow("copy") << "--on-conflict copy" << "'ours'\n\n# Two.";
        QTest::newRow("upstream") << "--on-conflict upstream" << "'theirs'\n\n# Two.";
        QTest::newRow("keep") << "--keep" << "'ours'\n\n# One.";
    }

    void aChoiceEndsTheNoticeUntilTheNextChange() {
        QFETCH(QString, option);
        QFETCH(QString, lines);
        prepare();
        copyByHand("sed -i \"/configopts/s/'a'/'ours'/\" lib-1.eb");
        publish("sed -i \"/configopts/s/'a'/'theirs'/; s/One/Two/\" lib-1.eb; echo 2 >lib.patch");
        VERIFY_SUCCESS(here->run("cairn repo merge lib-1.eb " + option + "; rm -r .xdg/cache"));
        VERIFY_HAS(copy(), lines);
        QCOMPARE(outdated(), QStringList());
        publish("echo '# The end.' >>lib-1.eb");
        QCOMPARE(outdated(), QStringList{"lib-1.eb"});
        VERIFY_SUCCESS(here->run("cairn repo merge lib-1.eb"));
        VERIFY_HAS(copy(), lines);
        VERIFY_HAS(copy(), "# The end.");
        QVERIFY(copy().count("# Merged with") <= 1);
        QCOMPARE(outdated(), QStringList());
    }

    void editingWhatUpstreamLastChangedIsNoReasonForANotice_data() {
        QTest::addColumn<QString>("script");
        QTest::newRow("made by Cairn") << "cairn repo copy lib-1.eb";
        QTest::newRow("committed") << "cp -r author/l site; cairn repo commit site -m Copy";
    }

    void editingWhatUpstreamLastChangedIsNoReasonForANotice() {
        QFETCH(QString, script);
        prepare();
        publish("sed -i s/One/Two/ lib-1.eb");
        VERIFY_SUCCESS(here->run(script + "; sed -i s/Two/Ours/ site/l/lib/lib-1.eb"));
        QCOMPARE(outdated(), QStringList());
    }

    void patchesFollowUnlessTheSiteHasEditedThem() {
        prepare();
        publish("seq 9 >kept.patch; sed -i \"s/'lib.patch'/&, 'kept.patch'/\" lib-1.eb");
        copyByHand("echo ours >>kept.patch");
        publish("echo second >lib.patch; echo theirs >>kept.patch");
        QCOMPARE(outdated(), QStringList{"lib-1.eb"});
        publish("echo new >new.patch; sed -i \"s/'lib.patch'/&, 'new.patch'/\" lib-1.eb");
        VERIFY_HAS(here->run("cairn repo merge lib-1.eb").err,
                   "kept.patch: warning: Both the site");
        VERIFY_PRINTS(here->run("cd site/l/lib; cat lib.patch new.patch; tail -1 kept.patch"),
                      "second\nnew\nours\n");
        QCOMPARE(outdated(), QStringList());
    }

    void aPackageIsFollowedToItsNewFolder() {
        VERIFY_SUCCESS(here->run(R"sh(git init -q up; mkdir up/old site; cd up/old
            package py-x 'version("1")' '' '# One.' '' 'variant("a", default=True)'
            sed -i s/Py-x/PyX/ packages/py-x/package.py; cp -r . ../../site
            mkdir -p mock/packages/py-x; echo pass >mock/packages/py-x/package.py
            git add .; git commit -qm Start
            sed -i s/True/False/ ../../site/packages/py-x/package.py
            sed -i s/One/Two/ packages/py-x/package.py; git commit -qam Two; cd ..
            mkdir -p spack_repo/builtin/packages; git mv old/packages/py-x spack_repo/builtin/packages/py_x
            git rm -qr old; echo 'repo: {namespace: builtin, api: v2.0}' >spack_repo/builtin/repo.yaml
            sed -i '1a from spack.package import *' spack_repo/builtin/packages/py_x/package.py
            git add -A; git commit -qm Move; for _ in {1..40}; do git commit -qm Idle --allow-empty; done
            cd ..; git clone -q --bare up up.git
            cairn repo shadows --repo site --repo up.git | grep outdated-copy
            cairn repo merge py-x --repo site --repo up.git)sh"));
        const QByteArray merged = here->read("site/packages/py-x/package.py");
        VERIFY_HAS(merged, "# Two.");
        VERIFY_HAS(merged, "default=False");
    }

    void aRecipeAtTheTopOfABareRepositoryIsCompared() {
        VERIFY_SUCCESS(here->run(R"(git init -q up; mkdir site; cd up; recipe a Bundle
            git add .; git commit -qm Start; cp a-1.eb ../site; echo '#' >>a-1.eb
            git commit -qam More; cd ..; git clone -q --bare up up.git
            cairn repo merge a-1.eb --repo site --repo up.git; cmp site/a-1.eb up/a-1.eb)"));
    }

    void upstreamNeedsNoHistoryIfCairnMadeTheCopy() {
        prepare();
        VERIFY_SUCCESS(here->run(R"(rm -rf author/.git; cairn repo copy lib-1.eb
            sed -i '1i# Ours.' site/l/lib/lib-1.eb; sed -i s/One/Two/ author/l/lib/lib-1.eb)"));
        QCOMPARE(outdated(), QStringList{"lib-1.eb"});
        VERIFY_SUCCESS(here->run("cairn repo merge lib-1.eb"));
        QCOMPARE(copy(), "# Ours.\n" + here->read("author/l/lib/lib-1.eb"));
    }

    void aRecipeOfTheSitesOwnIsNoCopy() {
        prepare();
        copyByHand("seq -f '# Line %g' 60 >>lib-1.eb");
        publish("sed -i s/One/Two/ lib-1.eb");
        QCOMPARE(outdated(), QStringList());
        VERIFY_SUCCESS(here->run(R"(refused 'with --base' cairn repo merge lib-1.eb
            refused 'It is no copy' cairn repo merge app-1.eb
            cairn repo merge lib-1.eb --base HEAD~; grep Two site/l/lib/lib-1.eb)"));
    }
};

CAIRN_SUITE(OutdatedCopiesTest)

} // namespace cairn::test

#include "outdated_copies_test.moc"
