#pragma once

#include "core/workspace/state/workspace.h"

#include <QLineEdit>

class QMenuBar;

namespace cairn::ui {

class Suggestions;

/// One field that reaches any recipe, and any command of the menus.
class Locator : public QLineEdit {
    Q_OBJECT

public:
    Locator(Workspace& workspace, QMenuBar* menus);

    /// Takes the focus, and gives it back once something is chosen.
    void start();

signals:
    void recipeChosen(const cairn::RecipeFile& file);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Item {
        int distance;
        QStringList cells;
        QPointer<QAction> command;
        RecipeFile recipe; ///< It has no path if the item is a command.
        /// Among the hits of its repository, so that many versions in one bury no other's best.
        int place = 0;
        bool isForeign = false; ///< The open stack could not hold it.
    };

    QList<Item> commandsIn(const QList<QAction*>& actions, const QString& path) const;
    QList<Item> recipes() const;
    void suggest();
    void finish();

    Workspace& m_workspace;
    QMenuBar* m_menus;
    Suggestions* m_list;
    QList<Item> m_items;
    QPointer<QWidget> m_before;
};

} // namespace cairn::ui
