#include "ui/stack/graph/graph_page.h"

#include "core/base/files.h"
#include "core/graph/export.h"
#include "core/graph/paths.h"
#include "ui/shared/look.h"
#include "ui/shared/placeholder.h"
#include "ui/stack/graph/graph_filter_bar.h"
#include "ui/stack/graph/graph_tree.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace cairn::ui {
namespace {

QString questionOf(GraphFilter::Focus focus) {
    switch (focus) {
    case GraphFilter::Focus::Neighbours:
        return GraphPage::tr("Next to %1");
    case GraphFilter::Focus::Paths:
        return GraphPage::tr("Why %1 is here");
    case GraphFilter::Focus::Dependents:
        return GraphPage::tr("What depends on %1");
    case GraphFilter::Focus::Conflicts:
    case GraphFilter::Focus::None:
        break;
    }
    std::unreachable();
}

QSet<QString> idsIn(const FilteredGraph& shown) {
    QSet<QString> ids = shown.folded;
    for (const Node& node : shown.graph.nodes)
        ids.insert(node.id);
    return ids;
}

Result<> save(const Graph& graph, const QString& path) {
    return writeFile(path, path.endsWith(".svg") ? CAIRN_TRY(toSvg(graph)) : toDot(graph));
}

} // namespace

GraphPage::GraphPage(Workspace& workspace, Builds& builds, const QList<QAction*>& nodeActions)
    : m_workspace(workspace),
      m_bar(new GraphFilterBar(workspace, builds)),
      m_view(new GraphView(workspace, builds)),
      m_tree(new GraphTree(workspace, builds)),
      m_forms(new Pages),
      m_placeholder(new Placeholder(m_forms)),
      m_legend(clippedLabel()) {
    for (QWidget* form : std::initializer_list<QWidget*>{m_view, m_tree}) {
        m_forms->addWidget(form);
        form->addActions(nodeActions + m_bar->questions());
        form->setContextMenuPolicy(Qt::ActionsContextMenu);
    }
    setFocusProxy(m_view);
    connectFilter();
    connect(&workspace, &Workspace::graphChanged, this, &GraphPage::redraw);
    connect(&workspace, &Workspace::analysed, this, [this] {
        if (m_bar->baseline())
            redraw();
        else
            showIfEmpty();
    });
    connect(m_view, &GraphView::edgeChosen, this, &GraphPage::goToDeclaration);
    connect(m_view, &GraphView::editWanted, this, &GraphPage::editWanted);
    connect(m_view, &GraphView::nodeChosen, this, &GraphPage::nodeChosen);
    connect(m_tree, &GraphTree::pressed, this, &GraphPage::nodeChosen);
    connect(m_view, &GraphView::failed, this, &GraphPage::failed);
    connect(m_tree, &GraphTree::activated, this, &GraphPage::editWanted);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_bar);
    layout->addWidget(m_placeholder, 1);
    layout->addLayout(makeFoot());
}

void GraphPage::connectFilter() {
    addActions(m_bar->questions() + m_bar->settings());
    addActions({m_bar->compare->menuAction(), m_bar->find, m_bar->exportPicture});
    connect(m_bar->impact, &QAction::triggered, this, &GraphPage::impactWanted);
    connect(m_bar->declaration, &QAction::triggered, this, [this] {
        goToDeclaration(askerOf(m_workspace.selectedNode()), {m_workspace.selectedNode()});
    });
    connect(m_bar, &GraphFilterBar::changed, this, [this] {
        m_view->startAfresh();
        redraw();
        emit wanted();
        if (m_bar->search->hasFocus())
            setFocus();
    });
    connect(m_bar->find, &QAction::triggered, this, [this] {
        emit wanted();
        m_bar->search->setFocus(Qt::ShortcutFocusReason);
    });
    connect(m_bar->search, &QLineEdit::textChanged, this, &GraphPage::markMatches);
    connect(m_bar->search, &QLineEdit::returnPressed, this, &GraphPage::selectNextMatch);
    connect(m_bar->exportPicture, &QAction::triggered, this, &GraphPage::exportPicture);
    connect(m_view, &GraphView::unfoldWanted, m_bar->fold, &QAction::trigger);
    connect(&m_workspace, &Workspace::subjectChanged, this, [this] {
        m_bar->startAfresh();
        if (m_shown.isFocused || m_shown.marks)
            redraw();
    });
}

QLayout* GraphPage::makeFoot() {
    m_legend->setAccessibleName(tr("What the graph shows"));
    m_legend->setForegroundRole(QPalette::PlaceholderText);
    auto* foot = new QHBoxLayout;
    foot->setContentsMargins(8, 1, 2, 1);
    foot->addWidget(m_legend, 1);
    const auto add = [&](const QString& iconName, const QString& text,
                         const QList<QKeySequence>& keys, auto act) {
        auto* action = new QAction(icon(iconName), text, this);
        action->setShortcuts(keys);
        connect(action, &QAction::triggered, m_view, act);
        connect(m_bar->asTree, &QAction::toggled, action, &QAction::setDisabled);
        addAction(action);
        QToolButton* button = iconButton(iconName, text);
        button->setDefaultAction(action);
        foot->addWidget(button);
    };
    add("zoom-out", tr("Zoom Out"), {QKeySequence::ZoomOut}, [this] { m_view->zoomBy(0.8); });
    add("zoom-in", tr("Zoom In"), {QKeySequence::ZoomIn, tr("Ctrl+=")},
        [this] { m_view->zoomBy(1.25); });
    add("zoom-fit-best", tr("Fit the Graph"), {tr("Ctrl+0")}, [this] { m_view->fit(); });
    return foot;
}

void GraphPage::showComparison(const QString& title, const Comparison& comparison) {
    m_workspace.setSubject(m_workspace.stack());
    m_bar->compareWith({title, [comparison] {
                            return [comparison](const std::stop_token&) { return comparison; };
                        }});
}

QAction* GraphPage::why() const {
    return m_bar->questions().first();
}

void GraphPage::showEvent(QShowEvent* /*event*/) {
    if (m_isStale)
        redraw();
}

void GraphPage::redraw() {
    m_isStale = !isVisible();
    if (m_isStale)
        return m_picturing.cancel();
    m_picturing.run([this, graph = m_workspace.resolution().graph, filter = m_bar->filter(),
                     compare = m_bar->baseline() ? m_bar->baseline()->prepare()
                                                 : nullptr](const Background::Turn& turn) {
        const Result<FilteredGraph> shown =
            compare ? compare(turn.stop).transform(qOverload<const Comparison&>(FilteredGraph::of))
                    : FilteredGraph::of(graph, filter);
        turn.publish([this, filter, shown] {
            if (shown)
                return display(*shown, filter);
            m_bar->startAfresh();
            redraw();
            emit failed(shown.error());
        });
    });
}

void GraphPage::showIfEmpty() {
    if (m_shown.marks && m_bar->baseline())
        m_placeholder->setMessage(m_shown.marks->isEmpty()
                                      ? tr("Nothing differs from %1.").arg(m_bar->baseline()->title)
                                      : QString());
    else
        m_placeholder->setMessage(
            m_workspace.resolution().graph.nodes.isEmpty() ? tr("The stack is empty.") : QString());
}

void GraphPage::display(const FilteredGraph& shown, const GraphFilter& filter) {
    m_shown = shown;
    m_filter = filter;
    m_bar->describe(shown);
    showIfEmpty();
    const bool asTree = m_bar->asTree->isChecked();
    m_forms->setCurrentIndex(asTree ? 1 : 0);
    setFocusProxy(m_forms->currentWidget());
    m_tree->display(asTree ? m_shown : FilteredGraph());
    if (!asTree)
        m_view->display(m_shown);
    markMatches();
}

QString GraphPage::summary() const {
    if (m_shown.marks && m_bar->baseline()) {
        using enum Comparison::Mark::Kind;
        const auto count = [&](auto kind) {
            return std::ranges::count(*m_shown.marks, kind, &Comparison::Mark::kind);
        };
        return tr("%1 added, %2 removed and %3 changed, against %4.")
            .arg(count(Added))
            .arg(count(Removed))
            .arg(count(Changed))
            .arg(m_bar->baseline()->title);
    }
    if (m_shown.isFocused && m_filter.focus == GraphFilter::Focus::Conflicts)
        return tr("Both paths of each conflict. Click an arrow for its line.");
    const QList<Node>& nodes = m_workspace.resolution().graph.nodes;
    QString text = m_shown.size() < nodes.size()
                       ? tr("%1 of %2 nodes.").arg(m_shown.size()).arg(nodes.size())
                   : nodes.size() == 1 ? tr("1 node.")
                                       : tr("%1 nodes.").arg(nodes.size());
    if (const Node* focus = m_shown.isFocused ? findBy(nodes, &Node::id, m_filter.node) : nullptr)
        text.prepend(questionOf(m_filter.focus).arg(focus->name + ' ' + focus->version) + ": ");
    else if (!m_shown.folded.isEmpty())
        text += ' ' + tr("The pile is the toolchain.");
    if (m_shown.hasConflicts)
        text += ' ' + tr("Thick red arrows lead to a conflict.");
    else if (isHuge(m_shown.graph) && !m_bar->asTree->isChecked())
        text += ' ' + tr("Only the selected one has arrows.");
    else if (!m_shown.buildOnly.isEmpty() && !m_bar->asTree->isChecked())
        text += ' ' + (m_shown.isRunOnly ? tr("Build dependencies are hidden: see Show.")
                                         : tr("Dashes and thin names are for builds only."));
    return text;
}

/// Returns their ids.
QSet<QString> GraphPage::markMatches() {
    const QString word = m_bar->search->text().trimmed();
    const QSet<QString> shownIds = idsIn(m_shown);
    QSet<QString> matches;
    for (const Node& node : m_workspace.resolution().graph.nodes) {
        if (!word.isEmpty() && node.name.contains(word, Qt::CaseInsensitive))
            matches.insert(node.id);
    }
    m_view->markMatches(word.isEmpty() ? std::nullopt : std::optional(matches));
    if (word.isEmpty())
        m_legend->setText(summary());
    else if (matches.isEmpty())
        m_legend->setText(tr("No node has that name."));
    else if (shownIds.contains(matches))
        m_legend->setText(tr("%1 found. Enter goes to the next.").arg(matches.size()));
    else
        m_legend->setText(
            tr("%1 found, %2 out of view. Enter selects the next, and Why here? shows it.")
                .arg(matches.size())
                .arg((matches - shownIds).size()));
    return matches;
}

/// The shortest name comes first, since it is most likely the one that was typed. Of builds with
/// one name, those in view come first.
void GraphPage::selectNextMatch() {
    const QSet<QString> matches = markMatches();
    QList<Node> nodes = filtered(m_workspace.resolution().graph.nodes, [&](const Node& node) {
        return node.file && matches.contains(node.id);
    });
    std::ranges::reverse(nodes);
    const QSet<QString> shownIds = idsIn(m_shown);
    std::ranges::stable_sort(nodes, {}, [&](const Node& node) {
        return std::pair(node.name.size(), !shownIds.contains(node.id));
    });
    const QStringList ids = mapped(nodes, &Node::id);
    if (ids.isEmpty())
        return;
    m_workspace.selectNode(ids[(ids.indexOf(m_workspace.selectedNode()) + 1) % ids.size()]);
    m_view->zoomToSelection();
    emit nodeChosen();
}

QString GraphPage::askerOf(const QString& id) const {
    if (m_bar->asTree->isChecked())
        return m_tree->asker();
    const Graph& graph = m_workspace.resolution().graph;
    const QList<qsizetype> path = pathFromRoots(graph, mapped(graph.nodes, &Node::id).indexOf(id));
    return path.size() > 1 ? graph.nodes[path[path.size() - 2]].id : QString();
}

/// With nothing above it, a node is asked for by the stack.
void GraphPage::goToDeclaration(const QString& from, const QStringList& to) {
    const QList<Node>& nodes = m_workspace.resolution().graph.nodes;
    const Node* asker = findBy(nodes, &Node::id, from);
    if (from.isEmpty() && m_workspace.selection()) {
        if (const auto* entry = findBy(m_workspace.stackEntries(), &StackEntry::file,
                                       m_workspace.selection()->file()))
            emit placeChosen(entry->location);
    }
    const Edge* edge =
        asker && asker->file
            ? findBy(
                  asker->edges, [&](const Edge& one) { return to.contains(nodes[one.to].id); },
                  true)
            : nullptr;
    if (!edge)
        return;
    m_locating.run([this, analysis = m_workspace.analysis(), parent = *asker,
                    child = nodes[edge->to]](const Background::Turn& turn) {
        const Location place = analysis->declarationOf(parent, child, turn.stop);
        turn.publish([this, place] { emit placeChosen(place); });
    });
}

void GraphPage::exportPicture() {
    QFileDialog dialog(this, tr("Export the Graph"), "graph.svg",
                       tr("A picture, or Graphviz's language (*.svg *.dot *.gv)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("svg");
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QString path = dialog.selectedFiles().first();
    m_exporting.run([this, path, graph = m_shown.graph](const Background::Turn& turn) {
        if (const Result<> saved = save(graph, path); !saved)
            turn.publish([this, saved] { emit failed(saved.error()); });
    });
}

} // namespace cairn::ui
