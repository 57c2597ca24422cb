#pragma once

#include "core/graph/filter.h"
#include "ui/stack/graph/compare_menu.h"

#include <QToolBar>

class QLineEdit;

namespace cairn::ui {

/// The controls above the graph: what to find, which question to ask, and what to leave out.
class GraphFilterBar : public QToolBar {
    Q_OBJECT

public:
    GraphFilterBar(Workspace& workspace, Builds& builds);

    QLineEdit* const search;
    QAction* const find;
    QAction* const fold;
    QAction* const asTree;
    QAction* const exportPicture;
    QAction* const declaration;
    QAction* const impact;
    CompareMenu* const compare;

    GraphFilter filter() const;

    /// While there is a baseline, the graph is compared with it, and the filter is not used.
    const std::optional<CompareMenu::Baseline>& baseline() const { return m_baseline; }
    void compareWith(const CompareMenu::Baseline& baseline);

    /// The questions about the selected node, and the way back from them.
    QList<QAction*> questions() const;
    QList<QAction*> settings() const { return {fold, m_builds, m_implied, asTree}; }

    /// startAfresh() forgets what was asked, and describe() shows the result of the filter. Neither
    /// function emits changed().
    void startAfresh();
    void describe(const FilteredGraph& shown);

signals:
    void changed();

private:
    QAction* setting(const char* name, const QString& text, bool on);
    void addQuestion(const char* name, GraphFilter::Focus focus, const QString& text,
                     const QString& keys, const QString& tip);
    void addMenuButton(const QString& text, QMenu* menu);
    void ask(GraphFilter::Focus focus);
    void refresh();

    Workspace& m_workspace;
    QAction* const m_builds;
    QAction* const m_implied;
    QAction* const m_everything;
    QMap<GraphFilter::Focus, QAction*> m_questions;
    GraphFilter::Focus m_focus = GraphFilter::Focus::None;
    QString m_node;
    std::optional<CompareMenu::Baseline> m_baseline;
    bool m_buildsChosen = false; ///< Until then, the size of the graph decides.
};

} // namespace cairn::ui
