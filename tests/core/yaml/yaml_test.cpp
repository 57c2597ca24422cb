#include "core/yaml/yaml_edit.h"
#include "tests/support/test.h"

namespace cairn::test {

class YamlTest : public Suite {
    Q_OBJECT

private slots:
    void theFirstKeyIsFoundByParsing_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("key");
        QTest::newRow("plain") << QByteArray("spack:\n  specs: []\n") << "spack";
        QTest::newRow("quoted, with a mark and CRLF")
            << QByteArray("\xEF\xBB\xBF'spack':\r\n  a: 1\r\n") << "spack";
        QTest::newRow("indented") << QByteArray("---\n  spack:\n    a: 1\n") << "spack";
        QTest::newRow("in braces") << QByteArray("{a: [spack], spack: {}}") << "spack";
        QTest::newRow("before an error") << QByteArray("spack:\n  specs: [a\n  b: ]]\n") << "spack";
        QTest::newRow("in a value")
            << QByteArray("a: spack\nb:\n  spack: 1\nc: \"\nspack: 2\"\n") << "";
        QTest::newRow("in a list") << QByteArray("- spack: 1\n- spack\n") << "";
        QTest::newRow("after the other") << QByteArray("software: {}\nspack: {}\n") << "software";
    }

    void theFirstKeyIsFoundByParsing() {
        QFETCH(QByteArray, text);
        QTEST(YamlFile::firstKeyAmong(text, {"spack", "software"}), "key");
    }

    void scalarsStayText() {
        const auto file = YamlFile::parse("f", "base: &b {v: 2.30}\nother: {<<: *b, w: 010}\n");
        QCOMPARE(file->root["other"]["v"].text, "2.30");
        QCOMPARE(file->root["other"]["w"].text, "010");
    }

    void badFilesNameTheirLine_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        QByteArray bomb = "a0: &a0 [x, x]\n";
        for (int i = 1; i < 40; ++i)
            bomb += QString("a%1: &a%1 [*a%2, *a%2]\n").arg(i).arg(i - 1).toUtf8();
        QTest::newRow("repeated key") << QByteArray("a: 1\nb: 2\na: 3\n") << 3 << "repeated";
        QTest::newRow("two documents") << QByteArray("a: 1\n---\nb: 2\n") << 3 << "second document";
        QTest::newRow("Latin-1") << QByteArray("a: 1\nb: \xE9\n") << 2 << "UTF-8";
        QTest::newRow("tab") << QByteArray("a:\n\t- 1\n\t- b: 2\n") << 2 << "tab";
        QTest::newRow("no-break space") << QByteArray("a: 1\nb:\u00A02\n") << 2 << "no-break";
        QTest::newRow("no colon") << QByteArray("a:\nb") << 2 << "a colon after it";
        QTest::newRow("bare @") << QByteArray("a:\n- @1.2\n") << 2 << "in quotes can start with @";
        QTest::newRow("control") << QByteArray("a: 1\nb: 2\x04\nc: 3") << 2 << "control character";
        QTest::newRow("too deep") << QByteArray(65, '[') + QByteArray(65, ']') << 1 << "64 levels";
        QTest::newRow("alias bomb") << bomb << 20 << "4,000,000";
    }

    void badFilesNameTheirLine() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        const auto file = YamlFile::parse("f", bytes);
        QVERIFY(!file);
        VERIFY_HAS(file.error().message, cause);
        QTEST(file.error().location.line, "line");
    }

    void editsKeepTheRest_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("appended");
        QTest::addColumn<QString>("withoutFirst");
        QTest::newRow("block") << "l:\n  - a # x\n  - 'b'\nz: 1"
                               << "l:\n  - a # x\n  - 'b'\n  - n\nz: 1"
                               << "l:\n  # x\n  - 'b'\nz: 1";
        QTest::newRow("flow") << "l: [a, \"é\"] # x" << "l: [a, \"é\", n] # x" << "l: [\"é\"] # x";
        QTest::newRow("mixed line ends") << "l:\n- a\r- b\nz: 1" << "l:\n- a\r- b\n- n\nz: 1"
                                         << "l:\n- b\nz: 1";
        QTest::newRow("Windows") << "\uFEFFl:\r\n- é:\r\n    o:\r\n"
                                 << "\uFEFFl:\r\n- é:\r\n    o:\r\n- n\r\n"
                                 << "\uFEFFl:\r\n";
    }

    void editsKeepTheRest() {
        QFETCH(QString, before);
        QFETCH(QString, appended);
        QFETCH(QString, withoutFirst);
        const QByteArray bytes = before.toUtf8();
        const YamlFile file = YamlFile::parse("f", bytes).value();
        QCOMPARE(applied(bytes, yaml::append(file, file.root["l"], "n")), appended.toUtf8());
        QCOMPARE(applied(bytes, yaml::remove(file, file.root["l"], 0)), withoutFirst.toUtf8());
    }

    void anEmptyValueBecomesAList() {
        const QByteArray bytes = "l: # none yet\n\nz: 1\n";
        const YamlFile file = YamlFile::parse("f", bytes).value();
        QCOMPARE(applied(bytes, yaml::append(file, file.root["l"], "n")),
                 "l: # none yet\n  - n\n\nz: 1\n");
    }

    void aValueIsSetInAwkwardPlaces() {
        const auto afterSetting = [](const QByteArray& bytes) {
            const YamlFile file = YamlFile::parse("f", bytes).value();
            return applied(bytes, yaml::set(file, file.root, {"b"}, "2"));
        };
        QCOMPARE(afterSetting("&key a: 1\n"), "&key a: 1\nb: 2\n");
        QCOMPARE(afterSetting("{a, b}"), "{a, b: 2}");
        QCOMPARE(afterSetting("b: &empty\nc: 3"), "b: &empty 2\nc: 3");
        QCOMPARE(afterSetting("b: &empty ~"), "b: &empty 2");
        QCOMPARE(afterSetting("b: '1'# why"), "b: 2 # why");
    }

    void anyTextIsOneScalar() {
        for (const QString text : {"null", "a: b", "#x", "[", "é \"q\"\n", "~", "", "- a"}) {
            const YamlNode value =
                YamlFile::parse("f", "k: [" + yaml::scalar(text) + ']')->root["k"];
            QVERIFY(value.items.first().isScalar());
            QCOMPARE(value.texts(), QStringList{text});
        }
    }
};

CAIRN_SUITE(YamlTest)

} // namespace cairn::test

#include "yaml_test.moc"
