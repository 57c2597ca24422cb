#pragma once

#include "core/spack/package/host_tooling.h"

#include <array>
#include <random>

namespace cairn::test {

/// A random stack of three groups. The group `tools` builds a compiler, and the groups `base` and
/// `apps` have roots among the packages p0, p1 and p2, which link later ones. Each package has two
/// versions, and most have the variant `fast`. The world knows the rules of one solve, is small
/// enough that every graph can be tried, and shares no code with the solver.
class StackWorld {
public:
    static constexpr int size = 3;
    static constexpr const char* prefixOfModule = "/opt/from-module";

    struct Node {
        enum class Kind { Absent, Built, Reused, External } kind = Kind::Absent;
        int age = 0;
        bool isFast = false;
        bool hasBuiltCompiler = false;
        QString hash;                     ///< Only a reused node has one.
        std::array<QString, size> linked; ///< A reused node's dependencies, by their hashes.
    };

    using Graph = std::array<Node, size>;

    /// What earlier groups and rounds have left for a solve.
    struct Offer {
        std::array<QList<Node>, size> nodes;
        bool hasBuiltCompiler = false;
    };

    struct Root {
        enum class Fast { Any, On, Off, Propagated };

        int package = 0;
        std::optional<int> age;
        Fast fast = Fast::Any;
        std::optional<bool> hasBuiltCompiler;
        std::optional<int> ageOfLast; ///< This is a `^p2@VERSION`.

        QString text() const;
        bool operator==(const Root&) const = default;
    };

    struct Group {
        QString name;
        QStringList needs;
        QList<Root> roots;
    };

    explicit StackWorld(unsigned seed);

    QByteArray bodyOf(int package) const;
    QByteArray configuration() const;
    QByteArray stack() const;
    static spack::SpackHost host();

    const QList<Group>& groups() const { return m_groups; }
    bool solvesInRounds() const { return m_solvesInRounds; }

    /// Returns the costs in order of importance, or nothing if the graph breaks a rule.
    std::optional<QList<int>> costsOf(const Graph& graph, const QList<Root>& roots) const;
    std::optional<QList<int>> leastCosts(const QList<Root>& roots, const Offer& offer) const;

    /// Returns how many of these roots one graph can hold.
    int mostTogether(const QList<Root>& roots, const Offer& offer) const;

private:
    struct Edge {
        bool exists = false;
        std::array<std::optional<int>, 2> ageByAge; ///< Each version may need one version.
    };

    int below(int limit) { return static_cast<int>(m_random() % limit); }
    std::optional<int> rarely(int limit);
    QList<Root> randomRoots();
    QList<Node> choicesFor(int package, const Offer& offer) const;
    bool leadsTo(int from, int to) const;
    bool isWellFormed(const Graph& graph, const QList<Root>& roots) const;
    bool meets(const Graph& graph, const Root& root) const;
    bool asksForFast(const Root& root, int package) const;

    std::mt19937 m_random;
    std::array<std::array<Edge, size>, size> m_edges{};
    std::array<bool, size> m_hasVariant{};
    std::optional<int> m_ageOfExternal; ///< p2 may be an external that is given by a module alone.
    QList<Group> m_groups;
    bool m_solvesInRounds = false;
};

} // namespace cairn::test
