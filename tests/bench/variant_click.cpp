// variant_click REPOSITORY STACK PACKAGE PACKAGES.YAML clicks each switch of a package in the real
// window, and prints the seconds until the new graph and the new form are there.

#include "tests/bench/bench.h"
#include "ui/stack/graph/graph_page.h"

#include <QApplication>
#include <QCheckBox>
#include <QElapsedTimer>
#include <QTextStream>

namespace {

void measure(cairn::test::Window& window, const cairn::test::Scratch& scratch,
             const QStringList& arguments) {
    scratch.write(".spack/user/packages.yaml", cairn::readFile(arguments.value(4)).value());
    window.open(arguments.value(2));
    window.find<QAction>("show:graph")->trigger();
    const cairn::Node* node = cairn::findBy(window.workspace.resolution().graph.nodes,
                                            &cairn::Node::name, arguments.value(3));
    if (!node)
        qFatal("The stack has no such package");
    window.workspace.selectNode(node->id);
    window.settle();

    const auto names =
        cairn::mapped(window.main.findChildren<QCheckBox*>(), &QCheckBox::objectName);
    for (const QString& name : names.filter("variant.")) {
        auto* box = window.find<QCheckBox>(name);
        if (!box->isEnabled())
            continue;
        QElapsedTimer timer;
        timer.start();
        box->click();
        while (window.workspace.isBusy() || window.find<cairn::ui::GraphPage>()->isBusy())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QTextStream(stdout) << name << ' ' << static_cast<double>(timer.elapsed()) / 1000 << '\n';
        window.find<QAction>("undo")->trigger();
        window.settle();
    }
}

} // namespace

int main(int argc, char** argv) {
    return cairn::test::benchmark(argc, argv, measure);
}
