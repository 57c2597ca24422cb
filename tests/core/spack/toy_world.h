#pragma once

#include <QList>
#include <QMap>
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

    enum class Kind {
        Plain,
        Externals,  ///< Some packages have externals, and some dependencies are for building only.
        Duplicates, ///< As Externals, but p3 is a build tool that a graph may have twice.
    };

    ToyWorld(unsigned seed, Kind kind);

    QByteArray bodyOf(int package) const { return m_bodies[package].join('\n'); }
    const QByteArray& configuration() const { return m_configuration; }
    const QString& spec() const { return m_spec; }

    /// All the rules, and the wishes of the spec.
    const QSet<QString>& assumptions() const { return m_assumptions; }

    /// Besides the premises, the names may be "try p0 @2", "try p0 +a" and the like.
    bool isPossible(const QSet<QString>& names) const;

    /// Every graph that meets all the assumptions, with its costs in order of importance. A graph
    /// is a sorted list of facts: "A builds with B", "A links B", "B provides api" and "root A".
    /// A node is written as "p1@2+a", or as "external p1@2+a".
    const QMap<QStringList, QList<int>>& solutions() const { return m_solutions; }

private:
    static constexpr int virtualApi = -1;
    static constexpr int tool = size - 1;
    static constexpr int secondTool = size; ///< The index of the second node of p3.
    static constexpr int nowhere = -1;
    static constexpr int mostDependencies = 8;

    struct Node {
        bool present = false;
        int version = 0;
        int switches = 0;
        std::optional<int> external; ///< Its rank among the externals of its package.

        bool isBuilt() const { return present && !external; }
    };

    struct Graph {
        std::array<Node, size + 1> nodes;
        std::array<int, mostDependencies> targets; ///< A node or `nowhere` for each dependency.
        std::array<unsigned, size + 1> linked;     ///< Bits for a node and all that it links.
        int provider;                              ///< 0 for none.
    };

    using Test = std::function<bool(const Graph&)>;
    using Names = std::bitset<128>;

    struct Condition {
        QByteArray text;
        std::function<bool(const Node&)> holds = [](const Node&) { return true; };
    };

    struct Line {
        Condition what;
        Condition when;
        bool buildOnly = false;
    };

    struct Dependency {
        int from;
        int to;
        QList<Line> lines;
    };

    int below(int limit) { return static_cast<int>(m_random() % limit); }
    bool isDuplicable(int package) const { return m_kind == Kind::Duplicates && package == tool; }
    static Condition versionIs(int low, int high);
    static Condition switchIs(int which, bool on);
    static QString textOf(int package, const Node& node);
    Condition anyCondition(int package);
    QString addLine(int package, const QByteArray& line);
    void addAssumption(const QString& name, const Test& holds);
    void addPackage(int package);
    void addRule(int package);
    void addExternals(int package);
    void addDependency(int from, int to);
    void addConstraints(int package);

    void tryNodes(Graph graph, int index);
    void tryEdges(Graph graph, int from, qsizetype dependency);
    bool links(const Graph& graph, qsizetype dependency) const;
    bool unify(Graph& graph) const;
    void note(Graph graph);
    bool isAskedFor(const Graph& graph, int index, const QByteArray& setting) const;
    QList<int> costsOf(const Graph& graph) const;
    QStringList factsOf(const Graph& graph) const;

    std::mt19937 m_random;
    Kind m_kind;
    std::array<QByteArrayList, size> m_bodies;
    QByteArray m_configuration;
    QString m_spec;
    int m_preferredProvider = 2;
    std::array<int, size> m_defaults{};
    std::array<QList<Node>, size> m_externals;
    std::array<QList<Line>, size> m_requirements;
    QList<Dependency> m_dependencies;
    QSet<QString> m_assumptions;
    QList<std::pair<QString, Test>> m_tests;
    Names m_assumed;
    std::unordered_set<Names> m_broken; ///< For each graph, the tests that it fails.
    QMap<QStringList, QList<int>> m_solutions;
};

} // namespace cairn::test
