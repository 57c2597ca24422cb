#pragma once

#include "core/workspace/state/workspace.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace cairn {

/// Notices when another program changes the configuration, or the file of an open document. An
/// unmodified document is reloaded. A modified document keeps its text and is marked as overtaken.
class DiskWatch : public QObject {
    Q_OBJECT

public:
    DiskWatch(Workspace& workspace, QObject* parent);

    /// The kernel reports nothing that another machine does over NFS, so call this now and then.
    void look();

    bool hasDiskConflict(const Document* document) const { return m_conflicts.contains(document); }

    /// takeFile() loads the file's text as a step that can be undone. keepText() keeps the
    /// document's text, and Save then replaces the file without asking.
    void reloadFromDisk(Document* document);
    void keepText(Document* document);

signals:
    void changed();

private:
    void lookAtConfiguration();

    Workspace& m_workspace;
    QFileSystemWatcher m_watcher;
    QTimer m_soon;
    QString m_reportedFault; ///< That of the configuration, which is reported only once.
    /// Each overtaken document, with its text on disk.
    QHash<const Document*, QByteArray> m_conflicts;
};

} // namespace cairn
