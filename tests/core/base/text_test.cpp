#include "core/base/bracketed_list.h"
#include "core/base/text.h"
#include "core/base/text_map.h"
#include "tests/support/test.h"

namespace cairn::test {

class TextTest : public Suite {
    Q_OBJECT

private slots:
    void wordsAreSplitAsAShellDoes() {
        QCOMPARE(shellWords(" a 'b c'd \"e \\\"f\\\"\" g\\ h '' it's"),
                 (QStringList{"a", "b cd", "e \"f\"", "g h", "", "it's"}));
    }

    void positionsAndOffsetsAgree_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("text");
        QTest::newRow("plain") << QByteArray("a\nbX") << "a\nbX";
        QTest::newRow("CRLF") << QByteArray("a\r\nbX") << "a\nbX";
        QTest::newRow("CR") << QByteArray("a\rbX") << "a\nbX";
        QTest::newRow("byte order mark") << QByteArray("\xEF\xBB\xBFz\nbX") << "z\nbX";
        QTest::newRow("accents and emoji") << QByteArray("é≥\n😀éX") << "é≥\n😀éX";
        QTest::newRow("Latin-1") << QByteArray("a\n\xE9\xE2\x82X") << "a\n\uFFFD\uFFFD\uFFFDX";
    }

    void positionsAndOffsetsAgree() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, text);
        const TextMap map(bytes);
        QCOMPARE(map.text(), text);
        QCOMPARE(map.positionOf(bytes.indexOf('X')), text.indexOf('X'));
        QCOMPARE(map.offsetOf(text.indexOf('X')), bytes.indexOf('X'));
        QCOMPARE(map.offsetOf(text.size()), bytes.size());
        QCOMPARE(map.locate("f", {bytes.indexOf('X'), bytes.size()}).line, 2);
    }

    void listsKeepTheirLayout_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("withC");
        QTest::addColumn<QString>("withoutA");
        QTest::addColumn<QString>("withoutB");
        QTest::newRow("one line") << "[A, B]" << "[A, B, C]" << "[B]" << "[A]";
        QTest::newRow("a line each")
            << "[\n  A,\n  B,\n]" << "[\n  A,\n  B,\n  C,\n]" << "[\n  B,\n]" << "[\n  A,\n]";
        QTest::newRow("no last comma") << "[\r\n A,\r\n B\r\n]" << "[\r\n A,\r\n B,\r\n C\r\n]"
                                       << "[\r\n B\r\n]" << "[\r\n A,\r\n]";
        QTest::newRow("comments") << "[\n A, # x\n B, # y\n]" << "[\n A, # x\n B, # y\n C,\n]"
                                  << "[\n # x\n B, # y\n]" << "[\n A, # x\n # y\n]";
    }

    void listsKeepTheirLayout() {
        QFETCH(QString, before);
        const QByteArray bytes = before.toUtf8();
        const auto spanOf = [&](char c) { return Span{bytes.indexOf(c), bytes.indexOf(c) + 1}; };
        const BracketedList list{{0, bytes.size()}, {spanOf('A'), spanOf('B')}};
        QTEST(QString(applied(bytes, list.append(bytes, "C"))), "withC");
        QTEST(QString(applied(bytes, list.remove(bytes, 0))), "withoutA");
        QTEST(QString(applied(bytes, list.remove(bytes, 1))), "withoutB");
    }

    void quotedTextSurvivesTheShell() {
        const QString text = "it's \"$(touch ran)\" `x` \\ *\n%1";
        QCOMPARE(here->run("printf %s " + shellQuoted(text)).out, text);
        QVERIFY(!here->has("ran"));
    }

    void argumentsAreNotExpandedAgain() { QCOMPARE(compose("%1 %2", "%2", 7), "%2 7"); }

    void onlyNearWordsAreSuggested() {
        QCOMPARE(nearestWord("verison", {"toolchain", "version"}), "version");
        QCOMPARE(nearestWord("colour", {"toolchain", "version"}), std::nullopt);
    }
};

CAIRN_SUITE(TextTest)

} // namespace cairn::test

#include "text_test.moc"
