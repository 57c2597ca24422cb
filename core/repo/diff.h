#pragma once

#include <QByteArray>
#include <QString>

namespace cairn {

/// A unified diff under the two names. Empty if the texts are the same.
QByteArray unifiedDiff(const QString& oldName, const QByteArray& before, const QString& newName,
                       const QByteArray& after);

} // namespace cairn
