// workbench [LARGE HUGE TABLE] uses the real window with the configured repositories, and prints a
// line of JSON. With no arguments it ends as soon as every repository can be searched. Otherwise it
// searches, shows the graphs of two targets and the table of a third, and fetches. Times are in
// seconds, and each "stall" is the event loop's longest.

#include "core/base/json.h"
#include "core/graph/paths.h"
#include "tests/ui/window.h"
#include "ui/stack/graph/graph_page.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>
#include <QTableView>
#include <QTest>
#include <QTextStream>
#include <QTimer>

#include <sys/resource.h>

namespace {

using namespace cairn;

double secondsFor(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e9;
}

void waitUntil(const std::function<bool()>& done) {
    while (!done())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

double peakMegabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

double medianOf(QList<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// The time that the work takes, and the longest for which a timer cannot fire meanwhile.
QJsonObject watched(const std::function<void()>& work) {
    QElapsedTimer gap;
    qint64 longest = 0;
    QTimer timer;
    QObject::connect(&timer, &QTimer::timeout, [&] { longest = std::max(longest, gap.restart()); });
    gap.start();
    timer.start(1);
    const double seconds = secondsFor(work);
    return {{"seconds", seconds}, {"stall", static_cast<double>(longest) / 1000}};
}

/// Starting xdotool would count as a stall, so an action is triggered directly.
void use(test::Window& window, const QString& action) {
    window.find<QAction>(action)->trigger();
    window.settle();
}

/// Each key, until the window has been painted.
QJsonObject searching(test::Window& window) {
    use(window, "show:catalog");
    auto* field = window.find<QLineEdit>("Search recipes");
    QList<double> times;
    for (const QString words : {"pytorch cuda", "numpy", "hdf5", "gromcas", "sequence align"}) {
        for (const QChar key : words) {
            times.append(secondsFor([&] {
                QTest::keyClicks(field, key);
                QApplication::processEvents();
            }));
        }
        field->clear();
        window.settle();
    }
    return {{"median", medianOf(times)}, {"worst", std::ranges::max(times)}};
}

double panning(ui::GraphView* view) {
    QList<double> frames;
    for (int step = 0; step < 60; ++step) {
        frames.append(secondsFor([&] {
            view->verticalScrollBar()->setValue(view->verticalScrollBar()->value() +
                                                (step < 30 ? 4 : -4));
            view->viewport()->repaint();
        }));
    }
    return medianOf(frames);
}

/// With every node in view: build dependencies, and the toolchain unfolded.
QJsonObject showing(test::Window& window, const QString& target) {
    auto* view = window.find<ui::GraphView>();
    const auto* page = window.find<ui::GraphPage>();
    use(window, "show:graph");
    const qsizetype before = window.workspace.resolution().graph.nodes.size();
    QJsonObject figures;
    figures["drawing"] = watched([&] {
        window.main.openFile(target);
        waitUntil([&] {
            return window.workspace.resolution().graph.nodes.size() != before && !page->isBusy();
        });
    });
    figures["planning"] = watched([&] { window.settle(); });
    figures["unfolding"] = watched([&] {
        for (const auto& [name, on] : {std::pair{"buildDependencies", true}, {"fold", false}}) {
            if (window.find<QAction>(name)->isChecked() != on)
                use(window, name);
        }
    });
    const Graph& graph = window.workspace.resolution().graph;
    figures["nodes"] = view->nodeItems().size();
    figures["layout"] = secondsFor([&] {
        layOut(transitiveReduction(graph), QList<QSizeF>(graph.nodes.size(), {160, 40})).value();
    });
    figures["frame"] = panning(view);
    view->fit();
    figures["whole"] = panning(view);
    figures["selecting"] = watched([&] {
        window.workspace.selectNode(graph.nodes[graph.nodes.size() / 2].id);
        window.settle();
        use(window, "why");
        use(window, "everything");
    });
    return figures;
}

/// Opens a stack as a table, and then sorts it, filters it, and removes an entry and brings it
/// back.
QJsonObject listing(test::Window& window, const QString& target) {
    auto* table = window.find<QTableView>("Stack");
    use(window, "show:table");
    QJsonObject figures;
    figures["opening"] = watched([&] { window.open(target); });
    figures["entries"] = table->model()->rowCount();
    figures["using"] = watched([&] {
        table->horizontalHeader()->setSortIndicator(1, Qt::DescendingOrder);
        for (const char* words : {"py", "python", ""}) {
            window.find<QLineEdit>("Filter the entries")->setText(words);
            window.settle();
        }
        table->selectRow(table->model()->rowCount() / 2);
        window.settle();
        use(window, "removeFromStack");
        use(window, "undo");
    });
    use(window, "demo");
    return figures;
}

[[noreturn]] void onlyStart() {
    Workspace workspace(Configuration::load().value());
    Builds builds(workspace);
    ui::MainWindow window(workspace, builds);
    window.show();
    const Repositories& repositories = workspace.repositories();
    const auto hasEveryName = [&] {
        return repositories.isOpen() &&
               repositories.indexes().size() == repositories.entries().size();
    };
    QJsonObject figures;
    figures["names"] = watched([&] { waitUntil(hasEveryName); });
    figures["the rest"] = watched([&] {
        waitUntil([&] { return !repositories.isBusy(); });
        QApplication::processEvents();
    });
    figures["memory"] = peakMegabytes();
    QTextStream(stdout) << jsonLine(figures) << Qt::endl;
    std::_Exit(0);
}

} // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    if (arguments.size() < 4)
        onlyStart();
    test::Window window;
    QJsonObject figures{{"search", searching(window)}};
    figures["large"] = showing(window, arguments[1]);
    figures["fetch"] = watched([&] {
        use(window, "fetch");
        use(window, "fastForward");
    });
    figures["read"] =
        jsonArray(window.workspace.repositories().entries(), &Repositories::Entry::recipesRead);
    figures["memory before the huge"] = peakMegabytes();
    figures["huge"] = showing(window, arguments[2]);
    figures["memory"] = peakMegabytes();
    figures["table"] = listing(window, arguments[3]);
    figures["memory with the table"] = peakMegabytes();
    QTextStream(stdout) << jsonLine(figures) << Qt::endl;
}
