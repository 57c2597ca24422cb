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

QByteArray nameOf(int package) {
    return package == ToyWorld::size ? "api" : 'p' + QByteArray::number(package);
}

} // namespace

ToyWorld::ToyWorld(unsigned seed) : m_random(seed) {
    for (int package = 0; package < size; ++package)
        addPackage(package);
    addAssumption("provider api", [this](const Graph& graph) {
        for (qsizetype i = 0; i < m_links.size(); ++i) {
            if (m_links[i].second == virtualApi && (graph.links >> i & 1))
                return graph.provider != 0;
        }
        return true;
    });
    addConstraints(0);
    addConstraints(1 + below(size - 1));
    for (int version = 1; version <= versionsOf(0); ++version)
        m_tests.append({compose("try p0 @%1", version), versionIs(0, version, version).holds});
    for (int value = 0; value < 2 * switchesOf(0); ++value) {
        const Condition condition = switchIs(0, value / 2, value % 2 == 1);
        m_tests.append({"try p0 " + condition.text, condition.holds});
    }
    tryEveryGraph();
}

ToyWorld::Condition ToyWorld::versionIs(int package, int low, int high) {
    return {compose("@%1:%2", low, high).toUtf8(), [=](const Graph& graph) {
                return graph.present[package] && low <= graph.versions[package] &&
                       graph.versions[package] <= high;
            }};
}

ToyWorld::Condition ToyWorld::switchIs(int package, int which, bool on) {
    return {QByteArray(on ? "+" : "~") + char('a' + which), [=](const Graph& graph) {
                return graph.present[package] && (graph.switches[package] >> which & 1) == on;
            }};
}

ToyWorld::Condition ToyWorld::anyCondition(int package) {
    const int low = 1 + below(versionsOf(package));
    const int which = below(switchesOf(package));
    return below(2) == 0 ? versionIs(package, low, low + below(2))
                         : switchIs(package, which, below(2) == 0);
}

QString ToyWorld::addLine(int package, const QByteArray& line) {
    m_bodies[package].append(line);
    return compose("%1:%2", nameOf(package), firstLine + m_bodies[package].size() - 1);
}

void ToyWorld::addAssumption(const QString& name, const Test& holds) {
    m_assumptions.insert(name);
    m_tests.append({name, holds});
}

void ToyWorld::addPackage(int package) {
    for (int version = 1; version <= versionsOf(package); ++version)
        addLine(package, "version('" + QByteArray::number(version) + "')");
    for (int which = 0; which < switchesOf(package); ++which)
        addLine(package, compose("variant('%1', default=%2)", QString(QChar('a' + which)),
                                 below(2) == 0 ? "True" : "False")
                             .toUtf8());
    for (int count = below(3); count > 0; --count) {
        const Condition what = anyCondition(package);
        const Condition when = anyCondition(package);
        const bool required = below(3) == 0;
        const QString place = addLine(package, (required ? "requires('" : "conflicts('") +
                                                   what.text + "', when='" + when.text + "')");
        addAssumption((required ? "requirement " : "conflict ") + place, [=](const Graph& graph) {
            return !when.holds(graph) || what.holds(graph) == required;
        });
    }
    if (package >= 2) {
        const Condition when = anyCondition(package);
        addLine(package, "provides('api', when='" + when.text + "')");
        addAssumption("provides " + nameOf(package), [=](const Graph& graph) {
            return graph.provider != package || when.holds(graph);
        });
    }
    for (int other = package + 1; other < (package < 2 ? size + 1 : size); ++other) {
        if (below(5) < 3)
            addLink(package, other);
    }
}

void ToyWorld::addLink(int from, int to) {
    const auto used = [bit = m_links.size()](const Graph& graph) {
        return (graph.links >> bit & 1) == 1;
    };
    m_links.append({from, to});
    const Condition always{{}, [=](const Graph& graph) { return graph.present[from]; }};
    QList<Test> causes;
    for (int count = 1 + below(2); count > 0; --count) {
        const Condition when = below(4) == 0 ? always : anyCondition(from);
        const Condition what = to == virtualApi ? always : anyCondition(to);
        const QString place =
            addLine(from, "depends_on('" + nameOf(to) + what.text + "', when='" + when.text + "')");
        addAssumption("needs " + place,
                      [=](const Graph& graph) { return !when.holds(graph) || used(graph); });
        addAssumption("constrains " + place, [=](const Graph& graph) {
            return !when.holds(graph) || !used(graph) || what.holds(graph);
        });
        causes.append(when.holds);
    }
    addAssumption(compose("only %1 %2", nameOf(from), nameOf(to)), [=](const Graph& graph) {
        return !used(graph) ||
               std::ranges::any_of(causes, [&](const Test& cause) { return cause(graph); });
    });
}

void ToyWorld::addConstraints(int package) {
    if (package > 0 && below(3) == 0)
        return;
    m_spec += (package > 0 ? " ^" : "") + nameOf(package);
    addAssumption("wish " + nameOf(package),
                  [=](const Graph& graph) { return graph.present[package]; });
    const int version = 1 + below(versionsOf(package));
    QList<Condition> possible{versionIs(package, version, version + 1)};
    for (int which = 0; which < switchesOf(package); ++which)
        possible.append(switchIs(package, which, below(2) == 0));
    for (const Condition& constraint : std::as_const(possible)) {
        if (below(3) > 0)
            continue;
        m_spec += constraint.text;
        addAssumption(compose("wish %1 %2", nameOf(package), constraint.text), constraint.holds);
    }
}

void ToyWorld::tryEveryGraph() {
    int count = 3 << m_links.size();
    for (int package = 0; package < size; ++package)
        count *= versionsOf(package) << switchesOf(package);
    for (int number = 0; number < count; ++number) {
        auto next = [rest = number](int base) mutable {
            return std::exchange(rest, rest / base) % base;
        };
        Graph graph{};
        for (int package = 0; package < size; ++package) {
            graph.versions[package] = 1 + next(versionsOf(package));
            graph.switches[package] = next(1 << switchesOf(package));
        }
        graph.provider = std::array{0, 2, 3}[next(3)];
        graph.links = next(1 << m_links.size());
        note(graph);
    }
}

/// Links are in the order of the packages that they start from, and lead only to later ones.
void ToyWorld::note(Graph graph) {
    graph.present[0] = true;
    bool usesApi = false;
    for (qsizetype i = 0; i < m_links.size(); ++i) {
        const auto [from, to] = m_links[i];
        if ((graph.links >> i & 1) == 0)
            continue;
        if (!graph.present[from])
            return;
        usesApi = usesApi || to == virtualApi;
        graph.present[to == virtualApi ? graph.provider : to] = true;
    }
    if (graph.provider != 0 && !usesApi)
        return;
    Names broken;
    for (qsizetype i = 0; i < m_tests.size(); ++i)
        broken.set(i, !m_tests.at(i).second(graph));
    m_broken.insert(broken);
}

bool ToyWorld::isPossible(const QSet<QString>& names) const {
    Names wanted;
    for (qsizetype i = 0; i < m_tests.size(); ++i)
        wanted.set(i, names.contains(m_tests[i].first));
    return std::ranges::any_of(m_broken, [&](Names broken) { return (broken & wanted).none(); });
}

} // namespace cairn::test
