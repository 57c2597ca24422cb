#include "core/easybuild/recipe/reading_checks.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/editor.h"
#include "core/easybuild/recipe/parameters.h"

#include <QRegularExpression>

namespace cairn::easybuild {
namespace {

void suggestName(Problem& problem, const QString& name, const Easyconfig& recipe,
                 EasyconfigLoader& loader) {
    const Outline& outline = loader.outline(recipe);
    const QString line = QString::fromLatin1(problem.location.span.of(outline.bytes()));
    const qsizetype at = line.indexOf(QRegularExpression(compose(R"(\b%1\b)", name)));
    if (at < 0)
        return;
    const qsizetype begin = problem.location.span.begin + at;
    problem.location = outline.locate(Span{begin, begin + name.size()});

    static const QRegularExpression local(R"(\blocal_\w+(?=\s*=))");
    QStringList known = mapped(constantsFor(loader.context().host).keys, &Value::text);
    known << recipe.written << "True" << "False" << "None";
    for (const auto& match : local.globalMatch(QString::fromUtf8(outline.bytes())))
        known.append(match.captured());
    known.removeAll(name);
    if (const auto nearest = nearestWord(name, known)) {
        problem.message += didYouMean(name, known);
        problem.fixes.append({"Use " + *nearest, {{problem.location.span, nearest->toUtf8()}}});
    }
}

Problem failureOf(const Easyconfig& recipe, const Failure& failure, EasyconfigLoader& loader) {
    Problem problem = failure.problem;
    if (problem.location.line > 0)
        problem.location =
            loader.outline(recipe).locateFrom(problem.location.line, problem.location.column);
    if (!failure.undefinedName.isEmpty())
        suggestName(problem, failure.undefinedName, recipe, loader);
    return problem;
}

Problem faultOf(const Fault& fault, const Outline& outline) {
    Problem problem{"bad-value", fault.message, outline.locate(fault.parameter, fault.index)};
    const Expression* value = outline.valueOf(fault.parameter);
    if (value && fault.index >= 0)
        value =
            fault.index < value->children.size() && value->children[fault.index].children.size() > 1
                ? &value->children[fault.index].children[1]
                : nullptr;
    // The fix quotes the source text, because evaluating the number turns 1.10 into 1.1.
    const QByteArray source = value ? value->span.of(outline.bytes()) : QByteArray();
    if (value && value->kind == Expression::Kind::Constant && QChar(source.front()).isDigit())
        problem.fixes.append({"Put it in quotes", {{value->span, '\'' + source + '\''}}, true});
    return problem;
}

Problem missingParameter(const Easyconfig& recipe, const QString& parameter,
                         const Outline& outline) {
    Problem problem{"missing-parameter",
                    compose("The recipe does not set %1, which is mandatory.", parameter),
                    outline.locate(parameter)};
    const QByteArray value = parameter == u"toolchain" ? "SYSTEM" : "''";
    if (const auto edits = Editor(recipe, outline).addParameter(parameter, value))
        problem.fixes.append({compose("Add %1 = %2", parameter, value), *edits});
    return problem;
}

Problem hiddenEnvironment(const Outline& outline) {
    static const QRegularExpression use(R"(\b(environ|getenv)\s*[.(\[])");
    const auto match = use.match(QString::fromLatin1(outline.bytes()));
    return {"hidden-environment",
            "The recipe reads an environment variable that Cairn does not show it. Add that to "
            "the host's recipe_variables.",
            outline.locate(match.hasMatch() ? Span{match.capturedStart(1), match.capturedEnd(1)}
                                            : Span()),
            Severity::Warning};
}

} // namespace

Problems readingProblems(const Easyconfig& recipe, EasyconfigLoader& loader) {
    // Only the failure is reported, because it may be the cause of any other problem.
    if (recipe.failure)
        return {failureOf(recipe, *recipe.failure, loader)};
    Problems problems;
    for (const Fault& fault : recipe.faults)
        problems.append(faultOf(fault, loader.outline(recipe)));
    for (const QString& parameter : parameters::mandatory()) {
        if (!recipe.sets(parameter))
            problems.append(missingParameter(recipe, parameter, loader.outline(recipe)));
    }
    if (recipe.readsEnvironment)
        problems.append(hiddenEnvironment(loader.outline(recipe)));
    return problems;
}

} // namespace cairn::easybuild
