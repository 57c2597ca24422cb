#pragma once

#include "core/workspace/state/workspace.h"

class QAction;

namespace cairn::ui {

class DocumentTabs;
class Editor;
class Suggestions;

/// Helps in the editor that is showing: it completes, explains, follows references, offers the
/// fixes of the cursor's line, and folds.
class Assistant : public QObject {
    Q_OBJECT

public:
    Assistant(Workspace& workspace, DocumentTabs* tabs);

    const QList<QAction*>& actions() const { return m_actions; }

signals:
    /// There was nothing to give for what was asked.
    void declined(const QString& words);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addAction(const char* name, const QString& text, const QList<QKeySequence>& keys,
                   const std::function<void()>& act);
    void attach();
    void dismiss();
    Cursor cursorAt(int position) const;
    void complete(bool asked);
    void offerFixes();
    void ask(int position, const std::function<void(const HoverInfo&)>& take);
    void explain(int position, QPoint globalPlace);
    void follow(int position);
    void offer(const QList<Completion>& choices);

    Workspace& m_workspace;
    DocumentTabs* m_tabs;
    QPointer<Editor> m_editor;
    Suggestions* m_list;
    QList<Completion> m_choices;
    QList<QAction*> m_actions;
    Background m_completing{this};
    Background m_explaining{this};
};

} // namespace cairn::ui
