#pragma once

#include "core/workspace/state/site_copies.h"

#include <QWidget>

class QTableView;

namespace cairn::ui {

class DiffView;
class TableModel;

/// The site's copies that upstream has changed, each with upstream's diff.
class CopiesPage : public QWidget {
    Q_OBJECT

public:
    explicit CopiesPage(SiteCopies& copies);

private:
    void refresh();
    void showSelection();

    SiteCopies& m_copies;
    TableModel* m_model;
    QTableView* m_table;
    DiffView* m_diff;
};

} // namespace cairn::ui
