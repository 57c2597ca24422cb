#include "core/model/job.h"

namespace cairn {

void Job::reduceToOutline() {
    // The name of a source that travels with the job still says that it need not be fetched.
    files.removeIf([](const Files::iterator& file) { return !file.key().startsWith(u"files/"); });
    std::ranges::fill(files, QByteArray());
    buildModules = {};
    module = {.name = module.name, .standsFor = module.standsFor, .level = module.level};
    if (auto* script = std::get_if<ScriptBuild>(&build))
        *script = {};
}

} // namespace cairn
