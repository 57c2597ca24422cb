#pragma once

#include <QLineEdit>

class QCompleter;
class QStringListModel;

namespace cairn::ui {

/// A line of text that offers to complete the word before the cursor.
class WordsEdit : public QLineEdit {
    Q_OBJECT

public:
    WordsEdit();

    void setWords(const QStringList& words);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString wordBegun() const;
    void offer();
    void complete(const QString& word);

    QStringListModel* m_words;
    QCompleter* m_completer;
};

} // namespace cairn::ui
