#include "ui/shared/arrange.h"

#include "ui/shared/look.h"

#include <QBoxLayout>
#include <QPainter>
#include <QSplitter>

namespace cairn::ui {
namespace {

class Hairline final : public QWidget {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).fillRect(rect(), faded(0.16));
    }
};

class HairlineSplitter final : public QSplitter {
protected:
    QSplitterHandle* createHandle() override {
        auto* handle = new QSplitterHandle(orientation(), this);
        QWidget* line = new Hairline;
        line->setAttribute(Qt::WA_TransparentForMouseEvents);
        fill(handle, {line}, line);
        return handle;
    }
};

} // namespace

QWidget* bar(const QList<QWidget*>& parts, const QWidget* wide) {
    auto* owner = new QWidget;
    auto* layout = new QHBoxLayout(owner);
    layout->setContentsMargins(gap, gap, gap, gap);
    layout->setSpacing(gap);
    for (QWidget* part : parts) {
        if (part)
            layout->addWidget(part, part == wide ? 1 : 0);
        else
            layout->addStretch(1);
    }
    return owner;
}

void fill(QWidget* owner, const QList<QWidget*>& parts, const QWidget* tall) {
    auto* layout = new QVBoxLayout(owner);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* part : parts)
        layout->addWidget(part, part == tall ? 1 : 0);
}

QWidget* column(const QList<QWidget*>& parts, const QWidget* tall) {
    auto* owner = new QWidget;
    fill(owner, parts, tall);
    return owner;
}

QWidget* block(const QList<QWidget*>& parts) {
    QWidget* owner = column(parts, nullptr);
    owner->layout()->setContentsMargins(gap, gap, gap, smallGap);
    owner->layout()->setSpacing(smallGap);
    return owner;
}

QSplitter* split(Qt::Orientation direction, QWidget* first, int firstWeight, QWidget* second,
                 int secondWeight) {
    constexpr int pixelsPerWeight = 1000; // More than there is, so that only the ratio counts.
    auto* splitter = new HairlineSplitter;
    splitter->setOrientation(direction);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setSizes({firstWeight * pixelsPerWeight, secondWeight * pixelsPerWeight});
    return splitter;
}

QWidget* rule() {
    auto* line = new Hairline;
    line->setFixedHeight(1);
    return line;
}

} // namespace cairn::ui
