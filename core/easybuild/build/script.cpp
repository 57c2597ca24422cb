#include "core/easybuild/build/script.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <QCryptographicHash>
#include <QHash>

#include <ranges>

namespace cairn::easybuild {

const QStringList& Script::allSteps() {
    static const QStringList steps{"unpack", "patch",   "configure", "build",
                                   "test",   "install", "finish",    "archive"};
    return steps;
}

void Script::call(const QString& step, const QStringList& words) {
    m_commands[step].append(words);
}

void Script::shell(const QString& step, QStringList fragments) {
    fragments.removeAll(QString());
    call(step, {"shell", fragments.join(' ')});
}

bool Script::mentions(QStringView text) const {
    return std::ranges::any_of(m_commands | std::views::join | std::views::join,
                               [&](const QString& word) { return word.contains(text); });
}

QStringList Script::linesOf(const QString& step) const {
    return mapped(m_commands[step],
                  [](const QStringList& words) { return mapped(words, shellQuoted).join(' '); });
}

QList<Step> Script::steps(const QByteArray& inputs, bool resumable) const {
    static const QHash<QString, QString> retries{
        {"build", "build"}, {"test", "test"}, {"install", "install"}, {"finish", "install"}};
    const QStringList names = filtered(allSteps(), [&](const QString& step) { return has(step); });
    QCryptographicHash sofar(QCryptographicHash::Sha1);
    sofar.addData(inputs + linesOf("prepare").join('\n').toUtf8());
    QList<Step> steps;
    for (const QString& name : names) {
        sofar.addData((name + linesOf(name).join('\n')).toUtf8());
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
            text += compose("\nstep_%1() {\n    %2\n}\n", step, linesOf(step).join("\n    "));
    }
    return text.toUtf8() + "\nrun_step \"$1\"\n";
}

} // namespace cairn::easybuild
