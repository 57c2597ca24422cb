// core/easybuild: what easyconfigs and easystack files mean. This header is all that other
// folders see of it.
#pragma once

#include "core/model/ecosystem.h"

namespace cairn {

class Reader;

std::shared_ptr<const Ecosystem> makeEasyBuild(std::shared_ptr<Reader> reader);

} // namespace cairn
