#pragma once

#include "core/workspace/state/proposals.h"

#include <QWidget>

class QGridLayout;
class QLabel;
class QTableView;

namespace cairn::ui {

class ChoiceBox;
class OptionField;
class TableModel;

/// The levels of a toolchain with their parts, and a form for a new one. It follows the selected
/// recipe, and reads recipes only while it is in view.
class ToolchainPage : public QWidget {
    Q_OBJECT

public:
    ToolchainPage(Workspace& workspace, Proposals& proposals);

signals:
    void proposed(const cairn::Proposals::Request& request);
    void placeChosen(const cairn::Location& location);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeForm();
    void followSelection();
    void choose(const QString& toolchain);
    void reload();
    void display(const ToolchainSheet& sheet);

    Workspace& m_workspace;
    Proposals& m_proposals;
    QString m_toolchain = "system";
    QString m_followed;
    ToolchainChoices m_choices;
    ChoiceBox* m_picker;
    QLabel* m_trouble;
    TableModel* m_model;
    QTableView* m_table;
    QGridLayout* m_fieldGrid;
    QList<OptionField*> m_fields;
    Background m_reading{this};
};

} // namespace cairn::ui
