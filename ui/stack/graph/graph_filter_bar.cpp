#include "ui/stack/graph/graph_filter_bar.h"

#include "ui/shared/look.h"

#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace cairn::ui {

GraphFilterBar::GraphFilterBar(Workspace& workspace, Builds& builds)
    : search(new QLineEdit),
      find(new QAction(tr("&Find in the Graph"), this)),
      fold(setting("fold", tr("Fold the &Toolchain"), true)),
      asTree(setting("asTree", tr("As a T&ree"), false)),
      exportPicture(new QAction(tr("E&xport the Graph…"), this)),
      declaration(new QAction(tr("Go to the &Line That Asks for This"), this)),
      impact(new QAction(tr("What in the Catal&og Depends on This?"), this)),
      compare(new CompareMenu(workspace, builds, this)),
      m_workspace(workspace),
      m_builds(setting("buildDependencies", tr("&Build Dependencies"), true)),
      m_implied(setting("impliedArrows", tr("&Arrows That Others Imply"), false)),
      m_everything(new QAction(tr("W&hole graph"), this)) {
    search->setAccessibleName(tr("Find in the graph"));
    search->setPlaceholderText(search->accessibleName());
    search->setClearButtonEnabled(true);
    addWidget(search);
    find->setShortcut(tr("Ctrl+Shift+G"));
    exportPicture->setObjectName("exportGraph");

    using enum GraphFilter::Focus;
    // The buttons are aligned to the right, so the one that comes and goes is the first.
    addQuestion("conflicts", Conflicts, tr("&Conflict"), tr("Ctrl+7"),
                tr("Show both paths of each conflict"));
    addQuestion("why", Paths, tr("&Why here?"), tr("Ctrl+1"),
                tr("Show how the entries lead to the selected node"));
    addQuestion("dependents", Dependents, tr("Nee&ded by"), tr("Ctrl+2"),
                tr("Show all that needs the selected node"));
    addQuestion("neighbours", Neighbours, tr("&Neighbours"), tr("Ctrl+3"),
                tr("Show the direct dependencies and dependents of the selected node"));
    m_questions[Conflicts]->setVisible(false);
    declaration->setObjectName("declaration");
    declaration->setShortcut(tr("Ctrl+5"));
    impact->setObjectName("catalogImpact");
    impact->setShortcut(tr("Ctrl+6"));
    addAction(m_everything);
    m_everything->setObjectName("everything");
    m_everything->setShortcut(tr("Ctrl+4"));
    connect(m_everything, &QAction::triggered, this, [this] { ask(None); });

    auto* more = new QMenu(this);
    more->addActions(settings());
    more->addSeparator();
    more->addAction(exportPicture);
    addSeparator();
    addMenuButton(tr("Compare"), compare);
    addMenuButton(tr("Show"), more);

    connect(compare, &CompareMenu::chosen, this, &GraphFilterBar::compareWith);
    connect(&workspace, &Workspace::selectionChanged, this, &GraphFilterBar::refresh);
    connect(&workspace, &Workspace::graphChanged, this, &GraphFilterBar::refresh);
    refresh();
}

void GraphFilterBar::addMenuButton(const QString& text, QMenu* menu) {
    QToolButton* button = textButton(text);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(menu);
    addWidget(button);
}

void GraphFilterBar::compareWith(const CompareMenu::Baseline& baseline) {
    startAfresh();
    m_baseline = baseline;
    refresh();
    emit changed();
}

GraphFilter GraphFilterBar::filter() const {
    const bool drawn = !asTree->isChecked();
    return {.focus = m_focus,
            .node = m_node,
            .runOnly = m_buildsChosen && !m_builds->isChecked(),
            .foldsToolchain = drawn && fold->isChecked(),
            .hidesImplied = drawn && !m_implied->isChecked(),
            .runOnlyIfLarge = drawn && !m_buildsChosen};
}

QList<QAction*> GraphFilterBar::questions() const {
    using enum GraphFilter::Focus;
    return {m_questions[Paths],
            m_questions[Dependents],
            m_questions[Neighbours],
            m_everything,
            declaration,
            impact,
            m_questions[Conflicts]};
}

void GraphFilterBar::startAfresh() {
    m_focus = GraphFilter::Focus::None;
    m_baseline.reset();
    search->clear(); // It would dim the answer.
    refresh();
}

void GraphFilterBar::describe(const FilteredGraph& shown) {
    if (!shown.isFocused)
        m_focus = GraphFilter::Focus::None;
    if (!m_buildsChosen)
        m_builds->setChecked(!shown.isRunOnly);
    m_questions[GraphFilter::Focus::Conflicts]->setVisible(shown.hasConflicts);
    refresh();
}

QAction* GraphFilterBar::setting(const char* name, const QString& text, bool on) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setCheckable(true);
    action->setChecked(on);
    connect(action, &QAction::triggered, this, [this, action] {
        m_buildsChosen = m_buildsChosen || action == m_builds;
        refresh();
        emit changed();
    });
    return action;
}

void GraphFilterBar::addQuestion(const char* name, GraphFilter::Focus focus, const QString& text,
                                 const QString& keys, const QString& tip) {
    QAction* action = addAction(text, keys);
    action->setObjectName(name);
    action->setToolTip(tip);
    action->setCheckable(true);
    connect(action, &QAction::triggered, this,
            [this, focus](bool on) { ask(on ? focus : GraphFilter::Focus::None); });
    m_questions.insert(focus, action);
}

void GraphFilterBar::ask(GraphFilter::Focus focus) {
    startAfresh();
    m_focus = focus;
    m_node = m_workspace.selectedNode();
    if (focus != GraphFilter::Focus::None && m_buildsChosen && !m_builds->isChecked() &&
        FilteredGraph::of(m_workspace.resolution().graph, {}).buildOnly.contains(m_node))
        m_builds->setChecked(true); // Without them, there would be no answer.
    refresh();
    emit changed();
}

/// A question is pressed only while its own node is selected, so it can be asked of the next.
void GraphFilterBar::refresh() {
    const QString selected = m_workspace.selectedNode();
    for (const auto& [focus, action] : m_questions.asKeyValueRange()) {
        const bool ofNoNode = focus == GraphFilter::Focus::Conflicts;
        action->setEnabled(ofNoNode || !selected.isEmpty());
        action->setChecked(focus == m_focus && (ofNoNode || selected == m_node));
    }
    m_everything->setEnabled(m_focus != GraphFilter::Focus::None || m_baseline);
    declaration->setEnabled(!selected.isEmpty());
    impact->setEnabled(m_workspace.selection() != nullptr);
    for (QAction* action : {fold, m_implied})
        action->setEnabled(!asTree->isChecked());
}

} // namespace cairn::ui
