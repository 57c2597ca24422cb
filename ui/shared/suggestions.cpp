#include "ui/shared/suggestions.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QStyledItemDelegate>

namespace cairn::ui {
namespace {

constexpr int rowsInView = 9;
constexpr int lapseMilliseconds = 200;
constexpr int widthInCharacters = 84;

class QuietCell final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->palette.setColor(QPalette::Text, faded(0.62));
    }
};

} // namespace

Suggestions::Suggestions(const QString& accessibleName, QWidget* parent)
    : QTableView(parent), m_model(new TableModel({tr("Name"), tr("Remark")}, this)) {
    makePlain(this, accessibleName);
    setModel(m_model);
    setFrameShape(QFrame::StyledPanel);
    setFocusPolicy(Qt::NoFocus);
    setItemDelegateForColumn(1, new QuietCell(this));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->hide();
    horizontalHeader()->setResizeContentsPrecision(5 * rowsInView);
    horizontalHeader()->setSectionResizeMode(1, QHeaderView::Stretch);
    connect(this, &QTableView::clicked, this, &Suggestions::choose);
    m_lapsing.setSingleShot(true);
    m_lapsing.setInterval(lapseMilliseconds);
    connect(&m_lapsing, &QTimer::timeout, this, &QWidget::hide);
    hide();
}

void Suggestions::lapse() {
    if (isVisible() && !m_lapsing.isActive())
        m_lapsing.start();
}

void Suggestions::offer(const QList<TableModel::Row>& rows, QWidget* field, const QRect& place) {
    m_lapsing.stop();
    if (rows.isEmpty())
        return hide();
    QWidget* top = field->window();
    if (parentWidget() != top)
        setParent(top);
    m_model->setRows(rows);
    setCurrentIndex(m_model->index(0, 0));
    m_field = field;
    field->installEventFilter(this);

    const QSize size(std::min(top->width(), fontMetrics().averageCharWidth() * widthInCharacters),
                     (std::min(m_model->rowCount(), rowsInView) * rowHeight(0)) +
                         (2 * frameWidth()));
    const QRect anchor(field->mapTo(top, place.topLeft()), place.size());
    const bool fitsBelow = anchor.bottom() + size.height() < top->height();
    setGeometry({{std::min(anchor.left(), top->width() - size.width()),
                  fitsBelow ? anchor.bottom() + 2 : anchor.top() - size.height()},
                 size});
    show();
    raise();
}

void Suggestions::hideEvent(QHideEvent* /*event*/) {
    if (m_field)
        m_field->removeEventFilter(this);
}

void Suggestions::choose(const QModelIndex& index) {
    hide();
    if (!m_lapsing.isActive())
        emit chosen(index.row());
}

bool Suggestions::takeKey(int key) {
    static const QHash<int, int> steps{{Qt::Key_Up, -1},
                                       {Qt::Key_Down, 1},
                                       {Qt::Key_PageUp, -rowsInView},
                                       {Qt::Key_PageDown, rowsInView}};
    if (steps.contains(key))
        setCurrentIndex(m_model->index(
            std::clamp(currentIndex().row() + steps[key], 0, m_model->rowCount() - 1), 0));
    else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab)
        choose(currentIndex());
    else if (key == Qt::Key_Escape)
        hide();
    else
        return false;
    return true;
}

bool Suggestions::eventFilter(QObject* watched, QEvent* event) {
    if (watched != m_field)
        return QTableView::eventFilter(watched, event);
    if (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide)
        hide();
    return event->type() == QEvent::KeyPress && !m_lapsing.isActive() &&
           takeKey(static_cast<QKeyEvent*>(event)->key());
}

} // namespace cairn::ui
