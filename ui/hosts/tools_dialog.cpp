#include "ui/hosts/tools_dialog.h"

#include "core/base/lists.h"
#include "ui/shared/look.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGroupBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace cairn::ui {

namespace {

QString stateOf(const Result<std::optional<Tool>>& tool) {
    if (!tool)
        return toText(tool.error());
    if (!*tool)
        return ToolsDialog::tr("It has not been added.");
    const auto line = [](const ToolPart& part) {
        return ToolsDialog::tr("%1 at %2").arg(part.project, part.commit.left(10));
    };
    return (*tool)->toText() + '\n' + mapped((*tool)->parts, line).join('\n');
}

} // namespace

ToolsDialog::ToolsDialog(Remotes& remotes, QWidget* parent)
    : QDialog(parent), m_remotes(remotes), m_status(plainLabel()) {
    setWindowTitle(tr("Managed Tools"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_status->setAccessibleName(tr("Status"));
    m_status->setWordWrap(true);
    m_status->setText(tr("Cairn sends these to a host that has none. A host's own comes first."));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* layout = new QVBoxLayout(this);
    for (const ToolKind& kind : ToolKind::all())
        layout->addWidget(makeSection(kind));
    layout->addWidget(m_status);
    layout->addWidget(buttons);
    resize(600, 0);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&remotes, &Remotes::failed, this,
            [this](const Problem& problem) { m_status->setText(toText(problem)); });
    connect(&remotes, &Remotes::toolAdded, this,
            [this](const Tool& tool) { m_status->setText(tr("Added %1.").arg(tool.toText())); });
}

QWidget* ToolsDialog::makeSection(const ToolKind& kind) {
    auto* section = new QGroupBox(kind.title);
    auto* form = new QFormLayout(section);
    QLabel* state = plainLabel();
    state->setAccessibleName(kind.title);
    form->addRow(state);
    QList<QLineEdit*> addresses;
    for (const ToolKind::Part& part : kind.parts) {
        QLineEdit* address = addresses.emplace_back(new QLineEdit);
        address->setAccessibleName(part.project);
        address->setPlaceholderText(tr("Your clone as DIR[@REV], or empty to download it"));
        form->addRow(part.project, address);
    }
    auto* buttons = new QDialogButtonBox;
    QPushButton* add = buttons->addButton(QString(), QDialogButtonBox::ActionRole);
    QPushButton* remove =
        buttons->addButton(tr("Remove %1").arg(kind.title), QDialogButtonBox::ActionRole);
    form->addRow(buttons);

    const auto refresh = [=, this] {
        const auto tool = managedTool(kind);
        const bool isAdded = tool && *tool;
        state->setText(stateOf(tool));
        add->setText((isAdded ? tr("Update %1") : tr("Add %1")).arg(kind.title));
        add->setEnabled(!m_remotes.isBusy());
        remove->setEnabled(isAdded && !m_remotes.isBusy());
    };
    connect(&m_remotes, &Remotes::progress, this, refresh);
    connect(add, &QPushButton::clicked, this, [=, this] {
        QStringList given =
            mapped(addresses, [](const QLineEdit* l) { return l->text().trimmed(); });
        given.removeAll(QString());
        m_status->setText(tr("Getting %1…").arg(kind.title));
        m_remotes.addTool(kind.name, given);
    });
    connect(remove, &QPushButton::clicked, this, [=, this] {
        const Result<> done = removeTool(kind.name);
        m_status->setText(done ? tr("Removed %1.").arg(kind.title) : toText(done.error()));
        refresh();
        emit toolRemoved();
    });
    refresh();
    return section;
}

} // namespace cairn::ui
