#include "ui/preferences.h"

#include "core/base/files.h"
#include "ui/shared/look.h"
#include "ui/shared/window_style.h"

#include <QAction>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QSpinBox>
#include <QStyleHints>

namespace cairn::ui {
namespace {

struct Colours {
    QRgb window;
    QRgb base;
    QRgb button;
    QRgb text;
    QRgb selection;
};

QPalette paletteOf(const Colours& colours) {
    QPalette palette(QColor(colours.button), QColor(colours.window));
    palette.setColor(QPalette::Base, colours.base);
    palette.setColor(QPalette::AlternateBase, colours.window);
    palette.setColor(QPalette::Highlight, colours.selection);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link,
                     QColor(colours.selection).lighter(colours.text > colours.base ? 160 : 100));
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, 0x8A9099);
    }
    return palette;
}

} // namespace

QSettings windowSettings() {
    return {configFolder() + "/window.ini", QSettings::IniFormat};
}

Preferences::Preferences(QWidget* window)
    : QObject(window),
      edit(new QAction(tr("&Preferences…"), this)),
      darkColours(new QAction(icon("dark-colours"), tr("&Dark Colours"), this)) {
    edit->setObjectName("preferences");
    darkColours->setObjectName("darkColours");
    darkColours->setIconText(tr("Colours"));
    darkColours->setToolTip(tr("Switch between light and dark colours"));
    darkColours->setCheckable(true);
    darkColours->setIconVisibleInMenu(false);
    QApplication::setStyle(new WindowStyle);
    if (const int size = windowSettings().value("textSize").toInt(); size > 0) {
        QFont font = QApplication::font();
        font.setPointSize(size);
        QApplication::setFont(font);
    }
    applyColours();
    connect(edit, &QAction::triggered, this, [=, this] { ask(window); });
    connect(darkColours, &QAction::triggered, this,
            [this](bool on) { chooseColours(on ? "dark" : "light"); });
    connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, this,
            &Preferences::applyColours, Qt::QueuedConnection);
}

bool Preferences::reopensStack() {
    return windowSettings().value("reopen", true).toBool();
}

void Preferences::chooseColours(const QString& name) {
    windowSettings().setValue("colours", name);
    applyColours();
}

void Preferences::applyColours() {
    const QString chosen = windowSettings().value("colours", "system").toString();
    const bool dark = chosen == u"system"
                          ? QApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark
                          : chosen == u"dark";
    QPalette palette = paletteOf(dark ? Colours{0x26292E, 0x1B1D21, 0x34383F, 0xE4E6EA, 0x2A5DB0}
                                      : Colours{0xF3F4F6, 0xFFFFFF, 0xF3F4F6, 0x1C2127, 0x2F6FDB});
    palette.setColor(QPalette::PlaceholderText, dark ? 0x9CA3AF : 0x616975);
    QApplication::setPalette(palette);
    darkColours->setChecked(dark);
}

void Preferences::ask(QWidget* window) {
    auto* dialog = new QDialog(window);
    dialog->setWindowTitle(tr("Preferences"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* colours = new QComboBox;
    colours->setAccessibleName(tr("Colours"));
    colours->addItem(tr("As the desktop's"), "system");
    colours->addItem(tr("Light"), "light");
    colours->addItem(tr("Dark"), "dark");
    colours->setCurrentIndex(colours->findData(windowSettings().value("colours", "system")));
    auto* size = new QSpinBox;
    size->setAccessibleName(tr("Text size"));
    size->setRange(7, 24);
    size->setSuffix(tr(" points, from the next start"));
    size->setValue(windowSettings().value("textSize", QApplication::font().pointSize()).toInt());
    auto* reopen = new QCheckBox(tr("Open the last stack at the start"));
    reopen->setChecked(reopensStack());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* form = new QFormLayout(dialog);
    form->addRow(colours->accessibleName(), colours);
    form->addRow(size->accessibleName(), size);
    form->addRow(reopen);
    form->addRow(buttons);
    connect(colours, &QComboBox::activated, this,
            [=, this] { chooseColours(colours->currentData().toString()); });
    connect(size, &QSpinBox::valueChanged,
            [](int points) { windowSettings().setValue("textSize", points); });
    connect(reopen, &QCheckBox::toggled, [](bool on) { windowSettings().setValue("reopen", on); });
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    dialog->open();
}

} // namespace cairn::ui
