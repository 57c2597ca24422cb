#pragma once

#include "core/workspace/queries/comparing.h"

namespace cairn {

/// The commits of one repository to search. `good` must be an ancestor of `bad`.
struct CommitRange {
    QString folder;
    QString good;
    QString bad;
};

/// Asks of one commit after another whether the targets still resolve, or whether a node is still
/// as it was. Nothing is checked out. Calls block.
class BisectQuestion {
public:
    enum class Verdict {
        Good,
        Bad,
        OtherFailure, ///< The targets do not resolve, but for another cause than at the bad commit.
        Unknown,      ///< Objects are missing, or an error hides the node.
    };

    /// The targets as they are at one commit.
    struct Trial {
        std::shared_ptr<const Repository> repository; ///< Null if it cannot be listed.
        Targets targets;
        Resolution resolution;
    };

    /// With no `node`, the question is whether the targets resolve. Fails unless the answer is yes
    /// at `range.good`, and no at `range.bad`.
    static Result<BisectQuestion> of(const Targets& targets, const CommitRange& range,
                                     const QString& node);

    Trial trialAt(const QString& commit);
    Verdict verdictOn(const Trial& trial) const;

    /// What a bad commit has done, such as "changed the version of zlib".
    QString deed() const;

    /// The ids of the files that most directly decide the answer in a trial.
    QSet<QString> decisiveFilesIn(const Trial& trial) const;

private:
    /// Facts about the node by their names, with the most telling fact first.
    using Aspects = QList<std::pair<QString, QString>>;

    BisectQuestion(const Targets& targets, const CommitRange& range, QString node);
    Result<> compareEnds(const CommitRange& range);
    Result<> compareNodes(const Trial& good, const Trial& bad, const CommitRange& range);
    Result<RecipeFile> targetAt(const RecipeFile& target, const Snapshot& snapshot) const;
    QList<qsizetype> nodesIn(const Graph& graph) const;
    bool showsNode(const Resolution& resolution) const;
    Aspects aspectsIn(const Trial& trial) const;

    Targets m_targets;
    std::shared_ptr<const Repository> m_latest; ///< The next listing is derived from this listing.
    QHash<QString, QString> m_paths; ///< The path of each target that follows the commits, by id.
    QString m_node;
    std::pair<QString, QString> m_aspect; ///< The aspect that is watched, with its good value.
    QSet<QString> m_causes;               ///< The kinds of error at the bad commit.
};

} // namespace cairn
