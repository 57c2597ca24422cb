#include "core/spack/authoring.h"

#include "core/base/text.h"
#include "core/spack/build/checksum_update.h"
#include "core/spack/build/graph_file.h"
#include "core/spack/config/repositories_in_view.h"
#include "core/spack/edit/new_package.h"

namespace cairn::spack {
namespace {

Result<QList<Draft>> filesForCopy(const RecipeFile& copy, const RecipeFile& original,
                                  PackageLoader& loader) {
    constexpr qint64 largestFile = 64 << 20;
    const RecipeSource& source = *loader.context().source;
    const auto files = companionsOfPackage(original, loader);
    QList<Draft> drafts;
    for (const auto& [path, file] : files.asKeyValueRange()) {
        if (!source.contains(copy.sibling(path)))
            drafts.append({copy.sibling(path), CAIRN_TRY(source.read(file, largestFile)), file});
    }
    return drafts;
}

class PackageAuthoring final : public Authoring {
public:
    explicit PackageAuthoring(std::shared_ptr<PackageCache> cache) : m_cache(std::move(cache)) {}

    QStringList builders() const override { return templateNames(); }

    Result<Proposal> create(const NewRecipe& recipe, const RecipeDestination& destination,
                            const Context& context) const override {
        const RecipeSource& source = *context.source;
        const RecipeFile file = CAIRN_TRY(placeForPackage(recipe.name, destination.folder, source));
        PackageLoader loader(*m_cache, context, {recipe.original.value_or(file)});
        if (recipe.original)
            useRepositoriesFor(*recipe.original, loader);
        Proposal proposal{
            .title = compose("Create %1 %2", recipe.name, recipe.version),
            .drafts = {{file, CAIRN_TRY(newPackageText(recipe, file, loader)), recipe.original}},
            .targets = {file}};
        if (recipe.original)
            proposal.drafts += CAIRN_TRY(filesForCopy(file, *recipe.original, loader));
        if (recipe.original != file)
            proposal.drafts += missingRepoSettings(destination.folder, source);
        if (recipe.original && loader.nameIn(*recipe.original) != recipe.name)
            proposal.problems.append(
                {"left-to-do",
                 "Its URL, versions and checksums are still those of the original. Change them.",
                 {file.id()},
                 Severity::Warning});
        return proposal;
    }

    Result<TextEdits> updateChecksums(const RecipeFile& recipe, const DigestLookup& digests,
                                      const Context& context) const override {
        PackageLoader loader(*m_cache, context, {recipe});
        useRepositoriesFor(recipe, loader);
        return updatedChecksums(recipe, digests, loader);
    }

private:
    std::shared_ptr<PackageCache> m_cache;
};

} // namespace

QMap<QString, RecipeFile> companionsOfPackage(const RecipeFile& file, PackageLoader& loader) {
    const RecipeSource& source = *loader.context().source;
    QMap<QString, RecipeFile> files = filesBeside(file, source);
    const Result<SharedPackage> package = loader.load({file}).first();
    if (!package)
        return files;
    QList<Patch> patches = (*package)->patches;
    for (const Dependency& dependency : (*package)->dependencies)
        patches += dependency.patches;
    for (const Patch& patch : std::as_const(patches)) {
        const bool isBeside = !patch.file.startsWith('/') && !patch.file.contains(u"..");
        if (isBeside && source.contains(file.sibling(patch.file)))
            files.insert(patch.file, file.sibling(patch.file));
    }
    return files;
}

std::unique_ptr<const Authoring> makeAuthoring(std::shared_ptr<PackageCache> cache) {
    return std::make_unique<PackageAuthoring>(std::move(cache));
}

} // namespace cairn::spack
