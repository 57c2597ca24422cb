#include "ui/shared/form/form_view.h"

#include "core/workspace/state/prices.h"
#include "ui/shared/arrange.h"
#include "ui/shared/form/option_field.h"
#include "ui/shared/form/table_field.h"
#include "ui/shared/form/words_edit.h"

#include <QApplication>
#include <QBoxLayout>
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
    : m_workspace(workspace),
      m_scope(scope),
      m_rows(new QVBoxLayout(new QWidget)),
      m_software(new QStringListModel(this)) {
    m_rows->setContentsMargins(gap, smallGap, gap, gap);
    m_rows->setSpacing(smallGap);
    m_rows->addStretch(1);
    setWidget(m_rows->parentWidget());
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
                for (FormSection* section : std::as_const(m_sections))
                    section->takeAnswer(key, refusal);
            });
    connect(qApp, &QApplication::focusChanged, this,
            [this](QWidget*, const QWidget* now) { followFocus(now); });
}

/// The focus may move while the fields are being destroyed.
FormView::~FormView() {
    disconnect(qApp, nullptr, this, nullptr);
}

QList<OptionField*> FormView::optionFields() const {
    QList<OptionField*> fields;
    for (const FormSection* section : m_sections)
        fields += section->fields();
    return fields;
}

void FormView::followFocus(const QWidget* focused) {
    for (const FormSection* section : std::as_const(m_sections)) {
        for (const OptionField* field : section->fields()) {
            if (field->isAncestorOf(focused))
                emit fieldEntered(field->option().location);
        }
        if (section->table() && section->table()->isAncestorOf(focused))
            emit fieldEntered(section->table()->location());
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
    arrange(m_document ? groupsInScope() : Form(), another);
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
    for (TableField* table : mapped(m_sections, &FormSection::table)) {
        if (!found && table && table->markRowAt(place))
            found = table;
    }
    if (found)
        ensureWidgetVisible(found);
}

void FormView::finishTyping() {
    for (FormSection* section : QList(m_sections))
        section->finishTyping();
}

void FormView::clear() {
    for (FormSection* section : QList(m_sections))
        dismiss(section);
    m_added.clear();
    verticalScrollBar()->setValue(0);
}

/// Only the sections that no longer fit are made anew, so typing in any other goes on undisturbed.
void FormView::arrange(const Form& form, bool isAnother) {
    const QWidget* focused = QApplication::focusWidget();
    const QString focusName = isAncestorOf(focused) ? focused->objectName() : QString();
    const QVariant cursor = focused ? focused->property("cursorPosition") : QVariant();
    if (isAnother)
        clear();
    const int labelWidth = labelWidthFor(form, font());
    const QList<FormSection*> before = m_sections;
    QList<FormSection*> spare = before;
    QList<FormSection*> sections;
    for (const OptionGroup& group : form) {
        const FormSection::Style style{labelWidth, !sections.isEmpty()};
        const auto kept = std::ranges::find_if(
            spare, [&](const FormSection* section) { return section->fits(group, style); });
        if (kept == spare.end()) {
            sections.append(makeSection(group, style));
        } else {
            sections.append(spare.takeAt(kept - spare.begin()));
            sections.last()->display(group);
        }
    }
    if (sections == before)
        return;
    for (FormSection* section : std::as_const(spare))
        dismiss(section);
    m_sections = sections;
    QList<QWidget*> stops{this};
    for (const auto& [index, section] : std::views::enumerate(sections)) {
        m_rows->removeWidget(section);
        m_rows->insertWidget(static_cast<int>(index), section);
        section->show();
        stops += tabStopsOf(section);
    }
    chainTabStops(stops);
    auto* again = focusName.isEmpty() ? nullptr : widget()->findChild<QWidget*>(focusName);
    if (again && !again->hasFocus()) {
        again->setFocus();
        again->setProperty("cursorPosition", cursor);
    }
    focusAdded();
}

void FormView::dismiss(FormSection* section) {
    section->finishTyping();
    m_sections.removeOne(section);
    section->disconnect(this);
    if (section->isAncestorOf(QApplication::focusWidget()))
        setFocus(); // Or the focus would go to the next field, and the view would scroll there.
    delete section;
}

/// A new field that still lacks its text is where the user goes next.
void FormView::focusAdded() {
    const QString name = std::exchange(m_added, {});
    for (OptionField* field : optionFields()) {
        const Option& option = field->option();
        if (option.label == name && (option.value.isEmpty() || option.kind == Option::Kind::Code)) {
            field->findChild<QWidget*>(option.key)->setFocus();
            revealFocusedField();
        }
    }
}

/// This waits until the layout has made room for what is new.
void FormView::revealFocusedField() {
    QTimer::singleShot(0, this, [this] {
        QWidget* field = QApplication::focusWidget();
        while (field && !qobject_cast<FormField*>(field))
            field = field->parentWidget();
        if (isAncestorOf(field))
            ensureWidgetVisible(field, 0, largeGap);
    });
}

FormSection* FormView::makeSection(const OptionGroup& group, FormSection::Style style) {
    const Ecosystem* ecosystem =
        &m_workspace.repositories().snapshot().ecosystemOf(m_shown->file());
    if (group.addsRecipes && std::exchange(m_ecosystem, ecosystem) != ecosystem)
        collectSoftware();
    auto* section = new FormSection(group, style, m_software);
    connect(section, &FormField::changeWanted, this, &FormView::change);
    connect(section, &FormField::typingPaused, this,
            [this](const QString& key, const QString& text) {
                if (m_shown)
                    m_workspace.setOption(m_shown, key, text, Workspace::Entry::BeingTyped);
            });
    connect(section, &FormField::typingChanged, this,
            [this](bool typing) { m_workspace.setTyping(typing); });
    connect(section, &FormField::placeChosen, this, &FormView::placeChosen);
    connect(section, &FormField::refusalShown, this, &FormView::revealFocusedField);
    connect(section, &FormSection::nameAdded, this,
            [this](const QString& name) { m_added = name; });
    if (section->table())
        connect(section->table(), &TableField::rowEntered, this, &FormView::fieldEntered);
    return section;
}

void FormView::change(const QString& key, const QString& value) {
    const auto isToolchain = [&](const OptionField* field) {
        return field->option().isToolchain && field->option().key == key;
    };
    if (m_shown && std::ranges::any_of(optionFields(), isToolchain)) {
        emit toolchainWanted(value);
        refresh();
    } else if (m_shown) {
        m_workspace.setOption(m_shown, key, value);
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
