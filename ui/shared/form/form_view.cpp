#include "ui/shared/form/form_view.h"

#include "core/workspace/state/prices.h"
#include "ui/shared/arrange.h"
#include "ui/shared/form/name_adder.h"
#include "ui/shared/form/note_list.h"
#include "ui/shared/form/option_field.h"
#include "ui/shared/form/table_field.h"
#include "ui/shared/form/words_edit.h"
#include "ui/shared/look.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QStringListModel>
#include <QTimer>

#include <ranges>

namespace cairn::ui {
namespace {

constexpr int narrowestLabel = 80;
constexpr int widestLabel = 150;

/// Room for the longest name in bold, within limits.
int labelWidthFor(const Form& form, QFont font) {
    font.setBold(true);
    const QFontMetrics metrics(font);
    int width = narrowestLabel;
    for (const OptionGroup& group : form) {
        for (const Option& option : group.options) {
            const int box = option.kind == Option::Kind::Flag ? metrics.height() + 6 : 0;
            width = std::max(width, box + metrics.horizontalAdvance(option.label) + 1);
        }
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
    connect(&workspace, &Workspace::optionTried, this,
            [this](const QString& key, const QString& refusal) {
                if (!isVisible())
                    return;
                for (FormField* field : allFields())
                    field->takeAnswer(key, refusal);
            });
    connect(qApp, &QApplication::focusChanged, this,
            [this](QWidget*, const QWidget* now) { followFocus(now); });
}

QList<OptionField*> FormView::optionFields() const {
    QList<OptionField*> fields;
    for (const Section& section : m_sections)
        fields += section.fields;
    return fields;
}

QList<FormField*> FormView::allFields() const {
    QList<FormField*> fields;
    for (const Section& section : m_sections) {
        std::ranges::copy(section.fields, std::back_inserter(fields));
        if (section.table)
            fields.append(section.table);
    }
    return fields;
}

void FormView::followFocus(const QWidget* focused) {
    for (const Section& section : std::as_const(m_sections)) {
        for (const OptionField* field : section.fields) {
            if (field->isAncestorOf(focused))
                emit fieldEntered(field->option().location);
        }
        if (section.table && section.table->isAncestorOf(focused))
            emit fieldEntered(section.table->location());
    }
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

void FormView::hideEvent(QHideEvent* event) {
    QScrollArea::hideEvent(event);
    if (m_prices)
        m_prices->cancel();
}

void FormView::showPrices(Prices* prices) {
    m_prices = prices;
    connect(prices, &Prices::changed, this, &FormView::displayPrices);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &FormView::requestPrices);
}

void FormView::requestPrices() {
    if (!m_prices || !isVisible())
        return;
    QStringList keysInView;
    for (const OptionField* field : optionFields()) {
        if (!field->visibleRegion().isEmpty())
            keysInView.append(field->option().key);
    }
    m_prices->request(m_document, groupsInScope(), keysInView);
}

/// Only the prices change. A field may show a value that the user has just chosen, and that the
/// form does not have yet.
void FormView::displayPrices() {
    if (!m_prices)
        return;
    const QList<OptionField*> fields = optionFields();
    const OptionGroup shown{.options = mapped(fields, &OptionField::option)};
    const QList<Option> priced = m_prices->addedTo({shown}).first().options;
    for (const auto& [field, option] : std::views::zip(fields, priced))
        field->showPrices(option.choices);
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
    if (another || !std::ranges::equal(m_sections, form, std::mem_fn(&Section::fits))) {
        const int position = another ? 0 : verticalScrollBar()->value();
        rebuild(form);
        verticalScrollBar()->setValue(position);
        focusAdded();
    } else {
        for (const auto& [section, group] : std::views::zip(m_sections, form))
            section.display(group);
    }
    displayPrices();
    requestPrices();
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
    QWidget* found = nullptr;
    for (OptionField* field : optionFields()) {
        const Location& own = field->option().location;
        field->setMarked(!found && (startsOnLineOf(own, place) || holdsPlace(own, place)));
        if (field->isMarked())
            found = field;
    }
    for (const Section& section : std::as_const(m_sections)) {
        if (!found && section.table && section.table->markRowAt(place))
            found = section.table;
    }
    if (found)
        ensureWidgetVisible(found);
}

bool FormView::Section::fits(const OptionGroup& group) const {
    const bool tableFits = table && group.table ? table->fits(group) : !table && !group.table;
    return title == group.title && keyPrefix == group.keyPrefix && tableFits &&
           std::ranges::equal(fields, group.options, std::mem_fn(&OptionField::fits));
}

void FormView::Section::display(const OptionGroup& group) const {
    for (const auto& [field, option] : std::views::zip(fields, group.options))
        field->display(option);
    if (table)
        table->display(group.table);
    notes->display(group.notes);
    if (adder)
        adder->offer(group.addable, group.addableHelp);
}

void FormView::finishTyping() {
    for (FormField* field : allFields())
        field->finishTyping();
}

void FormView::rebuild(const Form& form) {
    finishTyping();
    const QWidget* focused =
        isAncestorOf(QApplication::focusWidget()) ? QApplication::focusWidget() : nullptr;
    const QString focusName = focused ? focused->objectName() : QString();
    const QVariant cursor = focused ? focused->property("cursorPosition") : QVariant();
    for (FormField* field : allFields())
        field->disconnect();
    m_sections.clear();

    auto* page = new QWidget;
    auto* rows = new QVBoxLayout(page);
    rows->setContentsMargins(gap, smallGap, gap, gap);
    rows->setSpacing(smallGap);
    const int labelWidth = labelWidthFor(form, font());
    for (const OptionGroup& group : form)
        addGroup(group, labelWidth, rows);
    rows->addStretch(1);
    const QList<QWidget*> stops = tabStopsOf(page);
    setWidget(page);
    chainTabStops(QList<QWidget*>{this} + stops);
    if (auto* again = focusName.isEmpty() ? nullptr : page->findChild<QWidget*>(focusName)) {
        again->setFocus();
        again->setProperty("cursorPosition", cursor);
    }
}

/// A new field that still lacks its text is where the user goes next.
void FormView::focusAdded() {
    const QString name = std::exchange(m_added, {});
    for (OptionField* field : optionFields()) {
        const Option& option = field->option();
        if (option.label == name && (option.value.isEmpty() || option.kind == Option::Kind::Code)) {
            field->findChild<QWidget*>(option.key)->setFocus();
            ensureWidgetVisible(field);
        }
    }
}

void FormView::addGroup(const OptionGroup& group, int labelWidth, QBoxLayout* rows) {
    if (rows->count() > 0) {
        QLabel* title = heading(group.title);
        title->setContentsMargins(0, gap, 0, 0);
        rows->addWidget(title);
    }
    Section section{group.title, group.keyPrefix};
    for (const Option& option : group.options) {
        rows->addWidget(section.fields.emplace_back(new OptionField(option, labelWidth)));
        listenTo(section.fields.last(), option.isToolchain);
    }
    if (group.table) {
        section.table = new TableField(group, labelWidth);
        rows->addWidget(section.table);
        listenTo(section.table, false);
        connect(section.table, &TableField::rowEntered, this, &FormView::fieldEntered);
    }
    section.notes = new NoteList;
    rows->addWidget(section.notes);
    section.notes->display(group.notes);
    connect(section.notes, &NoteList::placeChosen, this, &FormView::placeChosen);
    if (!group.keyPrefix.isEmpty()) {
        section.adder = makeAdder(group);
        rows->addWidget(section.adder);
    }
    m_sections.append(section);
}

void FormView::listenTo(FormField* field, bool isToolchain) {
    connect(field, &FormField::changeWanted, this,
            [this, isToolchain](const QString& key, const QString& value) {
                if (m_shown && isToolchain) {
                    emit toolchainWanted(value);
                    refresh();
                } else if (m_shown) {
                    m_workspace.setOption(m_shown, key, value);
                }
            });
    connect(field, &FormField::typingPaused, this, [this](const QString& key, const QString& text) {
        if (m_shown)
            m_workspace.setOption(m_shown, key, text, Workspace::Entry::BeingTyped);
    });
    connect(field, &FormField::typingChanged, &m_workspace, &Workspace::setTyping);
    connect(field, &FormField::placeChosen, this, &FormView::placeChosen);
    connect(field, &FormField::refusalShown, this, [this, field] {
        // By then, the layout has made room for the refusal.
        QTimer::singleShot(0, field, [this, field] {
            if (field->isAncestorOf(QApplication::focusWidget()))
                ensureWidgetVisible(field, 0, largeGap);
        });
    });
}

NameAdder* FormView::makeAdder(const OptionGroup& group) {
    const Ecosystem* ecosystem =
        &m_workspace.repositories().snapshot().ecosystemOf(m_shown->file());
    if (group.addsRecipes && std::exchange(m_ecosystem, ecosystem) != ecosystem)
        collectSoftware();
    auto* adder = new NameAdder(group.addsRecipes ? m_software : nullptr);
    adder->setObjectName(group.keyPrefix);
    adder->setPlaceholderText(group.addHint.isEmpty() ? tr("Add by name") : group.addHint);
    adder->setAccessibleName(tr("%1: add by name").arg(group.title));
    adder->offer(group.addable, group.addableHelp);
    connect(adder, &NameAdder::nameChosen, this,
            [this, prefix = group.keyPrefix](const QString& name) { add(prefix, name); });
    return adder;
}

/// Adding a name that has a line of text already would write "auto" into that line.
void FormView::add(const QString& keyPrefix, const QString& name) {
    auto* existing = widget()->findChild<QWidget*>(keyPrefix + name);
    if (qobject_cast<QLineEdit*>(existing) || qobject_cast<QPlainTextEdit*>(existing)) {
        existing->setFocus();
    } else if (m_shown) {
        m_added = name;
        m_workspace.setOption(m_shown, keyPrefix + name, "auto");
    }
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
