#include "core/easybuild/build/script.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <QCryptographicHash>
#include <QHash>

namespace cairn::easybuild {

const QStringList& Script::allSteps() {
    static const QStringList steps{"unpack", "patch",   "configure", "build",
                                   "test",   "install", "finish",    "archive"};
    return steps;
}

void Script::call(const QString& step, const QStringList& words) {
    m_lines[step].append(mapped(words, shellQuoted).join(' '));
}

void Script::shell(const QString& step, QStringList fragments) {
    fragments.removeAll(QString());
    call(step, {"shell", fragments.join(' ')});
}

QList<Step> Script::steps(const QByteArray& inputs, bool resumable) const {
    static const QHash<QString, QString> retries{
        {"build", "build"}, {"test", "test"}, {"install", "install"}, {"finish", "install"}};
    const QStringList names = filtered(allSteps(), [&](const QString& step) { return has(step); });
    QCryptographicHash sofar(QCryptographicHash::Sha1);
    sofar.addData(inputs + m_lines["prepare"].join('\n').toUtf8());
    QList<Step> steps;
    for (const QString& name : names) {
        sofar.addData((name + m_lines[name].join('\n')).toUtf8());
        const QString retry = resumable ? retries.value(name, names.first()) : names.first();
        steps.append({name, sofar.result().toHex(), name == names.last() ? name : retry});
    }
    return steps;
}

QByteArray Script::render(const QString& title, const QMap<QString, QString>& variables) const {
    QString text =
        compose("#!/usr/bin/env bash\n# Builds %1, one step at a time: bash build.sh STEP\n\n",
                title.simplified());
    for (const auto& [name, value] : variables.asKeyValueRange())
        text += name + '=' + shellQuoted(value) + '\n';
    text += "[[ $0 != */* ]] || cd \"${0%/*}\" || exit\nsource ./steps.sh\n";
    for (const QString& step : QStringList{"prepare"} + allSteps()) {
        if (has(step))
            text += compose("\nstep_%1() {\n    %2\n}\n", step, m_lines[step].join("\n    "));
    }
    return text.toUtf8() + "\nrun_step \"$1\"\n";
}

} // namespace cairn::easybuild
