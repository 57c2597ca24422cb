#pragma once

#include "core/graph/lens.h"
#include "core/workspace/workspace.h"

#include <QToolBar>

class QLineEdit;

namespace cairn::ui {

/// The controls above the graph: what to find, which question to ask, and what to leave out.
class LensBar : public QToolBar {
    Q_OBJECT

public:
    explicit LensBar(Workspace& workspace);

    QLineEdit* const search;
    QAction* const find;
    QAction* const fold;
    QAction* const asTree;
    QAction* const exportPicture;

    Lens lens() const;

    /// The questions about the selected node, and the way back from them.
    QList<QAction*> questions() const;
    QList<QAction*> settings() const { return {fold, m_builds, m_implied, asTree}; }

    /// Ends the focus with no signal.
    void dropFocus();

signals:
    void changed();

private:
    QAction* setting(const char* name, const QString& text, bool on);
    void addQuestion(const char* name, Lens::Focus focus, const QString& brief, const QString& text,
                     const QString& keys);
    void ask(Lens::Focus focus);
    void refresh();

    Workspace& m_workspace;
    QAction* const m_builds;
    QAction* const m_implied;
    QAction* const m_everything;
    QMap<Lens::Focus, QAction*> m_questions;
    Lens::Focus m_focus = Lens::Focus::None;
    QString m_node;
};

} // namespace cairn::ui
