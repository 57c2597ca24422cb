#include "core/plan/nearest_install.h"

#include "core/base/lists.h"
#include "core/base/text.h"

namespace cairn {
namespace {

constexpr qsizetype mostNamed = 3;

struct Contrast {
    QString module;
    QStringList choices;
    bool recipe = false;
    QStringList needs;

    auto size() const { return std::tuple(choices.size(), recipe, needs.size()); }
};

QString listed(const QStringList& words, const QString& separator) {
    const qsizetype more = words.size() - mostNamed;
    return words.mid(0, mostNamed).join(separator) +
           (more > 0 ? compose(" and %1 more", more) : "");
}

} // namespace

QString differenceFromInstalled(const Job& job, const Inventory& inventory) {
    const auto* package = job.as<PackageBuild>();
    if (!package)
        return {};
    const BuildConfiguration& own = package->configuration;
    const auto lackedBy = [](const QStringList& words) {
        return [words](const QString& word) { return !words.contains(word); };
    };
    const auto differences =
        mapped(inventory.installsByName.value(own.name), [&](const InstallRecord& record) {
            const BuildConfiguration& other = *record.configuration;
            return Contrast{record.module, filtered(own.choices, lackedBy(other.choices)),
                            record.fingerprint != job.fingerprint,
                            filtered(own.needs.values(), lackedBy(other.needs.values()))};
        });
    if (differences.isEmpty())
        return {};
    const Contrast least = std::ranges::min(differences, {}, &Contrast::size);
    if (!least.choices.isEmpty())
        return compose("Unlike %1, it has %2.", least.module, listed(least.choices, " "));
    if (least.recipe)
        return compose("Its recipe or a patch has changed since %1.", least.module);
    if (!least.needs.isEmpty())
        return compose("Unlike %1, it is built with %2.", least.module, listed(least.needs, ", "));
    return least.module == job.module.name
               ? QString()
               : compose("%1 has other flags or dependencies, or another compiler.", least.module);
}

} // namespace cairn
