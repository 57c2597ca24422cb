#include "core/plan/changes.h"

#include "core/base/text.h"

namespace cairn {
namespace {

QString changeAmong(const Settings& now, const Settings& before, const Settings& scripts = {}) {
    const auto shown = [](const QString& value) { return value.isEmpty() ? "unset" : value; };
    for (const auto& [name, value] : now.asKeyValueRange()) {
        if (before.value(name, value) == value)
            continue;
        return scripts.contains(name) ? compose("It was built with other %1.", name)
                                      : compose("%1 was %2 when it was built, and is now %3.", name,
                                                shown(before[name]), shown(value));
    }
    return {};
}

} // namespace

QString changeOfIngredients(const Job& job, const InstallRecord& record) {
    if (record.fingerprint != job.fingerprint)
        return "Its recipe or a patch has changed.";
    for (const Source& source : job.sources) {
        const QStringList allowed = source.identities();
        const QString used = record.sources.value(source.name);
        // A commit cannot be compared with the SHA-256 of an archive that someone has made of it.
        if (!source.isOptional && !allowed.isEmpty() && used.size() == allowed.first().size() &&
            !allowed.contains(used))
            return compose("It was built from another %1.", source.name);
    }
    return changeAmong(job.settings, record.settings);
}

QString changeOfInfluences(const Job& job, const InstallRecord& record,
                           const Inventory& inventory) {
    return changeAmong(influencesOf(job, inventory), record.influences, job.scripts);
}

Settings influencesOf(const Job& job, const Inventory& inventory) {
    Settings influences = job.influences;
    for (const auto& [name, paths] : job.scripts.asKeyValueRange())
        influences[name] = paths.isEmpty() ? paths : inventory.scriptDigests.value(paths);
    return influences;
}

} // namespace cairn
