// What must hold of each of Cairn's own parsers, whatever it is given. libFuzzer looks for an
// exception in `./dev fuzz`, and properties_test.cpp with seeded input in every run of the tests.
// Both start from the valid inputs in samples/NAME/, if a parser has any.
#pragma once

#include "core/base/text_edit.h"

#include <QMap>
#include <QString>

#include <functional>

namespace cairn::test {

/// Says what does not hold, or nothing.
using Property = std::function<QString(const QByteArray& input)>;

struct Parser {
    std::function<Property()> prepare; ///< Sets up what all inputs share.
    int rounds = 0;                    ///< How many inputs the tests try.

    /// For a property that needs nothing but its input.
    static Parser of(QString (*property)(const QByteArray&), int count = 30'000) {
        return {[property] { return Property(property); }, count};
    }
};

using Parsers = QMap<QString, Parser>;

Parsers textParsers();
Parsers pythonParsers();
Parsers gitParsers();
Parsers spackParsers();

/// All of the above, by the names that `./dev fuzz` takes.
const Parsers& parsers();

bool isWithin(Span span, const QByteArray& input);

/// An input that stands for several texts has a line `=====` between them. Always gives `count`.
QByteArrayList partsOfInput(const QByteArray& input, qsizetype count);

} // namespace cairn::test
