#pragma once

#include "core/base/text.h"
#include "tests/support/scratch.h"
#include "tests/ui/window.h"

#include <QApplication>

namespace cairn::test {

/// Calls `measure` with the real window, off screen, on the repository that the first argument
/// names and on no other configuration.
inline int benchmark(int argc, char** argv,
                     void (*measure)(Window&, const Scratch&, const QStringList& arguments)) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QByteArray cache = qgetenv("XDG_CACHE_HOME");
    const Scratch scratch;
    if (!cache.isEmpty())
        qputenv("XDG_CACHE_HOME", cache); // The caller has filled it.
    scratch.run("cairn repo add " + shellQuoted(QApplication::arguments().value(1)));
    Window window;
    measure(window, scratch, QApplication::arguments());
    return 0;
}

} // namespace cairn::test
