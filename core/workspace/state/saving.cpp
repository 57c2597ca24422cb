#include "core/workspace/state/saving.h"

#include "core/base/text.h"
#include "core/workspace/queries/recipes.h"

#include <QFileInfo>

#include <future>

namespace cairn {
namespace {

/// Gives up after a second, so that even a recipe that hangs can be saved.
template <typename Question>
auto askBriefly(const Snapshot& snapshot, Question question) {
    std::stop_source stop;
    auto answer = std::async(std::launch::async, question, snapshot.withStop(stop.get_token()));
    answer.wait_for(std::chrono::seconds(1));
    stop.request_stop();
    return answer.get();
}

std::optional<Recipe> describeBriefly(const Snapshot& snapshot, const RecipeFile& file,
                                      const QByteArray& bytes) {
    const Result<Recipe> result =
        askBriefly(snapshot.withDraft(file, bytes), [&](const Snapshot& s) {
            return s.describe(file, RecipeFormat::Detail::Summary);
        });
    return result ? std::optional(*result) : std::nullopt;
}

} // namespace

Result<RecipeFile> saveDestination(const Document& document, const Repositories& repositories) {
    const RecipeFile& file = document.file();
    const Snapshot& snapshot = repositories.snapshot();
    const auto now =
        snapshot.isRecipe(file) ? describeBriefly(snapshot, file, document.bytes()) : std::nullopt;
    if (document.isNew())
        return now && isPlainWord(now->fileName) && !now->fileName.contains('/')
                   ? RecipeFile{file.root, {}, now->folder + '/' + now->fileName}
                   : file;
    const auto before = now ? describeBriefly(snapshot, file, document.savedBytes()) : std::nullopt;
    const bool renamed = before && now->fileName != before->fileName;
    const QString name = renamed ? now->fileName : file.name();
    if (name.contains('/'))
        return failure("unsafe-name", compose("%1 cannot be the name of a file.", name));

    const Repositories::Entry* holder = repositories.holding(file);
    const Repositories::Entry* site = repositories.site();
    const bool writable = file.isOnDisk() && !repositories.isDemo(file) &&
                          QFileInfo(file.sibling(".").id()).isWritable();
    if (writable && (!site || holder == site || (!holder && !renamed)))
        return file.sibling(name);
    if (site) {
        // A package.py means nothing outside its folder, so one that is broken keeps its old one.
        const auto known = now || !snapshot.isRecipe(file) || !file.title().contains('/')
                               ? now
                               : describeBriefly(snapshot, file, document.savedBytes());
        const QString& root = site->settings.folder;
        return RecipeFile{root, {}, known ? folderFor(snapshot, *known, root) + '/' + name : name};
    }
    return failure("no-site",
                   compose("%1 is read-only. Mark a repository as the site's own, and a copy "
                           "will be saved there.",
                           file.name()));
}

Result<QList<Draft>> companionsToSave(const Document& document, const RecipeFile& destination,
                                      const Repositories& repositories) {
    const RecipeFile& file = document.file();
    const Snapshot& snapshot = repositories.snapshot();
    if (!snapshot.isRecipe(file) || repositories.holding(file) == repositories.holding(destination))
        return {};
    return askBriefly(snapshot.withDraft(file, document.bytes()),
                      [&](const Snapshot& s) { return companionsFor(destination, file, s); });
}

Result<> writeDocument(const Document& document, const RecipeFile& destination, bool overwrite) {
    const bool inPlace = destination == document.file();
    if (!overwrite && QFileInfo::exists(destination.id()) &&
        readFile(destination.id()) != (inPlace ? document.savedBytes() : document.bytes()))
        return failure(
            "would-overwrite",
            compose(inPlace ? "%1 has changed on disk." : "%1 already exists.", destination.id()));
    return writeFile(destination.id(), document.bytes());
}

} // namespace cairn
