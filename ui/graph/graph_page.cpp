#include "ui/graph/graph_page.h"

#include "core/base/files.h"
#include "core/graph/export.h"
#include "ui/graph/graph_tree.h"
#include "ui/graph/lens_bar.h"
#include "ui/look.h"
#include "ui/placeholder.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace cairn::ui {
namespace {

QString questionOf(Lens::Focus focus) {
    switch (focus) {
    case Lens::Focus::Neighbours:
        return GraphPage::tr("Next to %1");
    case Lens::Focus::Paths:
        return GraphPage::tr("Why %1 is here");
    case Lens::Focus::Dependents:
        return GraphPage::tr("What depends on %1");
    case Lens::Focus::None:
        break;
    }
    std::unreachable();
}

Result<> save(const Graph& graph, const QString& path) {
    return writeFile(path, path.endsWith(".svg") ? CAIRN_TRY(toSvg(graph)) : toDot(graph));
}

} // namespace

GraphPage::GraphPage(Workspace& workspace, Builds& builds)
    : m_workspace(workspace),
      m_bar(new LensBar(workspace)),
      m_view(new GraphView(workspace, builds)),
      m_tree(new GraphTree(workspace, builds)),
      m_forms(new QStackedWidget),
      m_placeholder(new Placeholder(m_forms)),
      m_legend(quietLabel()) {
    for (QWidget* form : std::initializer_list<QWidget*>{m_view, m_tree}) {
        m_forms->addWidget(form);
        form->addActions(m_bar->questions());
        form->setContextMenuPolicy(Qt::ActionsContextMenu);
    }
    setFocusProxy(m_view);
    connectLens();
    connect(&workspace, &Workspace::graphChanged, this, &GraphPage::redraw);
    connect(&workspace, &Workspace::analysed, this, [this] {
        m_placeholder->setMessage(
            m_workspace.resolution().graph.nodes.isEmpty()
                ? tr("The stack is empty. Pick a recipe in Recipes, and add it to the stack.")
                : QString());
    });
    connect(m_view, &GraphView::editWanted, this, &GraphPage::editWanted);
    connect(m_view, &GraphView::failed, this, &GraphPage::failed);
    connect(m_tree, &GraphTree::activated, this, &GraphPage::editWanted);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_bar);
    layout->addWidget(m_placeholder, 1);
    layout->addLayout(makeFoot());
}

void GraphPage::connectLens() {
    addActions(m_bar->questions() + m_bar->settings());
    addActions({m_bar->find, m_bar->exportPicture});
    connect(m_bar, &LensBar::changed, this, [this] {
        m_view->startAfresh();
        redraw();
        emit wanted();
    });
    connect(m_bar->find, &QAction::triggered, this, [this] {
        emit wanted();
        m_bar->search->setFocus(Qt::ShortcutFocusReason);
    });
    connect(m_bar->search, &QLineEdit::textChanged, this, &GraphPage::markMatches);
    connect(m_bar->search, &QLineEdit::returnPressed, this, &GraphPage::selectNextMatch);
    connect(m_bar->exportPicture, &QAction::triggered, this, &GraphPage::exportPicture);
    connect(m_view, &GraphView::unfoldWanted, m_bar->fold, &QAction::toggle);
    connect(&m_workspace, &Workspace::subjectChanged, this, [this] {
        m_bar->dropFocus();
        if (m_picture.isFocused)
            redraw();
    });
}

QLayout* GraphPage::makeFoot() {
    m_legend->setAccessibleName(tr("What the graph shows"));
    m_legend->setWordWrap(false);
    m_legend->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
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

void GraphPage::redraw() {
    m_picturing.run([this, graph = m_workspace.resolution().graph,
                     lens = m_bar->lens()](const Background::Turn& turn) {
        turn.publish([this, lens, picture = Picture::of(graph, lens)] { display(picture, lens); });
    });
}

void GraphPage::display(const Picture& picture, const Lens& lens) {
    m_picture = picture;
    m_lens = lens;
    if (!m_picture.isFocused)
        m_bar->dropFocus();
    const bool asTree = m_bar->asTree->isChecked();
    m_forms->setCurrentIndex(asTree ? 1 : 0);
    setFocusProxy(m_forms->currentWidget());
    m_tree->display(asTree ? m_picture.graph : Graph());
    if (!asTree)
        m_view->display(m_picture);
    markMatches();
}

QString GraphPage::summary() const {
    const QList<Node>& nodes = m_workspace.resolution().graph.nodes;
    QString text = m_picture.size() < nodes.size()
                       ? tr("%1 of %2 nodes.").arg(m_picture.size()).arg(nodes.size())
                   : nodes.size() == 1 ? tr("1 node.")
                                       : tr("%1 nodes.").arg(nodes.size());
    if (const Node* focus = m_picture.isFocused ? findBy(nodes, &Node::id, m_lens.node) : nullptr)
        text.prepend(questionOf(m_lens.focus).arg(focus->name + ' ' + focus->version) + ": ");
    else if (!m_picture.folded.isEmpty())
        text += ' ' + tr("The pile is the toolchain.");
    if (!m_lens.runOnly && !m_picture.buildOnly.isEmpty() && !m_bar->asTree->isChecked())
        text += ' ' + tr("Dashes and thin names are for builds only.");
    return text;
}

/// Returns their ids.
QSet<QString> GraphPage::markMatches() {
    const QString word = m_bar->search->text().trimmed();
    QSet<QString> shown = m_picture.folded;
    for (const Node& node : std::as_const(m_picture.graph.nodes))
        shown.insert(node.id);
    QSet<QString> matches;
    for (const Node& node : m_workspace.resolution().graph.nodes) {
        if (!word.isEmpty() && shown.contains(node.id) &&
            node.name.contains(word, Qt::CaseInsensitive))
            matches.insert(node.id);
    }
    m_view->markMatches(word.isEmpty() ? std::nullopt : std::optional(matches));
    m_legend->setText(word.isEmpty() ? summary()
                      : matches.isEmpty()
                          ? tr("No node in view has that name.")
                          : tr("%1 found. Enter goes to the next.").arg(matches.size()));
    return matches;
}

/// The shortest name comes first, since it is most likely the one that was typed.
void GraphPage::selectNextMatch() {
    const QSet<QString> matches = markMatches();
    QList<Node> nodes = filtered(m_workspace.resolution().graph.nodes, [&](const Node& node) {
        return node.file && matches.contains(node.id);
    });
    std::ranges::reverse(nodes);
    std::ranges::stable_sort(nodes, {}, [](const Node& node) { return node.name.size(); });
    const QStringList ids = mapped(nodes, &Node::id);
    if (!ids.isEmpty())
        m_workspace.selectNode(ids[(ids.indexOf(m_workspace.selectedNode()) + 1) % ids.size()]);
}

void GraphPage::exportPicture() {
    QFileDialog dialog(this, tr("Export the Graph"), "graph.svg",
                       tr("A picture, or Graphviz's language (*.svg *.dot *.gv)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("svg");
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QString path = dialog.selectedFiles().first();
    m_exporting.run([this, path, graph = m_picture.graph](const Background::Turn& turn) {
        if (const Result<> saved = save(graph, path); !saved)
            turn.publish([this, saved] { emit failed(saved.error()); });
    });
}

} // namespace cairn::ui
