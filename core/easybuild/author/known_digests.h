#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"
#include "core/model/authoring.h"

namespace cairn::easybuild {

/// Returns a lookup that takes a digest from these recipes if one of them has a SHA-256 for the
/// same file from the same URLs, and otherwise asks `fetch`. So a new version of a bundle does not
/// download the extensions that have not changed.
DigestLookup digestsKnownTo(const QList<const Easyconfig*>& recipes, const Context& context,
                            DigestLookup fetch);

} // namespace cairn::easybuild
