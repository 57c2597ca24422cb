#include "core/easybuild/python_literal.h"

namespace cairn::easybuild {

QByteArray pythonText(const QString& text, const QByteArray& like) {
    const char mark = like.endsWith('"') ? '"' : '\'';
    const QByteArray triple(3, mark);
    const QByteArray quote =
        like.size() >= 6 && like.endsWith(triple) ? triple : QByteArray(1, mark);

    QByteArray literal = quote;
    for (const char byte : text.toUtf8()) {
        if (byte == '\\' || byte == mark)
            literal.append('\\').append(byte);
        else if (byte == '\n')
            literal += "\\n";
        else if (static_cast<unsigned char>(byte) < ' ')
            literal += "\\x" + QByteArray(1, byte).toHex();
        else
            literal += byte;
    }
    return literal + quote;
}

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
