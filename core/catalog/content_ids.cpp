#include "core/catalog/content_ids.h"

#include "core/base/descriptor.h"
#include "core/base/files.h"

#include <QCryptographicHash>
#include <QFile>
#include <QHash>

#include <array>
#include <ctime>
#include <fcntl.h>
#include <mutex>
#include <sys/stat.h>

namespace cairn {
namespace {

/// A file system's clock is coarse, so a young file could change again and keep its time.
constexpr time_t secondsToSettle = 2;

struct FileState {
    std::pair<dev_t, ino_t> inode;
    std::array<qint64, 3> stamp;
};

/// Nothing unless the file is a regular file that has settled. On NFS, only opening a file is
/// certain to show what another machine has written.
std::optional<FileState> settledStateOf(const QString& path) {
    const Descriptor file(
        open(QFile::encodeName(path).constData(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC));
    struct stat status{};
    if (fstat(file.number(), &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_ctim.tv_sec + secondsToSettle > time(nullptr))
        return std::nullopt;
    return FileState{{status.st_dev, status.st_ino},
                     {status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec}};
}

} // namespace

QByteArray contentIdOf(const QByteArray& bytes) {
    return QCryptographicHash::hash("blob " + QByteArray::number(bytes.size()) + '\0' + bytes,
                                    QCryptographicHash::Sha1);
}

Result<QByteArray> contentIdOfFile(const QString& path) {
    struct Known {
        decltype(FileState::stamp) stamp{};
        QByteArray id;
    };
    static std::mutex mutex;
    static QHash<decltype(FileState::inode), Known> known;

    // The state is taken first, so an id is never older than the state that it is kept with.
    const std::optional<FileState> state = settledStateOf(path);
    if (state) {
        const std::scoped_lock lock(mutex);
        if (const Known last = known.value(state->inode); last.stamp == state->stamp)
            return last.id;
    }
    const QByteArray id = contentIdOf(CAIRN_TRY(readFile(path)));
    if (state) {
        const std::scoped_lock lock(mutex);
        known.insert(state->inode, {state->stamp, id});
    }
    return id;
}

} // namespace cairn
