#include "ui/changes/changes_mode.h"

#include "core/base/text.h"
#include "core/repo/history.h"
#include "core/workspace/queries/recipe_revision.h"
#include "ui/changes/branch_bar.h"
#include "ui/changes/changes_pane.h"
#include "ui/changes/copies_page.h"
#include "ui/changes/fetch_page.h"
#include "ui/changes/repositories_pane.h"
#include "ui/shared/arrange.h"
#include "ui/shared/offer_bar.h"
#include "ui/shared/placeholder.h"
#include "ui/shared/table_model.h"

#include <QAction>
#include <QHeaderView>
#include <QSplitter>
#include <QTabWidget>
#include <QTableView>

namespace cairn::ui {
namespace {

QWidget* unsavedNotice(Workspace& workspace, QAction* saveAll) {
    auto* notice = new OfferBar(ChangesMode::tr("Unsaved files"));
    const auto refresh = [=, &workspace] {
        const QList<Document*> unsaved = workspace.modifiedDocuments();
        if (unsaved.isEmpty())
            return notice->hide();
        const QString files = unsaved.size() == 1
                                  ? unsaved.first()->file().title()
                                  : counted(unsaved.size(), ChangesMode::tr("file"));
        notice->offer(ChangesMode::tr("A commit leaves out the unsaved changes to %1.").arg(files),
                      {{ChangesMode::tr("Save Them"), [=] { saveAll->trigger(); }}});
    };
    QObject::connect(&workspace, &Workspace::documentEdited, notice, refresh);
    QObject::connect(&workspace, &Workspace::documentSaved, notice, refresh);
    QObject::connect(&workspace, &Workspace::settled, notice, refresh);
    return notice;
}

} // namespace

ChangesMode::ChangesMode(Workspace& workspace, GitActions& git, QAction* saveAll)
    : repositories(new RepositoriesPane(workspace.repositories(), git)),
      m_tabs(plainTabs()),
      m_commits(new TableModel({tr("Date"), tr("Commit"), tr("Author"), tr("Summary")}, this)) {
    auto* uncommitted = new ChangesPane(workspace, git);
    auto* fetched = new FetchPage(git);
    auto* copies = new CopiesPage(*git.copies);
    auto* branch = new BranchBar(git);
    m_tabs->addTab(uncommitted, tr("Uncommitted"));
    m_tabs->addTab(makeCommitList(), tr("Commits"));
    m_tabs->setTabVisible(m_tabs->addTab(fetched, tr("Fetched")), false);
    m_tabs->setTabVisible(m_tabs->addTab(copies, tr("Outdated Copies")), false);
    QWidget* work = column({branch, unsavedNotice(workspace, saveAll), m_tabs}, m_tabs);
    QWidget* panes = split(Qt::Horizontal, repositories, 2, work, 5);
    fill(this, {panes}, panes);
    setFocusProxy(uncommitted);

    connect(uncommitted, &ChangesPane::placeChosen, this, &ChangesMode::placeChosen);
    connect(fetched, &FetchPage::graphWanted, this, &ChangesMode::graphWanted);
    connect(git.remotes, &Remotes::impactChanged, this, [=, this, &git] {
        const bool hasImpact = git.remotes->impact().has_value();
        m_tabs->setTabVisible(m_tabs->indexOf(fetched), hasImpact);
        m_tabs->setCurrentIndex(hasImpact ? m_tabs->indexOf(fetched) : 0);
    });
    connect(git.copies, &SiteCopies::changed, this, [=, this](const Problems& problems) {
        if (problems.isEmpty() && m_tabs->currentWidget() == copies)
            showUncommitted();
        m_tabs->setTabVisible(m_tabs->indexOf(copies), !problems.isEmpty());
    });
    connect(repositories, &RepositoriesPane::selectionChanged, branch,
            [=, this] { branch->setFolder(repositories->folder()); });
    branch->setFolder(repositories->folder());
    connect(repositories, &RepositoriesPane::selectionChanged, this, &ChangesMode::listCommits);
    connect(git.changes, &Changes::changed, this, &ChangesMode::listCommits);
    connect(m_tabs, &QTabWidget::currentChanged, this, &ChangesMode::listCommits);
}

void ChangesMode::showUncommitted() {
    m_tabs->setCurrentIndex(0);
}

QWidget* ChangesMode::makeCommitList() {
    QTableView* table = plainTable(tr("Commits"));
    table->setModel(m_commits);
    table->horizontalHeader()->setStretchLastSection(true);
    m_commitList = new Placeholder(table);
    return m_commitList;
}

void ChangesMode::listCommits() {
    constexpr qsizetype mostCommits = 200;
    if (m_tabs->currentWidget() != m_commitList)
        return;
    m_listing.run([this, folder = repositories->folder()](const Background::Turn& turn) {
        turn.publish(
            [this, commits = latestCommitsIn(folder, mostCommits).value_or(QList<Commit>())] {
                m_commits->setRows(mapped(commits, [](const Commit& commit) {
                    return TableModel::Row{commit.id,
                                           {},
                                           {commit.time.date().toString(Qt::ISODate),
                                            abbreviated(commit.id), commit.author, commit.summary}};
                }));
                m_commitList->setMessage(
                    commits.isEmpty() ? tr("The selected repository has no commits.") : QString());
            });
    });
}

} // namespace cairn::ui
