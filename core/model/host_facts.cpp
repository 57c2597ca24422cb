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
            QDir::homePath()};
}

} // namespace cairn
