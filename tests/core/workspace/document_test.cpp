#include "core/workspace/state/document.h"
#include "tests/support/test.h"

namespace cairn::test {

class DocumentTest : public Suite {
    Q_OBJECT

private slots:
    void typingKeepsEveryOtherByte() {
        const QByteArray bytes = "\xEF\xBB\xBFé\r\n\xFF\nz\r\n";
        Document document({}, bytes);
        document.type(5, 0, "\nü");
        QCOMPARE(document.bytes(), "\xEF\xBB\xBFé\r\n\xFF\nz\r\nü\r\n");
        document.undo();
        QCOMPARE(document.bytes(), bytes);
        QVERIFY(!document.isModified());
    }

    void typingAndEditsShareOneHistory() {
        Document document({}, "a b");
        document.type(1, 0, "x");
        document.type(2, 0, "y");
        document.apply({{{0, 1}, "A"}, {{4, 5}, "B"}});
        QCOMPARE(document.bytes(), "Axy B");
        document.undo();
        QCOMPARE(document.bytes(), "axy b");
        document.undo();
        QCOMPARE(document.bytes(), "a b");
        QVERIFY(!document.canUndo());
        document.redo();
        document.redo();
        QCOMPARE(document.bytes(), "Axy B");
    }
};

CAIRN_SUITE(DocumentTest)

} // namespace cairn::test

#include "document_test.moc"
