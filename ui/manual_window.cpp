#include "ui/manual_window.h"

#include "core/base/files.h"
#include "ui/shared/arrange.h"

#include <QDir>
#include <QListWidget>
#include <QRegularExpression>
#include <QSplitter>
#include <QTextBrowser>

namespace cairn::ui {
namespace {

/// The README has the manual's parts as headings, and their pages as the rows of tables.
void listPages(QListWidget& pages) {
    static const QRegularExpression line(R"(^### (.+)$|^\| \[(.+?)\]\((.+?)\))",
                                         QRegularExpression::MultilineOption);
    const QDir manual(installedPath("share/doc/cairn"));
    const QString readme = QString::fromUtf8(readFile(manual.filePath("README.md")).value_or(""));
    for (const QRegularExpressionMatch& match : line.globalMatch(readme)) {
        auto* page = new QListWidgetItem(match.captured(1) + match.captured(2), &pages);
        if (match.hasCaptured(1))
            page->setFlags(Qt::NoItemFlags);
        else
            page->setData(Qt::UserRole, QUrl::fromLocalFile(manual.filePath(match.captured(3))));
    }
}

} // namespace

ManualWindow::ManualWindow(QWidget* parent) : QWidget(parent, Qt::Window) {
    setWindowTitle(tr("Cairn's Manual"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* pages = new QListWidget;
    pages->setAccessibleName(tr("Pages of the manual"));
    pages->setFrameShape(QFrame::NoFrame);
    pages->setSpacing(smallGap / 2);
    auto* text = new QTextBrowser;
    text->setAccessibleName(tr("Manual"));
    text->setFrameShape(QFrame::NoFrame);
    text->setOpenExternalLinks(true);
    text->document()->setDocumentMargin(largeGap);
    QWidget* panes = split(Qt::Horizontal, pages, 1, text, 4);
    fill(this, {panes}, panes);
    resize(parent->size() * 0.95);

    connect(pages, &QListWidget::currentItemChanged, text, [=](const QListWidgetItem* page) {
        text->setSource(page->data(Qt::UserRole).toUrl());
    });
    listPages(*pages);
    pages->setCurrentRow(1);
}

} // namespace cairn::ui
