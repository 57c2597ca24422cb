#pragma once

#include "core/model/recipe.h"

#include <QList>
#include <QMap>

#include <optional>

namespace cairn {

struct Edge {
    enum class Kind { Run, Build, Toolchain };

    qsizetype to; ///< An index into Graph::nodes.
    Kind kind = Kind::Run;
    bool inConflict = false; ///< It is on the way to one of two nodes that exclude each other.

    bool isForRunning() const { return kind != Kind::Build; }
    bool operator==(const Edge&) const = default;
};

struct Node {
    enum class State {
        Resolved,
        Broken,   ///< Its recipe has errors.
        Missing,  ///< Something depends on it, and there is no recipe.
        External, ///< The host provides it.
    };

    QString id; ///< Unique in the graph, which the name is not.
    QString name;
    QString version;
    QString flavour;
    QString module;
    std::optional<RecipeFile> file;
    State state = State::Resolved;
    QList<Edge> edges;
    QJsonObject details;  ///< What only its ecosystem has, as `cairn resolve --json` prints it.
    QJsonObject concrete; ///< What else its ecosystem needs to build it. It is not printed.
    QString level;        ///< In a hierarchy of modules, the folder that `module` starts with.
    QMap<QString, QString> buildOptions; ///< From the entry of a stack that first leads to it.
    bool isInstalled = false; ///< It is external because it has a module, and no recipe any more.

    /// The name that loads it, once its level is in view.
    QString moduleInLevel() const {
        return level.isEmpty() ? module : module.mid(level.size() + 1);
    }

    bool operator==(const Node&) const = default;
};

/// A node comes after all of its dependencies. The edge that would close a cycle is left out.
struct Graph {
    QList<Node> nodes;
    QList<qsizetype> roots;

    bool operator==(const Graph&) const = default;
};

/// Of the nodes that have one.
QList<RecipeFile> recipeFilesOf(const Graph& graph);

QString nameOf(Edge::Kind kind);
QString nameOf(Node::State state);

} // namespace cairn
