#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/workspace/queries/recipe_revision.h"

namespace cairn::cli {
namespace {

/// A graph with holes in it would seem to have removed what is in them.
Result<Targets> whole(const Result<Targets>& given) {
    const Targets targets = CAIRN_TRY(given);
    const Problems problems = targets.snapshot.resolve(targets.files).problems;
    if (const Problem* error = firstError(problems))
        return std::unexpected(*error);
    return targets;
}

Result<Comparison> comparisonFor(const Arguments& arguments) {
    const Targets after = CAIRN_TRY(whole(openTargets(arguments, {arguments.operands.last()})));
    if (arguments.against.isEmpty())
        return compare(CAIRN_TRY(whole(openTargets(arguments, {arguments.operands.first()}))),
                       after);
    if (arguments.against == u"installed")
        return compareWithInstalled(*CAIRN_TRY(openOneHost(arguments, after.snapshot)), after);
    const qsizetype at = arguments.against.lastIndexOf('@');
    if (at < 0)
        return failure("usage", "--against takes installed, or REPOSITORY@REV.");
    const auto repository = CAIRN_TRY(repositoryNamed(arguments, arguments.against.first(at)));
    return compare(
        CAIRN_TRY(whole(after.atRevision(repository.folder, arguments.against.mid(at + 1)))),
        after);
}

Outcome diffTexts(const Arguments& arguments) {
    const Targets before = CAIRN_TRY(openRecipe(arguments, arguments.operands.first()));
    const Targets after = CAIRN_TRY(openRecipe(arguments, arguments.operands.last()));
    printDiff(CAIRN_TRY(diffBetween({before.files.first()}, {after.files.first()}, after.snapshot)),
              arguments.json);
    return Exit::Success;
}

} // namespace

Groups groupsOf(const Comparison& comparison) {
    return {{"added", comparison.added},
            {"removed", comparison.removed},
            {"changed", comparison.changed}};
}

Outcome diff(const Arguments& arguments) {
    if (arguments.operands.size() != (arguments.against.isEmpty() ? 2 : 1))
        return failure("usage", "Give two targets, or one with --against.");
    if (arguments.text)
        return diffTexts(arguments);
    const Comparison comparison = CAIRN_TRY(comparisonFor(arguments));
    if (arguments.json)
        printJson(toJson(groupsOf(comparison)));
    else if (comparison.isEmpty())
        print("The graphs have the same software.", Stream::Messages);
    else
        printGroups(groupsOf(comparison));
    return Exit::Success;
}

} // namespace cairn::cli
