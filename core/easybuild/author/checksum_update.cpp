#include "core/easybuild/author/checksum_update.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/checksums.h"
#include "core/easybuild/recipe/editor.h"
#include "core/easybuild/recipe/parts.h"
#include "core/easybuild/recipe/reading_checks.h"
#include "core/easybuild/recipe/sources.h"

#include <QCryptographicHash>

namespace cairn::easybuild {
namespace {

using Kind = Expression::Kind;

QByteArray listFor(const Variables& digests, bool onLines) {
    const QByteArrayList entries =
        mapped(digests, [](const auto& pair) { return checksumEntry(pair.first, pair.second); });
    return onLines ? "[\n    " + entries.join(",\n    ") + ",\n]" : '[' + entries.join(", ") + ']';
}

bool namesDigest(const Value& entry, const QString& file, const QString& sha256) {
    const Checksums checksums = checksumsIn(entry, file).value_or(Checksums());
    return allowsDigest(checksums, sha256) &&
           std::ranges::any_of(checksums, [](const QList<Checksum>& alternatives) {
               return findBy(alternatives, &Checksum::type, u"sha256") != nullptr;
           });
}

/// `entries` are the values of the list's items.
TextEdits fitted(const Expression& list, const QList<Value>& entries, const Variables& digests,
                 const QByteArray& bytes) {
    TextEdits edits;
    BracketedList items = list.entries();
    const qsizetype kept = std::min(digests.size(), items.items.size());
    for (qsizetype i = 0; i < kept; ++i) {
        if (const auto& [file, sha256] = digests[i]; !namesDigest(entries.value(i), file, sha256))
            edits.append(replaceChecksum(list.children[i], file, sha256, bytes));
    }
    for (qsizetype i = kept; i < digests.size(); ++i) {
        // Only the first new entry needs the comma that the list's last item may lack.
        const TextEdits added =
            items.append(bytes, checksumEntry(digests[i].first, digests[i].second));
        if (i > kept && added.size() > 1)
            edits.last().replacement.insert(edits.last().replacement.lastIndexOf('}') + 1, ',');
        edits += i > kept ? added.last(1) : added;
    }
    if (kept < items.items.size()) {
        items.items[kept].end = items.items.last().end;
        items.items.resize(kept + 1);
        edits += items.remove(bytes, kept);
    }
    return edits;
}

class ChecksumUpdater {
public:
    ChecksumUpdater(const Easyconfig& recipe, const DigestLookup& digests, EasyconfigLoader& loader)
        : m_recipe(recipe),
          m_digests(digests),
          m_loader(loader),
          m_outline(loader.wholeOutline(recipe)) {}

    Result<TextEdits> run() {
        TextEdits edits = CAIRN_TRY(ofRecipe());
        for (const Part& part : partsOf(m_recipe, m_loader.context().host))
            edits += CAIRN_TRY(ofPart(part));
        return edits;
    }

private:
    /// Returns the digests of the sources and then the patches. A patch that no repository has is
    /// fetched like a source.
    Result<Variables> digestsOf(const QList<Source>& sources, const QList<Value>& patches) {
        Variables found;
        const auto fetch = [&](const Source& source) -> Result<> {
            if (!isSafe(source) || source.name.contains(u"%("))
                return failure("bad-value",
                               compose("Cairn cannot tell which file %1 is.", source.name),
                               m_outline.locate("sources"));
            found.append({source.name.section('/', -1), CAIRN_TRY(m_digests(source))});
            return {};
        };
        for (const Source& source : sources)
            CAIRN_TRY(fetch(source));
        const RecipeSource& files = *m_loader.context().source;
        for (const Value& patch : patches) {
            const QString name = patchName(patch);
            if (const auto file = findPatch(m_recipe, name, files, patch["alt_location"].text))
                found.append({file->name(),
                              QCryptographicHash::hash(CAIRN_TRY(files.read(*file, maxPatchSize)),
                                                       QCryptographicHash::Sha256)
                                  .toHex()});
            else
                CAIRN_TRY(
                    fetch(sourceFor(patch, name, sourceUrlsOf(m_recipe, m_loader.context().host),
                                    m_recipe, siteOf(m_loader.context().host))));
        }
        return found;
    }

    Result<TextEdits> ofRecipe() {
        const Expression* list = m_outline.valueOf("checksums");
        if (m_recipe.sets("crates") || m_recipe.sets("data_sources") ||
            (m_recipe.sets("checksums") && (!list || list->kind != Kind::List)))
            return computed("its checksums, or the files that they are for",
                            m_outline.locate("checksums"));
        const QList<Value> urls = sourceUrlsOf(m_recipe, m_loader.context().host);
        const auto source = [&](const Value& entry) {
            Source found = sourceFor(entry, sourceName(entry), urls, m_recipe,
                                     siteOf(m_loader.context().host));
            found.instructions = m_recipe.text("download_instructions");
            return found;
        };
        QList<Value> patches = patchesOf(m_recipe);
        const QList<Value> entries = checksumEntries(m_recipe.value("checksums"));
        // The checksum of a patch that an easyblock has a parameter for comes last.
        if (const QString last = entries.value(entries.size() - 1).keys.value(0).text;
            patchesOfEasyblock(m_recipe).contains(last))
            patches.append(Value::of(last));
        const Variables digests =
            CAIRN_TRY(digestsOf(mapped(m_recipe.value("sources").asList(), source), patches));
        if (list && !list->children.isEmpty())
            return fitted(*list, entries, digests, m_outline.bytes());
        if (digests.isEmpty())
            return {};
        if (list)
            return TextEdits{
                {list->span, listFor(digests, true).replace('\n', lineEnding(m_outline.bytes()))}};
        return Editor(m_recipe, m_outline).addParameter("checksums", listFor(digests, true));
    }

    Result<TextEdits> ofPart(const Part& part) {
        const Expression* parts = m_outline.valueOf(part.parameter);
        const Expression entry = parts ? parts->children.value(part.index) : Expression();
        const Expression options = entry.children.value(2, {.kind = Kind::Dict});
        const Expression* list = options.valueOf("checksums");
        if (!parts || parts->kind != Kind::List || entry.kind != Kind::Tuple ||
            options.kind != Kind::Dict || (list && list->kind != Kind::List))
            return computed("the checksums of " + part.name,
                            m_outline.locate(part.parameter, part.index));
        const Variables digests = CAIRN_TRY(digestsOf(part.sources, part.patches));
        const QByteArray& bytes = m_outline.bytes();
        const QByteArray added = "'checksums': " + listFor(digests, false);
        if (digests.isEmpty())
            return {};
        if (list && !list->children.isEmpty())
            return fitted(*list, part.checksums, digests, bytes);
        if (list)
            return TextEdits{{list->span, listFor(digests, false)}};
        return entry.children.size() > 2 ? options.entries().append(bytes, added)
                                         : entry.entries().append(bytes, '{' + added + '}');
    }

    const Easyconfig& m_recipe;
    const DigestLookup& m_digests;
    EasyconfigLoader& m_loader;
    const Outline& m_outline;
};

} // namespace

Result<TextEdits> updatedChecksums(const Easyconfig& recipe, const DigestLookup& digests,
                                   EasyconfigLoader& loader) {
    if (!recipe.isReadable())
        return std::unexpected(readingProblems(recipe, loader).first());
    return ChecksumUpdater(recipe, digests, loader).run();
}

} // namespace cairn::easybuild
