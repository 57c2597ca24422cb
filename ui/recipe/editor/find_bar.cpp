#include "ui/recipe/editor/find_bar.h"

#include "ui/recipe/editor/document_tabs.h"
#include "ui/recipe/editor/editor.h"
#include "ui/shared/look.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace cairn::ui {

FindBar::FindBar(DocumentTabs* tabs)
    : find(action("find", tr("Fi&nd and Replace"), {QKeySequence::Find, tr("Ctrl+H")})),
      findNext(action("findNext", tr("Find Ne&xt"), {tr("F3")})),
      findPrevious(action("findPrevious", tr("Find Pre&vious"), {tr("Shift+F3")})),
      m_tabs(tabs),
      m_wanted(new QLineEdit),
      m_replacement(new QLineEdit),
      m_matchCase(new QCheckBox(tr("Case"))),
      m_count(quietLabel()) {
    makeRow();
    connect(find, &QAction::triggered, this, &FindBar::start);
    connect(findNext, &QAction::triggered, this, [this] { step(Step::Next); });
    connect(findPrevious, &QAction::triggered, this, [this] { step(Step::Previous); });
    connect(m_wanted, &QLineEdit::textEdited, this, [this] { step(Step::Stay); });
    connect(m_wanted, &QLineEdit::returnPressed, findNext, &QAction::trigger);
    connect(m_matchCase, &QCheckBox::toggled, this, [this] { step(Step::Stay); });
    connect(tabs, &DocumentTabs::activeDocumentChanged, this, &FindBar::follow);
    hide();
    follow();
}

QAction* FindBar::action(const char* name, const QString& text, const QList<QKeySequence>& keys) {
    auto* made = new QAction(text, this);
    made->setObjectName(name);
    made->setShortcuts(keys);
    return made;
}

void FindBar::makeRow() {
    for (const auto& [field, name] :
         {std::pair{m_wanted, tr("Find")}, std::pair{m_replacement, tr("Replace with")}}) {
        field->setAccessibleName(name);
        field->setPlaceholderText(name);
    }
    m_count->setAccessibleName(tr("Matches"));
    m_count->setWordWrap(false);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 3, 2, 3);
    row->setSpacing(4);
    const auto button = [&](QToolButton* made, auto act) {
        connect(made, &QToolButton::clicked, this, act);
        row->addWidget(made);
    };
    const auto replaceOne = [this] {
        step(Step::Stay);
        replace(filtered(markMatches(), [at = m_editor->textCursor().selectionStart()](
                                            qsizetype start) { return start == at; }));
        step(Step::Stay);
    };
    row->addWidget(m_wanted, 1);
    row->addWidget(m_replacement, 1);
    button(textButton(tr("Replace")), replaceOne);
    button(textButton(tr("Replace All")), [this] { replace(markMatches()); });
    row->addWidget(m_matchCase);
    row->addWidget(m_count);
    button(iconButton("go-up", tr("Previous match")), [this] { step(Step::Previous); });
    button(iconButton("go-down", tr("Next match")), [this] { step(Step::Next); });
    button(iconButton("window-close", tr("Stop finding")), [this] { finish(); });
    connect(m_replacement, &QLineEdit::returnPressed, this, replaceOne);
}

void FindBar::start() {
    const QString selected = m_editor->textCursor().selectedText();
    if (!selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator))
        m_wanted->setText(selected);
    show();
    m_wanted->setFocus();
    m_wanted->selectAll();
    markMatches();
}

void FindBar::finish() {
    if (m_editor) {
        m_editor->setMatches({}, 0);
        m_editor->setFocus();
    }
    hide();
}

void FindBar::follow() {
    Editor* now = m_tabs->currentEditor();
    if (m_editor && m_editor != now)
        m_editor->setMatches({}, 0);
    m_editor = now;
    for (QAction* one : {find, findNext, findPrevious})
        one->setEnabled(now != nullptr);
    if (!now)
        hide();
    else if (!isHidden())
        markMatches();
}

/// Returns where they start.
QList<qsizetype> FindBar::markMatches() {
    const QString& text = m_editor->source().map().text();
    const QString wanted = m_wanted->text();
    const QStringMatcher matcher(wanted, m_matchCase->isChecked() ? Qt::CaseSensitive
                                                                  : Qt::CaseInsensitive);
    QList<qsizetype> starts;
    if (!wanted.isEmpty()) {
        for (qsizetype at = matcher.indexIn(text); at >= 0;
             at = matcher.indexIn(text, at + wanted.size()))
            starts.append(at);
    }
    m_editor->setMatches(starts, wanted.size());
    m_count->setText(wanted.isEmpty() ? QString() : tr("%L1 found").arg(starts.size()));
    return starts;
}

void FindBar::step(Step way) {
    show();
    const QList<qsizetype> starts = markMatches();
    if (starts.isEmpty())
        return;
    const QTextCursor cursor = m_editor->textCursor();
    const qsizetype from = way == Step::Next ? cursor.selectionEnd() : cursor.selectionStart();
    const qsizetype next = std::ranges::lower_bound(starts, from) - starts.begin();
    m_editor->moveTo(
        starts[(next + starts.size() - (way == Step::Previous ? 1 : 0)) % starts.size()],
        m_wanted->text().size());
}

void FindBar::replace(const QList<qsizetype>& starts) {
    Document& document = m_editor->source();
    const TextMap& map = document.map();
    document.apply(mapped(starts, [&](qsizetype start) {
        return TextEdit{{map.offsetOf(start), map.offsetOf(start + m_wanted->text().size())},
                        m_replacement->text().toUtf8()};
    }));
    // The editor's cursor follows only the bytes that differ, which may end inside the new text.
    if (!starts.isEmpty())
        m_editor->moveTo(starts.first() + m_replacement->text().size());
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        finish();
    else
        QWidget::keyPressEvent(event);
}

} // namespace cairn::ui
