#pragma once

#include "core/workspace/queries/outdated_copies.h"
#include "core/workspace/state/proposals.h"

namespace cairn {

/// Knows which of the site's copies upstream has changed. It looks at the saved files whenever the
/// repositories have been listed, and never because of a keystroke.
class SiteCopies : public QObject {
    Q_OBJECT

public:
    SiteCopies(Workspace& workspace, QObject* parent);

    const QList<OutdatedCopy>& outdated() const { return m_outdated; }
    bool isBusy() const { return m_looking.isBusy(); }

    /// These propose a change to the copy that has this id.
    void merge(const QString& id) { propose(id, MergeChoices::Way::MarkConflicts); }
    void propose(const QString& id, MergeChoices::Way way);

signals:
    void changed(const cairn::Problems& problems);
    void proposed(const cairn::Proposals::Request& request);

private:
    void refresh();

    Workspace& m_workspace;
    QList<OutdatedCopy> m_outdated;
    Background m_looking{this};
};

} // namespace cairn
