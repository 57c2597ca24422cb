#pragma once

#include "core/base/files.h"
#include "core/spack/build/solved_stack.h"

namespace cairn::spack {

/// The files of a run's folder `spack/private`, which only its owner can read. They are a scope
/// with the passwords that the run's spack.yaml lacks, and a list of those passwords, which the
/// runner masks in logs. `settings` are the install settings, with their passwords.
Files privateFiles(const SolvedStack& stack, const QJsonObject& settings);

/// The line of a job's script that applies the stack's `env_vars`, if it has any. Spack applies
/// them only in a shell that has activated the environment, and a job has no such shell.
QString lineForVariables(const Site& site);

/// A file of a configuration scope, with one section.
QByteArray scopeFile(const QString& section, const QJsonValue& value);

} // namespace cairn::spack
