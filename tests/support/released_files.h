#pragma once

#include "tests/support/scratch.h"

namespace cairn::test {

/// Lays out a folder of tests/formats, which is what a release stored for a user. Those files never
/// change: a new format gets a new folder.
inline Outcome layOutSamples(const Scratch& here, const QString& folder) {
    return here.run(QString("cp -r " TESTS_FOLDER "/formats/%1/. .").arg(folder) + R"(
        grep -rl @HERE@ . | xargs -r sed -i "s|@HERE@|$PWD|g"
        find . -path '*/.cairn/locks/*' -exec touch -d yesterday {} +)");
}

inline Outcome layOutReleasedFiles(const Scratch& here, int format) {
    return layOutSamples(here, QString::number(format));
}

} // namespace cairn::test
