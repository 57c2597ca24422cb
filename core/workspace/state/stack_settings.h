#pragma once

#include "core/workspace/state/workspace.h"

namespace cairn {

/// The choices for the whole stack, as a form. They follow the graph, and never hold it up.
class StackSettings : public QObject {
    Q_OBJECT

public:
    StackSettings(Workspace& workspace, QObject* parent);

    const Result<Form>& form() const { return m_form; }

signals:
    void changed();

private:
    void refresh();

    Workspace& m_workspace;
    Result<Form> m_form;
    Background m_reading{this};
};

} // namespace cairn
