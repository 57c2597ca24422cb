#pragma once

#include "core/base/result.h"

#include <QJsonObject>

namespace cairn {

/// Parses the JSON object in a user's file. Fails with the code "syntax", at the fault's place.
Result<QJsonObject> parseJsonFile(const QByteArray& bytes, const QString& file);

} // namespace cairn
