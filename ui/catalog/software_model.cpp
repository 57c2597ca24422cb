#include "ui/catalog/software_model.h"

#include "core/base/lists.h"
#include "ui/shared/look.h"

#include <ranges>

namespace cairn::ui {

SoftwareModel::SoftwareModel(const Repositories& repositories, QObject* parent)
    : QAbstractTableModel(parent), m_repositories(repositories) {}

void SoftwareModel::show(const Query& query, const QString& repository,
                         const Ecosystem* preferred) {
    const auto entries = filtered(m_repositories.entries(), [&](const Repositories::Entry& entry) {
        return entry.index && (repository.isEmpty() || entry.settings.name == repository);
    });
    beginResetModel();
    m_indexes = mapped(entries, &Repositories::Entry::index);
    m_words = query.words;
    m_software = findSoftware(mapped(m_indexes, [](const auto& index) { return index.get(); }),
                              query, m_repositories.snapshot(), preferred);
    endResetModel();
}

void SoftwareModel::clear() {
    beginResetModel();
    m_software = {};
    m_indexes = {};
    endResetModel();
}

const Software* SoftwareModel::softwareAt(const QModelIndex& index) const {
    return index.isValid() ? &m_software[index.row()] : nullptr;
}

QModelIndex SoftwareModel::indexOf(const RecipeFile& file) const {
    const auto isIt = [&, name = '/' + file.name()](const RecipeIndex::Hit& hit) {
        const RecipeFile& other = hit.recipe->file;
        return QStringView(name).endsWith(QStringView(other.path).right(name.size())) &&
               other == file;
    };
    for (const auto& [row, software] : std::views::enumerate(m_software)) {
        if (std::ranges::any_of(software.hits, isIt))
            return index(static_cast<int>(row), Name);
    }
    return {};
}

int SoftwareModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_software.size());
}

int SoftwareModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : Count;
}

QString SoftwareModel::textOf(const Software& software, int column) const {
    const Recipe& recipe = software.best();
    if (column == Name)
        return recipe.name;
    if (column == Kind)
        return software.ecosystem->title;
    if (column == Repository) {
        const Repositories::Entry* holder = m_repositories.holding(recipe.file);
        return holder ? holder->settings.name : QString();
    }
    if (!recipe.isReadable())
        return tr("It cannot be read.");
    const QString extension = RecipeIndex::matchingExtension(software.hits.first(), m_words);
    return extension.isEmpty() ? recipe.description.simplified() : tr("Has %1").arg(extension);
}

QVariant SoftwareModel::data(const QModelIndex& index, int role) const {
    const Software* software = softwareAt(index);
    if (software && role == Qt::DisplayRole)
        return textOf(*software, index.column());
    if (software && role == Qt::ToolTipRole)
        return plainTip(software->best().description);
    if (software && role == Qt::DecorationRole && index.column() == Name &&
        !software->best().isReadable())
        return iconOf(Mark::Error);
    if (software && role == Qt::ForegroundRole && index.column() != Name)
        return faded(0.68);
    return {};
}

QVariant SoftwareModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Software"), tr("Description"), tr("For"), tr("Repository")}.value(
        section);
}

} // namespace cairn::ui
