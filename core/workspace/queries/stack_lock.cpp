#include "core/workspace/queries/stack_lock.h"

#include "core/base/json.h"
#include "core/base/json_file.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/host/transfer.h"
#include "core/model/fixes.h"
#include "core/model/tool_lock.h"
#include "core/spack/solve/found_commits.h"
#include "core/workspace/queries/fresh.h"
#include "core/workspace/queries/lock_migration.h"

namespace cairn {
namespace {

constexpr int lockFormat = 2;

/// A node's module, unless the node has a hash. Then the name comes from the hash, because one host
/// may have the node installed as an older module.
QString nameInLock(const Node& node) {
    return node.hash.isEmpty() ? node.module
                               : compose("%1/%2-%3", node.name, node.version, shortHash(node.hash));
}

QHash<QString, QString> namesInLockById(const Graph& graph) {
    QHash<QString, QString> names;
    for (const Node& node : graph.nodes)
        names.insert(node.id, nameInLock(node));
    return names;
}

bool hasHashes(const Graph& graph) {
    return !graph.nodes.value(0).hash.isEmpty();
}

bool hasFormerHashes(const QJsonObject& lock, const Graph& graph) {
    return lock["format"].toInt() < 2 && hasHashes(graph);
}

/// Each module, with the fingerprint of its recipe and patches, and the modules that it needs.
QJsonObject nodesOf(const Analysis& analysis, const Snapshot& snapshot) {
    const Graph& graph = analysis.resolution().graph;
    const QHash<QString, QString> fingerprints = analysis.fingerprints(snapshot.context().stop);
    QJsonObject nodes;
    for (const Node& node : graph.nodes) {
        const auto module = [&](const Edge& edge) { return nameInLock(graph.nodes[edge.to]); };
        nodes[nameInLock(node)] = QJsonObject{{"fingerprint", fingerprints.value(node.id)},
                                              {"dependencies", jsonArray(node.edges, module)}};
    }
    return nodes;
}

Result<QJsonObject> readLock(const RecipeFile& file) {
    const QString remedy = " Write it again with `cairn lock`.";
    Result<QJsonObject> parsed = parseJsonFile(CAIRN_TRY(readFile(file.id())), file.id());
    if (!parsed) {
        parsed.error().message = "It is damaged. " + parsed.error().message + remedy;
        return parsed;
    }
    const QJsonObject lock = *parsed;
    if (lock["format"].toInt() > lockFormat)
        return failure("newer-format", "A newer Cairn wrote this file. Upgrade Cairn to read it.",
                       {file.id()});
    if (!lock["nodes"].isObject())
        return failure("syntax", "It is damaged, or no lock of Cairn's." + remedy, {file.id()});
    return lock;
}

/// A pinned commit may be in any of the repositories, wherever this machine keeps them.
Snapshot atCommitsOf(const QJsonObject& lock, const Snapshot& snapshot) {
    Catalog::Repositories repositories;
    for (const auto& repository : snapshot.catalog().repositories()) {
        repositories.append(repository);
        for (const QJsonValue pinned : lock["repositories"].toArray()) {
            if (const auto atCommit =
                    Repository::open(repository->folder(), pinned["commit"].toString())) {
                repositories.last() = *atCommit;
                break;
            }
        }
    }
    return snapshot.withCatalog(Catalog(repositories));
}

Snapshot withRevisionsOf(const QJsonObject& lock, const Snapshot& snapshot) {
    PinnedRevisions revisions;
    for (const QJsonValue pinned : lock["revisions"].toArray())
        revisions[{pinned["project"].toString(), pinned["revision"].toString()}] =
            pinned["commit"].toString();
    Catalog catalog = snapshot.catalog();
    catalog.pin(revisions);
    return snapshot.withCatalog(catalog);
}

/// A lock is the same for every tree, so what one tree has installed must not change its hashes.
Snapshot withoutFoundCommits(const Snapshot& snapshot) {
    HostFacts facts = snapshot.facts();
    facts.ofEcosystems.set(spack::FoundCommits{.isClosed = true});
    return snapshot.withFacts(facts);
}

QString differenceOf(const QString& module, const QJsonValue& locked, const QJsonValue& now) {
    if (locked.isUndefined())
        return compose("%1 is needed, and is not in the lock.", module);
    if (now.isUndefined())
        return compose("%1 is in the lock, and is not needed.", module);
    if (locked["fingerprint"] != now["fingerprint"])
        return compose("The recipe or a patch of %1 is not the one in the lock.", module);
    const auto onlyIn = [](const QJsonValue& one, const QJsonValue& other, const char* sentence) {
        const QStringList known = stringsOf(other["dependencies"]);
        const QStringList names =
            filtered(stringsOf(one["dependencies"]),
                     [&](const QString& name) { return !known.contains(name); });
        return names.isEmpty() ? QString() : compose(sentence, names.join(", "));
    };
    return compose("%1 has other dependencies than the lock says.", module) +
           onlyIn(now, locked, " It now needs %1.") +
           onlyIn(locked, now, " It no longer needs %1.");
}

QStringList sortedDependenciesOf(const QJsonValue& node) {
    QStringList modules = stringsOf(node["dependencies"]);
    modules.sort();
    return modules;
}

/// Holds what has been resolved to a lock, and adds each difference to its problems.
Pinned heldTo(const QJsonObject& lock, Pinned pinned) {
    const QJsonObject now = nodesOf(*pinned.analysis, pinned.snapshot);
    pinned.tool = lock["tool"].toObject();
    pinned.nodes = lock["nodes"].toObject();
    Problems& problems = pinned.resolution.problems;
    if (hasFormerHashes(lock, pinned.resolution.graph)) {
        pinned.nodes = withPresentHashes(pinned.nodes, now);
        problems.append({"old-lock",
                         "This lock is older than Spack's hashes in Cairn. It still pins the "
                         "versions, recipes and sources, but not the variants. Write it again "
                         "with `cairn lock`.",
                         pinned.lock, Severity::Warning});
    }
    const QJsonObject before = pinned.nodes;
    QStringList modules = before.keys() + now.keys();
    modules.removeDuplicates();
    for (const QString& module : std::as_const(modules)) {
        if (before[module]["fingerprint"] != now[module]["fingerprint"] ||
            sortedDependenciesOf(before[module]) != sortedDependenciesOf(now[module]))
            problems.append({"lock-differs", differenceOf(module, before[module], now[module]),
                             pinned.lock, pinned.isExact ? Severity::Error : Severity::Warning});
    }
    return pinned;
}

Result<Pinned> resolveLock(const Snapshot& snapshot, const RecipeFile& file) {
    const QJsonObject lock = CAIRN_TRY(readLock(file));
    const RecipeFile stack = stackOf(file);
    const auto attempt = [&](const Snapshot& repositories) {
        Snapshot source = withRevisionsOf(lock, withoutFoundCommits(repositories));
        SharedAnalysis analysis = source.analyse({stack});
        if (hasFormerHashes(lock, analysis->resolution().graph)) {
            const HostFacts facts = preferringVersionsOf(lock["nodes"].toObject(), source.facts());
            source = withoutSpackLocks(source.withFacts(facts), {stack});
            analysis = source.analyse({stack});
        }
        const Pinned pinned{.snapshot = source,
                            .analysis = analysis,
                            .resolution = analysis->resolution().withoutEdits(),
                            .lock = {file.id()},
                            .isExact = true};
        return pinned.resolution.solvable() ? heldTo(lock, pinned) : pinned;
    };
    // The files as they are come first, since the lock may have been made from uncommitted ones.
    const Pinned present = attempt(snapshot);
    return present.resolution.solvable() ? present : attempt(atCommitsOf(lock, snapshot));
}

/// Gives each node its sources and its options. Returns a warning for each source that is loose.
Problems pinJobs(const Work& work, QJsonObject& nodes) {
    Problems warnings;
    const QHash<QString, QString> modules = namesInLockById(work.graph);
    for (const Job& job : work.jobs) {
        QJsonObject sources;
        for (const Source& source : job.sources) {
            if (source.isOptional || job.files.contains("files/" + source.name))
                continue;
            if (const QStringList identities = source.identities(); !identities.isEmpty())
                sources[source.name] = jsonArray(identities);
            else if (source.checksums.isEmpty())
                warnings.append(
                    {"no-checksum",
                     compose("%1 has no checksum and is in no source folder, so the lock "
                             "cannot pin it.",
                             source.name),
                     {source.recipe},
                     Severity::Warning,
                     {job.checksumFix}});
        }
        QJsonObject node = nodes[modules[job.id]].toObject();
        node["sources"] = sources;
        node["options"] = jsonObject(job.entryOptions);
        nodes[modules[job.id]] = node;
    }
    return warnings;
}

/// A commit is left out unless it has the text of every recipe and patch that the graph takes from
/// its repository.
QJsonArray commitsHolding(const Work& work, const Snapshot& snapshot, Problems& warnings) {
    QHash<QString, const Job*> jobs;
    for (const Job& job : work.jobs)
        jobs.insert(job.id, &job);
    QHash<QString, RecipeFile> edited; // By the folder of the repository.
    for (const Node& node : work.graph.nodes) {
        if (jobs.contains(node.id) && jobs[node.id]->commit.isEmpty())
            edited.insert(node.file->root, *node.file);
    }
    QJsonArray repositories;
    for (const auto& repository : snapshot.catalog().repositories()) {
        const QString commit = repository->commit();
        if (commit.isEmpty())
            continue;
        if (!edited.contains(repository->folder()))
            repositories.append(QJsonObject{{"path", repository->folder()}, {"commit", commit}});
        else
            warnings.append({"uncommitted",
                             "No commit has this recipe and its patches as they are, so the lock "
                             "names none for their repository. Commit, and lock again.",
                             {edited[repository->folder()].id()},
                             Severity::Warning});
    }
    return repositories;
}

} // namespace

Problems Pinned::holdToLock(Work& work) const {
    Problems problems;
    const auto report = [&](const QString& message) {
        problems.append(
            {"lock-differs", message, lock, isExact ? Severity::Error : Severity::Warning});
    };
    const QHash<QString, QString> modules = namesInLockById(resolution.graph);
    for (Job& job : work.jobs) {
        const QString module = modules.value(job.id);
        const QJsonValue locked = nodes[module];
        if (locked["options"].isObject() && textsByKey(locked["options"]) != job.entryOptions)
            report(compose("%1 has other options than the lock says.", module));
        for (Source& source : job.sources) {
            const QStringList pins = stringsOf(locked["sources"][source.name]);
            const QStringList now = source.identities();
            const auto isPinned = [&](const QString& identity) { return pins.contains(identity); };
            if (pins.isEmpty())
                continue;
            if (now.isEmpty() && isExact)
                source.pin(pins.first());
            else if (!std::ranges::all_of(now, isPinned))
                report(compose("%1 of %2 is not the one in the lock.", source.name, module));
        }
    }
    return problems;
}

Problems Pinned::differenceFrom(const Tool& planned) const {
    const QJsonObject now = planned.toJson();
    const char* key = planned.isManaged() ? "commits" : "version";
    if (tool["name"] != now["name"] || tool[key] == now[key])
        return {};
    Problem problem{"lock-differs",
                    compose("The lock names %1 %2, and the host would build with %3%4.",
                            planned.title, tool["version"].toString(),
                            planned.isManaged() ? "another revision, of " : "its own ",
                            planned.toText()),
                    lock, Severity::Warning};
    // A host's own tool is the site's choice, so only a managed one can be held to the lock.
    if (planned.isManaged()) {
        const auto address = [&](const ToolPart& part) {
            return shellQuoted(part.folder + '@' + tool["commits"][part.project].toString());
        };
        problem.severity = isExact ? Severity::Error : Severity::Warning;
        problem.fixes = {manualFix("Go back to that revision…",
                                   compose("cairn tool add %1 %2", planned.name,
                                           mapped(planned.parts, address).join(' ')))};
    }
    return {problem};
}

RecipeFile lockOf(const RecipeFile& stack) {
    return stack.sibling(stack.name() + ".lock");
}

bool isLock(const RecipeFile& file, const Snapshot& snapshot) {
    return file.path.endsWith(u".lock") && !snapshot.isStack(file);
}

RecipeFile stackOf(const RecipeFile& lock) {
    return lock.sibling(lock.name().section('.', 0, -2));
}

Result<Problems> writeLock(const Snapshot& snapshot, const RecipeFile& stack, Host& here) {
    if (const auto old = readLock(lockOf(stack)); !old && old.error().code == u"newer-format")
        return std::unexpected(old.error());
    const SharedAnalysis analysis = withoutFoundCommits(snapshot).analyse({stack});
    const Resolution resolution = analysis->resolution().withoutEdits();
    if (const Problem* error = firstError(resolution.problems))
        return std::unexpected(*error);
    Work work = CAIRN_TRY(analysis->work(CAIRN_TRY(here.profile()).settings, here.agent(),
                                         Job::Extent::Whole, snapshot.context().stop));
    QList<Job*> jobs;
    for (Job& job : work.jobs)
        jobs.append(&job);
    CAIRN_TRY(identifySources(here, jobs));
    CAIRN_TRY(resolveRevisions(here, jobs));
    QJsonObject nodes = nodesOf(*analysis, snapshot);
    Problems warnings = pinJobs(work, nodes);
    const QJsonArray repositories = commitsHolding(work, snapshot, warnings);
    QJsonArray revisions;
    for (const auto& [revision, commit] : resolution.revisions.asKeyValueRange())
        revisions.append(QJsonObject{
            {"project", revision.first}, {"revision", revision.second}, {"commit", commit}});
    QJsonObject lock{{"format", lockFormat}, {"repositories", repositories}, {"nodes", nodes}};
    if (!revisions.isEmpty())
        lock["revisions"] = revisions;
    if (resolution.tool.isManaged())
        lock["tool"] = resolution.tool.toJson();
    CAIRN_TRY(writeFile(lockOf(stack).id(), QJsonDocument(lock).toJson()));
    return warnings;
}

bool hasToolLock(const Resolution& resolution) {
    return resolution.solvable() && hasHashes(resolution.graph);
}

Result<QString> writeToolLock(const Snapshot& snapshot, const RecipeFile& stack) {
    const SharedAnalysis analysis = snapshot.analyse({stack});
    const auto* writer = dynamic_cast<const ToolLockWriter*>(analysis.get());
    if (!writer || !stack.isOnDisk())
        return failure("usage", "Only a spack.yaml on disk can have a spack.lock.", {stack.id()});
    const ToolLock lock = CAIRN_TRY(writer->toolLock());
    CAIRN_TRY(writeFile(lock.file.id(), lock.text));
    return lock.file.id();
}

Result<Pinned> resolvePinned(const Snapshot& snapshot, const QList<RecipeFile>& targets) {
    if (std::ranges::any_of(targets, [&](const RecipeFile& one) { return isLock(one, snapshot); }))
        return targets.size() == 1 ? resolveLock(snapshot, targets.first())
                                   : failure("usage", "A lock must be the only target.");
    return compareWithLock(snapshot, snapshot.analyse(targets));
}

Result<Pinned> compareWithLock(const Snapshot& snapshot, const SharedAnalysis& analysis) {
    const QList<RecipeFile>& targets = analysis->targets();
    Pinned pinned{snapshot, analysis, analysis->resolution().withoutEdits()};
    if (targets.size() != 1 || !pinned.resolution.solvable() ||
        !snapshot.catalog().contains(lockOf(targets.first())))
        return pinned;
    const RecipeFile file = lockOf(targets.first());
    pinned.lock = {file.id()};
    return heldTo(CAIRN_TRY(readLock(file)), pinned);
}

} // namespace cairn
