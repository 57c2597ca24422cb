#include "core/reader/reader.h"
#include "tests/support/test.h"
#include "tests/support/web_server.h"

#include <QJsonArray>
#include <QScopeGuard>

namespace cairn::test {

class ReaderTest : public Suite {
    Q_OBJECT

    Reader reader(std::chrono::milliseconds limit = std::chrono::seconds(10)) {
        return Reader(here->path("cache"), limit);
    }

    QList<Result<Value>> read(Reader& from, const QList<QByteArray>& texts,
                              const QString& architecture = "x86_64") {
        QList<RecipeFile> files;
        for (const QByteArray& text : texts)
            files.append(here->write(QString::number(files.size()) + ".eb", text));
        const Task task{"easyconfig", QJsonArray{"d", "ARCH", architecture, "SYSTEM",
                                                 QJsonArray{"d", "name", "system"}}};
        return from.read(task, files, {std::make_shared<Catalog>(), {}, {}});
    }

    static QString resultOf(const Result<Value>& answer) {
        if (!answer)
            return answer.error().message;
        return (*answer)["error"].isNone() ? (*answer)["parameters"]["result"].text
                                           : (*answer)["error"]["message"].text;
    }

    QString evaluate(const QByteArray& text) {
        Reader fresh = reader();
        return resultOf(read(fresh, {text}).first());
    }

private slots:
    void aRecipeIsShutIn_data() {
        QTest::addColumn<QString>("attempt");
        QTest::newRow("write") << "open('HERE/made', 'w')";
        QTest::newRow("append") << "open('HERE/kept', 'a').write('x')";
        QTest::newRow("truncate") << "import os; os.open('HERE/kept', os.O_RDONLY | os.O_TRUNC)";
        QTest::newRow("remove") << "import os; os.remove('HERE/kept')";
        QTest::newRow("rename") << "import os; os.rename('HERE/kept', 'HERE/made')";
        QTest::newRow("make a folder") << "import os; os.mkdir('HERE/made')";
        QTest::newRow("socket") << "import socket; socket.create_connection(('127.0.0.1', PORT))";
        QTest::newRow("fork") << "import os; os.fork()";
        QTest::newRow("subprocess")
            << "import subprocess; subprocess.run(['/bin/touch', 'HERE/made'])";
        QTest::newRow("exec") << "import os; os.execv('/bin/touch', ['touch', 'HERE/made'])";
        QTest::newRow("signal") << "import os; os.kill(PID, 0)";
        QTest::newRow("past Python") << "import ctypes, os\n"
                                        "libc = ctypes.CDLL(None, use_errno=True)\n"
                                        "libc.system(b'touch HERE/made')\n"
                                        "libc.creat(b'HERE/made', 0o600)\n"
                                        "raise OSError(ctypes.get_errno(), 'creat')";
    }

    void aRecipeIsShutIn() {
        QFETCH(QString, attempt);
        WebServer server({});
        here->write("kept", "kept");
        attempt.replace("HERE", here->path()).replace("PORT", QString::number(server.serverPort()));
        attempt.replace("PID", QString::number(QCoreApplication::applicationPid()));
        VERIFY_HAS(evaluate(attempt.toUtf8()), "PermissionError");
        QVERIFY(!here->has("made"));
        QCOMPARE(here->read("kept"), "kept");
        QVERIFY(!server.waitForNewConnection(0));
    }

    void aRecipeSeesOnlyHome() {
        qputenv("SITE_TOKEN", "secret");
        QCOMPARE(evaluate("import os\nresult = ' '.join(sorted(set(os.environ) - {'LC_CTYPE'}))"),
                 "HOME");
    }

    void aBadRecipeCostsOnlyItself_data() {
        QTest::addColumn<QString>("recipe");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("hangs") << "while True: pass" << "limit of 3 s";
        QTest::newRow("exits") << "import os; os._exit(0)" << "ended the process";
        QTest::newRow("is greedy") << "local_x = 'x' * 2**31" << "1 GiB";
        QTest::newRow("is long-winded") << "result = 'x' * 2**20 * 65" << "64 MiB";
        QTest::newRow("holds itself") << "result = []; result.append(result)" << "64 levels";
        QTest::newRow("prints and reads") << "print('{}'); input()" << "EOFError";
        QTest::newRow("changes a constant") << "SYSTEM['name'] = 'mine'; result = 'done'" << "done";
        QTest::newRow("changes Python")
            << "import builtins; builtins.sorted = 0; result = 'done'" << "done";
        QTest::newRow("introspects")
            << "[].__class__; __builtins__['sorted'] = 0; result = 'done'" << "done";
    }

    void aBadRecipeCostsOnlyItself() {
        QFETCH(QString, recipe);
        QFETCH(QString, complaint);
        Reader shared = reader(std::chrono::seconds(3));
        const auto answers =
            read(shared, {recipe.toUtf8(), "result = SYSTEM['name'] + str(len(sorted('ab')))"});
        VERIFY_HAS(resultOf(answers[0]), complaint);
        QCOMPARE(resultOf(answers[1]), "system2");
    }

    void anOversizedFileIsNotRun() {
        Reader fresh = reader();
        VERIFY_HAS(resultOf(read(fresh, {QByteArray(maxFileSize + 1, '#')}).first()), "8 MiB");
        QCOMPARE(fresh.evaluations(), 0);
    }

    void answersAreKeptByContentAndHost() {
        QCOMPARE(evaluate("result = ARCH"), "x86_64");
        Reader later = reader();
        QCOMPARE(resultOf(read(later, {"result = ARCH"}).first()), "x86_64");
        QCOMPARE(later.evaluations(), 0);
        QCOMPARE(resultOf(read(later, {"result = ARCH"}, "aarch64").first()), "aarch64");
        QCOMPARE(resultOf(read(later, {"result = ARCH * 2"}).first()), "x86_64x86_64");
    }

    void aRecipeThatReadsFilesIsNotKept() {
        const QByteArray recipe = "result = open('" + here->path("data").toUtf8() + "').read()";
        for (const char* data : {"first", "second"}) {
            here->write("data", data);
            QCOMPARE(evaluate(recipe), data);
        }
    }

    void anImpureAnswerLastsForOneQuestion() {
        const QByteArray recipe = "result = open('" + here->path("data").toUtf8() + "').read()";
        Reader shared = reader();
        for (const char* data : {"first", "second"}) {
            here->write("data", data);
            const Reader::Question question;
            QCOMPARE(resultOf(read(shared, {recipe}).first()), data);
            const Reader::Question inner;
            QCOMPARE(resultOf(read(shared, {recipe}).first()), data);
        }
        QCOMPARE(shared.evaluations(), 2);
    }

    void aNewerPythonStandsInForOneThatIsTooOld() {
        for (const auto& [name, version] : Variables{{"python3", "3.6.8"},
                                                     {"python3.9", "3.9.2"},
                                                     {"python3.11", "3.11.2"},
                                                     {"python3.12-config", "3.12.0"}}) {
            const QString script = "#!/bin/sh\n[ $1 = --version ] && echo Python %1 || echo $0\n";
            here->write("bin/" + name, script.arg(version).toUtf8());
        }
        VERIFY_SUCCESS(here->run("chmod +x bin/*"));
        const QByteArray path = qgetenv("PATH");
        const auto restore = qScopeGuard([&] { qputenv("PATH", path); });
        qputenv("PATH", here->path("bin").toUtf8());
        QCOMPARE(reader().python(), here->path("bin/python3.11"));
    }

    void aDamagedCacheIsReplaced() {
        here->write("cache", QByteArray(8192, 'x'));
        QCOMPARE(evaluate("result = 'fine'"), "fine");
        Reader later = reader();
        read(later, {"result = 'fine'"});
        QCOMPARE(later.evaluations(), 0);
    }

    void aDamagedAnswerIsNotBelieved() {
        QCOMPARE(evaluate("result = 'fine'"), "fine");
        VERIFY_HAS(QString::fromLatin1(here->read("cache")), "\"fine\"");
        here->write("cache", here->read("cache").replace("\"fine\"", "\"fire\""));
        QCOMPARE(evaluate("result = 'fine'"), "fine");
    }
};

CAIRN_SUITE(ReaderTest)

} // namespace cairn::test

#include "reader_test.moc"
