#include "core/spack/config/spec_meaning.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/spec/platform.h"

namespace cairn::spack {
namespace {

/// One item of a list of versions, such as `1.2:1.4`, `1.2` or `=1.2`. An open end is empty.
struct VersionRange {
    explicit VersionRange(const QString& item)
        : text(item.trimmed()), low(text.section(':', 0, 0)), high(text.section(':', -1)) {}

    Versions versions() const { return Versions::parse(text).value_or(Versions()); }
    bool isExact() const { return text.contains('='); }

    bool startsWithin(const VersionRange& other) const {
        return other.low.isEmpty() || (!low.isEmpty() && !(Version(low) < Version(other.low)));
    }

    /// An upper bound takes in the versions that it is a prefix of, so `:1` ends after `:1.5`.
    bool endsWithin(const VersionRange& other) const {
        if (other.high.isEmpty() || high.isEmpty())
            return other.high.isEmpty();
        const auto isBelow = [](const QString& version, const QString& bound) {
            return VersionRange(':' + bound).versions().contains(Version(version));
        };
        return isBelow(high, other.high) &&
               (!isBelow(other.high, high) || high.size() >= other.high.size());
    }

    bool isWithin(const VersionRange& other) const {
        if (isExact())
            return other.versions().contains(*versions().single());
        return !other.isExact() && startsWithin(other) && endsWithin(other);
    }

    /// The ranges must overlap.
    QString commonWith(const VersionRange& other) const {
        if (isExact() || other.isExact())
            return isExact() ? text : other.text;
        const QString from = startsWithin(other) ? low : other.low;
        const QString to = endsWithin(other) ? high : other.high;
        return from == to && !from.isEmpty() ? from : from + ':' + to;
    }

    QString text;
    QString low;
    QString high;
};

QList<VersionRange> versionRangesOf(const Versions& versions) {
    const QString text = versions.isAny() ? ":" : versions.text();
    return mapped(text.split(','), [](const QString& item) { return VersionRange(item); });
}

std::optional<Versions> commonVersions(const Versions& first, const Versions& second) {
    if (first.isAny() || second.isAny())
        return first.isAny() ? second : first;
    QStringList common;
    for (const VersionRange& one : versionRangesOf(first)) {
        for (const VersionRange& other : versionRangesOf(second)) {
            if (one.versions().overlaps(other.versions()))
                common.append(one.commonWith(other));
        }
    }
    common.removeDuplicates();
    return Versions::parse(common.join(','));
}

bool impliesVersions(const Versions& versions, const Versions& pattern) {
    const QList<VersionRange> allowed = versionRangesOf(pattern);
    return std::ranges::all_of(versionRangesOf(versions), [&](const VersionRange& range) {
        return std::ranges::any_of(
            allowed, [&](const VersionRange& other) { return range.isWithin(other); });
    });
}

bool hasAllValues(const QStringList& values, const QStringList& wanted) {
    return std::ranges::all_of(wanted, [&](const QString& one) { return values.contains(one); });
}

std::unexpected<Problem> contradiction(const QString& first, const QString& second) {
    return failure("bad-setting", compose("No spec can have both %1 and %2.", first, second));
}

/// Compiler flags and the values of a variant add up. The solver finds out if the variant takes
/// only one value.
Result<> addSetting(Spec& spec, const Setting& more) {
    const auto own = std::ranges::find(spec.settings, more.name, &Setting::name);
    if (own != spec.settings.end() && more.kind == Setting::Kind::Flags &&
        own->propagates == more.propagates && own->values != more.values) {
        own->values = QString(own->values.join(',') + ' ' + more.values.join(',')).split(',');
        return {};
    }
    if (own == spec.settings.end() ||
        (more.kind != Setting::Kind::Variant && own->values != more.values)) {
        spec.settings.append(more);
        return {};
    }
    const auto excludes = [](const Setting& one, const Setting& other) {
        return (one.exact || one.isSwitch()) && !hasAllValues(one.values, other.values);
    };
    if (excludes(*own, more) || excludes(more, *own))
        return contradiction(own->toText(), more.toText());
    own->values += more.values;
    own->values.removeDuplicates();
    own->exact = own->exact || more.exact;
    own->propagates = own->propagates || more.propagates;
    return {};
}

/// A package may have one compiler of a name for C and another for Fortran, so direct edges are
/// the same edge only if they serve the same virtuals.
Result<> addDependency(Spec& spec, const Spec& more) {
    const auto isSameEdge = [&](const Spec& own) {
        return own.name == more.name && own.direct == more.direct && !own.when && !more.when &&
               own.propagates == more.propagates && own.virtuals == more.virtuals;
    };
    if (const auto own = std::ranges::find_if(spec.dependencies, isSameEdge);
        own != spec.dependencies.end())
        *own = CAIRN_TRY(constrained(*own, more));
    else
        spec.dependencies.append(more);
    return {};
}

bool impliesSetting(const Spec& spec, const Setting& wanted) {
    const auto wordsOf = [](const Setting& flags) { return flags.values.join(',').split(' '); };
    return std::ranges::any_of(spec.settings, [&](const Setting& own) {
        if (wanted.name == u"target" && own.kind == Setting::Kind::Platform &&
            !own.values.first().contains(':')) {
            const QString target = Platform::targetOf(own);
            return !target.isEmpty() && Platform{{}, target}.satisfies(wanted);
        }
        if (wanted.name == u"os" && own.kind == Setting::Kind::Platform)
            return wanted.values.contains(Platform::osOf(own));
        if (own.name != wanted.name || own.propagates != wanted.propagates)
            return false;
        if (wanted.kind == Setting::Kind::Flags)
            return hasAllValues(wordsOf(own), wordsOf(wanted));
        return wanted.values == QStringList{"*"} ||
               (hasAllValues(own.values, wanted.values) &&
                (!wanted.exact || hasAllValues(wanted.values, own.values)));
    });
}

} // namespace

Result<Spec> constrained(Spec spec, const Spec& more) {
    for (const auto field : {&Spec::name, &Spec::nameSpace, &Spec::hash}) {
        if ((spec.*field).isEmpty())
            spec.*field = more.*field;
        else if (!(more.*field).isEmpty() && spec.*field != more.*field)
            return contradiction(spec.*field, more.*field);
    }
    const auto versions = commonVersions(spec.versions, more.versions);
    if (!versions)
        return contradiction('@' + spec.versions.text(), '@' + more.versions.text());
    spec.versions = *versions;
    for (const Setting& setting : more.settings)
        CAIRN_TRY(addSetting(spec, setting));
    for (const Spec& dependency : more.dependencies)
        CAIRN_TRY(addDependency(spec, dependency));
    return spec;
}

bool implies(const Spec& spec, const Spec& pattern) {
    if (!pattern.name.isEmpty() && pattern.name != spec.name)
        return pattern.isBare() && spec.virtuals.contains(pattern.name);
    const auto hasSetting = [&](const Setting& wanted) { return impliesSetting(spec, wanted); };
    const auto hasDependency = [&](const Spec& wanted) {
        const auto fits = [&](const Spec& own) {
            return hasAllValues(own.virtuals, wanted.virtuals) && implies(own, wanted);
        };
        if (wanted.direct)
            return std::ranges::any_of(spec.dependencies, fits);
        return std::ranges::any_of(spec.nodes().sliced(1),
                                   [&](const Spec* own) { return fits(*own); });
    };
    return (pattern.nameSpace.isEmpty() || pattern.nameSpace == spec.nameSpace) &&
           (pattern.hash.isEmpty() || spec.hash.startsWith(pattern.hash)) &&
           impliesVersions(spec.versions, pattern.versions) &&
           std::ranges::all_of(pattern.settings, hasSetting) &&
           std::ranges::all_of(pattern.dependencies, hasDependency);
}

} // namespace cairn::spack
