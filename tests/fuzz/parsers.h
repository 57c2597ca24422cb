// What must hold of each of Cairn's own parsers, whatever it is given. libFuzzer looks for an
// exception in `./dev fuzz`, and properties_test.cpp with seeded input in every run of the tests.
#pragma once

#include <QMap>
#include <QString>

namespace cairn::test {

/// Says what does not hold, or nothing.
using Property = QString (*)(const QByteArray& input);

const QMap<QString, Property>& parsers();

} // namespace cairn::test
