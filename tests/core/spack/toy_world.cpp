#include "tests/core/spack/toy_world.h"

#include "core/base/text.h"

namespace cairn::test {
namespace {

constexpr int firstLine = 3;

int versionsOf(int package) {
    return package < 2 ? 3 : 2;
}

int switchesOf(int package) {
    return package == 0 ? 2 : 1;
}

int packageOfNode(int index) {
    return std::min(index, ToyWorld::size - 1);
}

QByteArray nameOf(int package) {
    return package < 0 ? "api" : 'p' + QByteArray::number(package);
}

} // namespace

ToyWorld::ToyWorld(unsigned seed, Kind kind) : m_random(seed), m_kind(kind) {
    m_configuration = "concretizer: {duplicates: {max_dupes: {p3: 2}}}\npackages:\n";
    for (int package = 0; package < size; ++package)
        addPackage(package);
    addAssumption("provider api", [this](const Graph& graph) {
        for (qsizetype i = 0; i < m_dependencies.size(); ++i) {
            if (m_dependencies[i].to == virtualApi && graph.targets[i] != nowhere)
                return graph.provider != 0;
        }
        return true;
    });
    addConstraints(0);
    addConstraints(1 + below(isDuplicable(tool) ? size - 2 : size - 1));
    if (!isDuplicable(tool))
        m_preferredProvider += below(2);
    m_configuration += compose("  all: {providers: {api: [p%1, p%2]}}\n", m_preferredProvider,
                               m_preferredProvider == 2 ? 3 : 2)
                           .toUtf8();

    const auto addTry = [&](const QString& text, const Condition& condition) {
        m_tests.append({"try p0 " + text,
                        [=](const Graph& graph) { return condition.holds(graph.nodes[0]); }});
    };
    for (int version = 1; version <= versionsOf(0); ++version)
        addTry(compose("@%1", version), versionIs(version, version));
    for (int value = 0; value < 2 * switchesOf(0); ++value) {
        const Condition condition = switchIs(value / 2, value % 2 == 1);
        addTry(condition.text, condition);
    }

    Graph graph{};
    graph.nodes[0].present = true;
    graph.targets.fill(nowhere);
    for (const int provider : {0, 2, 3}) {
        graph.provider = provider;
        if (!isDuplicable(provider))
            tryNodes(graph, 0);
    }
}

ToyWorld::Condition ToyWorld::versionIs(int low, int high) {
    return {compose("@%1:%2", low, high).toUtf8(),
            [=](const Node& node) { return low <= node.version && node.version <= high; }};
}

ToyWorld::Condition ToyWorld::switchIs(int which, bool on) {
    return {QByteArray(on ? "+" : "~") + char('a' + which),
            [=](const Node& node) { return (node.switches >> which & 1) == on; }};
}

QString ToyWorld::textOf(int package, const Node& node) {
    QString text = compose("%1@%2", nameOf(package), node.version);
    for (int which = 0; which < switchesOf(package); ++which)
        text += switchIs(which, (node.switches >> which & 1) == 1).text;
    return text;
}

ToyWorld::Condition ToyWorld::anyCondition(int package) {
    const int low = 1 + below(versionsOf(package));
    const int which = below(switchesOf(package));
    return below(2) == 0 ? versionIs(low, low + below(2)) : switchIs(which, below(2) == 0);
}

QString ToyWorld::addLine(int package, const QByteArray& line) {
    m_bodies[package].append(line);
    return compose("%1:%2", nameOf(package), firstLine + m_bodies[package].size() - 1);
}

void ToyWorld::addAssumption(const QString& name, const Test& holds) {
    m_assumptions.insert(name);
    m_assumed.set(m_tests.size());
    m_tests.append({name, holds});
}

void ToyWorld::addPackage(int package) {
    for (int version = 1; version <= versionsOf(package); ++version)
        addLine(package, "version('" + QByteArray::number(version) + "')");
    for (int which = 0; which < switchesOf(package); ++which) {
        const bool on = below(2) == 0;
        m_defaults[package] |= int(on) << which;
        addLine(package, compose("variant('%1', default=%2)", QString(QChar('a' + which)),
                                 on ? "True" : "False")
                             .toUtf8());
    }
    for (int count = below(isDuplicable(package) ? 2 : 3); count > 0; --count)
        addRule(package);
    if (isDuplicable(package)) {
        addLine(package, "tags = ['build-tools']");
        return;
    }
    if (package > 0 && m_kind != Kind::Plain)
        addExternals(package);
    if (package >= 2) {
        const Condition when = anyCondition(package);
        addLine(package, "provides('api', when='" + when.text + "')");
        addAssumption("provides " + nameOf(package), [=](const Graph& graph) {
            return graph.provider != package || when.holds(graph.nodes[package]);
        });
    }
    for (int other = package + 1; other < size; ++other) {
        if (isDuplicable(other) || below(5) < 3)
            addDependency(package, other);
    }
    if (package < 2 && below(5) < 3)
        addDependency(package, virtualApi);
}

/// Adds a conflict or a requirement. Either binds each build of the package, and no external.
void ToyWorld::addRule(int package) {
    const Condition what = anyCondition(package);
    const Condition when = anyCondition(package);
    const bool required = below(3) == 0;
    if (required)
        m_requirements[package].append({what, when});
    const QString place = addLine(package, (required ? "requires('" : "conflicts('") + what.text +
                                               "', when='" + when.text + "')");
    const auto obeys = [=](const Node& node) {
        return !node.isBuilt() || !when.holds(node) || what.holds(node) == required;
    };
    addAssumption((required ? "requirement " : "conflict ") + place, [=](const Graph& graph) {
        return obeys(graph.nodes[package]) && (package != tool || obeys(graph.nodes[secondTool]));
    });
}

/// The newest external has rank 0. The file lists them in the opposite order.
void ToyWorld::addExternals(int package) {
    QStringList entries;
    for (int version = versionsOf(package); version > 0; --version) {
        if (below(3) > 0)
            continue;
        const Node node{true, version, below(2), static_cast<int>(entries.size())};
        m_externals[package].append(node);
        entries.prepend(compose("{spec: %1, prefix: /usr}", textOf(package, node)));
    }
    if (!entries.isEmpty())
        m_configuration +=
            compose("  %1: {externals: [%2]}\n", nameOf(package), entries.join(", ")).toUtf8();
}

void ToyWorld::addDependency(int from, int to) {
    const qsizetype index = m_dependencies.size();
    const auto used = [=](const Graph& graph) { return graph.targets[index] != nowhere; };
    QList<Line> lines;
    for (int count = 1 + below(2); count > 0; --count) {
        const Line line{to == virtualApi ? Condition() : anyCondition(to),
                        below(4) == 0 ? Condition() : anyCondition(from),
                        m_kind != Kind::Plain && below(4) < (isDuplicable(to) ? 3 : 1)};
        const QString place =
            addLine(from, "depends_on('" + nameOf(to) + line.what.text + "', when='" +
                              line.when.text + (line.buildOnly ? "', type='build')" : "')"));
        const auto applies = [=](const Graph& graph) {
            return graph.nodes[from].isBuilt() && line.when.holds(graph.nodes[from]);
        };
        addAssumption("needs " + place,
                      [=](const Graph& graph) { return !applies(graph) || used(graph); });
        addAssumption("constrains " + place, [=](const Graph& graph) {
            return !applies(graph) || !used(graph) ||
                   line.what.holds(graph.nodes[graph.targets[index]]);
        });
        lines.append(line);
    }
    m_dependencies.append({from, to, lines});
    addAssumption(compose("only %1 %2", nameOf(from), nameOf(to)), [=](const Graph& graph) {
        const auto applies = [&](const Line& line) { return line.when.holds(graph.nodes[from]); };
        return !used(graph) || std::ranges::any_of(lines, applies);
    });
}

/// A `^dependency` must be linked by the root at some depth, or be a direct dependency.
void ToyWorld::addConstraints(int package) {
    if (package > 0 && below(3) == 0)
        return;
    m_spec += (package > 0 ? " ^" : "") + nameOf(package);
    addAssumption("wish " + nameOf(package), [this, package](const Graph& graph) {
        for (qsizetype i = 0; i < m_dependencies.size(); ++i) {
            if (m_dependencies[i].from == 0 && graph.targets[i] == package)
                return true;
        }
        return (graph.linked[0] >> package & 1) == 1;
    });
    const int version = 1 + below(versionsOf(package));
    QList<Condition> possible{versionIs(version, version + 1)};
    for (int which = 0; which < switchesOf(package); ++which)
        possible.append(switchIs(which, below(2) == 0));
    for (const Condition& constraint : std::as_const(possible)) {
        if (below(3) > 0)
            continue;
        m_spec += constraint.text;
        addAssumption(
            compose("wish %1 %2", nameOf(package), constraint.text), [=](const Graph& graph) {
                return graph.nodes[package].present && constraint.holds(graph.nodes[package]);
            });
    }
}

/// Tries every choice for the nodes from `index` on. Edges lead only to later nodes, so the earlier
/// choices have settled whether this node is present.
void ToyWorld::tryNodes(Graph graph, int index) {
    if (index > secondTool)
        return note(graph);
    if (!graph.nodes[index].present)
        return tryNodes(graph, index + 1);
    const int package = packageOfNode(index);
    for (const Node& external : std::as_const(m_externals[package])) {
        graph.nodes[index] = external;
        tryNodes(graph, index + 1);
    }
    for (int version = 1; version <= versionsOf(package); ++version) {
        for (int switches = 0; switches < 1 << switchesOf(package); ++switches) {
            graph.nodes[index] = {true, version, switches};
            tryEdges(graph, index, 0);
        }
    }
}

/// Tries every target, and no target, for each of a node's dependencies from `dependency` on.
void ToyWorld::tryEdges(Graph graph, int from, qsizetype dependency) {
    if (dependency == m_dependencies.size())
        return tryNodes(graph, from + 1);
    tryEdges(graph, from, dependency + 1);
    if (m_dependencies[dependency].from != from)
        return;
    const auto tryTarget = [&](int target) {
        Graph extended = graph;
        extended.targets[dependency] = target;
        extended.nodes[target].present = true;
        tryEdges(extended, from, dependency + 1);
    };
    const int to = m_dependencies[dependency].to;
    tryTarget(to == virtualApi ? graph.provider : to);
    if (isDuplicable(to) && graph.nodes[tool].present)
        tryTarget(secondTool);
}

/// Every edge is for building. It also links if a line that applies says so, or if all lines do.
bool ToyWorld::links(const Graph& graph, qsizetype dependency) const {
    const Dependency& needed = m_dependencies[dependency];
    return std::ranges::none_of(needed.lines, &Line::buildOnly) ||
           std::ranges::any_of(needed.lines, [&](const Line& line) {
               return !line.buildOnly && line.when.holds(graph.nodes[needed.from]);
           });
}

/// Fills in `linked`. Returns false if some build would see both nodes of the tool.
bool ToyWorld::unify(Graph& graph) const {
    constexpr unsigned bothTools = 1U << tool | 1U << secondTool;
    for (int index = secondTool; index >= 0; --index) {
        unsigned seen = 0;
        graph.linked[index] = 1U << index;
        for (qsizetype i = 0; i < m_dependencies.size(); ++i) {
            if (m_dependencies[i].from != index || graph.targets[i] == nowhere)
                continue;
            seen |= graph.linked[graph.targets[i]];
            if (links(graph, i))
                graph.linked[index] |= graph.linked[graph.targets[i]];
        }
        if ((seen & bothTools) == bothTools)
            return false;
    }
    return true;
}

void ToyWorld::note(Graph graph) {
    bool usesApi = false;
    for (qsizetype i = 0; i < m_dependencies.size(); ++i)
        usesApi = usesApi || (m_dependencies[i].to == virtualApi && graph.targets[i] != nowhere);
    if ((graph.provider != 0 && !usesApi) || !unify(graph))
        return;
    Names broken;
    for (qsizetype i = 0; i < m_tests.size(); ++i)
        broken.set(i, !m_tests.at(i).second(graph));
    m_broken.insert(broken);
    if ((broken & m_assumed).any())
        return;
    // Two nodes that are alike have the facts of one node, and cost more.
    const QList<int> costs = costsOf(graph);
    const QStringList facts = factsOf(graph);
    m_solutions[facts] = std::min(costs, m_solutions.value(facts, costs));
}

/// Tells whether the spec, a requirement or a dependent asks a node for a setting such as "+a".
bool ToyWorld::isAskedFor(const Graph& graph, int index, const QByteArray& setting) const {
    const auto asks = [&](const QList<Line>& lines, int owner) {
        return std::ranges::any_of(lines, [&](const Line& line) {
            return line.what.text == setting && line.when.holds(graph.nodes[owner]);
        });
    };
    for (qsizetype i = 0; i < m_dependencies.size(); ++i) {
        if (graph.targets[i] == index && asks(m_dependencies[i].lines, m_dependencies[i].from))
            return true;
    }
    const int package = packageOfNode(index);
    return asks(m_requirements[package], index) ||
           m_assumptions.contains(compose("wish %1 %2", nameOf(package), setting));
}

/// These are the costs of docs/solver.md, less those that are 0 in every toy world.
QList<int> ToyWorld::costsOf(const Graph& graph) const {
    enum Level {
        RootVersion,
        RootVariants,
        Variants,
        ProvidersToBuild,
        VersionsToBuild,
        Builds,
        Duplicates,
        VariantsAtHand,
        ProvidersAtHand,
        VersionsAtHand,
        VersionsOnEdges,
        LevelCount,
    };
    QList<int> costs(LevelCount);
    for (int index = 0; index <= secondTool; ++index) {
        const Node& node = graph.nodes[index];
        const int package = packageOfNode(index);
        const int age = versionsOf(package) - node.version;
        if (node.external) {
            costs[VersionsAtHand] += age;
            costs[VariantsAtHand] += node.switches ^ m_defaults[package];
        }
        if (!node.isBuilt())
            continue;
        ++costs[Builds];
        costs[index == 0 ? RootVersion : VersionsToBuild] += age;
        if (isDuplicable(package))
            costs[VersionsOnEdges] += age * int(std::ranges::count(graph.targets, index));
        for (int which = 0; which < switchesOf(package); ++which) {
            const Condition other = switchIs(which, (m_defaults[package] >> which & 1) == 0);
            if (other.holds(node) && !isAskedFor(graph, index, other.text))
                ++costs[index == 0 ? RootVariants : Variants];
        }
    }
    if (graph.nodes[secondTool].present)
        ++costs[Duplicates];
    if (graph.provider != 0 && graph.provider != m_preferredProvider)
        ++costs[graph.nodes[graph.provider].external ? ProvidersAtHand : ProvidersToBuild];
    return costs;
}

QStringList ToyWorld::factsOf(const Graph& graph) const {
    const auto label = [&](int index) -> QString {
        const Node& node = graph.nodes[index];
        return (node.external ? "external " : "") + textOf(packageOfNode(index), node);
    };
    QStringList facts{"root " + label(0)};
    if (graph.provider != 0)
        facts.append(label(graph.provider) + " provides api");
    for (qsizetype i = 0; i < m_dependencies.size(); ++i) {
        if (graph.targets[i] == nowhere)
            continue;
        facts.append(label(m_dependencies[i].from) + " builds with " + label(graph.targets[i]));
        if (links(graph, i))
            facts.append(label(m_dependencies[i].from) + " links " + label(graph.targets[i]));
    }
    facts.sort();
    facts.removeDuplicates();
    return facts;
}

bool ToyWorld::isPossible(const QSet<QString>& names) const {
    Names wanted;
    for (qsizetype i = 0; i < m_tests.size(); ++i)
        wanted.set(i, names.contains(m_tests[i].first));
    return std::ranges::any_of(m_broken, [&](Names broken) { return (broken & wanted).none(); });
}

} // namespace cairn::test
