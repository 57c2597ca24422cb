#include "core/easybuild/archived_recipes.h"

#include "core/base/lists.h"
#include "core/easybuild/build/native_build.h"

namespace cairn::easybuild {

QList<std::optional<SanityCheck>> repeatableChecksOf(const QList<RecipeFile>& files,
                                                     const HostSettings& host, Reader& reader,
                                                     const Context& context) {
    EasyconfigLoader loader(reader, context);
    return mapped(loader.load(files), [&](const Easyconfig* read) -> std::optional<SanityCheck> {
        if (!read->isReadable())
            return std::nullopt;
        BuildRecipe recipe(*read, host, siteOf(context.host), loader);
        if (recipe.texts("skipsteps").contains(u"sanitycheck"))
            return SanityCheck();
        const auto needsBuild = [&](const QString& text) {
            return text.contains(recipe.scratchFolder()) ||
                   std::ranges::any_of(Templates::namesIn(text), &Templates::isKnown);
        };
        const auto anyNeedsBuild = [&](const QStringList& choices) {
            return std::ranges::any_of(choices, needsBuild);
        };
        SanityCheck check = statedSanityCheck(recipe);
        check.files.removeIf(anyNeedsBuild);
        check.folders.removeIf(anyNeedsBuild);
        check.commands.removeIf(needsBuild);
        return check;
    });
}

} // namespace cairn::easybuild
