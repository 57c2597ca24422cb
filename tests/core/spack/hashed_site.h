#pragma once

#include "tests/support/scratch.h"

namespace cairn::test {

/// Writes the package repository and the packages.yaml for which hashing_test.cpp has the hashes
/// of real Spack. After a change to them, record the hashes again with `spack spec --json`.
void writeHashedSite(const Scratch& here);

QString hashedPackagePath(const QString& name);

} // namespace cairn::test
