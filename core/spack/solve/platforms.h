#pragma once

#include "core/spack/config/request.h"
#include "core/spack/config/site.h"
#include "core/spack/spec/platform.h"

namespace cairn::spack {

/// Platforms ranks the targets and operating systems of one solve, as Spack does. A build could
/// have any target that the host runs. But a build leaves the best target only if something makes
/// it, so the solver is given only those targets that some spec or compiler could lead to.
class Platforms {
public:
    /// `host` is what has been detected. If the request or the site requires a target of another
    /// family, the graph is solved as if the host had that target.
    Platforms(Platform host, const Site& site, const Request& request);

    /// What a build gets if nothing says otherwise.
    Platform usual() const { return {m_systems.first(), m_ranked.first()}; }

    /// The choices of a build, the best first.
    QStringList targets() const;
    const QStringList& systems() const { return m_systems; }

    /// A weight is a position in the order of preference.
    int weightOfTarget(const QString& target) const;
    int weightOfSystem(const QString& os) const;

    bool allows(const QString& target) const { return m_ranked.contains(target); }

    /// Each of these adds the choices that a package's rules, or a compiler, may need.
    void consider(const Package& package);
    void consider(const QString& compiler, const Version& version);

    /// An external has the target that its spec names or a requirement demands, or else the oldest
    /// target of the host's family.
    Platform of(const External& external, const Package& package) const;

private:
    void rank(const Site& site);
    void admit(const Setting& setting);
    void chooseFirst(const std::function<bool(const QString&)>& fits);

    Platform m_host;
    QList<SharedSpec> m_requiredOfAll;
    QStringList m_ranked;
    QSet<QString> m_chosen;
    QStringList m_systems;
};

} // namespace cairn::spack
