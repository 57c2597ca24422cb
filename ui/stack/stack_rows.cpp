#include "ui/stack/stack_rows.h"

#include "core/base/text.h"

#include <QCoreApplication>

#include <ranges>

namespace cairn::ui {
namespace {

struct RowWords {
    Q_DECLARE_TR_FUNCTIONS(StackRows)
};

/// An entry's nodes are those of another text while a new analysis is under way.
QStringList nodesOf(const QList<ResolvedEntry>& resolved, qsizetype place,
                    const StackEntry& entry) {
    return place < resolved.size() && resolved[place].target == entry.target ? resolved[place].nodes
                                                                             : QStringList();
}

/// The name of an easyconfig leaves out the system toolchain. Only a Spack node has a hash.
QString flavourOf(const Node& node) {
    return node.flavour.isEmpty() && node.hash.isEmpty() ? QString("system") : node.flavour;
}

/// By the id of the node.
QHash<QString, QString> newestOfNodes(const QList<Update>& updates) {
    QHash<QString, QString> newest;
    for (const Update& update : updates)
        newest[update.key()] = update.release
                                   ? RowWords::tr("%1 online").arg(update.release->version)
                                   : update.newer.value(0);
    return newest;
}

/// The errors in the stack file, by their offsets.
QMap<qsizetype, QString> errorsIn(const QString& file, const Problems& problems) {
    QMap<qsizetype, QString> errors;
    for (const Problem& problem : problems) {
        if (problem.severity == Severity::Error && problem.location.file == file)
            errors.insert(problem.location.span.begin, problem.message);
    }
    return errors;
}

/// By id, each node that has errors or that needs such a node.
QSet<QString> troubledNodesOf(const Graph& graph) {
    QSet<QString> troubled;
    for (const Node& node : graph.nodes) {
        const auto isTroubled = [&](const Edge& edge) {
            return troubled.contains(graph.nodes[edge.to].id);
        };
        if (node.state == Node::State::Broken || node.state == Node::State::Missing ||
            std::ranges::any_of(node.edges, isTroubled))
            troubled.insert(node.id);
    }
    return troubled;
}

void addHostCells(QList<TableModel::Row>& rows, const QList<StackEntry>& entries,
                  const StackRows::HostColumn& host) {
    const auto statuses = statusesOf(host.planned, host.run ? &*host.run : nullptr);
    for (const auto& [place, row] : std::views::enumerate(rows)) {
        const QStringList ids = nodesOf(host.entries, place, entries[place]);
        const Status status = !ids.isEmpty() && statuses.contains(ids.first())
                                  ? mostPressing(statuses, ids)
                                  : host.otherwise;
        row.cellMarks[static_cast<int>(row.cells.size())] = status.mark;
        row.cells.append(status.text);
    }
}

} // namespace

StackRows::HostColumn StackRows::HostColumn::of(const Builds& builds) {
    HostColumn column{builds.plan() ? builds.plan()->entries : QList<ResolvedEntry>(),
                      builds.lastPlanned(),
                      builds.run() ? std::optional(*builds.run()) : std::nullopt,
                      {Mark::Idle, RowWords::tr("Planning…")}};
    if (builds.host().trouble())
        column.otherwise = {Mark::Error, RowWords::tr("Not connected")};
    else if (!builds.host().host())
        column.otherwise.text = RowWords::tr("Connecting…");
    else if (builds.hasErrors())
        column.otherwise.text = RowWords::tr("Cannot build");
    return column;
}

QList<TableModel::Row> StackRows::make() const {
    QHash<QString, const Node*> nodes;
    for (const qsizetype root : resolution.graph.roots)
        nodes[resolution.graph.nodes[root].id] = &resolution.graph.nodes[root];
    const QHash<QString, QString> newest = newestOfNodes(updates);
    const auto errors = errorsIn(stackFile, resolution.problems);
    const QSet<QString> troubled = troubledNodesOf(resolution.graph);

    QList<TableModel::Row> rows;
    for (const auto& [place, entry] : std::views::enumerate(entries)) {
        TableModel::Row& row =
            rows.emplace_back(QString::number(place), std::nullopt,
                              QStringList{entry.target, {}, {}, {}}, entry.target);
        const QStringList ids = nodesOf(resolution.entries, place, entry);
        if (const Node* node = ids.size() == 1 ? nodes.value(ids.first()) : nullptr)
            row.cells = {node->name, node->version, flavourOf(*node), newest.value(node->id)};
        const auto error = errors.lowerBound(entry.location.span.begin);
        if (error != errors.end() && error.key() < entry.location.span.end)
            row.tip = *error;
        else if (troubled.contains(ids.value(0)))
            row.tip = RowWords::tr("This recipe, or one that it needs, has errors.");
        if (row.tip != entry.target)
            row.mark = Mark::Error;
    }
    for (const HostColumn& host : hosts)
        addHostCells(rows, entries, host);

    for (const QString& word : filter.split(' ', Qt::SkipEmptyParts))
        rows.removeIf([&](const TableModel::Row& row) {
            return row.cells.filter(word, Qt::CaseInsensitive).isEmpty();
        });
    if (sortColumn >= 0)
        std::ranges::stable_sort(rows, [&](const TableModel::Row& a, const TableModel::Row& b) {
            const QString first = a.cells.value(sortColumn).toLower();
            const QString second = b.cells.value(sortColumn).toLower();
            return order == Qt::AscendingOrder ? naturallyBefore(first, second)
                                               : naturallyBefore(second, first);
        });
    return rows;
}

} // namespace cairn::ui
