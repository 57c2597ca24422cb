#include "ui/shared/form/name_adder.h"

#include "core/base/lists.h"
#include "ui/shared/form/explained_item.h"
#include "ui/shared/look.h"

#include <QAbstractItemView>
#include <QAction>
#include <QCompleter>
#include <QKeyEvent>
#include <QStandardItemModel>

namespace cairn::ui {
namespace {

constexpr int searchedTextRole = Qt::UserRole + 2;

/// It searches another text than the name that it completes to.
class NameCompleter final : public QCompleter {
public:
    using QCompleter::QCompleter;

    QString pathFromIndex(const QModelIndex& index) const override {
        return index.data().toString();
    }
};

} // namespace

NameAdder::NameAdder(QAbstractItemModel* shared) : m_items(new QStandardItemModel(this)) {
    setCompleter(new NameCompleter(shared ? shared : m_items, this));
    completer()->setCaseSensitivity(Qt::CaseInsensitive);
    if (!shared) {
        completer()->setCompletionRole(searchedTextRole);
        completer()->setFilterMode(Qt::MatchContains);
    }
    // Queued, so that the completer has put its choice into the field by then.
    connect(completer(), qOverload<const QString&>(&QCompleter::activated), this,
            &NameAdder::choose, Qt::QueuedConnection);
    connect(this, &QLineEdit::returnPressed, this, &NameAdder::choose, Qt::QueuedConnection);
    connect(addAction(icon("list-add"), LeadingPosition), &QAction::triggered, this,
            &NameAdder::showList);
}

void NameAdder::offer(const QStringList& names, const QHash<QString, QString>& help) {
    if (m_names == names && m_help == help)
        return;
    m_names = names;
    m_help = help;
    const auto itemFor = [&](const QString& name) {
        auto* item = new QStandardItem(name);
        item->setData(help.value(name), ExplainedItem::explanationRole);
        item->setData(QString(name + ' ' + help.value(name)), searchedTextRole);
        return item;
    };
    m_items->clear();
    m_items->appendColumn(mapped(names, itemFor));
    if (!help.isEmpty() && !findChild<QStyledItemDelegate*>())
        completer()->popup()->setItemDelegate(
            new ExplainedItem(ExplainedItem::Explanation::Help, this));
}

void NameAdder::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Down && !completer()->popup()->isVisible())
        showList();
    else
        QLineEdit::keyPressEvent(event);
}

void NameAdder::showList() {
    setFocus();
    completer()->setCompletionPrefix(text());
    completer()->complete();
}

void NameAdder::choose() {
    const QString name = text().trimmed();
    clear();
    if (!name.isEmpty())
        emit nameChosen(name);
}

} // namespace cairn::ui
