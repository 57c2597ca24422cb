#include "core/spack/build/checksum_update.h"

#include "core/base/lists.h"
#include "core/spack/build/version_source.h"
#include "core/spack/edit/argument_edits.h"

namespace cairn::spack {
namespace {

class PackageChecksums {
public:
    PackageChecksums(const Package& package, const PackageText& text, const DigestLookup& digests,
                     PackageLoader& loader)
        : m_package(package), m_text(text), m_digests(digests), m_loader(loader) {}

    Result<TextEdits> update() const {
        const auto calls = filtered(m_versions.callsIn(m_text), [&](const Statement& call) {
            return m_versions.valueOf(m_checksum, call) && releaseOf(call) && !namesRevision(call);
        });
        TextEdits edits;
        for (const Statement& call : calls) {
            if (m_versions.valueOf(m_checksum, call)->isEmpty())
                edits += CAIRN_TRY(editsFor(call));
        }
        if (!edits.isEmpty())
            return edits;
        for (const Release& release : m_package.releases) {
            for (const Statement& call : calls) {
                if (releaseOf(call) == &release && !m_versions.valueOf(m_checksum, call)->isEmpty())
                    return editsFor(call);
            }
        }
        return edits;
    }

private:
    /// Null if the call has had no effect, or if its version is computed.
    const Release* releaseOf(const Statement& call) const {
        const auto textOf = [](const Release& release) { return release.version.text(); };
        return findBy(m_package.releases, textOf, m_versions.nameOf(call));
    }

    static bool namesRevision(const Statement& call) {
        static const QStringList keywords{"branch", "commit",   "cvs", "git",
                                          "hg",     "revision", "svn", "tag"};
        return std::ranges::any_of(call.arguments, [](const Argument& argument) {
            return keywords.contains(argument.keyword);
        });
    }

    Result<TextEdits> editsFor(const Statement& call) const {
        std::optional<Source> source =
            CAIRN_TRY(VersionSource::of(m_package, releaseOf(call)->version, m_loader)).source;
        if (!source || !source->git.url.isEmpty())
            return TextEdits();
        source->checksums.clear();
        const QString digest = CAIRN_TRY(m_digests(*source));
        if (m_versions.valueOf(m_checksum, call) == digest)
            return TextEdits();
        return setArgument(m_versions, m_checksum, call, {digest}, m_text);
    }

    const Package& m_package;
    const PackageText& m_text;
    const DigestLookup& m_digests;
    PackageLoader& m_loader;
    const DirectiveTable& m_versions = *DirectiveTable::named("versions");
    const DirectiveField& m_checksum = *m_versions.field("sha256");
};

} // namespace

Result<TextEdits> updatedChecksums(const RecipeFile& file, const DigestLookup& digests,
                                   PackageLoader& loader) {
    const SharedPackage package = CAIRN_TRY(loader.load({file}).first());
    const PackageText text = CAIRN_TRY(PackageText::of(file, loader));
    return PackageChecksums(*package, text, digests, loader).update();
}

} // namespace cairn::spack
