#pragma once

#include "core/workspace/queries/copying.h"
#include "core/workspace/state/workspace.h"
#include "ui/shared/offer_bar.h"

namespace cairn::ui {

/// Shows when recipes that the graph misses are still in a repository's tags.
class RestoreBar : public OfferBar {
    Q_OBJECT

public:
    explicit RestoreBar(Workspace& workspace);

signals:
    void failed(const cairn::Problem& problem);

private:
    void look();
    void display(const RetiredRecipes& found, const QString& site);

    Workspace& m_workspace;
    QStringList m_missing; ///< The ids that have last been looked for.
    Background m_looking{this};
};

} // namespace cairn::ui
