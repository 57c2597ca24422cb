#include "core/spack/package/package_cache.h"

#include "core/base/json.h"
#include "core/base/process.h"

#include <QSysInfo>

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

QString PackageCache::targetOf(const HostFacts& host) {
    if (const QString& probed = host.ofEcosystems.get<SpackHost>().tooling.target;
        !probed.isEmpty())
        return probed;
    std::call_once(m_targetKnown, [&] {
        const QByteArray boot = QSysInfo::bootUniqueId();
        const size_t method =
            qHashMulti(0, resource("python/runner/machine.py"), resource("spack/targets.yaml"));
        const QByteArray key = "target " + boot + ' ' + QByteArray::number(quint64{method});
        m_target = QString::fromUtf8(m_reader->cache().find({key}).first().value_or(""));
        if (!m_target.isEmpty())
            return;
        m_target = toolingOf(host).target;
        if (!boot.isEmpty())
            m_reader->cache().store({{key, m_target.toUtf8()}});
    });
    return m_target;
}

SharedPackage PackageCache::keep(const SharedPackage& package,
                                 const PackageReader::Imports& imports) {
    const std::scoped_lock lock(m_mutex);
    const Known* known = m_packages.object(package->file.id());
    if (known && known->package->contentId == package->contentId && known->imports == imports)
        return known->package;
    m_packages.insert(package->file.id(), new Known{package, imports});
    return package;
}

} // namespace cairn::spack
