#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/hosts.h"
#include "core/workspace/repositories.h"

#include <future>

namespace cairn::cli {
namespace {

Result<QList<RepositorySettings>> chosenRepositories(const Arguments& arguments) {
    if (arguments.repositories.isEmpty())
        return CAIRN_TRY(Configuration::load()).repositories();
    return mapped(arguments.repositories, [](const QString& address) {
        const auto [folder, revision] = Repository::splitAddress(address);
        return RepositorySettings{address, folder, revision};
    });
}

} // namespace

Result<Snapshot> openRepositories(const Arguments& arguments, Reading reading) {
    const Snapshot empty;
    // Asking eb and listing the repositories take about as long as each other.
    auto asking = std::async(std::launch::async, [&]() -> Result<HostFacts> {
        HostFacts facts = empty.facts();
        if (reading == Reading::ForHost && !arguments.hosts.isEmpty())
            facts = CAIRN_TRY(CAIRN_TRY(openOneHost(arguments, empty))->profile()).facts;
        else if (reading == Reading::ForHost)
            facts.easybuild =
                CAIRN_TRY(easyBuildHere(empty, CAIRN_TRY(Configuration::load()).localHost()));
        return facts;
    });
    Catalog::Repositories repositories;
    for (const RepositorySettings& settings : CAIRN_TRY(chosenRepositories(arguments))) {
        repositories.append(CAIRN_TRY(openRepository(settings)));
        print(repositories.last()->problems(), Stream::Messages);
    }
    HostFacts facts = CAIRN_TRY(asking.get());
    if (!arguments.packagesFile.isEmpty())
        facts.packagesFile = absolutePath(arguments.packagesFile);
    return empty.withCatalog(Catalog(repositories)).withFacts(facts);
}

Result<Targets> openTargets(const Arguments& arguments, const QStringList& names, Reading reading) {
    Targets targets{CAIRN_TRY(openRepositories(arguments, reading)), {}};
    QList<RecipeFile> byPath;
    for (const QString& name : names) {
        const RecipeFile file = CAIRN_TRY(targets.snapshot.find(name));
        targets.files.append(file);
        if (file == RecipeFile::onDisk(name) && !findBy(byPath, &RecipeFile::root, file.root))
            byPath.prepend(file);
    }
    for (const RecipeFile& file : std::as_const(byPath))
        targets.snapshot = targets.snapshot.withFolderOf(file);
    return targets;
}

Outcome addRepository(const Arguments& arguments) {
    const auto [folder, revision] = Repository::splitAddress(arguments.operands.first());
    const RepositorySettings settings{arguments.name, folder, revision, arguments.site};
    const auto changed =
        CAIRN_TRY(withOpenedRepository(CAIRN_TRY(Configuration::load()), settings));
    CAIRN_TRY(changed.save());
    return listRepositories({.json = arguments.json});
}

Outcome removeRepository(const Arguments& arguments) {
    const Configuration configuration = CAIRN_TRY(Configuration::load());
    CAIRN_TRY(CAIRN_TRY(configuration.withoutRepository(arguments.operands.first())).save());
    return listRepositories({.json = arguments.json});
}

Outcome listRepositories(const Arguments& arguments) {
    const auto repositories = CAIRN_TRY(chosenRepositories(arguments));
    if (arguments.json) {
        const auto entry = [](const RepositorySettings& r) {
            return QJsonObject{
                {"name", r.name}, {"path", r.folder}, {"revision", r.revision}, {"site", r.site}};
        };
        printJson({{"repositories", jsonArray(repositories, entry)}});
    } else {
        printTable(mapped(repositories, [](const RepositorySettings& r) {
            return QStringList{r.name,
                               r.revision.isEmpty() ? r.folder : r.folder + '@' + r.revision,
                               r.site ? "(the site's own)" : ""};
        }));
    }
    return Exit::Success;
}

} // namespace cairn::cli
