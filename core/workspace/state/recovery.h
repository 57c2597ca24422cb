#pragma once

#include "core/workspace/state/workspace.h"

#include <QLockFile>
#include <QTimer>

namespace cairn {

/// Keeps every unsaved text in the state folder, and restores the texts of a window that crashed.
/// docs/files.md describes the format.
class Recovery : public QObject {
    Q_OBJECT

public:
    /// Recovery starts once the repositories are open.
    Recovery(Workspace& workspace, QObject* parent);

    /// Deletes the recovery file. Call this when the window closes, after the user has saved or
    /// discarded everything.
    void forget();

    bool isBusy() const { return m_soon.isActive() || m_writing.isBusy(); }

signals:
    void recovered(const QList<cairn::Document*>& documents);
    void failed(const cairn::Problem& problem);

private:
    void recover();
    Document* restore(const QJsonValue& entry);
    Result<> keep(const QByteArray& bytes);
    QByteArray unsaved() const;

    Workspace& m_workspace;
    const QString m_path;
    QLockFile m_lock;
    QTimer m_soon;
    std::mutex m_mutex;
    bool m_forgotten = false;
    Background m_writing{this};
};

} // namespace cairn
