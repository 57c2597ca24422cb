#include "core/base/text.h"
#include "tests/fuzz/parsers.h"
#include "tests/support/test.h"

#include <QRandomGenerator>

namespace cairn::test {

class PropertiesTest : public Suite {
    Q_OBJECT

    /// The same on every run: up to a dozen of the dictionary's words each.
    static QByteArrayList inputs(int count) {
        QByteArrayList words;
        for (const QByteArray& line :
             readFile(TESTS_FOLDER "/fuzz/words.txt").value().split('\n')) {
            if (line.startsWith('"'))
                words.append(QByteArray::fromPercentEncoding(line.sliced(1, line.size() - 2)
                                                                 .replace("%", "%25")
                                                                 .replace("\\\\", "%5C")
                                                                 .replace("\\\"", "%22")
                                                                 .replace("\\x", "%")));
        }
        QRandomGenerator random(1);
        QByteArrayList inputs(count);
        for (QByteArray& input : inputs) {
            for (int left = random.bounded(1, 13); left > 0; --left)
                input += words[random.bounded(words.size())];
        }
        return inputs;
    }

    Outcome runPython(const QString& script, int count) {
        here->write("inputs", inputs(count).join('\0'));
        return here->run(compose("PYTHONPATH=%1/../resources/python python3 -B %1/fuzz/%2 inputs",
                                 shellQuoted(TESTS_FOLDER), script));
    }

private slots:
    void parsersKeepTheirWord_data() {
        QTest::addColumn<QString>("name");
        for (const QString& name : parsers().keys())
            QTest::newRow(qPrintable(name)) << name;
    }

    void parsersKeepTheirWord() {
        QFETCH(QString, name);
        for (const QByteArray& input : inputs(30'000)) {
            const QString broken = parsers()[name](input);
            QVERIFY2(broken.isEmpty(), qPrintable(input.toPercentEncoding(" ") + ": " + broken));
        }
    }

    void quotingSurvivesBash() {
        QByteArray script = "printf '%s\\0'";
        QString wanted;
        for (const QByteArray& input : inputs(3000)) {
            script += ' ' + shellQuoted(QString::fromUtf8(input)).toUtf8();
            wanted += QString::fromUtf8(input) + '|';
        }
        here->write("script", script);
        QCOMPARE(here->run("bash script | tr '\\0' '|'").out, wanted);
    }

    void quotingSurvivesLuaAndTcl() { VERIFY_SUCCESS(runPython("quoting.py", 3000)); }
    void eventsAndLogsAreReadWhateverTheyHold() { VERIFY_SUCCESS(runPython("logs.py", 3000)); }
};

CAIRN_SUITE(PropertiesTest)

} // namespace cairn::test

#include "properties_test.moc"
