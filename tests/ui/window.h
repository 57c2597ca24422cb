#pragma once

#include "ui/graph/graph_view.h"
#include "ui/main_window.h"

#include <QAbstractItemView>
#include <QMessageBox>

namespace cairn::test {

/// The real main window, and the things that a user does with it. Each waits for its effects.
/// Within a test, Qt's tester watches the model of every table and tree.
class Window {
public:
    Window();

    Workspace workspace;
    Builds builds;
    ui::MainWindow main;

    /// By its object name or its accessible name, among the widgets and actions that are alive.
    template <typename T>
    T* find(const QString& name = {}) const {
        for (T* object : main.findChildren<T*>()) {
            if (name.isEmpty() || object->objectName() == name ||
                object->property("accessibleName") == name)
                return object;
        }
        qFatal("The window has no %s", qPrintable(name));
    }

    void settle();
    void trigger(const QString& action);
    void clickButton(const QString& text);
    void clickNode(const QString& name);
    void clickRow(const QString& view, const QString& text);

    /// Replaces the text of a field, and presses Enter.
    void enter(const QString& field, const QString& text);
    void choose(const QString& comboBox, const QString& text);

    /// Answers the next question with the button that has this role.
    void willAnswer(QMessageBox::ButtonRole role);

    /// These go to whatever has the focus, and reach the window's shortcuts.
    void press(const QString& keys);
    void type(const QString& text);

    /// Of a label or a text view.
    QString textOf(const QString& name) const;
    QStringList rowsOf(const QString& view, int column = 0) const;

    /// "name: status" for each node, in the graph's order.
    QStringList nodes() const;
    QString buildText() const;

private:
    QModelIndexList indexesOf(const QAbstractItemView* view, const QModelIndex& parent = {}) const;
};

} // namespace cairn::test
