#pragma once

#include "core/workspace/state/workspace.h"

#include <QPointer>
#include <QScrollArea>

class QBoxLayout;
class QStringListModel;

namespace cairn {
class Prices;
} // namespace cairn

namespace cairn::ui {

class FormField;
class NameAdder;
class NoteList;
class OptionField;
class TableField;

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

    /// From now on, each choice shows its price once that is known. No other view may use `prices`.
    void showPrices(Prices* prices);

    /// Goes to the field that holds the choices as text, once there is one.
    void focusWords();

    /// Highlights the field or the row that a line of a file sets, and no other.
    void markFieldAt(const Location& place);

signals:
    /// In place of an edit, since other recipes may have to move too.
    void toolchainWanted(const QString& toolchain);
    void placeChosen(const cairn::Location& location);
    void fieldEntered(const cairn::Location& location);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    /// The widgets of one group. It need not have a table or an adder.
    struct Section {
        QString title;
        QString keyPrefix;
        QList<OptionField*> fields;
        TableField* table = nullptr;
        NoteList* notes = nullptr;
        NameAdder* adder = nullptr;

        bool fits(const OptionGroup& group) const;
        void display(const OptionGroup& group) const;
    };

    QList<OptionField*> optionFields() const;
    QList<FormField*> allFields() const;
    void refresh();
    void requestPrices();
    void displayPrices();
    Form groupsInScope() const;
    void finishTyping();
    void rebuild(const Form& form);
    void addGroup(const OptionGroup& group, int labelWidth, QBoxLayout* rows);
    void listenTo(FormField* field, bool isToolchain);
    NameAdder* makeAdder(const OptionGroup& group);
    void add(const QString& keyPrefix, const QString& name);
    void focusAdded();
    void followFocus(const QWidget* focused);
    void collectSoftware();

    Workspace& m_workspace;
    const OptionGroup::Scope m_scope;
    QPointer<Document> m_document;
    Result<Form> m_form;
    QPointer<Prices> m_prices;
    QPointer<Document> m_shown; ///< The document that the fields were made for.
    QList<Section> m_sections;
    QString m_added; ///< The name that the user has just added. Its field gets the focus.
    QStringListModel* m_software;
    const Ecosystem* m_ecosystem = nullptr; ///< Of the recipes whose names m_software has.
    bool m_wordsWanted = false;
};

} // namespace cairn::ui
