#include "core/base/python_text.h"

namespace cairn {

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

} // namespace cairn
