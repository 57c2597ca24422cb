#include "core/repo/folder_listing.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

#include <QFile>
#include <QThread>

#include <algorithm>
#include <filesystem>

namespace cairn {
namespace {

/// Fewer folders than this are listed before a thread has started.
constexpr qsizetype foldersPerThread = 64;

struct Subfolder {
    QString path; ///< It is empty, or ends with a slash.
    int levels;
};

struct FolderContents {
    FolderListing own;
    QList<Subfolder> subfolders;
};

FolderContents contentsOf(const QString& root, const Subfolder& folder) {
    namespace fs = std::filesystem;
    const auto& [path, levels] = folder;
    FolderContents contents;
    std::error_code error;
    fs::directory_iterator child(QFile::encodeName(root + '/' + path).toStdString(),
                                 fs::directory_options::skip_permission_denied, error);
    for (; !error && child != fs::directory_iterator(); child.increment(error)) {
        const QString name = QFile::decodeName(child->path().filename().c_str());
        if (name.startsWith('.'))
            continue;
        std::error_code dangling;
        if (!child->is_directory(dangling)) {
            contents.own.files.append(path + name);
        } else if (levels > 1 && !child->is_symlink(dangling)) {
            const bool letterFolder = path.isEmpty() && name.size() == 1;
            contents.subfolders.append({path + name + '/', letterFolder ? levels : levels - 1});
        }
    }
    if (error)
        contents.own.problems.append(
            {"unreadable-file",
             compose("Cannot list it: %1.", qt_error_string(error.value())),
             {root + '/' + path},
             Severity::Warning});
    return contents;
}

} // namespace

/// Upstream has thousands of folders, so those of one depth are listed on all cores.
FolderListing listFolder(const QString& folder, int levels) {
    FolderListing listing;
    for (QList<Subfolder> next{{{}, levels}}; !next.isEmpty();) {
        const QList<Subfolder> ofDepth = std::exchange(next, {});
        const qsizetype threads = std::min<qsizetype>(QThread::idealThreadCount(),
                                                      1 + (ofDepth.size() / foldersPerThread));
        std::vector<FolderContents> found(ofDepth.size());
        inParallel(ofDepth.size(), threads,
                   [&](qsizetype i) { found[i] = contentsOf(folder, ofDepth[i]); });
        for (const FolderContents& contents : found) {
            listing.files += contents.own.files;
            listing.problems += contents.own.problems;
            next += contents.subfolders;
        }
    }
    return listing;
}

} // namespace cairn
