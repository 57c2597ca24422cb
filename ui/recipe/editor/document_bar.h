#pragma once

#include "core/workspace/state/disk_watch.h"
#include "ui/shared/offer_bar.h"

namespace cairn::ui {

class DocumentTabs;

/// Below the editor: that its file has changed on disk, or is not the site's to write.
class DocumentBar : public OfferBar {
    Q_OBJECT

public:
    DocumentBar(Workspace& workspace, DocumentTabs* tabs);

private:
    void refresh();

    Workspace& m_workspace;
    DocumentTabs* m_tabs;
    DiskWatch* m_watch;
};

} // namespace cairn::ui
