#include "ui/manual_window.h"

#include "core/base/files.h"
#include "ui/shared/arrange.h"

#include <QDir>
#include <QListWidget>
#include <QSplitter>
#include <QTextBrowser>

namespace cairn::ui {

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
    for (const QFileInfo& file : QDir(installedPath("share/doc/cairn")).entryInfoList({"*.md"})) {
        const QString start = QString::fromUtf8(readFile(file.filePath()).value_or(""));
        auto* page = new QListWidgetItem(start.section('\n', 0, 0).section(' ', 1), pages);
        page->setData(Qt::UserRole, QUrl::fromLocalFile(file.filePath()));
        if (file.fileName() == u"window.md")
            pages->setCurrentItem(page);
    }
    pages->sortItems();
}

} // namespace cairn::ui
