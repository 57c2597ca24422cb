#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cairn::test {

/// Each test moves recipes from GCCcore/1 to GCCcore/3.
class ToolchainMoveTest : public Suite {
    Q_OBJECT

    void addSuffixed(const QByteArray& name, const QByteArray& generation, const QByteArray& suffix,
                     const QByteArray& more) const {
        here->write(name + "-1-GCCcore-" + generation + suffix + ".eb",
                    easyconfig(name, "1", more, "GCCcore/" + generation));
    }

    /// Moves the recipes that have been added to a repository, and then moves the target.
    Outcome bump(const QString& words) const {
        for (const char* generation : {"1", "2", "3"})
            here->add("GCCcore", generation);
        return here->run("mkdir -p up new; mv *.eb up; cairn bump " + words +
                         " --toolchain GCCcore/3 --repo new --repo up --into new");
    }

    Outcome bumpStack(const QByteArrayList& entries, const QString& options = {}) const {
        here->write("s/stack.yaml", "easyconfigs: [" + entries.join(", ") + "]\n");
        return bump("s/stack.yaml " + options);
    }

    QString entries() const { return here->read("s/stack.yaml").mid(14).chopped(2); }
    QString written() const { return here->run("ls new | xargs").out.trimmed(); }

private slots:
    void aSuffixNamesWhatIsLoaded_data() {
        QTest::addColumn<QByteArray>("oldSuffix");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("newSuffix");
        QTest::addColumn<QByteArray>("newText");
        const auto row = [](const char* name, const char* from, const char* text, const char* to,
                            const char* newText) {
            QTest::newRow(name) << QByteArray(from) << QByteArray(text) << QString(to)
                                << QByteArray(newText);
        };
        row("a template", "-R-4.1.0",
            "versionsuffix = '-R-%(rver)s'\ndependencies = [('R', '4.1.0')]", "-R-4.2.5",
            "'-R-%(rver)s'");
        row("a short template", "-R-4.1",
            "versionsuffix = '-R-%(rshortver)s'\ndependencies = [('R', '4.1.0')]", "-R-4.2",
            "'-R-%(rshortver)s'");
        row("typed", "-R-4.1.0", "versionsuffix = '-R-4.1.0'\ndependencies = [('R', '4.1.0')]",
            "-R-4.2.5", "'-R-4.2.5'");
        row("typed and short", "-r4.1-x",
            "versionsuffix = '-r4.1-x'\ndependencies = [('R', '4.1.0')]", "-r4.2-x", "'-r4.2-x'");
        row("formatted from a variable", "-R-4.1.0",
            "local_r = '4.1.0'\nversionsuffix = '-R-%s' % local_r\ndependencies = [('R', local_r)]",
            "-R-4.2.5", "'-R-%s' % local_r");
        row("an indirect dependency", "-R-4.1.0",
            "versionsuffix = '-R-4.1.0'\ndependencies = [('cran', '1')]", "-R-4.2.5", "'-R-4.2.5'");
        row("CUDAcore", "-CUDA-11.4",
            "versionsuffix = '-CUDA-11.4'\ndependencies = [('CUDAcore', '11.4', '', True)]",
            "-CUDA-11.5", "('CUDAcore', '11.5', '', True)");
        row("software that is not loaded", "-CUDA-11.4", "versionsuffix = '-CUDA-11.4'",
            "-CUDA-11.4", "'-CUDA-11.4'");
    }

    void aSuffixNamesWhatIsLoaded() {
        QFETCH(QByteArray, oldSuffix);
        QFETCH(QByteArray, text);
        QFETCH(QString, newSuffix);
        QFETCH(QByteArray, newText);
        here->add("R", "4.1.0", {}, "GCCcore/1");
        here->add("R", "4.2.5", {}, "GCCcore/2");
        here->add("cran", "1", "dependencies = [('R', '4.1.0')]", "GCCcore/1");
        here->add("CUDAcore", "11.5");
        here->add("CUDA", "12.6");
        here->add("gpu", "1", "dependencies = [('CUDA', '12.6', '', SYSTEM)]", "GCCcore/3");
        addSuffixed("app", "1", oldSuffix, text);
        const Outcome outcome = bump("app-1-GCCcore-1" + oldSuffix + ".eb");
        VERIFY_SUCCESS(outcome);
        QVERIFY2(!outcome.err.contains("warning"), qPrintable(outcome.err));
        VERIFY_HAS(here->read("new/app-1-GCCcore-3" + newSuffix + ".eb"), newText);
    }

    void aVersionThatFollowsIsNotFrozen() {
        here->add("kit", "1");
        here->add("kit", "3");
        here->add("Python", "3.1", {}, "GCCcore/1");
        here->add("Python", "3.3", {}, "GCCcore/3");
        here->add("Tkinter", "3.1", "dependencies = [('Python', version)]", "GCCcore/1");
        const QByteArray lines =
            "builddependencies = [('kit', '%(toolchain_version)s', '', SYSTEM)]\n"
            "dependencies = [('Tkinter', '%(pyver)s'), ('Python', '3.1')]\n";
        here->add("app", "1", lines, "GCCcore/1");
        VERIFY_SUCCESS(bump("app-1-GCCcore-1.eb"));
        QCOMPARE(written(), "Tkinter-3.3-GCCcore-3.eb app-1-GCCcore-3.eb");
        QCOMPARE(here->read("new/app-1-GCCcore-3.eb"),
                 easyconfig("app", "1", QByteArray(lines).replace("3.1", "3.3"), "GCCcore/3"));
    }

    void anEntryIsNeverDowngraded() {
        for (const char* name : {"same", "older", "newer"})
            here->add(name, "1.6", {}, "GCCcore/1");
        for (const char* name : {"same", "older", "newer"})
            here->add(name, "1.5", {}, "GCCcore/3");
        here->add("same", "1.6", {}, "GCCcore/3");
        here->add("newer", "1.7", {}, "GCCcore/3");
        here->add("user", "1", "dependencies = [('same', '1.5'), ('newer', '1.5')]", "GCCcore/3");
        VERIFY_SUCCESS(
            bumpStack({"same-1.6-GCCcore-1", "older-1.6-GCCcore-1", "newer-1.6-GCCcore-1"}));
        QCOMPARE(entries(),
                 "same-1.6-GCCcore-3.eb, older-1.6-GCCcore-3.eb, newer-1.7-GCCcore-3.eb");
        QCOMPARE(written(), "older-1.6-GCCcore-3.eb");
    }

    void entriesAreNeverMerged() {
        for (const char* version : {"11", "12", "v23"})
            here->add("flow", version, {}, "GCCcore/1");
        here->add("flow", "12", {}, "GCCcore/2");
        here->add("flow", "13", {}, "GCCcore/3");
        here->add("flow", "v24", {}, "GCCcore/3");
        const Outcome outcome = bumpStack(
            {"flow-11-GCCcore-1", "flow-12-GCCcore-1", "flow-v23-GCCcore-1", "flow-12-GCCcore-2"});
        VERIFY_SUCCESS(outcome);
        QCOMPARE(entries(), "flow-11-GCCcore-3.eb, flow-13-GCCcore-3.eb, flow-v24-GCCcore-3.eb, "
                            "flow-12-GCCcore-2");
        VERIFY_HAS(outcome.err, "warning: flow-12-GCCcore-2.eb stays as it is");
    }

    void pythonAndJavaKeepTheirLine() {
        here->add("Python", "2.7", {}, "GCCcore/1");
        here->add("Python", "3.12", {}, "GCCcore/3");
        here->add("Java", "11");
        here->add("Java", "17");
        const QByteArray onJava = "versionsuffix = '-Java-%(javaver)s'\n"
                                  "dependencies = [('Java', '11', '', SYSTEM)]";
        addSuffixed("ant", "1", "-Java-11", onJava);
        addSuffixed("ant", "3", "-Java-17", QByteArray(onJava).replace("11", "17"));
        here->add("old", "1", "dependencies = [('Python', '2.7')]", "GCCcore/1");
        VERIFY_SUCCESS(bumpStack(
            {"Python-2.7-GCCcore-1", "Java-11", "ant-1-GCCcore-1-Java-11", "old-1-GCCcore-1"}));
        QCOMPARE(entries(), "Python-2.7-GCCcore-3.eb, Java-11, ant-1-GCCcore-3-Java-11.eb, "
                            "old-1-GCCcore-3.eb");
        VERIFY_HAS(here->read("new/old-1-GCCcore-3.eb"), "('Python', '2.7')");
    }

    void aSystemEntryThatNoEntryUsesStays() {
        here->add("licensed", "2021");
        here->add("licensed", "2023");
        here->add("user", "1", "dependencies = [('licensed', '2023', '', SYSTEM)]", "GCCcore/3");
        VERIFY_SUCCESS(bumpStack({"licensed-2021"}));
        QCOMPARE(entries(), "licensed-2021");
    }

    void aSystemDependencyOfASystemRecipeIsStillFound() {
        here->add("Java", "17");
        here->add("user", "1", "dependencies = [('Java', '17', '', SYSTEM)]", "GCCcore/3");
        here->add("app", "1", "dependencies = [('Java', '17')]");
        VERIFY_SUCCESS(bump("app-1.eb"));
        VERIFY_HAS(here->read("new/app-1-GCCcore-3.eb"), "('Java', '17', '', SYSTEM)");
    }

    void everyVersionIsListedAndCanBeChosen() {
        for (const QByteArray n : {"1", "3"}) {
            here->add("zlib", n + ".0", {}, "GCCcore/" + n);
            here->add("png", n, "dependencies = [('zlib', '" + n + ".0')]", "GCCcore/" + n);
        }
        here->add("zlib", "3.5", {}, "GCCcore/3");
        here->add("app", "1", "dependencies = [('png', '1')]", "GCCcore/1");
        here->add("legacy", "1", "dependencies = [('zlib', '1.0')]", "GCCcore/1");
        const QByteArrayList stack{"app-1-GCCcore-1", "legacy-1-GCCcore-1"};
        const Outcome preview = bumpStack(stack, "--dry-run");
        VERIFY_HAS(preview.out.simplified(),
                   "app 1 1 derived entry legacy 1 1 derived entry GCCcore 1 3 existing dependency "
                   "png 1 3 existing dependency zlib 1.0 3.0 existing dependency");
        VERIFY_HAS(preview.err, "never been built with GCCcore/3, png 3. [untried-recipe]");
        VERIFY_HAS(bumpStack(stack, "--leave-out lagacy").err, "Did you mean legacy?");
        VERIFY_HAS(bumpStack(stack, "--use zlip=3.5").err, "Did you mean zlib?");
        QCOMPARE(bumpStack(stack, "--use zlib").status, 2);

        const Outcome outcome = bumpStack(stack, "--use zlib=3.5 --leave-out legacy --json");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(entries(), "app-1-GCCcore-3.eb, legacy-1-GCCcore-1");
        QCOMPARE(written(), "app-1-GCCcore-3.eb png-3-GCCcore-3.eb");
        VERIFY_HAS(here->read("new/png-3-GCCcore-3.eb"), "('zlib', '3.5')");
        const QJsonArray versions = outcome.json()["versions"].toArray();
        QCOMPARE(versions[1]["recipe"], "left out");
        QCOMPARE(versions.last()["to"], "3.5");
        QCOMPARE(versions.last()["choices"], QJsonArray({"3.5", "3.0", "1.0"}));
    }
};

CAIRN_SUITE(ToolchainMoveTest)

} // namespace cairn::test

#include "toolchain_move_test.moc"
