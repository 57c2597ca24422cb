#pragma once

#include <QObject>
#include <QSettings>

class QAction;
class QWidget;

namespace cairn::ui {

/// The file window.ini, which holds the preferences and how the window was left.
QSettings windowSettings();

/// What the user prefers of the window. Making it applies them to the application.
class Preferences : public QObject {
    Q_OBJECT

public:
    explicit Preferences(QWidget* window);

    QAction* const edit;
    QAction* const darkColours;

    static bool reopensStack();

private:
    void chooseColours(const QString& name);
    void applyColours();
    void ask(QWidget* window);
};

} // namespace cairn::ui
