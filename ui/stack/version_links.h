#pragma once

#include <functional>

class QModelIndex;
class QTableView;

namespace cairn::ui {

/// Shows the cells of a column as links. A plain click on a cell that has text calls `follow`.
void makeLinks(QTableView* table, int column, std::function<void(const QModelIndex&)> follow);

} // namespace cairn::ui
