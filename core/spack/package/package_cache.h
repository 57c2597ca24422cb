#pragma once

#include "core/reader/package_reader.h"
#include "core/spack/package/canonical_text.h"
#include "core/spack/package/host_tooling.h"
#include "core/spack/package/package.h"
#include "core/spack/package/package_repo.h"

#include <QCache>

#include <atomic>
#include <mutex>

namespace cairn::spack {

using SharedPackage = std::shared_ptr<const Package>;

/// Keeps what outlasts one question, so that the next keystroke need not read it again.
/// Thread-safe.
class PackageCache {
public:
    explicit PackageCache(std::shared_ptr<Reader> reader) : m_reader(std::move(reader)) {}

    Reader& reader() const { return *m_reader; }
    CanonicalTexts& canonicalTexts() { return m_canonicalTexts; }
    QList<PackageRepo> reposIn(const std::shared_ptr<const Listing>& listing,
                               const RecipeSource& source);

    /// If the host has not been probed, it is this machine, which is then looked at once.
    HostTooling toolingOf(const HostFacts& host);

    /// The same as toolingOf().target. This machine's target is looked for once after each boot.
    QString targetOf(const HostFacts& host);

    /// How often an environment has been solved with these packages.
    qsizetype solves() const { return m_solves; }
    void countSolve() { ++m_solves; }

    /// How many SAT instances have been made of these packages.
    qsizetype encodings() const { return m_encodings; }
    void countEncoding() { ++m_encodings; }

private:
    friend class PackageLoader;

    struct Known {
        SharedPackage package;
        PackageReader::Imports imports;
    };

    /// Returns the package that is kept. If two threads have read the same, both get the first.
    SharedPackage keep(const SharedPackage& package, const PackageReader::Imports& imports);

    static constexpr qsizetype packagesKept = 1500;

    const std::shared_ptr<Reader> m_reader;
    std::mutex m_mutex;
    QList<std::pair<std::weak_ptr<const Listing>, QList<PackageRepo>>> m_repos;
    QCache<QString, Known> m_packages{packagesKept};
    CanonicalTexts m_canonicalTexts;
    std::once_flag m_looked;
    HostTooling m_tooling;
    std::once_flag m_targetKnown;
    QString m_target;
    std::atomic<qsizetype> m_solves = 0;
    std::atomic<qsizetype> m_encodings = 0;
};

} // namespace cairn::spack
