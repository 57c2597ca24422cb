#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/queries/health.h"

namespace cairn::cli {
namespace {

/// With no --run, nothing has been checked yet, and each install has a manifest to compare.
Result<QList<InstallHealth>> installsToVerify(const Arguments& arguments, Host& host) {
    if (arguments.run) {
        HealthRequest request{.modules = arguments.operands, .progress = printProgress};
        if (!arguments.timeLimit.isEmpty())
            request.secondsEach = arguments.timeLimit.toInt();
        return checkHealth(host, CAIRN_TRY(openRepositories(arguments, Reading::ForNoHost)),
                           request);
    }
    QStringList modules = arguments.operands;
    if (modules.isEmpty()) {
        const auto isOwn = [](const InstalledModule& one) { return one.byCairn && !one.inTrash; };
        modules = mapped(filtered(CAIRN_TRY(listInstalled(host)), isOwn), &InstalledModule::module);
    }
    return mapped(modules, [](const QString& module) { return InstallHealth{module, true, {}}; });
}

/// Prints the findings unless they are wanted as JSON.
QJsonObject reportOn(const InstallHealth& install, const Verification& files,
                     const Arguments& arguments) {
    const auto show = [&](const QString& kind, const QString& text) {
        if (!arguments.json)
            print(compose("%1: %2: %3", install.module, kind, text));
    };
    QJsonObject result{{"module", install.module}};
    for (const auto& [kind, paths] : {std::pair{"missing", files.missing},
                                      {"changed", files.changed},
                                      {"added", files.added}}) {
        result[kind] = jsonArray(paths);
        for (const QString& path : paths)
            show(kind, path);
    }
    QJsonArray faults;
    for (const HealthFault& fault : install.faults) {
        show(fault.kind, fault.message);
        faults.append(QJsonObject{{"kind", fault.kind}, {"message", fault.message}});
    }
    if (arguments.run)
        result["faults"] = faults;
    return result;
}

QString quotedIfNeeded(const QString& word) {
    return isPlainWord(QString(word).remove('/').remove('-')) ? word : shellQuoted(word);
}

/// It has the options that chose the host and the repositories.
QString commandToRebuild(const QStringList& modules, const Arguments& arguments) {
    QStringList words = QStringList{"cairn", "rebuild"} + modules;
    for (const QString& host : arguments.hosts)
        words += {"--host", host};
    if (!arguments.prefix.isEmpty())
        words += {"--prefix", arguments.prefix};
    for (const QString& repository : arguments.repositories)
        words += {"--repo", repository};
    for (const QString& folder : arguments.sourceFolders)
        words += {"--sources", folder};
    return mapped(words, quotedIfNeeded).join(' ');
}

} // namespace

Outcome verify(const Arguments& arguments) {
    const auto host = CAIRN_TRY(openOneHost(arguments));
    const QList<InstallHealth> installs = CAIRN_TRY(installsToVerify(arguments, *host));
    QJsonArray results;
    QStringList broken;
    bool passed = true;
    for (const InstallHealth& install : installs) {
        const Result<Verification> verified =
            install.hasManifest ? verifyInstall(*host, install.module) : Verification();
        const bool goesOn = arguments.run || installs.size() > 1;
        if (!verified && (!goesOn || verified.error().code != u"host"))
            return std::unexpected(verified.error());
        if (!verified)
            print({verified.error()}, Stream::Messages);
        const Verification files = verified.value_or(Verification());
        if (!files.passed() || !install.faults.isEmpty())
            broken.append(install.module);
        passed = passed && verified && broken.isEmpty();
        if (verified || arguments.run)
            results.append(reportOn(install, files, arguments));
    }
    const QString rebuild = broken.isEmpty() ? QString() : commandToRebuild(broken, arguments);
    if (arguments.json)
        printJson({{"passed", passed}, {"modules", results}, {"rebuild", rebuild}});
    else if (passed)
        print(compose(arguments.run ? "No fault was found in %1."
                                    : "Nothing is changed or missing in %1.",
                      counted(installs.size(), "install")),
              Stream::Messages);
    else if (!broken.isEmpty())
        print(compose("To rebuild what has failed: %1", rebuild), Stream::Messages);
    return passed ? Exit::Success : Exit::Failure;
}

} // namespace cairn::cli
