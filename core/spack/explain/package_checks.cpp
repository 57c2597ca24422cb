#include "core/spack/explain/package_checks.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/explain/spelling.h"
#include "core/spack/package/package_text.h"
#include "core/spack/solve/encoding.h"

namespace cairn::spack {
namespace {

class PackageChecker {
public:
    PackageChecker(const Package& package, SitePackages& sitePackages)
        : m_package(package),
          m_sitePackages(sitePackages),
          m_loader(sitePackages.loader()),
          m_map(m_loader.context().source->read(package.file).value_or(QByteArray())) {}

    Problems check(bool isRefused) {
        const auto lines = filtered(m_package.dependencies, [&](const Dependency& line) {
            return isOwn(line) && !line.optional && concernsFirstChoice(line);
        });
        m_sitePackages.load(mapped(lines, [](const Dependency& line) { return line.spec->name; }));
        for (const Dependency& line : lines)
            checkDependency(line, isRefused ? Severity::Error : Severity::Warning);
        for (const Dependency& line : m_package.dependencies)
            checkCondition(line, line.when);
        for (const Conflict& line : m_package.conflicts)
            checkCondition(line, Condition(line.when) << line.spec);
        for (const Patch& line : m_package.patches)
            checkPatch(line);
        checkSource(sourceSurveyOf(m_package.file, m_loader).value_or(Value()));
        return m_problems;
    }

private:
    bool isOwn(const Directive& line) const {
        return line.location.line > 0 && line.location.file == m_package.file.id();
    }

    /// True if the directive applies to the version that Spack picks first. Dependencies of other
    /// versions are not checked.
    bool concernsFirstChoice(const Directive& line) const {
        return m_package.releases.isEmpty() ||
               std::ranges::all_of(line.when, [&](const SharedSpec& spec) {
                   return spec->versions.contains(m_package.releases.first().version);
               });
    }

    void report(const Problem& problem) {
        if (!m_problems.contains(problem))
            m_problems.append(problem);
    }

    /// Reports a problem at a word of the line, with a fix that replaces the word for each of
    /// `others`.
    void reportWord(Problem problem, const QString& word,
                    const QList<std::pair<QString, QString>>& others) {
        problem.location = m_loader.withSpan(problem.location, word.toUtf8());
        const Span span = problem.location.span;
        for (const auto& [title, other] : others) {
            if (span.of(m_map.bytes()) == word.toUtf8())
                problem.fixes.append({title, {{span, other.toUtf8()}}});
        }
        report(problem);
    }

    void reportUnknown(Problem problem, const QString& word, const QStringList& known) {
        const auto nearest = nearestWord(word, known);
        problem.message += didYouMean(word, known);
        using Others = QList<std::pair<QString, QString>>;
        reportWord(problem, word, nearest ? Others{{"Use " + *nearest, *nearest}} : Others());
    }

    void checkDependency(const Dependency& line, Severity severity) {
        const Spec& spec = *line.spec;
        if (!m_loader.has(spec.name) && !m_sitePackages.isVirtual(spec.name))
            return reportUnknown({"unknown-package",
                                  compose("No repository has a package called %1.", spec.name),
                                  line.location, severity},
                                 spec.name, m_loader.names());
        const Package* other = m_sitePackages.package(spec.name);
        if (!other || other->releases.isEmpty() || other->hasRelease(spec.versions))
            return;
        const QList<Version> nearest = nearestVersions(*other, spec.versions);
        const QString start = spec.versions.text().section(',', 0, 0).section(':', 0, 0);
        QList<std::pair<QString, QString>> others{{"Allow any version of " + spec.name, {}}};
        if (!start.isEmpty() && !nearest.isEmpty() && Version(start) < nearest.first())
            others.prepend({compose("Allow %1 %2 or later", spec.name, start), '@' + start + ':'});
        reportWord({"unknown-version",
                    compose("%1 has no version %2. Nearest: %3.", spec.name, spec.versions.text(),
                            mapped(nearest, &Version::text).join(", ")),
                    line.location, severity},
                   '@' + spec.versions.text(), others);
    }

    void checkCondition(const Directive& line, const Condition& condition) {
        if (!isOwn(line))
            return;
        for (const SharedSpec& spec : condition) {
            for (const Setting& setting : spec->settings) {
                if (setting.kind == Setting::Kind::Variant && !m_package.variant(setting.name))
                    reportUnknown({"unknown-variant",
                                   compose("%1 has no variant %2, so this line never applies.",
                                           m_package.name, setting.name),
                                   line.location, Severity::Warning},
                                  setting.name, m_package.variantNames());
            }
        }
    }

    void checkPatch(const Patch& line) {
        if (isOwn(line) && !line.file.contains(u"://") && !line.file.startsWith('/') &&
            !m_loader.context().source->contains(m_package.file.sibling(line.file)))
            reportWord({"missing-patch", compose("There is no %1 beside the package.", line.file),
                        line.location, Severity::Warning},
                       line.file, {});
    }

    Location locate(const Value& span) const {
        return m_map.locate(m_package.file.id(), spanIn(span));
    }

    void checkSource(const Value& survey) {
        for (const Value& span : survey["appended_lists"].items) {
            const Location call = locate(span);
            const Span method{call.span.end - QByteArrayView("append").size(), call.span.end};
            report({"nested-list",
                    "This puts a list inside a list of words, as one item.",
                    call,
                    Severity::Warning,
                    {{"Use extend", {{method, "extend"}}, true}}});
        }
        for (const Value& variant : survey["unused_variants"].items) {
            if (!isUsedElsewhere(variant.at(0).text))
                report({"unused-variant",
                        compose("Nothing uses the variant %1, so it changes only the hash.",
                                variant.at(0).text),
                        locate(variant.at(1)), Severity::Warning});
        }
        for (const Value& read : survey["reads"].items) {
            const QString name = read.at(0).text;
            if (mayLack(name, read.at(2)))
                report({"undeclared-dependency",
                        compose("This can be reached when %1 is not a dependency.", name),
                        locate(read.at(1)), Severity::Warning, declaring(name, read.at(2))});
        }
    }

    /// Returns a fix that declares the dependency as the package does elsewhere, with the guards as
    /// its `when=`.
    QList<Fix> declaring(const QString& name, const Value& guards) const {
        const auto holding = filtered(guards.items, [](auto& g) { return g.at(1).isTruthy(); });
        const auto when =
            Spec::parse(mapped(holding, [](auto& g) { return g.at(0).text; }).join(' ').toUtf8());
        if (!when)
            return {};
        QStringList specs;
        for (const Dependency& line : m_package.dependencies) {
            if (line.spec->name == name && !specs.contains(line.spec->toText()))
                specs.append(line.spec->toText());
        }
        const auto edits =
            PackageText::of(m_package.file, m_loader).and_then([&](const auto& text) {
                return text.addDirective("depends_on(" +
                                         text.quoted(specs.size() == 1 ? specs[0] : name) +
                                         ", when=" + text.quoted(when->toText()) + ')');
            });
        if (!edits)
            return {};
        return {{compose("Depend on %1 when %2", name, when->toText()), *edits}};
    }

    /// If a base class also declares the variant, the base class is assumed to use it.
    bool isUsedElsewhere(const QString& name) const {
        return std::ranges::any_of(m_package.variants,
                                   [&](const Variant& v) { return v.name == name && !isOwn(v); });
    }

    /// True if the guards can hold while `name` is not a dependency. Only dependencies that a
    /// variant's value selects are checked. A dependency behind a Boolean variant may also arrive
    /// through a third package.
    bool mayLack(const QString& name, const Value& guards) {
        const auto isChosen = [](const Dependency& line) {
            return std::ranges::any_of(line.when, [](const SharedSpec& spec) {
                return std::ranges::any_of(spec->settings, std::not_fn(&Setting::isSwitch));
            });
        };
        const auto lines =
            filtered(m_package.dependencies, [&](const auto& d) { return d.spec->name == name; });
        if (lines.isEmpty() || !std::ranges::all_of(lines, isChosen))
            return false;
        const Request request{{std::make_shared<Spec>(m_package.name)}};
        Encoding encoding(m_sitePackages, request, {{m_package.name}},
                          GraphVariables::Purpose::Choosing);
        Candidate& node = *encoding.variables().roots.front().back().to;
        if (!node.dependencyOn(name))
            return false;
        Literals assumed{node.present, -node.dependencyOn(name)->wanted};
        std::deque<Spec> specs;
        for (const Value& guard : guards.items) {
            const auto spec = Spec::parse(guard.at(0).text.toUtf8());
            if (!spec || !spec->name.isEmpty() || !spec->dependencies.isEmpty())
                return false;
            const Literal holds = encoding.variables().satisfies(node, specs.emplace_back(*spec));
            assumed.push_back(guard.at(1).isTruthy() ? holds : -holds);
        }
        return encoding.solve(assumed);
    }

    const Package& m_package;
    SitePackages& m_sitePackages;
    PackageLoader& m_loader;
    const TextMap m_map;
    Problems m_problems;
};

} // namespace

Problems packageProblems(const Package& package, SitePackages& sitePackages, bool isRefused) {
    return PackageChecker(package, sitePackages).check(isRefused);
}

} // namespace cairn::spack
