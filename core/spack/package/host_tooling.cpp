#include "core/spack/package/host_tooling.h"

#include <QJsonArray>

namespace cairn::spack {

HostTooling HostTooling::in(const QJsonObject& machine) {
    const QJsonValue json = machine["tooling"];
    HostTooling tooling{json["target"].toString()};
    for (const QJsonValue found : json["externals"].toArray()) {
        if (const auto spec = Spec::parse(found["spec"].toString().toUtf8()))
            tooling.externals.append(
                {*spec, found["prefix"].toString(), found["attributes"].toObject()});
    }
    return tooling;
}

} // namespace cairn::spack
