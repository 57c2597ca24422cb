#include "ui/shared/problems/restore_bar.h"

#include "core/base/text.h"
#include "ui/shared/look.h"

namespace cairn::ui {

RestoreBar::RestoreBar(Workspace& workspace)
    : OfferBar(tr("Found in the tags")), m_workspace(workspace) {
    // Looking resolves the graph again, so it waits for what the user is looking at.
    connect(&workspace, &Workspace::settled, this, &RestoreBar::look);
    connect(&workspace.repositories(), &Repositories::opened, this,
            [this] { m_missing = {QString()}; });
}

void RestoreBar::look() {
    const QStringList missing = mapped(missingNodesIn(m_workspace.resolution().graph), &Node::id);
    if (m_missing == missing)
        return;
    m_missing = missing;
    hide();
    m_looking.cancel();
    const Repositories::Entry* site = m_workspace.repositories().site();
    if (missing.isEmpty() || !site || !m_workspace.subject())
        return;
    m_looking.run([this, make = m_workspace.snapshotMaker(), file = m_workspace.subject()->file(),
                   settings = site->settings](const Background::Turn& turn) {
        if (const auto found =
                RetiredRecipes::of({make().withStop(turn.stop), {file}}, {settings.folder});
            found && !found->drafts.isEmpty())
            turn.publish([=, this] { display(*found, settings.name); });
    });
}

void RestoreBar::display(const RetiredRecipes& found, const QString& site) {
    const QString what = found.recipes.size() == 1
                             ? found.recipes.first()
                             : counted(found.recipes.size(), tr("missing recipe"));
    const QString rest = found.stillMissing == 0
                             ? QString()
                             : ' ' + tr("No tag has the other %1.").arg(found.stillMissing);
    setToolTip(plainTip(found.recipes.join('\n')));
    offer(tr("%1 can be restored from %2.").arg(what, found.tags.join(", ")) + rest,
          {{tr("Restore to %1").arg(site), [this, drafts = found.drafts] {
                if (const Result<> written = writeNewFiles(drafts); !written)
                    emit failed(written.error());
                m_workspace.reload();
            }}});
}

} // namespace cairn::ui
