#include "ui/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QMessageBox>

int main(int argc, char** argv) {
    using namespace cairn;
    const QApplication application(argc, argv);
    QApplication::setApplicationName("cairn");
    QApplication::setApplicationVersion(CAIRN_VERSION);
    QApplication::setDesktopFileName("cairn");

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
    Builds builds(workspace);
    ui::MainWindow window(workspace, builds);
    for (const QString& path : parser.positionalArguments())
        window.openFile(path);
    window.show();
    return QApplication::exec();
}
