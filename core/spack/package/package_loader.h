#pragma once

#include "core/spack/package/package.h"
#include "core/spack/package/package_repo.h"

#include <QCache>

namespace cairn::spack {

using SharedPackage = std::shared_ptr<const Package>;

/// For each virtual, the packages that provide it under some condition.
using Providers = QHash<QString, QStringList>;

/// What outlasts one question, so that the next keystroke need not read it again. Thread-safe.
class PackageCache {
public:
    explicit PackageCache(std::shared_ptr<Reader> reader) : m_reader(std::move(reader)) {}

    Reader& reader() const { return *m_reader; }
    QList<PackageRepo> reposIn(const std::shared_ptr<const Listing>& listing,
                               const RecipeSource& source);

    /// The compilers and the CPU of a host. Those of this machine are looked for once.
    QJsonObject toolingOf(const HostFacts& host);

private:
    friend class PackageLoader;

    struct Known {
        SharedPackage package;
        PackageReader::Imports imports;
    };

    static constexpr qsizetype packagesKept = 1500;

    const std::shared_ptr<Reader> m_reader;
    std::mutex m_mutex;
    QList<std::pair<std::weak_ptr<const Listing>, QList<PackageRepo>>> m_repos;
    QCache<QString, Known> m_packages{packagesKept};
    std::once_flag m_looked;
    QJsonObject m_tooling;
};

/// The packages of one Context, read as they are asked for. The first layer with a name wins.
class PackageLoader {
public:
    /// A package among the `targets` comes before all others of its name.
    PackageLoader(PackageCache& packageCache, const Context& context,
                  const QList<RecipeFile>& targets = {});

    PackageCache& packageCache() const { return m_packageCache; }
    const Context& context() const { return m_context; }
    const QList<PackageRepo>& repos() const { return m_repos; }

    bool has(const QString& name) const { return repoOf(name) != nullptr; }
    QStringList names() const;
    std::optional<RecipeFile> fileOf(const QString& name) const;
    QString nameIn(const RecipeFile& file) const;

    /// Takes a package from this namespace from now on. False if it has none of that name.
    bool pin(const QString& name, const QString& nameSpace);

    /// Many at once are faster. The files need not be the ones that win.
    QList<Result<SharedPackage>> load(const QList<RecipeFile>& files,
                                      Package::Part part = Package::Part::Everything);

    const Providers& providers();

    Module moduleOf(const RecipeFile& package) const { return requestFor(package).module; }
    PackageReader::Builds describeBuilds(const QJsonObject& facts, const Graph& graph);

    /// The same line with the span of its text, or of `word` from that line on.
    Location withSpan(const Location& line, const QByteArray& word = {}) const;

private:
    const PackageRepo* repoOf(const QString& name) const;
    PackageReader::Request requestFor(const RecipeFile& file) const;
    Module find(const QString& module) const;
    Result<SharedPackage> decode(const PackageReader::Request& request, const QJsonObject& answer,
                                 Package::Part part) const;
    QStringList possibleProviders(const PackageRepo& repo) const;
    QJsonObject indexProviders();

    PackageCache& m_packageCache;
    Context m_context;
    QList<PackageRepo> m_repos;
    QHash<QString, qsizetype> m_pinned;
    PackageReader m_reader;
    std::optional<Providers> m_providers;
};

} // namespace cairn::spack
