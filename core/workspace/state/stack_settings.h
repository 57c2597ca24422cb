#pragma once

#include "core/workspace/state/chosen_host.h"

namespace cairn {

/// The choices for the whole stack, as a form. They follow the graph and the selection's form,
/// and so take no core from either.
class StackSettings : public QObject {
    Q_OBJECT

public:
    StackSettings(Workspace& workspace, const ChosenHost& host, QObject* parent);

    /// The help of software that is left to the host says where the chosen host has it.
    const Result<Form>& form() const { return m_form; }

    /// The option by which the stack leaves this software to the host, or null.
    const Option* leavingToHost(const QString& software) const;

signals:
    void changed();

private:
    void refresh();
    void take(const Result<Form>& form);
    void askHostFor(const QStringList& names);

    Workspace& m_workspace;
    const ChosenHost& m_host;
    std::weak_ptr<const Analysis> m_analysisRead;
    Result<Form> m_form;
    QHash<QString, QString> m_findings; ///< What the chosen host has, by the software's name.
    Background m_reading{this};
    Background m_asking{this};
};

} // namespace cairn
