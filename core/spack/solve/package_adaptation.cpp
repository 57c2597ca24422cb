// These members of SitePackages adapt a package to the site and the host before it is encoded.
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/solve/site_packages.h"

namespace cairn::spack {
namespace {

struct Runtime {
    const char* compiler;
    const char* package; ///< This package holds the compiler's libraries, and has its version.
};

constexpr std::array runtimes{Runtime{"gcc", "gcc-runtime"},
                              Runtime{"intel-oneapi-compilers", "intel-oneapi-runtime"}};

SharedSpec specOf(const QString& text) {
    return std::make_shared<const Spec>(Spec::parse(text.toUtf8()).value());
}

QStringList fortranRuntimesOf(const QString& compiler, const Version& version) {
    if (compiler != u"gcc")
        return {"fortran-rt", "libifcore@5"};
    const char* abi = version < Version("7") ? "3" : version < Version("8") ? "4" : "5";
    return {"fortran-rt", QString("libgfortran@") + abi};
}

const Dependency* firstLanguage(const Package& package) {
    return findBy(
        package.dependencies, [](const Dependency& d) { return isLanguage(d.spec->name); }, true);
}

/// A rule for `all` packages passes over a package that lacks one of its variants or values.
bool hasVariantsOf(const Package& package, const Spec& spec) {
    return std::ranges::all_of(spec.settings, [&](const Setting& setting) {
        const Variant* variant = package.variant(setting.name);
        return setting.kind != Setting::Kind::Variant ||
               (variant && std::ranges::all_of(setting.values, [&](const QString& value) {
                    return variant->allows(value);
                }));
    });
}

/// Returns the rules for `all` packages that apply to this package. A requirement that names a
/// dependency binds only what is compiled, and no compiler. As in Spack, such a preference applies
/// to every package, so a node that is not compiled misses it.
QList<Requirement> concerning(const Package& package, QList<Requirement> rules) {
    const Dependency* language = firstLanguage(package);
    const bool isCompiled = language && !package.tags.contains(u"compiler");
    for (Requirement& rule : rules) {
        const bool binds = rule.policy != Requirement::Policy::Preferably;
        rule.specs.removeIf([&](const SharedSpec& spec) {
            return !hasVariantsOf(package, *spec) ||
                   (binds && !isCompiled && !spec->dependencies.isEmpty());
        });
        if (binds && !rule.specs.isEmpty() && !rule.specs.first()->dependencies.isEmpty())
            rule.when += language->when;
    }
    return filtered(rules, [](const Requirement& rule) { return !rule.specs.isEmpty(); });
}

void changeDefaults(Package& package, const QList<Setting>& settings) {
    for (const Setting& setting : settings) {
        for (Variant& variant : package.variants) {
            const auto allowed = [&](const QString& value) { return variant.allows(value); };
            if (variant.name == setting.name && std::ranges::all_of(setting.values, allowed))
                variant.defaults = setting.values;
        }
    }
}

} // namespace

bool hasRuntime(const QString& compiler) {
    return std::ranges::any_of(runtimes,
                               [&](const Runtime& one) { return compiler == one.compiler; });
}

Package SitePackages::adapt(Package package) {
    settleDependencies(package);
    addRuntimes(package);
    orderReleases(package);
    applySite(package);
    preferInstalled(package);
    m_platforms.consider(package);
    return package;
}

void SitePackages::settleDependencies(Package& package) const {
    const QList<Dependency> declared = package.dependencies;
    // Spack merges the lines that share a name and a condition, so the constraints of a test
    // dependency count if another line has the same name and condition.
    const auto isMerged = [&](const Dependency& test) {
        return std::ranges::any_of(declared, [&](const Dependency& other) {
            return other.uses && other.spec->name == test.spec->name && other.when == test.when;
        });
    };
    if (package.legacy && package.hasCode && !firstLanguage(package))
        package.dependencies.append({{{package.file.id()}}, specOf("c"), Use::Build});
    package.dependencies.removeIf([&](const Dependency& dependency) {
        const QString& name = dependency.spec->name;
        if (dependency.optional && (name == package.name || !m_loader.has(name)))
            return true;
        return (isLanguage(name) && !isVirtual(name)) ||
               (!dependency.uses && !isMerged(dependency));
    });
}

void SitePackages::addRuntimes(Package& package) const {
    const auto add = [&](const Directive& cause, const QString& spec, Use use) {
        const SharedSpec parsed = specOf(spec);
        if (parsed->name != package.name && (m_loader.has(parsed->name) || isVirtual(parsed->name)))
            package.dependencies.append({cause, parsed, use, true});
    };
    const auto languages = filtered(package.dependencies, [](const Dependency& dependency) {
        return isLanguage(dependency.spec->name) && !dependency.spec->name.endsWith(u"-lang");
    });
    for (const Dependency& language : languages) {
        add(language, "compiler-wrapper", Use::Build);
        add(language, "libc", Use::Link);
    }
    for (const Runtime& runtime : runtimes) {
        for (const Release& compiler : m_compilers.value(runtime.compiler)) {
            const QString version = compiler.version.text();
            const QString exactly = compose("%1@=%2", runtime.compiler, version);
            if (package.name == runtime.package) {
                package.releases.append(compiler);
                package.requirements.append(
                    {{compiler.location, {specOf("@=" + version)}}, {specOf('%' + exactly)}});
            }
            for (const Dependency& language : languages) {
                const Directive cause{language.location,
                                      {specOf('%' + language.spec->name + '=' + exactly)}};
                add(cause, compose("%1@%2:", runtime.package, version), Use::Link);
                if (language.spec->name != u"fortran")
                    continue;
                for (const QString& library : fortranRuntimesOf(runtime.compiler, compiler.version))
                    add(cause, library, Use::Link);
            }
        }
    }
}

/// Sorts the releases by preference, with the deprecated releases last. The encoding of versions
/// and of deprecation relies on this order.
void SitePackages::orderReleases(Package& package) const {
    const QList<Versions>& preferred = m_site[package.name].versions;
    QList<Version> undeclared = m_undeclared.values(package.name);
    for (const Versions& versions : filtered(preferred, &Versions::isExact))
        undeclared.append(*versions.single());
    for (const Version& version : std::as_const(undeclared)) {
        if (!findBy(package.releases, &Release::version, version))
            package.releases.append({{package.file.id()}, version});
    }
    if (preferred.isEmpty() && std::ranges::is_sorted(package.releases, isPickedBefore))
        return;
    std::ranges::sort(package.releases, isPickedBefore);
    std::ranges::stable_sort(package.releases, {}, [&](const Release& release) {
        const auto has = [&](const Versions& v) { return v.contains(release.version); };
        return std::pair(release.deprecated, std::ranges::find_if(preferred, has));
    });
}

void SitePackages::applySite(Package& package) const {
    const PackageSettings& own = m_site[package.name];
    const PackageSettings& all = m_site["all"];
    changeDefaults(package, own.variants.isEmpty() ? all.variants : own.variants);
    package.requirements += own.required
                                ? *own.required
                                : concerning(package, all.required.value_or(QList<Requirement>()));
    package.requirements +=
        own.preferred.isEmpty() ? concerning(package, all.preferred) : own.preferred;
    package.conflicts += own.conflicts.isEmpty() ? all.conflicts : own.conflicts;
}

/// Makes an install's version and variants the preferred ones. The same choices give the same hash,
/// so that is enough to reuse the install.
void SitePackages::preferInstalled(Package& package) const {
    const auto install = m_preferred.constFind(package.name);
    if (install == m_preferred.constEnd())
        return;
    changeDefaults(package, install->settings);
    std::ranges::stable_partition(package.releases, [&](const Release& release) {
        return !release.deprecated && install->versions.contains(release.version);
    });
}

} // namespace cairn::spack
