#include "core/spack/releases.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/reader/build_session.h"
#include "core/spack/analysis.h"
#include "core/spack/build/solved_graph.h"
#include "core/spack/build/version_source.h"
#include "core/spack/edit/form.h"
#include "core/spack/explain/held_back.h"

namespace cairn::spack {
namespace {

/// Null unless the stack decides the node's version. It does not for what Cairn has found on the
/// host by itself, or supplies.
const SolvedNode* updatableNode(const Update& update, const Analysis& analysis) {
    const SolvedGraph& graph = solvedGraphOf(analysis);
    if (!graph.places.contains(update.node.hash))
        return nullptr;
    const SolvedNode& node = graph.nodes[graph.places[update.node.hash]];
    const bool isConfigured = node.external() && node.external()->location.line > 0;
    return node.isBuilt() || isConfigured ? &node : nullptr;
}

QStringList versionsNewerThan(const ConcreteNode& node) {
    QList<Version> newer;
    for (const Release& release : node.package->releases) {
        const Version& version = release.version;
        if (node.attributes.version < version && !release.deprecated && !version.isBranch() &&
            !looksLikePrerelease(version.text()))
            newer.append(version);
    }
    std::ranges::sort(newer, [](const Version& a, const Version& b) { return b < a; });
    return mapped(newer, &Version::text);
}

Result<VersionSource> sourceOfRelease(const RecipeFile& file, const QString& version,
                                      PackageLoader& loader) {
    return VersionSource::of(*CAIRN_TRY(loader.load({file}).first()), Version(version), loader);
}

/// The newest version shows best how the next one will be named.
Result<std::optional<ReleaseOrigin>> originOfPackage(const Update& update, PackageLoader& loader) {
    const QString version = update.newer.value(0, update.version);
    if (Version(version).isBranch())
        return std::nullopt;
    const VersionSource found = CAIRN_TRY(sourceOfRelease(*update.node.file, version, loader));
    if (!found.source)
        return std::nullopt;
    return ReleaseOrigin{version, *found.source, found.attributes["list_url"],
                         found.attributes["git"], found.attributes.contains("pypi")};
}

/// The fields of the new version's line, each with what follows the version in its key. The release
/// is taken from git if the newest version so far is.
Result<Variables> fieldsOfRelease(const Update& update, const DigestLookup& digests,
                                  PackageLoader& loader) {
    const PublishedRelease& release = *update.release;
    const auto known = CAIRN_TRY(originOfPackage(update, loader));
    if (known && !known->source.git.url.isEmpty() && !release.commit.isEmpty())
        return Variables{{"", "auto"}, {".tag", release.tag}, {".commit", release.commit}};
    const auto source =
        CAIRN_TRY(sourceOfRelease(*update.node.file, release.version, loader)).source;
    if (!source || source->urls.isEmpty() || (known && known->source.urls == source->urls))
        return failure("missing-source",
                       compose("The package does not say where version %1 comes from. Add that "
                               "version by hand, with its URL.",
                               release.version),
                       {update.node.file->id()});
    return Variables{{"", CAIRN_TRY(digests(*source))}};
}

class PackageReleases final : public Releases {
public:
    explicit PackageReleases(std::shared_ptr<PackageCache> cache) : m_cache(std::move(cache)) {}

    bool isOlder(const QString& version, const QString& other) const override {
        return Version(version) < Version(other);
    }

    void findNewer(QList<Update>& updates, const Analysis& analysis,
                   std::stop_token /*stop*/) const override {
        for (Update& update : updates) {
            if (const SolvedNode* node = updatableNode(update, analysis))
                update.newer = versionsNewerThan(*node->concrete);
        }
    }

    void explain(QList<Update>& updates, const Analysis& analysis,
                 std::stop_token stop) const override {
        struct Held {
            QList<Update*> updates;
            QList<NewerVersion> versions;
        };
        std::map<const Outcome*, Held> byOutcome;
        for (Update& update : updates) {
            if (update.newer.isEmpty())
                continue;
            const SolvedNode& node = *updatableNode(update, analysis);
            Held& held = byOutcome[node.outcome.get()];
            held.updates.append(&update);
            held.versions.append({node.concrete - node.outcome->solution->nodes.constData(),
                                  Version(update.newer.first())});
        }
        const Reader::Question question;
        for (const auto& [outcome, held] : byOutcome) {
            PackageLoader loader(outcome->sitePackages.loader(), stop, analysis.targets());
            const QList<QList<Note>> notes = whatHoldsBack(held.versions, *outcome, loader);
            for (qsizetype i = 0; i < notes.size(); ++i)
                held.updates[i]->heldBy = notes[i];
        }
    }

    QList<Result<std::optional<ReleaseOrigin>>> originsOf(const QList<Update>& updates,
                                                          const Analysis& analysis,
                                                          std::stop_token stop) const override {
        Context context = analysis.contextWith(stop);
        context.host = withOneBuildSession(context.host);
        PackageLoader loader(*m_cache, context, analysis.targets());
        Environment::of(analysis.targets(), loader);
        return mapped(updates, [&](const Update& update) -> Result<std::optional<ReleaseOrigin>> {
            const SolvedNode* node = updatableNode(update, analysis);
            if (!node || !node->isBuilt())
                return std::nullopt;
            return originOfPackage(update, loader);
        });
    }

    Result<Proposal> add(const ReleaseAddition& addition, const DigestLookup& digests,
                         const Context& context) const override {
        const Update& update = addition.update;
        const RecipeFile& file = *update.node.file;
        const QString& version = update.release->version;
        PackageLoader loader(*m_cache, context, addition.targets + QList{file});
        Environment::of(addition.targets, loader);
        QByteArray bytes = CAIRN_TRY(context.source->read(file));
        for (const auto& [field, value] : CAIRN_TRY(fieldsOfRelease(update, digests, loader))) {
            const Change change =
                CAIRN_TRY(editOption({file}, "versions." + version + field, value, loader));
            bytes = applied(bytes, change.edits);
            const QList<PackageRepo> repos = loader.repos();
            loader.useRepos(repos, loader.context().source->withDraft(file, bytes));
        }
        return Proposal{.title = compose("Add %1 %2", update.name, version),
                        .drafts = {{file, bytes, file}},
                        .targets = addition.targets};
    }

private:
    std::shared_ptr<PackageCache> m_cache;
};

} // namespace

std::shared_ptr<const Releases> makeReleases(std::shared_ptr<PackageCache> cache) {
    return std::make_shared<PackageReleases>(std::move(cache));
}

} // namespace cairn::spack
