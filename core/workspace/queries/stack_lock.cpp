#include "core/workspace/queries/stack_lock.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/fixes.h"

namespace cairn {
namespace {

constexpr int lockFormat = 1;

/// Each module, with the fingerprint of its recipe and patches, and the modules that it needs.
QJsonObject nodesOf(const Analysis& analysis, const Snapshot& snapshot) {
    const Graph& graph = analysis.resolution().graph;
    const QHash<QString, QString> fingerprints = analysis.fingerprints(snapshot.context().stop);
    QJsonObject nodes;
    for (const Node& node : graph.nodes) {
        const auto module = [&](const Edge& edge) { return graph.nodes[edge.to].module; };
        nodes[node.module] = QJsonObject{{"fingerprint", fingerprints.value(node.id)},
                                         {"dependencies", jsonArray(node.edges, module)}};
    }
    return nodes;
}

Result<QJsonObject> readLock(const RecipeFile& file) {
    const QJsonObject lock = parseJson(CAIRN_TRY(readFile(file.id())));
    if (lock["format"].toInt() > lockFormat)
        return failure("newer-format", "A newer Cairn wrote this file. Upgrade Cairn to read it.",
                       {file.id()});
    if (!lock["nodes"].isObject())
        return failure("syntax",
                       "It is damaged, or no lock of Cairn's. Write it again with `cairn lock`.",
                       {file.id()});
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

Problems differences(const QJsonObject& lock, const Pinned& now, const RecipeFile& file,
                     Severity severity) {
    const QJsonObject before = lock["nodes"].toObject();
    const QJsonObject after = nodesOf(*now.analysis, now.snapshot);
    QStringList modules = before.keys() + after.keys();
    modules.removeDuplicates();
    Problems problems;
    for (const QString& module : std::as_const(modules)) {
        if (before[module] != after[module])
            problems.append({"lock-differs",
                             differenceOf(module, before[module], after[module]),
                             {file.id()},
                             severity});
    }
    return problems;
}

Result<Pinned> resolveLock(const Snapshot& snapshot, const RecipeFile& file) {
    const QJsonObject lock = CAIRN_TRY(readLock(file));
    const RecipeFile stack = stackOf(file);
    const auto attempt = [&](const Snapshot& repositories) {
        const Snapshot source = withRevisionsOf(lock, repositories);
        const SharedAnalysis analysis = source.analyse({stack});
        Pinned pinned{
            source,      analysis, analysis->resolution().withoutEdits(), lock["tool"].toObject(),
            {file.id()}, true};
        if (pinned.resolution.solvable())
            pinned.resolution.problems += differences(lock, pinned, file, Severity::Error);
        return pinned;
    };
    // The files as they are come first, since the lock may have been made from uncommitted ones.
    const Pinned present = attempt(snapshot);
    return present.resolution.solvable() ? present : attempt(atCommitsOf(lock, snapshot));
}

} // namespace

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

Result<> writeLock(const Snapshot& snapshot, const RecipeFile& stack) {
    const SharedAnalysis analysis = snapshot.analyse({stack});
    const Resolution resolution = analysis->resolution().withoutEdits();
    if (const Problem* error = firstError(resolution.problems))
        return std::unexpected(*error);
    QJsonArray repositories;
    for (const auto& repository : snapshot.catalog().repositories()) {
        if (const QString commit = repository->commit(); !commit.isEmpty())
            repositories.append(QJsonObject{{"path", repository->folder()}, {"commit", commit}});
    }
    QJsonArray revisions;
    for (const auto& [revision, commit] : resolution.revisions.asKeyValueRange())
        revisions.append(QJsonObject{
            {"project", revision.first}, {"revision", revision.second}, {"commit", commit}});
    QJsonObject lock{{"format", lockFormat},
                     {"repositories", repositories},
                     {"nodes", nodesOf(*analysis, snapshot)}};
    if (!revisions.isEmpty())
        lock["revisions"] = revisions;
    if (resolution.tool.isManaged())
        lock["tool"] = resolution.tool.toJson();
    return writeFile(lockOf(stack).id(), QJsonDocument(lock).toJson());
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
    const QJsonObject lock = CAIRN_TRY(readLock(file));
    pinned.tool = lock["tool"].toObject();
    pinned.lock = {file.id()};
    pinned.resolution.problems += differences(lock, pinned, file, Severity::Warning);
    return pinned;
}

} // namespace cairn
