#include "core/spack/build/install_settings.h"

#include "core/base/json.h"

#include <QRegularExpression>

namespace cairn::spack {
namespace {

/// Spack's older `access_pair` is a list of an id and a secret.
bool holdsSecret(const QString& key, const QJsonValue& value) {
    static const QRegularExpression secret("(?i)TOKEN|PASSW|PASSPHRASE|SECRET|API_?KEY");
    if (key == u"access_pair")
        return value.isArray() || value.toObject().contains("secret");
    return value.isString() && key.contains(secret) && !key.endsWith(u"_variable");
}

QJsonValue valueWithoutLogins(const QJsonValue& value, QStringList& secrets) {
    static const QRegularExpression login(R"((\b(?:https?|ftps?|oci|s3|gs)://)[^/\s]*@)");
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
        if (holdsSecret(key, value)) {
            secrets.append(value.isArray() ? value[1].toString()
                                           : value["secret"].toString(value.toString()));
            object.remove(key);
        } else if (value.isObject()) {
            object[key] = withoutSecretKeys(value.toObject(), secrets);
        }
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
    // The names of mirrors are the user's own, so they are not taken for the names of secrets.
    const QJsonObject mirrors = open.value("mirrors").toObject();
    for (auto mirror = mirrors.begin(); mirror != mirrors.end(); ++mirror) {
        if (mirror->isObject())
            setAt(open, {"mirrors", mirror.key()}, withoutSecretKeys(mirror->toObject(), secrets));
    }
    if (open.contains("env_vars"))
        open["env_vars"] = withoutSecretKeys(open.value("env_vars").toObject(), secrets);

    static const QRegularExpression curlLogin(R"(\s(-[uUH]|--(proxy-)?(user|header)|--oauth2))");
    if (settings["config"]["url_fetch_method"].toString().contains(curlLogin))
        setAt(open, {"config", "url_fetch_method"}, "curl");
    return open;
}

} // namespace cairn::spack
