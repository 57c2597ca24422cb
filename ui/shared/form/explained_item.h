#pragma once

#include <QStyledItemDelegate>

namespace cairn::ui {

/// "3 builds", or nothing while the number is not known.
QString priceText(std::optional<qsizetype> builds);

/// Draws an item of a list with its explanation below it and its price beside it, so that both can
/// be read without a pointer.
class ExplainedItem final : public QStyledItemDelegate {
public:
    static constexpr int explanationRole = Qt::AccessibleDescriptionRole;
    static constexpr int priceRole = Qt::UserRole + 1;

    /// An item with an obstacle is greyed.
    enum class Explanation { Help, Obstacle };

    ExplainedItem(Explanation explanation, QObject* parent)
        : QStyledItemDelegate(parent), m_explanation(explanation) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;

private:
    const Explanation m_explanation;
};

} // namespace cairn::ui
