#pragma once

#include <QWidget>

namespace cairn::ui {

class Editor;

/// The strip beside an editor's text: each line's worst problem, its number and its fold.
class Gutter : public QWidget {
public:
    explicit Gutter(Editor* editor);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    Editor* m_editor;
};

} // namespace cairn::ui
