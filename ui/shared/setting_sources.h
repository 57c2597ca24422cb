#pragma once

#include "core/model/stack_configuration.h"
#include "core/workspace/state/workspace.h"

#include <QWidget>

class QCheckBox;
class QDialog;
class QLineEdit;
class QPushButton;

namespace cairn::ui {

class TableModel;

/// A button that opens the list of the stack's effective settings, each with its file and line.
/// The button is hidden for a stack that has no such settings.
class SettingSources : public QWidget {
    Q_OBJECT

public:
    explicit SettingSources(Workspace& workspace);

signals:
    void placeChosen(const cairn::Location& location);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void makeDialog();
    void refresh();
    void showRows();

    Workspace& m_workspace;
    QPushButton* m_button;
    QDialog* m_dialog;
    QLineEdit* m_filter;
    QCheckBox* m_withDefaults;
    TableModel* m_model;
    QList<EffectiveSetting> m_settings;
    Background m_reading{this};
};

} // namespace cairn::ui
