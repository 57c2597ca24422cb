#include "core/base/lists.h"
#include "core/workspace/queries/editing.h"
#include "tests/support/test.h"

namespace cairn::test {

class EditingTest : public Suite {
    Q_OBJECT

    static QByteArray original() {
        return "# Maintenu par l'équipe\r\n"
               "name = 'app'\r\n"
               "description = \"Größe ≥ 2\"; version   =   \"1.0\"  # 1.0 is tested\r\n"
               "homepage = 'https://%s' % 'example.org'\r\n"
               "toolchain = {'version': '14', \"name\": \"GCC\"}\r\n"
               "toolchainopts = {'pic': True}\r\n"
               "dependencies = [\r\n"
               "    ('zlib', '1.2'),  # old\r\n"
               "    (\"CUDA\", \"12\", '-%(version)s', SYSTEM),\r\n"
               "    ('peer', version),\r\n"
               "]\r\n";
    }

    Result<QByteArray> edited(const QString& setting) {
        here->add("GCC", "14");
        here->add("zlib", "1.3", {}, "GCC/14");
        here->add("zlib", "1.4", {}, "GCC/15");
        here->add("M4", "1");
        const RecipeFile file = here->write("app.eb", original());
        const auto edits =
            editsFor(here->snapshot(), file, setting.section('=', 0, 0), setting.section('=', 1));
        return edits.transform([](const TextEdits& e) { return applied(original(), e); });
    }

private slots:
    void onlyTheValueChanges_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::newRow("version=1.1") << "\"1.0\"" << "\"1.1\"";
        QTest::newRow("name=it's\\") << "'app'" << R"('it\'s\\')";
        QTest::newRow("versionsuffix=-x") << "is tested\r\n"
                                          << "is tested\r\nversionsuffix = '-x'\r\n";
        QTest::newRow("toolchain=GCC/15") << "'14'" << "'15'";
        QTest::newRow("toolchain=foss/14") << "\"GCC\"" << "\"foss\"";
        QTest::newRow("toolchain=system") << "{'version': '14', \"name\": \"GCC\"}" << "SYSTEM";
        QTest::newRow("toolchainopts.pic=false") << "True" << "False";
        QTest::newRow("toolchainopts.pic=") << "'pic': True" << "";
        QTest::newRow("toolchainopts.cstd=c99") << "True" << "True, 'cstd': 'c99'";
        QTest::newRow("dependencies.CUDA=13") << "\"12\"" << "\"13\"";
        QTest::newRow("dependencies.CUDA=12,,") << ", '-%(version)s', SYSTEM" << "";
        QTest::newRow("dependencies.zlib=1.2,,GCCcore/14")
            << "'1.2'" << "'1.2', '', ('GCCcore', '14')";
        QTest::newRow("dependencies.zlib=auto") << "'1.2'" << "'1.3'";
        QTest::newRow("dependencies.zlib=") << "('zlib', '1.2'),  " << "";
        QTest::newRow("dependencies.peer=") << "    ('peer', version),\r\n" << "";
        QTest::newRow("dependencies.M4=auto") << "version),\r\n"
                                              << "version),\r\n    ('M4', '1', '', SYSTEM),\r\n";
        QTest::newRow("builddependencies.X=2")
            << "True}\r\n"
            << "True}\r\n\r\nbuilddependencies = [\r\n    ('X', '2'),\r\n]\r\n";
    }

    void onlyTheValueChanges() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QCOMPARE(original().count(from.toUtf8()), 1);
        QCOMPARE(edited(QTest::currentDataTag()).value_or("(refused)"),
                 original().replace(from.toUtf8(), to.toUtf8()));
    }

    void refusalsSayWhy_data() {
        QTest::addColumn<QString>("complaint");
        QTest::newRow("homepage=x") << "app.eb:4:12: error: The recipe computes homepage";
        QTest::newRow("dependencies.peer=2")
            << "app.eb:10:5: error: The recipe computes the version of peer";
        QTest::newRow("toolchain=foss") << "NAME/VERSION";
        QTest::newRow("toolchainopts.pci=true") << "Did you mean pic?";
        QTest::newRow("dependencies.none=auto") << "No repository has a recipe for none";
        QTest::newRow("version=") << "version must not be empty";
        QTest::newRow("colour=red") << "Cannot set colour";
    }

    void refusalsSayWhy() {
        QFETCH(QString, complaint);
        VERIFY_HAS(toText(edited(QTest::currentDataTag()).error_or(Problem())), complaint);
    }

    void whatOnlyOtherMachinesSetIsNotAddedAgain_data() {
        QTest::addColumn<QString>("statement");
        QTest::newRow("dependencies.zlib=1") << "dependencies = [('A', '1')]";
        QTest::newRow("toolchainopts.pic=true") << "toolchainopts = {'opt': True}";
        QTest::newRow("modextravars.A=b") << "modextravars = {'B': 'c'}";
        QTest::newRow("configopts=-a") << "configopts = '-b'";
    }

    void whatOnlyOtherMachinesSetIsNotAddedAgain() {
        QFETCH(QString, statement);
        const QString setting = QTest::currentDataTag();
        const RecipeFile file = here->write(
            "app.eb", easyconfig("app", "1", "if ARCH == 'none':\n    " + statement.toUtf8()));
        const auto edits =
            editsFor(here->snapshot(), file, setting.section('=', 0, 0), setting.section('=', 1));
        VERIFY_HAS(toText(edits.error_or(Problem())), "The recipe computes");
    }

    void theFormOffersWhatExists() {
        QVERIFY(edited("version=1.0"));
        const Form form = formIn(here->snapshot(), {here->file("app.eb")});
        QCOMPARE(
            mapped(findBy(form[0].options, &Option::key, "toolchain")->choices, &Choice::value),
            (QStringList{"system", "GCC/14"}));
        const Option& zlib = form[1].options[0];
        QCOMPARE(zlib.trouble, "no recipe");
        QCOMPARE(mapped(zlib.choices, &Choice::label),
                 (QStringList{"1.3-GCC-14", "The host's module zlib/" + zlib.value, "1.4-GCC-15"}));
        QCOMPARE(zlib.choices[0].blockedReason, "");
        VERIFY_HAS(zlib.choices[2].blockedReason, "GCC/15, which is not part of GCC/14");
        QVERIFY(form[1].options[2].computed);
    }
};

CAIRN_SUITE(EditingTest)

} // namespace cairn::test

#include "editing_test.moc"
