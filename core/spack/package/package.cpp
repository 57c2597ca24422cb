#include "core/spack/package/package.h"

#include "core/base/lists.h"

namespace cairn::spack {

QString whenText(const Condition& condition) {
    const QStringList parts = mapped(condition, [](const SharedSpec& s) { return s->toText(); });
    return parts.isEmpty() ? QString() : " when " + parts.join(' ');
}

bool Variant::isSwitch() const {
    return values.size() == 2 && !multi && allows("true") && allows("false");
}

bool Variant::allows(const QString& value) const {
    bool isInteger = false;
    if (range == Range::Integers)
        value.toLongLong(&isInteger);
    return isInteger || range == Range::Anything || defaults.contains(value) ||
           findBy(values, &Value::text, value);
}

int Variant::setOf(const QString& value) const {
    const Value* listed = findBy(values, &Value::text, value);
    return value == u"none" ? -1 : listed ? listed->set : 0;
}

const Variant* Package::variant(const QString& key) const {
    const auto last = std::ranges::find(variants.rbegin(), variants.rend(), key, &Variant::name);
    return last == variants.rend() ? nullptr : &*last;
}

QStringList Package::variantNames() const {
    QStringList names = mapped(variants, &Variant::name);
    names.removeDuplicates();
    return names;
}

QStringList Package::virtuals() const {
    QStringList names;
    for (const ProvidesDirective& provision : provisions)
        names += mapped(provision.virtuals, [](const SharedSpec& spec) { return spec->name; });
    names.removeDuplicates();
    return names;
}

bool Package::hasRelease(const Versions& versions) const {
    return std::ranges::any_of(releases,
                               [&](const Release& r) { return versions.contains(r.version); });
}

bool isPickedBefore(const Release& a, const Release& b) {
    const auto drawbacks = [](const Release& r) {
        return std::tuple(r.deprecated, !r.preferred, r.version.isBranch(),
                          r.version.isPrerelease());
    };
    return drawbacks(a) == drawbacks(b) ? b.version < a.version : drawbacks(a) < drawbacks(b);
}

} // namespace cairn::spack
