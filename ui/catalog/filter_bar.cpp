#include "ui/catalog/filter_bar.h"

#include "core/base/text.h"
#include "core/host/installs.h"
#include "ui/shared/arrange.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>

namespace cairn::ui {
namespace {

QString valueOf(const QComboBox* box) {
    return box->currentIndex() > 0 ? box->currentText() : QString();
}

void setValues(QComboBox* box, QStringList values) {
    const QString chosen = valueOf(box);
    values.removeDuplicates();
    if (!chosen.isEmpty() && !values.contains(chosen))
        values.prepend(chosen);
    box->model()->removeRows(1, box->count() - 1);
    box->addItems(values);
    box->setCurrentIndex(static_cast<int>(values.indexOf(chosen)) + 1);
}

/// The half-years come first, and each kind newest first.
bool isListedBefore(const QString& a, const QString& b) {
    return a.front().isDigit() != b.front().isDigit() ? a.front().isDigit()
           : a.section('/', 0, 0) != b.section('/', 0, 0) && !a.front().isDigit()
               ? naturallyBefore(a, b)
               : naturallyBefore(b, a);
}

} // namespace

FilterBar::FilterBar(Repositories& repositories, Builds& builds)
    : m_repositories(repositories),
      m_builds(builds),
      m_generation(addBox(tr("Toolchain generation"), tr("Any toolchain"))),
      m_category(addBox(tr("Class"), tr("Any class"))),
      m_repository(addBox(tr("Repository"), tr("Any repository"))),
      m_installed(new QCheckBox(tr("Installed"))) {
    QWidget* boxes = bar({m_generation, m_category, m_repository, m_installed});
    boxes->layout()->setContentsMargins({});
    ui::fill(this, {boxes}, nullptr);
    connect(&repositories, &Repositories::indexed, this, &FilterBar::fill);
    connect(&repositories, &Repositories::configured, this, &FilterBar::fill);
    connect(m_installed, &QCheckBox::toggled, this, &FilterBar::changed);
    connect(&builds, &Builds::treeChanged, this, &FilterBar::askHost);
    connect(&builds.host(), &ChosenHost::changed, this, &FilterBar::askHost);
}

QComboBox* FilterBar::addBox(const QString& accessibleName, const QString& any) {
    auto* box = new QComboBox;
    box->setAccessibleName(accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(8);
    box->setMaxVisibleItems(20);
    box->addItem(any);
    connect(box, &QComboBox::activated, this, &FilterBar::changed);
    return box;
}

Query FilterBar::queryFor(const QString& words) const {
    return {words, valueOf(m_generation), valueOf(m_category),
            m_installed->isChecked() ? std::optional(m_modules) : std::nullopt};
}

QString FilterBar::repository() const {
    return valueOf(m_repository);
}

void FilterBar::fill() {
    QStringList generations;
    QStringList categories;
    for (const RecipeIndex* index : m_repositories.indexes()) {
        generations += index->generations().values();
        categories += index->categories().values();
    }
    generations.removeDuplicates();
    std::ranges::sort(generations, isListedBefore);
    categories.sort();
    setValues(m_generation, generations);
    setValues(m_category, categories);
    setValues(m_repository,
              mapped(m_repositories.configuration().repositories(), &RepositorySettings::name));
}

void FilterBar::showEvent(QShowEvent* /*event*/) {
    askHost();
}

void FilterBar::askHost() {
    if (!isVisible())
        return;
    m_asking.run([this, host = m_builds.host().host()](const Background::Turn& turn) {
        turn.publish([this, modules = host ? installedModules(*host) : QSet<QString>()] {
            m_modules = modules.value_or(QSet<QString>());
            emit installedChanged();
            if (m_installed->isChecked())
                emit changed();
            if (!modules)
                m_builds.host().report(modules.error());
        });
    });
}

} // namespace cairn::ui
