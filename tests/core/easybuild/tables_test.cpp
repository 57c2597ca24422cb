#include "core/base/lists.h"
#include "core/model/table.h"
#include "core/workspace/queries/editing.h"
#include "tests/support/test.h"

namespace cairn::test {

/// The tables of an easyconfig's form, and the parameters that have no field of their own.
class EasyconfigTablesTest : public Suite {
    Q_OBJECT

    /// <a> stands for a checksum of 64 a's.
    static QByteArray withDigests(QString text) {
        for (const QChar digit : QStringView(u"abcd"))
            text.replace('<' + QString(digit) + '>', QString(64, digit));
        return text.toUtf8();
    }

    static QByteArray original() {
        return easyconfig("app", "1", withDigests(R"(sources = ['app.zip']
patches = ['one.patch', 'two.patch']
checksums = ['<a>', {'one.patch': '<b>'}]
dependencies = [('zlib', '1')]
dependencies = [('zlib', '2')]
configopts = 'unused'
configopts = '--a '  # Needed.
configopts += "--b"
exts_list = [
    'base',
    ('data.table', '1.0', {
        'checksums': [{'data.table-0.9.tar.gz': '<c>'}],  # Tested.
        'modulename': False,
    }),
    (name, version),
]
exts_list += [("late", "3")]
modextravars = {'A': 'x'}
use_pip = True; skipsteps = ['test']
moduleclass = 'lib'
)"),
                          "system", "PythonBundle");
    }

    Result<QByteArray> edited(const QString& setting) {
        const RecipeFile file = here->write("app-1.eb", original());
        return applied(original(),
                       CAIRN_TRY(editsFor(here->snapshot(), file, setting.section('=', 0, 0),
                                          withDigests(setting.section('=', 1)))));
    }

private slots:
    void onlyTheValueChanges_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::newRow("dependencies.zlib=3") << "'2'" << "'3'";
        QTest::newRow("dependencies.M4=1") << "'2')" << "'2'), ('M4', '1')";
        QTest::newRow("configopts=--a --c") << "\"--b\"" << "\"--c\"";
        QTest::newRow("configopts.1=--x ") << "'--a '" << "'--x '";
        QTest::newRow("configopts.2=") << "configopts += \"--b\"\n" << "";
        QTest::newRow("exts_list.data.table.version=1.1") << "'1.0'" << "'1.1'";
        QTest::newRow("exts_list.2.checksum=<d>") << "0.9.tar.gz': '<c>'" << "1.0.tar.gz': '<d>'";
        QTest::newRow("exts_list.2.modulename=dt") << "False" << "'dt'";
        QTest::newRow("exts_list.2.modulename=") << "        'modulename': False,\n" << "";
        QTest::newRow("exts_list.2.patches=['a']") << "False,\n"
                                                   << "False,\n        'patches': ['a'],\n";
        QTest::newRow("exts_list.app.nosource=auto")
            << "version)" << "version, {\n        'nosource': True,\n    })";
        QTest::newRow("exts_list.late.checksum=<d>")
            << "\"3\"" << R"("3", {"checksums": [{'late-3.tar.gz': '<d>'}]})";
        QTest::newRow("exts_list.base.version=2") << "'base'" << "('base', '2')";
        QTest::newRow("exts_list.base=") << "    'base',\n" << "";
        QTest::newRow("exts_list.late.x 4=auto") << "\"3\")" << "\"3\"), ('late.x', '4')";
        QTest::newRow("checksums.1.checksum=") << "'<a>'" << "None";
        QTest::newRow("checksums.2.checksum=<d>") << "<b>" << "<d>";
        QTest::newRow("checksums.3.checksum=<d>") << "<b>'}" << "<b>'}, {'two.patch': '<d>'}";
        QTest::newRow("modextravars.B=it's") << "'x'" << R"('x', 'B': 'it\'s')";
        QTest::newRow("modextrapaths.PATH=sbin")
            << "\"3\")]\n"
            << "\"3\")]\n\nmodextrapaths = {\n    'PATH': 'sbin',\n}\n";
        QTest::newRow("parameters.sanity_pip_check=auto")
            << "\"3\")]\n"
            << "\"3\")]\n\nsanity_pip_check = False\n";
        QTest::newRow("use_pip=false") << "True" << "False";
        QTest::newRow("use_pip=") << "use_pip = True; " << "";
        QTest::newRow("skip_steps=[]") << "['test']" << "[]";
    }

    void onlyTheValueChanges() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QCOMPARE(original().count(withDigests(from)), 1);
        const auto after = edited(QTest::currentDataTag());
        QVERIFY2(after, qPrintable(after.error_or(Problem()).message));
        QCOMPARE(QString(*after), QString(original().replace(withDigests(from), withDigests(to))));
    }

    void refusalsSayWhy_data() {
        QTest::addColumn<QString>("complaint");
        QTest::newRow("exts_list.2.checksum=abc") << "64 hexadecimal digits";
        QTest::newRow("exts_list.2.version=1 2") << "A version is one word";
        QTest::newRow("exts_list.2.version=auto") << "does not pick the version of data.table";
        QTest::newRow("exts_list.2.verison=2") << "Did you mean version?";
        QTest::newRow("exts_list.app.version=2")
            << "app-1.eb:21:5: error: The recipe computes the version of app";
        QTest::newRow("exts_list.9.version=2") << "exts_list has no item 9";
        QTest::newRow("exts_list.late=auto") << "exts_list has late already";
        QTest::newRow("exts_list.base.checksum=<a>") << "Give base a version first";
        QTest::newRow("use_pip=maybe") << "use_pip is true or false";
        QTest::newRow("skipsteps=['a'") << "one Python literal";
        QTest::newRow("skipsteps=[]; name = 'other'") << "one Python literal";
        QTest::newRow("skipsteps=[nothing]") << "That would break the recipe";
        QTest::newRow("parameters.srcdir=auto") << "no such parameter of PythonBundle";
    }

    void refusalsSayWhy() {
        QFETCH(QString, complaint);
        VERIFY_HAS(toText(edited(QTest::currentDataTag()).error_or(Problem())), complaint);
    }

    void aChecksumForAnotherFileIsPointedOut() {
        const RecipeFile file = here->write("app-1.eb", original());
        const Form form = formIn(here->snapshot(), {file});
        const Table& table = *findBy(form, &OptionGroup::title, "Extensions")->table;
        QCOMPARE(mapped(table.rows, [](const Table::Row& row) { return row.cells[0].value; }),
                 (QStringList{"base", "data.table", "app", "late"}));
        VERIFY_HAS(table.rows[1].cells[2].trouble, "is for data.table-0.9.tar.gz");
        QCOMPARE(table.rows[1].location.line, 17);
        QCOMPARE(mapped(table.rows[1].details, &Option::key), {"exts_list.2.modulename"});
    }

    void aPatchTakesItsOwnChecksumAlongAndNotThatOfACrate() {
        here->add("app", "1", withDigests(R"(sources = ['app.zip']
crates = [('libc', '1')]
patches = ['one.patch']
checksums = ['<a>', '<b>', '<c>']
)"),
                  "system", "Cargo");
        VERIFY_SUCCESS(here->run("cairn set app-1.eb patches.1= --repo ."));
        VERIFY_HAS(here->read("app-1.eb"), withDigests("checksums = ['<a>', '<b>']"));
    }

    void theFirstSourceDoesNotTakeTheChecksumOfAPatch() {
        here->add("app", "1", withDigests("patches = ['one.patch']\nchecksums = ['<a>']\n"));
        VERIFY_SUCCESS(here->run("cairn set app-1.eb sources.app.zip=auto --repo ."));
        VERIFY_HAS(here->read("app-1.eb"), "sources = ['app.zip']");
        VERIFY_HAS(here->read("app-1.eb"), withDigests("checksums = [None, '<a>']"));
    }

    void onlyASourceBecomesAConstant() {
        here->add("app", "1", "sources = ['a', 'b']\nsanity_check_commands = ['a', HOME]\n");
        VERIFY_SUCCESS(here->run("cairn set app-1.eb sources.1=SOURCE_TAR_GZ sources.2=SYSTEM "
                                 "sanity_check_commands.1=ARCH sanity_check_commands.2=HOME "
                                 "--repo ."));
        VERIFY_HAS(here->read("app-1.eb"), "sources = [SOURCE_TAR_GZ, 'SYSTEM']");
        VERIFY_HAS(here->read("app-1.eb"), "sanity_check_commands = ['ARCH', HOME]");
    }

    void anEasyblockOfNoneTakesText() {
        here->add("app", "1", "easyblock = None\n");
        VERIFY_SUCCESS(here->run("cairn set app-1.eb easyblock=CMakeMake --repo ."));
        VERIFY_HAS(here->read("app-1.eb"), "easyblock = 'CMakeMake'");
    }

    void aListThatLosesAnItemIsComputed() {
        const RecipeFile file =
            here->add("app", "1", "exts_list = [('x', '1'), ('y', '2')]\ndel exts_list[0]\n");
        const auto edits = editsFor(here->snapshot(), file, "exts_list.y.version", "3");
        VERIFY_HAS(toText(edits.error_or(Problem())), "The recipe computes the version of y");
    }

    void eachEntryOfARepeatedDependencyHasAKey() {
        here->add("app", "1", "dependencies = [('zlib', '1'), ('zlib', '2')]\n");
        VERIFY_HAS(here->run("cairn options app-1.eb --repo .").out, "dependencies.zlib#2=2");
        VERIFY_SUCCESS(here->run("cairn set app-1.eb 'dependencies.zlib#2=3' --repo ."));
        VERIFY_HAS(here->read("app-1.eb"), "[('zlib', '1'), ('zlib', '3')]");
    }

    void anEasyblockOfItsOwnOffersWhatItsOtherRecipesSet() {
        here->add("app", "1", "with_magic = True\n", "system", "EB_app");
        here->add("app", "2", {}, "system", "EB_app");
        const Outcome listed = here->run("cairn options app-2.eb --repo . --json");
        VERIFY_HAS(listed.out, "parameters.with_magic");
        VERIFY_HAS(listed.out, "app-1.eb sets it.");
        VERIFY_SUCCESS(here->run("cairn set app-2.eb with_magic=false --repo ."));
        VERIFY_HAS(here->read("app-2.eb"), "with_magic = False");
    }

    void theCommandListsEveryCell() {
        here->write("app-1.eb", original());
        VERIFY_PRINTS(here->run("cairn options app-1.eb --repo . | grep '^exts_list.[34]'"),
                      "exts_list.3.name=app  # (computed)\n"
                      "exts_list.3.version=1  # (computed)\n"
                      "exts_list.3.checksum=  # app-1.tar.gz\n"
                      "exts_list.4.name=late\n"
                      "exts_list.4.version=3\n"
                      "exts_list.4.checksum=  # late-3.tar.gz\n");
    }
};

CAIRN_SUITE(EasyconfigTablesTest)

} // namespace cairn::test

#include "tables_test.moc"
