#include "core/base/json_file.h"

#include "core/base/text.h"
#include "core/base/text_map.h"

#include <QJsonDocument>

namespace cairn {

Result<QJsonObject> parseJsonFile(const QByteArray& bytes, const QString& file) {
    QJsonParseError error;
    const QJsonObject content = QJsonDocument::fromJson(bytes, &error).object();
    if (error.error == QJsonParseError::NoError)
        return content;
    // For a string that never ends, Qt gives an offset beyond the text.
    const qsizetype offset = std::min<qsizetype>(error.offset, bytes.size());
    return failure("syntax", compose("This is not valid JSON: %1.", error.errorString()),
                   TextMap(bytes).locate(file, {offset, offset}));
}

} // namespace cairn
