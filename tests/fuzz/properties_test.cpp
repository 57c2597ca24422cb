#include "core/base/text.h"
#include "tests/fuzz/inputs.h"
#include "tests/fuzz/parsers.h"
#include "tests/support/test.h"

namespace cairn::test {

class PropertiesTest : public Suite {
    Q_OBJECT

    Outcome runPython(const QString& script, int count) {
        here->write("inputs", seededInputs(count).join('\0'));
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
        const Parser parser = parsers()[name];
        const Property property = parser.prepare();
        for (const QByteArray& input : seededInputs(parser.rounds, samplesOf(name))) {
            const QString broken = property(input);
            QVERIFY2(broken.isEmpty(), qPrintable(input.toPercentEncoding(" ") + ": " + broken));
        }
    }

    void quotingSurvivesBash() {
        QByteArray script = "printf '%s\\0'";
        QString wanted;
        for (const QByteArray& input : seededInputs(3000)) {
            script += ' ' + shellQuoted(QString::fromUtf8(input)).toUtf8();
            wanted += QString::fromUtf8(input) + '|';
        }
        here->write("script", script);
        QCOMPARE(here->run("bash script | tr '\\0' '|'").out, wanted);
    }

    void quotingSurvivesLuaAndTcl() { VERIFY_SUCCESS(runPython("quoting.py", 3000)); }
    void eventsAndLogsAreReadWhateverTheyHold() { VERIFY_SUCCESS(runPython("logs.py", 3000)); }
    void theAgentsParsersKeepTheirWord() { VERIFY_SUCCESS(runPython("agent.py", 200)); }
};

CAIRN_SUITE(PropertiesTest)

} // namespace cairn::test

#include "properties_test.moc"
