#pragma once

#include "core/model/installed_modules.h"

#include <QString>

#include <map>
#include <memory>
#include <typeindex>

namespace cairn {

/// What the ecosystems have learnt about a host. Each ecosystem keeps one value of a type of its
/// own here, and other code only passes those values on. Copies are cheap, and compare equal.
class EcosystemFacts {
public:
    /// A default value if none has been set.
    template <typename Facts>
    const Facts& get() const {
        static const Facts none{};
        const auto found = m_facts.find(typeid(Facts));
        return found == m_facts.end() ? none : *static_cast<const Facts*>(found->second.get());
    }

    template <typename Facts>
    void set(Facts facts) {
        m_facts[typeid(Facts)] = std::make_shared<const Facts>(std::move(facts));
    }

    bool operator==(const EcosystemFacts&) const = default;

private:
    std::map<std::type_index, std::shared_ptr<const void>> m_facts;
};

/// What a recipe can see of the host that it is read for.
struct HostFacts {
    QString architecture;
    QString osName;
    QString osVersion;
    QString home;
    QString distribution; ///< The system's id and release in one word, such as "debian12".

    /// The file of `--packages`, which describes the host in place of the user's configuration.
    QString packagesFile;

    QStringList neededPrograms; ///< The ecosystems will call these on the host.
    EcosystemFacts ofEcosystems;
    std::shared_ptr<const InstalledModules> installed; ///< Null if no host has been asked.

    QSet<QString> installedModules() const {
        return installed ? installed->names() : QSet<QString>();
    }
    bool hasModule(const QString& name) const { return installedModules().contains(name); }

    static HostFacts ofThisMachine();
    static QString distributionOf(const QString& id, const QString& version);

    bool operator==(const HostFacts&) const = default;
};

} // namespace cairn
