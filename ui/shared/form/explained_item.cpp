#include "ui/shared/form/explained_item.h"

#include "core/base/text.h"
#include "ui/shared/arrange.h"
#include "ui/shared/look.h"

#include <QPainter>

namespace cairn::ui {
namespace {

constexpr int explanationWidth = 380;
constexpr int explanationIndent = 24;
constexpr int itemPadding = 3;

QFont smaller(QFont font) {
    font.setPointSizeF(font.pointSizeF() * 0.92);
    font.setBold(false);
    return font;
}

} // namespace

QString priceText(std::optional<qsizetype> builds) {
    if (!builds)
        return {};
    return *builds == 0 ? QObject::tr("no builds") : counted(*builds, "build");
}

/// There is always room for a price, because it may arrive while the list is open.
QSize ExplainedItem::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const QFontMetrics metrics(smaller(option.font));
    const QSize line = QStyledItemDelegate::sizeHint(option, index) +
                       QSize(metrics.horizontalAdvance(priceText(100)), 2 * itemPadding);
    const QString explanation = index.data(explanationRole).toString();
    if (explanation.isEmpty())
        return line;
    const QRect text =
        metrics.boundingRect({0, 0, explanationWidth, 0}, Qt::TextWordWrap, explanation);
    return {std::max(line.width(), explanationIndent + text.width()),
            line.height() + text.height() + itemPadding};
}

void ExplainedItem::paint(QPainter* painter, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const {
    const QString explanation = index.data(explanationRole).toString();
    const bool lit = option.state.testFlags(QStyle::State_Selected | QStyle::State_Enabled);
    QStyleOptionViewItem line = option;
    if (!explanation.isEmpty()) {
        if (lit)
            painter->fillRect(option.rect, option.palette.highlight());
        line.rect.setHeight(QStyledItemDelegate::sizeHint(option, index).height() +
                            (2 * itemPadding));
        if (m_explanation == Explanation::Obstacle)
            line.palette.setColor(QPalette::Text, faded(0.45));
        line.state &= ~QStyle::State_HasFocus;
    }
    QStyledItemDelegate::paint(painter, line, index);
    painter->save();
    painter->setFont(smaller(option.font));
    painter->setPen(lit ? option.palette.color(QPalette::HighlightedText) : faded(0.6));
    painter->drawText(line.rect.adjusted(0, 0, -gap, 0), Qt::AlignRight | Qt::AlignVCenter,
                      index.data(priceRole).toString());
    painter->drawText(option.rect.adjusted(explanationIndent, line.rect.height(), 0, 0),
                      Qt::TextWordWrap, explanation);
    painter->restore();
}

} // namespace cairn::ui
