#include "app/cli/commands.h"
#include "app/cli/git_commands.h"
#include "app/cli/output.h"

#include <QCoreApplication>
#include <QLoggingCategory>

namespace cairn::cli {
namespace {

const QHash<QString, Outcome (*)(const Arguments&)> commands{
    {"complete", complete},
    {"manual", manual},
    {"list", list},
    {"show", show},
    {"dump", dump},
    {"set", set},
    {"options", options},
    {"why", why},
    {"check", [](const Arguments& given) { return given.fix ? fix(given) : check(given); }},
    {"resolve", resolve},
    {"graph", graph},
    {"impact", impact},
    {"diff", diff},
    {"bisect", bisect},
    {"checksums", checksums},
    {"bump", bumpToolchain},
    {"upgrade", upgrade},
    {"new", create},
    {"toolchain show", showToolchain},
    {"toolchain derive", deriveToolchain},
    {"updates", updates},
    {"indexes", indexes},
    {"settings", showSettings},
    {"include fetch", fetchIncludes},
    {"include add", addIncludes},
    {"external", useExternal},
    {"status", stackStatus},
    {"module show", showModule},
    {"module default", changeModule},
    {"module hide", changeModule},
    {"module unhide", changeModule},
    {"module deprecate", changeModule},
    {"plan", plan},
    {"build", build},
    {"rebuild", rebuild},
    {"fetch", fetchSources},
    {"lock", lock},
    {"export", exportStack},
    {"runs", runs},
    {"attach", attach},
    {"log", log},
    {"cancel", cancel},
    {"installed", installed},
    {"verify", verify},
    {"uninstall", uninstall},
    {"restore", restore},
    {"history", treeHistory},
    {"rollback", rollback},
    {"clean", clean},
    {"host add", addHost},
    {"host list", listHosts},
    {"host test", testHost},
    {"host adopt", adoptHost},
    {"host remove", removeHost},
    {"tool add", addTool},
    {"tool list", listTools},
    {"tool remove", removeTool},
    {"repo add", addRepository},
    {"repo list", listRepositories},
    {"repo remove", removeRepository},
    {"repo rename", renameRepository},
    {"repo move", moveRepository},
    {"repo browse", browseRepository},
    {"repo shadows", listShadows},
    {"repo merge", mergeUpstream},
    {"repo branches", listBranches},
    {"repo switch", switchBranch},
    {"repo remote", remote},
    {"repo push", push},
    {"repo fetch", fetch},
    {"repo status", status},
    {"repo commit", commit},
    {"repo discard", discard},
    {"repo log", history},
    {"repo diff", diffRevisions},
    {"repo copy", copyRecipe},
    {"repo restore", restoreFromTags},
};

Outcome run(const Arguments& arguments) {
    const Exit status = CAIRN_TRY(commands[arguments.command](arguments));
    CAIRN_TRY(finishOutput());
    return status;
}

} // namespace
} // namespace cairn::cli

int main(int argc, char** argv) {
    using namespace cairn::cli;
    const auto arguments = parseArguments(argc, argv);
    if (!arguments)
        return static_cast<int>(arguments.error());

    // Cairn's text is UTF-8 under any locale, and Qt would warn of every other one.
    QLoggingCategory::setFilterRules("default.warning=false");
    int programOnly = 1;
    const QCoreApplication application(programOnly, argv);

    const Outcome outcome = run(*arguments);
    if (outcome)
        return static_cast<int>(*outcome);
    if (arguments->json)
        printJson({{"solvable", false},
                   {"nodes", QJsonArray()},
                   {"problems", toJson({outcome.error()})}});
    print({outcome.error()}, Stream::Messages);
    return static_cast<int>(outcome.error().code == u"usage" ? Exit::Usage : Exit::Failure);
}
