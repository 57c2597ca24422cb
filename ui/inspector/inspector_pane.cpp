#include "ui/inspector/inspector_pane.h"

#include "ui/inspector/option_field.h"
#include "ui/look.h"
#include "ui/placeholder.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCompleter>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QStringListModel>
#include <QToolButton>

#include <ranges>

namespace cairn::ui {
namespace {

constexpr int labelWidth = 96;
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

} // namespace

InspectorPane::InspectorPane(Workspace& workspace, QAction* edit, QAction* addToStack)
    : m_workspace(workspace),
      m_title(heading({}, 1.3)),
      m_description(quietLabel()),
      m_trouble(plainLabel()),
      m_scroll(new QScrollArea),
      m_software(new QStringListModel(this)) {
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setWidgetResizable(true);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* content = new QWidget;
    auto* parts = new QVBoxLayout(content);
    parts->setContentsMargins({});
    parts->setSpacing(0);
    parts->addWidget(makeHeader(edit, addToStack));
    parts->addWidget(m_scroll, 1);
    m_placeholder = new Placeholder(content);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_placeholder);

    connect(&workspace, &Workspace::formChanged, this, &InspectorPane::refresh);
    connect(&workspace, &Workspace::selectionChanged, this,
            [this] { m_scroll->setEnabled(false); });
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
    m_placeholder->setMessage(document ? QString()
                                       : tr("Pick a recipe in the graph or in Recipes, to change "
                                            "its version, toolchain and dependencies here."));
    if (!document)
        return;
    const bool another = std::exchange(m_shown, document) != document;
    const std::optional<Recipe>& recipe = m_workspace.selectedRecipe();
    if (recipe || another) {
        const QString description = recipe ? recipe->description : QString();
        m_title->setText(recipe ? recipe->name : document->file().name());
        m_title->setToolTip(plainTip(document->file().id()));
        m_description->setText(description.size() > descriptionLength
                                   ? description.left(descriptionLength).section(' ', 0, -2) + "…"
                                   : description);
        m_description->setToolTip(plainTip(description));
    }

    // While the text is broken the last form stays in view, so that nothing jumps about.
    const Result<Form>& form = m_workspace.form();
    m_trouble->setVisible(!form);
    m_trouble->setText(form ? QString() : tr("Mend the text first. %1").arg(form.error().message));
    m_scroll->setEnabled(form.has_value());
    if (!form && !another)
        return;
    const QList<Option> options = optionsOf(form.value_or(Form()));
    if (another || !std::ranges::equal(m_fields, options, std::mem_fn(&OptionField::fits))) {
        const int position = another ? 0 : m_scroll->verticalScrollBar()->value();
        rebuild(form.value_or(Form()));
        m_scroll->verticalScrollBar()->setValue(position);
        return;
    }
    for (const auto& [field, option] : std::views::zip(m_fields, options))
        field->display(option);
}

void InspectorPane::rebuild(const Form& form) {
    const QWidget* focused = QApplication::focusWidget();
    const QString focusName = m_scroll->isAncestorOf(focused) ? focused->objectName() : QString();
    for (OptionField* field : std::exchange(m_fields, {}))
        field->disconnect();

    auto* page = new QWidget;
    auto* rows = new QFormLayout(page);
    rows->setContentsMargins(10, 4, 8, 10);
    rows->setVerticalSpacing(4);
    for (const OptionGroup& group : form)
        addGroup(group, rows);
    m_scroll->setWidget(page);
    if (auto* again = focusName.isEmpty() ? nullptr : page->findChild<QWidget*>(focusName))
        again->setFocus();
}

void InspectorPane::addGroup(const OptionGroup& group, QFormLayout* rows) {
    if (rows->rowCount() > 0) {
        QLabel* title = heading(group.title, 1);
        title->setContentsMargins(0, 8, 0, 0);
        rows->addRow(title);
    }
    for (const Option& option : group.options) {
        auto* field = m_fields.emplace_back(new OptionField(option));
        connect(field, &OptionField::changeWanted, this,
                [this](const QString& key, const QString& value) {
                    if (m_shown)
                        m_workspace.setOption(m_shown, key, value);
                });
        connect(field, &OptionField::placeChosen, this, &InspectorPane::placeChosen);
        QLabel* label =
            plainLabel(fontMetrics().elidedText(option.label, Qt::ElideMiddle, labelWidth));
        label->setWordWrap(false);
        label->setFixedWidth(labelWidth);
        label->setToolTip(plainTip(option.label));
        rows->addRow(label, field);
    }
    if (!group.keyPrefix.isEmpty())
        rows->addRow(adder(group));
}

QWidget* InspectorPane::adder(const OptionGroup& group) {
    auto* name = new QLineEdit;
    name->setObjectName(group.keyPrefix);
    name->setPlaceholderText(tr("Add by name"));
    name->setAccessibleName(tr("Add to %1").arg(group.title));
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

void InspectorPane::collectSoftware() {
    QStringList names;
    for (const Repositories::Entry& entry : m_workspace.repositories().entries()) {
        if (entry.index)
            names += mapped(entry.index->recipes(), &Recipe::name);
    }
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    m_software->setStringList(names);
}

} // namespace cairn::ui
