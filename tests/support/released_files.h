#pragma once

#include "tests/support/scratch.h"

namespace cairn::test {

/// Lays out tests/formats/FORMAT, which is what a release stored for a user. Those files never
/// change: a new format gets a new folder.
inline Outcome layOutReleasedFiles(const Scratch& here, int format) {
    return here.run(QString("cp -r " TESTS_FOLDER "/formats/%1/. .").arg(format) + R"(
        grep -rl @HERE@ . | xargs sed -i "s|@HERE@|$PWD|g"
        touch -d yesterday apps/.cairn/locks/*)");
}

} // namespace cairn::test
