#include "core/easybuild/site/settings.h"
#include "tests/support/stand_in_tool.h"
#include "tests/support/test.h"

namespace cairn::test {

class SiteSettingsTest : public Suite {
    Q_OBJECT

    /// The host's eb gives its version, and prints these lines as its settings.
    Outcome withSettings(const QByteArray& version, const QByteArray& lines,
                         const QString& script) {
        here->write("bin/settings", "installpath (D) = /nowhere\n" + lines + '\n');
        here->write("bin/eb", "#!/bin/sh\n[ $1 != --version ] || exec echo This is EasyBuild " +
                                  version + "\ncat ${0%/*}/settings\n");
        return here->run("chmod +x bin/eb; PATH=$PWD/bin:$PATH\n" + script);
    }

    void addProgramThatNotesItsFlags(const QByteArray& more) {
        here->add("GCCcore", "system", {}, "system", "SystemCompiler");
        here->write("main.c", "int main(void) { return 0; }\n");
        here->add("app", "1", R"(sources = [{'filename': 'main.c', 'extract_cmd': 'cp %s .'}]
cmds_map = [('.*', 'echo "$OPTFLAGS" > flags; $CC %(source)s -o app')]
files_to_copy = ['flags', 'app']
sanity_check_paths = {'files': ['app'], 'dirs': []}
)" + more,
                  "GCCcore/system", "CmdCp");
    }

private slots:
    void optarchIsReadAsEbPrintsIt_data() {
        QTest::addColumn<QByteArray>("printed");
        QTest::addColumn<QByteArray>("options");
        QTest::addColumn<QString>("flags");
        const auto row = [](const char* printed, const char* options, const char* flags) {
            QTest::addRow("%s %s", printed, options)
                << QByteArray(printed) << QByteArray(options) << flags;
        };
        row("{'GCC': '-DOURS', 'Intel': 'xHost'}", "{}", " -DOURS");
        row("{'GCC': 'DWIDE', 'GCCcore': 'DCORE'}", "{}", " -DCORE");
        row("{'GCC': ''}", "{}", "");
        row("''", "{}", "");
        row("GENERIC", "{'optarch': 'DOWN'}", " -DOWN");
        row("{'GCC': 'GENERIC'}", "{'optarch': False}", "");
    }

    void optarchIsReadAsEbPrintsIt() {
        QFETCH(QByteArray, printed);
        QFETCH(QByteArray, options);
        QFETCH(QString, flags);
        addProgramThatNotesItsFlags("toolchainopts = " + options);
        const Outcome outcome = withSettings(
            "5.1.0", "optarch (E) = " + printed,
            "cairn build app-1-GCCcore-system.eb --prefix apps; cat apps/software/app/*/flags");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "-O2 -ftree-vectorize" + flags + '\n');
    }

    void eachVersionOfEbHasItsOwnDefaults() {
        addProgramThatNotesItsFlags({});
        const QString script = R"(rm -rf apps; cairn build app-1-GCCcore-system.eb --prefix apps
            readelf -d apps/software/app/*/app | grep -c RPATH || true
            grep -c depends_on apps/modules/all/app/* || true)";
        QCOMPARE(withSettings("5.1.0", "", script).out, "1\n1\n");
        QCOMPARE(withSettings("4.9.4", "", script).out, "0\n0\n");
        QCOMPARE(withSettings("4.9.4", "rpath (F) = True", script).out, "1\n0\n");
    }

    void valuesOfEveryKindAreRead() {
        const Outcome outcome = withSettings("5.1.0",
                                             "extra-source-urls (E) = ('file:///a', 'file:///b')\n"
                                             "hide-deps (F) = a, b,\nc\n"
                                             "hooks (E) = ''\n"
                                             "include-toolchains (E) = /site/gcc.py",
                                             "cairn host test");
        VERIFY_HAS(outcome.out, "file:///a|file:///b (honoured)");
        VERIFY_HAS(outcome.out, "a, b,\nc (honoured)");
        VERIFY_HAS(outcome.out, " (changes no install)");
        VERIFY_HAS(outcome.out, "/site/gcc.py (eb builds everything)");
    }

    void everyRefusedOrHarmlessSettingSaysWhy() {
        using namespace easybuild;
        QVERIFY(SettingRow::names().size() > 300);
        for (const QString& name : SettingRow::names()) {
            const SettingRow& row = *SettingRow::named(name);
            if (row.support == EbSettingSupport::Refused ||
                row.support == EbSettingSupport::Harmless)
                QVERIFY2(row.why.endsWith('.'), qPrintable(name));
        }
        const easybuild::SiteEasyBuild site{.given = {{"job", "False"}, {"rpath", "False"}}};
        QCOMPARE(supportOf("job", "False", site), EbSettingSupport::Harmless);
        QCOMPARE(supportOf("job", "True", site), EbSettingSupport::Refused);
        QCOMPARE(supportOf("from-a-later-eb", "True", site), EbSettingSupport::Delegated);
        QCOMPARE(commandLineOptions(site), QStringList{"--disable-rpath"});
    }

    void anInstalledModuleOutlivesItsRecipe() {
        here->add("lib", "1");
        here->add("app", "1", "dependencies = [('lib', '1')]");
        const Outcome outcome = here->run(R"(cairn build lib-1.eb --prefix apps; rm lib-1.eb
            cairn check app-1.eb --prefix apps > /dev/null; ! cairn check app-1.eb > /dev/null || exit
            cairn build app-1.eb --prefix apps; cairn plan app-1.eb --prefix apps
            ! cairn uninstall lib/1 --prefix apps)");
        VERIFY_SUCCESS(outcome);
        VERIFY_HAS(outcome.out, "installed  lib/1    No repository has its recipe any more.");
    }

    void useExistingModulesPrefersWhatIsInstalled() {
        here->add("GCCcore", "1");
        here->add("GCC", "1", "dependencies = [('GCCcore', '1')]");
        here->add("lib", "1", {}, "GCCcore/1");
        here->add("lib", "1", {}, "GCC/1");
        here->add("app", "1", "dependencies = [('lib', '1')]", "GCC/1");
        const Outcome outcome = here->run(R"(cairn build lib-1-GCCcore-1.eb
            cairn resolve app-1-GCC-1.eb | grep lib
            cairn host add local eb_settings=use-existing-modules > /dev/null
            cairn resolve app-1-GCC-1.eb | grep lib; cairn build app-1-GCC-1.eb)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "lib/1-GCC-1\nlib/1-GCCcore-1\n");
    }

    void aSitesRecipeForAKnownToolchainDecidesItsHierarchy() {
        here->add("GCCcore", "1");
        here->add("intel-compilers", "3", "dependencies = [('GCCcore', '1')]");
        here->add("gompi", "7", "dependencies = [('intel-compilers', '3')]");
        here->add("lib", "1", {}, "GCCcore/1");
        here->add("app", "1", "dependencies = [('lib', '1')]", "gompi/7", "ConfigureMake");
        const Outcome outcome = here->run("cairn plan app-1-gompi-7.eb");
        VERIFY_HAS(outcome.out, "lib/1-GCCcore-1");
        VERIFY_HAS(outcome.out, "Cairn does not compile with the toolchain gompi.");
    }

    void theMetadataOfExternalModulesGivesTemplates() {
        here->write("meta.cfg", "\xef\xbb\xbf[vendor-python]\r\n  name = Python, numpy  # Both.\r\n"
                                "[vendor-python/9]\r\nversion = '3.11.7', 1.26\r\n");
        here->add("app", "1",
                  "versionsuffix = '-%(pyshortver)s'\n"
                  "dependencies = [('vendor-python/9', EXTERNAL_MODULE)]");
        const QString script =
            R"(cairn host add local eb_settings=external-modules-metadata=$PWD/met?.cfg
            cairn resolve app-1.eb)";
        VERIFY_HAS(here->run(script).out, "app/1-3.11\n");
        here->write("meta.cfg", "[vendor-python]\nname Python\n");
        VERIFY_HAS(here->run(script).err, "meta.cfg' [line 2]");
    }

    void ebsTemporaryFolderLeavesRoomForASocket() {
        addDelegated(*here, "app");
        here->write("note.sh", "for word; do case $word in --tmpdir=*) echo ${word#*=} > " +
                                   here->path("tmpdir").toUtf8() + "; esac; done\n");
        const Outcome outcome = here->run(withStandInEb(*here) + R"(
            sed -i "1r note.sh" bin/eb
            cairn build app-1.eb --prefix a-prefix-whose-name-alone-is-longer-than-a-socket-could-bear
            read -r folder < tmpdir; test ! -e $folder)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE_GT(here->read("tmpdir").size(), 1);
        QCOMPARE_LE(here->read("tmpdir").size() + 44, 107);
    }
};

CAIRN_SUITE(SiteSettingsTest)

} // namespace cairn::test

#include "site_settings_test.moc"
