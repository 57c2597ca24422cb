#include "core/spack/package/host_tooling.h"

#include "core/base/json.h"
#include "core/spack/spec/target.h"

namespace cairn::spack {

HostTooling HostTooling::in(const QJsonObject& machine) {
    const QJsonValue json = machine["tooling"];
    HostTooling tooling{Target::detect(machine["architecture"].toString(), json.toObject())};
    for (const QJsonValue found : json["externals"].toArray()) {
        if (const auto spec = Spec::parse(found["spec"].toString().toUtf8()))
            tooling.externals.append(
                {*spec, found["prefix"].toString(), found["attributes"].toObject()});
    }
    return tooling;
}

} // namespace cairn::spack
