#include "ui/stack/version_links.h"

#include "ui/shared/look.h"

#include <QGuiApplication>
#include <QStyledItemDelegate>
#include <QTableView>

namespace cairn::ui {
namespace {

class LinkDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->font.setUnderline(true);
        option->palette.setColor(QPalette::Text, accentColour());
    }
};

} // namespace

void makeLinks(QTableView* table, int column, std::function<void(const QModelIndex&)> follow) {
    table->setItemDelegateForColumn(column, new LinkDelegate(table));
    QObject::connect(table, &QTableView::clicked, table,
                     [column, follow = std::move(follow)](const QModelIndex& index) {
                         if (index.column() == column && !index.data().toString().isEmpty() &&
                             QGuiApplication::keyboardModifiers() == Qt::NoModifier)
                             follow(index);
                     });
}

} // namespace cairn::ui
