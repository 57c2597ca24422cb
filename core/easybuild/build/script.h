#pragma once

#include "core/model/job.h"

namespace cairn::easybuild {

/// A job's build.sh: one function for each step, over the commands of resources/easybuild/steps.sh.
class Script {
public:
    /// The steps in the order in which they run.
    static const QStringList& allSteps();

    /// Adds a command whose arguments stay text. The step "prepare" runs before each of the others.
    void call(const QString& step, const QStringList& words);

    /// Adds a shell command made of a recipe's fragments.
    void shell(const QString& step, QStringList fragments);

    void skip(const QString& step) { m_commands.remove(step); }
    bool has(const QString& step) const { return m_commands.contains(step); }
    bool mentions(QStringView text) const;

    /// `inputs` is all else that the steps depend on. With `resumable`, an attempt that fails after
    /// configuring need not start from the beginning.
    QList<Step> steps(const QByteArray& inputs, bool resumable) const;

    QByteArray render(const QString& title, const QMap<QString, QString>& variables) const;

private:
    QStringList linesOf(const QString& step) const;

    QMap<QString, QList<QStringList>> m_commands; ///< The words of each command, by its step.
};

} // namespace cairn::easybuild
