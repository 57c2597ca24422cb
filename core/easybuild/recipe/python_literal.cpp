#include "core/easybuild/recipe/python_literal.h"

#include "core/base/lists.h"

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

QByteArray pythonSource(const Value& value) {
    if (value.isNone())
        return "None";
    if (value.isText())
        return pythonText(value.text);
    if (value.isBool() || value.isNumber())
        return value.text.toUtf8();
    QByteArrayList items = mapped(value.items, pythonSource);
    for (qsizetype i = 0; i < value.keys.size(); ++i)
        items[i].prepend(pythonSource(value.keys[i]) + ": ");
    if (value.isTuple())
        return '(' + items.join(", ") + (items.size() == 1 ? ",)" : ")");
    return value.isDict() ? '{' + items.join(", ") + '}' : '[' + items.join(", ") + ']';
}

} // namespace cairn::easybuild
