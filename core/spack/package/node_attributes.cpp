#include "core/spack/package/node_attributes.h"

namespace cairn::spack {

NodeAttributes NodeAttributes::completed(const Package& package, const Version& version,
                                         const QList<Setting>& settings, const Platform& platform) {
    NodeAttributes given{version};
    for (const Setting& setting : settings) {
        if (setting.kind == Setting::Kind::Variant && package.variant(setting.name))
            given.variants[setting.name] = setting.values;
    }
    NodeAttributes attributes = given;
    // A variant's condition may be about one that is declared after it.
    for (int pass = 0; pass < 2; ++pass) {
        for (const Variant& variant : package.variants) {
            const auto holds = [&](const SharedSpec& spec) {
                return attributes.match(*spec, platform);
            };
            if (!given.variants.contains(variant.name) && std::ranges::all_of(variant.when, holds))
                attributes.variants[variant.name] = variant.defaults;
        }
    }
    for (QStringList& values : attributes.variants)
        values.sort();
    return attributes;
}

bool NodeAttributes::have(const Setting& setting, const Platform& platform) const {
    if (setting.kind != Setting::Kind::Variant)
        return setting.kind != Setting::Kind::Platform || platform.satisfies(setting);
    const auto values = variants.constFind(setting.name);
    if (values == variants.constEnd())
        return setting.propagates;
    const auto isTaken = [&](const QString& v) { return v == u"*" || values->contains(v); };
    return std::ranges::all_of(setting.values, isTaken) &&
           (!setting.exact || values->size() == setting.values.size());
}

bool NodeAttributes::match(const Spec& spec, const Platform& platform) const {
    return spec.versions.contains(version) &&
           std::ranges::all_of(spec.settings, [&](const Setting& s) { return have(s, platform); });
}

} // namespace cairn::spack
