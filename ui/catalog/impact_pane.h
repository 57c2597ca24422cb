#pragma once

#include "core/catalog/dependents.h"
#include "core/workspace/state/workspace.h"

#include <QWidget>

class QLabel;

namespace cairn::ui {

class Placeholder;
class TableModel;

/// Every recipe of the catalog that may need the selected one. Those of the graph come first.
class ImpactPane : public QWidget {
    Q_OBJECT

public:
    explicit ImpactPane(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void display(const QString& title, QList<Dependents::Dependent> found);

    Workspace& m_workspace;
    QLabel* m_summary;
    TableModel* m_model;
    Placeholder* m_placeholder;
    std::shared_ptr<const Dependents> m_known; ///< Until the repositories change,
    RecipeFile m_knownFor;                     ///< and for recipes like this one.
    Background m_working{this};
};

} // namespace cairn::ui
