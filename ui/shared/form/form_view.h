#pragma once

#include "core/workspace/state/workspace.h"

#include <QPointer>
#include <QScrollArea>

class QBoxLayout;
class QStringListModel;

namespace cairn::ui {

class NoteList;
class OptionField;

/// A form, whose fields change its document. It knows Options, and nothing of any kind of recipe.
/// It makes its fields only while it is in view.
class FormView : public QScrollArea {
    Q_OBJECT

public:
    /// It leaves out the groups that belong to the other scope.
    FormView(Workspace& workspace, OptionGroup::Scope scope);

    /// From now on, it shows the form of whichever recipe is selected.
    void followSelection();
    void display(Document* document, const Result<Form>& form);

    /// Goes to the field that holds the choices as text, once there is one.
    void focusWords();

    /// Highlights the field that a line of a file sets, and no other.
    void markFieldAt(const Location& place);

signals:
    /// In place of an edit, since other recipes may have to move too.
    void toolchainWanted(const QString& toolchain);
    void placeChosen(const cairn::Location& location);
    void fieldEntered(const cairn::Location& location);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    Form groupsInScope() const;
    bool fits(const Form& form) const;
    void finishTyping();
    void rebuild(const Form& form);
    void adopt(QWidget* page);
    void addGroup(const OptionGroup& group, int labelWidth, QBoxLayout* rows);
    OptionField* makeField(const Option& option, int labelWidth);
    QWidget* adder(const OptionGroup& group);
    void collectSoftware();

    Workspace& m_workspace;
    const OptionGroup::Scope m_scope;
    QPointer<Document> m_document;
    Result<Form> m_form;
    QPointer<Document> m_shown; ///< The document that the fields were made for.
    QList<OptionField*> m_fields;
    QStringList m_titles;     ///< Of the groups.
    QList<NoteList*> m_notes; ///< One for each group.
    QStringListModel* m_software;
    const Ecosystem* m_ecosystem = nullptr; ///< Of the recipes whose names m_software has.
    bool m_wordsWanted = false;
};

} // namespace cairn::ui
