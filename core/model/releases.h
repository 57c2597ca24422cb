#pragma once

#include "core/model/authoring.h"

namespace cairn {

/// A version that the makers of some software have published.
struct PublishedRelease {
    QString version;
    QString tag; ///< With `commit`, it is set if the release was found in git.
    QString commit;
    QString url; ///< Its file, if an index has named one. The URL may hold a password.
};

/// A node of a graph, or an extension of a node, with what is newer than it.
struct Update {
    Node node;
    QString name;
    QString version;
    /// For an extension, its position in the node's list.
    std::optional<qsizetype> extension;
    bool isEntry = false; ///< It is a root of the graph.

    QStringList newer;  ///< The newer versions that the repositories have, the newest first.
    QList<Note> heldBy; ///< Why the graph does not have the first of those.

    /// The newest release that was found online, if the repositories have nothing as new.
    std::optional<PublishedRelease> release;
    QString asked; ///< The URL that has answered.
    QString fault; ///< Why no URL has answered, if one was asked.

    QString key() const { return extension ? node.id + '/' + name : node.id; }
};

/// Where one version of some software comes from. That tells where to ask for its other versions.
struct ReleaseOrigin {
    QString version;
    Source source;
    QString listUrl;       ///< A page that links to the files of all releases, if one is known.
    QString repository;    ///< A git repository with its tags, if the source is a download.
    bool isOnPypi = false; ///< The recipe says so, and its URL need not be that of an index.
};

struct ReleaseAddition {
    Update update;             ///< It has a release.
    QList<RecipeFile> targets; ///< Their graph has the update's node.
    Result<RecipeDestination> destination;
};

/// What an ecosystem knows about the other versions of the software in a graph. Every call blocks,
/// and only add() may use the network, through `digests`.
class Releases {
public:
    virtual ~Releases() = default;

    virtual bool isOlder(const QString& version, const QString& other) const = 0;

    /// Sets Update::newer. Pre-releases, branches and deprecated versions are left out.
    virtual void findNewer(QList<Update>& updates, const Analysis& analysis,
                           std::stop_token stop) const = 0;

    /// Sets Update::heldBy of each update that has a newer version.
    virtual void explain(QList<Update>& updates, const Analysis& analysis,
                         std::stop_token stop) const = 0;

    /// The extensions of a node that have versions of their own.
    virtual QList<Update> extensionsOf(const Node& /*node*/, const Context& /*context*/) const {
        return {};
    }

    /// One result for each update. It is empty for software that has no source.
    virtual QList<Result<std::optional<ReleaseOrigin>>> originsOf(const QList<Update>& updates,
                                                                  const Analysis& analysis,
                                                                  std::stop_token stop) const = 0;

    /// Gives the repositories the release, with its checksum or its commit.
    virtual Result<Proposal> add(const ReleaseAddition& addition, const DigestLookup& digests,
                                 const Context& context) const = 0;
};

/// True for a version such as 2.0rc1, 2.0-beta or 2.0.dev3.
bool looksLikePrerelease(const QString& version);

} // namespace cairn
