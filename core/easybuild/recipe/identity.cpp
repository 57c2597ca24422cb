#include "core/easybuild/recipe/identity.h"

#include "core/base/text.h"

namespace cairn::easybuild {

QString Identity::toolchainPart() const {
    return toolchain.isSystem() ? QString() : '-' + toolchain.name + '-' + toolchain.version;
}

QString Identity::flavour() const {
    const QString flavour = toolchainPart() + suffix;
    return flavour.startsWith('-') ? flavour.mid(1) : flavour;
}

QString Identity::toText() const {
    const QString software = name + ' ' + prefix + version + suffix;
    return toolchain.isSystem()
               ? software
               : compose("%1 (%2 %3)", software, toolchain.name, toolchain.version);
}

QString variableName(const QString& software) {
    return software.toUpper().replace('+', "PLUS").replace('-', "MIN").remove('.');
}

QString letterFolder(const QString& software) {
    const QString letter = software.left(1).toLower();
    return (letter >= "a" && letter <= "z" ? letter : "0") + '/' + software;
}

} // namespace cairn::easybuild
