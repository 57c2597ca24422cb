#include "ui/recipe/editor/assistant.h"

#include "core/workspace/queries/editing.h"
#include "ui/recipe/editor/document_tabs.h"
#include "ui/recipe/editor/editor.h"
#include "ui/recipe/editor/folding.h"
#include "ui/shared/suggestions.h"

#include <QAction>
#include <QToolTip>

namespace cairn::ui {
namespace {

constexpr qsizetype mostCompletions = 300;

} // namespace

Assistant::Assistant(Workspace& workspace, DocumentTabs* tabs)
    : QObject(tabs),
      m_workspace(workspace),
      m_tabs(tabs),
      m_list(new Suggestions(tr("Suggestions"), tabs)) {
    const auto here = [this] { return m_editor->textCursor().position(); };
    addAction("complete", tr("Co&mplete"), {tr("Ctrl+Space")}, [this] { complete(true); });
    addAction("fixHere", tr("Fixes for This &Line"), {tr("Alt+Return"), tr("Ctrl+.")},
              [this] { offerFixes(); });
    addAction("explain", tr("&What Is This?"), {tr("F1")}, [=, this] {
        explain(here(), m_editor->viewport()->mapToGlobal(m_editor->cursorRect().center()));
    });
    addAction("follow", tr("&Go to the Dependency or Patch"), {tr("F2")},
              [=, this] { follow(here()); });
    addAction("foldHere", tr("F&old or Unfold"), {tr("Ctrl+[")}, [this] {
        if (const QTextBlock line = foldAround(m_editor->textCursor().block()); line.isValid())
            m_editor->toggleFold(line);
    });
    connect(m_list, &Suggestions::chosen, this, [this](int row) {
        const TextEdit edit = m_choices[row].edit;
        Document& document = m_editor->source();
        document.apply({edit});
        m_editor->moveTo(document.map().positionOf(edit.span.begin + edit.replacement.size()));
        if (edit.replacement.endsWith('\'') || edit.replacement.endsWith('"'))
            complete(false);
    });
    connect(tabs, &QTabWidget::currentChanged, this, &Assistant::attach);
    attach();
}

void Assistant::addAction(const char* name, const QString& text, const QList<QKeySequence>& keys,
                          const std::function<void()>& act) {
    QAction* action = m_actions.emplace_back(new QAction(text, this));
    action->setObjectName(name);
    action->setShortcuts(keys);
    connect(action, &QAction::triggered, this, act);
}

void Assistant::attach() {
    dismiss();
    m_explaining.cancel();
    if (m_editor) {
        m_editor->disconnect(this);
        m_editor->viewport()->removeEventFilter(this);
    }
    m_editor = m_tabs->currentEditor();
    for (QAction* action : std::as_const(m_actions))
        action->setEnabled(m_editor != nullptr);
    if (!m_editor)
        return;
    m_editor->viewport()->installEventFilter(this);
    // The edits on offer are to one text, so any change ends the offer.
    connect(m_editor, &Editor::cursorPositionChanged, this, &Assistant::dismiss);
    connect(m_editor, &Editor::textChanged, this, &Assistant::dismiss);
    connect(m_editor, &Editor::typed, this, [this] { complete(false); });
}

void Assistant::dismiss() {
    m_completing.cancel();
    m_list->lapse();
}

Cursor Assistant::cursorAt(int position) const {
    return {m_editor->source().file(), m_editor->source().map().offsetOf(position)};
}

void Assistant::offer(const QList<Completion>& choices) {
    m_choices = choices;
    m_list->offer(mapped(choices,
                         [](const Completion& c) {
                             return TableModel::Row{c.label, {}, {c.label, c.detail}};
                         }),
                  m_editor, m_editor->cursorRect().translated(m_editor->viewport()->pos()));
}

void Assistant::complete(bool asked) {
    m_completing.run([this, asked, make = m_workspace.snapshotMaker(),
                      cursor = cursorAt(m_editor->textCursor().position())](
                         const Background::Turn& turn) {
        turn.publish(
            [this, asked,
             found = completionsAt(make().withStop(turn.stop), cursor).mid(0, mostCompletions)] {
                // Enter after a finished word is a new line.
                const auto isTyped = [&](const Completion& one) {
                    return one.edit.span.of(m_editor->source().bytes()) == one.edit.replacement;
                };
                if (asked && found.isEmpty())
                    emit declined(tr("There is nothing to complete here."));
                else if (asked || std::ranges::none_of(found, isTyped))
                    offer(found);
            });
    });
}

/// A fix may have several edits, which become the one that spans them.
void Assistant::offerFixes() {
    const Document& document = m_editor->source();
    QList<Completion> choices;
    for (const Problem& problem : m_editor->problemsOn(m_editor->textCursor().block())) {
        if (problem.location.file != document.file().id())
            continue;
        for (const Fix& fix : problem.fixes) {
            if (fix.action)
                continue; // It changes no text, so its button is in the Problems pane.
            const QByteArray after = applied(document.bytes(), fix.edits);
            const auto [start, removed, added] = differenceBetween(document.bytes(), after);
            choices.append(
                {fix.title, problem.message, {{start, start + removed}, after.mid(start, added)}});
        }
    }
    if (choices.isEmpty() || !m_workspace.isAnalysed(document))
        return emit declined(tr("There is no fix for this line."));
    offer(choices);
}

void Assistant::ask(int position, const std::function<void(const HoverInfo&)>& take) {
    m_explaining.run([take, make = m_workspace.snapshotMaker(),
                      cursor = cursorAt(position)](const Background::Turn& turn) {
        turn.publish(
            [take, meaning = hoverAt(make().withStop(turn.stop), cursor)] { take(meaning); });
    });
}

void Assistant::explain(int position, QPoint globalPlace) {
    ask(position, [=, this](const HoverInfo& meaning) {
        const QStringList parts = m_editor->messagesAt(position) << meaning.text;
        QToolTip::showText(globalPlace, plainTip(parts.join("\n\n").trimmed()), m_editor);
    });
}

void Assistant::follow(int position) {
    ask(position, [this](const HoverInfo& meaning) {
        if (meaning.target)
            m_tabs->goTo({meaning.target->id()});
        else
            emit declined(tr("No recipe or patch goes by that name."));
    });
}

bool Assistant::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        explain(m_editor->cursorForPosition(help->pos()).position(), help->globalPos());
        return true;
    }
    if (event->type() == QEvent::MouseButtonRelease) {
        const auto* click = static_cast<QMouseEvent*>(event);
        if (click->button() == Qt::LeftButton && click->modifiers() == Qt::ControlModifier)
            follow(m_editor->cursorForPosition(click->pos()).position());
    }
    return false;
}

} // namespace cairn::ui
