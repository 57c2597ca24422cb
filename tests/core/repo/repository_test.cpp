#include "core/base/lists.h"
#include "core/catalog/recipe_index.h"
#include "core/repo/diff.h"
#include "tests/support/test.h"

namespace cairn::test {

class RepositoryTest : public Suite {
    Q_OBJECT

    void makeHistory() {
        VERIFY_SUCCESS(here->run(R"(git init -q -b main tree; cd tree; mkdir -p a/app b
            echo one > a/app/app.eb; echo other > b/b.eb; git add .; git commit -qm 1; git tag v1.9
            echo two > a/app/app.eb; git commit -qam 2; git tag -am 2 v1.10
            echo three > a/app/app.eb; cp -r .git ../bare; git -C ../bare config core.bare true)"));
    }

    Catalog open(const QString& address) {
        const auto [folder, revision] = Repository::splitAddress(here->path(address));
        return Catalog({Repository::open(folder, revision).value()});
    }

    static QByteArray textOf(const Catalog& catalog, const QString& name) {
        return catalog.read(catalog.filesNamed(name).value(0)).value_or("(unreadable)");
    }

    void removeObject(const QString& name) {
        VERIFY_SUCCESS(here->run("cd bare; id=$(git rev-parse HEAD:" + name +
                                 "); rm -f objects/${id:0:2}/${id:2}"));
    }

private slots:
    void aBinaryFileIsNotMerged() {
        const MergeSide ours{"ours", QByteArray("a\0b", 3)};
        const auto merged = mergeTexts("a", ours, {"theirs", "a"}, OnConflict::Mark);
        QVERIFY(!merged);
        VERIFY_HAS(merged.error().message, "NUL");
    }

    void aStoredListingServesOnlyItsOwnTreeAndOnlyIfItIsWhole() {
        VERIFY_SUCCESS(here->run(R"(git init -q -b main tree; cd tree; mkdir a; touch a/{1..1000}.eb
            git add .; git commit -qm 1; git tag old; echo new > a/7.eb; git commit -qam 2)"));
        QCOMPARE(textOf(open("tree@main"), "7.eb"), "new\n");
        VERIFY_PRINTS(here->run("stat -c %a .xdg/cache/cairn/listings1/*"), "600\n");
        QCOMPARE(textOf(open("tree@old"), "7.eb"), "");
        QCOMPARE(textOf(open("tree@main"), "7.eb"), "new\n");
        VERIFY_SUCCESS(here->run("sed -i s,a/7.eb,a/x.eb, .xdg/cache/cairn/listings1/*"));
        QCOMPARE(textOf(open("tree@main"), "7.eb"), "new\n");
        // Without the tree of the folder, only the stored listing can name the file.
        VERIFY_SUCCESS(here->run(R"(cd tree; id=$(git rev-parse main:a)
            rm -f .git/objects/${id:0:2}/${id:2})"));
        QCOMPARE(textOf(open("tree@main"), "7.eb"), "new\n");
    }

    void aLargeRepositoryGoesOnReadingItsSubmodule() {
        VERIFY_SUCCESS(here->run(R"(git init -q part; cd part; echo inner > in.eb; git add .
            git commit -qm 1; git init -q -b main ../tree; cd ../tree; touch {1..1000}.eb
            git -c protocol.file.allow=always submodule -q add ../part; git add .; git commit -qm 1)"));
        for (int opening = 0; opening < 2; ++opening)
            QCOMPARE(textOf(open("tree@main"), "in.eb"), "inner\n");
    }

    void readsEachKind_data() {
        QTest::addColumn<QString>("address");
        QTest::addColumn<QString>("text");
        QTest::newRow("work tree") << "tree" << "three\n";
        QTest::newRow("work tree at a tag") << "tree@v1.9" << "one\n";
        QTest::newRow("folder of a work tree") << "tree/a@main" << "two\n";
        QTest::newRow("bare") << "bare" << "two\n";
        QTest::newRow("bare at an annotated tag") << "bare@v1.10" << "two\n";
        QTest::newRow("bare at an expression") << "bare@main~1" << "one\n";
    }

    void readsEachKind() {
        makeHistory();
        QFETCH(QString, address);
        QTEST(QString(textOf(open(address), "app.eb")), "text");
    }

    void listsBranchesAndThenTags() {
        makeHistory();
        QCOMPARE(Repository::revisionsOf(here->path("bare")),
                 (QStringList{"main", "v1.10", "v1.9"}));
        VERIFY_HAS(Repository::open(here->path("bare"), "mian").error().message,
                   "Did you mean main?");
    }

    void aMissingBlobCostsOneFile() {
        makeHistory();
        removeObject("b/b.eb");
        const Catalog catalog = open("bare");
        QCOMPARE(catalog.read(catalog.filesNamed("b.eb").first()).error().code, "missing-object");
        QCOMPARE(textOf(catalog, "app.eb"), "two\n");
    }

    void aMissingTreeCostsOneFolder() {
        makeHistory();
        removeObject("b");
        const Catalog catalog = open("bare");
        QCOMPARE(linesAndCodes(catalog.repositories().first()->problems()),
                 QStringList{"0: missing-object"});
        QCOMPARE(textOf(catalog, "app.eb"), "two\n");
    }

    void aFileHasTheSameIdOnDiskAndInGit() {
        makeHistory();
        const auto idIn = [](const Catalog& c) {
            return c.contentId(c.filesNamed("b.eb").first()).value();
        };
        QCOMPARE(idIn(open("tree")), idIn(open("bare")));
    }

    void theFirstRepositoryWins() {
        here->write("first@site/deep/down/x.eb", "first");
        here->write("second/x.eb", "second");
        Catalog catalog = open("second");
        catalog.prepend(open("first@site").repositories().first());
        QCOMPARE(textOf(catalog, "x.eb"), "first");
    }

    void searchPutsTheNameFirst() {
        const auto recipe = [](const QString& name, const QString& version,
                               const QString& description) {
            return Recipe{{"/", {}, name + '-' + version + ".eb"}, name, version, {}, description};
        };
        const RecipeIndex index({recipe("Abc", "1", "Uses MPI"), recipe("mpi4py", "1", ""),
                                 recipe("MPI", "1.9", ""), recipe("MPI", "1.10", ""),
                                 recipe("zlib", "1", "")});
        const auto names = [&](const QString& query) {
            return mapped(RecipeIndex::search({&index}, {query}).first(),
                          [](const RecipeIndex::Hit& hit) { return hit.recipe->file.name(); });
        };
        QCOMPARE(names("mpi"),
                 (QStringList{"MPI-1.10.eb", "MPI-1.9.eb", "mpi4py-1.eb", "Abc-1.eb"}));
        QCOMPARE(names(" 1.9  mpi"), QStringList{"MPI-1.9.eb"});
        QCOMPARE(names("zlbi"), QStringList{"zlib-1.eb"});
        QCOMPARE(names("m4py"), QStringList{"mpi4py-1.eb"});
        QCOMPARE(names("qqq"), QStringList());
    }
};

CAIRN_SUITE(RepositoryTest)

} // namespace cairn::test

#include "repository_test.moc"
