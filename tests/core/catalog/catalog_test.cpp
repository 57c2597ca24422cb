#include "core/base/lists.h"
#include "core/catalog/catalog.h"
#include "core/catalog/dependents.h"
#include "core/catalog/recipe_index.h"
#include "tests/support/test.h"

namespace cairn::test {

class CatalogTest : public Suite {
    Q_OBJECT

    std::shared_ptr<const Repository> open(const QString& folder,
                                           const QString& revision = {}) const {
        return Repository::open(here->path(folder), revision).value();
    }

    static QByteArray contentsOf(const RecipeSource& source, const QList<RecipeFile>& files) {
        return mapped(files, [&](const RecipeFile& f) { return source.read(f).value(); }).join(' ');
    }

    static Recipe recipe(const QString& name, const QString& version) {
        return {.file = {"/site", {}, name + '-' + version + ".eb"},
                .name = name,
                .version = version,
                .module = name + '/' + version,
                .provides = {name}};
    }

    static QList<Recipe> searchable() {
        QList<Recipe> recipes{recipe("zlib", "1.9"), recipe("zlib", "1.10"), recipe("zlib-ng", "2"),
                              recipe("bzlib", "1"),  recipe("pigz", "2"),    recipe("SciPy", "1")};
        recipes[0].toolchain = "GCC/12";
        recipes[4].description = "Compresses with zlib.";
        recipes[4].category = "tools";
        recipes[5].extensions = "numpy 1.26.4\npandas 2.2";
        return recipes;
    }

    static QString modulesOf(const RecipeIndex::Hits& hits) {
        return mapped(hits, [](const auto& hit) { return hit.recipe->module; }).join(' ');
    }

private slots:
    void theFirstRepositoryTakesPrecedence() {
        for (const QByteArray folder : {"first", "second", "third"})
            here->write(folder + "/a-1.eb", folder);
        Catalog catalog({open("second")});
        catalog.append(open("third"));
        QVERIFY(!catalog.replace(open("first")));
        catalog.prepend(open("first"));
        QCOMPARE(contentsOf(catalog, catalog.filesNamed("a-1.eb")), "first second third");

        here->write("second/a-2.eb", "new");
        QVERIFY(catalog.filesNamed("a-2.eb").isEmpty());
        QVERIFY(catalog.replace(open("second")));
        QCOMPARE(contentsOf(catalog, catalog.filesStartingWith("a-")), "first second new third");
    }

    void aSettledFileGetsANewIdWhenItChanges() {
        const RecipeFile file = here->write("a-1.eb", "one");
        VERIFY_SUCCESS(here->run("touch -d 2020-01-01 a-1.eb; sleep 2.1"));
        const auto idByGit = [&] { return here->run("git hash-object a-1.eb").out.trimmed(); };
        QCOMPARE(Catalog().contentId(file).value().toHex(), idByGit());
        QCOMPARE(Catalog().contentId(file).value().toHex(), idByGit());
        // The inode, the size and the time of modification all stay the same.
        VERIFY_SUCCESS(here->run("printf two >a-1.eb; touch -d 2020-01-01 a-1.eb; sleep 2.1"));
        QCOMPARE(Catalog().contentId(file).value().toHex(), idByGit());
    }

    void aDraftStandsForItsFileInOneCatalogOnly() {
        const RecipeFile saved = here->write("site/a-1.eb", "saved");
        const Catalog catalog({open("site")});
        const auto edited = catalog.withDraft(saved, "edited");
        QCOMPARE(contentsOf(*edited, edited->filesNamed("a-1.eb")), "edited");
        QCOMPARE(edited->drafts(), QList{saved});
        QVERIFY(edited->contentId(saved).value() != catalog.contentId(saved).value());
        QCOMPARE(catalog.read(saved).value(), "saved");

        const RecipeFile unwritten = here->file("elsewhere/a-1.eb");
        const auto added = catalog.withDraft(unwritten, "new");
        QCOMPARE(contentsOf(*added, added->filesNamed("a-1.eb")), "new saved");
        QVERIFY(added->contains(unwritten) && !catalog.contains(unwritten));
    }

    void anIdLeadsBackToItsFile() {
        here->write("site/a/a-1.eb", "committed");
        VERIFY_SUCCESS(here->run("cd site; git init -q; git add .; git commit -qm A; git tag v1"));
        const RecipeFile onDisk = here->write("site/a/a-1.eb", "changed");
        const Catalog atTag({open("site", "v1")});
        const RecipeFile tagged = atTag.fileWithId(here->path("site") + "@v1:a/a-1.eb");
        QCOMPARE(tagged.path, "a/a-1.eb");
        QCOMPARE(contentsOf(atTag, {tagged, atTag.fileWithId(onDisk.id())}), "committed changed");

        const Catalog workTree({open("site")});
        QCOMPARE(workTree.fileWithId(onDisk.id()).root, here->path("site"));
        const RecipeFile inCommit{tagged.root, atTag.commitOf(tagged), tagged.path};
        QCOMPARE(workTree.read(workTree.fileWithId(inCommit.id())).value(), "committed");
        QVERIFY(workTree.fileWithId(RecipeFile::typed("zlib@1 +pic").id()).isSpec);
        QCOMPARE(Catalog().read(tagged).error().code, "unreadable-file");
    }

    void aSearchPutsTheBestNamesFirstAndObeysFilters() {
        const RecipeIndex index(searchable(), {{"GCC/12", "2023a"}});
        const auto found = [&](const Query& query) {
            return modulesOf(RecipeIndex::search({&index}, query).first());
        };
        QCOMPARE(found({"ZLIB"}), "zlib/1.10 zlib/1.9 zlib-ng/2 bzlib/1 pigz/2");
        QCOMPARE(found({"zlib compresses"}), "pigz/2");
        QCOMPARE(found({.words = "zlib", .generation = "2023a"}), "zlib/1.9");
        QCOMPARE(found({.category = "tools"}), "pigz/2");
        QCOMPARE(found({.modules = QSet<QString>{"bzlib/1"}}), "bzlib/1");
        QCOMPARE(found({.modules = QSet<QString>()}), "");
        const RecipeIndex::Hits hits = RecipeIndex::search({&index}, {"pand"}).first();
        QCOMPARE(modulesOf(hits), "SciPy/1");
        QCOMPARE(RecipeIndex::matchingExtension(hits.first(), "pand"), "pandas 2.2");
    }

    void aFileNameStandsInForItsRecipe() {
        const auto guess = [](const QString& path) {
            const Recipe guessed = guessedFromName({"/site", {}, path});
            return QStringList{guessed.name, guessed.version, guessed.flavour}.join('|');
        };
        QCOMPARE(guess("zlib-ng-2.1-GCC-12.eb"), "zlib-ng|2.1|GCC-12");
        QCOMPARE(guess("x/x-264/x-264-beta.eb"), "x-264|beta|");
        QCOMPARE(guess("plain.eb"), "plain||");
        QCOMPARE(guess("packages/_3d_viewer/package.py"), "3d-viewer||");
    }

    void aTypoIsForgivenOnlyIfNoIndexHasTheWord() {
        const RecipeIndex index(searchable());
        const RecipeIndex other({recipe("scipi", "3")});
        QCOMPARE(modulesOf(RecipeIndex::search({&index}, {"scipi"}).first()), "SciPy/1");
        QCOMPARE(mapped(RecipeIndex::search({&index, &other}, {"scipi"}), modulesOf),
                 (QStringList{"", "scipi/3"}));
    }

    void dependentsComeNearestFirstDespiteCyclesAndShadowedRecipes() {
        Dependents dependents;
        const auto add = [&](const QString& name, const QStringList& needs) {
            Recipe added = recipe(name, "1");
            added.needs = needs;
            dependents.add(added);
        };
        add("app", {"lib"});
        add("lib", {"zlib"});
        add("zlib", {"app"});
        add("tool", {});
        add("tool", {"zlib"});
        const auto paths = mapped(dependents.of(recipe("zlib", "1")), [](const auto& dependent) {
            return QString(dependent.file.name() + ':' + dependent.through);
        });
        QCOMPARE(paths, (QStringList{"lib-1.eb:", "app-1.eb:lib-1.eb"}));
    }
};

CAIRN_SUITE(CatalogTest)

} // namespace cairn::test

#include "catalog_test.moc"
