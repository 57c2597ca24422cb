#pragma once

#include "tests/support/scratch.h"

#include <QTest>

namespace cairn::test {

using Maker = std::unique_ptr<QObject> (*)();

/// The test classes of this program, by their source files.
inline QMap<QString, Maker>& suites() {
    static QMap<QString, Maker> makers;
    return makers;
}

/// A test class. Each of its functions starts in an empty folder, with XDG folders of its own.
class Suite : public QObject {
    Q_OBJECT

protected:
    std::unique_ptr<Scratch> here;

private slots:
    void init() { here = std::make_unique<Scratch>(); }
    void cleanup() { here.reset(); }
};

/// Nothing if the text has the part. Otherwise the whole text, which QVERIFY would not show.
inline QString complaintAbout(const QString& text, const QString& part) {
    return text.contains(part) ? QString() : "no '" + part + "' in: " + text;
}

} // namespace cairn::test

#define CAIRN_SUITE(Class)                                                                         \
    const auto registered##Class = cairn::test::suites().insert(                                   \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

#define VERIFY_HAS(text, part)                                                                     \
    do {                                                                                           \
        const QString lacking = cairn::test::complaintAbout(text, part);                           \
        QVERIFY2(lacking.isEmpty(), qPrintable(lacking));                                          \
    } while (false)

#define VERIFY_SUCCESS(result)                                                                     \
    do {                                                                                           \
        const auto& verified = (result);                                                           \
        QVERIFY2(verified.status == 0, qPrintable(verified.text()));                               \
    } while (false)

/// A script has succeeded, and its standard output is the expected text.
#define VERIFY_PRINTS(result, expected)                                                            \
    do {                                                                                           \
        const auto& printing = (result);                                                           \
        QVERIFY2(printing.status == 0 && printing.out == QString(expected),                        \
                 qPrintable(printing.out + "--- and on standard error:\n" + printing.err));        \
    } while (false)
