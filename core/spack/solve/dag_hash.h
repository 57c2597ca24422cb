#pragma once

#include <QJsonObject>
#include <QStringList>

namespace cairn::spack {

/// The kinds of compiler flags, in the order in which a node's record lists them.
const QStringList& flagNames();

/// Returns Base32 in lower case, with its padding.
QString base32(const QByteArray& bytes);

/// Returns Spack's DAG hash of a node's record. The record's own `hash` is ignored.
QString dagHash(const QJsonObject& record);

} // namespace cairn::spack
