#include "core/workspace/state/stack_settings.h"

namespace cairn {

StackSettings::StackSettings(Workspace& workspace, QObject* parent)
    : QObject(parent), m_workspace(workspace) {
    connect(&workspace, &Workspace::analysed, this, &StackSettings::refresh);
    connect(&workspace, &Workspace::failed, this, &StackSettings::changed); // A value was refused.
}

void StackSettings::refresh() {
    const Document* stack = m_workspace.stack();
    if (!stack || stack != m_workspace.subject())
        return m_reading.cancel();
    m_reading.run([this, analysis = m_workspace.analysis(),
                   file = stack->file()](const Background::Turn& turn) {
        turn.publish([this, form = analysis->form(file, turn.stop)] {
            m_form = form;
            emit changed();
        });
    });
}

} // namespace cairn
