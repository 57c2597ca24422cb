#include "core/easybuild/script.h"

#include "core/base/lists.h"
#include "core/base/text.h"

namespace cairn::easybuild {

const QStringList& Script::allSteps() {
    static const QStringList steps{"unpack", "patch",   "configure", "build",
                                   "test",   "install", "finish"};
    return steps;
}

void Script::call(const QString& step, const QStringList& words) {
    m_lines[step].append(mapped(words, shellQuoted).join(' '));
}

void Script::shell(const QString& step, QStringList fragments) {
    fragments.removeAll(QString());
    call(step, {"shell", fragments.join(' ')});
}

QStringList Script::steps() const {
    return filtered(allSteps(), [&](const QString& step) { return has(step); });
}

QByteArray Script::render(const QString& title, const QMap<QString, QString>& variables) const {
    QString text =
        compose("#!/usr/bin/env bash\n# Builds %1, one step at a time: bash build.sh STEP\n\n",
                title.simplified());
    for (const auto& [name, value] : variables.asKeyValueRange())
        text += name + '=' + shellQuoted(value) + '\n';
    text += "source \"$(dirname \"$0\")/steps.sh\"\n";
    for (const QString& step : QStringList{"prepare"} + allSteps()) {
        if (has(step))
            text += compose("\nstep_%1() {\n    %2\n}\n", step, m_lines[step].join("\n    "));
    }
    return text.toUtf8() + "\nrun_step \"$1\"\n";
}

} // namespace cairn::easybuild
