#include "app/cli/git_commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/repo/push.h"
#include "core/repo/switching.h"

namespace cairn::cli {
namespace {

Outcome reportBranch(const Arguments& arguments, const RepositorySettings& repository) {
    const RepositoryStatus status = RepositoryStatus::of(repository);
    if (arguments.json)
        printJson(jsonOfStatus(status));
    else
        print(compose("%1: %2", repository.name, status.toText()));
    return Exit::Success;
}

} // namespace

Outcome listBranches(const Arguments& arguments) {
    const auto repository = CAIRN_TRY(repositoryNamed(arguments, arguments.operands.first()));
    const QString current = CAIRN_TRY(Branch::of(repository.folder, repository.revision)).name;
    const QStringList names = branchesIn(repository.folder);
    if (arguments.json) {
        printJson({{"branch", current}, {"branches", jsonArray(names)}});
        return Exit::Success;
    }
    for (const QString& name : names)
        print((name == current ? "* " : "  ") + name);
    return Exit::Success;
}

Outcome switchBranch(const Arguments& arguments) {
    const auto repository = CAIRN_TRY(repositoryNamed(arguments, arguments.operands.first()));
    if (!repository.revision.isEmpty())
        return failure("bad-revision",
                       compose("%1 is read at %2, and not from its work tree. Run `cairn repo "
                               "browse %1` first.",
                               repository.name, repository.revision));
    const QString& name = arguments.operands.last();
    CAIRN_TRY(arguments.create ? createBranch(repository.folder, name)
                               : cairn::switchBranch(repository.folder, name));
    return reportBranch(arguments, repository);
}

Outcome remote(const Arguments& arguments) {
    const auto repository = CAIRN_TRY(repositoryNamed(arguments, arguments.operands.first()));
    if (arguments.operands.size() > 1) {
        const QString& address = arguments.operands.last();
        CAIRN_TRY(setPushRemote(repository.folder, repository.revision, address));
        if (withoutSecret(address) != address)
            print("The name and the password are not kept. A push asks for them.",
                  Stream::Messages);
    }
    const QString url = pushUrlOf(repository.folder, repository.revision);
    if (arguments.json)
        printJson({{"url", url}});
    else if (url.isEmpty())
        print("It has no remote. Add a URL to this command to give it one.", Stream::Messages);
    else
        print(url);
    return Exit::Success;
}

Outcome push(const Arguments& arguments) {
    const auto repository = CAIRN_TRY(repositoryNamed(arguments, arguments.operands.first()));
    const Pushed pushed = CAIRN_TRY(pushBranch(
        repository.folder, repository.revision,
        arguments.noVerify ? PrePushHook::Skip : PrePushHook::Refuse, transferInTerminal()));
    if (arguments.json) {
        printJson({{"branch", pushed.branch},
                   {"destination", pushed.destination},
                   {"pushed", !pushed.wasUpToDate},
                   {"messages", jsonArray(pushed.messages)}});
        return Exit::Success;
    }
    for (const QString& message : pushed.messages)
        print("remote: " + message, Stream::Messages);
    print(pushed.toText());
    return Exit::Success;
}

} // namespace cairn::cli
