#include "core/workspace/queries/bisect_question.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/queries/recipe_revision.h"
#include "core/workspace/queries/recipes.h"

#include <QFileInfo>

namespace cairn {
namespace {

/// A target that is named by its path brings its folder into the catalog. Through that folder, the
/// files of the work tree would be seen at every commit.
Catalog withoutWorkTreeOf(const QString& folder, const Catalog& catalog) {
    Catalog::Repositories kept;
    for (const auto& repository : catalog.repositories()) {
        const QString other = repository->folder();
        const bool isOnDisk = repository->revision().isEmpty();
        const bool isRepeated = other == folder && findBy(kept, &Repository::folder, folder);
        const bool isInside = other.startsWith(folder + '/') && !QFileInfo::exists(other + "/.git");
        if (isRepeated || (isOnDisk && isInside))
            continue;
        const bool isAround = folder.startsWith(other + '/');
        kept.append(isOnDisk && isAround ? repository->without(folder) : repository);
    }
    Catalog result(kept);
    for (const RecipeFile& draft : catalog.drafts())
        result.setDraft(draft, catalog.read(draft).value_or(""));
    return result;
}

/// The path from the repository's folder, or an empty string if the file is elsewhere.
QString pathInRepository(const RecipeFile& file, const QString& folder) {
    const QString path = file.root + '/' + file.path;
    return !file.isSpec && path.startsWith(folder + '/') ? path.mid(folder.size() + 1) : QString();
}

Problems errorsIn(const Resolution& resolution) {
    return filtered(resolution.problems,
                    [](const Problem& problem) { return problem.severity == Severity::Error; });
}

/// An error's message may change from commit to commit, but its code and its file's name do not.
QSet<QString> causesIn(const Resolution& resolution) {
    QSet<QString> causes;
    for (const Problem& error : errorsIn(resolution))
        causes.insert(error.code + ' ' + error.location.file.section(':', -1).section('/', -2));
    return causes;
}

QString sortedText(QStringList parts) {
    parts.sort();
    return parts.join(", ");
}

QString variantText(const VariantValue& value) {
    return toJson(value).toVariant().toString();
}

QString choicesOf(const Node& node) {
    QStringList choices{node.name, node.version, node.flavour};
    for (const auto& [name, value] : node.variants.asKeyValueRange())
        choices.append(name + '=' + variantText(value));
    return choices.join(' ');
}

/// All that the nodes need, directly or not.
QList<Node> dependenciesOf(const QList<qsizetype>& places, const Graph& graph) {
    QList<bool> isNeeded(graph.nodes.size());
    QList<Node> needed;
    for (qsizetype place = graph.nodes.size() - 1; place >= 0; --place) {
        if (isNeeded[place])
            needed.append(graph.nodes[place]);
        if (!isNeeded[place] && !places.contains(place))
            continue;
        for (const Edge& edge : graph.nodes[place].edges)
            isNeeded[edge.to] = true;
    }
    return needed;
}

} // namespace

BisectQuestion::BisectQuestion(const Targets& targets, const CommitRange& range, QString node)
    : m_targets{targets.snapshot.withCatalog(
                    withoutWorkTreeOf(range.folder, targets.snapshot.catalog())),
                targets.files},
      m_latest(
          *findBy(m_targets.snapshot.catalog().repositories(), &Repository::folder, range.folder)),
      m_node(std::move(node)) {
    // A stack that the commits leave alone is taken as it is now, with its uncommitted changes.
    for (const RecipeFile& file : targets.files) {
        const QString path = pathInRepository(file, range.folder);
        if (path.isEmpty())
            continue;
        const QByteArray atGood = m_latest->commits()->blobId(range.good, path);
        const QByteArray atBad = m_latest->commits()->blobId(range.bad, path);
        const bool isRecipe = targets.snapshot.isRecipe(file);
        if (!file.isOnDisk() || atGood != atBad || (isRecipe && !atGood.isEmpty()))
            m_paths.insert(file.id(), path);
    }
}

Result<BisectQuestion> BisectQuestion::of(const Targets& targets, const CommitRange& range,
                                          const QString& node) {
    if (!findBy(targets.snapshot.catalog().repositories(), &Repository::folder, range.folder))
        return failure("unknown-repository", "It is not one of the repositories.", {range.folder});
    BisectQuestion question(targets, range, node);
    CAIRN_TRY(question.compareEnds(range));
    return question;
}

Result<> BisectQuestion::compareEnds(const CommitRange& range) {
    const Trial good = trialAt(range.good);
    if (!good.resolution.solvable() && (m_node.isEmpty() || !showsNode(good.resolution)))
        return failure("good-is-bad",
                       compose("The target does not resolve at the good commit, %1. Name a commit "
                               "at which it does. The error there: %2",
                               abbreviated(range.good),
                               firstError(good.resolution.problems)->message));
    const Trial bad = trialAt(range.bad);
    if (!bad.repository)
        return std::unexpected(bad.resolution.problems.first());
    if (!m_node.isEmpty())
        return compareNodes(good, bad, range);
    m_causes = causesIn(bad.resolution);
    if (m_causes.isEmpty())
        return failure("bad-is-good", compose("The target still resolves at the bad commit, %1. "
                                              "To find where a node changed, name the node.",
                                              abbreviated(range.bad)));
    return {};
}

Result<> BisectQuestion::compareNodes(const Trial& good, const Trial& bad,
                                      const CommitRange& range) {
    if (!showsNode(bad.resolution))
        return failure("bad-revision",
                       compose("The target does not resolve at the bad commit, %1, so %2 cannot be "
                               "compared. Find the commit that broke the target first.",
                               abbreviated(range.bad), m_node));
    const Graph& graph = good.resolution.graph;
    if (nodesIn(graph).isEmpty() && nodesIn(bad.resolution.graph).isEmpty())
        return failure("bad-is-good",
                       compose("The graph has no node %1 at either commit.%2", m_node,
                               didYouMean(m_node, mapped(graph.nodes, &Node::name))));
    const Aspects later = aspectsIn(bad);
    for (const auto& aspect : aspectsIn(good)) {
        const auto* other = findBy(later, &Aspects::value_type::first, aspect.first);
        if (other && *other != aspect) {
            m_aspect = aspect;
            return {};
        }
    }
    return failure("bad-is-good", compose("%1 is the same at %2 and at %3.", m_node,
                                          abbreviated(range.good), abbreviated(range.bad)));
}

/// A recipe that is not at its path may have moved. A stack may not have been committed yet.
Result<RecipeFile> BisectQuestion::targetAt(const RecipeFile& target,
                                            const Snapshot& snapshot) const {
    if (!m_paths.contains(target.id()))
        return target;
    const RecipeFile file{m_latest->folder(), m_latest->revision(), m_paths[target.id()]};
    if (snapshot.catalog().contains(file))
        return file;
    if (!snapshot.isRecipe(target) && target.isOnDisk())
        return target;
    for (const RecipeFile& moved : snapshot.catalog().filesNamed(file.name())) {
        if (moved.title() == file.title())
            return moved;
    }
    return failure("unreadable-file", compose("There is no %1 at this commit.", file.title()),
                   {file.id()});
}

BisectQuestion::Trial BisectQuestion::trialAt(const QString& commit) {
    const auto listing = m_latest->at(commit);
    if (!listing)
        return {nullptr, m_targets, {{}, {listing.error()}}};
    m_latest = *listing;
    Catalog catalog = m_targets.snapshot.catalog();
    catalog.replace(m_latest);
    Trial trial{m_latest, {m_targets.snapshot.withCatalog(catalog), {}}};
    for (const RecipeFile& target : std::as_const(m_targets.files)) {
        if (const Result<RecipeFile> file = targetAt(target, trial.targets.snapshot))
            trial.targets.files.append(*file);
        else
            trial.resolution.problems.append(file.error());
    }
    if (trial.resolution.solvable())
        trial.resolution = trial.targets.snapshot.resolve(trial.targets.files);
    return trial;
}

BisectQuestion::Verdict BisectQuestion::verdictOn(const Trial& trial) const {
    const Resolution& resolution = trial.resolution;
    if (!trial.repository || findBy(errorsIn(resolution) + trial.repository->problems(),
                                    &Problem::code, u"missing-object"))
        return Verdict::Unknown;
    if (!m_node.isEmpty()) {
        if (!showsNode(resolution))
            return Verdict::Unknown;
        return aspectsIn(trial).contains(m_aspect) ? Verdict::Good : Verdict::Bad;
    }
    if (resolution.solvable())
        return Verdict::Good;
    return causesIn(resolution).intersects(m_causes) ? Verdict::Bad : Verdict::OtherFailure;
}

QString BisectQuestion::deed() const {
    return m_node.isEmpty() ? "stopped the target from resolving"
                            : compose("changed %1 of %2", m_aspect.first, m_node);
}

QList<qsizetype> BisectQuestion::nodesIn(const Graph& graph) const {
    QList<qsizetype> places;
    for (qsizetype place = 0; place < graph.nodes.size(); ++place) {
        if (graph.nodes[place].name == m_node || graph.nodes[place].id == m_node)
            places.append(place);
    }
    return places;
}

/// An error elsewhere in the graph does not hide a node that has been resolved.
bool BisectQuestion::showsNode(const Resolution& resolution) const {
    const QList<qsizetype> places = nodesIn(resolution.graph);
    const auto isSound = [&](qsizetype place) {
        const Node::State state = resolution.graph.nodes[place].state;
        return state == Node::State::Resolved || state == Node::State::External;
    };
    return resolution.solvable() || (!places.isEmpty() && std::ranges::all_of(places, isSound));
}

BisectQuestion::Aspects BisectQuestion::aspectsIn(const Trial& trial) const {
    const Graph& graph = trial.resolution.graph;
    const QList<qsizetype> places = nodesIn(graph);
    const QList<Node> nodes = mapped(places, [&](qsizetype place) { return graph.nodes[place]; });
    const auto versionOf = [](const Node& node) {
        return node.hash.isEmpty() ? node.version + ' ' + node.flavour : node.version;
    };
    const auto recipeOf = [&](const Node& node) {
        return node.file ? QString(contentIdsOf(*node.file, trial.targets.snapshot).join().toHex())
                         : QString();
    };
    Aspects aspects{{"the presence", nodes.isEmpty() ? "absent" : "present"},
                    {"the version", sortedText(mapped(nodes, versionOf))}};
    QMap<QString, QStringList> variants;
    for (const Node& node : nodes) {
        for (const auto& [name, value] : node.variants.asKeyValueRange())
            variants[name].append(variantText(value));
    }
    for (const auto& [name, values] : variants.asKeyValueRange())
        aspects.append({"the variant " + name, sortedText(values)});
    const QList<Node> needed = dependenciesOf(places, graph);
    return aspects + Aspects{{"the recipe", sortedText(mapped(nodes, recipeOf))},
                             {"a dependency", sortedText(mapped(needed, choicesOf))},
                             {"the recipe of a dependency", sortedText(mapped(needed, recipeOf))}};
}

QSet<QString> BisectQuestion::decisiveFilesIn(const Trial& trial) const {
    QSet<QString> ids;
    for (const RecipeFile& target : trial.targets.files)
        ids.insert(target.id());
    if (m_node.isEmpty()) {
        for (const Problem& error : errorsIn(trial.resolution)) {
            ids.insert(error.location.file);
            for (const Note& note : error.related)
                ids.insert(note.location.file);
        }
        return ids;
    }
    const Graph& graph = trial.resolution.graph;
    const QList<qsizetype> places = nodesIn(graph);
    const auto leadsToNode = [&](const Edge& edge) { return places.contains(edge.to); };
    for (qsizetype place = 0; place < graph.nodes.size(); ++place) {
        const Node& node = graph.nodes[place];
        if (!node.file)
            continue;
        if (places.contains(place) || std::ranges::any_of(node.edges, leadsToNode))
            ids.insert(node.file->id());
        if (!places.contains(place))
            continue;
        for (const RecipeFile& file : companionsOf(trial.targets.snapshot, *node.file))
            ids.insert(file.id());
    }
    return ids;
}

} // namespace cairn
