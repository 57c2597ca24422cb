#pragma once

#include "core/workspace/state/workspace.h"
#include "ui/shared/offer_bar.h"

#include <QPointer>

namespace cairn::ui {

/// After an edit that has changed a version in one place, offers to change it everywhere.
class UpgradeBar : public OfferBar {
    Q_OBJECT

public:
    explicit UpgradeBar(Workspace& workspace);

    /// Withdraws the offer, and takes the present graph as the one to compare later edits with.
    void settle();

signals:
    void upgradeWanted(const QString& software, const QString& version);

private:
    void refresh();

    Workspace& m_workspace;
    QPointer<const Document> m_subject;
    Graph m_settled; ///< The subject's latest graph that had nothing to offer.
};

} // namespace cairn::ui
