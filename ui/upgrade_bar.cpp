#include "ui/upgrade_bar.h"

#include "core/graph/version_changes.h"

namespace cairn::ui {

UpgradeBar::UpgradeBar(Workspace& workspace)
    : OfferBar(tr("Offer to upgrade")), m_workspace(workspace) {
    connect(&workspace, &Workspace::graphChanged, this, &UpgradeBar::refresh);
}

void UpgradeBar::settle() {
    m_settled = m_workspace.resolution().graph;
    hide();
}

/// The comparison is with the graph from before the first keystroke, and not with the graph of a
/// version that was half typed.
void UpgradeBar::refresh() {
    const Graph& graph = m_workspace.resolution().graph;
    const bool isSameSubject = m_subject == m_workspace.subject();
    m_subject = m_workspace.subject();
    const auto change = isSameSubject ? partialChangeBetween(m_settled, graph) : std::nullopt;
    if (!change)
        return settle();
    offer(tr("%1 has changed from %2 to %3 in one place.")
              .arg(change->software, change->from, change->to),
          {{tr("Upgrade Everywhere…"),
            [=, this] {
                settle();
                emit upgradeWanted(change->key, change->to);
            }},
           {tr("Only Here"), [this] { settle(); }}});
}

} // namespace cairn::ui
