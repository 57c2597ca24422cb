#pragma once

#include "core/base/problem.h"

#include <QWidget>

namespace cairn::ui {

/// Sentences, each with a button that leads to the line that it is about.
class NoteList : public QWidget {
    Q_OBJECT

public:
    NoteList();

    void display(const QList<Note>& notes);

signals:
    void placeChosen(const cairn::Location& location);

private:
    QWidget* rowFor(const Note& note);

    QList<Note> m_notes;
    QList<QWidget*> m_rows;
};

} // namespace cairn::ui
