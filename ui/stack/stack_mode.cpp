#include "ui/stack/stack_mode.h"

#include "ui/shared/arrange.h"
#include "ui/shared/form/form_view.h"
#include "ui/shared/look.h"
#include "ui/shared/offer_bar.h"
#include "ui/shared/setting_sources.h"
#include "ui/stack/change_summary.h"
#include "ui/stack/external_dialog.h"
#include "ui/stack/graph/graph_page.h"
#include "ui/stack/node_pane.h"
#include "ui/stack/stack_table.h"
#include "ui/stack/updates_page.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace cairn::ui {

StackMode::StackMode(Workspace& workspace, TickedHosts& hosts, GitActions& git,
                     const Borrowed& borrowed)
    : showTable(makeSwitch("show:table", tr("&Table"), tr("Ctrl+T"))),
      showGraph(makeSwitch("show:graph", tr("&Graph"), tr("Ctrl+G"))),
      showUpdates(makeSwitch("show:updates", tr("&Updates"), tr("Ctrl+U"))),
      showSettings(makeSwitch("show:stackSettings", tr("Stack Se&ttings"), {})),
      useExternal(new QAction(tr("&Use the Host's…"), this)),
      graph(
          new GraphPage(workspace, hosts.chosen(),
                        {borrowed.editRecipe, borrowed.buildNode, borrowed.showLog, useExternal})),
      updates(new StackUpdates(workspace, this)),
      table(
          new StackTable(workspace, hosts, *updates, borrowed.addSoftware,
                         {borrowed.editRecipe, borrowed.buildNode, borrowed.showLog, useExternal})),
      m_workspace(workspace),
      m_builds(hosts.chosen()),
      m_settings(new StackSettings(workspace, m_builds.host(), this)),
      m_settingsForm(new FormView(workspace, OptionGroup::Scope::Stack)),
      m_choices(clippedLabel()),
      m_trial(new OfferBar(tr("What is being tried"))),
      m_updatesPage(new UpdatesPage(workspace, *updates)),
      m_views(new Pages) {
    QWidget* body = split(Qt::Horizontal, makeViews(), 7, makeSidePane(borrowed), 3);
    m_head = makeHead(borrowed);
    addWidget(new WelcomePage(workspace.repositories(), git, borrowed.welcome));
    addWidget(column({m_head, m_trial, rule(), body}, body));

    useExternal->setObjectName("useExternal");
    connect(useExternal, &QAction::triggered, this,
            [this] { (new ExternalDialog(m_workspace, m_builds.host(), this))->open(); });
    for (const auto news : {&Workspace::subjectChanged, &Workspace::formChanged,
                            &Workspace::selectionChanged, &Workspace::graphChanged})
        connect(&workspace, news, this, &StackMode::showSubject);
    connect(&m_builds.host(), &ChosenHost::changed, this, &StackMode::showSubject);
    connect(m_settings, &StackSettings::changed, this, &StackMode::showChoices);
    connect(graph, &GraphPage::editWanted, borrowed.editRecipe, &QAction::trigger);
    connect(table, &StackTable::editWanted, borrowed.editRecipe, &QAction::trigger);
    connect(graph, &GraphPage::placeChosen, this, &StackMode::placeChosen);
    connect(table, &StackTable::placeChosen, this, &StackMode::placeChosen);
    connect(graph, &GraphPage::wanted, this, [this] {
        showGraph->setChecked(true);
        emit wanted();
    });
    showSubject();
}

QAction* StackMode::makeSwitch(const char* name, const QString& text, const QString& keys) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setCheckable(true);
    action->setShortcut(keys);
    connect(action, &QAction::triggered, this, &StackMode::wanted);
    return action;
}

QWidget* StackMode::makeHead(const Borrowed& borrowed) {
    m_choices->setAccessibleName(tr("Choices for the whole stack"));
    QWidget* views =
        bar({actionButton(showTable), actionButton(showGraph), actionButton(showUpdates)});
    views->layout()->setContentsMargins(gap, 0, 0, 0);
    views->layout()->setSpacing(0);
    return bar({actionButton(showSettings), m_choices, actionButton(borrowed.save),
                actionButton(borrowed.addSoftware), views},
               m_choices);
}

QWidget* StackMode::makeViews() {
    table->setObjectName("table");
    graph->setObjectName("graph");
    m_updatesPage->setObjectName("updates");
    m_views->addWidget(table);
    m_views->addWidget(graph);
    m_views->addWidget(m_updatesPage);
    connect(table, &StackTable::upgradeWanted, this, &StackMode::upgradeWanted);
    connect(table, &StackTable::proposed, this, &StackMode::proposed);
    connect(m_updatesPage, &UpdatesPage::upgradeWanted, this, &StackMode::upgradeWanted);
    connect(m_updatesPage, &UpdatesPage::proposed, this, &StackMode::proposed);
    connect(m_updatesPage, &UpdatesPage::placeChosen, this, &StackMode::placeChosen);
    auto* either = new QActionGroup(this);
    showTable->setChecked(true);
    for (QAction* view : {showTable, showGraph, showUpdates})
        either->addAction(view);
    for (const QAction* view : {showGraph, showUpdates})
        connect(view, &QAction::toggled, this, &StackMode::showSubject);
    connect(either, &QActionGroup::triggered, this, [this] { setFocus(); });
    return m_views;
}

QWidget* StackMode::makeSidePane(const Borrowed& borrowed) {
    connect(m_settingsForm, &FormView::toolchainWanted, this, &StackMode::stackToolchainWanted);
    connect(m_settingsForm, &FormView::placeChosen, this, &StackMode::placeChosen);
    QWidget* title = block({heading(tr("Stack settings"), Heading::Title),
                            quietLabel(tr("These hold for every package of the stack."))});
    auto* node =
        new NodePane(m_workspace, m_builds, *m_settings,
                     {borrowed.editRecipe, graph->why(), useExternal}, borrowed.addToStack);
    connect(node, &NodePane::toolchainWanted, this, &StackMode::toolchainWanted);
    connect(node, &NodePane::upgradeWanted, this, &StackMode::upgradeWanted);
    connect(node, &NodePane::placeChosen, this, &StackMode::placeChosen);
    auto* panes = new Pages;
    panes->addWidget(node);
    auto* sources = new SettingSources(m_workspace);
    connect(sources, &SettingSources::placeChosen, this, &StackMode::placeChosen);
    panes->addWidget(column({title, m_settingsForm, sources}, m_settingsForm));
    panes->widget(1)->setObjectName("stackSettings");
    connect(showSettings, &QAction::toggled, panes, &QStackedWidget::setCurrentIndex);
    const auto showNode = [this] { showSettings->setChecked(false); };
    connect(table, &StackTable::entryClicked, this, showNode);
    connect(graph, &GraphPage::nodeChosen, this, showNode);
    // The user has asked for a node. A selection that follows from an edit leaves the settings.
    connect(&m_workspace, &Workspace::selectionChanged, this, [=, this] {
        if (m_views->isAncestorOf(focusWidget()))
            showNode();
    });
    auto* change = new ChangeSummary;
    for (const auto news : {&Workspace::analysed, &Workspace::subjectChanged})
        connect(&m_workspace, news, this, [=, this] { change->display(m_workspace.lastChange()); });
    return column({panes, change}, panes);
}

/// A recipe that is being tried has no table, so its graph is shown.
void StackMode::showSubject() {
    const Document* subject = m_workspace.subject();
    const bool isTrial = subject && subject != m_workspace.stack();
    setCurrentIndex(subject ? 1 : 0);
    if (isTrial || showGraph->isChecked())
        m_views->setCurrentWidget(graph);
    else if (showUpdates->isChecked())
        m_views->setCurrentWidget(m_updatesPage);
    else
        m_views->setCurrentWidget(table);
    setFocusProxy(subject ? m_views->currentWidget() : currentWidget());
    m_head->setVisible(!isTrial);
    showSettings->setEnabled(subject && !isTrial);
    if (isTrial) {
        showSettings->setChecked(false);
        m_trial->offer(
            tr("You are trying %1. Build builds it in place of the stack.")
                .arg(subject->file().title()),
            {{tr("Back to the Stack"), [this] { m_workspace.setSubject(m_workspace.stack()); }}});
    } else {
        m_trial->hide();
    }
    const Node* node =
        findBy(m_workspace.resolution().graph.nodes, &Node::id, m_workspace.selectedNode());
    useExternal->setEnabled(subject && !isTrial && node && node->state != Node::State::External &&
                            m_builds.host().host());
}

void StackMode::showChoices() {
    m_settingsForm->display(m_workspace.stack(), m_settings->form());
    // Besides the first group, the bar has room only for what the user has chosen.
    const Form form = m_settings->form().value_or(Form());
    QStringList choices;
    for (const OptionGroup& group : form) {
        for (const Option& option : group.options) {
            const bool matters = &group == &form.first() || option.chosen || option.removable;
            if (matters && !option.value.isEmpty())
                choices.append(option.label + ": " + option.value);
        }
    }
    m_choices->setText(choices.join("     "));
    m_choices->setToolTip(plainTip(choices.join('\n')));
}

} // namespace cairn::ui
