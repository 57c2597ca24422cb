#pragma once

#include "tests/support/scratch.h"

namespace cairn::test {

/// Makes upstream.git, and `author`, a clone that pushes to it. It has app 1, which needs lib 1,
/// which has a patch and needs zlib 1. The tag v1 also has old 1, with a patch. `x/stack.yaml`
/// lists app.
void makeUpstream(const Scratch& here);

/// Pushes a commit that changes lib's patch, and adds zlib 2.
void advanceUpstream(const Scratch& here);

/// Makes `site` a git repository with one commit and an identity, and the site's own.
void makeSite(const Scratch& here);

/// Runs a script while git_server.py serves the folder. $url is that of upstream.git, $proxy that
/// of the proxy, and $https and $silent are ports. Cairn is asked for $PASSWORD, which is right.
Outcome withGitServer(const Scratch& here, const QString& script);

} // namespace cairn::test
