#include "core/base/lists.h"
#include "core/model/table.h"
#include "core/workspace/queries/editing.h"
#include "tests/core/spack/package_suite.h"

namespace cairn::test {

class RecipeFormTest : public PackageSuite {
    Q_OBJECT

    /// The text after each KEY=VALUE of `settings`, or else the first refusal.
    static QString afterSetting(const QStringList& settings, const RecipeFile& file,
                                QByteArray bytes, const Snapshot& snapshot) {
        for (const QString& setting : settings) {
            const auto edits = editsFor(snapshot.withDraft(file, bytes), file,
                                        setting.section('=', 0, 0), setting.section('=', 1));
            if (!edits)
                return edits.error().message;
            bytes = applied(bytes, *edits);
        }
        return QString::fromLatin1(bytes);
    }

    /// The cells of each row, with a computed cell in brackets.
    QStringList rowsOf(const RecipeFile& file, const QString& title) const {
        const Form form = formIn(snapshot(), {file});
        const auto shown = [](const Table::Cell& cell) {
            return cell.computed ? QString('[' + cell.value + ']') : cell.value;
        };
        return mapped(findBy(form, &OptionGroup::title, title)->table->rows,
                      [&](const Table::Row& row) { return mapped(row.cells, shown).join('|'); });
    }

    static void row(const char* settings, const QByteArray& before, const QByteArray& after) {
        QTest::addRow("%s in %s", QByteArray(settings).simplified().constData(),
                      before.simplified().left(60).constData())
            << QString(settings).split(" & ") << before << after;
    }

    static void addColumns() {
        QTest::addColumn<QStringList>("settings");
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
    }

    static void addVersionRows() {
        const QByteArray sum(64, 'a');
        row("versions.1.10=auto", "version('main')\n\nversion('2')\n# Old\nversion('1.9')",
            "version('main')\n\nversion('2')\nversion('1.10')\n# Old\nversion('1.9')");
        row("versions.3=auto", "version('main')\n\nversion('2')",
            "version('main')\n\nversion('3')\nversion('2')");
        row("versions.3=auto", "version(\"1\")\nversion(\"2\")",
            "version(\"1\")\nversion(\"2\")\nversion(\"3\")");
        row("versions.3=auto", "with default_args(deprecated=True):\n  version('2')",
            "version('3')\nwith default_args(deprecated=True):\n  version('2')");
        row("versions.2=auto", "version('2', preferred=True)", "version('2', preferred=True)");
        row("versions.2=" + sum, "version('2', md5='00')", "version('2', sha256='" + sum + "')");
        row("versions.#1.sha256=" + sum, "version('2', '00')", "version('2', '" + sum + "')");
        row("versions.1.2.tag=v1.2 & versions.1.2.preferred=true", "version(\n  '1.2',  # Ours\n)",
            "version(\n  '1.2',  # Ours\n  tag='v1.2',\n  preferred=True,\n)");
        row("versions.2.deprecated=false", "with default_args(deprecated=True):\n  version('2')",
            "with default_args(deprecated=True):\n  version('2', deprecated=False)");
        row("versions.2=", "version('2')  # Ours\nversion('1')", "# Ours\nversion('1')");
    }

    static void addVariantRows() {
        row("variants.x=auto", "version('1')",
            "version('1')\nvariant('x', default=False, description='')");
        row("variants.x.default=a & variants.x.values=a, b", "variant('x', False)",
            "variant('x', 'a', values=('a', 'b'))");
        row("variants.x.values=a", "variant('x', 'a', values=('a', 'b', 'c'))",
            "variant('x', 'a', values=('a',))");
        row("variants.x.values=a", "variant('x', 'a', values=(('a'), 'b'))",
            "variant('x', 'a', values=(('a'), ))");
        row("variants.x.values=b,c", "variant('x', 'b', values=[\n  'a',\n  'b',  # B\n])",
            "variant('x', 'b', values=[\n  'b',\n  'c',  # B\n])");
        row("variants.x.values=b", "variant('x', 'b', values=[\n  'a',\n  'b',  # B\n])",
            "variant('x', 'b', values=[\n  'b',  # B\n])");
        row("variants.x.values=a,b", "variant('x', values=any_combination_of('a'))",
            "variant('x', values=any_combination_of('a', 'b'))");
        row("variants.x.description=it's \\ \"so\"", "variant('x', True, 'Old')",
            "variant('x', True, 'it\\'s \\\\ \"so\"')");
        row("variants.x.description=one more", "variant('x', True, ('one '  # Ours\n  'two'))",
            "variant('x', True, ('one '  # Ours\n  'more'))");
        row("variants.x.description=", "variant('x', 'a', 'Text', ('a', 'b'))",
            "variant('x', 'a', \"\", ('a', 'b'))");
    }

    static void addOtherRows() {
        row("dependencies.lib=build,run", "depends_on('a')\nwith when('@1'):\n  depends_on('b')",
            "depends_on('a')\ndepends_on('lib', type=('build', 'run'))\n"
            "with when('@1'):\n  depends_on('b')");
        row("dependencies.lib=auto & dependencies.lib=run & dependencies.lib=auto",
            "depends_on('lib')", "depends_on('lib')\ndepends_on('lib', type='run')");
        row("dependencies.lib std=17=auto", "version('1')\ndef f(self):\n  pass",
            "version('1')\ndepends_on('lib std=17')\ndef f(self):\n  pass");
        row("dependencies.lib.spec=lib@2:", "depends_on('lib@1', when=(1 != 2))",
            "depends_on('lib@2:', when=(1 != 2))");
        row("dependencies.lib.when=", "depends_on('lib', when=('@1'), type='run')",
            "depends_on('lib', type='run')");
        row("dependencies.lib=",
            "version('1')\nwith when('@1'):\n  if True:\n    depends_on(\n  'lib')",
            "version('1')");
        row("dependencies.lib=", "if True:\n  depends_on('lib')\nelse:\n  version('1')",
            "if True:\n  pass\nelse:\n  version('1')");
        row("conflicts.%gcc=auto & conflicts.#1.msg=No %1", "version('1')",
            "version('1')\nconflicts('%gcc', msg='No %1')");
        row("patches.a.patch=auto & patches.a.patch.level=0", "version('1')",
            "version('1')\npatch('a.patch', level=0)");
        row("provides.#1.spec=blas@1,2, lapack", "provides('blas', when='@1')",
            "provides('blas@1,2', 'lapack', when='@1')");
        row("url=u & homepage=h", "'''Text.'''\n\nversion('1')",
            "'''Text.'''\n\nhomepage = 'h'\nurl = 'u'\nversion('1')");
        row("git=", "git = 'a'\nversion('1')", "version('1')");
        row("url=c", "url = 'a'\nurl = \"b\"", "url = 'a'\nurl = \"c\"");
        row("url=", "url = 'a'\nurl = 'b'", "url = 'a'\nurl = ''");
        row("description=New\nwords\n\nhere", "'''Old\nwords\n'''", "'''New\nwords\n\nhere\n'''");
        row("description=A\n\"b\"", "version('1')", "\"\"\"A\n\\\"b\\\"\"\"\"\nversion('1')");
    }

private slots:
    void anEditChangesOnlyItsOwnBytes_data() {
        addColumns();
        addVersionRows();
        addVariantRows();
        addOtherRows();
    }

    void anEditChangesOnlyItsOwnBytes() {
        QFETCH(QStringList, settings);
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        const RecipeFile file = add("app", "pass");
        const Snapshot now = snapshot();
        for (const bool isFromWindows : {false, true}) {
            const auto textWith = [&](const QByteArray& body) {
                QByteArray bytes = "# Größe\n" + here->read(add("app", body).path);
                bytes.replace("\n    \n", "\n\n");
                return isFromWindows ? bytes.replace("\n", "\r\n").prepend("\xef\xbb\xbf") : bytes;
            };
            QCOMPARE(afterSetting(settings, file, textWith(before), now),
                     QString::fromLatin1(textWith(after)));
        }
    }

    void aBadValueIsRefused_data() {
        addColumns();
        row("dependencies.lens when +wide=auto", "pass", "is not a spec");
        row("dependencies.+wide=auto", "pass", "names no package");
        row("dependencies.lib=compile", "pass", "cannot be a type");
        row("dependencies.lib.when=cuda", "depends_on('lib')", "Write +cuda for a variant");
        row("dependencies.lib.when=@1", "depends_on('lib', when=1 != 2)", "computes this value");
        row("dependencies.lib=", "depends_on('lib@1')\ndepends_on('lib@2')",
            "dependencies.#1, dependencies.#2");
        row("dependencies.#1.spec=a", "for name in 'b':\n  depends_on(name)", "from a loop");
        row("dependencies.#1.kind=run", "depends_on('lib')", "The fields are spec, type, when");
        row("versions.1\"); exit(\"=auto", "pass", "cannot be a version");
        row("versions.2.version=1", "version('2')\nversion('1')", "already has version 1");
        row("versions.2.commit=abc", "version('2')", "cannot be a commit");
        row("variants.x.default=c", "variant('x', 'a', values=('a', 'b'))", "Add it to the values");
        row("variants.x.values=b", "variant('x', 'a', values=('a', 'b'))", "Change the default");
        row("variants.x.default=a,b", "variant('x', 'a', values=('a', 'b'))", "several defaults");
        row("conflicts.target=aarch64:", "pass", "give the value auto");
        row("patches.https://example.org/a.patch=auto", "pass", "needs a sha256");
        row("url=a", "@property\ndef url(self):\n  return 'b'", "computes its url");
    }

    void aBadValueIsRefused() {
        QFETCH(QStringList, settings);
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        const RecipeFile file = add("app", before);
        VERIFY_HAS(afterSetting(settings, file, here->read(file.path), snapshot()), after);
    }

    void blocksLoopsAndBasesAreShownForWhatTheyAre() {
        const RecipeFile app = add("app",
                                   "version('1')\ndepends_on('a', when='@' + '1')\n"
                                   "for name in 'bc':\n  depends_on(name, type='run')\n"
                                   "with when('+cuda'), default_args(type='build'):\n"
                                   "  depends_on('d', when='@1')",
                                   "BundlePackage, CudaPackage");
        QCOMPARE(rowsOf(app, "Dependencies"), (QStringList{"a||[@1]|[]", "d|build|@1|[+cuda]",
                                                           "[b]|[run]|[]|[]", "[c]|[run]|[]|[]"}));
        QVERIFY(rowsOf(app, "Variants").contains("[cuda]|[false]|[]|[]"));
    }

    void theRecipeAndTheChoicesAreSeparateGroups() {
        const RecipeFile app = add("app", "version('1')\nvariant('git', default=False)");
        const Snapshot now = snapshot();
        for (const OptionGroup& group : formIn(now, {app})) {
            for (const Option& option :
                 filtered(optionsOf(group), std::not_fn(&Option::computed))) {
                const auto change = changeFor(now, {app}, option.key, option.value);
                QCOMPARE(change.value().file == app, group.scope == OptionGroup::Scope::Recipe);
            }
        }
        QVERIFY(changeFor(now, {RecipeFile::typed("app")}, "git", "true")->file.isSpec);
    }
};

CAIRN_SUITE(RecipeFormTest)

} // namespace cairn::test

#include "recipe_form_test.moc"
