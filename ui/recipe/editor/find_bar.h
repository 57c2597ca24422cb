#pragma once

#include <QPointer>
#include <QWidget>

class QAction;
class QCheckBox;
class QLabel;
class QLineEdit;

namespace cairn::ui {

class DocumentTabs;
class Editor;

/// Finds and replaces plain text in the editor that is showing.
class FindBar : public QWidget {
    Q_OBJECT

public:
    explicit FindBar(DocumentTabs* tabs);

    QAction* const find;
    QAction* const findNext;
    QAction* const findPrevious;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QAction* action(const char* name, const QString& text, const QList<QKeySequence>& keys);
    void makeRow();
    void start();
    void finish();
    void follow();
    QList<qsizetype> markMatches();

    enum class Step { Stay, Next, Previous };
    void step(Step way);
    void replace(const QList<qsizetype>& starts);

    DocumentTabs* m_tabs;
    QPointer<Editor> m_editor;
    QLineEdit* m_wanted;
    QLineEdit* m_replacement;
    QCheckBox* m_matchCase;
    QLabel* m_count;
};

} // namespace cairn::ui
