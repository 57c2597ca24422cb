#pragma once

#include <QJsonObject>
#include <QStringList>

namespace cairn::spack {

/// Sets the value at a path of keys, and makes the objects that are missing on the way.
void setAt(QJsonObject& object, const QStringList& path, const QJsonValue& value);

/// Spack's settings with no password, token or login. Those that are left out are added to
/// `secrets`. A setting that names a variable, such as `secret_variable`, stays.
QJsonObject withoutPasswords(const QJsonObject& settings, QStringList& secrets);

/// The same for the `package_attributes` of one package.
QJsonObject attributesWithoutPasswords(const QJsonObject& attributes, QStringList& secrets);

} // namespace cairn::spack
