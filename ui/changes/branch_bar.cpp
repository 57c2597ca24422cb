#include "ui/changes/branch_bar.h"

#include "core/base/text.h"
#include "ui/shared/arrange.h"
#include "ui/shared/line_dialog.h"
#include "ui/shared/look.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QToolButton>

namespace cairn::ui {
namespace {

QString destinationText(const RepositoryStatus& status) {
    const Branch& branch = *status.branch;
    if (status.pushUrl.isEmpty())
        return BranchBar::tr("It has no remote yet.");
    if (branch.name.isEmpty())
        return status.pushUrl;
    if (branch.upstream.isEmpty())
        return BranchBar::tr("Not yet pushed to %1").arg(status.pushUrl);
    if (branch.ahead == 0)
        return BranchBar::tr("Nothing to push to %1").arg(status.pushUrl);
    return BranchBar::tr("%1 to push to %2")
        .arg(counted(branch.ahead, BranchBar::tr("commit")), status.pushUrl);
}

} // namespace

BranchBar::BranchBar(GitActions& git)
    : m_git(git),
      m_title(plainLabel()),
      m_branches(new QComboBox),
      m_destination(clippedLabel()),
      m_newBranch(textButton(tr("New Branch…"))),
      m_remote(textButton(tr("Remote…"))),
      m_push(textButton(tr("Push"))) {
    constexpr int branchLetters = 18;
    m_title->setWordWrap(false);
    m_branches->setAccessibleName(tr("Current branch"));
    m_branches->setToolTip(tr("Choose a branch to switch to. Uncommitted work is kept."));
    m_branches->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_branches->setMinimumContentsLength(branchLetters);
    m_destination->setAccessibleName(tr("What there is to push"));
    m_push->setToolTip(
        tr("Send this branch's commits to the remote. Cairn never pushes by force."));
    fill(this,
         {bar({m_title, m_branches, m_newBranch, m_destination, m_remote, m_push}, m_destination),
          rule()},
         nullptr);

    connect(git.changes, &Changes::changed, this, &BranchBar::refresh);
    connect(git.remotes, &Remotes::progress, this, &BranchBar::refresh);
    connect(git.remotes, &Remotes::hookFound, this, &BranchBar::askToSkipHook,
            Qt::QueuedConnection);
    connect(git.changes, &Changes::remoteSet, this, [this](const RepositorySettings& repository) {
        if (m_pushesOnceRemoteIsSet)
            m_git.remotes->push(repository, PrePushHook::Refuse);
    });
    connect(m_branches, &QComboBox::textActivated, this, [this](const QString& name) {
        if (status() && name != status()->branch->name)
            m_git.changes->switchBranch(m_folder, name);
    });
    connect(m_newBranch, &QToolButton::clicked, this, &BranchBar::askForBranch);
    connect(m_remote, &QToolButton::clicked, this, [this] { askForRemote(false); });
    connect(m_push, &QToolButton::clicked, this, &BranchBar::push);
    hide();
}

void BranchBar::setFolder(const QString& folder) {
    m_folder = folder;
    refresh();
}

/// Null unless the folder is in git.
const RepositoryStatus* BranchBar::status() const {
    const auto isMeant = [this](const RepositoryStatus& one) {
        return one.branch && one.settings.folder == m_folder;
    };
    return findBy(m_git.changes->statuses(), isMeant, true);
}

void BranchBar::refresh() {
    const RepositoryStatus* now = status();
    setVisible(now != nullptr);
    if (!now)
        return;
    const bool idle = !m_git.remotes->isBusy() && !m_git.changes->isActing();
    const QStringList names = now->isWorkTree ? now->branches : QStringList{now->branch->name};
    m_title->setText(tr("Branch of %1").arg(now->settings.name));
    m_branches->clear();
    m_branches->addItems(filtered(names, std::not_fn(&QString::isEmpty)));
    m_branches->setPlaceholderText(now->toText());
    m_branches->setCurrentIndex(m_branches->findText(now->branch->name));
    m_branches->setEnabled(idle && !now->branches.isEmpty());
    m_newBranch->setEnabled(idle && now->isWorkTree);
    m_destination->setText(destinationText(*now));
    m_destination->setToolTip(plainTip(m_destination->text()));
    m_remote->setEnabled(idle);
    m_push->setEnabled(idle && !now->branch->name.isEmpty());
}

void BranchBar::askForBranch() {
    LineDialog dialog(tr("Name of the New Branch"),
                      tr("The branch starts at the current commit. Your files stay as they are."),
                      this);
    dialog.line->setPlaceholderText(tr("For example: update-hdf5"));
    if (const QString name = dialog.ask(tr("Create")); !name.isEmpty())
        m_git.changes->createBranch(m_folder, name);
}

void BranchBar::askForRemote(bool thenPush) {
    const RepositoryStatus now = *status();
    LineDialog dialog(tr("Address of the Remote"),
                      tr("Where should %1 push to and fetch from? The repository there must exist. "
                         "A password in the URL is not kept.")
                          .arg(now.settings.name),
                      this);
    dialog.line->setPlaceholderText(tr("For example: git@git.example.org:hpc/recipes.git"));
    dialog.line->setText(now.pushUrl);
    m_pushesOnceRemoteIsSet = thenPush;
    if (const QString address = dialog.ask(thenPush ? tr("Save and Push") : tr("Save"));
        !address.isEmpty())
        m_git.changes->setRemote(now.settings, address);
}

void BranchBar::push() {
    if (status()->pushUrl.isEmpty())
        askForRemote(true);
    else
        m_git.remotes->push(status()->settings, PrePushHook::Refuse);
}

void BranchBar::askToSkipHook(const RepositorySettings& repository, const QString& path) {
    QMessageBox question(QMessageBox::Warning, tr("Push Without the Hook?"),
                         tr("Git would run %1 before a push, and Cairn runs no hooks. If the hook "
                            "checks or uploads something, push with git instead.")
                             .arg(path),
                         QMessageBox::Cancel, this);
    question.setTextFormat(Qt::PlainText);
    const auto* skip = question.addButton(tr("Push Without It"), QMessageBox::DestructiveRole);
    question.setDefaultButton(QMessageBox::Cancel);
    question.exec();
    if (question.clickedButton() == skip)
        m_git.remotes->push(repository, PrePushHook::Skip);
}

} // namespace cairn::ui
