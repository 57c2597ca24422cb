#include "tests/core/spack/site_world.h"

#include "core/base/text.h"
#include "core/model/host_facts.h"

#include <QJsonArray>

namespace cairn::test {
namespace {

using NodeKind = SiteWorld::Node::Kind;

constexpr int newGcc = 0;
constexpr int oldGcc = 1; ///< It cannot build for the first target.
constexpr int llvm = 2;
constexpr int oldestTarget = 2;

/// These are the costs of docs/solver.md, less those that are 0 in every site world.
enum SiteLevel {
    Preferences,
    RootVersion,
    Systems,
    Versions,
    TargetMismatches,
    Targets,
    Builds,
    Duplicates,
    RootVersionAtHand,
    Compilers,
    CompilersOfPrebuilt,
    VersionsAtHand,
    TargetsAtHand,
    CompilersOnEdges,
    VersionsOnEdges,
    SiteLevelCount,
};

QString systemNamed(int system) {
    return system == 0 ? HostFacts::ofThisMachine().distribution : "other9";
}

QJsonObject plainRecord(const QString& spec, const QString& hash, int target) {
    const spack::Platform platform{systemNamed(0), SiteWorld::targets[target]};
    return {{"name", spec.section('@', 0, 0)},
            {"version", spec.section('@', 1)},
            {"hash", hash},
            {"arch", platform.record()},
            {"parameters", QJsonObject{{"build_system", "bundle"}}},
            {"annotations", QJsonObject{{"original_specfile_version", 5}}}};
}

QJsonObject edgeRecord(const QString& hash, const QJsonArray& types, const QJsonArray& virtuals) {
    return {{"hash", hash},
            {"parameters", QJsonObject{{"deptypes", types}, {"virtuals", virtuals}}}};
}

/// Adds what the compilers cost as nodes. `used` has those of builds, and `stored` those of
/// stored nodes.
void chargeCompilerNodes(QList<int>& costs, const QSet<int>& used, const QSet<int>& stored) {
    const bool hasTwoGccs = used.contains(newGcc) && used.contains(oldGcc);
    costs[Duplicates] = std::max(0, int(used.size()) - 1) + int(hasTwoGccs);
    costs[Compilers] = int(used.contains(llvm));
    costs[CompilersOfPrebuilt] = used.isEmpty() ? 0 : int((stored - used).size());
    costs[VersionsAtHand] += int(used.contains(oldGcc));
    costs[TargetsAtHand] += oldestTarget * int(used.size());
}

} // namespace

SiteWorld::SiteWorld(unsigned seed) : m_random(seed) {
    for (int from = 0; from < size; ++from) {
        for (int to = from + 1; to < size; ++to) {
            if (to == from + 1 || below(2) == 0)
                m_edges[from][to] = below(4) == 0 ? Edge::Build : Edge::Link;
        }
    }
    std::array<int, size> stored{};
    for (int package = size - 1; package >= 0; --package) {
        const bool hasBase = package == size - 1 || stored[package + 1] > 0;
        stored[package] = hasBase ? below(4) : 0;
        for (int number = 0; number < stored[package]; ++number) {
            Node node{NodeKind::Stored, below(2), below(3), 0, below(3), number};
            for (int to = package + 1; to < size; ++to)
                node.builtWith[to] = below(stored[to]);
            m_fixed[package].append(node);
        }
        if (package == 0 || below(2) == 0)
            m_wishes[package] = {true, rarely(2), rarely(3), rarely(2), rarely(3)};
        if (m_wishes[package].isNamed && stored[package] > 0 && below(8) == 0)
            m_wishes[package].stored = below(stored[package]);
    }
    for (int compiler = 0; compiler < int(compilers.size()); ++compiler) {
        if (below(4) == 0)
            m_fixed.back().append(
                {NodeKind::External, below(2), oldestTarget, 0, compiler, compiler});
    }
    m_mixes = below(3) > 0;
    m_propagates = m_wishes[0].compiler && below(2) == 0;
    const auto namesHash = [](const Wish& wish) { return wish.stored.has_value(); };
    m_reuses = below(4) > 0 || std::ranges::any_of(m_wishes, namesHash);
}

std::optional<int> SiteWorld::rarely(int limit) {
    return below(3) == 0 ? std::optional(below(limit)) : std::nullopt;
}

QString SiteWorld::nameOfFixed(int package, const Node& node) {
    return compose(node.kind == NodeKind::Stored ? "h%1n%2" : "/opt/p%1n%2", package, node.number);
}

SiteWorld::Node SiteWorld::fixedNode(int package, const QString& hashOrPrefix) const {
    return *std::ranges::find(m_fixed[package], hashOrPrefix,
                              [&](const Node& node) { return nameOfFixed(package, node); });
}

QByteArray SiteWorld::bodyOf(int package) const {
    QString body = "version('2')\nversion('1')\ndepends_on('c', type='build')";
    for (int to = 0; to < size; ++to) {
        if (dependsOn(package, to))
            body +=
                compose("\ndepends_on('p%1'%2)", to, links(package, to) ? "" : ", type='build'");
    }
    return body.toUtf8();
}

QByteArray SiteWorld::configuration() const {
    QStringList externals;
    for (const Node& node : m_fixed.back()) {
        if (node.kind == NodeKind::External)
            externals.append(compose("{spec: 'p2@%1 %2', prefix: %3}", 2 - node.age,
                                     '%' + QString(compilers[node.compiler]),
                                     nameOfFixed(size - 1, node)));
    }
    return compose(
               "concretizer: {compiler_mixing: %1}\npackages:\n"
               "  gcc: {externals: [{spec: gcc@14, prefix: /c0}, {spec: gcc@4.7, prefix: /c1}]}\n"
               "  llvm: {externals: [{spec: llvm@18, prefix: /c2}]}\n  p2: {externals: [%2]}\n",
               m_mixes ? "true" : "false", externals.join(", "))
        .toUtf8();
}

QString SiteWorld::spec() const {
    QString text;
    for (int package = 0; package < size; ++package) {
        const Wish& wish = m_wishes[package];
        if (!wish.isNamed)
            continue;
        text += compose(package == 0 ? "p%1" : " ^p%1", package);
        if (wish.age)
            text += compose("@%1", 2 - *wish.age);
        if (wish.stored)
            text += '/' + nameOfFixed(package, m_fixed[package][*wish.stored]);
        if (wish.target)
            text += compose(" target=%1", targets[*wish.target]);
        if (wish.system)
            text += " os=" + systemNamed(*wish.system);
        if (wish.compiler)
            text += (package == 0 && m_propagates ? " %%c=" : " %c=") +
                    QString(compilers[*wish.compiler]);
    }
    return text;
}

QJsonObject SiteWorld::recordOf(int package, const Node& node) const {
    QJsonObject record = plainRecord(compose("p%1@%2", package, 2 - node.age),
                                     nameOfFixed(package, node), node.target);
    QJsonArray edges{edgeRecord(compose("c%1", node.compiler), {"build"}, {"c"})};
    for (int to = 0; to < size; ++to) {
        if (dependsOn(package, to))
            edges.append(edgeRecord(
                nameOfFixed(to, m_fixed[to][node.builtWith[to]]),
                links(package, to) ? QJsonArray{"build", "link"} : QJsonArray{"build"}, {}));
    }
    record["dependencies"] = edges;
    return record;
}

spack::SpackHost SiteWorld::host() const {
    spack::SpackHost host{{targets[0]}};
    host.reusesPrebuilt = m_reuses;
    const auto add = [&](const QJsonObject& record) {
        host.prebuilt.add(
            spack::Prebuilt::fromRecord(record, spack::Prebuilt::Origin::Installed).value());
    };
    for (int compiler = 0; compiler < int(compilers.size()); ++compiler) {
        QJsonObject record =
            plainRecord(compilers[compiler], compose("c%1", compiler), oldestTarget);
        record["external"] = QJsonObject{{"path", compose("/c%1", compiler)}};
        add(record);
    }
    for (int package = 0; package < size; ++package) {
        for (const Node& node : m_fixed[package]) {
            if (node.kind == NodeKind::Stored)
                add(recordOf(package, node));
        }
    }
    return host;
}

QList<SiteWorld::Node> SiteWorld::choicesFor(int package) const {
    QList<Node> choices = m_fixed[package];
    choices.removeIf([&](const Node& node) { return node.kind == NodeKind::Stored && !m_reuses; });
    choices.append(Node());
    constexpr int builds = 2 * 3 * 2 * 3;
    for (int i = 0; i < builds; ++i)
        choices.append({NodeKind::Built, i % 2, i / 2 % 3, i / 6 % 2, i / 12});
    return choices;
}

/// A stored node binds only what it links.
bool SiteWorld::isBound(const Graph& graph, int from, int to) const {
    return graph[from].kind == NodeKind::Built
               ? dependsOn(from, to)
               : graph[from].kind == NodeKind::Stored && links(from, to);
}

bool SiteWorld::isLinkedByRoot(int package) const {
    return package == 0 || links(0, package) || (package == 2 && links(0, 1) && links(1, 2));
}

bool SiteWorld::isWellFormed(const Graph& graph) const {
    for (int to = 0; to < size; ++to) {
        const Node& need = graph[to];
        bool isNeeded = to == 0;
        for (int from = 0; from < to; ++from) {
            if (!isBound(graph, from, to))
                continue;
            isNeeded = true;
            const Node& node = graph[from];
            if (node.kind == NodeKind::Stored
                    ? need.kind != NodeKind::Stored || need.number != node.builtWith[to]
                    : links(from, to) && need.target < node.target)
                return false;
        }
        if (isNeeded == (need.kind == NodeKind::Absent))
            return false;
    }
    return true;
}

bool SiteWorld::meets(const Node& node, const Wish& wish) const {
    return wish.age.value_or(node.age) == node.age &&
           wish.target.value_or(node.target) == node.target &&
           wish.system.value_or(node.system) == node.system &&
           wish.compiler.value_or(node.compiler) == node.compiler &&
           (!wish.stored || (node.kind == NodeKind::Stored && node.number == *wish.stored));
}

/// A ^ means a direct dependency or one that is linked. A stored root has its own build tools.
bool SiteWorld::meetsWishes(const Graph& graph) const {
    for (int package = 0; package < size; ++package) {
        const Wish& wish = m_wishes[package];
        const bool isLinked = isLinkedByRoot(package) && meets(graph[package], wish);
        const bool isDirect =
            dependsOn(0, package) &&
            meets(graph[0].isFixed() ? m_fixed[package][graph[0].builtWith[package]]
                                     : graph[package],
                  wish);
        if (wish.isNamed && !isLinked && !isDirect)
            return false;
    }
    return true;
}

bool SiteWorld::hasFittingCompilers(const Graph& graph) const {
    std::array<bool, size> isBelowOldGcc{};
    for (int package = 0; package < size; ++package) {
        const Node& node = graph[package];
        if (!m_mixes && isLinkedByRoot(package) && node.compiler != graph[0].compiler)
            return false;
        if (node.kind != NodeKind::Built)
            continue;
        if ((node.compiler == oldGcc && node.target == 0) ||
            (node.compiler == newGcc && isBelowOldGcc[package]))
            return false;
        for (int to = package + 1; to < size; ++to)
            isBelowOldGcc[to] |=
                dependsOn(package, to) && (isBelowOldGcc[package] || node.compiler == oldGcc);
    }
    return true;
}

std::optional<QList<int>> SiteWorld::costsOf(const Graph& graph) const {
    if (!isWellFormed(graph) || !meetsWishes(graph) || !hasFittingCompilers(graph))
        return std::nullopt;
    QList<int> costs(SiteLevelCount);
    QSet<int> used;
    QSet<int> stored;
    for (int package = 0; package < size; ++package) {
        const Node& node = graph[package];
        if (m_propagates && isLinkedByRoot(package) && node.compiler != graph[0].compiler)
            ++costs[Preferences];
        if (node.isFixed()) {
            costs[package == 0 ? RootVersionAtHand : VersionsAtHand] += node.age;
            costs[TargetsAtHand] += node.target;
            stored.insert(node.compiler);
        }
        if (node.kind != NodeKind::Built)
            continue;
        costs[package == 0 ? RootVersion : Versions] += node.age;
        costs[Systems] += node.system;
        costs[Targets] += node.target;
        costs[CompilersOnEdges] += int(node.compiler == llvm);
        costs[VersionsOnEdges] += int(node.compiler == oldGcc);
        ++costs[Builds];
        used.insert(node.compiler);
        for (int from = 0; from < package; ++from)
            costs[TargetMismatches] += int(links(from, package) && isBound(graph, from, package) &&
                                           graph[from].target != node.target);
    }
    chargeCompilerNodes(costs, used, stored);
    return costs;
}

std::optional<QList<int>> SiteWorld::leastCosts() const {
    const std::array choices{choicesFor(0), choicesFor(1), choicesFor(2)};
    std::optional<QList<int>> least;
    for (const Node& top : choices[0]) {
        if (!meets(top, m_wishes[0]))
            continue;
        for (const Node& middle : choices[1]) {
            for (const Node& bottom : choices[2]) {
                if (const auto costs = costsOf({top, middle, bottom});
                    costs && (!least || *costs < *least))
                    least = costs;
            }
        }
    }
    return least;
}

} // namespace cairn::test
