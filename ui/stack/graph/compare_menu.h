#pragma once

#include "core/workspace/queries/comparing.h"
#include "core/workspace/state/builds.h"

#include <QMenu>

namespace cairn::ui {

/// What the graph can be compared with.
class CompareMenu : public QMenu {
    Q_OBJECT

public:
    /// Made on the window's thread for the texts as they are, and called off it.
    using Work = std::function<Result<Comparison>(const std::stop_token&)>;

    struct Baseline {
        QString title;
        std::function<Work()> prepare;
    };

    CompareMenu(Workspace& workspace, Builds& builds, QWidget* parent);

signals:
    void chosen(const cairn::ui::CompareMenu::Baseline& baseline);

private:
    using Question = std::function<Result<Comparison>(const Targets&)>;

    QAction* add(QMenu* menu, const QString& text, const Baseline& baseline);
    Work about(const Question& question) const;
    void listRevisions();

    Workspace& m_workspace;
};

} // namespace cairn::ui
