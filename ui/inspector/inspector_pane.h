#pragma once

#include "core/workspace/workspace.h"

#include <QWidget>

class QFormLayout;
class QLabel;
class QScrollArea;
class QStringListModel;

namespace cairn::ui {

class OptionField;
class Placeholder;

/// The selected recipe as a form. It knows Options, and nothing of any kind of recipe.
class InspectorPane : public QWidget {
    Q_OBJECT

public:
    InspectorPane(Workspace& workspace, QAction* edit, QAction* addToStack);

signals:
    void placeChosen(const cairn::Location& location);

private:
    QWidget* makeHeader(QAction* edit, QAction* addToStack);
    void refresh();
    void rebuild(const Form& form);
    void addGroup(const OptionGroup& group, QFormLayout* rows);
    QWidget* adder(const OptionGroup& group);
    void collectSoftware();

    Workspace& m_workspace;
    QLabel* m_title;
    QLabel* m_description;
    QLabel* m_trouble;
    QScrollArea* m_scroll;
    Placeholder* m_placeholder = nullptr;
    QStringListModel* m_software;
    QList<OptionField*> m_fields;
    QPointer<Document> m_shown;
};

} // namespace cairn::ui
