#include "core/base/files.h"

#include "core/base/text.h"

#include <QCoreApplication>
#include <QDir>
#include <QDirIterator>
#include <QFile>
#include <QSaveFile>
#include <QStandardPaths>

namespace cairn {
namespace {

QString ownFolder(QStandardPaths::StandardLocation base) {
    return QStandardPaths::writableLocation(base) + "/cairn";
}

} // namespace

Problem fileTooLarge(const QString& file, qint64 limit) {
    return {"too-large", compose("The file is over the limit of %1 MiB.", limit >> 20), {file}};
}

Result<QByteArray> readFile(const QString& path, qint64 limit) {
    QFile file(path);
    if (const QFileInfo info(path); info.exists() && !info.isFile())
        return failure("unreadable-file", "This is not a regular file.", {path});
    const bool opened = file.open(QIODevice::ReadOnly | QIODevice::Unbuffered);
    if (opened && file.size() > limit)
        return std::unexpected(fileTooLarge(path, limit));
    // readAll() says nothing of a failure halfway, and half a file must never be edited and saved.
    const QByteArray bytes = opened ? file.readAll() : QByteArray();
    if (file.error() != QFile::NoError)
        return failure("unreadable-file", compose("Cannot read it: %1.", file.errorString()),
                       {path});
    return bytes;
}

Result<> writeFile(const QString& path, const QByteArray& bytes, Readers readers) {
    QDir().mkpath(QFileInfo(path).path());
    QSaveFile file(path);
    const bool opened = file.open(QIODevice::WriteOnly);
    if (opened && readers == Readers::Trusted) {
        const auto ofGroup = QFile::permissions(path) & (QFile::ReadGroup | QFile::WriteGroup);
        file.setPermissions(QFile::ReadOwner | QFile::WriteOwner | ofGroup);
    }
    if (opened && file.write(bytes) == bytes.size() && file.commit())
        return {};
    return failure("unwritable-file", compose("Cannot write it: %1.", file.errorString()), {path});
}

QByteArray resource(const QString& path) {
    return readFile(":/cairn/" + path).value();
}

Files resourceFolder(const QString& path) {
    Files files;
    const QDir folder(":/cairn/" + path);
    for (QDirIterator walk(folder.path(), QDir::Files, QDirIterator::Subdirectories);
         walk.hasNext();) {
        const QString name = folder.relativeFilePath(walk.next());
        files.insert(name, resource(path + '/' + name));
    }
    return files;
}

QString absolutePath(const QString& path, const QString& relativeTo) {
    const bool inHome = path == "~" || path.startsWith("~/");
    const QString expanded = inHome ? QDir::homePath() + path.mid(1) : path;
    return QDir::cleanPath(QDir(relativeTo).absoluteFilePath(expanded));
}

QString configFolder() {
    return ownFolder(QStandardPaths::GenericConfigLocation);
}

QString cacheFolder() {
    return ownFolder(QStandardPaths::GenericCacheLocation);
}

QString dataFolder() {
    return ownFolder(QStandardPaths::GenericDataLocation);
}

QString stateFolder() {
    return ownFolder(QStandardPaths::GenericStateLocation);
}

QString installedPath(const QString& path) {
    // Qt stores this answer without a lock, so only one thread may ever ask for it.
    static const QString programs = QCoreApplication::applicationDirPath();
    // Every program that asks is one folder below the top, as is the portable archive's loader.
    return absolutePath("../" + path, programs);
}

} // namespace cairn
