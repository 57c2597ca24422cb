#include "core/workspace/queries/copy_bases.h"

#include "core/base/lists.h"
#include "core/reader/reader.h"
#include "core/repo/diff.h"
#include "core/workspace/queries/recipes.h"

#include <QCryptographicHash>

#include <ranges>

namespace cairn {
namespace {

/// The search ends after this many versions in a row that are further from the copy than the best.
constexpr int mostWorseVersions = 12;
constexpr int mostOwnVersions = 20;
constexpr qsizetype notedIdLength = 12;
constexpr QByteArrayView mergeNoteStart = "# Merged with upstream's version ";

QString originalTextPathOf(const RecipeFile& copy) {
    return stateFolder() + "/copies/" + blobIdOfText(copy.id().toUtf8());
}

QString notedIdOf(const QByteArray& text) {
    return blobIdOfText(mergeableText(text)).left(notedIdLength);
}

/// The line with its line end. The span is empty if the text has no note.
Span mergeNoteIn(const QByteArray& text) {
    const qsizetype start = text.lastIndexOf('\n' + mergeNoteStart.toByteArray()) + 1;
    return start > 0 ? Span{start, nextLine(text, start)} : Span();
}

/// The first of several files with one key wins.
QHash<QString, RecipeFile> byRecipeKey(const QList<RecipeFile>& files) {
    QHash<QString, RecipeFile> recipes;
    for (const RecipeFile& file : std::views::reverse(files))
        recipes.insert(recipeKeyOf(file), file);
    return recipes;
}

} // namespace

void noteCopy(const RecipeFile& copy, const RecipeFile& origin, const QByteArray& originalText) {
    // The base can be found without this file, so a failure to write it is no fault.
    if (copy != origin && recipeKeyOf(copy) == recipeKeyOf(origin) &&
        originalText.size() <= maxFileSize)
        std::ignore = writeFile(originalTextPathOf(copy), originalText, Readers::Trusted);
}

QByteArray mergeableText(QByteArray text) {
    text = applied(text, {TextEdit::remove(mergeNoteIn(text))});
    text.remove(0, byteOrderMarkSize(text)).replace("\r\n", "\n");
    return text.isEmpty() || text.endsWith('\n') ? text : text + '\n';
}

QByteArray mergeNoteFor(const QByteArrayList& upstreamTexts) {
    return mergeNoteStart.toByteArray() + mapped(upstreamTexts, notedIdOf).join(' ').toUtf8() +
           '\n';
}

std::optional<RecipeFile> CopyBases::upstreamOf(const RecipeFile& copy) {
    const Catalog::Repositories& all = m_snapshot.catalog().repositories();
    const auto holder = std::ranges::find_if(all, [&](const auto& repository) {
        return repository->revision().isEmpty() && copy.id().startsWith(repository->folder() + '/');
    });
    const QString key = recipeKeyOf(copy);
    for (const auto& repository : all.mid(holder == all.end() ? 0 : holder - all.begin() + 1)) {
        QHash<QString, RecipeFile>& recipes = m_recipes[repository->folder()];
        if (recipes.isEmpty())
            recipes = byRecipeKey(recipesIn(m_snapshot, repository));
        if (recipes.contains(key) && recipes[key] != copy)
            return recipes[key];
    }
    return std::nullopt;
}

FileVersions& CopyBases::versionsIn(const RecipeFile& file) {
    return m_versions.try_emplace(file.root + '@' + file.revision, file.root, file.revision)
        .first->second;
}

std::optional<QByteArray> CopyBases::baseOf(const Copy& copy) {
    const QByteArray newest = mergeableText(m_snapshot.catalog().read(copy.upstream).value_or(""));
    if (mergeableText(copy.text) == newest)
        return newest;
    const QByteArray noted = mergeableText(readFile(originalTextPathOf(copy.file)).value_or(""));
    const QByteArray note = mergeNoteIn(copy.recipeText).of(copy.recipeText).simplified();

    Cache& cache = m_snapshot.reader()->cache();
    const QByteArrayList facts{
        "base of", copy.file.id().toUtf8(), copy.upstream.root.toUtf8(), copy.text, newest, noted,
        note};
    const QByteArray key = QCryptographicHash::hash(facts.join('\0'), QCryptographicHash::Sha1);
    if (const auto stored = cache.find({key}).first())
        return stored->startsWith('+') ? std::optional(stored->mid(1)) : std::nullopt;
    const auto base = search(copy, newest, noted,
                             QString::fromUtf8(note).split(' ') + QStringList{notedIdOf(noted)});
    if (!m_snapshot.context().stop.stop_requested())
        cache.store({{key, base ? '+' + *base : QByteArray("-")}});
    return base;
}

std::optional<QByteArray> CopyBases::search(const Copy& copy, const QByteArray& newest,
                                            const QByteArray& noted, QStringList knownIds) {
    const std::stop_token stop = m_snapshot.context().stop;
    int ownVersions = 0;
    const auto takeOwn = [&](const QByteArray& text) {
        knownIds.append(notedIdOf(text));
        return ++ownVersions < mostOwnVersions;
    };
    versionsIn(copy.file).walk(copy.file.path, takeOwn, stop);

    const QByteArray ours = mergeableText(copy.text);
    QByteArray best;
    qsizetype fewest = std::numeric_limits<qsizetype>::max();
    int worse = 0;
    bool hasMetKnown = false;
    const auto consider = [&](const QByteArray& version) {
        const QByteArray text = mergeableText(version);
        const qsizetype lines = linesChanged(text, ours);
        worse = lines <= fewest ? 0 : worse + 1;
        if (lines <= fewest)
            std::tie(best, fewest) = std::pair(text, lines);
        hasMetKnown = knownIds.contains(notedIdOf(text));
        return lines > 0 && !hasMetKnown && worse < mostWorseVersions;
    };
    if (consider(newest))
        versionsIn(copy.upstream).walk(copy.upstream.path, consider, stop);
    if (!hasMetKnown && !noted.isEmpty())
        consider(noted); // Upstream may have no history.
    const bool resembles = 2 * fewest <= ours.count('\n') + best.count('\n');
    return hasMetKnown || resembles ? std::optional(best) : std::nullopt;
}

} // namespace cairn
