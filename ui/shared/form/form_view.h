#pragma once

#include "core/workspace/state/workspace.h"
#include "ui/shared/form/form_section.h"

#include <QPointer>
#include <QScrollArea>

class QBoxLayout;
class QStringListModel;

namespace cairn {
class Prices;
} // namespace cairn

namespace cairn::ui {

/// A form, whose fields change its document. It knows Options, and nothing of any kind of recipe.
/// It makes its fields only while it is in view.
class FormView : public QScrollArea {
    Q_OBJECT

public:
    /// It leaves out the groups that belong to the other scope.
    FormView(Workspace& workspace, OptionGroup::Scope scope);
    ~FormView() override;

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
    QList<OptionField*> optionFields() const;
    void refresh();
    void requestPrices();
    void displayPrices();
    Form groupsInScope() const;
    void finishTyping();
    void clear();
    void arrange(const Form& form, bool isAnother);
    void dismiss(FormSection* section);
    FormSection* makeSection(const OptionGroup& group, FormSection::Style style);
    void change(const QString& key, const QString& value);
    void focusAdded();
    void followFocus(const QWidget* focused);
    void revealFocusedField();
    void collectSoftware();

    Workspace& m_workspace;
    const OptionGroup::Scope m_scope;
    QPointer<Document> m_document;
    Result<Form> m_form;
    QPointer<Prices> m_prices;
    QPointer<Document> m_shown; ///< The document that the fields were made for.
    QBoxLayout* m_rows;
    QList<FormSection*> m_sections;
    QString m_added; ///< The name that the user has just added. Its field gets the focus.
    QStringListModel* m_software;
    const Ecosystem* m_ecosystem = nullptr; ///< Of the recipes whose names m_software has.
    bool m_wordsWanted = false;
};

} // namespace cairn::ui
