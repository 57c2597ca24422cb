#include "core/easybuild/author/authoring.h"

#include "core/base/text.h"
#include "core/easybuild/author/bump.h"
#include "core/easybuild/author/checksum_update.h"
#include "core/easybuild/author/rewriting.h"
#include "core/easybuild/author/toolchain_sheet.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/recipe/python_literal.h"
#include "core/easybuild/recipe/reading_checks.h"
#include "core/easybuild/resolve/alternatives.h"
#include "core/yaml/yaml.h"

namespace cairn::easybuild {
namespace {

Draft fromEasyblock(const NewRecipe& wanted, const RecipeDestination& destination) {
    static const YamlNode table = YamlFile::table("easybuild/skeletons.yaml");
    const YamlNode& own = table["bodies"][wanted.builder];
    const QString text = table["head"].text.arg(pythonText(wanted.builder), pythonText(wanted.name),
                                                pythonText(wanted.version)) +
                         '\n' + (own.isNull() ? table["usual"] : own).text + '\n' +
                         table["foot"].text;
    return Draft{destinationFile(destination, {wanted.name, wanted.version}), text.toUtf8()};
}

Result<Proposal> fromCopy(const Easyconfig& original, const NewRecipe& wanted,
                          const RecipeDestination& destination, EasyconfigLoader& loader) {
    if (!original.isReadable())
        return std::unexpected(readingProblems(original, loader).first());
    Identity identity = original.identity;
    identity.name = wanted.name;
    identity.version = wanted.version;
    QList<Dependency> dependencies = original.dependencies;
    for (Dependency& dependency : dependencies) {
        if (sharesItsVersion(original, dependency, loader))
            dependency.version = wanted.version;
    }
    Rewritten text = rewritten(original, identity, dependencies, loader);
    if (original.sets("checksums"))
        text.manualSteps.append("Its checksums are still those of the original. Update them.");
    const RecipeFile file = destinationFile(destination, identity);
    Proposal proposal{.drafts = QList<Draft>{{file, text.bytes, original.file}} +
                                patchesFor(file, original, loader) +
                                checksumListFor(file, original, *loader.context().source)};
    proposal.problems = text.problemsIn(file);
    return proposal;
}

class EasyconfigAuthoring final : public Authoring {
public:
    explicit EasyconfigAuthoring(Reader& reader) : m_reader(reader) {}

    QStringList builders() const override {
        QStringList names = parameters::genericEasyblocks();
        names.move(names.indexOf("ConfigureMake"), 0);
        return names;
    }

    Result<Proposal> create(const NewRecipe& recipe, const RecipeDestination& destination,
                            const Context& context) const override {
        EasyconfigLoader loader(m_reader, context);
        Proposal proposal =
            recipe.original
                ? CAIRN_TRY(fromCopy(loader.load(*recipe.original), recipe, destination, loader))
                : Proposal{.drafts = {fromEasyblock(recipe, destination)}};
        proposal.title = compose("Create %1 %2", recipe.name, recipe.version);
        proposal.targets = {proposal.drafts.first().file};
        return proposal;
    }

    Result<TextEdits> updateChecksums(const RecipeFile& recipe, const DigestLookup& digests,
                                      const Context& context) const override {
        EasyconfigLoader loader(m_reader, context);
        return updatedChecksums(loader.load(recipe), digests, loader);
    }

private:
    Reader& m_reader;
};

class EasyconfigToolchains final : public ToolchainAuthoring {
public:
    explicit EasyconfigToolchains(Reader& reader) : m_reader(reader) {}

    Result<Proposal> bump(const ToolchainChange& change, const RecipeDestination& destination,
                          const Context& context) const override {
        EasyconfigLoader loader(m_reader, context);
        return easybuild::bump(change, destination, loader);
    }

    Result<ToolchainSheet> describe(const QString& toolchain, const ToolchainChoices& choices,
                                    const Context& context) const override {
        EasyconfigLoader loader(m_reader, context);
        return sheetOf(CAIRN_TRY(existingToolchain(toolchain, loader)), choices, loader);
    }

    Result<Proposal> derive(const QString& toolchain, const ToolchainChoices& choices,
                            const RecipeDestination& destination,
                            const Context& context) const override {
        EasyconfigLoader loader(m_reader, context);
        return deriveToolchain(CAIRN_TRY(existingToolchain(toolchain, loader)), choices,
                               destination, loader);
    }

private:
    Reader& m_reader;
};

} // namespace

std::unique_ptr<const Authoring> makeAuthoring(Reader& reader) {
    return std::make_unique<EasyconfigAuthoring>(reader);
}

std::unique_ptr<const ToolchainAuthoring> makeToolchainAuthoring(Reader& reader) {
    return std::make_unique<EasyconfigToolchains>(reader);
}

} // namespace cairn::easybuild
