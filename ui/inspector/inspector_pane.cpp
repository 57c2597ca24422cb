#include "ui/inspector/inspector_pane.h"

#include "ui/inspector/change_summary.h"
#include "ui/inspector/note_list.h"
#include "ui/inspector/option_field.h"
#include "ui/inspector/words_edit.h"
#include "ui/look.h"
#include "ui/placeholder.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCompleter>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QStringListModel>
#include <QToolButton>

#include <ranges>

namespace cairn::ui {
namespace {

constexpr int narrowestLabel = 80;
constexpr int widestLabel = 130;
constexpr qsizetype descriptionLength = 130;

QLabel* heading(const QString& text, double scale) {
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setBold(true);
    font.setPointSizeF(font.pointSizeF() * scale);
    label->setFont(font);
    return label;
}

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

QString suffixOf(const RecipeFile& file) {
    return file.path.sliced(file.path.lastIndexOf('.') + 1);
}

} // namespace

InspectorPane::InspectorPane(Workspace& workspace, QAction* edit, QAction* addToStack)
    : m_workspace(workspace),
      m_title(heading({}, 1.3)),
      m_description(quietLabel()),
      m_trouble(plainLabel()),
      m_scroll(new QScrollArea),
      m_software(new QStringListModel(this)),
      m_change(new ChangeSummary) {
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setWidgetResizable(true);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* content = new QWidget;
    auto* parts = new QVBoxLayout(content);
    parts->setContentsMargins({});
    parts->setSpacing(0);
    parts->addWidget(makeHeader(edit, addToStack));
    parts->addWidget(m_scroll, 1);
    parts->addWidget(m_change);
    m_placeholder = new Placeholder(content);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_placeholder);

    connect(&workspace, &Workspace::formChanged, this, &InspectorPane::refresh);
    for (const auto changed : {&Workspace::analysed, &Workspace::subjectChanged})
        connect(&workspace, changed, this, [this] { m_change->display(m_workspace.lastChange()); });
    connect(&workspace, &Workspace::selectionChanged, this,
            [this] { m_scroll->setEnabled(false); });
    connect(&workspace, &Workspace::typedTextWanted, this, &InspectorPane::finishTyping);
    connect(&workspace.repositories(), &Repositories::indexed, this,
            &InspectorPane::collectSoftware);
    refresh();
}

QWidget* InspectorPane::makeHeader(QAction* edit, QAction* addToStack) {
    auto* top = new QHBoxLayout;
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    top->addWidget(m_title, 1);
    for (QAction* action : {edit, addToStack}) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        top->addWidget(button);
    }
    auto* header = new QWidget;
    auto* layout = new QVBoxLayout(header);
    layout->setContentsMargins(10, 6, 8, 4);
    layout->setSpacing(2);
    layout->addLayout(top);
    layout->addWidget(m_description);
    layout->addWidget(m_trouble);
    return header;
}

void InspectorPane::refresh() {
    Document* document = m_workspace.selection();
    m_placeholder->setMessage(
        document ? QString()
                 : tr("Pick a recipe in the graph or in Recipes, to change its version, "
                      "toolchain, variants and dependencies here."));
    if (!document)
        return;
    const bool another = m_shown != document;
    if (another)
        finishTyping();
    m_shown = document;
    showHeader(*document, another);
    if (const QString suffix = suffixOf(document->file()); m_softwareSuffix != suffix) {
        m_softwareSuffix = suffix;
        collectSoftware();
    }

    // While the text is broken the last form stays in view, so that nothing jumps about.
    const Result<Form>& result = m_workspace.form();
    m_trouble->setVisible(!result);
    m_trouble->setText(result ? QString()
                              : tr("Mend the text first. %1").arg(result.error().message));
    m_scroll->setEnabled(result.has_value());
    if (!result && !another)
        return;
    const Form form = result.value_or(Form());
    if (another || !fits(form)) {
        const int position = another ? 0 : m_scroll->verticalScrollBar()->value();
        rebuild(form);
        m_scroll->verticalScrollBar()->setValue(position);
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

void InspectorPane::focusWords() {
    m_wordsWanted = m_shown != m_workspace.selection();
    if (auto* words = m_wordsWanted ? nullptr : m_scroll->findChild<WordsEdit*>()) {
        words->setFocus();
        m_scroll->ensureWidgetVisible(words);
    }
}

void InspectorPane::showHeader(const Document& document, bool another) {
    const std::optional<Recipe>& recipe = m_workspace.selectedRecipe();
    if (!recipe && !another)
        return;
    const QString description = recipe ? recipe->description : QString();
    m_title->setText(recipe ? recipe->name : document.file().title());
    m_title->setToolTip(plainTip(document.file().id()));
    m_description->setText(description.size() > descriptionLength
                               ? description.left(descriptionLength).section(' ', 0, -2) + "…"
                               : description);
    m_description->setToolTip(plainTip(description));
}

bool InspectorPane::fits(const Form& form) const {
    return m_titles == mapped(form, &OptionGroup::title) &&
           std::ranges::equal(m_fields, optionsOf(form), std::mem_fn(&OptionField::fits));
}

void InspectorPane::finishTyping() {
    for (OptionField* field : QList(m_fields))
        field->finishTyping();
}

void InspectorPane::rebuild(const Form& form) {
    finishTyping();
    const QWidget* focused = QApplication::focusWidget();
    const QString focusName = m_scroll->isAncestorOf(focused) ? focused->objectName() : QString();
    for (OptionField* field : std::exchange(m_fields, {}))
        field->disconnect();
    m_notes.clear();
    m_titles = mapped(form, &OptionGroup::title);

    auto* page = new QWidget;
    auto* rows = new QVBoxLayout(page);
    rows->setContentsMargins(10, 4, 8, 10);
    rows->setSpacing(4);
    const int labelWidth = labelWidthFor(form, font());
    for (const OptionGroup& group : form)
        addGroup(group, labelWidth, rows);
    rows->addStretch(1);
    adopt(page);
    if (auto* again = focusName.isEmpty() ? nullptr : page->findChild<QWidget*>(focusName))
        again->setFocus();
}

/// Left to Qt, the fields of a new page would come last in the whole window's tab order.
void InspectorPane::adopt(QWidget* page) {
    QList<QWidget*> stops{m_scroll};
    for (QWidget* next = page->nextInFocusChain(); next != page; next = next->nextInFocusChain()) {
        if ((next->focusPolicy() & Qt::TabFocus) && !next->focusProxy())
            stops.append(next);
    }
    setFocusProxy(nullptr);
    m_scroll->setWidget(page);
    for (const auto& [first, second] : stops | std::views::pairwise)
        setTabOrder(first, second);
    setFocusProxy(stops.value(1));
}

void InspectorPane::addGroup(const OptionGroup& group, int labelWidth, QBoxLayout* rows) {
    if (rows->count() > 0) {
        QLabel* title = heading(group.title, 1);
        title->setContentsMargins(0, 8, 0, 0);
        rows->addWidget(title);
    }
    for (const Option& option : group.options) {
        auto* field = m_fields.emplace_back(new OptionField(option, labelWidth));
        connect(field, &OptionField::changeWanted, this,
                [this, isToolchain = option.isToolchain](const QString& key, const QString& value) {
                    if (m_shown && isToolchain) {
                        emit toolchainWanted(value);
                        refresh();
                    } else if (m_shown) {
                        m_workspace.setOption(m_shown, key, value);
                    }
                });
        connect(field, &OptionField::typingChanged, &m_workspace, &Workspace::setTyping);
        connect(field, &OptionField::placeChosen, this, &InspectorPane::placeChosen);
        rows->addWidget(field);
    }
    auto* notes = m_notes.emplace_back(new NoteList);
    rows->addWidget(notes);
    notes->display(group.notes);
    connect(notes, &NoteList::placeChosen, this, &InspectorPane::placeChosen);
    if (!group.keyPrefix.isEmpty())
        rows->addWidget(adder(group));
}

QWidget* InspectorPane::adder(const OptionGroup& group) {
    auto* name = new QLineEdit;
    name->setObjectName(group.keyPrefix);
    name->setPlaceholderText(group.addHint.isEmpty() ? tr("Add by name") : group.addHint);
    name->setAccessibleName(tr("%1: add by name").arg(group.title));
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
void InspectorPane::collectSoftware() {
    QStringList names;
    for (const Repositories::Entry& entry : m_workspace.repositories().entries()) {
        if (!entry.index)
            continue;
        for (const Recipe& recipe : entry.index->recipes()) {
            if (!recipe.fileName.isEmpty() && suffixOf(recipe.file) == m_softwareSuffix)
                names.append(recipe.name);
        }
    }
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    m_software->setStringList(names);
}

} // namespace cairn::ui
