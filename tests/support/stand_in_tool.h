#pragma once

#include "tests/support/scratch.h"

namespace cairn::test {

/// Makes the git repositories `.tools/framework` and `.tools/easyblocks`, laid out as EasyBuild's
/// are, around tests/support/eb.py. They have the tags of the releases 4.8.0, 5.0.0 and 5.1.0, and
/// their branch is at 5.2.0.dev0. Git takes the makers' URLs to these repositories.
void makeToolRepositories(const Scratch& here);

/// Puts tests/support/eb.py on PATH as the host's own eb, for the rest of a script.
QString withStandInEb(const Scratch& here);

/// A recipe that only eb builds, since Cairn does not honour `cleanupoldbuild`.
RecipeFile addDelegated(const Scratch& here, const QByteArray& name, const QByteArray& more = {});

} // namespace cairn::test
