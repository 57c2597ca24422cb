#include "core/reader/interpreter.h"

#include "core/base/process.h"
#include "core/base/text.h"
#include "core/reader/cache.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QVersionNumber>

namespace cairn {
namespace {

using namespace std::chrono_literals;

constexpr int oldestMinorVersion = 8;

QByteArray stampOf(const QString& path) {
    const QFileInfo file(path);
    return compose("%1 %2 %3", file.canonicalFilePath(), file.size(),
                   file.lastModified(QTimeZone::UTC).toSecsSinceEpoch())
        .toUtf8();
}

/// Runs the interpreter with an empty environment, as workers are run. A Python from an environment
/// module often needs LD_LIBRARY_PATH, and then cannot be a worker.
bool canBeWorker(const QString& executable) {
    const auto process = Process::start({{executable, "--version"}, QStringList()});
    const QByteArray version = process ? (*process)->receive({20s}).value_or("") : "";
    return QVersionNumber::fromString(version.split(' ').last()) >=
           QVersionNumber(3, oldestMinorVersion);
}

QString realExecutable(const QString& launcher) {
    const auto process =
        Process::start({{launcher, "-I", "-S", "-c", "import sys; print(sys.executable)"}});
    return process ? QFile::decodeName((*process)->receive({20s}).value_or("")) : QString();
}

/// Each python3.N of a folder that is new enough by its name, the newest first.
QStringList numberedPythonsIn(const QString& folder) {
    static const QRegularExpression numbered(R"(^python3\.(\d+)\z)");
    QMap<int, QString> paths;
    for (const QFileInfo& file :
         QDir(folder).entryInfoList({"python3.*"}, QDir::Files | QDir::Executable)) {
        if (const int minor = numbered.match(file.fileName()).captured(1).toInt();
            minor >= oldestMinorVersion)
            paths.insert(-minor, file.filePath());
    }
    return paths.values();
}

/// What to try when python3 is too old, as it is on RHEL 8 and SLES 15.
QStringList otherPythons() {
    QStringList pythons;
    for (const QString& folder :
         qEnvironmentVariable("PATH").split(':') + QStringList{"/usr/bin"}) {
        if (folder == u"/usr/bin")
            pythons.append("/usr/bin/python3");
        if (folder.startsWith('/'))
            pythons += numberedPythonsIn(folder);
    }
    pythons.removeDuplicates();
    return pythons;
}

} // namespace

Result<Interpreter> Interpreter::find(Cache& cache) {
    const QString launcher = QStandardPaths::findExecutable("python3");
    const QByteArray key = "python3 " + stampOf(launcher);
    if (const QString known = QFile::decodeName(cache.find({key}).first().value_or(""));
        QFileInfo::exists(known))
        return Interpreter{known, stampOf(known)};

    for (const QString& candidate : QStringList{launcher} + otherPythons()) {
        if (const QString executable = realExecutable(candidate); canBeWorker(executable)) {
            cache.store({{key, QFile::encodeName(executable)}});
            return Interpreter{executable, stampOf(executable)};
        }
    }
    return failure("no-reader", "Recipes are read by Python 3.8 or later, and no python3 or "
                                "python3.N on PATH or in /usr/bin is one. Install it.");
}

} // namespace cairn
