#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// Toolchains with one compiler at the bottom are a generation. It is named "2024a" after those of
/// them that have such a version, or else after that compiler.
QHash<QString, QString> generationNames(const QStringList& toolchains, EasyconfigLoader& loader);

} // namespace cairn::easybuild
