#include "core/base/lists.h"
#include "core/workspace/queries/editing.h"
#include "tests/support/generations.h"
#include "tests/support/test.h"

namespace cairn::test {

/// In each text, | stands for the cursor.
class AssistanceTest : public Suite {
    Q_OBJECT

    Cursor place(const QString& path, const QByteArray& text) {
        return {here->write(path, QByteArray(text).replace('|', "")), text.indexOf('|')};
    }

    Cursor inEasyconfig(const QByteArray& more) {
        addGenerations(*here);
        here->write("für.patch", "");
        return place("new-1-gompi-2.eb", easyconfig("new", "1.2", more, "gompi/2"));
    }

    Cursor inPackage(const QByteArray& more) {
        here->write("packages/lib/package.py", R"(class Lib(Package):
    """A library."""
    version("2.0")
    version("1.0")
    variant("shared", default=True, description="Shared libraries")
    variant("api", default="new", values=("new", "old"))
    provides("libapi")
)");
        here->write("packages/app/fix.patch", "");
        return place("packages/app/package.py", "class App(Package):\n    version('1')\n"
                                                "    variant('gui', default=False)\n" +
                                                    more + '\n');
    }

    void checkCompletions(const Cursor& cursor) {
        const QList<Completion> found = completionsAt(here->snapshot(), cursor);
        QTEST(mapped(found, &Completion::label).join(' '), "labels");
        QFETCH(QByteArray, result);
        if (!found.isEmpty())
            VERIFY_HAS(applied(here->read(cursor.file.path), {found.first().edit}), result);
    }

    static void addCompletions(const QList<std::tuple<const char*, QString, QByteArray>>& rows) {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("labels");
        QTest::addColumn<QByteArray>("result");
        for (const auto& [text, labels, result] : rows)
            QTest::newRow(text) << QByteArray(text) << labels << result;
    }

    void checkMeaning(const Cursor& cursor) {
        const HoverInfo meaning = hoverAt(here->snapshot(), cursor);
        QFETCH(QString, words);
        VERIFY_HAS(meaning.text, words);
        QCOMPARE(meaning.text.isEmpty(), words.isEmpty());
        QTEST(meaning.target ? meaning.target->title() : QString(), "target");
    }

    static void addMeanings(const QList<std::tuple<const char*, QString, QString>>& rows) {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("target");
        for (const auto& [text, words, target] : rows)
            QTest::newRow(text) << QByteArray(text) << words << target;
    }

private slots:
    void easyconfigsAreCompleted_data() {
        addCompletions({
            {"sanity_check_p|", "sanity_check_paths", "sanity_check_paths = "},
            {"homep|", "", ""},
            {"# %(ver|", "", ""},
            {"start_dir = 'ü%(version_major_|'", "version_major_minor version_major_minor_patch",
             "'ü%(version_major_minor)s'"},
            {"sources = [SOURCELOWER_TAR_G|]", "SOURCELOWER_TAR_GZ", "[SOURCELOWER_TAR_GZ]"},
            {"dependencies = [\n    ('Z|\n]", "zlib", "('zlib', '\n"},
            {"dependencies = [\n    ('comm|\n]", "", ""},
            {"dependencies = [\r\n    ('zlib', '|\r\n]", "2.9 2.0", "('zlib', '2.9'),\r\n"},
            {"builddependencies = [(\"CUDA\", \"12|.9\")]", "12.0",
             R"([("CUDA", "12.0", "", SYSTEM)])"},
            {"exts_list = [('z|')]", "", ""},
        });
    }

    void easyconfigsAreCompleted() {
        QFETCH(QByteArray, text);
        checkCompletions(inEasyconfig(text));
    }

    void packagesAreCompleted_data() {
        addCompletions({
            {"    dep|", "depends_on", "depends_on("},
            {"    depends_on('li|", "lib libapi", "depends_on('lib\n"},
            {"    depends_on('lib@|')", "2.0 1.0", "'lib@2.0'"},
            {"    depends_on('lib@1:+|')", "shared", "+shared'"},
            {"    depends_on('lib api=o|')", "old", "api=old'"},
            {"    depends_on('lib', when='+|", "gui", "when='+gui"},
            {"    conflicts('+gui ^lib~s|')", "shared", "^lib~shared'"},
        });
    }

    void packagesAreCompleted() {
        QFETCH(QByteArray, text);
        checkCompletions(inPackage(text));
    }

    void stacksAreCompletedAndExplained() {
        inEasyconfig({});
        inPackage({});
        const auto labels = [&](const QString& path, const QByteArray& text) {
            const Cursor cursor = place(path, text);
            return mapped(completionsAt(here->snapshot(), cursor), &Completion::label).join(' ');
        };
        QCOMPARE(labels("stack.yaml", "easyconfigs:\n  - openmpi-2|\n"), "OpenMPI-2-GCC-2.eb");
        QCOMPARE(labels("spack.yaml", "spack:\n  specs:\n  - app ^lib@1|\n"), "1.0");
        const Cursor entry = place("stack.yaml", "\xEF\xBB\xBF"
                                                 "easyconfigs:\r\n  - GC|C-1.eb\r\n");
        QCOMPARE(hoverAt(here->snapshot(), entry).target.value().name(), "GCC-1.eb");
    }

    void easyconfigsAreExplained_data() {
        addMeanings({
            {"configure_op|ts = ''", "after the configure command", ""},
            {"start_dir = '%(version_|major)s'", "%(version_major)s: 1", ""},
            {"start_dir = '%(py|ver)s'", "needs Python", ""},
            {"sources = [SOURCE_T|GZ]", "new-1.2.tgz", ""},
            {"dependencies = [('zlib', '2|.0')]", "A test.", "zlib-2.0-GCCcore-2.eb"},
            {"dependencies = [('zlib', '7|')]", "", ""},
            {"patches = ['f|ür.patch']", "für.patch", "für.patch"},
            {"# patc|hes = []", "", ""},
        });
    }

    void easyconfigsAreExplained() {
        QFETCH(QByteArray, text);
        checkMeaning(inEasyconfig(text));
    }

    void packagesAreExplained_data() {
        addMeanings({
            {"    depen|ds_on('lib')", "Needs another package", ""},
            {"    depends_on('l|ib@2:')", "A library.", "lib/package.py"},
            {"    depends_on('lib+sha|red')", "Shared libraries", ""},
            {"    depends_on('liba|pi')", "provided by lib", ""},
            {"    patch('fi|x.patch')", "fix.patch", "fix.patch"},
        });
    }

    void packagesAreExplained() {
        QFETCH(QByteArray, text);
        checkMeaning(inPackage(text));
    }

    void anEdgeKnowsTheLineThatHolds() {
        const RecipeFile file =
            inPackage("    depends_on('lib', when='+gui')\n    depends_on('libapi')|").file;
        const SharedAnalysis analysis = here->snapshot().analyse({file});
        const QList<Node> nodes = analysis->resolution().graph.nodes;
        QCOMPARE(mapped(nodes, &Node::name).join(' '), "lib app");
        QCOMPARE(analysis->declarationOf(nodes[1], nodes[0], {}).line, 5);
        QCOMPARE(here->run("cairn impact lib --repo .").out.simplified(),
                 "app/package.py directly");
    }

    void theCatalogIsFilteredAndSearchedForDependents() {
        inEasyconfig("exts_list = [('numpy', '1.26')]\nmoduleclass = 'bio'\n");
        const auto out = [&](const QString& command) {
            return here->run("cairn --repo . " + command).out.simplified();
        };
        QCOMPARE(out("list numpy"), "new-1-gompi-2.eb Has numpy 1.26");
        QCOMPARE(out("list --class bio"), "new-1-gompi-2.eb A test.");
        QCOMPARE(out("list mpi --generation GCCcore/1 | cut -d' ' -f1"),
                 "OpenMPI-1-GCC-1.eb app-1-gompi-1-CUDA-11.0.eb");
        QCOMPARE(out("impact zlib-2.0-GCCcore-2.eb"),
                 "OpenMPI-2-GCC-2.eb directly gompi-2.eb through OpenMPI-2-GCC-2.eb "
                 "new-1-gompi-2.eb through gompi-2.eb");
        QCOMPARE(out("impact zlib-2.9-GCCcore-2.eb"), "");
    }
};

CAIRN_SUITE(AssistanceTest)

} // namespace cairn::test

#include "assistance_test.moc"
