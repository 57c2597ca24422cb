#include "core/easybuild/author/known_digests.h"

#include "core/base/lists.h"
#include "core/easybuild/recipe/checksums.h"
#include "core/easybuild/recipe/parts.h"
#include "core/easybuild/recipe/sources.h"

#include <ranges>

namespace cairn::easybuild {
namespace {

QString addressOf(const Source& source) {
    return (QStringList{source.name, source.git.url, source.git.revision} + source.urls).join('\n');
}

QList<Source> sourcesWithChecksums(const Easyconfig& recipe, const Context& context) {
    QList<Source> sources = sourcesOfParts(
        recipe, context.host, listedChecksumsOf(recipe, *context.source).value_or(QJsonObject()));
    const QList<Value> urls = sourceUrlsOf(recipe, context.host);
    const QList<Value> entries = recipe.value("sources").asList();
    const QList<Value> checksums = checksumEntries(recipe.value("checksums"));
    for (const auto& [entry, checksum] : std::views::zip(entries, checksums)) {
        Source source = sourceFor(entry, sourceName(entry), urls, recipe, siteOf(context.host));
        source.checksums = checksumsIn(checksum, source.name).value_or(Checksums());
        sources.append(source);
    }
    return sources;
}

} // namespace

DigestLookup digestsKnownTo(const QList<const Easyconfig*>& recipes, const Context& context,
                            DigestLookup fetch) {
    QHash<QString, QString> known;
    for (const Easyconfig* recipe : recipes) {
        for (const Source& source : sourcesWithChecksums(*recipe, context)) {
            for (const QList<Checksum>& alternatives : source.checksums) {
                if (const Checksum* sum = findBy(alternatives, &Checksum::type, u"sha256"))
                    known.insert(addressOf(source), sum->value);
            }
        }
    }
    return [known, fetch = std::move(fetch)](const Source& source) -> Result<QString> {
        const auto digest = known.find(addressOf(source));
        return digest == known.end() ? fetch(source) : *digest;
    };
}

} // namespace cairn::easybuild
