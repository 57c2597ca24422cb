#pragma once

#include "tests/support/scratch.h"

namespace cairn::test {

/// Makes the git repositories `.tools/framework` and `.tools/easyblocks`, laid out as EasyBuild's
/// are, around tests/support/eb.py. They have the tags of the releases 4.8.0, 5.0.0 and 5.1.0, and
/// their branch is at 5.2.0.dev0. Git takes the makers' URLs to these repositories.
void makeToolRepositories(const Scratch& here);

/// Puts tests/support/eb.py on PATH as the host's own eb, for the rest of a script.
QString withStandInEb(const Scratch& here);

/// Makes the git repository `.tools/spack`, laid out as Spack's is, around tests/support/spack.py.
/// It has the tags v0.23.1 and v1.2.0, and git takes the makers' URL to it.
void makeSpackRepository(const Scratch& here);

/// Writes tests/support/spack.py as `bin/spack`. It notes its arguments in the file `calls`.
void writeStandInSpack(const Scratch& here);

/// A recipe that only eb builds, since Cairn does not honour `cleanupoldbuild`.
RecipeFile addDelegated(const Scratch& here, const QByteArray& name, const QByteArray& more = {});

} // namespace cairn::test
