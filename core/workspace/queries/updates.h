#pragma once

#include "core/host/releases.h"
#include "core/workspace/queries/author.h"

namespace cairn {

/// What has been found online, by Update::key(). Each list has only its newest release.
using ReleaseLists = QHash<QString, ReleaseList>;

/// Finds what is newer than the software of one graph. Calls block, and only askOnline() uses the
/// network.
class UpdateSearch {
public:
    /// The analysis must be one of the snapshot's.
    UpdateSearch(Snapshot snapshot, SharedAnalysis analysis, ReleaseLists online = {});

    /// The roots of the graph that have something newer, without Update::heldBy. This is cheap.
    QList<Update> ofEntries() const;

    /// Each node and each extension that has something newer, or a fault. The entries come first.
    QList<Update> all() const;

    struct Online {
        Host& here;
        QMap<QString, QString> indexes; ///< As in the configuration.
        QString only; ///< If set, only the software with this name or this key is asked about.
        std::function<void(const ReleaseLists& found, int done, int total)> progress;
    };

    /// Asks where each node and each extension comes from. A server's fault is part of its list.
    Result<ReleaseLists> askOnline(const Online& online) const;

private:
    const Releases& releases() const;
    QList<Update> candidates(bool onlyEntries, bool withExtensions) const;
    QList<Update> withNews(QList<Update> updates) const;
    Result<ReleaseLists> askAbout(const QList<Update>& updates,
                                  const QList<Result<std::optional<ReleaseOrigin>>>& origins,
                                  const Online& online) const;

    Snapshot m_snapshot;
    SharedAnalysis m_analysis;
    ReleaseLists m_online;
};

/// Downloads the update's release to this machine, and proposes the recipe or the line for it. The
/// update is from the graph of `targets`.
Result<Proposal> addRelease(const Author& author, const Update& update,
                            const QList<RecipeFile>& targets, Host& here);

} // namespace cairn
