#include "core/catalog/catalog.h"

#include "core/base/lists.h"
#include "core/catalog/content_ids.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QRegularExpression>

namespace cairn {

/// The folders that stacks name. Each keystroke asks for them again, and listing a large one takes
/// longer than solving, so a listing serves for a few seconds.
struct Catalog::RecentListings {
    static constexpr std::chrono::seconds lifetime{10};

    struct Entry {
        std::shared_ptr<const Repository> repository;
        QDeadlineTimer expiry;
    };

    Result<std::shared_ptr<const Repository>> open(const QString& folder, const QString& revision) {
        const std::scoped_lock lock(mutex);
        Entry& entry = entries[{folder, revision}];
        if (entry.expiry.hasExpired())
            entry = {CAIRN_TRY(Repository::open(folder, revision)), QDeadlineTimer(lifetime)};
        return entry.repository;
    }

    std::mutex mutex;
    QHash<std::pair<QString, QString>, Entry> entries;
};

Catalog::Catalog(Repositories repositories)
    : m_repositories(std::move(repositories)), m_recent(std::make_shared<RecentListings>()) {
    noteClones();
}

void Catalog::noteClones() {
    m_clones.ofRecipes = mapped(m_repositories, [](const auto& repository) {
        return Clones::Clone{repository->commits(), repository->revision()};
    });
}

void Catalog::prepend(const std::shared_ptr<const Repository>& repository) {
    m_repositories.prepend(repository);
    noteClones();
}

void Catalog::append(const std::shared_ptr<const Repository>& repository) {
    m_repositories.append(repository);
    noteClones();
}

bool Catalog::replace(const std::shared_ptr<const Repository>& repository) {
    const auto old = std::ranges::find(m_repositories, repository->folder(), &Repository::folder);
    if (old == m_repositories.end())
        return false;
    *old = repository;
    noteClones();
    return true;
}

RecipeFile Catalog::counterpartOf(RecipeFile file) const {
    if (const auto* repository = findBy(m_repositories, &Repository::folder, file.root))
        file.revision = (*repository)->revision();
    return file;
}

void Catalog::setDraft(const RecipeFile& file, const QByteArray& bytes) {
    m_drafts[file.id()] = {bytes, contentIdOf(bytes)};
    if (file.isOnDisk() && !QFileInfo::exists(file.id()))
        m_unwritten.insert(file.name(), file);
}

RecipeFile Catalog::fileWithId(const QString& id) const {
    if (const auto typed = RecipeFile::typedWithId(id))
        return *typed;
    for (const auto& repository : m_repositories) {
        RecipeFile file{repository->folder(), repository->revision(), {}};
        if (const QString start = file.id(); id.startsWith(start)) {
            file.path = id.sliced(start.size());
            return file;
        }
    }
    static const QRegularExpression inCommit("^(.+?)@([0-9a-f]{40}):(.+)");
    const QRegularExpressionMatch parts = inCommit.match(id);
    const RecipeFile file{parts.captured(1), parts.captured(2), parts.captured(3)};
    return m_clones.holding(file) ? file : RecipeFile::onDisk(id);
}

QList<std::shared_ptr<const Listing>> Catalog::listings() const {
    return {m_repositories.begin(), m_repositories.end()};
}

QList<RecipeFile> Catalog::filesNamed(const QString& name) const {
    QList<RecipeFile> files;
    if (m_unwritten.contains(name))
        files.append(m_unwritten[name]);
    for (const auto& repository : m_repositories)
        files += repository->filesNamed(name);
    return files;
}

QList<RecipeFile> Catalog::filesStartingWith(const QString& start) const {
    QList<RecipeFile> files = filtered(m_unwritten.values(), [&](const RecipeFile& file) {
        return file.name().startsWith(start);
    });
    for (const auto& repository : m_repositories)
        files += repository->filesStartingWith(start);
    return files;
}

const Repository* Catalog::revisionWith(const RecipeFile& file) const {
    for (const auto& repository : m_repositories) {
        if (repository->folder() == file.root && repository->revision() == file.revision)
            return repository.get();
    }
    return nullptr;
}

QByteArray Catalog::blobIdOf(const RecipeFile& file) const {
    if (const Repository* repository = revisionWith(file))
        return repository->blobId(file.path);
    Commits* commits = m_clones.holding(file);
    return commits ? commits->blobId(file.revision, file.path) : QByteArray();
}

bool Catalog::contains(const RecipeFile& file) const {
    if (file.isOnDisk())
        return isDraft(file) || QFileInfo(file.id()).isFile();
    return !blobIdOf(file).isEmpty();
}

Result<QByteArray> Catalog::read(const RecipeFile& file, qint64 limit) const {
    if (isDraft(file))
        return m_drafts[file.id()].bytes;
    if (file.isSpec)
        return file.path.toUtf8();
    if (file.isOnDisk())
        return readFile(file.id(), limit);
    if (const Repository* repository = revisionWith(file))
        return repository->readBlob(file.path, limit);
    if (Commits* commits = m_clones.holding(file))
        return commits->read(file.revision, file.path, limit).transform_error([&](Problem problem) {
            problem.location.file = file.id();
            return problem;
        });
    return failure("unreadable-file", "Its repository is no longer open.", {file.id()});
}

Result<QByteArray> Catalog::contentId(const RecipeFile& file) const {
    if (isDraft(file))
        return m_drafts[file.id()].contentId;
    if (file.isSpec)
        return read(file).transform(contentIdOf);
    if (file.isOnDisk())
        return contentIdOfFile(file.id());
    if (const QByteArray id = blobIdOf(file); !id.isEmpty())
        return id;
    return read(file).transform(contentIdOf);
}

QString Catalog::commitOf(const RecipeFile& file) const {
    if (Commits* commits = m_clones.holding(file); commits && !isDraft(file))
        return commits->commitAt(file.revision);
    const Repository* repository = revisionWith(file);
    if (!repository || repository->commit().isEmpty())
        return {};
    const bool mayDiffer = file.isOnDisk() || isDraft(file);
    if (mayDiffer &&
        contentId(file) != repository->commits()->blobId(repository->commit(), file.path))
        return {};
    return repository->commit();
}

bool Catalog::isDraft(const RecipeFile& file) const {
    return !m_drafts.isEmpty() && m_drafts.contains(file.id());
}

QList<RecipeFile> Catalog::drafts() const {
    QStringList ids = m_drafts.keys();
    ids.sort();
    return mapped(ids, [&](const QString& id) { return fileWithId(id); });
}

Result<std::shared_ptr<const RecipeSource>> Catalog::withRepository(const QString& folder,
                                                                    const QString& revision) const {
    auto catalog = std::make_shared<Catalog>(*this);
    catalog->append(CAIRN_TRY(m_recent->open(folder, revision)));
    return catalog;
}

std::shared_ptr<const RecipeSource> Catalog::withoutRepository(const QString& folder) const {
    auto catalog = std::make_shared<Catalog>(*this);
    catalog->m_repositories.removeIf([&](const auto& one) { return one->folder() == folder; });
    catalog->noteClones();
    return catalog;
}

std::shared_ptr<const RecipeSource> Catalog::withDraft(const RecipeFile& file,
                                                       const QByteArray& bytes) const {
    auto catalog = std::make_shared<Catalog>(*this);
    catalog->setDraft(file, bytes);
    return catalog;
}

} // namespace cairn
