#include "tests/ui/window.h"

#include "core/base/text.h"
#include "tests/ui/display.h"
#include "ui/builds/log_view.h"
#include "ui/stack/graph/node_item.h"

#include <QAbstractItemModelTester>
#include <QActionGroup>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QMenuBar>
#include <QScreen>
#include <QScrollArea>
#include <QStyleHints>
#include <QTabBar>
#include <QTabWidget>
#include <QTest>
#include <QTimer>
#include <QToolButton>

#include <ranges>

namespace cairn::test {
namespace {

/// The actions to click, from an item of the menu bar down to the action itself.
QList<QAction*> pathTo(QAction* wanted, const QList<QAction*>& actions) {
    for (QAction* action : actions) {
        if (action == wanted)
            return {action};
        if (const auto rest =
                action->menu() ? pathTo(wanted, action->menu()->actions()) : QList<QAction*>();
            !rest.isEmpty())
            return QList{action} + rest;
    }
    return {};
}

} // namespace

Window::Window(Start start)
    : workspace(Configuration::load().value()), builds(workspace), main(workspace, builds) {
    QApplication::styleHints()->setMouseDoubleClickInterval(1); // Two quick clicks are two clicks.
    for (const auto* view : main.findChildren<QAbstractItemView*>()) {
        if (QTest::currentTestFunction() && !view->accessibleName().isEmpty() && view->model())
            new QAbstractItemModelTester(view->model(), view->model());
    }
    if (start == Start::Demo && !workspace.stack())
        find<QAction>("demo")->trigger();
    main.show();
    activate(&main);
    settle();
}

/// There is no window manager to give a window the keyboard.
void Window::activate(QWidget* window) {
    if (QApplication::activePopupWidget() || QApplication::activeWindow() == window)
        return;
    const bool isActive = QTest::qWaitForWindowExposed(window, 60'000) &&
                          QTest::qWaitFor(
                              [=] {
                                  window->activateWindow();
                                  return QApplication::activeWindow() == window;
                              },
                              60'000);
    if (!isActive)
        giveUp(compose("%1 does not become active", window->windowTitle()));
}

void Window::giveUp(const QString& why) const {
    const QString picture = QApplication::applicationDirPath() + "/gave-up.png";
    main.screen()->grabWindow().save(picture);
    qFatal("%s. See %s", qPrintable(why), qPrintable(picture));
}

void Window::settle() {
    const auto idle = [this] {
        const auto isReading = [](ui::LogView* view) { return view->log().isBusy(); };
        return !workspace.isBusy() && !workspace.repositories().isBusy() &&
               std::ranges::none_of(find<TickedHosts>()->all(), &Builds::isBusy) &&
               std::ranges::none_of(main.findChildren<ui::LogView*>(), isReading) &&
               std::ranges::none_of(main.findChildren<Background*>(), &Background::isBusy);
    };
    // The last answer may add widgets. Showing them, and laying out each parent, takes a round
    // each.
    const auto staysIdle = [&] {
        constexpr int deepestNesting = 12;
        for (int round = 0; round < deepestNesting && idle(); ++round)
            QApplication::sendPostedEvents();
        return idle();
    };
    QApplication::processEvents();
    if (!QTest::qWaitFor(staysIdle, 300'000))
        giveUp("The window is still busy");
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void Window::open(const QString& path) {
    main.openFile(path);
    settle();
}

void Window::tryOut(const QString& path) {
    open(path);
    trigger("tryRecipe");
}

void Window::click(QWidget* widget, std::optional<QPoint> point) {
    activate(widget->window());
    QGuiApplication::sync();
    const QPoint place = widget->mapToGlobal(point.value_or(QPoint(8, widget->height() / 2)));
    Display::send({"mousemove", QString::number(place.x()), QString::number(place.y()), "click",
                   "--delay", "0", "1"});
}

void Window::turnTo(QWidget* page) {
    const auto* tabs = qobject_cast<QTabWidget*>(page->parentWidget()->parentWidget());
    if (tabs && tabs->indexOf(page) >= 0) {
        click(tabs->tabBar(), tabs->tabBar()->tabRect(tabs->indexOf(page)).center());
        settle();
    } else if (main.findChild<QAction*>("show:" + page->objectName())) {
        go(page->objectName());
    }
}

void Window::reveal(QWidget* widget) {
    QList<QPointer<QWidget>> chain;
    for (QWidget* part = widget; !part->isWindow(); part = part->parentWidget())
        chain.prepend(part);
    const QString name =
        widget->objectName() + widget->accessibleName() + widget->property("text").toString();
    for (const QPointer<QWidget>& part : std::as_const(chain)) {
        if (part && !part->isVisible())
            turnTo(part);
        if (!chain.last())
            return; // A form that comes into view makes its fields anew.
        if (!part->isVisible())
            giveUp(compose("%1 is not in view in the mode %2", name, mode()));
        if (auto* area = qobject_cast<QScrollArea*>(part))
            area->ensureWidgetVisible(widget);
        if (auto* view = qobject_cast<QAbstractItemView*>(part); view && view != widget)
            view->scrollTo(view->indexAt(widget->mapTo(view->viewport(), QPoint())));
    }
}

void Window::useMenus(QAction* action) {
    const QList<QAction*> path = pathTo(action, main.menuBar()->actions());
    if (path.isEmpty())
        giveUp(compose("No menu has %1", action->text()));
    click(main.menuBar(), main.menuBar()->actionGeometry(path.first()).center());
    for (const auto& [above, item] : path | std::views::pairwise) {
        if (!QTest::qWaitForWindowExposed(above->menu(), 60'000))
            giveUp(compose("The menu %1 does not open", above->text()));
        click(above->menu(), above->menu()->actionGeometry(item).center());
    }
}

void Window::trigger(const QString& action) {
    auto* wanted = find<QAction>(action);
    if (!wanted->isEnabled())
        giveUp(compose("%1 is disabled", action));
    const auto buttons =
        filtered(main.findChildren<QToolButton*>(), [&](const QToolButton* button) {
            return button->defaultAction() == wanted && button->isVisible();
        });
    if (buttons.isEmpty())
        useMenus(wanted);
    else
        click(buttons.first());
    settle();
}

QAbstractButton* Window::buttonNamed(const QString& text) const {
    const auto named =
        filtered(main.findChildren<QAbstractButton*>(), [&](const QAbstractButton* button) {
            return button->text().remove('&') == text || button->accessibleName() == text;
        });
    const auto inView = filtered(named, &QWidget::isVisible);
    return inView.isEmpty() ? named.value(0) : inView.last();
}

void Window::clickButton(const QString& text) {
    if (!buttonNamed(text) && !find<QAction>("show:problems")->isChecked())
        go("problems");
    if (!buttonNamed(text))
        giveUp(compose("The window has no button %1", text));
    reveal(buttonNamed(text));
    if (!buttonNamed(text)->isEnabled())
        giveUp(compose("%1 is disabled", text));
    click(buttonNamed(text));
    settle();
}

void Window::clickTab(const QString& text) {
    for (QTabBar* tabs : filtered(main.findChildren<QTabBar*>(), &QWidget::isVisible)) {
        for (int index = 0; index < tabs->count(); ++index) {
            if (tabs->tabText(index) != text || !tabs->isTabVisible(index))
                continue;
            click(tabs, tabs->tabRect(index).center());
            return settle();
        }
    }
    giveUp(compose("No tab %1 is in view", text));
}

void Window::clickMenuItem(const QString& text) {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    const QList<QAction*> items = menu ? menu->actions() : QList<QAction*>();
    QAction* const* item = findBy(items, &QAction::iconText, text);
    if (!item)
        giveUp(compose("No open menu has %1", text));
    click(menu, menu->actionGeometry(*item).center());
    settle();
}

void Window::clickNode(const QString& name) {
    auto* view = shown<ui::GraphView>();
    for (const ui::NodeItem* item : view->nodeItems()) {
        if (item->node().name == name) {
            view->ensureVisible(item);
            click(view->viewport(), view->mapFromScene(item->boundingRect().center()));
            return settle();
        }
    }
    giveUp(compose("The graph has no %1", name));
}

void Window::clickItem(QAbstractItemView* view, const QModelIndex& index) {
    view->scrollTo(index);
    click(view->viewport(), view->visualRect(index).intersected(view->viewport()->rect()).center());
    settle();
}

void Window::clickRow(const QString& view, const QString& text, int column) {
    const QStringList rows = rowsOf(view, column);
    if (!rows.contains(text))
        giveUp(compose("No row %1 among %2", text, rows.join(", ")));
    auto* list = find<QAbstractItemView>(view);
    clickItem(list, list->model()->index(static_cast<int>(rows.indexOf(text)), column));
}

void Window::press(const QString& keys) {
    QStringList parts = keys.split('+');
    if (parts.last().size() == 1)
        parts.last() = "0x" + QString::number(parts.last().toLower().front().unicode(), 16);
    activate(QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &main);
    Display::send({"key", "--delay", "0", parts.join('+')});
    settle();
}

void Window::type(const QString& text) {
    activate(QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &main);
    Display::send({"type", "--delay", "1", "--", text});
    settle();
}

void Window::fillIn(const QString& field, const QString& text) {
    click(shown<QWidget>(field));
    Display::send({"key", "--delay", "0", "ctrl+a", "BackSpace"});
    type(text);
}

void Window::enter(const QString& field, const QString& text) {
    fillIn(field, text);
    press("Return");
    if (QApplication::activePopupWidget())
        press("Escape");
}

void Window::choose(const QString& comboBox, const QString& text) {
    auto* box = shown<QComboBox>(comboBox);
    click(box, QPoint(box->width() - 8, box->height() / 2));
    if (!QTest::qWaitForWindowExposed(box->view()->window(), 60'000) || box->findText(text) < 0)
        giveUp(compose("%1 does not offer %2", comboBox, text));
    clickItem(box->view(), box->model()->index(box->findText(text), 0));
}

void Window::inNextDialog(const std::function<void()>& act) {
    QTimer::singleShot(
        10, &main, [=, this] { QApplication::activeModalWidget() ? act() : inNextDialog(act); });
}

void Window::willAnswer(QMessageBox::ButtonRole role) {
    inNextDialog([this, role] {
        const auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        for (QAbstractButton* button : question->buttons()) {
            if (question->buttonRole(button) == role)
                return click(button);
        }
    });
}

QString Window::textOf(const QString& name) {
    const auto* widget = shown<QWidget>(name);
    return widget->property(qobject_cast<const QLabel*>(widget) ? "text" : "plainText").toString();
}

/// A table that has no rows shows a message in its place.
QStringList Window::rowsOf(const QString& view, int column) {
    QWidget* frame = find<QAbstractItemView>(view)->parentWidget();
    if (frame->isWindow() || !find<QAbstractItemView>(view)->isVisible())
        reveal(frame->isWindow() ? find<QWidget>(view) : frame);
    const auto* list = find<QAbstractItemView>(view);
    QStringList rows;
    for (int row = 0; list->isVisible() && row < list->model()->rowCount(); ++row)
        rows.append(list->model()->index(row, column).data().toString().simplified());
    return rows;
}

QStringList Window::nodes() {
    return mapped(shown<ui::GraphView>()->nodeItems(), [](const ui::NodeItem* item) {
        return item->node().name + ": " + item->status().text;
    });
}

QString Window::buildText() const {
    return find<QAction>("build")->text();
}

QString Window::mode() const {
    return find<QAction>("show:stack")->actionGroup()->checkedAction()->text();
}

} // namespace cairn::test
