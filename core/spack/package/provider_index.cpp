// The index of which packages provide which virtuals. Nothing else in solving needs to know every
// package, so the index is built from as few packages as possible, and cached.
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/spack/package/package_loader.h"

#include <QCryptographicHash>

namespace cairn::spack {
namespace {

QByteArray keyOf(const QByteArray& description) {
    return QCryptographicHash::hash(description, QCryptographicHash::Sha1);
}

bool mayProvide(const QByteArray& source) {
    return source.contains("provides(") || source.contains("provides (") ||
           source.contains(".packages.") || source.contains("spack.pkg") ||
           source.contains("from ..");
}

} // namespace

QStringList PackageLoader::possibleProviders(const PackageRepo& repo) const {
    Cache& cache = m_packageCache.reader().cache();
    const QByteArray key = keyOf("may provide " + repo.stamp);
    if (const auto known = cache.find({key}).first())
        return QString::fromUtf8(*known).split('\n', Qt::SkipEmptyParts);
    const QStringList names = filtered(repo.folders.keys(), [&](const QString& name) {
        const RecipeFile file = repo.fileOf(name);
        return m_context.source->isDraft(file) ||
               mayProvide(m_context.source->read(file).value_or(QByteArray()));
    });
    cache.store({{key, names.join('\n').toUtf8()}});
    return names;
}

/// The virtuals of each package that has any. Shadowed packages count too, which does no harm.
QJsonObject PackageLoader::indexProviders() {
    const auto listed = filtered(m_repos, [](const PackageRepo& l) { return !l.stamp.isEmpty(); });
    Cache& cache = m_packageCache.reader().cache();
    const QByteArray key = keyOf("providers " + m_packageCache.reader().version() +
                                 mapped(listed, &PackageRepo::stamp).join());
    if (const auto known = cache.find({key}).first())
        return parseJson(*known);

    QList<RecipeFile> files;
    for (const PackageRepo& repo : listed)
        files += mapped(possibleProviders(repo), [&](const QString& n) { return repo.fileOf(n); });
    QJsonObject index;
    bool lasting = std::ranges::none_of(
        files, [&](const RecipeFile& file) { return m_context.source->isDraft(file); });
    for (const Result<SharedPackage>& package : load(files)) {
        if (package && !(*package)->provisions.isEmpty())
            index[(*package)->name] =
                jsonArray(stringsOf(index[(*package)->name]) + (*package)->virtuals());
        // An error in the package itself has a line. Any other error may be transient.
        lasting = lasting && (package || package.error().location.line > 0);
    }
    if (lasting)
        cache.store({{key, jsonLine(index)}});
    return index;
}

const Providers& PackageLoader::providers() {
    if (m_providers)
        return *m_providers;
    QJsonObject index = indexProviders();
    QList<RecipeFile> unlisted = filtered(m_context.source->drafts(), [](const RecipeFile& file) {
        return !file.isSpec && file.name() == u"package.py";
    });
    unlisted += mapped(m_pinned.keys(), [&](const QString& name) { return *fileOf(name); });
    for (const Result<SharedPackage>& package : load(unlisted)) {
        if (package && fileOf((*package)->name) == (*package)->file)
            index[(*package)->name] = jsonArray((*package)->virtuals());
    }
    m_providers.emplace();
    for (auto package = index.constBegin(); package != index.constEnd(); ++package) {
        for (const QString& name : stringsOf(package.value())) {
            if (QStringList& providers = (*m_providers)[name]; !providers.contains(package.key()))
                providers.append(package.key());
        }
    }
    return *m_providers;
}

} // namespace cairn::spack
