#pragma once

#include "core/model/recipe.h"

#include <QJsonObject>
#include <QList>
#include <QMap>

#include <optional>
#include <variant>

namespace cairn {

struct Edge {
    enum class Kind { Run, Build, Toolchain };

    qsizetype to; ///< An index into Graph::nodes.
    Kind kind = Kind::Run;
    bool inConflict = false; ///< It is on the way to one of two nodes that exclude each other.

    bool isForRunning() const { return kind != Kind::Build; }
    bool operator==(const Edge&) const = default;
};

/// A switch, or else the values of a variant, sorted and joined by commas.
using VariantValue = std::variant<bool, QString>;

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
    QString level;            ///< In a hierarchy of modules, the folder that `module` starts with.
    bool isInstalled = false; ///< It is external because it has a module, and no recipe any more.

    // Where one recipe can be built in many ways, these two say which build the node is.
    QString hash;
    QMap<QString, VariantValue> variants;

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

/// The recipes of those nodes that have a recipe.
QList<RecipeFile> recipeFilesOf(const Graph& graph);

/// The start of Node::hash, as modules and labels have it.
QString shortHash(const QString& hash);

QJsonValue toJson(const VariantValue& value);
QJsonObject toJson(const QMap<QString, VariantValue>& variants);

QString nameOf(Edge::Kind kind);
QString nameOf(Node::State state);

} // namespace cairn
