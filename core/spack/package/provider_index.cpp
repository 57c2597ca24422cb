// The index of which packages provide which virtuals. Nothing else in solving needs to know every
// package, so the index is built from as few packages as possible, and cached. The
// cache also keeps what was learnt of each package of a repository, so that the index of another
// revision costs only the packages that differ.
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/spack/package/package_loader.h"

#include <QCryptographicHash>
#include <QRegularExpression>

#include <mutex>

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

/// A package that cannot be read stays a provider, so that a graph that wants it reports its fault.
QStringList virtualsNamedIn(const QString& source) {
    static const QRegularExpression directive(R"((?m)^\s*provides\s*\(((?:\s*["'].*?["']\s*,?)+))");
    static const QRegularExpression name(R"(["']([\w-]+).*?["'])");
    QStringList names;
    for (const QRegularExpressionMatch& arguments : directive.globalMatch(source)) {
        for (const QRegularExpressionMatch& match : name.globalMatch(arguments.captured(1)))
            names.append(match.captured(1));
    }
    names.removeDuplicates();
    return names;
}

/// The same for every revision of a repository.
QByteArray placeOf(const PackageRepo& repo) {
    return (repo.root.root + '\n' + repo.root.path + repo.subfolder).toUtf8();
}

QSet<QByteArray> blobIdsIn(const QByteArray& joined) {
    constexpr qsizetype idSize = 20;
    QSet<QByteArray> ids;
    for (qsizetype at = 0; at < joined.size(); at += idSize)
        ids.insert(joined.mid(at, idSize));
    return ids;
}

QJsonObject jsonOfImports(const PackageReader::Imports& imports) {
    QJsonObject object;
    for (const auto& [module, id] : imports.asKeyValueRange())
        object[module] = QString::fromLatin1(id);
    return object;
}

PackageReader::Imports importsIn(const QJsonObject& object) {
    PackageReader::Imports imports;
    for (auto module = object.begin(); module != object.end(); ++module)
        imports.insert(module.key(), module.value().toString().toLatin1());
    return imports;
}

} // namespace

QStringList PackageLoader::possibleProviders(const PackageRepo& repo) const {
    Cache& cache = m_packageCache.reader().cache();
    const QByteArray key = keyOf("may provide " + repo.stamp);
    if (const auto known = cache.find({key}).first())
        return QString::fromUtf8(*known).split('\n', Qt::SkipEmptyParts);

    const RecipeSource& source = *m_context.source;
    const QByteArray idsKey = keyOf("cannot provide " + placeOf(repo));
    const QSet<QByteArray> ruledOutBefore = blobIdsIn(cache.find({idsKey}).first().value_or(""));
    QByteArray ruledOut;
    const QStringList names = filtered(repo.folders.keys(), [&](const QString& name) {
        const RecipeFile file = repo.fileOf(name);
        if (source.isDraft(file))
            return true;
        // The id of a file on disk costs more than its text.
        const QByteArray id = file.isOnDisk() ? "" : source.contentId(file).value_or("");
        const Result<QByteArray> text = ruledOutBefore.contains(id) ? "" : source.read(file);
        if (text && mayProvide(*text))
            return true;
        ruledOut += text ? id : "";
        return false;
    });
    cache.store({{key, names.join('\n').toUtf8()}});
    if (!ruledOut.isEmpty())
        cache.store({{idsKey, ruledOut}});
    return names;
}

/// For each package that may provide: its `virtuals`, and the `content` and `imports` that they
/// follow from. `isLasting` is cleared if the result must not be cached.
QJsonObject PackageLoader::provisionsIn(const PackageRepo& repo, bool& isLasting) {
    Cache& cache = m_packageCache.reader().cache();
    const QByteArray key = keyOf("provisions " + m_packageCache.reader().version() + placeOf(repo));
    const QJsonObject before = parseJson(cache.find({key}).first().value_or(""));
    QJsonObject provisions;
    QList<PackageReader::Request> unread;
    for (const QString& name : possibleProviders(repo)) {
        const PackageReader::Request request{name, repo.moduleOf(name)};
        const QJsonObject known = before[name].toObject();
        const QByteArray content = m_context.source->contentId(*request.module.file).value_or("");
        isLasting = isLasting && !m_context.source->isDraft(*request.module.file);
        if (known["content"] == QString(content.toHex()) &&
            m_reader->areCurrent(importsIn(known["imports"].toObject())))
            provisions[name] = known;
        else
            unread.append(request);
    }
    std::mutex mutex;
    m_reader->read(unread, [&](qsizetype i, const Result<PackageReader::Answer>& answer) {
        const Result<SharedPackage> package = answer.and_then(
            [&](const auto& read) { return decode(unread.at(i), read, Package::Part::Needs); });
        const std::scoped_lock lock(mutex);
        // An error in the package itself has a line. Any other error may be transient.
        isLasting = isLasting && (package || package.error().location.line > 0);
        if (package) {
            provisions[(*package)->name] = QJsonObject{
                {"virtuals", jsonArray((*package)->virtuals())},
                {"content", answer->lasting ? QString((*package)->contentId.toHex()) : "unknown"},
                {"imports", jsonOfImports(answer->imports)}};
        } else {
            const QByteArray text = m_context.source->read(*unread.at(i).module.file).value_or("");
            provisions[unread.at(i).package] =
                QJsonObject{{"virtuals", jsonArray(virtualsNamedIn(text))}, {"content", "unknown"}};
        }
    });
    if (isLasting && !unread.isEmpty())
        cache.store({{key, jsonLine(provisions)}});
    return provisions;
}

/// The virtuals of each package that has any. Shadowed packages count too, which does no harm.
QJsonObject PackageLoader::indexProviders() {
    const auto listed = filtered(m_repos, [](const PackageRepo& l) { return !l.stamp.isEmpty(); });
    Cache& cache = m_packageCache.reader().cache();
    const QByteArray key = keyOf("providers " + m_packageCache.reader().version() +
                                 mapped(listed, &PackageRepo::stamp).join());
    if (const auto known = cache.find({key}).first())
        return parseJson(*known);

    QJsonObject index;
    bool isLasting = true;
    for (const PackageRepo& repo : listed) {
        const QJsonObject provisions = provisionsIn(repo, isLasting);
        for (auto package = provisions.begin(); package != provisions.end(); ++package) {
            const QStringList virtuals = stringsOf(package.value()[u"virtuals"]);
            if (!virtuals.isEmpty())
                index[package.key()] = jsonArray(stringsOf(index[package.key()]) + virtuals);
        }
    }
    if (isLasting)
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
