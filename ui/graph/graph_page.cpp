#include "ui/graph/graph_page.h"

#include "ui/look.h"
#include "ui/placeholder.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace cairn::ui {

GraphPage::GraphPage(Workspace& workspace, Builds& builds)
    : m_view(new GraphView(workspace, builds)) {
    auto* placeholder = new Placeholder(m_view);
    QLabel* legend = quietLabel();
    legend->setWordWrap(false);
    legend->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    const auto describe = [=, &workspace] {
        const qsizetype count = workspace.resolution().graph.nodes.size();
        placeholder->setMessage(
            count > 0
                ? QString()
                : tr("The stack is empty. Pick a recipe in Recipes, and add it to the stack."));
        const QString size = count == 1 ? tr("1 module") : tr("%1 modules").arg(count);
        legend->setText(count > 1 ? tr("%1. Dashed arrows are for the build only. Arrows that "
                                       "others imply are left out.")
                                        .arg(size)
                                  : size);
    };
    connect(&workspace, &Workspace::analysed, this, describe);

    auto* bottom = new QHBoxLayout;
    bottom->setContentsMargins(8, 1, 2, 1);
    bottom->addWidget(legend, 1);
    const auto add = [&](const QString& iconName, const QString& text,
                         const QList<QKeySequence>& keys, auto act) {
        auto* action = new QAction(icon(iconName), text, this);
        action->setShortcuts(keys);
        connect(action, &QAction::triggered, m_view, act);
        addAction(action);
        QToolButton* button = iconButton(iconName, text);
        button->setDefaultAction(action);
        bottom->addWidget(button);
    };
    add("zoom-out", tr("Zoom Out"), {QKeySequence::ZoomOut}, [this] { m_view->zoomBy(0.8); });
    add("zoom-in", tr("Zoom In"), {QKeySequence::ZoomIn, tr("Ctrl+=")},
        [this] { m_view->zoomBy(1.25); });
    add("zoom-fit-best", tr("Fit the Graph"), {tr("Ctrl+0")}, [this] { m_view->fit(); });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(placeholder, 1);
    layout->addLayout(bottom);
}

} // namespace cairn::ui
