// core/easybuild/author: creates easyconfigs. It starts a recipe from an easyblock or a copy, moves
// recipes to another toolchain generation, derives toolchains and updates checksums. Nothing here
// writes a recipe: each change is returned as a Proposal or as TextEdits. A derived recipe keeps
// the original's text wherever it can, and a value that cannot be rewritten is reported as a
// warning.
#pragma once

#include "core/model/authoring.h"

namespace cairn {

class Reader;

namespace easybuild {

std::unique_ptr<const Authoring> makeAuthoring(Reader& reader);
std::unique_ptr<const ToolchainAuthoring> makeToolchainAuthoring(Reader& reader);

} // namespace easybuild
} // namespace cairn
