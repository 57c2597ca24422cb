#include "core/spack/explain/wording.h"

#include "core/base/lists.h"
#include "core/base/text.h"

namespace cairn::spack {
namespace {

using Kind = Assumption::Kind;

QString sentence(const QString& text) {
    return text.endsWith('.') || text.endsWith('!') ? text : text + '.';
}

QString textsOf(const QList<SharedSpec>& specs, const QString& separator) {
    return mapped(specs, &Spec::toText).join(separator);
}

template <typename Line>
QString anyWhen(const QList<Line>& lines) {
    QStringList whens = mapped(lines, [](const Line& line) { return whenText(line.when); });
    whens.removeDuplicates();
    return whens.mid(0, 3).join(", or") + (whens.size() > 3 ? ", …" : "");
}

Note onDependency(const Assumption& assumption, SitePackages& sitePackages) {
    const auto& line = directiveOf<Dependency>(assumption);
    const Package* other = sitePackages.package(line.spec->name);
    const bool gone =
        other && !sitePackages.isVirtual(other->name) && !other->hasRelease(line.spec->versions);
    return {line.location,
            compose("%1 needs %2%3%4.", assumption.package, line.spec->toText(),
                    whenText(line.when), gone ? ", and there is no such version" : "")};
}

Note onDirective(const Assumption& assumption) {
    const QString& name = assumption.package;
    const auto& head = directiveOf<Directive>(assumption);
    const auto quoting = [&](const QString& message, const QString& plain) {
        return Note{head.location, message.isEmpty()
                                       ? compose("%1 %2%3.", name, plain, whenText(head.when))
                                       : compose("%1: %2", name, sentence(message))};
    };
    if (assumption.kind == Kind::Conflict) {
        const auto& line = directiveOf<spack::Conflict>(assumption);
        return quoting(line.message, "cannot have " + line.spec->toText());
    }
    if (assumption.kind == Kind::Requirement) {
        const auto& line = directiveOf<spack::Requirement>(assumption);
        return quoting(line.message, "requires " + textsOf(line.specs, " or "));
    }
    if (assumption.kind == Kind::Together)
        return quoting(
            {}, compose("provides %1 only together",
                        textsOf(directiveOf<ProvidesDirective>(assumption).virtuals, " and ")));
    const auto& variant = directiveOf<Variant>(assumption);
    if (assumption.kind == Kind::Sticky)
        return {head.location, compose("%1 keeps %2 unless it is told otherwise.", name,
                                       spack::Setting{variant.name, variant.defaults}.toText())};
    const auto values =
        filtered(variant.values, [&](const auto& v) { return v.text == assumption.name; });
    const QString value = variant.name + '=' + assumption.name;
    return values.isEmpty()
               ? quoting({}, "cannot have " + value)
               : Note{head.location, compose("%1 has %2 only%3.", name, value, anyWhen(values))};
}

Note onUnavailable(const QString& name, SitePackages& sitePackages) {
    if (const auto fault = sitePackages.faultOf(name))
        return {fault->location, compose("%1 cannot be read. %2", name, fault->message)};
    const auto file = sitePackages.loader().fileOf(name);
    if (!file)
        return {{}, compose("No repository has a package called %1.", name)};
    const PackageSettings* settings = sitePackages.unbuildable(name);
    if (!settings && !sitePackages.externals(name).isEmpty())
        return {sitePackages.site().reuse.location,
                compose("concretizer:reuse excludes an external of %1.", name)};
    if (!settings)
        return {{file->id()}, compose("%1 has no versions.", name)};
    const QStringList externals = mapped(sitePackages.externals(name), [](const ExternalNode& e) {
        return e.external.spec.toText();
    });
    return {settings->buildableAt.line > 0 ? settings->buildableAt : Location{file->id()},
            compose("%1 is not to be built, and packages.yaml lists %2.", name,
                    externals.isEmpty() ? "no external" : "only " + joinedWithAnd(externals))};
}

/// The note names the deprecated versions that the other assumptions ask for.
Note onDeprecated(const Package& package, const Assumptions& others) {
    QList<Release> old = filtered(package.releases, &Release::deprecated);
    for (const Assumption& other : others) {
        const Spec* spec =
            other.kind == Kind::Constrains            ? directiveOf<Dependency>(other).spec.get()
            : other.kind == Assumption::Kind::Version ? static_cast<const Spec*>(other.subject)
                                                      : nullptr;
        if (!spec || spec->name != package.name)
            continue;
        const auto fits = [&](const Release& r) { return spec->versions.contains(r.version); };
        if (std::ranges::any_of(old, fits))
            old = filtered(old, fits);
    }
    QStringList versions = mapped(old.mid(0, 3), [](const Release& r) { return r.version.text(); });
    if (old.size() > versions.size())
        versions.append(compose("%1 more", old.size() - versions.size()));
    return {old.first().location,
            compose("%1 has deprecated %2. The setting config:deprecated allows that.",
                    package.name, joinedWithAnd(versions))};
}

Note onPackage(const Assumption& assumption, const Package& package) {
    const QString& name = assumption.name;
    if (assumption.kind == Kind::OnlyNeeds) {
        const auto lines =
            filtered(package.dependencies, [&](const auto& d) { return d.spec->name == name; });
        return {lines.first().location,
                compose("%1 needs %2 only%3.", package.name, name, anyWhen(lines))};
    }
    if (assumption.kind == Kind::VariantExists) {
        const auto lines =
            filtered(package.variants, [&](const auto& v) { return v.name == name; });
        return {lines.first().location,
                compose("%1 has the variant %2 only%3.", package.name, name, anyWhen(lines))};
    }
    const auto lines = filtered(package.provisions, [&](const ProvidesDirective& line) {
        return findBy(line.virtuals, &Spec::name, name) != nullptr;
    });
    const Location location =
        lines.isEmpty() ? Location{package.file.id()} : lines.first().location;
    if (assumption.kind == Kind::RootProvides)
        return {location,
                compose("%1 is a root, so it has to be what provides %2.", package.name, name)};
    return {location, lines.isEmpty()
                          ? compose("%1 does not provide %2.", package.name, name)
                          : compose("%1 provides %2 only%3.", package.name, name, anyWhen(lines))};
}

Note noteOn(const Assumption& assumption, const Assumptions& all, SitePackages& sitePackages) {
    switch (assumption.kind) {
    case Kind::Needs:
    case Kind::Constrains:
        return onDependency(assumption, sitePackages);
    case Kind::Unavailable:
        return onUnavailable(assumption.package, sitePackages);
    case Kind::Deprecated:
        return onDeprecated(*sitePackages.package(assumption.package), all);
    case Kind::OneProvider:
        return {{},
                isLanguage(assumption.name)
                    ? compose("No compiler for %1 is configured as an external.", assumption.name)
                    : compose("A graph has one provider of %1.", assumption.name)};
    case Kind::RunsCode:
        return {{},
                compose("The target of %1 must run the code of %2.", assumption.package,
                        assumption.name)};
    case Kind::CompilerTarget:
        return {{}, compose("%1 cannot build for %2.", assumption.package, assumption.name)};
    case Kind::NoNewerCompiler:
        return {{},
                compose("What is built with %1 cannot depend on what a newer version builds.",
                        assumption.package)};
    case Kind::NoMixing:
        return {sitePackages.site().compilerMixing.location,
                compose("compiler_mixing allows one compiler for %1.", assumption.name)};
    case Kind::Fixed:
        return {{}, compose("%1 was built with %2.", assumption.package, assumption.name)};
    case Kind::Locked:
        return {
            {},
            compose("spack.lock holds %1 as it is. Solve again, with --fresh, to let it change.",
                    assumption.package)};
    case Kind::OneNode:
        return {{}, compose("A graph has one %1.", assumption.package)};
    case Kind::Acyclic:
        return {{}, "Packages cannot depend on each other in a circle."};
    case Kind::Unified:
        return {{}, "Two builds of one package cannot be used side by side."};
    default:
        return assumption.subject
                   ? onDirective(assumption)
                   : onPackage(assumption, *sitePackages.package(assumption.package));
    }
}

} // namespace

QList<Note> notesOn(const Assumptions& assumptions, SitePackages& sitePackages, qsizetype limit) {
    QList<Note> notes;
    QStringList owners;
    for (const Assumption& rule :
         filtered(assumptions, std::not_fn(&Assumption::isUserConstraint))) {
        if (const Note note = noteOn(rule, assumptions, sitePackages); !notes.contains(note)) {
            notes.append(note);
            owners.append(rule.package);
        }
    }
    QList<qsizetype> hidden(notes.size());
    for (qsizetype i = notes.size() - 1; i > 0 && notes.size() > limit; --i) {
        if (const qsizetype same = owners.lastIndexOf(owners[i], i - 1); same >= 0) {
            hidden[same] += hidden.takeAt(i) + 1;
            notes.removeAt(i);
            owners.removeAt(i);
        }
    }
    // The start and the end of a long chain say the most.
    while (notes.size() > limit) {
        const qsizetype middle = std::max<qsizetype>(limit / 2, 1);
        hidden[middle - 1] += hidden.takeAt(middle) + 1;
        notes.removeAt(middle);
    }
    for (qsizetype i = 0; i < notes.size(); ++i) {
        if (hidden[i] > 0)
            notes[i].message += compose(" (And %1.)", counted(hidden[i], "more rule"));
    }
    return notes;
}

QString joinedWithAnd(const QStringList& items) {
    return items.size() < 2 ? items.join(QString())
                            : items.first(items.size() - 1).join(", ") + " and " + items.last();
}

} // namespace cairn::spack
