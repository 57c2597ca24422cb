#pragma once

#include <QHash>
#include <QLineEdit>

class QAbstractItemModel;
class QStandardItemModel;

namespace cairn::ui {

/// A line in which the user types or picks the name of something to add.
class NameAdder : public QLineEdit {
    Q_OBJECT

public:
    /// It completes from `shared` if there is such a model, and else from what offer() gives it.
    explicit NameAdder(QAbstractItemModel* shared = nullptr);

    /// Names that have help are searched by their help too.
    void offer(const QStringList& names, const QHash<QString, QString>& help);

signals:
    void nameChosen(const QString& name);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void choose();
    void showList();

    QStandardItemModel* m_items;
    QStringList m_names;
    QHash<QString, QString> m_help;
};

} // namespace cairn::ui
