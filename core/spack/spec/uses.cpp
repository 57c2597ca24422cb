#include "core/spack/spec/uses.h"

#include <array>

namespace cairn::spack {
namespace {

constexpr std::array namesOfUses{std::pair{Use::Build, "build"}, std::pair{Use::Link, "link"},
                                 std::pair{Use::Run, "run"}};

} // namespace

Uses usesNamed(const QStringList& names) {
    Uses uses;
    for (const auto& [use, name] : namesOfUses)
        uses.setFlag(use, names.contains(name) || names.contains(u"all"));
    return uses;
}

QStringList namesOf(Uses uses) {
    QStringList names;
    for (const auto& [use, name] : namesOfUses) {
        if (uses.testFlag(use))
            names.append(name);
    }
    return names;
}

} // namespace cairn::spack
