#pragma once

#include "ui/main_window.h"
#include "ui/stack/graph/graph_view.h"

#include <QAbstractItemView>
#include <QMessageBox>

namespace cairn::test {

/// The real main window on a Display, and the things that a user does with it. Each is done with
/// the X server's pointer and keys, and waits for its effects. What is clicked or read is first
/// brought into view by clicks too, and a test ends if that cannot be done. Within a test, Qt's
/// tester watches the model of every table.
class Window {
public:
    /// With no stack from an earlier window, it can start with the demo or as a first launch does.
    enum class Start { Demo, Welcome };
    explicit Window(Start start = Start::Demo);

    Workspace workspace;
    Builds builds;
    ui::MainWindow main;

    /// By its object name or its accessible name. Of several, one that is in view comes first.
    template <typename T>
    T* find(const QString& name = {}) const {
        const QList<T*> named = filtered(main.findChildren<T*>(), [&](const T* object) {
            return name.isEmpty() || object->objectName() == name ||
                   object->property("accessibleName") == name;
        });
        if (named.isEmpty())
            giveUp("The window has no " + name);
        const auto isVisible = [](const T* object) { return object->property("visible").toBool(); };
        return filtered(named, isVisible).value(0, named.first());
    }

    /// The same, after going there.
    template <typename T>
    T* shown(const QString& name = {}) {
        reveal(find<T>(name));
        return find<T>(name);
    }

    void settle();

    /// Opens a file as the command line does. A recipe that is tried is built in place of the
    /// stack.
    void open(const QString& path);
    void tryOut(const QString& path);

    void go(const QString& mode) { trigger("show:" + mode); }

    /// Through the action's button, or else through the menus.
    void trigger(const QString& action);
    void clickButton(const QString& text);
    void clickNode(const QString& name);
    void clickRow(const QString& view, const QString& text, int column = 0);
    void clickTab(const QString& text);
    void clickMenuItem(const QString& text);

    /// This one does not wait. With no point, it clicks near the widget's left edge.
    void click(QWidget* widget, std::optional<QPoint> point = {});

    /// Replaces the text of a field. enter() then presses Enter.
    void fillIn(const QString& field, const QString& text);
    void enter(const QString& field, const QString& text);
    void choose(const QString& comboBox, const QString& text);

    /// Calls `act` once a modal dialog is open.
    void inNextDialog(const std::function<void()>& act);

    /// Answers the next question with the button that has this role.
    void willAnswer(QMessageBox::ButtonRole role);

    /// These go to whatever has the focus.
    void press(const QString& keys);
    void type(const QString& text);

    /// Of a label or a text view.
    QString textOf(const QString& name);
    QStringList rowsOf(const QString& view, int column = 0);

    /// "name: status" for each node, in the graph's order.
    QStringList nodes();
    QString buildText() const;
    QString mode() const;

private:
    /// Ends the test program, and leaves a picture of the screen.
    [[noreturn]] void giveUp(const QString& why) const;

    void reveal(QWidget* widget);
    void turnTo(QWidget* page);
    void useMenus(QAction* action);
    void clickItem(QAbstractItemView* view, const QModelIndex& index);
    void activate(QWidget* window);
    QAbstractButton* buttonNamed(const QString& text) const;
};

} // namespace cairn::test
