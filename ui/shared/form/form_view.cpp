#include "ui/shared/form/form_view.h"

#include "ui/shared/arrange.h"
#include "ui/shared/form/note_list.h"
#include "ui/shared/form/option_field.h"
#include "ui/shared/form/words_edit.h"
#include "ui/shared/look.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCompleter>
#include <QLabel>
#include <QScrollBar>
#include <QStringListModel>

#include <ranges>

namespace cairn::ui {
namespace {

constexpr int narrowestLabel = 80;
constexpr int widestLabel = 150;

QList<Option> optionsOf(const Form& form) {
    QList<Option> options;
    for (const OptionGroup& group : form)
        options += group.options;
    return options;
}

/// Room for the longest name in bold, within limits.
int labelWidthFor(const Form& form, QFont font) {
    font.setBold(true);
    const QFontMetrics metrics(font);
    int width = narrowestLabel;
    for (const Option& option : optionsOf(form)) {
        const int box = option.kind == Option::Kind::Flag ? metrics.height() + 6 : 0;
        width = std::max(width, box + metrics.horizontalAdvance(option.label) + 1);
    }
    return std::min(width, widestLabel);
}

} // namespace

FormView::FormView(Workspace& workspace, OptionGroup::Scope scope)
    : m_workspace(workspace), m_scope(scope), m_software(new QStringListModel(this)) {
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&workspace, &Workspace::typedTextWanted, this, &FormView::finishTyping);
    connect(&workspace.repositories(), &Repositories::indexed, this, [this] {
        if (m_ecosystem)
            collectSoftware();
    });
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, const QWidget* now) {
        for (const OptionField* field : std::as_const(m_fields)) {
            if (field->isAncestorOf(now))
                emit fieldEntered(field->option().location);
        }
    });
}

void FormView::followSelection() {
    connect(&m_workspace, &Workspace::formChanged, this,
            [this] { display(m_workspace.selection(), m_workspace.form()); });
    connect(&m_workspace, &Workspace::selectionChanged, this, [this] {
        finishTyping();
        m_document = nullptr;
        setEnabled(false);
    });
}

void FormView::display(Document* document, const Result<Form>& form) {
    m_document = document;
    m_form = form;
    refresh();
}

void FormView::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    refresh();
}

Form FormView::groupsInScope() const {
    return filtered(m_form.value_or(Form()), [this](const OptionGroup& group) {
        return group.scope == m_scope || group.scope == OptionGroup::Scope::Either;
    });
}

/// While the text is broken the last form stays in view, so that nothing jumps about.
void FormView::refresh() {
    if (!isVisible())
        return;
    const bool another = m_shown != m_document;
    if (another)
        finishTyping();
    m_shown = m_document;
    setEnabled(m_document && m_form);
    if (!m_form && !another)
        return;
    const Form form = m_document ? groupsInScope() : Form();
    if (another || !fits(form)) {
        const int position = another ? 0 : verticalScrollBar()->value();
        rebuild(form);
        verticalScrollBar()->setValue(position);
    } else {
        const QList<Option> options = optionsOf(form);
        for (const auto& [field, option] : std::views::zip(m_fields, options))
            field->display(option);
        for (const auto& [notes, group] : std::views::zip(m_notes, form))
            notes->display(group.notes);
    }
    if (m_wordsWanted)
        focusWords();
}

void FormView::focusWords() {
    m_wordsWanted = m_shown != m_workspace.selection();
    if (auto* words = m_wordsWanted ? nullptr : findChild<WordsEdit*>()) {
        words->setFocus();
        ensureWidgetVisible(words);
    }
}

void FormView::markFieldAt(const Location& place) {
    bool found = false;
    for (OptionField* field : std::as_const(m_fields)) {
        const Location& own = field->option().location;
        const bool holds = own.span.begin <= place.span.begin && place.span.begin < own.span.end;
        const bool isIt = !found && own.file == place.file && (own.line == place.line || holds);
        field->setMarked(isIt);
        if (isIt)
            ensureWidgetVisible(field);
        found = found || isIt;
    }
}

bool FormView::fits(const Form& form) const {
    return m_titles == mapped(form, &OptionGroup::title) &&
           std::ranges::equal(m_fields, optionsOf(form), std::mem_fn(&OptionField::fits));
}

void FormView::finishTyping() {
    for (OptionField* field : QList(m_fields))
        field->finishTyping();
}

void FormView::rebuild(const Form& form) {
    finishTyping();
    const QWidget* focused =
        isAncestorOf(QApplication::focusWidget()) ? QApplication::focusWidget() : nullptr;
    const QString focusName = focused ? focused->objectName() : QString();
    const QVariant cursor = focused ? focused->property("cursorPosition") : QVariant();
    for (OptionField* field : std::exchange(m_fields, {}))
        field->disconnect();
    m_notes.clear();
    m_titles = mapped(form, &OptionGroup::title);

    auto* page = new QWidget;
    auto* rows = new QVBoxLayout(page);
    rows->setContentsMargins(gap, smallGap, gap, gap);
    rows->setSpacing(smallGap);
    const int labelWidth = labelWidthFor(form, font());
    for (const OptionGroup& group : form)
        addGroup(group, labelWidth, rows);
    rows->addStretch(1);
    adopt(page);
    if (auto* again = focusName.isEmpty() ? nullptr : page->findChild<QWidget*>(focusName)) {
        again->setFocus();
        again->setProperty("cursorPosition", cursor);
    }
}

/// Left to Qt, the fields of a new page would come last in the whole window's tab order.
void FormView::adopt(QWidget* page) {
    QList<QWidget*> stops{this};
    for (QWidget* next = page->nextInFocusChain(); next != page; next = next->nextInFocusChain()) {
        if ((next->focusPolicy() & Qt::TabFocus) && !next->focusProxy())
            stops.append(next);
    }
    setWidget(page);
    for (const auto& [first, second] : stops | std::views::pairwise)
        setTabOrder(first, second);
}

void FormView::addGroup(const OptionGroup& group, int labelWidth, QBoxLayout* rows) {
    if (rows->count() > 0) {
        QLabel* title = heading(group.title);
        title->setContentsMargins(0, gap, 0, 0);
        rows->addWidget(title);
    }
    for (const Option& option : group.options)
        rows->addWidget(m_fields.emplace_back(makeField(option, labelWidth)));
    auto* notes = m_notes.emplace_back(new NoteList);
    rows->addWidget(notes);
    notes->display(group.notes);
    connect(notes, &NoteList::placeChosen, this, &FormView::placeChosen);
    if (!group.keyPrefix.isEmpty())
        rows->addWidget(adder(group));
}

OptionField* FormView::makeField(const Option& option, int labelWidth) {
    auto* field = new OptionField(option, labelWidth);
    connect(field, &OptionField::changeWanted, this,
            [this, isToolchain = option.isToolchain](const QString& key, const QString& value) {
                if (m_shown && isToolchain) {
                    emit toolchainWanted(value);
                    refresh();
                } else if (m_shown) {
                    m_workspace.setOption(m_shown, key, value);
                }
            });
    connect(field, &OptionField::typingPaused, this, [this, key = option.key](const QString& text) {
        if (m_shown)
            m_workspace.setOption(m_shown, key, text, Workspace::Entry::BeingTyped);
    });
    connect(field, &OptionField::typingChanged, &m_workspace, &Workspace::setTyping);
    connect(field, &OptionField::placeChosen, this, &FormView::placeChosen);
    return field;
}

QWidget* FormView::adder(const OptionGroup& group) {
    auto* name = new QLineEdit;
    name->setObjectName(group.keyPrefix);
    name->setPlaceholderText(group.addHint.isEmpty() ? tr("Add by name") : group.addHint);
    name->setAccessibleName(tr("%1: add by name").arg(group.title));
    const Ecosystem* ecosystem =
        &m_workspace.repositories().snapshot().ecosystemOf(m_shown->file());
    if (group.addsRecipes && std::exchange(m_ecosystem, ecosystem) != ecosystem)
        collectSoftware();
    auto* completer =
        group.addsRecipes ? new QCompleter(m_software, name) : new QCompleter(group.addable, name);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    name->setCompleter(completer);
    const auto add = [this, name, prefix = group.keyPrefix] {
        if (const QString text = name->text().trimmed(); m_shown && !text.isEmpty())
            m_workspace.setOption(m_shown, prefix + text, "auto");
        name->clear();
    };
    // Queued, so that the completer has put its choice into the field by then.
    connect(completer, qOverload<const QString&>(&QCompleter::activated), name, add,
            Qt::QueuedConnection);
    connect(name, &QLineEdit::returnPressed, name, add, Qt::QueuedConnection);
    connect(name->addAction(icon("list-add"), QLineEdit::LeadingPosition), &QAction::triggered,
            name, [=] {
                name->setFocus();
                completer->complete();
            });
    return name;
}

/// A recipe can depend only on recipes of its own kind.
void FormView::collectSoftware() {
    QStringList names;
    for (const RecipeIndex* index : m_workspace.repositories().indexes()) {
        for (const Recipe& recipe : index->recipes()) {
            if (recipe.isReadable() && m_ecosystem->recipes->isRecipe(recipe.file))
                names.append(recipe.name);
        }
    }
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    m_software->setStringList(names);
}

} // namespace cairn::ui
