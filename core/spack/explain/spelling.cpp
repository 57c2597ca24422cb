#include "core/spack/explain/spelling.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/config/spec_edit.h"

namespace cairn::spack {
namespace {

constexpr qsizetype listedAtMost = 12;

/// Problems per spec are limited, because each fix holds a copy of the whole spec.
constexpr int mostInASpec = 25;

QString listed(const QStringList& words) {
    return words.mid(0, listedAtMost).join(", ") + (words.size() > listedAtMost ? ", …" : "");
}

class SpellChecker {
public:
    SpellChecker(const RequestedSpec& requested, SitePackages& sitePackages, Problems& problems)
        : m_source(requested.source), m_sitePackages(sitePackages), m_problems(problems) {}

    void check(const Spec& node) {
        if (!node.hash.isEmpty())
            return checkHash(node);
        if (m_sitePackages.isHostCompiler(node) || m_sitePackages.isVirtual(node.name))
            return;
        const Package* package = m_sitePackages.package(node.name);
        if (const auto fault = m_sitePackages.faultOf(node.name))
            return m_problems.append(*fault);
        if (!package)
            return reportName(node);
        if (!node.nameSpace.isEmpty() && !m_sitePackages.loader().pin(node.name, node.nameSpace))
            report(
                "unknown-package", node.span,
                compose("No repository with the namespace %1 has %2.", node.nameSpace, node.name));
        checkVersion(*package, node);
        for (const Setting& setting : node.settings) {
            if (setting.kind == Setting::Kind::Variant && !setting.propagates)
                checkVariant(*package, setting);
            const QString target = Platform::targetOf(setting);
            if (!target.isEmpty() && !Platform::knownTargets().contains(target))
                report("unknown-value", setting.span,
                       compose("There is no target %1.%2", target,
                               didYouMean(target, Platform::knownTargets())));
        }
    }

private:
    /// Each replacement for `part` becomes a fix. An empty replacement removes the part.
    void report(const QString& code, Span part, const QString& message,
                const QStringList& replacements = {}) {
        if (++m_reports > mostInASpec)
            return;
        const RecipeSource& files = *m_sitePackages.loader().context().source;
        Problem problem{code, message, locate(m_source, part, files)};
        if (m_source.editable) {
            for (const QString& text : replacements) {
                const QByteArray mended = text.isEmpty()
                                              ? without(m_source.text, {part})
                                              : applied(m_source.text, {{part, text.toUtf8()}});
                problem.fixes.append({text.isEmpty()
                                          ? "Remove " + QString::fromUtf8(part.of(m_source.text))
                                          : "Use " + text,
                                      rewritten(m_source, mended, files)});
            }
        }
        if (!m_problems.contains(problem))
            m_problems.append(problem);
    }

    void checkHash(const Spec& node) {
        const QStringList hashes = m_sitePackages.reusable().hashesStartingWith(node.hash);
        const FixedNode* found = m_sitePackages.fixedNodes().stored(hashes.value(0));
        QString fault;
        if (hashes.isEmpty())
            fault =
                compose("No install, build cache or lock has a node with the hash %1.", node.hash);
        else if (hashes.size() > 1)
            fault = compose("The hash %1 is the start of %2.", node.hash, listed(hashes));
        else if (!found)
            fault = compose("The node with the hash %1 needs a node or a package that is missing.",
                            node.hash);
        else if (found->name != node.name && !m_sitePackages.mayProvide(found->name, node.name))
            fault = compose("The hash %1 belongs to %2.", node.hash, found->name);
        if (!fault.isEmpty())
            report("unknown-hash", node.hashSpan, fault,
                   node.name.isEmpty() ? QStringList() : QStringList{QString()});
    }

    void reportName(const Spec& node) {
        if (node.name.isEmpty())
            return report("unknown-package", {}, "This spec names no package.");
        PackageLoader& loader = m_sitePackages.loader();
        QStringList names = loader.names() + loader.providers().keys();
        if (node.direct)
            names = mapped(m_sitePackages.site().settings["toolchains"].items, &ConfigNode::key) +
                    names;
        const auto nearest = nearestWord(node.name, names);
        report("unknown-package", node.nameSpan,
               compose("No repository has a package called %1.%2", node.name,
                       nearest ? compose(" Did you mean %1?", *nearest) : QString()),
               nearest ? QStringList{*nearest} : QStringList());
    }

    void checkVersion(const Package& package, const Spec& node) {
        const auto isHere = [&](const FixedNode* fixed) {
            return node.versions.contains(fixed->attributes.version);
        };
        if (node.versions.isAny() || package.hasRelease(node.versions) ||
            std::ranges::any_of(m_sitePackages.atHand(node.name), isHere))
            return;
        const QStringList nearest = mapped(nearestVersions(package, node.versions), &Version::text);
        report("unknown-version", node.versionSpan,
               compose("%1 has no version %2. Nearest: %3.", node.name, node.versions.text(),
                       nearest.isEmpty() ? "none" : listed(nearest)),
               mapped(nearest, [](const QString& version) { return '@' + version; }) << QString());
    }

    void checkVariant(const Package& package, const Setting& setting) {
        const auto definitions =
            filtered(package.variants, [&](const Variant& v) { return v.name == setting.name; });
        if (definitions.isEmpty()) {
            Setting mended = setting;
            mended.name = nearestWord(setting.name, package.variantNames()).value_or(QString());
            return report("unknown-variant", setting.span,
                          compose("%1 has no variant %2.%3", package.name, setting.name,
                                  mended.name.isEmpty()
                                      ? compose(" It has %1.", listed(package.variantNames()))
                                      : compose(" Did you mean %1?", mended.name)),
                          {mended.name.isEmpty() ? QString() : mended.toText()});
        }
        QStringList values;
        for (const Variant& variant : definitions)
            values += mapped(variant.values, &Variant::Value::text);
        values.removeDuplicates();
        if (setting.values.size() > 1 && std::ranges::none_of(definitions, &Variant::multi))
            return report("unknown-value", setting.span,
                          compose("%1 takes one value.", setting.name));
        for (const QString& value : setting.values) {
            if (value == u"*" ||
                std::ranges::any_of(definitions, [&](const Variant& v) { return v.allows(value); }))
                continue;
            Setting mended = setting;
            const auto nearest = nearestWord(value, values);
            std::ranges::replace(mended.values, value, nearest.value_or(value));
            return report("unknown-value", setting.span,
                          compose("%1 of %2 cannot be %3. It takes %4.%5", setting.name,
                                  package.name, value,
                                  values.isEmpty() ? "a whole number" : listed(values),
                                  didYouMean(value, values)),
                          {nearest ? mended.toText() : QString()});
        }
    }

    const SpecText& m_source;
    SitePackages& m_sitePackages;
    Problems& m_problems;
    int m_reports = 0;
};

} // namespace

Problems spellingProblems(const Request& request, SitePackages& sitePackages) {
    QStringList names;
    for (const UserConstraint& constraint : constraintsOf(request))
        names.append(constraint.node->name);
    sitePackages.load(names);
    Problems problems;
    for (const RequestedSpec& requested : request) {
        // Settings for a package that the graph may never hold are left to the solver.
        if (requested.kind != RequestedSpec::Kind::Root || !requested.lockedHash.isEmpty())
            continue;
        SpellChecker checker(requested, sitePackages, problems);
        for (const Spec* node : requested.spec->nodes())
            checker.check(*node);
    }
    return problems;
}

Problems externalProblems(const Solution& solution, SitePackages& sitePackages) {
    Problems problems;
    for (const ConcreteNode& node : solution.nodes) {
        for (const FixedNode* external : sitePackages.fixedNodes().externals(node.package->name)) {
            for (Problem problem : external->problems) {
                if (!solution.placesOfFixed.contains(external))
                    problem.severity = Severity::Warning;
                problems.append(problem);
            }
        }
    }
    return problems;
}

Problems unmetPreferences(const Solution& solution, SitePackages& sitePackages) {
    Problems problems;
    const Site& site = sitePackages.site();
    for (const ConcreteNode& node : solution.nodes) {
        const Package& package = *node.package;
        for (const Versions& versions : site[package.name].versions) {
            if (!package.hasRelease(versions) && !versions.contains(node.attributes.version))
                problems.append(
                    {"unknown-version",
                     compose("The configuration prefers %1@%2, but there is no such version.",
                             package.name, versions.text()),
                     site[package.name].versionsAt, Severity::Warning});
        }
    }
    const QStringList& targets = site["all"].targets;
    const Platform usual = sitePackages.platform();
    if (!targets.isEmpty() &&
        !usual.hasTarget({"target", {targets.join(',')}, Setting::Kind::Platform}))
        problems.append(
            {"unused-setting",
             compose("The configuration prefers the target %1, which this host cannot run, so the "
                     "graph is for %2. To build for it all the same, require it.",
                     targets.join(" or "), solution.nodes[solution.roots.first()].platform.target),
             site["all"].targetsAt, Severity::Warning});
    return problems;
}

QList<Version> nearestVersions(const Package& package, const Versions& wanted) {
    const auto usable = [](const Release& r) { return !r.deprecated && !r.version.isBranch(); };
    QList<Version> versions = mapped(filtered(package.releases, usable), &Release::version);
    std::ranges::sort(versions, std::less());
    const Version start(wanted.text().section(',', 0, 0).split(':', Qt::SkipEmptyParts).value(0));
    const qsizetype above =
        std::ranges::upper_bound(versions, start, std::less()) - versions.begin();
    return versions.mid(above, 1) + (above > 0 ? versions.mid(above - 1, 1) : QList<Version>());
}

} // namespace cairn::spack
