#include "ui/hosts/ssh_question.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QMessageBox>
#include <QScreen>

#include <cstdio>

int main(int argc, char** argv) {
    using namespace cairn;
    const QApplication application(argc, argv);
    QApplication::setApplicationName("cairn");
    QApplication::setApplicationVersion(CAIRN_VERSION);
    QApplication::setDesktopFileName("cairn");

    // ssh starts this program again for each of its questions.
    if (const QString host = qEnvironmentVariable("CAIRN_ASKING_FOR"); !host.isEmpty()) {
        const auto answer = ui::askForSsh(host, QApplication::arguments().value(1));
        return answer && std::puts(answer->toUtf8().constData()) >= 0 ? 0 : 1;
    }

    QCommandLineParser parser;
    parser.setApplicationDescription(
        QApplication::translate("main", "A workbench for a cluster's software stack."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "files", QApplication::translate("main", "Recipes, or a stack file."), "[FILE...]");
    parser.process(application);

    const auto configuration = Configuration::load();
    if (!configuration) {
        QMessageBox box(QMessageBox::Critical,
                        QApplication::translate("main", "Cairn cannot read its configuration"),
                        toText(configuration.error()));
        box.setTextFormat(Qt::PlainText);
        box.exec();
        return 1;
    }
    Workspace workspace(*configuration);
    Builds builds(workspace, installedPath("bin/cairn-gui"));
    ui::MainWindow window(workspace, builds);
    for (const QString& path : parser.positionalArguments())
        window.openFile(path);
    const QSize room = window.screen()->availableSize();
    if (window.width() < room.width() && window.height() < room.height())
        window.show();
    else
        window.showMaximized();
    return QApplication::exec();
}
