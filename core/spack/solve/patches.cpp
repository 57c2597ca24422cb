#include "core/spack/solve/patches.h"

#include "core/base/lists.h"
#include "core/spack/solve/satisfies.h"

#include <QCryptographicHash>

namespace cairn::spack {
namespace {

/// A patch that applies to a node, with the package that asks for it.
struct OwnedPatch {
    const Package* owner;
    const Patch* patch;
    qsizetype position; ///< It counts the patches of the node as they are found.
};

class PatchFinder {
public:
    PatchFinder(const Solution& solution, const SitePackages& sitePackages)
        : m_solution(solution), m_sitePackages(sitePackages), m_found(solution.nodes.size()) {}

    /// Spack goes through the patches that share a condition together. That decides which of two
    /// patches with the same content is kept.
    void findOwn(qsizetype node) {
        const Package& package = *m_solution.nodes[node].package;
        find(node, package, package.patches);
        const auto firstAlike = [&](const OwnedPatch& one) {
            return findBy(package.patches, &Patch::when, one.patch->when);
        };
        std::ranges::stable_sort(m_found[node], {}, firstAlike);
    }

    void findImposed(qsizetype dependent) {
        const ConcreteNode& node = m_solution.nodes[dependent];
        for (const Dependency& line : node.package->dependencies) {
            if (line.patches.isEmpty() || node.externalNode ||
                !satisfies(m_solution, dependent, line.when, m_sitePackages))
                continue;
            for (const ConcreteEdge& need : node.needs) {
                if (m_solution.nodes[need.to].package->name == line.spec->name)
                    find(need.to, *node.package, line.patches);
            }
        }
    }

    QList<AppliedPatch> inOrder(qsizetype node) const {
        QMap<std::pair<QString, qsizetype>, AppliedPatch> ordered;
        QSet<QString> seen{QString()};
        for (const OwnedPatch& one : m_found[node]) {
            const QString sha256 = sha256Of(one);
            if (!seen.contains(sha256))
                ordered[{one.owner->name, one.position}] = {sha256, one.patch->level};
            seen.insert(sha256);
        }
        return ordered.values();
    }

private:
    void find(qsizetype node, const Package& owner, const QList<Patch>& patches) {
        if (m_solution.nodes[node].externalNode || m_solution.nodes[node].prebuilt)
            return;
        for (const Patch& patch : patches) {
            if (satisfies(m_solution, node, patch.when, m_sitePackages))
                m_found[node].append({&owner, &patch, m_found[node].size()});
        }
    }

    QString sha256Of(const OwnedPatch& one) const {
        if (one.patch->file.contains(u"://"))
            return one.patch->sha256;
        const RecipeSource& source = *m_sitePackages.loader().context().source;
        const auto file = patchFile(one.patch->file, one.owner->inheritedFiles, source);
        const auto digest = [](const QByteArray& bytes) {
            return QString::fromLatin1(
                QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex());
        };
        return file ? source.read(*file, largestPatch).transform(digest).value_or(QString())
                    : QString();
    }

    static constexpr qint64 largestPatch = 64 << 20;

    const Solution& m_solution;
    const SitePackages& m_sitePackages;
    QList<QList<OwnedPatch>> m_found;
};

} // namespace

std::optional<RecipeFile> patchFile(const QString& name, const QList<RecipeFile>& beside,
                                    const RecipeSource& source) {
    // A path that a package builds from __file__ is valid only inside the reader's sandbox, so its
    // file name is also tried next to the package.
    const bool isAbsolute = name.startsWith('/');
    QList<RecipeFile> places = mapped(beside, [&](const RecipeFile& package) {
        return package.sibling(isAbsolute ? name.section('/', -1) : name);
    });
    if (isAbsolute)
        places.prepend(RecipeFile::onDisk(name));
    const auto exists = [&](const RecipeFile& file) { return source.contains(file); };
    const RecipeFile* found = findBy(places, exists, true);
    return found ? std::optional(*found) : std::nullopt;
}

QList<QList<AppliedPatch>> appliedPatches(const Solution& solution,
                                          const SitePackages& sitePackages) {
    PatchFinder finder(solution, sitePackages);
    for (qsizetype node = 0; node < solution.nodes.size(); ++node)
        finder.findOwn(node);
    QList<QList<AppliedPatch>> patches(solution.nodes.size());
    for (qsizetype node = solution.nodes.size() - 1; node >= 0; --node) {
        patches[node] = finder.inOrder(node);
        finder.findImposed(node);
    }
    return patches;
}

} // namespace cairn::spack
