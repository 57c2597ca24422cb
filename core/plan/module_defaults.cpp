#include "core/plan/module_defaults.h"

#include "core/base/text.h"

#include <QRegularExpression>

namespace cairn {
namespace {

/// Parts that compare as text. Words come before the end of a version, so that 2.4rc1 is lower
/// than 2.4, and a dash comes after it.
QStringList sortKey(const QString& version) {
    static const QRegularExpression part(R"(\d+|[a-z]+|-p(?![a-z])|[^.])");
    static const QHash<QString, QString> special{
        {"pre", "c"},     {"preview", "c"},  {"rc", "c"},      {"dev", "@"},
        {"-", "zfinal-"}, {"-p", "zfinal-"}, {"p", "zfinal-"}, {"", "zfinal"}};
    static const QString zero(9, '0');
    QStringList words;
    for (const QRegularExpressionMatch& match : part.globalMatch(version.toLower()))
        words.append(match.captured());

    QStringList key;
    for (const QString& word : words << QString()) {
        if (!word.isEmpty() && word.front().isDigit()) {
            key.append(word.rightJustified(zero.size(), '0'));
            continue;
        }
        const QString marked = '*' + special.value(word, word);
        while (!key.isEmpty() &&
               (key.last() == zero || (marked < u"*zfinal" && key.last() == u"*zfinal-")))
            key.removeLast();
        key.append(marked);
    }
    return key;
}

} // namespace

bool isLowerInLmod(const QString& left, const QString& right) {
    return sortKey(left) < sortKey(right);
}

Problems changedDefaults(const Plan& plan, const Inventory& inventory) {
    QMap<QString, QStringList> added;
    for (const PlannedJob& planned : plan.jobs) {
        const ModuleFile& module = planned.job.module;
        if (planned.job.as<StoreBuild>())
            continue;
        if (module.standsFor.isEmpty() && module.level.isEmpty() && !module.name.contains(u"/."))
            added[module.name.section('/', 0, 0)].append(module.name.section('/', 1));
    }
    Problems problems;
    for (const auto& [name, versions] : added.asKeyValueRange()) {
        const ModuleVersions present = inventory.modules.value(name);
        if (present.pinned || present.versions.isEmpty())
            continue;
        const QString before = std::ranges::max(present.versions, isLowerInLmod);
        if (const QString after = std::ranges::max(versions, isLowerInLmod);
            isLowerInLmod(before, after))
            problems.append(
                {"default-changes",
                 compose("`module load %1` will load %2, and no longer %3.", name, after, before),
                 {},
                 Severity::Warning});
    }
    return problems;
}

} // namespace cairn
