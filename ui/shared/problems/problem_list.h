#pragma once

#include "core/workspace/state/ticked_hosts.h"

namespace cairn::ui {

struct ListedProblem {
    enum class Group { Recipe, Host, Build };

    Group group;
    Problem problem;
    QString host;
    QString job; ///< For a failed build.
    bool stopsBuild = false;

    bool operator==(const ListedProblem&) const = default;
};

/// All that is wrong with the recipes, on the ticked hosts and in their newest runs, by group.
class ProblemList : public QObject {
    Q_OBJECT

public:
    ProblemList(Workspace& workspace, TickedHosts& hosts, QObject* parent);

    const QList<ListedProblem>& all() const { return m_all; }
    QList<ListedProblem> obstacles() const { return filtered(m_all, &ListedProblem::stopsBuild); }
    qsizetype count(Severity severity) const;

    /// A recipe that is no part of the graph has its problems listed only while it is being edited.
    void setIncludesSelection(bool includes);

    /// Those of these problems are listed whose recipe is in the graph, or is being edited.
    void setOutdatedCopies(const Problems& problems);

signals:
    void changed();

private:
    void refresh();
    Problems outdatedCopiesInUse() const;

    Workspace& m_workspace;
    TickedHosts& m_hosts;
    QList<ListedProblem> m_all;
    Problems m_outdatedCopies;
    bool m_includesSelection = false;
};

} // namespace cairn::ui
