#include "ui/hosts/installed_page.h"

#include "core/base/text.h"
#include "core/workspace/queries/hosts.h"
#include "ui/shared/arrange.h"
#include "ui/shared/placeholder.h"
#include "ui/shared/table_model.h"

#include <QComboBox>
#include <QFontDatabase>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSplitter>
#include <QTableView>

namespace cairn::ui {
namespace {

constexpr qsizetype mostNamed = 6;

QString some(const QStringList& names) {
    return names.mid(0, mostNamed).join(", ") + (names.size() > mostNamed ? ", …" : "");
}

struct InstallKind {
    QString title;
    bool (*holds)(const InstalledModule&);
};

QList<InstallKind> installKinds() {
    using Install = const InstalledModule&;
    return {
        {InstalledPage::tr("Everything"), [](Install) { return true; }},
        {InstalledPage::tr("Built by Cairn"), [](Install m) { return m.byCairn && !m.inTrash; }},
        {InstalledPage::tr("Built by another tool"), [](Install m) { return !m.byCairn; }},
        {InstalledPage::tr("Changed or damaged"),
         [](Install m) { return !m.changed.isEmpty() || !m.flaw.isEmpty(); }},
        {InstalledPage::tr("Needed by nothing"),
         [](Install m) { return m.dependents.isEmpty() && !m.inTrash; }},
        {InstalledPage::tr("In the trash"), [](Install m) { return m.inTrash; }}};
}

/// An install in a store of Spack's is removed by Spack.
bool isRemovable(const InstalledModule& install) {
    return (install.byCairn || !install.store.isEmpty()) && !install.inTrash;
}

QString installerOf(const InstalledModule& install) {
    if (!install.store.isEmpty())
        return "Spack";
    return install.byCairn ? install.user
                           : InstalledPage::tr("%1, with another tool").arg(install.user);
}

TableModel::Row rowOf(const InstalledModule& install) {
    const QString users =
        install.inTrash ? InstalledPage::tr("In the trash") : install.dependents.join(", ");
    const Mark mark =
        install.changed.isEmpty() && install.flaw.isEmpty() ? Mark::Done : Mark::Warning;
    return {install.module + install.trashEntry,
            install.inTrash ? Mark::Idle : mark,
            {install.module,
             install.byCairn ? QLocale().formattedDataSize(install.size, 1) : QString(),
             install.time.toString("yyyy-MM-dd HH:mm"), installerOf(install),
             install.changed.isEmpty() ? install.commit.left(8) : InstalledPage::tr("changed"),
             install.dependents.size() > 1
                 ? counted(install.dependents.size(), InstalledPage::tr("module"))
                 : users},
            some(install.dependents)};
}

/// Dependents come before what they need. A module that others still need is left out.
QStringList orderOfRemoval(QList<InstalledModule> modules) {
    QStringList order;
    const auto take = [&](const InstalledModule& install) {
        const auto isGone = [&](const QString& name) { return order.contains(name); };
        const bool isFree = isRemovable(install) && std::ranges::all_of(install.dependents, isGone);
        if (isFree)
            order.append(install.module);
        return isFree;
    };
    for (qsizetype before = -1; before != modules.size();) {
        before = modules.size();
        modules = filtered(modules, std::not_fn(take));
    }
    return order;
}

QString wordsFor(const QString& module, const Verification& found) {
    QStringList parts{module + ':'};
    for (const auto& [pattern, paths] :
         {std::pair{InstalledPage::tr("Missing: %1."), found.missing},
          {InstalledPage::tr("Changed: %1."), found.changed},
          {InstalledPage::tr("Added: %1."), found.added}}) {
        if (!paths.isEmpty())
            parts.append(pattern.arg(some(paths)));
    }
    return parts.size() > 1 ? parts.join(' ') : QString();
}

} // namespace

InstalledPage::InstalledPage(Repositories& repositories, Builds& builds, QAction* build)
    : m_repositories(repositories),
      m_builds(builds),
      m_build(build),
      m_search(new QLineEdit),
      m_kind(new QComboBox),
      m_count(clippedLabel()),
      m_model(new TableModel(
          {tr("Module"), tr("Size"), tr("Date"), tr("By"), tr("Recipe"), tr("Needed by")}, this)),
      m_table(plainTable(tr("Installed"))),
      m_placeholder(new Placeholder(m_table)),
      m_file(new QPlainTextEdit),
      m_remark(plainLabel()),
      m_verify(new QPushButton(tr("Verify"))),
      m_uninstall(new QPushButton(tr("Uninstall…"))),
      m_restore(new QPushButton(tr("Restore"))) {
    m_search->setAccessibleName(tr("Search the modules"));
    m_search->setPlaceholderText(m_search->accessibleName());
    m_search->setClearButtonEnabled(true);
    m_search->setFixedWidth(fontMetrics().averageCharWidth() * 38);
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
    QWidget* panes = split(Qt::Vertical, m_placeholder, 2, m_file, 1);
    fill(this,
         {bar({m_search, m_kind, m_count}, m_count), panes, rule(),
          bar({m_remark, m_verify, m_uninstall, m_restore}, m_remark)},
         panes);
    setFocusProxy(m_search);

    connect(&builds.host(), &ChosenHost::changed, this, &InstalledPage::reload);
    connect(&repositories, &Repositories::opened, this, &InstalledPage::reload);
    connect(&builds, &Builds::runEnded, this, &InstalledPage::reload);
    connect(m_search, &QLineEdit::textChanged, this, &InstalledPage::showModules);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &InstalledPage::showModules);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &InstalledPage::showSelection);
    connect(m_verify, &QPushButton::clicked, this, &InstalledPage::verify);
    connect(m_uninstall, &QPushButton::clicked, this, &InstalledPage::previewRemoval);
    connect(m_restore, &QPushButton::clicked, this,
            [this] { change(mapped(selected(), &InstalledModule::trashEntry), restoreInstall); });
    showModules();
}

void InstalledPage::showEvent(QShowEvent* /*event*/) {
    reload();
}

QList<InstalledModule> InstalledPage::selected() const {
    return mapped(m_builds.host().host() ? m_table->selectionModel()->selectedRows()
                                         : QModelIndexList(),
                  [this](const QModelIndex& row) { return m_shown[row.row()]; });
}

void InstalledPage::reload() {
    if (!isVisible())
        return;
    m_listing.run([this, host = m_builds.host().host(),
                   snapshot = m_repositories.snapshot()](const Background::Turn& turn) {
        turn.publish(
            [this, modules = host ? compareInstalled(*host, snapshot) : QList<InstalledModule>()] {
                m_modules = modules.value_or(QList<InstalledModule>());
                showModules();
                if (!modules)
                    m_builds.host().report(modules.error());
            });
    });
}

void InstalledPage::showModules() {
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    const InstallKind kind = installKinds().at(m_kind->currentIndex());
    m_shown = filtered(m_modules, [&](const InstalledModule& install) {
        return kind.holds(install) && std::ranges::all_of(words, [&](const QString& word) {
                   return install.module.contains(word, Qt::CaseInsensitive);
               });
    });
    m_model->setRows(mapped(m_shown, rowOf));
    const QString all = counted(m_modules.size(), tr("module"));
    m_count->setText(
        m_shown.size() < m_modules.size() ? tr("%L1 of %2").arg(m_shown.size()).arg(all) : all);
    if (m_modules.isEmpty())
        m_placeholder->setMessage(tr("Nothing is installed on this host yet."), m_build);
    else
        m_placeholder->setMessage(m_shown.isEmpty() ? tr("No module matches.") : QString());
    showSelection();
}

void InstalledPage::showSelection() {
    const QList<InstalledModule> modules = selected();
    const auto allOf = [&](auto test) {
        return !modules.isEmpty() && std::ranges::all_of(modules, test);
    };
    const bool areLive = allOf(isRemovable);
    m_verify->setEnabled(areLive && allOf(&InstalledModule::byCairn));
    m_uninstall->setEnabled(areLive && orderOfRemoval(modules).size() == modules.size());
    m_restore->setEnabled(allOf(&InstalledModule::inTrash));
    showModuleFile(modules);
    if (modules.size() > 1)
        return m_remark->setText(
            areLive && !m_uninstall->isEnabled()
                ? tr("%1 are selected. Other modules need some of them.").arg(modules.size())
                : tr("%1 are selected.").arg(modules.size()));
    const InstalledModule install = modules.value(0);
    QStringList remarks{install.flaw};
    if (!install.changed.isEmpty())
        remarks << tr("Changed since it was installed: %1.").arg(some(install.changed));
    if (!install.dependents.isEmpty())
        remarks << (areLive ? tr("It cannot go while these need it: %1") : tr("These need it: %1"))
                       .arg(some(install.dependents));
    m_remark->setText(remarks.join(' ').trimmed());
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

void InstalledPage::verify() {
    m_remark->setText(tr("Reading every file…"));
    m_acting.run(
        [this, host = m_builds.host().host(),
         modules = mapped(selected(), &InstalledModule::module)](const Background::Turn& turn) {
            QStringList findings;
            for (const QString& module : modules) {
                if (turn.stop.stop_requested())
                    return;
                const Result<Verification> found = verifyInstall(*host, module);
                findings.append(found ? wordsFor(module, *found) : found.error().message);
            }
            findings.removeAll(QString());
            turn.publish([=, this] {
                m_remark->setText(findings.isEmpty() ? tr("No file has changed since the install.")
                                                     : findings.mid(0, mostNamed).join('\n'));
            });
        });
}

/// The host names the paths only of a module that nothing needs yet.
void InstalledPage::previewRemoval() {
    m_acting.run([this, host = m_builds.host().host(),
                  modules = orderOfRemoval(selected())](const Background::Turn& turn) {
        const auto paths =
            modules.size() == 1 ? uninstall(*host, modules.first(), Removal::Preview) : modules;
        turn.publish([=, this] {
            if (!paths)
                return m_builds.host().report(paths.error());
            QMetaObject::invokeMethod(
                this, [=, this] { confirmRemoval(modules, *paths); }, Qt::QueuedConnection);
        });
    });
}

void InstalledPage::confirmRemoval(const QStringList& modules, const QStringList& paths) {
    constexpr qsizetype mostListed = 20;
    const QString what =
        modules.size() == 1 ? modules.first() : counted(modules.size(), tr("module"));
    const bool isForGood = std::ranges::any_of(m_modules, [&](const InstalledModule& install) {
        return !install.store.isEmpty() && modules.contains(install.module);
    });
    const QString text = isForGood ? tr("Uninstall %1? Spack has no trash, so what it removes "
                                        "cannot be restored. These go:\n\n%2")
                                   : tr("Move %1 to the trash? These go:\n\n%2");
    QMessageBox question(QMessageBox::Question, tr("Uninstall"),
                         text.arg(what, paths.mid(0, mostListed).join('\n')), QMessageBox::Cancel,
                         this);
    question.setTextFormat(Qt::PlainText);
    if (paths.size() > mostListed)
        question.setDetailedText(paths.join('\n'));
    const QPushButton* accept = question.addButton(tr("&Uninstall"), QMessageBox::AcceptRole);
    question.exec();
    if (question.clickedButton() == accept)
        change(modules, [](Host& host, const QString& module) {
            return uninstall(host, module, Removal::ForReal).transform([](const auto&) {});
        });
}

/// It stops at the first item that fails.
void InstalledPage::change(const QStringList& items,
                           const std::function<Result<>(Host&, const QString&)>& work) {
    if (!m_builds.host().host())
        return;
    m_acting.run([=, this, host = m_builds.host().host()](const Background::Turn& turn) {
        Result<> done;
        for (const QString& item : items)
            done = done.and_then([&] { return work(*host, item); });
        turn.publish([this, done] {
            if (!done)
                m_builds.host().report(done.error());
            reload();
            m_builds.replan();
        });
    });
}

} // namespace cairn::ui
