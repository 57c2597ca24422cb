#pragma once

#include "core/spack/package/host_tooling.h"

#include <array>
#include <random>

namespace cairn::test {

/// A random site with three compilers, three targets, two systems, a store and some externals. Its
/// packages p0, p1 and p2 have two versions each, and need later ones. It is small enough that
/// every graph can be tried, and it shares no code with the solver.
class SiteWorld {
public:
    static constexpr int size = 3;
    static constexpr std::array targets{"x86_64_v3", "x86_64_v2", "x86_64"};
    static constexpr std::array compilers{"gcc@14", "gcc@4.7", "llvm@18"};

    /// The fields are indexes, and 0 is the preferred choice.
    struct Node {
        enum class Kind { Absent, Built, Stored, External } kind = Kind::Absent;
        int age = 0;
        int target = 0;
        int system = 0;
        int compiler = 0;
        int number = 0;                    ///< A stored node's place among those of its package.
        std::array<int, size> builtWith{}; ///< The numbers of a stored node's dependencies.

        bool isFixed() const { return kind == Kind::Stored || kind == Kind::External; }
    };

    using Graph = std::array<Node, size>;

    explicit SiteWorld(unsigned seed);

    QByteArray bodyOf(int package) const;
    QByteArray configuration() const;
    QString spec() const;
    spack::SpackHost host() const;

    /// Returns the costs in order of importance, or nothing if the graph breaks a rule.
    std::optional<QList<int>> costsOf(const Graph& graph) const;
    std::optional<QList<int>> leastCosts() const;

    bool dependsOn(int from, int to) const { return m_edges[from][to] != Edge::None; }
    bool links(int from, int to) const { return m_edges[from][to] == Edge::Link; }

    /// Returns the stored node with this hash, or the external in this prefix.
    Node fixedNode(int package, const QString& hashOrPrefix) const;

private:
    enum class Edge { None, Build, Link };

    struct Wish {
        bool isNamed = false;
        std::optional<int> age;
        std::optional<int> target;
        std::optional<int> system;
        std::optional<int> compiler;
        std::optional<int> stored;
    };

    int below(int limit) { return static_cast<int>(m_random() % limit); }
    std::optional<int> rarely(int limit);
    static QString nameOfFixed(int package, const Node& node);
    QJsonObject recordOf(int package, const Node& node) const;
    QList<Node> choicesFor(int package) const;
    bool isBound(const Graph& graph, int from, int to) const;
    bool isLinkedByRoot(int package) const;
    bool isWellFormed(const Graph& graph) const;
    bool meets(const Node& node, const Wish& wish) const;
    bool meetsWishes(const Graph& graph) const;
    bool hasFittingCompilers(const Graph& graph) const;

    std::mt19937 m_random;
    std::array<std::array<Edge, size>, size> m_edges{};
    std::array<QList<Node>, size> m_fixed;
    std::array<Wish, size> m_wishes;
    bool m_mixes = true;
    bool m_propagates = false;
    bool m_reuses = true;
};

} // namespace cairn::test
