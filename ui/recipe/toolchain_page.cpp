#include "ui/recipe/toolchain_page.h"

#include "ui/shared/form/choice_box.h"
#include "ui/shared/form/option_field.h"
#include "ui/shared/look.h"
#include "ui/shared/table_model.h"

#include <QGroupBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableView>
#include <QVBoxLayout>

namespace cairn::ui {
namespace {

constexpr int labelWidth = 70;

} // namespace

ToolchainPage::ToolchainPage(Workspace& workspace, Proposals& proposals)
    : m_workspace(workspace),
      m_proposals(proposals),
      m_picker(new ChoiceBox(Option::Kind::Choice)),
      m_trouble(quietLabel()),
      m_model(
          new TableModel({tr("Level"), tr("Compiler"), tr("MPI"), tr("Maths"), tr("CUDA")}, this)),
      m_table(plainTable(tr("Levels of the toolchain"))),
      m_fieldGrid(new QGridLayout) {
    m_picker->setAccessibleName(tr("Toolchain to show"));
    m_picker->setMinimumContentsLength(20);
    m_table->setModel(m_model);
    m_table->horizontalHeader()->setSectionResizeMode(3, QHeaderView::Stretch);
    auto* top = new QHBoxLayout;
    top->addWidget(m_picker);
    top->addWidget(m_trouble, 1);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(top);
    layout->addWidget(m_table, 1);
    layout->addWidget(makeForm());

    connect(m_picker, &ChoiceBox::changeWanted, this,
            [this](const QString&, const QString& value) { choose(value); });
    connect(m_table, &QTableView::activated, this, [this](const QModelIndex& row) {
        if (const QString file = m_model->keyOf(row); !file.isEmpty())
            emit placeChosen({file});
    });
    connect(&workspace, &Workspace::formChanged, this, &ToolchainPage::followSelection);
    connect(&workspace.repositories(), &Repositories::opened, this, &ToolchainPage::reload);
    connect(&workspace, &Workspace::analysed, this, &ToolchainPage::reload);
    connect(&workspace, &Workspace::selectionChanged, this, [this] { m_followed.clear(); });
}

QWidget* ToolchainPage::makeForm() {
    auto* derive = new QPushButton(tr("Preview the New Toolchain"));
    connect(derive, &QPushButton::clicked, this, [this] {
        emit proposed([toolchain = m_toolchain, choices = m_choices](const Author& author,
                                                                     const std::stop_token&) {
            return author.derive(toolchain, choices);
        });
    });
    auto* box = new QGroupBox(tr("Derive a toolchain from it"));
    auto* layout = new QVBoxLayout(box);
    layout->addLayout(m_fieldGrid);
    layout->addWidget(derive, 0, Qt::AlignRight);
    return box;
}

void ToolchainPage::showEvent(QShowEvent* /*event*/) {
    reload();
}

void ToolchainPage::followSelection() {
    for (const OptionGroup& group : m_workspace.form().value_or(Form())) {
        const Option* option = findBy(group.options, &Option::isToolchain, true);
        if (option && m_followed != option->value) {
            m_followed = option->value;
            choose(option->value);
        }
    }
}

void ToolchainPage::choose(const QString& toolchain) {
    m_toolchain = toolchain;
    m_choices.clear();
    reload();
}

void ToolchainPage::reload() {
    if (!isVisible())
        return;
    m_reading.run([this, make = m_proposals.authorMaker(), toolchain = m_toolchain,
                   choices = m_choices](const Background::Turn& turn) {
        turn.publish([this, sheet = make(turn.stop).describe(toolchain, choices)] {
            m_trouble->setText(sheet ? tr("A dependency is looked for in each level, from the top.")
                                     : sheet.error().message);
            if (sheet)
                display(*sheet);
            else
                m_model->setRows({});
        });
    });
}

void ToolchainPage::display(const ToolchainSheet& sheet) {
    m_picker->display({.value = m_toolchain,
                       .choices = mapped(sheet.toolchains,
                                         [](const QString& name) { return Choice{name, name}; })});
    m_model->setRows(mapped(sheet.levels, [](const ToolchainSheet::Level& level) {
        QStringList cells{level.toolchain};
        for (const char* role : {"compiler", "mpi", "maths", "cuda"})
            cells.append(level.parts[role].join(", "));
        const QStringList all =
            mapped(level.parts.values(), [](const QStringList& parts) { return parts.join('\n'); });
        return TableModel::Row{
            level.file ? level.file->id() : QString(), {}, cells, all.join('\n')};
    }));
    for (int i = 0; i < sheet.options.size(); ++i) {
        if (i < m_fields.size()) {
            m_fields[i]->display(sheet.options[i]);
            continue;
        }
        auto* field = m_fields.emplace_back(new OptionField(sheet.options[i], labelWidth));
        m_fieldGrid->addWidget(field, i, 0, Qt::AlignTop);
        connect(field, &OptionField::changeWanted, this,
                [this](const QString& key, const QString& value) {
                    m_choices[key] = value;
                    if (value.isEmpty())
                        m_choices.remove(key);
                    reload();
                });
    }
}

} // namespace cairn::ui
