#include "app/cli/commands.h"
#include "app/cli/output.h"

#include <QCoreApplication>
#include <QLoggingCategory>

int main(int argc, char** argv) {
    using namespace cairn::cli;
    const auto arguments = parseArguments(argc, argv);
    if (!arguments)
        return static_cast<int>(arguments.error());

    // Cairn's text is UTF-8 under any locale, and Qt would warn of every other one.
    QLoggingCategory::setFilterRules("default.warning=false");
    int programOnly = 1;
    const QCoreApplication application(programOnly, argv);

    const QHash<QString, Outcome (*)(const Arguments&)> commands{
        {"list", list},
        {"show", show},
        {"dump", dump},
        {"set", set},
        {"options", options},
        {"why", why},
        {"check", check},
        {"resolve", resolve},
        {"graph", graph},
        {"plan", plan},
        {"build", build},
        {"lock", lock},
        {"runs", runs},
        {"attach", attach},
        {"log", cairn::cli::log},
        {"cancel", cancel},
        {"installed", installed},
        {"verify", verify},
        {"uninstall", uninstall},
        {"restore", restore},
        {"host add", addHost},
        {"host list", listHosts},
        {"host test", testHost},
        {"host remove", removeHost},
        {"repo add", addRepository},
        {"repo list", listRepositories},
        {"repo remove", removeRepository},
    };
    const Outcome outcome = commands[arguments->command](*arguments);
    if (outcome)
        return static_cast<int>(*outcome);
    if (arguments->json)
        printJson({{"solvable", false},
                   {"nodes", QJsonArray()},
                   {"problems", toJson({outcome.error()})}});
    print({outcome.error()}, Stream::Messages);
    return static_cast<int>(outcome.error().code == u"usage" ? Exit::Usage : Exit::Failure);
}
