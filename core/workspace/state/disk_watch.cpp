#include "core/workspace/state/disk_watch.h"

#include <QFileInfo>

namespace cairn {
namespace {

/// The delay before reading, because a file that is rewritten in place is empty for a moment.
constexpr std::chrono::milliseconds settling(150);

} // namespace

DiskWatch::DiskWatch(Workspace& workspace, QObject* parent)
    : QObject(parent), m_workspace(workspace) {
    m_soon.setSingleShot(true);
    m_soon.setInterval(settling);
    const auto soon = qOverload<>(&QTimer::start);
    connect(&m_soon, &QTimer::timeout, this, &DiskWatch::look);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_soon, soon);
    connect(&workspace, &Workspace::documentOpened, &m_soon, soon);
    connect(&workspace, &Workspace::documentSaved, this, &DiskWatch::look);
    connect(&workspace, &Workspace::documentClosing, this,
            [this](const Document* document) { m_conflicts.remove(document); });
}

void DiskWatch::look() {
    // A file that has been replaced by a rename must be watched again.
    if (const QStringList watched = m_watcher.files(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    m_conflicts.clear();
    for (Document* document : QList(m_workspace.documents())) {
        const QString path = document->file().id();
        const auto bytes = document->file().isOnDisk() ? readFile(path) : failure({}, {});
        if (bytes)
            m_watcher.addPath(path);
        if (!bytes || *bytes == document->savedBytes())
            continue;
        if (document->isModified() && *bytes != document->bytes())
            m_conflicts.insert(document, *bytes);
        else
            document->reload(*bytes);
    }
    emit changed();
    lookAtConfiguration();
}

void DiskWatch::lookAtConfiguration() {
    Repositories& repositories = m_workspace.repositories();
    if (const QString& path = repositories.configuration().path(); QFileInfo::exists(path))
        m_watcher.addPath(path);
    const Result<> taken = repositories.reloadConfiguration();
    const QString fault = taken ? QString() : toText(taken.error());
    if (std::exchange(m_reportedFault, fault) != fault && !taken)
        emit m_workspace.failed(taken.error());
}

void DiskWatch::reloadFromDisk(Document* document) {
    document->reload(m_conflicts.take(document));
    emit changed();
}

void DiskWatch::keepText(Document* document) {
    document->setSavedBytes(m_conflicts.take(document));
    emit changed();
}

} // namespace cairn
