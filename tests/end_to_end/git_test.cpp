#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/reader/reader.h"
#include "core/repo/remote.h"
#include "core/workspace/queries/indexing.h"
#include "core/workspace/queries/syncing.h"
#include "tests/support/cluster.h"
#include "tests/support/test.h"
#include "tests/support/upstream.h"

#include <QTcpServer>

#include <future>

namespace cairn::test {

class GitTest : public Suite {
    Q_OBJECT

    QString out(const QString& script) const { return here->run(script).text().simplified(); }

    /// The site's own is a work tree of upstream, one commit behind once it has fetched.
    void cloneAsSite() {
        makeUpstream(*here);
        VERIFY_SUCCESS(here->run(R"(cairn repo remove site; git clone -q upstream.git site
            git -C site config user.name Ada; git -C site config user.email ada@example.org
            cairn repo add --site site)"));
        advanceUpstream(*here);
    }

private slots:
    void aFetchSaysWhatItMeansBeforeItIsTakenIn() {
        makeUpstream(*here);
        VERIFY_SUCCESS(here->run("cairn repo add file://$PWD/upstream.git"));
        advanceUpstream(*here);
        QCOMPARE(out("cairn repo fetch --stack x/stack.yaml"),
                 "upstream: main, 1 commit behind origin/main changed lib 1, another recipe "
                 "newer zlib 2 rebuilt lib/1 rebuilt app/1");
        QVERIFY(!out("cairn list zlib").contains("zlib-2.eb"));
        QCOMPARE(out("cairn repo fetch --fast-forward"), "upstream: main, level with origin/main");
        VERIFY_HAS(out("cairn list zlib"), "zlib-2.eb");
        QCOMPARE(out("cairn diff x/stack.yaml --against upstream@v1"),
                 "changed app 1, another recipe changed lib 1, another recipe");
        VERIFY_HAS(out("cairn repo browse upstream v1; cairn list old"), "old-1.eb");
        VERIFY_HAS(out("cairn repo browse upstream v11"), "Cannot read the revision v11");
    }

    void aTokenInAUrlServesOnceAndIsNotKept() {
        makeUpstream(*here);
        VERIFY_PRINTS(
            withGitServer(
                *here, R"sh(PASSWORD=wrong cairn repo add ${url/localhost/ada:secret@localhost} >&2
            cairn list zlib | cut -d' ' -f1; grep -rl ada:secret .xdg | wc -l; stat -c %a .xdg/data/cairn/repositories/upstream)sh"),
            "zlib-1.eb\n"
            "0\n"
            "700\n");
    }

    void onlyWhatHasChangedIsReadAgain() {
        makeUpstream(*here);
        const auto index = [&](const QString& folder) {
            const auto repository = Repository::open(here->path(folder)).value();
            return indexOf(repository, Snapshot().withCatalog(Catalog({repository})));
        };
        for (const QString folder : {"upstream.git", "author"})
            QCOMPARE(index(folder).recipesRead, 3);
        advanceUpstream(*here);
        for (const QString folder : {"upstream.git", "author"}) {
            QCOMPARE(index(folder).recipesRead, 1);
            QCOMPARE(index(folder).index->recipes().first().category, "tools");
            QCOMPARE(index(folder).index->recipes().last().category, "base");
        }
        VERIFY_SUCCESS(here->run("sed -i s/tools/fools/ .xdg/cache/cairn/recipes.sqlite"));
        QCOMPARE(index("author").recipesRead, 4);
    }

    void namesCanBeSearchedBeforeALongRead() {
        for (int number = 0; number < 201; ++number)
            here->add("lib" + QByteArray::number(number), "1");
        const auto repository = Repository::open(here->path()).value();
        const Snapshot snapshot = Snapshot().withCatalog(Catalog({repository}));
        QStringList found;
        const auto search = [&](const std::shared_ptr<const RecipeIndex>& names) {
            const RecipeIndex::Hits hits = RecipeIndex::search({names.get()}, {"lib200"}).first();
            found.append(QString("%1 after %2 reads")
                             .arg(hits.first().recipe->name)
                             .arg(snapshot.reader()->evaluations()));
        };
        indexOf(repository, snapshot, {.takeNames = search});
        indexOf(repository, snapshot, {.takeNames = search});
        QCOMPARE(found, QStringList{"lib200 after 0 reads"});
    }

    void uncommittedWorkIsNeverOverwritten_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("more");
        QTest::newRow("modified") << "l/lib/lib.patch" << "";
        QTest::newRow("staged") << "l/lib/lib.patch" << "git -C site add .";
        QTest::newRow("new") << "z/zlib/zlib-2.eb" << "";
        QTest::newRow("ignored") << "z/zlib/zlib-2.eb" << "echo '*2.eb' > site/.git/info/exclude";
    }

    void uncommittedWorkIsNeverOverwritten() {
        QFETCH(QString, path);
        QFETCH(QString, more);
        cloneAsSite();
        here->write("site/" + path, "mine");
        const Outcome refused = here->run(more + "\ncairn repo fetch --fast-forward");
        VERIFY_HAS(refused.err, "would overwrite uncommitted work in " + path);
        QCOMPARE(refused.status, 1);
        QCOMPARE(here->read("site/" + path), "mine");
        VERIFY_HAS(out("cairn repo status"), "1 commit behind");
    }

    void otherWorkCountsInTheEffectAndOutlastsTheFastForward() {
        cloneAsSite();
        here->write("site/mine-1.eb", easyconfig("mine", "1", "dependencies = [('lib', '1')]"));
        const QJsonValue effect =
            here->run("cairn repo fetch --stack site/mine-1.eb --fast-forward --json")
                .json()["effect"];
        QCOMPARE(stringsOf(effect["rebuilt"]), (QStringList{"lib/1", "mine/1"}));
        QCOMPARE(here->read("site/l/lib/lib.patch"), "second\n");
        QCOMPARE(out("git -C site status --short"), "?? mine-1.eb");
    }

    void branchesThatHavePartedNeedAMerge() {
        cloneAsSite();
        VERIFY_HAS(out("echo > site/note; cairn repo commit site -m Mine; cairn repo fetch "
                       "--fast-forward"),
                   "main has 1 commit that origin/main lacks, so it needs a merge");
        QCOMPARE(here->read("site/l/lib/lib.patch"), "first\n");
    }

    void aCommitTakesOnlyItsOwnPaths() {
        cloneAsSite();
        VERIFY_SUCCESS(here->run(R"(cd site; echo 1 > staged; git add staged; echo 2 > 'nöw [1]*.eb'
            unset GIT_AUTHOR_NAME; chmod +x nöw*; rm z/zlib/zlib-1.eb; echo 3 >> l/lib/lib.patch
            cairn repo commit site 'nöw [1]*.eb' z/zlib/zlib-1.eb -m 'Für # zwei'; git fsck)"));
        QCOMPARE(
            out("git -C site -c core.quotePath=false show --summary --format='%an %s'"),
            "Ada Für # zwei create mode 100755 nöw [1]*.eb delete mode 100644 z/zlib/zlib-1.eb");
        QCOMPARE(out("git -C site status --short"), "M l/lib/lib.patch A staged");
        VERIFY_HAS(out("cairn repo discard site '*'"), "* has no uncommitted change");
        VERIFY_HAS(out("cairn repo commit site -m ' '"), "needs a message");
        QCOMPARE(out("cairn repo discard site staged l/lib/lib.patch; git -C site status --short"),
                 "");
        VERIFY_HAS(out("cairn repo commit site -m Nothing"), "no uncommitted changes");
    }

    void aFolderInsideAWorkTreeSeesOnlyItself() {
        cloneAsSite();
        VERIFY_SUCCESS(here->run("echo >> site/l/lib/lib.patch; echo >> site/a/app/app-1.eb; mkdir "
                                 "site/ll; echo > site/ll/x"));
        QCOMPARE(out("cairn repo status --repo site/l"),
                 "site/l: main, level with origin/main modified lib/lib.patch");
        VERIFY_SUCCESS(here->run("cairn repo commit site/l -m Patch --repo site/l"));
        QCOMPARE(out("git -C site status --short"), "M a/app/app-1.eb ?? ll/");
    }

    void aNewRepositoryHasNoCommitsYet() {
        QCOMPARE(out("git init -q fresh; cairn repo status --repo fresh"), "fresh: no commits yet");
    }

    void theHistoryIsGits() {
        makeUpstream(*here);
        VERIFY_SUCCESS(here->run(R"(cd author; f=a/app/app-1.eb; n=0
            step() { GIT_COMMITTER_DATE="$((4000000000 + ++n)) +0000" git "$@" -qm "step $n"; }
            git checkout -qb side; sed -i '1i# side' $f; step commit -a
            git checkout -qb dropped main; echo '# dropped' >> $f; step commit -a
            git checkout -q main; echo '# main' >> $f; step commit -a
            step merge side; step merge -s ours dropped; echo > other; git add .; step commit)"));
        const QJsonArray commits =
            here->run("cairn repo log author/a/app/app-1.eb --json").json()["commits"].toArray();
        QCOMPARE(commits.size(), 5);
        QCOMPARE(mapped(commits, [](const QJsonValue& c) { return c["id"].toString(); }).join(' '),
                 out("git -C author log --format=%H -- a/app/app-1.eb"));
        VERIFY_HAS(out("cairn repo diff app-1.eb v1 origin/main --repo author"), "+moduleclass");
        VERIFY_HAS(out("cairn diff --text app-1.eb zlib-1.eb --repo author"), "+name = 'zlib'");
    }

    void aCopyBringsItsPatchesAndShadows() {
        makeUpstream(*here);
        makeSite(*here);
        VERIFY_SUCCESS(here->run("cairn repo add upstream.git; cairn repo copy lib-1.eb"));
        QCOMPARE(here->read("site/l/lib/lib.patch"), "first\n");
        QCOMPARE(out("cairn repo shadows"),
                 "site/l/lib/lib-1.eb hides upstream.git@HEAD:l/lib/lib-1.eb");
        VERIFY_HAS(out("cairn repo move site down; cairn repo shadows"),
                   "hides site/l/lib/lib-1.eb");
        VERIFY_HAS(out("echo >> site/l/lib/lib-1.eb; cairn repo copy lib-1.eb"),
                   "says something else");

        here->write("others/packages/p/package.py", "class P(Package):\n    version('1')\n");
        here->write("others/packages/p/fixes/one.patch", "one");
        VERIFY_SUCCESS(here->run("cairn repo add others; cairn repo copy p"));
        QCOMPARE(here->read("site/packages/p/fixes/one.patch"), "one");
    }

    void whatIsMissingComesBackFromATag() {
        makeUpstream(*here);
        makeSite(*here);
        here->write("x/new-1.eb",
                    easyconfig("new", "1", "dependencies = [('old', '1'), ('never', '1')]"));
        const Outcome restored =
            here->run("cairn repo add upstream.git; cairn repo restore x/new-1.eb");
        VERIFY_HAS(restored.err, "1 recipe from v1.");
        QCOMPARE(restored.status, 1);
        QCOMPARE(here->read("site/o/old/old.patch"), "old\n");
        VERIFY_SUCCESS(
            here->run("sed -i \"s/, ('never', '1')//\" x/new-1.eb; cairn resolve x/new-1.eb"));
    }

    void aPresetNamesUpstream() {
        makeUpstream(*here);
        here->write(".xdg/config/git/config",
                    "[url \"file://" + here->path("upstream.git").toUtf8() +
                        "\"]\ninsteadOf = " + RepositoryPreset::all().first().url.toUtf8());
        // Should the rewriting fail, the proxy keeps the clone on this machine.
        const QString add = "https_proxy=$proxy cairn repo add easybuild";
        VERIFY_HAS(withGitServer(*here, "mkdir easybuild; " + add).out, here->path("easybuild"));
        VERIFY_HAS(withGitServer(*here, "cairn repo remove easybuild; rmdir easybuild; " + add +
                                            "; cairn list app")
                       .out,
                   "app-1.eb");
    }

    void httpsVerifiesAsksAndUsesTheProxy() {
        makeUpstream(*here);
        VERIFY_HAS(withGitServer(*here, "GIT_SSL_CAINFO= cairn repo add $url").err,
                   "GIT_SSL_CAINFO");
        VERIFY_HAS(withGitServer(*here, "PASSWORD=wrong cairn repo add $url").err,
                   "password were refused");
        const QString leaky =
            withGitServer(*here, "cairn repo add https://ada:secret@localhost:$https/none.git").err;
        VERIFY_HAS(leaky, "Cannot clone https://localhost");
        QCOMPARE(out("ls .xdg/data/cairn/repositories"), "");
        const Outcome fetched = withGitServer(*here, R"(export https_proxy=$proxy
            cairn repo add $url; git -C author commit -qm More --allow-empty; git -C author push -q
            cairn repo fetch)");
        VERIFY_HAS(fetched.text(), "1 commit behind");
        VERIFY_HAS(here->read("proxy.log"), "localhost:");
    }

    void aSilentServerCanBeCancelled() {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        qputenv("no_proxy", "*");
        std::stop_source stop;
        auto cloning = std::async(std::launch::async, cloneRepository,
                                  "http://127.0.0.1:" + QString::number(server.serverPort()) + "/r",
                                  here->path("r"), Checkout::None, Transfer{stop.get_token()});
        QVERIFY(server.waitForNewConnection(60'000));
        QTest::qWait(200);
        stop.request_stop();
        QVERIFY(cloning.wait_for(std::chrono::minutes(1)) == std::future_status::ready);
        QCOMPARE(cloning.get().error().code, "cancelled");
        QVERIFY(!here->has("r") && !here->has("r.part"));
    }

    void sshIsTheUsersOwn() {
        makeUpstream(*here);
        const Cluster cluster;
        qputenv("ODD", "it's$x!.git");
        VERIFY_SUCCESS(here->run(R"(cp -r upstream.git "$CLUSTER/home/$ODD"
            chown -R --reference="$CLUSTER/home" "$CLUSTER/home"
            cairn repo add --name one "cluster:$ODD"; cairn repo fetch one)"));
        VERIFY_HAS(out("cairn repo add cluster:none.git"),
                   "does not appear to be a git repository");
        VERIFY_HAS(out("cairn repo add cluster:-x"), "for an option");
        VERIFY_HAS(out("cairn repo add ssh://%2Dx@cluster/site"), "for an option");
        VERIFY_HAS(
            out("cp $CLUSTER/user_key key; sed -i /Identity/d $CLUSTER/ssh_config; ssh-agent "
                "bash -c 'ssh-add key; cairn repo add --name two ssh://cluster/~/$ODD'"),
            "repositories/two");
        VERIFY_HAS(
            out("sed -i \"s|ssh-ed25519.*|$(cat $CLUSTER/user_key.pub)|\" $CLUSTER/known_hosts;"
                "cairn repo fetch one"),
            "Host key verification failed");
    }
};

CAIRN_SUITE(GitTest)

} // namespace cairn::test

#include "git_test.moc"
