#include "core/easybuild/recipe/python_literal.h"

namespace cairn::easybuild {

QByteArray pythonDictionary(const Toolchain& toolchain) {
    if (toolchain.isSystem())
        return "SYSTEM";
    return "{'name': " + pythonText(toolchain.name) +
           ", 'version': " + pythonText(toolchain.version) + '}';
}

QByteArray pythonPair(const Toolchain& toolchain, const QByteArray& like) {
    if (toolchain.isSystem())
        return "SYSTEM";
    return '(' + pythonText(toolchain.name, like) + ", " + pythonText(toolchain.version, like) +
           ')';
}

} // namespace cairn::easybuild
