#include "core/model/host_facts.h"

#include <QDir>
#include <QSettings>

#include <sys/utsname.h>

namespace cairn {

HostFacts HostFacts::ofThisMachine() {
    utsname system{};
    uname(&system);
    const QSettings release("/etc/os-release", QSettings::IniFormat);
    return {system.machine, release.value("NAME").toString(), release.value("VERSION").toString(),
            QDir::homePath(),
            distributionOf(release.value("ID").toString(), release.value("VERSION_ID").toString())};
}

QString HostFacts::distributionOf(const QString& id, const QString& version) {
    return id + (id == u"ubuntu" ? version : version.section('.', 0, 0));
}

} // namespace cairn
