#pragma once

#include "core/host/space.h"
#include "core/workspace/state/builds.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QSpinBox;

namespace cairn::ui {

class TableModel;

/// What the chosen host's tree keeps besides its installs. It asks the host only while in view.
class SpacePage : public QWidget {
    Q_OBJECT

public:
    explicit SpacePage(Builds& builds);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void reload();
    void showSpace(const Space& space);
    void clean();

    Builds& m_builds;
    Space m_space;
    QSpinBox* m_days;
    TableModel* m_groups;
    TableModel* m_items;
    QLabel* m_remark;
    QPushButton* m_clean;
    Background m_measuring{this};
    Background m_cleaning{this};
};

} // namespace cairn::ui
