#include "core/spack/build/install_settings.h"

#include "core/base/json.h"

#include <QRegularExpression>

namespace cairn::spack {
namespace {

/// TOKENIZERS_PARALLELISM is no token, and KEY_FILE only says where a key is.
bool isNameOfSecret(const QString& name) {
    static const QRegularExpression secret(
        "(?i)TOKEN(?![a-z])|PASSW|PASSPHRASE|SECRET|API_?KEY|(^|_)(AUTH|JWT|KEY|PASS|PAT)$");
    static const QRegularExpression place("(?i)_(DIR|FILE|PATH)$");
    return name.contains(secret) && !name.contains(place);
}

QJsonValue valueWithoutLogins(const QJsonValue& value, QStringList& secrets) {
    // Elsewhere, as in ssh://git@host, a name without a password is no secret.
    static const QRegularExpression login(
        R"((?|(\b(?:https?|ftps?|oci|s3|gs)://)|(://)[^/\s:]*:)[^/\s]*@)");
    if (value.isObject()) {
        QJsonObject object = value.toObject();
        for (QJsonValueRef member : object)
            member = valueWithoutLogins(member, secrets);
        return object;
    }
    if (value.isArray())
        return jsonArray(value.toArray(),
                         [&](const QJsonValue& item) { return valueWithoutLogins(item, secrets); });
    if (!value.toString().contains(login))
        return value;
    secrets.append(value.toString());
    return value.toString().replace(login, R"(\1)");
}

QJsonObject withoutSecretKeys(QJsonObject object, QStringList& secrets) {
    const QStringList keys = object.keys();
    for (const QString& key : keys) {
        const QJsonValue value = object.value(key);
        if (value.isObject())
            object[key] = withoutSecretKeys(value.toObject(), secrets);
        else if ((value.isString() || value.isDouble()) && isNameOfSecret(key))
            secrets.append(object.take(key).toVariant().toString());
    }
    return object;
}

} // namespace

void setAt(QJsonObject& object, const QStringList& path, const QJsonValue& value) {
    if (path.size() == 1) {
        object[path.first()] = value;
        return;
    }
    QJsonObject inner = object.value(path.first()).toObject();
    setAt(inner, path.sliced(1), value);
    object[path.first()] = inner;
}

QJsonObject withoutPasswords(const QJsonObject& settings, QStringList& secrets) {
    QJsonObject open = valueWithoutLogins(settings, secrets).toObject();
    if (open.contains("env_vars"))
        open["env_vars"] = withoutSecretKeys(open.value("env_vars").toObject(), secrets);

    static const QRegularExpression curlLogin(R"(\s(-[uUH]|--(proxy-)?(user|header)|--oauth2))");
    if (settings["config"]["url_fetch_method"].toString().contains(curlLogin))
        setAt(open, {"config", "url_fetch_method"}, "curl");
    return open;
}

QJsonObject attributesWithoutPasswords(const QJsonObject& attributes, QStringList& secrets) {
    return withoutSecretKeys(valueWithoutLogins(attributes, secrets).toObject(), secrets);
}

} // namespace cairn::spack
