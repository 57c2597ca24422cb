#include "ui/changes/repositories_pane.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "ui/shared/arrange.h"
#include "ui/shared/preset_bar.h"
#include "ui/shared/table_model.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>
#include <QToolButton>

namespace cairn::ui {

RepositoriesPane::RepositoriesPane(Repositories& repositories, GitActions& git)
    : m_repositories(repositories),
      m_git(git),
      m_model(new TableModel({tr("Name"), tr("Recipes")}, this)),
      m_table(plainTable(tr("Repositories"))),
      m_address(new QLineEdit),
      m_asSite(new QCheckBox(tr("Add it as the site's own"))),
      m_name(new QLineEdit),
      m_folder(quietLabel()),
      m_facts(plainLabel()),
      m_revision(new QComboBox),
      m_site(new QCheckBox(tr("The site's own"))),
      m_details(makeDetails()) {
    m_table->setModel(m_model);
    m_table->horizontalHeader()->hide();
    m_table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(makeAdder());
    layout->addWidget(new PresetBar(git.presets(), this));
    layout->addWidget(m_table, 1);
    layout->addWidget(rule());
    layout->addWidget(m_details);

    for (const auto changed : {&Repositories::opened, &Repositories::indexed})
        connect(&repositories, changed, this, &RepositoriesPane::refresh);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& row) {
                m_current = row.isValid() ? m_model->keyOf(row) : m_current;
                showDetails();
                emit selectionChanged();
            });
    connect(git.changes, &Changes::changed, this, &RepositoriesPane::showDetails);
    connect(git.remotes, &Remotes::progress, this,
            [this] { m_address->setReadOnly(m_git.remotes->isBusy()); });
    connect(git.remotes, &Remotes::added, this, [this](const QString& name) {
        m_address->clear();
        m_asSite->setChecked(false);
        m_current = name;
    });
    setFocusProxy(m_address);
    refresh();
}

QLayout* RepositoriesPane::makeAdder() {
    m_address->setPlaceholderText(tr("Add a folder or a git URL"));
    m_address->setAccessibleName(tr("Repository to add"));
    connect(m_address, &QLineEdit::returnPressed, this,
            [this] { add(m_address->text().trimmed()); });
    QToolButton* choose = iconButton("document-open", tr("Choose a folder to add"));
    connect(choose, &QToolButton::clicked, this, &RepositoriesPane::browse);
    QToolButton* fetch = iconButton("view-refresh", tr("Fetch"));
    fetch->setDefaultAction(m_git.fetch);
    m_asSite->hide();
    connect(m_address, &QLineEdit::textChanged, this,
            [this](const QString& text) { m_asSite->setVisible(!text.isEmpty()); });
    auto* grid = new QGridLayout;
    grid->setContentsMargins(gap, gap, gap, smallGap);
    grid->setSpacing(smallGap);
    grid->addWidget(m_address, 0, 0);
    grid->addWidget(choose, 0, 1);
    grid->addWidget(fetch, 0, 2);
    grid->addWidget(m_asSite, 1, 0, 1, -1);
    return grid;
}

QWidget* RepositoriesPane::makeDetails() {
    m_name->setAccessibleName(tr("Name of the repository"));
    m_name->setToolTip(tr("Type another name to rename it."));
    connect(m_name, &QLineEdit::editingFinished, this, &RepositoriesPane::rename);
    m_folder->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_revision->setAccessibleName(tr("Branch or tag"));
    m_revision->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_revision->setMaxVisibleItems(20);
    m_revision->setToolTip(
        tr("Pick a branch or a tag, or type a commit, or pull/123 for a pull request. "
           "Nothing is checked out."));
    m_revision->setEditable(true);
    m_revision->setInsertPolicy(QComboBox::NoInsert);
    m_revision->setCompleter(nullptr);
    connect(m_revision, &QComboBox::textActivated, this, &RepositoriesPane::browseAt);
    connect(m_revision->lineEdit(), &QLineEdit::returnPressed, this,
            [this] { browseAt(m_revision->currentText().trimmed()); });
    m_facts->setAccessibleName(tr("About the repository"));
    m_site->setToolTip(
        tr("It is searched first, and edited copies of other recipes are saved in it."));
    connect(m_site, &QCheckBox::clicked, this, [this](bool on) {
        configure(
            [&](const Configuration& now) { return now.withSite(on ? m_current : QString()); });
    });

    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    row->addWidget(m_revision, 1);
    const auto button = [&](const QString& iconName, const QString& text, auto change) {
        QToolButton* created = iconButton(iconName, text);
        connect(created, &QToolButton::clicked, this, [=, this] { configure(change); });
        row->addWidget(created);
    };
    button("go-up", tr("Search it earlier"),
           [this](const Configuration& c) { return c.withMoved(m_current, -1); });
    button("go-down", tr("Search it later"),
           [this](const Configuration& c) { return c.withMoved(m_current, 1); });
    button("list-remove", tr("Forget it, and leave its files"),
           [this](const Configuration& c) { return c.withoutRepository(m_current); });

    auto* details = new QWidget;
    auto* layout = new QVBoxLayout(details);
    layout->setContentsMargins(gap, gap, gap, gap);
    layout->addWidget(m_name);
    layout->addWidget(m_folder);
    layout->addWidget(m_facts);
    layout->addLayout(row);
    layout->addWidget(m_site);
    return details;
}

QString RepositoriesPane::folder() const {
    const auto* settings =
        findBy(m_repositories.configuration().repositories(), &RepositorySettings::name, m_current);
    return settings ? settings->folder : QString();
}

void RepositoriesPane::rename() {
    if (!m_name->isModified())
        return;
    m_name->setModified(false);
    const QString before = std::exchange(m_current, m_name->text().trimmed());
    if (!configure([&](const Configuration& now) { return now.withRenamed(before, m_current); })) {
        m_current = before;
        showDetails();
    }
}

void RepositoriesPane::browse() {
    add(QFileDialog::getExistingDirectory(this, tr("Add a Repository")));
}

void RepositoriesPane::add(const QString& address) {
    if (!address.isEmpty())
        m_git.remotes->add(address, m_asSite->isChecked());
}

void RepositoriesPane::browseAt(const QString& text) {
    const RepositorySettings* settings =
        findBy(m_repositories.configuration().repositories(), &RepositorySettings::name, m_current);
    const QString revision = text == m_revision->itemText(0) ? QString() : text;
    if (!settings || settings->revision == revision)
        return;
    if (revision.startsWith(u"pull/"))
        return m_git.remotes->browse(*settings, revision); // It may have to be fetched.
    configure([&](const Configuration& now) {
        return Repository::checkRevision(settings->folder, revision).and_then([&] {
            return now.withRevision(m_current, revision);
        });
    });
}

bool RepositoriesPane::configure(const Configuration::Change& change) {
    const Result<> done = m_repositories.configure(change);
    if (!done) {
        emit failed(done.error());
        showDetails();
    }
    return done.has_value();
}

void RepositoriesPane::refresh() {
    m_model->setRows(mapped(m_repositories.entries(), [](const Repositories::Entry& entry) {
        const QString& name = entry.settings.name;
        TableModel::Row row{name,
                            {},
                            {entry.settings.site ? tr("%1 (the site's own)").arg(name) : name},
                            entry.settings.folder};
        if (entry.index)
            row.cells.append(QLocale().toString(entry.index->recipes().size()));
        if (!entry.problems.isEmpty()) {
            row.mark = markOf(entry.problems.first().severity);
            row.tip = toText(entry.problems.first());
        }
        return row;
    }));
    const QModelIndex current = m_model->indexOf(m_current);
    m_table->setCurrentIndex(current.isValid() ? current : m_model->index(0, 0));
    showDetails();
}

QStringList RepositoriesPane::factsOf(const Repositories::Entry& entry) const {
    QStringList facts;
    if (const RepositoryStatus* status =
            findBy(m_git.changes->statuses(), &RepositoryStatus::settings, entry.settings);
        status && status->branch && !status->branch->name.isEmpty())
        facts.append(tr("On %1.").arg(status->toText()));
    QMap<QString, int> hides;
    QMap<QString, int> hiddenBy;
    for (const Shadow& shadow : shadowsAmong(m_repositories.indexes())) {
        const auto nameOf = [&](const Recipe* recipe) {
            return findBy(
                       m_repositories.entries(), [](const auto& e) { return e.settings.folder; },
                       recipe->file.root)
                ->settings.name;
        };
        if (shadow.winner->file.root == entry.settings.folder)
            ++hides[nameOf(shadow.hidden)];
        else if (shadow.hidden->file.root == entry.settings.folder)
            ++hiddenBy[nameOf(shadow.winner)];
    }
    for (const auto& [name, count] : hides.asKeyValueRange())
        facts.append(tr("It shadows %1 of %2.").arg(counted(count, tr("recipe")), name));
    for (const auto& [name, count] : hiddenBy.asKeyValueRange())
        facts.append(tr("%1 shadows %2 of it.").arg(name, counted(count, tr("recipe"))));
    return facts;
}

void RepositoriesPane::showEvent(QShowEvent* /*event*/) {
    showDetails();
}

void RepositoriesPane::showDetails() {
    const auto* entry =
        findBy(m_repositories.entries(), [](const auto& e) { return e.settings.name; }, m_current);
    m_details->setVisible(entry != nullptr);
    if (!entry)
        return;
    const RepositorySettings& settings = entry->settings;
    const bool onDisk = entry->repository && entry->repository->revision().isEmpty();
    if (!m_name->isModified())
        m_name->setText(settings.name);
    m_folder->setText(entry->problems.isEmpty()
                          ? fontMetrics().elidedText(settings.folder, Qt::ElideLeft, 260)
                          : entry->problems.first().message);
    m_folder->setToolTip(plainTip(settings.folder));
    m_facts->setText(!isVisible() ? QString() : factsOf(*entry).join(' '));
    m_facts->setVisible(!m_facts->text().isEmpty());
    m_site->setChecked(settings.site);
    m_site->setEnabled(settings.site || (onDisk && !settings.demo));

    QStringList revisions = entry->revisions;
    if (!settings.revision.isEmpty() && !revisions.contains(settings.revision))
        revisions.prepend(settings.revision);
    m_revision->clear();
    m_revision->addItem(onDisk ? tr("The files on disk") : tr("The current branch"));
    m_revision->addItems(revisions);
    m_revision->setCurrentIndex(static_cast<int>(revisions.indexOf(settings.revision)) + 1);
    m_revision->lineEdit()->setCursorPosition(0);
    m_revision->setEnabled(!revisions.isEmpty() && !settings.site);
}

} // namespace cairn::ui
