#include "core/base/python_string_edit.h"
#include "tests/support/test.h"

namespace cairn::test {

class PythonStringEditTest : public Suite {
    Q_OBJECT

private slots:
    void onlyWhatDiffersIsWrittenAgain_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("wanted");
        QTest::addColumn<QString>("result");
        QTest::newRow("escapes") << R"('\x41\u00e9 😀 b')" << "Aé 😀 b" << "Aé 😀 c'"
                                 << R"('\x41\u00e9 😀 c\'')";
        QTest::newRow("empty") << "\"\"" << "" << "a\nb" << "\"a\\nb\"";
        QTest::newRow("lines") << "'''a\r\nb \\\r\nc'''" << "a\nb c" << "a\nb c\nd"
                               << "'''a\r\nb \\\r\nc\r\nd'''";
        QTest::newRow("joined") << "'a '  # why\n \"b \" \\\n 'c'" << "a b c" << "a x c"
                                << "'a '  # why\n \"x \" \\\n 'c'";
        QTest::newRow("across") << "'ab'  # why\n 'cd'" << "abcd" << "axd" << "'ax'  # why\n 'd'";
        QTest::newRow("touching") << "'a''b'" << "ab" << "b" << "'' 'b'";
        QTest::newRow("touching raw") << "''r'a'" << "a" << "\t" << "'' '\\x09'";
        QTest::newRow("lone backslash") << R"('\d')" << R"(\d)" << R"(\n)" << R"('\\n')";
        QTest::newRow("last quote") << "'''a'b'''" << "a'b" << "a'" << R"('''a\'''')";
        QTest::newRow("raw") << R"(r'\d\'')" << R"(\d\')" << R"(\w)" << R"(r'\w')";
        QTest::newRow("raw no more") << R"(r'\d')" << R"(\d)" << R"(\d')" << R"('\\d\'')";
    }

    void onlyWhatDiffersIsWrittenAgain() {
        QFETCH(QString, source);
        QFETCH(QString, text);
        QFETCH(QString, wanted);
        const QByteArray bytes = source.toUtf8();
        QTEST(
            QString(applied(bytes, editPythonStrings(bytes, {{{0, bytes.size()}, text}}, wanted))),
            "result");
    }
};

CAIRN_SUITE(PythonStringEditTest)

} // namespace cairn::test

#include "python_string_edit_test.moc"
