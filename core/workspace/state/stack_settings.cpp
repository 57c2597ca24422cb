#include "core/workspace/state/stack_settings.h"

namespace cairn {
namespace {

bool leavesToHost(const Option& option) {
    return option.key.startsWith("all:" + externalKey + '.');
}

} // namespace

StackSettings::StackSettings(Workspace& workspace, const ChosenHost& host, QObject* parent)
    : QObject(parent), m_workspace(workspace), m_host(host) {
    // The selection's form comes first, since both would share the cores. It may arrive before
    // `analysed`, and again for another selection, so the analysis is compared.
    connect(&workspace, &Workspace::analysed, this, [this] {
        if (m_analysisRead.lock() != m_workspace.analysis())
            m_reading.cancel();
    });
    connect(&workspace, &Workspace::formChanged, this, &StackSettings::refresh);
    connect(&workspace, &Workspace::failed, this, &StackSettings::changed); // A value was refused.
    connect(&host, &ChosenHost::changed, this, [this] {
        m_asking.cancel();
        m_findings.clear();
        take(m_form);
    });
}

const Option* StackSettings::leavingToHost(const QString& software) const {
    if (!m_form)
        return nullptr;
    for (const OptionGroup& group : *m_form) {
        const Option* option = findBy(group.options, &Option::label, software);
        if (option && leavesToHost(*option))
            return option;
    }
    return nullptr;
}

void StackSettings::refresh() {
    const Document* stack = m_workspace.stack();
    if (!stack || stack != m_workspace.subject() || !m_workspace.isAnalysisCurrent() ||
        m_analysisRead.lock() == m_workspace.analysis())
        return;
    m_analysisRead = m_workspace.analysis();
    m_reading.run([this, analysis = m_workspace.analysis(),
                   file = stack->file()](const Background::Turn& turn) {
        turn.publish([this, form = analysis->form(file, turn.stop)] { take(form); });
    });
}

void StackSettings::take(const Result<Form>& form) {
    m_form = form;
    if (!m_form)
        return emit changed();
    QStringList unknown;
    for (OptionGroup& group : *m_form) {
        for (Option& option : group.options) {
            if (!leavesToHost(option))
                continue;
            option.help = m_findings.value(option.label);
            if (option.help.isEmpty())
                unknown.append(option.label);
        }
    }
    if (!unknown.isEmpty() && m_host.host())
        askHostFor(unknown);
    emit changed();
}

void StackSettings::askHostFor(const QStringList& names) {
    m_asking.run([this, names, host = m_host.host()](const Background::Turn& turn) {
        turn.publish([this, names, found = lookUpOnHost(*host, names)] {
            for (const QString& name : names)
                m_findings[name] =
                    found ? describeCopies(name, *found, m_host.name()) : found.error().message;
            take(m_form);
        });
    });
}

} // namespace cairn
