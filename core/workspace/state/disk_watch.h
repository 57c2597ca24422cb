#pragma once

#include "core/workspace/state/workspace.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace cairn {

/// Notices when another program changes the file of an open document. One with no changes of its
/// own takes the new text, and any other becomes overtaken.
class DiskWatch : public QObject {
    Q_OBJECT

public:
    DiskWatch(Workspace& workspace, QObject* parent);

    /// The kernel reports nothing that another machine does over NFS, so call this now and then.
    void look();

    bool isOvertaken(const Document* document) const { return m_overtaken.contains(document); }

    /// Both can be undone. After keeping its own text, Save replaces the file without asking.
    void takeFile(Document* document);
    void keepText(Document* document);

signals:
    void changed();

private:
    Workspace& m_workspace;
    QFileSystemWatcher m_watcher;
    QTimer m_soon;
    QHash<const Document*, QByteArray> m_overtaken; ///< With what the file holds.
};

} // namespace cairn
