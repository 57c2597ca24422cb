#pragma once

#include <QList>
#include <QSet>
#include <QString>

#include <array>
#include <bitset>
#include <functional>
#include <random>
#include <unordered_set>

namespace cairn::test {

/// A random repository of four packages, p0 to p3, and a random spec for p0. It is small enough
/// that every graph can be tried, and it shares no code with the solver.
///
/// Each rule and each wish has a name, such as "conflict p1:7" for line 7, or "wish p2 +a".
class ToyWorld {
public:
    static constexpr int size = 4;

    explicit ToyWorld(unsigned seed);

    QByteArray bodyOf(int package) const { return m_bodies[package].join('\n'); }
    const QString& spec() const { return m_spec; }

    /// All the rules, and the wishes of the spec.
    const QSet<QString>& assumptions() const { return m_assumptions; }

    /// Besides the premises, the names may be "try p0 @2", "try p0 +a" and the like.
    bool isPossible(const QSet<QString>& names) const;

private:
    static constexpr int virtualApi = size;

    struct Graph {
        std::array<int, size> versions;
        std::array<int, size> switches;
        std::array<bool, size> present;
        int links;    ///< A bit for each of m_links that is used.
        int provider; ///< 0 for none.
    };

    using Test = std::function<bool(const Graph&)>;
    using Names = std::bitset<128>;

    struct Condition {
        QByteArray text;
        Test holds;
    };

    int below(int limit) { return static_cast<int>(m_random() % limit); }
    static Condition versionIs(int package, int low, int high);
    static Condition switchIs(int package, int which, bool on);
    Condition anyCondition(int package);
    QString addLine(int package, const QByteArray& line);
    void addAssumption(const QString& name, const Test& holds);
    void addPackage(int package);
    void addLink(int from, int to);
    void addConstraints(int package);
    void tryEveryGraph();
    void note(Graph graph);

    std::mt19937 m_random;
    std::array<QByteArrayList, size> m_bodies;
    QString m_spec;
    QList<std::pair<int, int>> m_links;
    QSet<QString> m_assumptions;
    QList<std::pair<QString, Test>> m_tests;
    std::unordered_set<Names> m_broken; ///< For each graph, the tests that it fails.
};

} // namespace cairn::test
