#pragma once

#include "core/workspace/state/workspace.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QScrollArea;
class QStringListModel;

namespace cairn::ui {

class ChangeSummary;
class NoteList;
class OptionField;
class Placeholder;

/// The selected recipe as a form. It knows Options, and nothing of any kind of recipe.
class InspectorPane : public QWidget {
    Q_OBJECT

public:
    InspectorPane(Workspace& workspace, QAction* edit, QAction* addToStack);

    /// Goes to the field that holds the choices as text, once there is one.
    void focusWords();

signals:
    /// In place of an edit, since other recipes may have to move too.
    void toolchainWanted(const QString& toolchain);
    void placeChosen(const cairn::Location& location);

private:
    QWidget* makeHeader(QAction* edit, QAction* addToStack);
    void refresh();
    void showHeader(const Document& document, bool another);
    bool fits(const Form& form) const;
    void finishTyping();
    void rebuild(const Form& form);
    void adopt(QWidget* page);
    void addGroup(const OptionGroup& group, int labelWidth, QBoxLayout* rows);
    QWidget* adder(const OptionGroup& group);
    void collectSoftware();

    Workspace& m_workspace;
    QLabel* m_title;
    QLabel* m_description;
    QLabel* m_trouble;
    QScrollArea* m_scroll;
    Placeholder* m_placeholder = nullptr;
    QStringListModel* m_software;
    ChangeSummary* m_change;
    QList<OptionField*> m_fields;
    QStringList m_titles;     ///< Of the groups.
    QList<NoteList*> m_notes; ///< One for each group.
    QString m_softwareSuffix; ///< Of the recipes whose names m_software has.
    bool m_wordsWanted = false;
    QPointer<Document> m_shown;
};

} // namespace cairn::ui
