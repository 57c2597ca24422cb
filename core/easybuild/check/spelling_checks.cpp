#include "core/base/text.h"
#include "core/easybuild/check/checks.h"
#include "core/easybuild/recipe/parameters.h"

namespace cairn::easybuild {
namespace {

TextEdits renamed(const Outline& outline, const QString& from, const QString& to) {
    TextEdits edits;
    for (const Span& span : outline.usesOf(from))
        edits.append({span, to.toUtf8()});
    return edits;
}

std::optional<Problem> unknownParameter(const QString& name, const QStringList& known, bool generic,
                                        const Easyconfig& recipe, EasyconfigLoader& loader) {
    std::optional<QString> meant = nearestWord(name, known);
    if (meant && recipe.sets(*meant))
        meant.reset();
    const QString replacement = parameters::replacementOf(name);
    // An easyblock that Cairn does not know may have parameters of its own.
    if (!generic && replacement.isEmpty() &&
        (!meant || name.size() < 8 || editDistance(name, *meant) > 1))
        return std::nullopt;

    const Outline& outline = loader.wholeOutline(recipe);
    const auto statements = outline.statementsOf(name);
    // A name that the recipe reads is a local variable, even if it resembles a parameter.
    const bool isRead = outline.usesOf(name).size() > statements.size();
    if (isRead && replacement.isEmpty() && meant && editDistance(name, *meant) > 1)
        meant.reset();
    Problem problem{"unknown-parameter",
                    {},
                    statements.isEmpty() ? outline.locate(name)
                                         : outline.locate(statements.first()->nameSpan)};
    if (!replacement.isEmpty()) {
        problem.message = compose("%1 has been replaced by %2.", name, replacement);
        meant = replacement;
    } else if (meant) {
        problem.message = compose("There is no parameter %1. Did you mean %2?", name, *meant);
        problem.severity = generic ? Severity::Error : Severity::Warning;
    } else {
        problem.message =
            compose("%1 has no parameter %2, so it has no effect. A variable of your own "
                    "should start with local_.",
                    recipe.easyblock(), name);
        problem.severity = Severity::Warning;
        meant = "local_" + name;
    }
    // A variable that nothing reads may be a parameter that is too far off to be recognised.
    const bool certain = problem.severity == Severity::Error || (generic && isRead);
    problem.fixes.append({"Rename it to " + *meant, renamed(outline, name, *meant), certain});
    return problem;
}

void checkParameters(const Easyconfig& recipe, EasyconfigLoader& loader, Problems& problems) {
    const bool generic = parameters::genericEasyblocks().contains(recipe.easyblock());
    const QStringList known = parameters::acceptedBy(recipe.easyblock());
    for (const QString& name : recipe.written) {
        if (known.contains(parameters::canonical(name)))
            continue;
        if (const auto problem = unknownParameter(name, known, generic, recipe, loader))
            problems.append(*problem);
    }
}

Problem misspelt(const QString& code, const QString& kind, const QString& word,
                 const QStringList& known, const QString& parameter, const Outline& outline) {
    const QList<Span> places = outline.find(parameter, word);
    Problem problem{code, compose("There is no %1 %2.%3", kind, word, didYouMean(word, known)),
                    places.isEmpty() ? outline.locate(parameter) : outline.locate(places.first())};
    if (const auto meant = nearestWord(word, known); meant && !places.isEmpty())
        problem.fixes.append({"Use " + *meant,
                              {{places.first(), meant->toUtf8()}},
                              editDistance(word, *meant) <= 1});
    return problem;
}

void checkEasyblock(const Easyconfig& recipe, EasyconfigLoader& loader, Problems& problems) {
    const QStringList known = parameters::genericEasyblocks();
    const QString name = recipe.easyblock();
    // Sites have easyblocks of their own, so only a near miss is reported.
    if (const auto meant = nearestWord(name, known);
        meant && meant != name && editDistance(name, *meant) <= 1)
        problems.append(misspelt("unknown-easyblock", "easyblock", name, known, "easyblock",
                                 loader.outline(recipe)));
}

void checkToolchainOptions(const Easyconfig& recipe, EasyconfigLoader& loader, Problems& problems) {
    for (const Value& key : recipe.raw("toolchainopts").keys) {
        if (ToolchainOption::named(key.text))
            continue;
        problems.append(misspelt("unknown-toolchain-option", "toolchain option", key.text,
                                 ToolchainOption::names(), "toolchainopts",
                                 loader.outline(recipe)));
        // A toolchain that a site has defined may have options of its own.
        if (!ToolchainKind::named(recipe.identity.toolchain.name)) {
            problems.last().severity = Severity::Warning;
            for (Fix& fix : problems.last().fixes)
                fix.automatic = false;
        }
    }
}

Problem oldSystemSpelling(const QString& old, const Location& location,
                          const Expression* expression) {
    Problem problem{"old-spelling", compose("%1 is an old spelling of SYSTEM.", old), location,
                    Severity::Hint};
    if (expression)
        problem.fixes.append({"Write SYSTEM", {{expression->span, "SYSTEM"}}, true});
    return problem;
}

void checkSystemSpelling(const Easyconfig& recipe, EasyconfigLoader& loader, Problems& problems) {
    if (recipe.raw("toolchain")["name"].text == u"dummy") {
        const Outline& outline = loader.outline(recipe);
        problems.append(
            oldSystemSpelling("dummy", outline.locate("toolchain"), outline.valueOf("toolchain")));
    }
    for (const Dependency& dependency : recipe.dependencies) {
        const Value& written = recipe.raw(dependency.parameter).at(dependency.index).at(3);
        if (!written.isBool() && written.at(0).text != u"dummy")
            continue;
        const Outline& outline = loader.outline(recipe);
        const Expression* tuple = outline.declarationOf(dependency).tuple;
        if (tuple && tuple->children.size() == 4)
            problems.append(oldSystemSpelling(written.isBool() ? "True" : "dummy",
                                              outline.locate(tuple->children[3].span),
                                              &tuple->children[3]));
    }
}

} // namespace

Problems spellingProblems(const Easyconfig& recipe, EasyconfigLoader& loader) {
    Problems problems;
    for (const auto check :
         {checkEasyblock, checkParameters, checkToolchainOptions, checkSystemSpelling})
        check(recipe, loader, problems);
    return problems;
}

} // namespace cairn::easybuild
