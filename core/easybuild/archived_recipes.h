#pragma once

#include "core/model/context.h"
#include "core/model/host_settings.h"
#include "core/model/job.h"
#include "core/reader/reader.h"

namespace cairn::easybuild {

/// The sanity check that each of these easyconfigs states, as far as it can be repeated after the
/// build. An easyconfig that cannot be read has none.
QList<std::optional<SanityCheck>> repeatableChecksOf(const QList<RecipeFile>& files,
                                                     const HostSettings& host, Reader& reader,
                                                     const Context& context);

} // namespace cairn::easybuild
