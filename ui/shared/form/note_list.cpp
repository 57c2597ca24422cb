#include "ui/shared/form/note_list.h"

#include "ui/shared/look.h"
#include "ui/shared/places.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace cairn::ui {

NoteList::NoteList() {
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(4);
}

void NoteList::display(const QList<Note>& notes) {
    setVisible(!notes.isEmpty());
    if (m_notes == notes)
        return;
    m_notes = notes;
    qDeleteAll(std::exchange(m_rows, {}));
    for (const Note& note : notes)
        layout()->addWidget(m_rows.emplace_back(rowFor(note)));
}

QWidget* NoteList::rowFor(const Note& note) {
    auto* row = new QWidget;
    auto* parts = new QHBoxLayout(row);
    parts->setContentsMargins({});
    parts->setSpacing(2);
    QLabel* message = plainLabel(note.message);
    message->setMinimumWidth(1);
    parts->addWidget(message, 1);
    if (!note.location.file.isEmpty()) {
        QToolButton* go = iconButton("go-jump", tr("Go to %1").arg(placeName(note.location)));
        connect(go, &QToolButton::clicked, this,
                [this, place = note.location] { emit placeChosen(place); });
        parts->addWidget(go, 0, Qt::AlignTop);
    }
    return row;
}

} // namespace cairn::ui
