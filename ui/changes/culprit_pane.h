#pragma once

#include "core/workspace/state/bisection.h"

#include <QWidget>

class QLabel;

namespace cairn::ui {

class DiffView;
class ProgressStrip;

/// The search for a commit, and then the commit with its diff. It hides while there is neither.
class CulpritPane : public QWidget {
    Q_OBJECT

public:
    explicit CulpritPane(Bisection& bisection);

private:
    void refresh();

    Bisection& m_bisection;
    ProgressStrip* m_progress;
    QLabel* m_summary;
    DiffView* m_diff;
};

} // namespace cairn::ui
