#pragma once

#include "core/spack/package/package_cache.h"

namespace cairn::spack {

/// For each virtual, the packages that provide it under some condition.
using Providers = QHash<QString, QStringList>;

/// The packages of one Context, read as they are asked for. Of two packages with one name, the one
/// in the earlier repository wins.
class PackageLoader {
public:
    /// A package among the `targets` comes before all others of its name.
    PackageLoader(PackageCache& packageCache, const Context& context,
                  const QList<RecipeFile>& targets = {});

    /// A loader for another question, with the repositories that `other` has come to use.
    PackageLoader(const PackageLoader& other, std::stop_token stop,
                  const QList<RecipeFile>& targets);

    PackageCache& packageCache() const { return m_packageCache; }
    const Context& context() const { return m_context; }
    const QList<RecipeFile>& targets() const { return m_targets; }
    const QList<PackageRepo>& repos() const { return m_repos; }

    /// The repositories that Cairn itself has been given, whatever useRepos() has chosen.
    const QList<PackageRepo>& listedRepos() const { return m_listed; }

    /// Takes packages from these repositories from now on. `source` must be able to read them.
    void useRepos(const QList<PackageRepo>& repos, std::shared_ptr<const RecipeSource> source);

    /// Reads the files of a newer loader from now on. False if that loader has another host, or
    /// would take some package from another place.
    bool catchUpWith(const PackageLoader& newer);

    bool has(const QString& name) const { return repoOf(name) != nullptr; }
    QStringList names() const;
    std::optional<RecipeFile> fileOf(const QString& name) const;
    QString nameIn(const RecipeFile& file) const;

    /// Takes a package from this namespace from now on. False if it has none of that name.
    bool pin(const QString& name, const QString& nameSpace);

    /// Reading many files at once is faster. A file may be one that another repository shadows.
    QList<Result<SharedPackage>> load(const QList<RecipeFile>& files,
                                      Package::Part part = Package::Part::Everything);

    const Providers& providers();

    Module moduleOf(const RecipeFile& package) const { return requestFor(package).module; }
    PackageReader::Builds describeBuilds(const QJsonObject& facts,
                                         const QList<RecipeFile>& packages);

    /// The same line with the span of its text, or of `word` from that line on.
    Location withSpan(const Location& line, const QByteArray& word = {}) const;

private:
    const PackageRepo* repoOf(const QString& name) const;
    PackageReader::Request requestFor(const RecipeFile& file) const;
    Module find(const QString& module) const;
    Module findBeside(const QString& owner, const QString& path) const;
    Result<SharedPackage> decode(const PackageReader::Request& request,
                                 const PackageReader::Answer& read, Package::Part part) const;
    QStringList possibleProviders(const PackageRepo& repo) const;
    QJsonObject provisionsIn(const PackageRepo& repo, bool& isLasting);
    QJsonObject indexProviders();

    PackageCache& m_packageCache;
    Context m_context;
    QList<RecipeFile> m_targets;
    QList<PackageRepo> m_listed;
    QList<PackageRepo> m_repos;
    QHash<QString, qsizetype> m_pinned;
    std::optional<PackageReader> m_reader; ///< It is made anew when the repositories change.
    std::optional<Providers> m_providers;
};

} // namespace cairn::spack
