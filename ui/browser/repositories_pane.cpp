#include "ui/browser/repositories_pane.h"

#include "core/base/lists.h"
#include "ui/table_model.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>
#include <QToolButton>

namespace cairn::ui {

RepositoriesPane::RepositoriesPane(Repositories& repositories)
    : m_repositories(repositories),
      m_model(new TableModel({tr("Name"), tr("Recipes")}, this)),
      m_table(plainTable(tr("Repositories"))),
      m_address(new QLineEdit),
      m_folder(quietLabel()),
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
    layout->addWidget(m_table, 1);
    layout->addWidget(m_details);

    for (const auto changed : {&Repositories::opened, &Repositories::indexed})
        connect(&repositories, changed, this, &RepositoriesPane::refresh);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& row) {
                m_current = row.isValid() ? m_model->keyOf(row) : m_current;
                showDetails();
            });
    refresh();
}

QLayout* RepositoriesPane::makeAdder() {
    m_address->setPlaceholderText(tr("Add a folder or git repository"));
    m_address->setAccessibleName(tr("Repository to add"));
    connect(m_address, &QLineEdit::returnPressed, this,
            [this] { add(m_address->text().trimmed()); });
    QToolButton* choose = iconButton("document-open", tr("Choose a folder to add"));
    connect(choose, &QToolButton::clicked, this, &RepositoriesPane::browse);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 6, 4, 6);
    row->setSpacing(2);
    row->addWidget(m_address);
    row->addWidget(choose);
    return row;
}

QWidget* RepositoriesPane::makeDetails() {
    m_folder->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_revision->setAccessibleName(tr("Branch or tag"));
    m_revision->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_revision->setStyleSheet("QComboBox { combobox-popup: 0; }");
    m_revision->setMaxVisibleItems(20);
    connect(m_revision, &QComboBox::activated, this, [this] {
        configure(m_repositories.configuration().withRevision(
            m_current, m_revision->currentData().toString()));
    });
    m_site->setToolTip(
        tr("It is searched first, and edited copies of other recipes are saved in it."));
    connect(m_site, &QCheckBox::clicked, this, [this](bool on) {
        configure(m_repositories.configuration().withSite(on ? m_current : QString()));
    });

    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    row->addWidget(m_revision, 1);
    const auto button = [&](const QString& iconName, const QString& text, auto change) {
        QToolButton* created = iconButton(iconName, text);
        connect(created, &QToolButton::clicked, this,
                [=, this] { configure(change(m_repositories.configuration())); });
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
    layout->setContentsMargins(8, 6, 4, 6);
    layout->addWidget(m_folder);
    layout->addLayout(row);
    layout->addWidget(m_site);
    return details;
}

void RepositoriesPane::browse() {
    add(QFileDialog::getExistingDirectory(this, tr("Add a Repository")));
}

void RepositoriesPane::add(const QString& address) {
    if (address.isEmpty())
        return;
    const auto [folder, revision] = Repository::splitAddress(address);
    const auto changed =
        withOpenedRepository(m_repositories.configuration(), {{}, folder, revision});
    if (!configure(changed))
        return;
    m_address->clear();
    m_current = findBy(changed->repositories(), &RepositorySettings::folder, folder)->name;
}

bool RepositoriesPane::configure(const Result<Configuration>& configuration) {
    const Result<> done = m_repositories.configure(configuration);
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

void RepositoriesPane::showDetails() {
    const auto* entry =
        findBy(m_repositories.entries(), [](const auto& e) { return e.settings.name; }, m_current);
    m_details->setVisible(entry != nullptr);
    if (!entry)
        return;
    const RepositorySettings& settings = entry->settings;
    const bool onDisk = entry->repository && entry->repository->revision().isEmpty();
    m_folder->setText(entry->problems.isEmpty()
                          ? fontMetrics().elidedText(settings.folder, Qt::ElideLeft, 260)
                          : entry->problems.first().message);
    m_folder->setToolTip(plainTip(settings.folder));
    m_site->setChecked(settings.site);
    m_site->setEnabled(settings.site || (onDisk && !settings.demo));

    QStringList revisions = entry->revisions;
    if (!settings.revision.isEmpty() && !revisions.contains(settings.revision))
        revisions.prepend(settings.revision);
    m_revision->clear();
    m_revision->addItem(onDisk ? tr("The files on disk") : tr("The current branch"), QString());
    for (const QString& revision : std::as_const(revisions))
        m_revision->addItem(revision, revision);
    m_revision->setCurrentIndex(static_cast<int>(revisions.indexOf(settings.revision)) + 1);
    m_revision->setEnabled(!revisions.isEmpty() && !settings.site);
}

} // namespace cairn::ui
