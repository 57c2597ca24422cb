#include "tests/support/released_files.h"
#include "tests/support/test.h"

namespace cairn::test {

class FormatsTest : public Suite {
    Q_OBJECT

    QString run(const QString& script) { return here->run(script).text().simplified(); }

    static void addStoredFiles() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("command");
        const auto add = [](const char* file, const char* command) {
            QTest::newRow(file) << file << command;
        };
        add("stack.yaml.lock", "plan stack.yaml.lock");
        add("apps/.cairn/installs/kept-1.json", "installed");
        add("apps/.cairn/installs/kept-1.files", "verify kept/1");
        add("apps/.cairn/locks/killed-1.lock", "build killed-1.eb");
        add("apps/.cairn/pending/killed-1.json", "build killed-1.eb");
        add("apps/.cairn/runs/*/plan.json", "attach $(ls apps/.cairn/runs)");
        add("apps/software/.trash/*/entry.json", "restore gone/1");
    }

    void verifyRefusal(const QString& spoiling, const QString& report) {
        QFETCH(QString, file);
        QFETCH(QString, command);
        VERIFY_SUCCESS(layOutReleasedFiles(*here, 1));
        const Outcome outcome = here->run(spoiling + ' ' + file + "; cp " + file + " spoilt;" +
                                          "cairn " + command + " || cmp spoilt " + file);
        VERIFY_SUCCESS(outcome);
        VERIFY_HAS(outcome.text(), report);
        VERIFY_HAS(outcome.text(), file.section('/', -1));
    }

private slots:
    void theConfigurationOpens() {
        VERIFY_SUCCESS(layOutReleasedFiles(*here, 1));
        VERIFY_HAS(run("cairn host list"), "admin@login");
        VERIFY_HAS(run("cairn list kept"), "kept-1.eb A sample.");
    }

    void installsAreKnownVerifiedAndRestored() {
        VERIFY_SUCCESS(layOutReleasedFiles(*here, 1));
        VERIFY_HAS(run("cairn plan kept-1.eb"), "installed kept/1");
        VERIFY_SUCCESS(here->run("cairn verify kept/1 $(cairn installed | grep -o '^note/\\S*')"));
        VERIFY_SUCCESS(here->run("cairn restore gone/1; cairn verify gone/1"));
        VERIFY_HAS(run("cairn build stack.yaml.lock"), "Nothing to build");
    }

    void aRunIsFollowed() {
        VERIFY_SUCCESS(layOutReleasedFiles(*here, 1));
        VERIFY_HAS(run("cairn runs"), "3 installed");
        VERIFY_HAS(run("cairn log last gone-1"), "== install");
    }

    void aKilledRebuildIsTakenBack() {
        VERIFY_SUCCESS(layOutReleasedFiles(*here, 1));
        VERIFY_SUCCESS(here->run("WORD=again cairn build killed-1.eb; cairn verify killed/1"));
        QCOMPARE(here->read("apps/software/killed/1/data"), "old\n");
    }

    void aNewerFormatIsRefusedAndKept_data() { addStoredFiles(); }
    void aNewerFormatIsRefusedAndKept() {
        verifyRefusal(R"(sed -i 's/"format": 1/"format": 99/')", "A newer Cairn wrote");
    }

    void aDamagedFileIsNamedAndKept_data() { addStoredFiles(); }
    void aDamagedFileIsNamedAndKept() { verifyRefusal("truncate -s 40", "is damaged"); }

    void everyDamagedCacheIsRebuilt() {
        const QString script =
            "cairn list; cairn resolve $DEMO/demo-stack.yaml; cairn resolve $DEMO/spack.yaml";
        const QString sound = run(script);
        VERIFY_HAS(sound, "tally/1.0-GCC-demo");
        for (const QString damage : {"sed -i s/tally/tilly/g", "truncate -s -1", "truncate -s 99",
                                     "shred --exact", "truncate -s 0"})
            QCOMPARE(run("find .xdg/cache -type f -exec " + damage + " {} +;" + script), sound);
    }
};

CAIRN_SUITE(FormatsTest)

} // namespace cairn::test

#include "formats_test.moc"
