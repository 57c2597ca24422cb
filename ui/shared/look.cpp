#include "ui/shared/look.h"

#include "core/base/files.h"

#include <QAction>
#include <QApplication>
#include <QHeaderView>
#include <QIconEngine>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QStyle>
#include <QSvgRenderer>
#include <QTabWidget>
#include <QTableView>
#include <QToolButton>

#include <array>

namespace cairn::ui {
namespace {

struct MarkStyle {
    const char* icon;
    QRgb onLight;
    QRgb onDark;
};

const MarkStyle& styleOf(Mark mark) {
    static constexpr std::array styles{
        MarkStyle{"error", 0xC62828, 0xFF7B72},
        MarkStyle{"warning", 0xA66300, 0xE3B341},
        MarkStyle{"hint", 0x1565C0, 0x6CB6FF},
        MarkStyle{"done", 0x2E7D32, 0x63C772},
        MarkStyle{"to-do", 0x6B7280, 0x9CA3AF},
        MarkStyle{"active", 0x1565C0, 0x6CB6FF},
        MarkStyle{"idle", 0x6B7280, 0x9CA3AF},
        MarkStyle{"list-add", 0x2E7D32, 0x63C772},
        MarkStyle{"list-remove", 0xC62828, 0xFF7B72},
        MarkStyle{"document-edit", 0xA66300, 0xE3B341},
    };
    return styles.at(std::to_underlying(mark));
}

/// Takes its colour when it is drawn, so it follows a change of palette.
class TintedIcon final : public QIconEngine {
public:
    TintedIcon(const QString& name, std::optional<Mark> mark)
        : m_svg(resource("icons/" + name + ".svg")), m_mark(mark) {}

    QIconEngine* clone() const override { return new TintedIcon(*this); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
               QIcon::State /*state*/) override {
        QColor colour = m_mark ? colourOf(*m_mark) : faded(0.85);
        if (mode == QIcon::Disabled)
            colour = faded(0.35);
        else if (mode == QIcon::Selected)
            colour = QApplication::palette().color(QPalette::HighlightedText);
        QSvgRenderer(QByteArray(m_svg).replace("currentColor", colour.name().toLatin1()))
            .render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        if (size.isEmpty())
            return {};
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    QByteArray m_svg;
    std::optional<Mark> m_mark;
};

class ElidedLabel final : public QLabel {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const QRect room = contentsRect();
        style()->drawItemText(&painter, room, static_cast<int>(alignment()), palette(), isEnabled(),
                              fontMetrics().elidedText(text(), Qt::ElideRight, room.width()),
                              foregroundRole());
    }
};

} // namespace

Mark markOf(Severity severity) {
    if (severity == Severity::Error)
        return Mark::Error;
    return severity == Severity::Warning ? Mark::Warning : Mark::Hint;
}

QIcon iconOf(Mark mark) {
    static QMap<Mark, QIcon> icons;
    if (!icons.contains(mark))
        icons[mark] = QIcon(new TintedIcon(styleOf(mark).icon, mark));
    return icons[mark];
}

QColor colourOf(Mark mark) {
    return isDark() ? styleOf(mark).onDark : styleOf(mark).onLight;
}

bool isDark() {
    return QApplication::palette().color(QPalette::Base).lightness() < 128;
}

QColor faded(double strength) {
    const QColor text = QApplication::palette().color(QPalette::Text);
    const QColor base = QApplication::palette().color(QPalette::Base);
    const auto mix = [&](int from, int to) { return qRound(from + ((to - from) * strength)); };
    return {mix(base.red(), text.red()), mix(base.green(), text.green()),
            mix(base.blue(), text.blue())};
}

QColor accentColour() {
    return QApplication::palette().color(QPalette::Link);
}

QColor markerColour() {
    QColor colour = colourOf(Mark::Hint);
    colour.setAlpha(45);
    return colour;
}

QIcon icon(const QString& name) {
    return QIcon(new TintedIcon(name, std::nullopt));
}

QString plainTip(const QString& text) {
    return text.isEmpty() ? text
                          : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString plainTitle(QString text) {
    return text.replace('&', "&&");
}

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

QLabel* quietLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel* heading(const QString& text, Heading size) {
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setBold(true);
    font.setPointSizeF(font.pointSizeF() * (size == Heading::Title ? 1.4 : 1));
    label->setFont(font);
    label->setMinimumWidth(1);
    return label;
}

QLabel* clippedLabel() {
    auto* label = new ElidedLabel;
    label->setTextFormat(Qt::PlainText);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

QToolButton* textButton(const QString& text) {
    auto* button = new QToolButton;
    button->setText(text);
    return button;
}

QToolButton* actionButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    if (!action->isVisible())
        button->hide();
    QObject::connect(action, &QAction::visibleChanged, button,
                     [=] { button->setVisible(action->isVisible()); });
    return button;
}

QPushButton* pushButton(QAction* action) {
    auto* button = new QPushButton;
    const auto follow = [=] {
        const bool asks = action->text().endsWith(u'…');
        button->setText(plainTitle(action->iconText().remove(u'…')) + (asks ? "…" : ""));
        button->setEnabled(action->isEnabled());
        button->setToolTip(action->toolTip() == action->iconText() ? QString() : action->toolTip());
        if (button->parentWidget() || !action->isVisible())
            button->setVisible(action->isVisible());
    };
    follow();
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

void setBackground(QWidget* widget, QPalette::ColorRole role, const QColor& colour) {
    QPalette palette;
    palette.setColor(role, colour);
    widget->setPalette(palette);
}

void tint(QWidget* widget) {
    setBackground(widget, QPalette::Window, QColor(60, 130, 220, 38));
    widget->setAutoFillBackground(true);
}

void makePrimary(QWidget* button) {
    button->setStyleSheet(
        "QPushButton { background: #1f5fd0; color: white; border: 1px solid #1f5fd0;"
        "              border-radius: 3px; padding: 4px 16px; }"
        "QPushButton:hover, QPushButton:pressed { background: #174ba8; }"
        "QPushButton:focus { border-color: palette(text); }"
        "QPushButton:disabled { background: transparent; color: #8a9099;"
        "                       border-color: #8a9099; }");
}

QTabWidget* plainTabs() {
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    return tabs;
}

QToolButton* iconButton(const QString& iconName, const QString& description) {
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setAutoRaise(true);
    button->setToolTip(plainTip(description));
    button->setAccessibleName(description);
    return button;
}

QTableView* plainTable(const QString& accessibleName) {
    auto* table = new QTableView;
    makePlain(table, accessibleName);
    return table;
}

void makePlain(QTableView* table, const QString& accessibleName) {
    table->setAccessibleName(accessibleName);
    table->setFrameShape(QFrame::NoFrame);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 12);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setResizeContentsPrecision(100);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
}

} // namespace cairn::ui
