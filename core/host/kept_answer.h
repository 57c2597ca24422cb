#pragma once

#include <QJsonObject>
#include <QStringList>

namespace cairn {

/// An answer of a host's that is slow to get, as the cache folder keeps it.
class KeptAnswer {
public:
    /// The key has all that the answer depends on.
    explicit KeptAnswer(const QStringList& key);

    /// Empty if there is none, or if it is damaged or of another format.
    QJsonObject read() const;
    void write(const QJsonObject& answer) const;

private:
    QString m_path;
};

} // namespace cairn
