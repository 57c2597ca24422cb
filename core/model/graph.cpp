#include "core/model/graph.h"

namespace cairn {

QList<RecipeFile> recipeFilesOf(const Graph& graph) {
    QList<RecipeFile> files;
    for (const Node& node : graph.nodes) {
        if (node.file)
            files.append(*node.file);
    }
    return files;
}

QString shortHash(const QString& hash) {
    constexpr qsizetype length = 7;
    return hash.left(length);
}

QJsonValue toJson(const VariantValue& value) {
    return std::visit([](const auto& plain) { return QJsonValue(plain); }, value);
}

QJsonObject toJson(const QMap<QString, VariantValue>& variants) {
    QJsonObject json;
    for (const auto& [name, value] : variants.asKeyValueRange())
        json[name] = toJson(value);
    return json;
}

QString nameOf(Edge::Kind kind) {
    switch (kind) {
    case Edge::Kind::Run:
        return "run";
    case Edge::Kind::Build:
        return "build";
    case Edge::Kind::Toolchain:
        return "toolchain";
    }
    std::unreachable();
}

QString nameOf(Node::State state) {
    switch (state) {
    case Node::State::Resolved:
        return "resolved";
    case Node::State::Broken:
        return "broken";
    case Node::State::Missing:
        return "missing";
    case Node::State::External:
        return "external";
    }
    std::unreachable();
}

} // namespace cairn
