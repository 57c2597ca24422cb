#pragma once

#include "core/workspace/queries/snapshot.h"

#include <QTemporaryDir>

namespace cairn::test {

struct Outcome {
    int status;
    QString out;
    QString err;

    QString text() const { return out + err; }
    QJsonObject json() const;
};

/// A Bundle with all that is mandatory on lines 1 to 6, and `more` from line 7 on.
/// The toolchain is `system` or `NAME/VERSION`.
QByteArray easyconfig(const QByteArray& name, const QByteArray& version,
                      const QByteArray& more = {}, const QByteArray& toolchain = "system",
                      const QByteArray& easyblock = "Bundle");

/// The form of a recipe in its subject's graph.
Form formIn(const Snapshot& snapshot, const Selection& selection);

/// "LINE: code" for each problem.
QStringList linesAndCodes(const Problems& problems);

/// A temporary folder, which is also where Cairn's XDG folders are while it lives.
class Scratch {
public:
    Scratch();

    QString path(const QString& relative = {}) const;
    RecipeFile file(const QString& relative) const { return {path(), {}, relative}; }
    bool has(const QString& relative) const;
    QByteArray read(const QString& relative) const;
    RecipeFile write(const QString& relative, const QByteArray& bytes) const;

    /// Writes easyconfig() under the name that it should have.
    RecipeFile add(const QByteArray& name, const QByteArray& version, const QByteArray& more = {},
                   const QByteArray& toolchain = "system",
                   const QByteArray& easyblock = "Bundle") const;

    /// With this folder as its one repository.
    Snapshot snapshot() const;

    /// Runs bash -e here, with `cairn` and the functions of helpers.sh at hand. Events are
    /// processed meanwhile, so the test's own servers answer.
    Outcome run(const QString& script) const;

private:
    QTemporaryDir m_folder;
};

} // namespace cairn::test
