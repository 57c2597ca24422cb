#include "ui/hosts/installed_page.h"

#include "core/workspace/queries/hosts.h"
#include "ui/placeholder.h"
#include "ui/table_model.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QTableView>

namespace cairn::ui {
namespace {

constexpr qsizetype mostNamed = 6;

QString some(const QStringList& names) {
    return names.mid(0, mostNamed).join(", ") + (names.size() > mostNamed ? ", …" : "");
}

} // namespace

InstalledPage::InstalledPage(Repositories& repositories, Builds& builds)
    : m_repositories(repositories),
      m_builds(builds),
      m_model(new TableModel({tr("Module"), tr("Size"), tr("Date"), tr("By"), tr("Commit"),
                              tr("Recipe"), tr("Needed by")},
                             this)),
      m_table(plainTable(tr("Installed"))),
      m_placeholder(new Placeholder(m_table)),
      m_remark(plainLabel()),
      m_verify(new QPushButton(tr("Verify"))),
      m_uninstall(new QPushButton(tr("Uninstall…"))),
      m_restore(new QPushButton(tr("Restore"))) {
    m_table->setModel(m_model);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_remark->setAccessibleName(tr("About the install"));
    auto* bottom = new QHBoxLayout;
    bottom->setContentsMargins(8, 4, 4, 4);
    bottom->setSpacing(6);
    bottom->addWidget(m_remark, 1);
    for (QPushButton* button : {m_verify, m_uninstall, m_restore})
        bottom->addWidget(button);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_placeholder, 1);
    layout->addLayout(bottom);

    connect(&builds.host(), &ChosenHost::changed, this, &InstalledPage::reload);
    connect(&repositories, &Repositories::opened, this, &InstalledPage::reload);
    connect(&builds, &Builds::runEnded, this, &InstalledPage::reload);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &InstalledPage::showCurrent);
    connect(m_verify, &QPushButton::clicked, this, &InstalledPage::verify);
    connect(m_uninstall, &QPushButton::clicked, this, &InstalledPage::previewRemoval);
    connect(m_restore, &QPushButton::clicked, this, [this] {
        change([entry = current()->trashEntry](Host& host) { return restoreInstall(host, entry); });
    });
    showModules();
}

void InstalledPage::showEvent(QShowEvent* /*event*/) {
    reload();
}

const InstalledModule* InstalledPage::current() const {
    const QModelIndex row = m_table->selectionModel()->selectedRows().value(0);
    return row.isValid() && m_builds.host().host() ? &m_modules[row.row()] : nullptr;
}

void InstalledPage::reload() {
    if (!isVisible())
        return;
    m_listing.run([this, host = m_builds.host().host(),
                   snapshot = m_repositories.snapshot()](const Background::Turn& turn) {
        turn.publish(
            [this, modules = host ? compareInstalled(*host, snapshot) : QList<InstalledModule>()] {
                m_table->clearSelection();
                m_modules = modules.value_or(QList<InstalledModule>());
                showModules();
                if (!modules)
                    m_builds.host().report(modules.error());
            });
    });
}

void InstalledPage::showModules() {
    m_model->setRows(mapped(m_modules, [](const InstalledModule& m) {
        const QString users = m.inTrash ? tr("In the trash") : m.dependents.join(", ");
        const Mark mark = m.changed.isEmpty() && m.flaw.isEmpty() ? Mark::Done : Mark::Warning;
        return TableModel::Row{
            m.module,
            m.inTrash ? Mark::Idle : mark,
            {m.module, m.byCairn ? QLocale().formattedDataSize(m.size, 1) : QString(),
             m.time.toString("yyyy-MM-dd HH:mm"),
             m.byCairn ? m.user : tr("%1, with another tool").arg(m.user), m.commit.left(8),
             m.changed.isEmpty() ? QString() : tr("changed"),
             m.dependents.size() > 1 ? tr("%1 modules").arg(m.dependents.size()) : users},
            users};
    }));
    m_placeholder->setMessage(m_modules.isEmpty()
                                  ? tr("Nothing is installed on this host yet. Press Build.")
                                  : QString());
    showCurrent();
}

void InstalledPage::showCurrent() {
    const InstalledModule* module = current();
    const bool live = module && module->byCairn && !module->inTrash;
    m_verify->setEnabled(live);
    m_uninstall->setEnabled(live && module->dependents.isEmpty());
    m_restore->setEnabled(module && module->inTrash);
    QStringList remarks;
    if (module && !module->flaw.isEmpty())
        remarks << module->flaw;
    if (module && !module->changed.isEmpty())
        remarks << tr("Changed since it was installed: %1.").arg(some(module->changed));
    if (module && !module->dependents.isEmpty())
        remarks << (live ? tr("It cannot go while these need it: %1") : tr("These need it: %1"))
                       .arg(some(module->dependents));
    m_remark->setText(remarks.join(' '));
}

void InstalledPage::verify() {
    m_remark->setText(tr("Reading every file…"));
    m_acting.run([this, host = m_builds.host().host(),
                  module = current()->module](const Background::Turn& turn) {
        turn.publish([this, module, found = verifyInstall(*host, module)] {
            if (!found)
                return m_builds.host().report(found.error());
            QStringList parts{found->passed() ? tr("%1 is as it was installed.").arg(module)
                                              : module + ':'};
            for (const auto& [pattern, paths] : {std::pair{tr("Missing: %1."), found->missing},
                                                 {tr("Changed: %1."), found->changed},
                                                 {tr("Added: %1."), found->added}}) {
                if (!paths.isEmpty())
                    parts.append(pattern.arg(some(paths)));
            }
            m_remark->setText(parts.join(' '));
        });
    });
}

void InstalledPage::previewRemoval() {
    m_acting.run([this, host = m_builds.host().host(),
                  module = current()->module](const Background::Turn& turn) {
        turn.publish([this, module, paths = uninstall(*host, module, Removal::Preview)] {
            if (!paths)
                return m_builds.host().report(paths.error());
            QMetaObject::invokeMethod(
                this, [=, this] { confirmRemoval(module, *paths); }, Qt::QueuedConnection);
        });
    });
}

void InstalledPage::confirmRemoval(const QString& module, const QStringList& paths) {
    QMessageBox question(QMessageBox::Question, tr("Uninstall"),
                         tr("Move %1 to the trash? These go:\n\n%2").arg(module, paths.join('\n')),
                         QMessageBox::Cancel, this);
    question.setTextFormat(Qt::PlainText);
    const QPushButton* accept = question.addButton(tr("&Uninstall"), QMessageBox::AcceptRole);
    question.exec();
    if (question.clickedButton() == accept)
        change([module](Host& host) {
            return uninstall(host, module, Removal::ForReal).transform([](const auto&) {});
        });
}

void InstalledPage::change(const std::function<Result<>(Host&)>& work) {
    if (!m_builds.host().host())
        return;
    m_acting.run([this, work, host = m_builds.host().host()](const Background::Turn& turn) {
        turn.publish([this, done = work(*host)] {
            if (!done)
                m_builds.host().report(done.error());
            reload();
            m_builds.replan();
        });
    });
}

} // namespace cairn::ui
