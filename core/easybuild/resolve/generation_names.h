#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// Maps each toolchain to the name of its generation. Toolchains with the same base compiler form a
/// generation. The name is a version such as "2024a" if a toolchain of the generation has such a
/// version. Otherwise the generation is named after the compiler.
QHash<QString, QString> generationNames(const QStringList& toolchains, EasyconfigLoader& loader);

} // namespace cairn::easybuild
