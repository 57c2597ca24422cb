#include "core/workspace/queries/updates.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/host/transfer.h"
#include "core/workspace/queries/copying.h"

#include <QUrl>

namespace cairn {
namespace {

/// Progress is reported after this many questions.
constexpr qsizetype questionsInARequest = 64;

/// The server of EasyBuild's template for sources also has the index. That of Spack's does not.
QString usualPypiIndex() {
    static const YamlNode table = YamlFile::table("easybuild/templates.yaml");
    return table["constants"]["PYPI_SOURCE"].text.section("/packages/", 0, 0);
}

/// If an index has named the very file that the recipe wants, the file is taken from that index.
Result<QString> digestOfRelease(Source source, const PublishedRelease& release, Host& here) {
    const auto nameIn = [](const QString& url) { return QUrl(url).fileName(); };
    const QString listed = nameIn(release.url);
    if (!listed.isEmpty() && mapped(source.urls, nameIn).contains(listed))
        source.urls = {release.url};
    return digestOf(source, here, nullptr).transform_error([&](Problem problem) {
        if (!listed.isEmpty() && !source.urls.contains(release.url))
            problem.message += compose(" The index has %1.", listed);
        return problem;
    });
}

} // namespace

UpdateSearch::UpdateSearch(Snapshot snapshot, SharedAnalysis analysis, ReleaseLists online)
    : m_snapshot(std::move(snapshot)),
      m_analysis(std::move(analysis)),
      m_online(std::move(online)) {}

const Releases& UpdateSearch::releases() const {
    return *m_snapshot.ecosystemOf(m_analysis->targets().first()).releases;
}

QList<Update> UpdateSearch::candidates(bool onlyEntries, bool withExtensions) const {
    const Graph& graph = m_analysis->resolution().graph;
    const QSet<qsizetype> roots(graph.roots.begin(), graph.roots.end());
    QList<Update> nodes;
    for (qsizetype i = 0; i < graph.nodes.size(); ++i) {
        const Node& node = graph.nodes[i];
        if (node.file && !node.version.isEmpty() && (!onlyEntries || roots.contains(i)))
            nodes.append({node, node.name, node.version, std::nullopt, roots.contains(i)});
    }
    if (nodes.isEmpty())
        return {};
    std::ranges::stable_sort(nodes, {}, [](const Update& update) {
        return std::pair(!update.isEntry, update.name.toLower());
    });
    const Context context = m_snapshot.context();
    releases().findNewer(nodes, *m_analysis, context.stop);
    QList<Update> updates;
    for (const Update& update : std::as_const(nodes)) {
        updates.append(update);
        if (withExtensions && !context.stop.stop_requested())
            updates += releases().extensionsOf(update.node, context);
    }
    return updates;
}

QList<Update> UpdateSearch::withNews(QList<Update> updates) const {
    for (Update& update : updates) {
        const ReleaseList found = m_online.value(update.key());
        update.asked = found.asked;
        update.fault = found.fault;
        const QString known = update.newer.value(0, update.version);
        if (!found.releases.isEmpty() && releases().isOlder(known, found.releases.first().version))
            update.release = found.releases.first();
    }
    return filtered(updates, [](const Update& update) {
        return !update.newer.isEmpty() || update.release || !update.fault.isEmpty();
    });
}

QList<Update> UpdateSearch::ofEntries() const {
    return withNews(candidates(true, false));
}

QList<Update> UpdateSearch::all() const {
    QList<Update> updates = withNews(candidates(false, !m_online.isEmpty()));
    if (!updates.isEmpty())
        releases().explain(updates, *m_analysis, m_snapshot.context().stop);
    return updates;
}

Result<ReleaseLists>
UpdateSearch::askAbout(const QList<Update>& updates,
                       const QList<Result<std::optional<ReleaseOrigin>>>& origins,
                       const Online& online) const {
    ReleaseLists found;
    QStringList keys;
    QList<ReleaseOrigin> questions;
    for (qsizetype i = 0; i < updates.size(); ++i) {
        if (!origins[i]) {
            found[updates[i].key()].fault = origins[i].error().message;
        } else if (*origins[i]) {
            keys.append(updates[i].key());
            questions.append(**origins[i]);
        }
    }
    const QList<ReleaseList> lists =
        CAIRN_TRY(askForReleases(online.here, questions, online.indexes, usualPypiIndex()));
    const auto isOlder = [&](const QString& a, const QString& b) {
        return releases().isOlder(a, b);
    };
    for (qsizetype i = 0; i < keys.size(); ++i) {
        ReleaseList& list = found[keys[i]] = lists.value(i);
        if (!list.releases.isEmpty())
            list.releases = {std::ranges::max(list.releases, isOlder, &PublishedRelease::version)};
    }
    return found;
}

Result<ReleaseLists> UpdateSearch::askOnline(const Online& online) const {
    const std::stop_token stop = m_snapshot.context().stop;
    const QList<Update> updates = filtered(candidates(false, true), [&](const Update& update) {
        return online.only.isEmpty() || online.only == update.name || online.only == update.key();
    });
    ReleaseLists found;
    for (qsizetype done = 0; done < updates.size(); done += questionsInARequest) {
        online.progress(found, static_cast<int>(done), static_cast<int>(updates.size()));
        const QList<Update> some = updates.mid(done, questionsInARequest);
        const auto origins = releases().originsOf(some, *m_analysis, stop);
        if (stop.stop_requested())
            return failure("cancelled", "The search was cancelled.");
        found.insert(CAIRN_TRY(askAbout(some, origins, online)));
    }
    return found;
}

Result<Proposal> addRelease(const Author& author, const Update& update,
                            const QList<RecipeFile>& targets, Host& here) {
    const Snapshot& snapshot = author.snapshot();
    const auto digests = [&](const Source& source) {
        return digestOfRelease(source, *update.release, here);
    };
    const Releases& releases = *snapshot.ecosystemOf(*update.node.file).releases;
    Proposal proposal = CAIRN_TRY(
        releases.add({update, targets, author.destination()}, digests, snapshot.context()));
    // A recipe in a git revision cannot be written, so the site gets a copy with the change.
    if (const Draft changed = proposal.drafts.first(); !changed.file.isOnDisk()) {
        proposal.drafts =
            CAIRN_TRY(copyOf(changed.file, CAIRN_TRY(author.destination()), snapshot));
        proposal.drafts.first().bytes = changed.bytes;
    }
    return proposal;
}

} // namespace cairn
