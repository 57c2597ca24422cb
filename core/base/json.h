#pragma once

#include "core/base/files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringList>

#include <functional>

namespace cairn {

inline QByteArray jsonLine(const QJsonObject& object) {
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

/// Returns an empty object if the text is not a JSON object.
inline QJsonObject parseJson(const QByteArray& text) {
    return QJsonDocument::fromJson(text).object();
}

template <typename Items, typename Convert = std::identity>
QJsonArray jsonArray(const Items& items, Convert convert = {}) {
    QJsonArray array;
    for (const auto& item : items)
        array.append(std::invoke(convert, item));
    return array;
}

/// Returns an object that maps each file's name to its content in Base64.
inline QJsonObject encoded(const Files& files) {
    QJsonObject object;
    for (const auto& [name, bytes] : files.asKeyValueRange())
        object[name] = QString::fromLatin1(bytes.toBase64());
    return object;
}

inline QJsonObject jsonObject(const QMap<QString, QString>& texts) {
    QJsonObject object;
    for (const auto& [name, text] : texts.asKeyValueRange())
        object[name] = text;
    return object;
}

inline QMap<QString, QString> textsByKey(const QJsonValue& object) {
    QMap<QString, QString> texts;
    const QJsonObject members = object.toObject();
    for (auto member = members.begin(); member != members.end(); ++member)
        texts[member.key()] = member.value().toString();
    return texts;
}

inline QStringList stringsOf(const QJsonValue& array) {
    return array.toVariant().toStringList();
}

} // namespace cairn
