#include "ui/changes/changes_pane.h"

#include "core/base/text.h"
#include "core/workspace/queries/recipe_revision.h"
#include "ui/shared/arrange.h"
#include "ui/shared/diff_view.h"
#include "ui/shared/table_model.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QTableView>
#include <QToolButton>

namespace cairn::ui {
namespace {

/// Each costs a resolution, and the site's first commit may have thousands.
constexpr qsizetype mostChecked = 200;

Mark markOf(FileChange::Kind kind) {
    if (kind == FileChange::Kind::Added)
        return Mark::Added;
    return kind == FileChange::Kind::Removed ? Mark::Removed : Mark::Changed;
}

QString verdictOn(const Problems& problems) {
    if (problems.isEmpty())
        return ChangesPane::tr("No problems");
    const Severity worst = problems.first().severity;
    return counted(std::ranges::count(problems, worst, &Problem::severity), nameOf(worst)) + ": " +
           problems.first().message;
}

} // namespace

ChangesPane::ChangesPane(Workspace& workspace, GitActions& git)
    : m_workspace(workspace),
      m_changes(*git.changes),
      m_startHistory(git.startHistory),
      m_model(new TableModel({tr("File"), tr("Repository"), tr("Problems")}, this)),
      m_table(plainTable(tr("Changed files"))),
      m_placeholder(new Placeholder(m_table)),
      m_summary(clippedLabel()),
      m_message(new QLineEdit),
      m_commitAll(textButton(tr("Commit All"))),
      m_commitSelected(textButton(tr("Commit Selected"))),
      m_discard(textButton(tr("Discard…"))),
      m_diff(new DiffView(tr("Uncommitted diff"))) {
    m_table->setModel(m_model);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->horizontalHeader()->hide();
    m_table->horizontalHeader()->setSectionResizeMode(2, QHeaderView::Stretch);
    m_summary->setAccessibleName(tr("Branches"));
    m_message->setAccessibleName(tr("Commit message"));
    m_message->setPlaceholderText(tr("What the commit changes"));
    QWidget* list =
        column({bar({m_summary, actionButton(git.fetch), actionButton(git.fastForward)}, m_summary),
                m_placeholder, rule(),
                bar({m_message, m_commitAll, m_commitSelected, m_discard}, m_message)},
               m_placeholder);
    QWidget* panes = split(Qt::Vertical, list, 2, m_diff, 3);
    fill(this, {panes}, panes);
    setFocusProxy(m_message);

    connect(&m_changes, &Changes::identityWanted, this, &ChangesPane::askForIdentity);
    connect(&m_changes, &Changes::changed, this, &ChangesPane::refresh);
    connect(&m_changes, &Changes::committed, m_message, &QLineEdit::clear);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ChangesPane::showSelection);
    connect(m_table, &QTableView::activated, this,
            [this](const QModelIndex& row) { emit placeChosen({m_model->keyOf(row)}); });
    connect(m_message, &QLineEdit::returnPressed, m_commitAll, &QToolButton::click);
    connect(m_commitAll, &QToolButton::clicked, this,
            [this] { commit(mapped(m_items, &Item::file)); });
    connect(m_commitSelected, &QToolButton::clicked, this, [this] { commit(selectedFiles()); });
    connect(m_discard, &QToolButton::clicked, this, &ChangesPane::discard);
    refresh();
}

void ChangesPane::commit(const QList<RecipeFile>& files) {
    m_committing = files;
    m_changes.commit(files, m_message->text());
}

void ChangesPane::askForIdentity() {
    auto* dialog = new QDialog(this);
    dialog->setWindowTitle(tr("Who Commits?"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* name = new QLineEdit;
    auto* email = new QLineEdit;
    name->setAccessibleName(tr("Your name"));
    email->setAccessibleName(tr("Your email address"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Commit"), QDialogButtonBox::AcceptRole);
    auto* form = new QFormLayout(dialog);
    form->addRow(plainLabel(tr("Git does not know who you are. The repository will remember it.")));
    form->addRow(name->accessibleName(), name);
    form->addRow(email->accessibleName(), email);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(dialog, &QDialog::accepted, this, [=, this] {
        m_changes.commit(m_committing, m_message->text(), name->text().trimmed(),
                         email->text().trimmed());
    });
    dialog->open();
}

QList<RecipeFile> ChangesPane::selectedFiles() const {
    return mapped(m_table->selectionModel()->selectedRows(),
                  [this](const QModelIndex& row) { return m_items[row.row()].file; });
}

void ChangesPane::refresh() {
    QStringList branches;
    QList<Item> items;
    for (const RepositoryStatus& status : m_changes.statuses()) {
        if (status.settings.site || status.isBehind() || !status.changes.isEmpty())
            branches.append(status.settings.name + ": " + status.toText() + '.');
        for (const FileChange& change : status.changes)
            items.append(
                {{status.settings.folder, {}, change.path}, change.kind, status.settings.name});
    }
    m_summary->setText(branches.join("  "));
    m_summary->setToolTip(plainTip(branches.join('\n')));
    m_items = items;
    showRows();
    const bool inGit = std::ranges::any_of(m_changes.statuses(), [](const RepositoryStatus& one) {
        return one.settings.site && one.branch;
    });
    m_placeholder->setMessage(
        !items.isEmpty() ? QString()
        : inGit          ? tr("All that is saved has been committed.")
                : tr("Once the site's repository is in git, what you save is listed here."),
        m_startHistory);
    if (!m_table->selectionModel()->hasSelection())
        m_table->selectRow(0);
    showSelection();
    check();
}

void ChangesPane::showRows() {
    m_model->setRows(mapped(m_items, [this](const Item& item) {
        const QString id = item.file.id();
        const Problems problems = m_problems.value(id);
        const QStringList lines = mapped(problems, qOverload<const Problem&>(toText));
        return TableModel::Row{
            id,
            markOf(item.kind),
            {item.file.title(), item.repository,
             m_problems.contains(id) ? verdictOn(problems) : QString()},
            (QStringList{nameOf(item.kind) + ": " + item.file.path} + lines).join('\n')};
    }));
}

void ChangesPane::showEvent(QShowEvent* /*event*/) {
    check();
}

void ChangesPane::check() {
    if (!isVisible())
        return;
    m_checking.run([this,
                    snapshot = m_workspace.repositories().snapshot().withFacts(m_workspace.facts()),
                    items = m_items.mid(0, mostChecked)](const Background::Turn& turn) {
        for (const Item& item : items) {
            if (item.kind == FileChange::Kind::Removed || turn.stop.stop_requested() ||
                !(snapshot.isRecipe(item.file) || snapshot.isStack(item.file)))
                continue;
            turn.publish([this, id = item.file.id(),
                          problems = snapshot.withStop(turn.stop).resolve({item.file}).problems] {
                m_problems[id] = problems;
                showRows();
            });
        }
    });
}

void ChangesPane::showSelection() {
    const QList<RecipeFile> files = selectedFiles();
    const bool idle = !m_changes.isActing();
    m_commitAll->setEnabled(idle && !m_items.isEmpty());
    m_commitSelected->setEnabled(idle && !files.isEmpty());
    m_discard->setEnabled(idle && !files.isEmpty());
    const Item* item = files.isEmpty() ? nullptr : findBy(m_items, &Item::file, files.first());
    if (!item) {
        m_comparing.cancel();
        return m_diff->setMessage(tr("A changed file shows its diff here."));
    }
    using enum FileChange::Kind;
    m_comparing.run(
        [this, before = item->kind == Added ? RecipeRevision() : RecipeRevision{item->file, "HEAD"},
         after = item->kind == Removed ? RecipeRevision() : RecipeRevision{item->file},
         snapshot = m_workspace.repositories().snapshot()](const Background::Turn& turn) {
            turn.publish([this, diff = diffBetween(before, after, snapshot)] {
                m_diff->display(diff, tr("Its text is as committed."));
            });
        });
}

void ChangesPane::discard() {
    const QList<RecipeFile> files = selectedFiles();
    QMessageBox question(
        QMessageBox::Warning, tr("Discard Changes"),
        tr("Discard the uncommitted changes to %1? A new file is deleted, and this cannot be "
           "undone.")
            .arg(files.size() == 1 ? files.first().title() : counted(files.size(), tr("file"))),
        QMessageBox::Discard | QMessageBox::Cancel, this);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Cancel);
    if (question.exec() == QMessageBox::Discard)
        m_changes.discard(files);
}

} // namespace cairn::ui
