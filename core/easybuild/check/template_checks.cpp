#include "core/base/text.h"
#include "core/easybuild/check/checks.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/recipe/sources.h"
#include "core/easybuild/site/settings.h"

#include <QRegularExpression>
#include <QSet>

namespace cairn::easybuild {
namespace {

QString asTemplate(const QString& name) {
    return "%(" + name + ")s";
}

class TemplateCheck {
public:
    TemplateCheck(const Easyconfig& recipe, EasyconfigLoader& loader)
        : m_recipe(recipe),
          m_loader(loader),
          m_generic(parameters::genericEasyblocks().contains(recipe.easyblock())) {}

    Problems run() {
        for (const QString& written : m_recipe.written) {
            m_parameter = parameters::canonical(written);
            if (!Templates::areLeftToEasyblock(m_parameter))
                visit(m_recipe.raw(m_parameter));
        }
        m_parameter = "versionsuffix";
        checkTypedVersions(m_recipe.raw(m_parameter).text);
        m_parameter = "sources";
        for (const Value& source : m_recipe.raw(m_parameter).asList())
            checkOwnVersion(sourceName(source));
        return m_problems;
    }

private:
    void visit(const Value& value) {
        if (value.text.contains('%')) {
            checkNames(value.text);
            checkShape(value.text);
        }
        for (qsizetype i = 0; i < value.items.size(); ++i) {
            if (value.isDict() && Templates::areLeftToEasyblock(value.keys[i].text))
                continue;
            if (value.isDict())
                visit(value.keys[i]);
            visit(value.items[i]);
        }
    }

    /// Only the version and dependency parameters are expanded before a build. In other parameters,
    /// an easyblock may still supply a value.
    bool namesAnInstall() const {
        return m_parameter.startsWith(u"version") || m_parameter.endsWith(u"dependencies");
    }

    /// eb 4 leaves such a template as it stands, and so does eb 5 if it is told to.
    Severity severityOfUnknown() const {
        const SiteEasyBuild& site = siteOf(m_loader.context().host);
        const bool isAllowed = majorVersionOf(site) == 4 || site.isOn("allow-unresolved-templates");
        return isAllowed && !namesAnInstall() ? Severity::Warning : Severity::Error;
    }

    QString whyUndefined(const QString& name) const {
        const QString software = Templates::softwareBehind(name);
        const auto isItsModule = [&](const Dependency& dependency) {
            return dependency.external && dependency.name.section('/', 0, 0) == software;
        };
        if (software.isEmpty())
            return {};
        if (std::ranges::any_of(m_recipe.dependencies, isItsModule))
            return compose(": %1 is an external module, and the host's external-modules-metadata "
                           "gives it no name. Add it there, or write out the version",
                           software);
        return compose(": %1 is not a dependency", software);
    }

    void checkNames(const QString& text) {
        for (const QString& name : Templates::namesIn(text)) {
            const QString written = asTemplate(name);
            if (!Templates::isKnown(name)) {
                const auto meant = nearestWord(name, Templates::knownNames());
                // An easyblock that Cairn does not know may have templates of its own.
                if (!namesAnInstall() && !m_generic && (!meant || editDistance(name, *meant) > 1))
                    continue;
                const QString advice = meant ? compose("Did you mean %1?", asTemplate(*meant))
                                             : compose("For the text itself, write %%1.", written);
                report("unknown-template", written,
                       compose("There is no template %1. %2", written, advice),
                       meant ? asTemplate(*meant) : '%' + written, severityOfUnknown());
            } else if (namesAnInstall() &&
                       m_recipe.templates.unresolvedIn(written).contains(name)) {
                report("undefined-template", written,
                       compose("%1 has no value here%2.", written, whyUndefined(name)), {});
            }
        }
    }

    void checkShape(const QString& text) {
        static const QRegularExpression malformed(R"((?<!%)%(?|s\((\w+)\)s?|\((\w+)\)(?!s)))");
        for (const QRegularExpressionMatch& match : malformed.globalMatch(text)) {
            const QString meant = asTemplate(match.captured(1));
            if (Templates::isKnown(match.captured(1)))
                report("malformed-template", match.captured(),
                       compose("%1 is not a template. Did you mean %2?", match.captured(), meant),
                       meant, namesAnInstall() ? Severity::Error : Severity::Warning);
        }
    }

    /// A suffix such as -CUDA-12.1.1 goes stale when the dependency changes.
    void checkTypedVersions(const QString& suffix) {
        static const QRegularExpression named(R"(-(\w+)-([0-9][\w.]*))");
        for (const QRegularExpressionMatch& match : named.globalMatch(suffix)) {
            for (const QString& name : Templates::knownNames()) {
                const QString better = asTemplate(name);
                if (Templates::softwareBehind(name) != match.captured(1) ||
                    m_recipe.templates.expand(better) != match.captured(2))
                    continue;
                // A suffix that is built from a variable may already follow the dependency.
                if (m_loader.outline(m_recipe).find(m_parameter, match.captured()).isEmpty())
                    break;
                report(
                    "typed-version", match.captured(2),
                    compose(
                        "The %1 version is typed into the suffix. %2 would follow the dependency.",
                        match.captured(1), better),
                    better, Severity::Hint);
                break;
            }
        }
    }

    /// Reports a version typed into the name of a source. After a change of version, the recipe
    /// would build the old source under the new name.
    void checkOwnVersion(const QString& name) {
        const QString& version = m_recipe.identity.version;
        const QRegularExpression whole(
            compose(R"((?<![0-9.])%1(?!\.?[0-9]))", QRegularExpression::escape(version)));
        if (!version.contains('.') || !name.contains(whole))
            return;
        const Outline& outline = m_loader.outline(m_recipe);
        const Expression* list = outline.valueOf(m_parameter);
        if (!list)
            return;
        for (const Expression& item : list->children) {
            const qsizetype at = QString::fromLatin1(item.span.of(outline.bytes())).indexOf(whole);
            if (item.kind != Expression::Kind::Text || item.text != name || at < 0)
                continue;
            const Span place{item.span.begin + at, item.span.begin + at + version.size()};
            m_problems.append({"typed-version",
                               "The version is typed into the name of a source. %(version)s would "
                               "follow the recipe.",
                               outline.locate(place),
                               Severity::Hint,
                               {{"Use %(version)s", {{place, "%(version)s"}}, true}}});
        }
    }

    void report(const QString& code, const QString& text, const QString& message,
                const QString& replacement, Severity severity = Severity::Error) {
        if (m_reported.contains({m_parameter, text}))
            return;
        m_reported.insert({m_parameter, text});
        const Outline& outline = m_loader.outline(m_recipe);
        const QList<Span> places = outline.find(m_parameter, text);
        if (places.isEmpty())
            m_problems.append({code, message, outline.locate(m_parameter), severity});
        for (const Span& place : places) {
            Problem problem{code, message, outline.locate(place), severity};
            if (!replacement.isEmpty())
                problem.fixes.append({"Use " + replacement,
                                      {{place, replacement.toUtf8()}},
                                      code != u"unknown-template"});
            if (!m_problems.contains(problem)) // Two parameters may use one variable.
                m_problems.append(problem);
        }
    }

    const Easyconfig& m_recipe;
    EasyconfigLoader& m_loader;
    bool m_generic;
    QString m_parameter;
    QSet<std::pair<QString, QString>> m_reported;
    Problems m_problems;
};

} // namespace

Problems templateProblems(const Easyconfig& recipe, EasyconfigLoader& loader) {
    return TemplateCheck(recipe, loader).run();
}

} // namespace cairn::easybuild
