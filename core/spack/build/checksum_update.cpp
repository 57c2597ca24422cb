#include "core/spack/build/checksum_update.h"

#include "core/base/lists.h"
#include "core/base/text_map.h"
#include "core/spack/build/version_source.h"
#include "core/spack/edit/argument_edits.h"

namespace cairn::spack {
namespace {

class PackageChecksums {
public:
    PackageChecksums(const Package& package, const PackageText& text, const DigestLookup& digests,
                     PackageLoader& loader)
        : m_package(package),
          m_text(text),
          m_map(text.bytes),
          m_digests(digests),
          m_loader(loader) {}

    Result<TextEdits> update() const {
        const auto calls = filtered(m_versions.callsIn(m_text), [&](const Statement& call) {
            return m_versions.valueOf(m_checksum, call) && !namesRevision(call) && releaseOf(call);
        });
        TextEdits edits;
        for (const Statement& call : calls) {
            if (m_versions.valueOf(m_checksum, call)->isEmpty())
                edits += CAIRN_TRY(editsFor(call));
        }
        if (!edits.isEmpty())
            return edits;
        const auto checked = filtered(calls, [&](const Statement& call) {
            return !m_versions.valueOf(m_checksum, call)->isEmpty();
        });
        // The releases are stored in the order that Spack picks them.
        const auto first = std::ranges::min_element(
            checked, {}, [this](const Statement& call) { return releaseOf(call); });
        return first == checked.end() ? edits : editsFor(*first);
    }

private:
    /// Null if the call has had no effect, as in the branch of an `if` for another platform.
    const Release* releaseOf(const Statement& call) const {
        const auto isOfCall = [&](const Release& release) {
            const qsizetype line = m_map.offsetOfLine(release.location.line);
            return release.location.file == m_text.file.id() && line < call.span.end &&
                   line >= lineAround(m_text.bytes, call.span.begin).begin;
        };
        return findBy(m_package.releases, isOfCall, true);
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
    const TextMap m_map;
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
