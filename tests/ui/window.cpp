#include "tests/ui/window.h"

#include "ui/builds/log_view.h"
#include "ui/graph/node_item.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QTest>
#include <QTimer>

namespace cairn::test {
namespace {

void raise(QWidget* widget) {
    for (QWidget* parent = widget; parent; parent = parent->parentWidget()) {
        if (qobject_cast<QDockWidget*>(parent))
            parent->raise();
    }
    QApplication::processEvents();
}

} // namespace

Window::Window()
    : workspace(Configuration::load().value()), builds(workspace), main(workspace, builds) {
    for (const auto* view : main.findChildren<QAbstractItemView*>()) {
        if (QTest::currentTestFunction() && !view->accessibleName().isEmpty() && view->model())
            new QAbstractItemModelTester(view->model(), view->model());
    }
    main.show();
    main.activateWindow();
    settle();
}

void Window::settle() {
    const auto idle = [this] {
        return !workspace.isBusy() && !workspace.repositories().isBusy() && !builds.isBusy() &&
               !find<ui::LogView>()->log().isBusy() &&
               std::ranges::none_of(main.findChildren<Background*>(), &Background::isBusy);
    };
    QApplication::processEvents();
    if (!QTest::qWaitFor(idle, 120'000))
        qFatal("The window is still busy");
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void Window::trigger(const QString& action) {
    find<QAction>(action)->trigger();
    settle();
}

void Window::clickButton(const QString& text) {
    for (auto* button : main.findChildren<QAbstractButton*>()) {
        if (button->text() == text || button->accessibleName() == text) {
            raise(button);
            QTest::mouseClick(button, Qt::LeftButton, {}, {6, button->height() / 2});
            return settle();
        }
    }
    qFatal("The window has no button %s", qPrintable(text));
}

void Window::clickNode(const QString& name) {
    auto* view = find<ui::GraphView>();
    for (const ui::NodeItem* item : view->nodeItems()) {
        if (item->node().name == name) {
            QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                              view->mapFromScene(item->boundingRect().center()));
            return settle();
        }
    }
    qFatal("The graph has no %s", qPrintable(name));
}

QModelIndexList Window::indexesOf(const QAbstractItemView* view, const QModelIndex& parent) const {
    QModelIndexList indexes;
    for (int row = 0; row < view->model()->rowCount(parent); ++row) {
        const QModelIndex index = view->model()->index(row, 0, parent);
        indexes << index << indexesOf(view, index);
    }
    return indexes;
}

void Window::press(const QString& keys) {
    QTest::keySequence(main.windowHandle(), QKeySequence(keys));
    settle();
}

void Window::type(const QString& text) {
    QTest::keyClicks(main.focusWidget(), text);
    settle();
}

QString Window::textOf(const QString& name) const {
    const auto* widget = find<QWidget>(name);
    return widget->property(qobject_cast<const QLabel*>(widget) ? "text" : "plainText").toString();
}

QStringList Window::rowsOf(const QString& view, int column) const {
    return mapped(indexesOf(find<QAbstractItemView>(view)), [&](const QModelIndex& index) {
        return index.siblingAtColumn(column).data().toString().simplified();
    });
}

void Window::clickRow(const QString& view, const QString& text) {
    auto* list = find<QAbstractItemView>(view);
    const QModelIndex index = indexesOf(list).value(rowsOf(view).indexOf(text));
    if (!index.isValid())
        qFatal("No row %s among %s", qPrintable(text), qPrintable(rowsOf(view).join(", ")));
    raise(list);
    list->scrollTo(index);
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(index).center());
    settle();
}

void Window::enter(const QString& field, const QString& text) {
    auto* widget = find<QWidget>(field);
    raise(widget);
    widget->setFocus();
    QTest::keyClick(widget, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(widget, Qt::Key_Backspace);
    QTest::keyClicks(widget, text);
    QTest::keyClick(widget, Qt::Key_Return);
    if (QWidget* completions = QApplication::activePopupWidget())
        completions->close();
    main.activateWindow();
    settle();
}

void Window::choose(const QString& comboBox, const QString& text) {
    auto* box = find<QComboBox>(comboBox);
    raise(box);
    box->showPopup();
    box->view()->setCurrentIndex(box->model()->index(box->findText(text), 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
    main.activateWindow(); // There is no window manager to do it.
    settle();
}

void Window::willAnswer(QMessageBox::ButtonRole role) {
    QTimer::singleShot(10, &main, [this, role] {
        auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        if (!question)
            return willAnswer(role);
        for (QAbstractButton* button : question->buttons()) {
            if (question->buttonRole(button) == role)
                return button->click();
        }
    });
}

QStringList Window::nodes() const {
    return mapped(find<ui::GraphView>()->nodeItems(), [](const ui::NodeItem* item) {
        return item->node().name + ": " + item->status().text;
    });
}

QString Window::buildText() const {
    return find<QAction>("build")->text();
}

} // namespace cairn::test
