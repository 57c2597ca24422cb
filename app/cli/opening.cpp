// What the shared options and the targets of a command stand for.
#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/queries/fresh.h"
#include "core/workspace/queries/planning.h"
#include "core/workspace/queries/syncing.h"

#include <future>

namespace cairn::cli {

namespace {

QList<RevisionFetch> revisionsMissingIn(const RecipeFile& target, const Snapshot& snapshot) {
    const RecipeFile stack = isLock(target, snapshot) ? stackOf(target) : target;
    if (!snapshot.isStack(stack))
        return {};
    QList<RevisionFetch> missing;
    const StackContents contents =
        snapshot.ecosystemOf(stack).stacks->read(stack, snapshot.context());
    for (const Problem& problem : contents.problems) {
        for (const Fix& fix : problem.fixes) {
            const auto* revision = fix.action ? std::get_if<RevisionFetch>(&*fix.action) : nullptr;
            if (revision && !missing.contains(*revision))
                missing.append(*revision);
        }
    }
    return missing;
}

bool needsHost(const Targets& targets) {
    const Snapshot& snapshot = targets.snapshot;
    if (targets.files.isEmpty())
        return false;
    const Ecosystem& ecosystem = snapshot.ecosystemOf(targets.files.first());
    const auto isOfIt = [&](const RecipeFile& file) {
        return &snapshot.ecosystemOf(file) == &ecosystem;
    };
    return std::ranges::all_of(targets.files, isOfIt) &&
           ecosystem.resolver->needsHost(targets.files, snapshot.context());
}

/// A revision that cannot be fetched stays a problem of the stack, at its line.
void fetchMissingRevisions(const Targets& targets) {
    for (const RecipeFile& target : targets.files) {
        for (const RevisionFetch& revision : revisionsMissingIn(target, targets.snapshot)) {
            print(compose("Fetching %1 of %2", revision.revision, revision.project),
                  Stream::Messages);
            const Result<> done =
                fetchRevision(revision, targets.snapshot.catalog(), transferInTerminal());
            if (!done)
                print(done.error().message, Stream::Messages);
            if (!done && done.error().code == u"unreachable")
                return;
        }
    }
}

} // namespace

Result<QList<RepositorySettings>> chosenRepositories(const Arguments& arguments) {
    if (arguments.repositories.isEmpty())
        return CAIRN_TRY(Configuration::load()).repositories();
    return mapped(arguments.repositories, [](const QString& address) {
        const auto [folder, revision] = Repository::splitAddress(address);
        return RepositorySettings{address, folder, revision};
    });
}

Result<RepositorySettings> repositoryNamed(const Arguments& arguments, const QString& name) {
    const auto all = CAIRN_TRY(chosenRepositories(arguments));
    for (const RepositorySettings& settings : all) {
        if (settings.name == name || settings.folder == absolutePath(name))
            return settings;
    }
    return failure("unknown-repository",
                   compose("There is no repository named %1.%2", name,
                           didYouMean(name, mapped(all, &RepositorySettings::name))));
}

Result<Snapshot> openRepositories(const Arguments& arguments, Reading reading) {
    const Snapshot empty;
    // Asking eb and listing the repositories take about as long as each other.
    auto asking = std::async(std::launch::async, [&]() -> Result<HostFacts> {
        if (reading != Reading::ForHost)
            return empty.facts();
        const HostSettings local = CAIRN_TRY(Configuration::load()).localHost();
        if (!arguments.hosts.isEmpty() || arguments.reuse || local.spack.preferInstalled)
            return CAIRN_TRY(CAIRN_TRY(openOneHost(arguments, empty))->profile()).facts;
        return factsHere(empty, local);
    });
    Catalog::Repositories repositories;
    for (const RepositorySettings& settings : CAIRN_TRY(chosenRepositories(arguments))) {
        repositories.append(CAIRN_TRY(openRepository(settings)));
        print(repositories.last()->problems(), Stream::Messages);
    }
    HostFacts facts = CAIRN_TRY(asking.get());
    if (reading == Reading::ForHost)
        facts.installed = modulesOn([arguments, empty] { return openOneHost(arguments, empty); });
    if (!arguments.packagesFile.isEmpty())
        facts.packagesFile = absolutePath(arguments.packagesFile);
    return empty.withCatalog(Catalog(repositories)).withFacts(facts);
}

Result<Targets> findTargets(const Arguments& arguments, const QStringList& names, Reading reading) {
    Targets targets{CAIRN_TRY(openRepositories(arguments, reading)), {}};
    QList<RecipeFile> byPath;
    for (const QString& name : names) {
        const RecipeFile file = CAIRN_TRY(targets.snapshot.find(name));
        targets.files.append(file);
        const auto searchesAlike = [&](const RecipeFile& other) {
            return other.root == file.root &&
                   targets.snapshot.isRecipe(other) == targets.snapshot.isRecipe(file);
        };
        if (file == RecipeFile::onDisk(name) && std::ranges::none_of(byPath, searchesAlike))
            byPath.insert(targets.snapshot.isRecipe(file) ? 0 : byPath.size(), file);
    }
    for (const RecipeFile& file : std::as_const(byPath))
        targets.snapshot = targets.snapshot.withFolderOf(file);
    if (arguments.fresh)
        targets.snapshot = withoutSpackLocks(targets.snapshot, targets.files);
    return targets;
}

Result<Targets> openTargets(const Arguments& arguments, const QStringList& names, Reading reading) {
    Targets targets = CAIRN_TRY(findTargets(arguments, names, reading));
    fetchMissingRevisions(targets);
    HostFacts facts = targets.snapshot.facts();
    if (!hostChangesGraphs(facts) && (reading != Reading::ForHost || !needsHost(targets)))
        return targets;
    const auto host = CAIRN_TRY(openOneHost(arguments, targets.snapshot));
    auto [pinned, fault] = CAIRN_TRY(resolveOn(*host, targets.snapshot, targets.files));
    if (fault && fault->severity == Severity::Error) {
        fault->message += " So the graph may lack what the site's hooks add.";
        fault->severity = Severity::Warning;
    }
    if (fault)
        print({*fault}, Stream::Messages);
    facts.ofEcosystems = pinned.snapshot.facts().ofEcosystems;
    targets.snapshot = targets.snapshot.withFacts(facts);
    return targets;
}

Result<Targets> openRecipe(const Arguments& arguments, const QString& name) {
    Targets targets = CAIRN_TRY(findTargets(arguments, {name}));
    RecipeFile& file = targets.files.first();
    if (!targets.snapshot.isRecipe(file))
        return failure("usage", "This is a stack. Name one of its recipes.", {file.id()});
    if (file.isSpec)
        file = CAIRN_TRY(targets.snapshot.describe(file, RecipeFormat::Detail::Summary)).file;
    return targets;
}

} // namespace cairn::cli
