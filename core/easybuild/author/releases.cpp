#include "core/easybuild/author/releases.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/author/authoring.h"
#include "core/easybuild/author/checksum_update.h"
#include "core/easybuild/author/known_digests.h"
#include "core/easybuild/edit/form.h"
#include "core/easybuild/recipe/parts.h"
#include "core/easybuild/recipe/sources.h"
#include "core/easybuild/recipe/version.h"

#include <QRegularExpression>

namespace cairn::easybuild {
namespace {

/// The v of v2412. A version such as "system" has no digit, and is all lead.
QString leadOf(const QString& version) {
    static const QRegularExpression digit("[0-9]");
    return version.left(version.indexOf(digit));
}

/// The recipes of newer releases, the newest first.
QList<const Easyconfig*> recipesNewerThan(const Update& update, EasyconfigLoader& loader) {
    return filtered(loader.recipesOf(update.name), [&](const Easyconfig* recipe) {
        const QString& version = recipe->identity.version;
        return compareVersions(version, update.version) > 0 &&
               leadOf(version) == leadOf(update.version) && !looksLikePrerelease(version);
    });
}

QString versionOfPart(const Easyconfig& recipe, const Part& part) {
    return recipe.templates.expand(recipe.raw(part.parameter).at(part.index).at(1).text);
}

/// The software's own source. That of a bundle is the source of its last part with its version.
std::optional<Source> mainSourceOf(const Easyconfig& recipe, const HostFacts& host) {
    if (const QList<Value> sources = recipe.value("sources").asList(); !sources.isEmpty())
        return sourceFor(sources.first(), sourceName(sources.first()), sourceUrlsOf(recipe, host),
                         recipe, siteOf(host));
    std::optional<Source> source;
    for (const Part& part : partsOf(recipe, host)) {
        if (!part.sources.isEmpty() && versionOfPart(recipe, part) == recipe.identity.version)
            source = part.sources.first();
    }
    return source;
}

/// The first source of each extension that has one, by the extension's position.
QMap<qsizetype, Source> sourcesOfExtensions(const Easyconfig& recipe, const HostFacts& host) {
    QMap<qsizetype, Source> sources;
    for (const Part& part : partsOf(recipe, host)) {
        if (part.parameter == u"exts_list" && !part.sources.isEmpty())
            sources.insert(part.index, part.sources.first());
    }
    return sources;
}

/// The site's mirrors have only what has been built somewhere, so they are not asked.
ReleaseOrigin originFrom(Source source, const QString& version, const HostFacts& host) {
    for (const QString& mirror : siteOf(host)["extra-source-urls"].split('|', Qt::SkipEmptyParts))
        source.urls.removeIf([&](const QString& url) { return url.startsWith(mirror); });
    return {version, source};
}

/// A file that has to be fetched by hand is known only by its name.
bool isSameDownload(const Source& one, const Source& other) {
    const bool isManual = one.urls.isEmpty() && one.git.url.isEmpty();
    return one.urls == other.urls && one.git.revision == other.git.revision &&
           (!isManual || one.name == other.name);
}

Result<> requireOtherSource(const std::optional<Source>& before, const std::optional<Source>& after,
                            const Update& update) {
    if (before && after && !isSameDownload(*before, *after))
        return {};
    return failure("missing-source",
                   compose("The source of %1 does not change with its version. Add %2 by hand, "
                           "with its source.",
                           update.name, update.release->version),
                   {update.node.file->id()});
}

Result<Proposal> withExtensionRelease(const ReleaseAddition& addition, const DigestLookup& digests,
                                      EasyconfigLoader& loader) {
    const Update& update = addition.update;
    const RecipeFile& file = *update.node.file;
    const HostFacts& host = loader.context().host;
    const QString row = compose("exts_list.%1.", *update.extension + 1);
    const Easyconfig& before = loader.load(file);
    QByteArray bytes =
        applied(CAIRN_TRY(loader.context().source->read(file)),
                CAIRN_TRY(editOption(before, row + "version", update.release->version, loader)));
    EasyconfigLoader halfway = loader.withDraft(file, bytes);
    const Easyconfig& after = halfway.load(file);
    const Source source = sourcesOfExtensions(after, host).value(*update.extension);
    CAIRN_TRY(requireOtherSource(sourcesOfExtensions(before, host).value(*update.extension), source,
                                 update));
    bytes = applied(
        bytes, CAIRN_TRY(editOption(after, row + "checksum", CAIRN_TRY(digests(source)), halfway)));
    return Proposal{.title = compose("Change %1 to %2 in %3", update.name, update.release->version,
                                     update.node.name),
                    .drafts = {{file, bytes, file}},
                    .targets = addition.targets};
}

Result<Proposal> withDerivedRecipe(const ReleaseAddition& addition, const DigestLookup& digests,
                                   const Authoring& authoring, EasyconfigLoader& loader) {
    const Update& update = addition.update;
    const HostFacts& host = loader.context().host;
    const Easyconfig& original = loader.load(*update.node.file);
    Proposal proposal = CAIRN_TRY(authoring.create(
        {.name = update.name, .version = update.release->version, .original = original.file},
        CAIRN_TRY(addition.destination), loader.context()));
    Draft& draft = proposal.drafts.first();
    const std::optional<Source> before = mainSourceOf(original, host);
    const QString revision = before ? before->git.revision : QString();
    if (!revision.isEmpty() && !revision.startsWith(u"refs/") && !update.release->commit.isEmpty())
        draft.bytes.replace(revision.toUtf8(), update.release->commit.toUtf8());

    EasyconfigLoader derived = loader.withDraft(draft.file, draft.bytes);
    const Easyconfig& recipe = derived.load(draft.file);
    CAIRN_TRY(requireOtherSource(before, mainSourceOf(recipe, host), update));
    const DigestLookup lookup = digestsKnownTo({&original}, loader.context(), digests);
    draft.bytes = applied(draft.bytes, CAIRN_TRY(updatedChecksums(recipe, lookup, derived)));
    proposal.problems.removeIf([](const Problem& p) { return p.message.contains(u"checksums"); });
    proposal.title = compose("Add %1 %2", update.name, update.release->version);
    return proposal;
}

class EasyconfigReleases final : public Releases {
public:
    explicit EasyconfigReleases(std::shared_ptr<Reader> reader) : m_reader(std::move(reader)) {}

    bool isOlder(const QString& version, const QString& other) const override {
        return compareVersions(version, other) < 0;
    }

    void findNewer(QList<Update>& updates, const Analysis& analysis,
                   std::stop_token stop) const override {
        EasyconfigLoader loader(*m_reader, analysis.contextWith(stop));
        for (Update& update : updates) {
            if (stop.stop_requested())
                return;
            for (const Easyconfig* recipe : recipesNewerThan(update, loader))
                update.newer.append(recipe->identity.version);
            update.newer.removeDuplicates();
            loader.dropLoaded();
        }
    }

    /// Every version is pinned, so there is something to say only if the toolchain is in the way.
    void explain(QList<Update>& updates, const Analysis& analysis,
                 std::stop_token stop) const override {
        EasyconfigLoader loader(*m_reader, analysis.contextWith(stop));
        for (Update& update : updates) {
            if (update.newer.isEmpty() || stop.stop_requested())
                continue;
            const auto newest = filtered(recipesNewerThan(update, loader), [&](const auto* recipe) {
                return recipe->identity.version == update.newer.first();
            });
            QStringList toolchains = mapped(newest, [](const Easyconfig* recipe) {
                return recipe->identity.toolchain.toString();
            });
            toolchains.removeDuplicates();
            const QString own = loader.load(*update.node.file).identity.toolchain.toString();
            if (!newest.isEmpty() && !toolchains.contains(own))
                update.heldBy = {{{newest.first()->file.id()},
                                  compose("%1 has a recipe for %2, and none for %3.",
                                          update.newer.first(), toolchains.join(", "), own)}};
            loader.dropLoaded();
        }
    }

    QList<Update> extensionsOf(const Node& node, const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        const Easyconfig& recipe = loader.load(*node.file);
        const QString main = mainSourceOf(recipe, context.host).value_or(Source()).name;
        QList<Update> extensions;
        for (const Part& part : partsOf(recipe, context.host)) {
            if (part.parameter != u"exts_list" || part.sources.isEmpty() ||
                part.sources.first().name == main)
                continue;
            // Of two entries with one name, the later one stays installed.
            extensions.removeIf([&](const Update& earlier) { return earlier.name == part.name; });
            extensions.append({node, part.name, versionOfPart(recipe, part), part.index});
        }
        return extensions;
    }

    QList<Result<std::optional<ReleaseOrigin>>> originsOf(const QList<Update>& updates,
                                                          const Analysis& analysis,
                                                          std::stop_token stop) const override {
        EasyconfigLoader loader(*m_reader, analysis.contextWith(stop));
        const HostFacts& host = loader.context().host;
        QHash<QString, QMap<qsizetype, Source>> extensions;
        return mapped(updates, [&](const Update& update) -> Result<std::optional<ReleaseOrigin>> {
            const Easyconfig& recipe = loader.load(*update.node.file);
            if (update.extension && !extensions.contains(update.node.id))
                extensions.insert(update.node.id, sourcesOfExtensions(recipe, host));
            const auto source = update.extension ? extensions[update.node.id][*update.extension]
                                                 : mainSourceOf(recipe, host);
            return source.transform(
                [&](const Source& one) { return originFrom(one, update.version, host); });
        });
    }

    Result<Proposal> add(const ReleaseAddition& addition, const DigestLookup& digests,
                         const Context& context) const override {
        EasyconfigLoader loader(*m_reader, context);
        if (addition.update.extension)
            return withExtensionRelease(addition, digests, loader);
        return withDerivedRecipe(addition, digests, *makeAuthoring(*m_reader), loader);
    }

private:
    std::shared_ptr<Reader> m_reader;
};

} // namespace

bool hasSameSource(const Easyconfig& one, const Easyconfig& other, const HostFacts& host) {
    const std::optional<Source> first = mainSourceOf(one, host);
    const std::optional<Source> second = mainSourceOf(other, host);
    return first && second && isSameDownload(*first, *second);
}

std::shared_ptr<const Releases> makeReleases(std::shared_ptr<Reader> reader) {
    return std::make_shared<EasyconfigReleases>(std::move(reader));
}

} // namespace cairn::easybuild
