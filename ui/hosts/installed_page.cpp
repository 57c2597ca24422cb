#include "ui/hosts/installed_page.h"

#include "core/workspace/queries/hosts.h"
#include "ui/hosts/install_actions.h"
#include "ui/hosts/install_rows.h"
#include "ui/shared/arrange.h"
#include "ui/shared/placeholder.h"

#include <QComboBox>
#include <QFontDatabase>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSplitter>
#include <QTableView>

namespace cairn::ui {

InstalledPage::InstalledPage(Workspace& workspace, Builds& builds, QAction* build)
    : m_repositories(workspace.repositories()),
      m_builds(builds),
      m_build(build),
      m_actions(new InstallActions(workspace, builds, this)),
      m_search(new QLineEdit),
      m_kind(new QComboBox),
      m_count(clippedLabel()),
      m_model(new TableModel(installHeadings(), this)),
      m_table(plainTable(tr("Installed"))),
      m_placeholder(new Placeholder(m_table)),
      m_file(new QPlainTextEdit),
      m_remark(plainLabel()) {
    arrangeParts();
    connect(&builds.host(), &ChosenHost::changed, this, [this] {
        showListing({}, {}); // One host's installs must not be acted on as another's.
        reload();
    });
    connect(&m_repositories, &Repositories::opened, this, &InstalledPage::reload);
    connect(&builds, &Builds::treeChanged, this, &InstalledPage::reload);
    connect(&builds, &Builds::planChanged, this, [this] {
        if (!isVisible())
            return;
        const QString remark = m_remark->text(); // It may be the outcome of an action.
        showModules();
        m_remark->setText(remark);
    });
    connect(m_actions, &InstallActions::treeChanged, this, &InstalledPage::reload);
    connect(m_actions, &InstallActions::remarked, m_remark, &QLabel::setText);
    connect(m_search, &QLineEdit::textChanged, this, &InstalledPage::showModules);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &InstalledPage::showModules);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &InstalledPage::showSelection);
    showModules();
}

void InstalledPage::arrangeParts() {
    m_search->setAccessibleName(tr("Search the modules"));
    m_search->setPlaceholderText(m_search->accessibleName());
    m_search->setClearButtonEnabled(true);
    m_search->setFixedWidth(fontMetrics().averageCharWidth() * 28);
    m_kind->setAccessibleName(tr("Which modules"));
    m_kind->addItems(mapped(installKinds(), &InstallKind::title));
    m_table->setModel(m_model);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_file->setAccessibleName(tr("Module file"));
    m_file->setPlaceholderText(tr("Select a module to see its file."));
    m_file->setReadOnly(true);
    m_file->setFrameShape(QFrame::NoFrame);
    m_file->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_remark->setAccessibleName(tr("About the install"));

    const InstallActions& actions = *m_actions;
    QWidget* ofAll =
        bar({m_search, m_kind, m_count, pushButton(actions.checkAll),
             pushButton(actions.rebuildOutOfDate), pushButton(actions.uninstallUnused)},
            m_count);
    QWidget* ofSelection = bar({pushButton(actions.makeDefault), pushButton(actions.hide),
                                pushButton(actions.deprecate), nullptr, pushButton(actions.verify),
                                pushButton(actions.check), pushButton(actions.rebuild),
                                pushButton(actions.uninstall), pushButton(actions.restore)});
    QWidget* details = column({bar({m_remark}, m_remark), m_file}, m_file);
    QWidget* panes = split(Qt::Vertical, m_placeholder, 2, details, 1);
    fill(this, {ofAll, panes, rule(), ofSelection}, panes);
    setFocusProxy(m_search);
}

void InstalledPage::showEvent(QShowEvent* /*event*/) {
    reload();
}

/// It reads the selection's ranges, which is far quicker than selectedRows() for many rows.
QList<InstalledModule> InstalledPage::selected() const {
    QList<InstalledModule> modules;
    if (!m_builds.host().host())
        return modules;
    for (const QItemSelectionRange& range : m_table->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            modules.append(m_modules[m_shown[row]]);
    }
    return modules;
}

void InstalledPage::reload() {
    if (!isVisible())
        return;
    m_listing.run([this, host = m_builds.host().host(),
                   snapshot = m_repositories.snapshot()](const Background::Turn& turn) {
        const auto listed = host ? compareInstalled(*host, snapshot) : QList<InstalledModule>();
        const QList<InstalledModule> modules = listed.value_or(QList<InstalledModule>());
        turn.publish([=, this, rows = mapped(modules, rowOfInstall)] {
            showListing(modules, rows);
            if (!listed)
                m_builds.host().report(listed.error());
        });
    });
    if (m_modules.isEmpty())
        m_placeholder->setMessage(tr("Reading the host's tree…"));
}

void InstalledPage::showListing(QList<InstalledModule> modules, QList<TableModel::Row> rows) {
    m_modules = std::move(modules);
    m_rows = std::move(rows);
    m_actions->setInstalls(m_modules);
    showModules();
}

void InstalledPage::showModules() {
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    const InstallKind kind = installKinds().at(m_kind->currentIndex());
    m_shown.clear();
    for (qsizetype index = 0; index < m_modules.size(); ++index) {
        const InstalledModule& install = m_modules.at(index);
        const auto isInName = [&](const QString& word) {
            return install.module.contains(word, Qt::CaseInsensitive);
        };
        if (kind.holds(install) && std::ranges::all_of(words, isInName))
            m_shown.append(index);
    }
    const QHash<QString, QString> reasons = reasonsOutOfDate(m_builds.plan());
    m_model->setRows(mapped(m_shown, [&](qsizetype index) {
        const InstalledModule& install = m_modules.at(index);
        const bool isOutOfDate = !install.inTrash && reasons.contains(install.module);
        return isOutOfDate ? markedOutOfDate(m_rows.at(index), reasons[install.module])
                           : m_rows.at(index);
    }));
    m_count->setText(countOfInstalls(m_modules, m_shown.size()));
    if (m_modules.isEmpty())
        m_placeholder->setMessage(tr("Nothing is installed on this host yet."), m_build);
    else
        m_placeholder->setMessage(m_shown.isEmpty() ? tr("No module matches.") : QString());
    showSelection();
}

void InstalledPage::showSelection() {
    const QList<InstalledModule> modules = selected();
    m_actions->setSelection(modules);
    showModuleFile(modules);
    m_remark->setText(modules.size() > 1 ? tr("%L1 are selected.").arg(modules.size())
                                         : remarkOn(modules.value(0)));
}

void InstalledPage::showModuleFile(const QList<InstalledModule>& modules) {
    if (modules.size() != 1 || modules.first().inTrash) {
        m_reading.cancel();
        return m_file->clear();
    }
    m_reading.run([this, host = m_builds.host().host(),
                   name = modules.first().module](const Background::Turn& turn) {
        turn.publish([this, file = readModuleFile(*host, name)] {
            m_file->setPlainText(file ? file->path + "\n\n" + file->text : file.error().message);
        });
    });
}

} // namespace cairn::ui
