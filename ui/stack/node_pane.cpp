#include "ui/stack/node_pane.h"

#include "ui/shared/arrange.h"
#include "ui/shared/form/form_view.h"
#include "ui/shared/offer_bar.h"
#include "ui/shared/placeholder.h"
#include "ui/shared/recipe_header.h"
#include "ui/shared/status.h"

#include <QAction>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace cairn::ui {

NodePane::NodePane(Workspace& workspace, Builds& builds, const StackSettings& settings,
                   const QList<QAction*>& buttons, QAction* addToStack)
    : m_workspace(workspace),
      m_builds(builds),
      m_settings(settings),
      m_addToStack(addToStack),
      m_state(clippedLabel()),
      m_outside(new OfferBar(tr("About the selection"))),
      m_upgradeRow(makeUpgradeRow()) {
    auto* form = new FormView(workspace, OptionGroup::Scope::Stack);
    form->followSelection();
    connect(form, &FormView::toolchainWanted, this, &NodePane::toolchainWanted);
    connect(form, &FormView::placeChosen, this, &NodePane::placeChosen);
    m_state->setAccessibleName(tr("State of the node"));
    m_state->setContentsMargins(gap, 0, gap, 0);
    const auto asButton = [](QAction* action) -> QWidget* { return actionButton(action); };
    m_placeholder = new Placeholder(
        column({new RecipeHeader(workspace), m_state, bar(mapped(buttons, asButton) << nullptr),
                m_upgradeRow, m_outside, form},
               form));
    fill(this, {m_placeholder}, m_placeholder);
    for (const auto news : {&Workspace::formChanged, &Workspace::settled})
        connect(&workspace, news, this, &NodePane::refresh);
    for (const auto news : {&Builds::planChanged, &Builds::runChanged})
        connect(&builds, news, this, &NodePane::showState);
    connect(&settings, &StackSettings::changed, this, &NodePane::refresh);
    refresh();
}

QWidget* NodePane::makeUpgradeRow() {
    auto* version = new QLineEdit;
    version->setAccessibleName(tr("Version to upgrade to"));
    version->setPlaceholderText(tr("Newest version that works"));
    auto* button = new QPushButton(tr("Upgrade…"));
    button->setToolTip(tr("Moves this software to the version throughout the stack."));
    connect(version, &QLineEdit::returnPressed, button, &QPushButton::click);
    connect(&m_workspace, &Workspace::selectionChanged, version, &QLineEdit::clear);
    connect(button, &QPushButton::clicked, this, [this, version] {
        if (const Node* node = selectedNode())
            emit upgradeWanted(node->name, version->text().trimmed());
    });
    return bar({version, button}, version);
}

const Node* NodePane::selectedNode() const {
    return findBy(m_workspace.resolution().graph.nodes, &Node::id, m_workspace.selectedNode());
}

void NodePane::showEvent(QShowEvent* /*event*/) {
    showState();
}

void NodePane::refresh() {
    m_placeholder->setMessage(m_workspace.selection() ? QString()
                                                      : tr("Select an entry to see its choices."));
    showState();
    if (!m_workspace.selectedNode().isEmpty())
        m_outside->hide();
    else if (m_workspace.stack() && !m_workspace.isBusy())
        offerWayIn();
}

void NodePane::showState() {
    if (!isVisible())
        return;
    const Node* node = selectedNode();
    m_upgradeRow->setVisible(node != nullptr);
    QString text;
    if (node) {
        const QString state = statusesOf(Graph{{*node}, {}}, m_builds).value(node->id).text;
        text = (node->version + ' ' + node->flavour).trimmed();
        if (!state.isEmpty())
            text.prepend((text.isEmpty() ? tr("%1 on %2") : tr("%1 on %2: "))
                             .arg(state, m_builds.host().name()));
    }
    m_state->setText(text);
    m_state->setToolTip(plainTip(text));
}

/// For a recipe that is not in the graph.
void NodePane::offerWayIn() {
    const QString software = m_workspace.selectedRecipe().value_or(Recipe()).name;
    const Option* fromHost = m_settings.leavingToHost(software);
    if (!fromHost)
        return m_outside->offer(tr("The stack does not build it."),
                                {{tr("Add It"), [this] { m_addToStack->trigger(); }}});
    const auto takeBack = [this, key = fromHost->key] {
        m_workspace.setOption(m_workspace.stack(), key, {});
    };
    m_outside->offer(tr("The stack takes it from the host. %1").arg(fromHost->help).trimmed(),
                     {{tr("Build It Instead"), takeBack}});
}

} // namespace cairn::ui
