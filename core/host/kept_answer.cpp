#include "core/host/kept_answer.h"

#include "core/base/files.h"
#include "core/base/json.h"

#include <QCryptographicHash>

namespace cairn {
namespace {

constexpr int formatVersion = 1;

QString digest(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toHex();
}

QJsonObject sealed(const QJsonObject& answer) {
    return {{"format", formatVersion}, {"answer", answer}, {"digest", digest(jsonLine(answer))}};
}

} // namespace

KeptAnswer::KeptAnswer(const QStringList& key)
    : m_path(cacheFolder() + "/hosts/" + digest(key.join('\n').toUtf8())) {}

QJsonObject KeptAnswer::read() const {
    const QJsonObject kept = parseJson(readFile(m_path).value_or(""));
    const QJsonObject answer = kept["answer"].toObject();
    return kept == sealed(answer) ? answer : QJsonObject();
}

void KeptAnswer::write(const QJsonObject& answer) const {
    std::ignore = writeFile(m_path, jsonLine(sealed(answer))); // It is only a cache.
}

} // namespace cairn
