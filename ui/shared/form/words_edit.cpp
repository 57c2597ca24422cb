#include "ui/shared/form/words_edit.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>

#include <algorithm>

namespace cairn::ui {

WordsEdit::WordsEdit()
    : m_words(new QStringListModel(this)), m_completer(new QCompleter(m_words, this)) {
    m_completer->setWidget(this);
    m_completer->setMaxVisibleItems(12);
    connect(this, &QLineEdit::textEdited, this, &WordsEdit::offer);
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this,
            &WordsEdit::complete);
}

void WordsEdit::setWords(const QStringList& words) {
    if (words != m_words->stringList())
        m_words->setStringList(words);
}

/// Words need no space between them, so one may also start at a sign, as in `hdf5+mp`.
QString WordsEdit::wordBegun() const {
    const QString last = text().left(cursorPosition()).section(' ', -1);
    for (qsizetype start = 0; start < last.size(); ++start) {
        const QString begun = last.sliced(start);
        if ((start == 0 || !begun.front().isLetterOrNumber()) &&
            std::ranges::any_of(m_words->stringList(),
                                [&](const QString& word) { return word.startsWith(begun); }))
            return begun;
    }
    return {};
}

void WordsEdit::offer() {
    m_completer->setCompletionPrefix(wordBegun());
    if (m_completer->completionPrefix().isEmpty())
        m_completer->popup()->hide();
    else
        m_completer->complete();
}

void WordsEdit::complete(const QString& word) {
    insert(word.mid(wordBegun().size()));
    m_completer->popup()->hide();
    emit editingFinished();
}

void WordsEdit::keyPressEvent(QKeyEvent* event) {
    const QAbstractItemView* offers = m_completer->popup();
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (enter && offers->isVisible() && offers->currentIndex().isValid())
        event->ignore(); // The completer takes it.
    else
        QLineEdit::keyPressEvent(event);
}

} // namespace cairn::ui
