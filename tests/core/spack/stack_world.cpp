#include "tests/core/spack/stack_world.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <array>
#include <ranges>

namespace cairn::test {
namespace {

constexpr int lastPackage = StackWorld::size - 1;

/// These are the first costs of docs/solver.md, less those that are 0 in every stack world.
enum StackLevel {
    AgeOfBuiltRoots,
    VariantsOfBuiltRoots,
    VariantsOfOtherBuilds,
    AgeOfOtherBuilds,
    NumberOfBuilds,
    SecondCompiler,
    AgeOfFixedRoots,
    VariantsOfFixedRoots,
    StackLevelCount,
};

} // namespace

QString StackWorld::Root::text() const {
    static const std::array settings{"", "+fast", "~fast", "++fast"};
    QString spec = compose("p%1", package);
    if (age)
        spec += compose("@%1", 2 - *age);
    spec += settings[int(fast)];
    if (hasBuiltCompiler)
        spec += *hasBuiltCompiler ? " %gcc@14" : " %gcc@12";
    if (ageOfLast)
        spec += compose(" ^p2@%1", 2 - *ageOfLast);
    return spec;
}

StackWorld::StackWorld(unsigned seed) : m_random(seed) {
    for (int from = 0; from < size; ++from) {
        m_hasVariant[from] = below(4) > 0;
        for (int to = from + 1; to < size; ++to)
            m_edges[from][to] = {to == lastPackage || below(3) > 0, {rarely(2), rarely(2)}};
    }
    m_ageOfExternal = rarely(2);
    m_solvesInRounds = below(2) == 0;
    QStringList earlier{"tools"};
    for (const char* name : {"base", "apps"}) {
        const auto isNeeded = [&](const QString& /*group*/) { return below(5) > 0; };
        m_groups.append({name, filtered(earlier, isNeeded), randomRoots()});
        earlier.append(name);
    }
}

std::optional<int> StackWorld::rarely(int limit) {
    return below(4) == 0 ? std::optional(below(limit)) : std::nullopt;
}

QList<StackWorld::Root> StackWorld::randomRoots() {
    QList<Root> roots;
    for (int left = 1 + below(m_solvesInRounds ? 4 : 2); left > 0; --left) {
        Root root{below(size), rarely(2)};
        if (m_hasVariant[root.package])
            root.fast = Root::Fast(below(4));
        else if (below(3) == 0)
            root.fast = Root::Fast::Propagated;
        root.hasBuiltCompiler = rarely(3).transform([](int pick) { return pick > 0; });
        if (root.package != lastPackage)
            root.ageOfLast = rarely(2);
        if (!roots.contains(root))
            roots.append(root);
    }
    return roots;
}

QByteArray StackWorld::bodyOf(int package) const {
    QString body = "version('2')\nversion('1')\ndepends_on('c', type='build')";
    if (m_hasVariant[package])
        body += "\nvariant('fast', default=False)";
    for (int to = 0; to < size; ++to) {
        const Edge& edge = m_edges[package][to];
        if (!edge.exists)
            continue;
        body += compose("\ndepends_on('p%1')", to);
        for (const int age : {0, 1}) {
            if (const auto needed = edge.ageByAge[age])
                body += compose("\ndepends_on('p%1@%2', when='@%3')", to, 2 - *needed, 2 - age);
        }
    }
    return body.toUtf8();
}

QByteArray StackWorld::configuration() const {
    QString text = "packages:\n  gcc: {externals: [{spec: gcc@12, prefix: /usr}]}\n";
    if (m_ageOfExternal)
        text +=
            compose("  p2: {externals: [{spec: p2@%1, modules: [p2]}]}\n", 2 - *m_ageOfExternal);
    return text.toUtf8();
}

QByteArray StackWorld::stack() const {
    QString text = compose("spack:\n  concretizer: {unify: %1}\n  specs:\n"
                           "  - {group: tools, specs: [gcc@14]}\n",
                           m_solvesInRounds ? "when_possible" : "true");
    for (const Group& group : m_groups)
        text += compose("  - {group: %1, needs: [%2], specs: ['%3']}\n", group.name,
                        group.needs.join(", "), mapped(group.roots, &Root::text).join("', '"));
    return text.toUtf8();
}

spack::SpackHost StackWorld::host() {
    spack::SpackHost host{{"x86_64"}};
    host.modulePrefixes[{"p2"}] = prefixOfModule;
    return host;
}

QList<StackWorld::Node> StackWorld::choicesFor(int package, const Offer& offer) const {
    QList<Node> choices = offer.nodes[package];
    choices.append(Node());
    if (package == lastPackage && m_ageOfExternal)
        choices.append({Node::Kind::External, *m_ageOfExternal});
    constexpr int builds = 2 * 2 * 2;
    for (int i = 0; i < builds; ++i) {
        const Node node{Node::Kind::Built, i % 2, i / 2 % 2 == 1, i / 4 == 1};
        if ((!node.isFast || m_hasVariant[package]) &&
            (!node.hasBuiltCompiler || offer.hasBuiltCompiler))
            choices.append(node);
    }
    return choices;
}

/// Every package links the last package, so a path is never longer than one edge.
bool StackWorld::leadsTo(int from, int to) const {
    return from == to || m_edges[from][to].exists;
}

bool StackWorld::isWellFormed(const Graph& graph, const QList<Root>& roots) const {
    using enum Node::Kind;
    for (int to = 0; to < size; ++to) {
        const Node& need = graph[to];
        const auto reaches = [&](const Root& root) { return leadsTo(root.package, to); };
        if (std::ranges::any_of(roots, reaches) == (need.kind == Absent))
            return false;
        for (int from = 0; from < to; ++from) {
            const Node& node = graph[from];
            const Edge& edge = m_edges[from][to];
            if (node.kind == Absent || !edge.exists)
                continue;
            const bool isAsLinked = need.kind != Built && need.hash == node.linked[to];
            const bool isTooNew =
                need.kind == Built && need.hasBuiltCompiler && !node.hasBuiltCompiler;
            const bool hasVersion = edge.ageByAge[node.age].value_or(need.age) == need.age;
            if (node.kind == Reused ? !isAsLinked : isTooNew || !hasVersion)
                return false;
        }
    }
    return true;
}

bool StackWorld::asksForFast(const Root& root, int package) const {
    if (root.fast == Root::Fast::Propagated)
        return m_hasVariant[package] && leadsTo(root.package, package);
    return root.fast == Root::Fast::On && root.package == package;
}

bool StackWorld::meets(const Graph& graph, const Root& root) const {
    for (int package = 0; package < size; ++package) {
        if (asksForFast(root, package) && !graph[package].isFast)
            return false;
    }
    const Node& node = graph[root.package];
    const bool hasCompiler =
        !root.hasBuiltCompiler ||
        (node.kind != Node::Kind::External && node.hasBuiltCompiler == *root.hasBuiltCompiler);
    return hasCompiler && root.age.value_or(node.age) == node.age &&
           (root.fast != Root::Fast::Off || !node.isFast) &&
           root.ageOfLast.value_or(graph.back().age) == graph.back().age;
}

std::optional<QList<int>> StackWorld::costsOf(const Graph& graph, const QList<Root>& roots) const {
    if (!isWellFormed(graph, roots) ||
        !std::ranges::all_of(roots, [&](const Root& root) { return meets(graph, root); }))
        return std::nullopt;
    QList<int> costs(StackLevelCount);
    QSet<bool> compilers;
    for (int package = 0; package < size; ++package) {
        const Node& node = graph[package];
        const bool isRoot = std::ranges::contains(roots, package, &Root::package);
        if (node.kind != Node::Kind::Built) {
            costs[AgeOfFixedRoots] += isRoot ? node.age : 0;
            costs[VariantsOfFixedRoots] += int(isRoot && node.isFast);
            continue;
        }
        const auto asks = [&](const Root& root) { return asksForFast(root, package); };
        costs[isRoot ? AgeOfBuiltRoots : AgeOfOtherBuilds] += node.age;
        costs[isRoot ? VariantsOfBuiltRoots : VariantsOfOtherBuilds] +=
            int(node.isFast && std::ranges::none_of(roots, asks));
        ++costs[NumberOfBuilds];
        compilers.insert(node.hasBuiltCompiler);
    }
    costs[SecondCompiler] = int(compilers.size() == 2);
    return costs;
}

std::optional<QList<int>> StackWorld::leastCosts(const QList<Root>& roots,
                                                 const Offer& offer) const {
    std::optional<QList<int>> least;
    const std::array choices{choicesFor(0, offer), choicesFor(1, offer), choicesFor(2, offer)};
    for (const auto& [top, middle, bottom] :
         std::views::cartesian_product(choices[0], choices[1], choices[2])) {
        if (const auto costs = costsOf({top, middle, bottom}, roots);
            costs && (!least || *costs < *least))
            least = costs;
    }
    return least;
}

int StackWorld::mostTogether(const QList<Root>& roots, const Offer& offer) const {
    if (leastCosts(roots, offer))
        return int(roots.size());
    int most = 0;
    for (qsizetype leftOut = 0; leftOut < roots.size(); ++leftOut)
        most = std::max(most, mostTogether(roots.first(leftOut) + roots.mid(leftOut + 1), offer));
    return most;
}

} // namespace cairn::test
