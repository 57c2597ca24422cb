#include "core/workspace/queries/includes.h"

#include "core/base/text.h"

#include <QCryptographicHash>
#include <QDir>
#include <QProcess>
#include <QTemporaryDir>
#include <QUrl>

namespace cairn {
namespace {

/// For a page of GitHub or GitLab that shows a file, Spack fetches the file itself.
QString addressOfBytes(QString url) {
    const bool isOfForge = url.contains(u"github") || url.contains(u"gitlab");
    return isOfForge ? url.replace("/blob/", "/raw/") : url;
}

Result<QByteArray> downloadedInclude(const QString& url, const std::stop_token& stop) {
    constexpr int pollMilliseconds = 100;
    QProcess curl;
    curl.start("curl",
               {"--disable", "--fail", "--location", "--silent", "--show-error", "--globoff",
                "--proto", "=http,https,ftp", "--connect-timeout", "30", "--max-time", "300",
                "--max-filesize", QString::number(maxFileSize), "--config", "-"});
    if (!curl.waitForStarted())
        return failure("unreachable", "Fetching an included URL needs curl. Install curl.");
    // The URL may hold a password, so it stays off the command line.
    curl.write("url = \"" + QUrl(addressOfBytes(url)).toEncoded() + "\"\n");
    curl.closeWriteChannel();
    while (curl.state() != QProcess::NotRunning && !curl.waitForFinished(pollMilliseconds)) {
        if (stop.stop_requested())
            return failure("cancelled", "The download was cancelled.");
    }
    if (curl.exitStatus() == QProcess::NormalExit && curl.exitCode() == 0)
        return curl.readAllStandardOutput();
    const QString cause = QString::fromUtf8(curl.readAllStandardError()).section(") ", 1).trimmed();
    return failure("unreachable", compose("Cannot fetch %1: %2.", withoutSecret(url), cause));
}

Result<QString> keepIncludedBytes(const QByteArray& bytes, const QString& wanted,
                                  const QString& origin) {
    const QString sha256 =
        QString::fromLatin1(QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex());
    if (!wanted.isEmpty() && sha256 != wanted)
        return failure("wrong-source", compose("%1 has the checksum %2, and the stack asks for %3.",
                                               origin, sha256, wanted));
    CAIRN_TRY(writeFile(keptCopyOf({.sha256 = sha256}), bytes, Readers::Trusted));
    return sha256;
}

/// The old copy goes only when the new one is whole.
Result<> fetchIncludedRepository(const IncludeFetch& include, const Transfer& transfer) {
    const QString folder = keptCopyOf(include);
    QDir().mkpath(QFileInfo(folder).path());
    const QTemporaryDir scratch(folder + ".XXXXXX");
    if (!scratch.isValid())
        return failure("unwritable-file", scratch.errorString() + '.', {folder});
    const QString fresh = scratch.filePath("new");
    CAIRN_TRY(cloneRepository(include.url, fresh, Checkout::WorkTree, transfer));
    if (!include.revision.isEmpty()) {
        CAIRN_TRY(checkOutRevision(fresh, include.revision).transform_error([&](Problem problem) {
            problem.message = withoutSecret(include.url) + ": " + problem.message;
            return problem;
        }));
    }
    QDir().rename(folder, scratch.filePath("old"));
    if (!QDir().rename(fresh, folder))
        return failure("unwritable-file", "Cannot move the clone there.", {folder});
    return {};
}

} // namespace

StackConfiguration configurationOf(const std::optional<RecipeFile>& target,
                                   const Snapshot& snapshot) {
    const RecipeFile file = target.value_or(RecipeFile::typed({}));
    return snapshot.ecosystemOf(file).stacks->configuration(file, snapshot.context());
}

bool isFetchedForGood(const IncludeFetch& include) {
    return !include.isRepository() && QFileInfo::exists(keptCopyOf(include));
}

Result<> fetchInclude(const IncludeFetch& include, const Transfer& transfer) {
    if (include.isRepository())
        return fetchIncludedRepository(include, transfer);
    const QByteArray bytes = CAIRN_TRY(downloadedInclude(include.url, transfer.stop));
    CAIRN_TRY(keepIncludedBytes(bytes, include.sha256, withoutSecret(include.url)));
    return {};
}

Result<QString> keepSavedCopy(const QString& path, const QString& sha256) {
    return keepIncludedBytes(CAIRN_TRY(readFile(absolutePath(path))), sha256, path);
}

} // namespace cairn
