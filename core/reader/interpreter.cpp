#include "core/reader/interpreter.h"

#include "core/base/process.h"
#include "core/base/text.h"
#include "core/reader/cache.h"

#include <QDateTime>
#include <QFileInfo>
#include <QStandardPaths>
#include <QVersionNumber>

namespace cairn {
namespace {

using namespace std::chrono_literals;

QByteArray stampOf(const QString& path) {
    const QFileInfo file(path);
    return compose("%1 %2 %3", file.canonicalFilePath(), file.size(),
                   file.lastModified(QTimeZone::UTC).toSecsSinceEpoch())
        .toUtf8();
}

/// Asks with an empty environment, which is how workers run. A Python that was loaded as a
/// module often needs LD_LIBRARY_PATH, and so is no use.
bool canBeWorker(const QString& executable) {
    const auto process = Process::start({{executable, "--version"}, QStringList()});
    const QByteArray version = process ? (*process)->receive({20s}).value_or("") : "";
    return QVersionNumber::fromString(version.split(' ').last()) >= QVersionNumber(3, 8);
}

QString realExecutable(const QString& launcher) {
    const auto process =
        Process::start({{launcher, "-I", "-S", "-c", "import sys; print(sys.executable)"}});
    return process ? QFile::decodeName((*process)->receive({20s}).value_or("")) : QString();
}

} // namespace

Result<Interpreter> Interpreter::find(Cache& cache) {
    const QString launcher = QStandardPaths::findExecutable("python3");
    const QByteArray key = "python3 " + stampOf(launcher);
    if (const QString known = QFile::decodeName(cache.find({key}).first().value_or(""));
        QFileInfo::exists(known))
        return Interpreter{known, stampOf(known)};

    for (const QString& executable : {realExecutable(launcher), QString("/usr/bin/python3")}) {
        if (canBeWorker(executable)) {
            cache.store({{key, QFile::encodeName(executable)}});
            return Interpreter{executable, stampOf(executable)};
        }
    }
    return failure("no-reader", "Recipes are read by Python 3.8 or later, and neither python3 on "
                                "PATH nor /usr/bin/python3 is one. Install it.");
}

} // namespace cairn
