#pragma once

#include "core/base/files.h"
#include "core/model/host_agent.h"

#include <QHash>

#include <mutex>

namespace cairn::easybuild {

/// Has the host's eb read the recipes of a graph. A site's hooks and its naming scheme are Python
/// programs, so only eb can say what they make of a recipe.
struct EbDryRun {
    QString script; ///< Shell, which runs in a folder that holds `files`. It is given recipes.
    Files files;
    QHash<QString, QByteArray> recipes; ///< The content id of each file in `recipes/`, by its name.
};

struct DryRunAnswer {
    struct Module {
        QString level;
        QString name; ///< With its level.
    };

    QHash<QByteArray, Module> modules;     ///< By the content id of the recipe.
    QHash<QByteArray, QJsonObject> hooked; ///< As in SiteEasyBuild.
    QString fault; ///< Why eb stopped, if it did. `hooked` then has the recipes that it had read.
};

/// What one host's eb has said so far. A dry run takes seconds, so eb reads each recipe only once.
/// Thread-safe.
class DryRunCache {
public:
    /// Has eb read the recipes that it has not read yet. The answer covers the earlier ones too.
    Result<DryRunAnswer> complete(HostAgent& agent, const EbDryRun& run);

    DryRunAnswer known() const;

private:
    mutable std::mutex m_mutex;
    QString m_script;
    DryRunAnswer m_known;
};

} // namespace cairn::easybuild
