#include "core/spack/package/package_cache.h"

#include "core/base/json.h"
#include "core/base/process.h"

namespace cairn::spack {

QList<PackageRepo> PackageCache::reposIn(const std::shared_ptr<const Listing>& listing,
                                         const RecipeSource& source) {
    const std::scoped_lock lock(m_mutex);
    m_repos.removeIf([](const auto& known) { return known.first.expired(); });
    for (const auto& [known, repos] : std::as_const(m_repos)) {
        if (known.lock() == listing)
            return repos;
    }
    return m_repos.emplace_back(listing, PackageRepo::allIn(*listing, source)).second;
}

HostTooling PackageCache::toolingOf(const HostFacts& host) {
    if (const HostTooling& probed = host.ofEcosystems.get<SpackHost>().tooling;
        !probed.target.isEmpty())
        return probed;
    std::call_once(m_looked, [this] {
        const QString script = QString::fromUtf8(resource("python/runner/machine.py"));
        if (const auto python = Process::start({{m_reader->python(), "-I", "-S", "-c", script}}))
            m_tooling = HostTooling::in(
                parseJson((*python)->receive({std::chrono::minutes(1)}).value_or("")));
    });
    return m_tooling;
}

} // namespace cairn::spack
