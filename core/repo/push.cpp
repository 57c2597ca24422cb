#include "core/repo/push.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/repo/branch.h"
#include "core/repo/git_settings.h"
#include "core/repo/session.h"

#include <QFileInfo>

namespace cairn {
namespace {

using GitConfig = git::Handle<git_config, git_config_free>;

QString settingOfBranch(git_repository* repository, const QString& branch, const char* key) {
    return git::textSetting(repository, qUtf8Printable(compose("branch.%1.%2", branch, key)));
}

/// The remote that `git push` would choose. Empty if there is none, or none is the plain choice.
QString pushRemoteOf(git_repository* repository, const QString& branch) {
    const QStringList remotes = git::remoteNames(repository);
    for (const QString& name : {settingOfBranch(repository, branch, "pushRemote"),
                                git::textSetting(repository, "remote.pushDefault"),
                                settingOfBranch(repository, branch, "remote"), QString("origin")}) {
        if (remotes.contains(name))
            return name;
    }
    return remotes.size() == 1 ? remotes.first() : QString();
}

qsizetype countOfValues(git_repository* repository, const QString& setting) {
    const auto count = [](const git_config_entry* /*entry*/, void* total) {
        ++*static_cast<qsizetype*>(total);
        return 0;
    };
    qsizetype total = 0;
    if (GitConfig config; git_repository_config(std::out_ptr(config), repository) == 0)
        git_config_get_multivar_foreach(config.get(), qUtf8Printable(setting), nullptr, count,
                                        &total);
    return total;
}

/// A local branch, and the branch of a remote that it is pushed to.
struct PushRoute {
    git::Repository repository;
    git::Remote remote;
    QString branch;
    QString remoteName;
    QString remoteBranch;
    QString url;

    static Result<PushRoute> of(const QString& folder, const QString& revision) {
        PushRoute route{CAIRN_TRY(git::open(folder))};
        git_repository* handle = route.repository.get();
        route.branch = route.remoteBranch = CAIRN_TRY(Branch::of(folder, revision)).name;
        route.remoteName = pushRemoteOf(handle, route.branch);
        if (route.remoteName.isEmpty())
            return failure("no-remote",
                           "It has no remote to push to. Give it one with `cairn repo remote NAME "
                           "URL`, or choose one with git's remote.pushDefault.",
                           {folder});
        CAIRN_TRY(git::succeeded(
            git_remote_lookup(std::out_ptr(route.remote), handle, qUtf8Printable(route.remoteName)),
            "read the remote"));
        const char* pushUrl = git_remote_pushurl(route.remote.get());
        route.url = git::addressIn(handle, pushUrl ? pushUrl : git_remote_url(route.remote.get()));

        // A branch that was started from origin/main follows main, and must not land there unasked.
        const QString followed = settingOfBranch(handle, route.branch, "merge");
        const QString mode = git::textSetting(handle, "push.default");
        if ((mode == u"upstream" || mode == u"tracking") && followed.startsWith(u"refs/heads/") &&
            settingOfBranch(handle, route.branch, "remote") == route.remoteName)
            route.remoteBranch = followed.section('/', 2);
        return route;
    }

    QString destination() const { return remoteName + '/' + remoteBranch; }
    QByteArray remoteReference() const { return "refs/heads/" + remoteBranch.toUtf8(); }

    /// The setting that holds the URLs to push to.
    QString urlSetting() const {
        const QString pushUrl = compose("remote.%1.pushurl", remoteName);
        return countOfValues(repository.get(), pushUrl) > 0 ? pushUrl
                                                            : compose("remote.%1.url", remoteName);
    }
};

QString prePushHookOf(git_repository* repository) {
    const QString configured = git::textSetting(repository, "core.hooksPath");
    const char* top = git_repository_workdir(repository);
    const QString own = QFile::decodeName(git_repository_commondir(repository));
    const QString folder = configured.isEmpty()
                               ? own + "hooks"
                               : absolutePath(configured, top ? QFile::decodeName(top) : own);
    const QFileInfo hook(folder + "/pre-push");
    return hook.isFile() && hook.isExecutable() ? hook.filePath() : QString();
}

/// Refuses by name what git would do on this push, and Cairn does not.
Result<> requirePushable(const PushRoute& route, PrePushHook hook) {
    git_repository* repository = route.repository.get();
    if (git_repository_head_unborn(repository) == 1 && route.branch.isEmpty())
        return failure("unchanged", "There are no commits to push. Commit first.");
    if (route.branch.isEmpty())
        return failure("bad-revision", "It is on no branch. Create a branch, and push that.");
    if (git::isEnabled(repository, "push.gpgSign"))
        return failure("git", "push.gpgSign is set, and Cairn cannot sign. Push with git.");
    if (countOfValues(repository, route.urlSetting()) > 1)
        return failure("git", compose("%1 has several values, and Cairn pushes to one URL. Push "
                                      "with git.",
                                      route.urlSetting()));
    if (const QString path = prePushHookOf(repository);
        !path.isEmpty() && hook == PrePushHook::Refuse)
        return failure("pre-push-hook",
                       "Git would run this hook before a push, and Cairn runs no hooks. Push with "
                       "git, or skip the hook with --no-verify.",
                       {path});
    return {};
}

/// A session that also keeps what the server says about the one branch.
struct PushSession : git::Session {
    using Session::Session;

    static PushSession& of(void* payload) {
        return static_cast<PushSession&>(*static_cast<Session*>(payload));
    }

    int send(const PushRoute& route) {
        git_push_options options = pushOptions();
        options.callbacks.push_negotiation = [](const git_push_update** updates, size_t /*count*/,
                                                void* self) -> int {
            // libgit2 would send an update that changes nothing, and the server would run hooks.
            of(self).isUpToDate = git_oid_equal(&(*updates)->src, &(*updates)->dst) != 0;
            return of(self).isUpToDate ? GIT_EUSER : GIT_OK;
        };
        options.callbacks.push_update_reference = [](const char*, const char* cause, void* self) {
            of(self).refusal = QString::fromUtf8(cause);
            return 0;
        };
        git_remote_set_instance_pushurl(route.remote.get(), qUtf8Printable(route.url));
        // Without a leading +, libgit2 sends nothing but a fast-forward.
        QByteArray refspec = "refs/heads/" + route.branch.toUtf8() + ':' + route.remoteReference();
        char* text = refspec.data();
        const git_strarray refspecs{&text, 1};
        const int status = git_remote_push(route.remote.get(), &refspecs, &options);
        return isUpToDate ? 0 : status;
    }

    bool isUpToDate = false;
    QString refusal;
};

/// Notes that the remote's branch is where the local branch is, as libgit2 does after it has sent
/// commits.
Result<> updateRemoteBranch(const PushRoute& route) {
    const git::Commit tip = git::commitNamed(route.repository.get(), "refs/heads/" + route.branch);
    for (size_t i = 0; i < git_remote_refspec_count(route.remote.get()); ++i) {
        const git_refspec* refspec = git_remote_get_refspec(route.remote.get(), i);
        git_buf name{};
        const git::Handle<git_buf, git_buf_dispose> disposal(&name);
        if (!tip || git_refspec_direction(refspec) != GIT_DIRECTION_FETCH ||
            git_refspec_transform(&name, refspec, route.remoteReference().constData()) != 0)
            continue;
        git::Reference updated;
        return git::succeeded(git_reference_create(std::out_ptr(updated), route.repository.get(),
                                                   name.ptr, git_commit_id(tip.get()), 1, "Push"),
                              "note the remote's branch");
    }
    return {};
}

Result<> setUpstreamIfUnset(const PushRoute& route) {
    git_repository* repository = route.repository.get();
    if (!settingOfBranch(repository, route.branch, "merge").isEmpty())
        return {};
    const QString section = "branch." + route.branch;
    CAIRN_TRY(git::setTextSetting(repository, section + ".remote", route.remoteName));
    return git::setTextSetting(repository, section + ".merge", route.remoteReference());
}

} // namespace

QString pushUrlOf(const QString& folder, const QString& revision) {
    const auto route = PushRoute::of(folder, revision);
    return route ? withoutSecret(route->url) : QString();
}

Result<> setPushRemote(const QString& folder, const QString& revision, const QString& address) {
    const git::Repository repository = CAIRN_TRY(git::open(folder));
    const bool isFolder = !address.isEmpty() && QFileInfo(absolutePath(address)).isDir();
    if (!isFolder && !isUrl(address))
        return failure("bad-value", compose("'%1' is neither a folder nor a URL such as "
                                            "git@git.example.org:hpc/recipes.git.",
                                            address));
    const QString url = isFolder ? absolutePath(address) : withoutSecret(address);
    const git::Sharing sharing(repository.get());
    if (const auto route = PushRoute::of(folder, revision))
        return git::setTextSetting(repository.get(), route->urlSetting(), url);
    git::Remote added;
    return git::succeeded(
        git_remote_create(std::out_ptr(added), repository.get(), "origin", qUtf8Printable(url)),
        "add the remote");
}

QString Pushed::toText() const {
    return wasUpToDate ? compose("%1 already has every commit of %2.", destination, branch)
                       : compose("Pushed %1 to %2.", branch, destination);
}

Result<Pushed> pushBranch(const QString& folder, const QString& revision, PrePushHook hook,
                          const Transfer& transfer) {
    const PushRoute route = CAIRN_TRY(PushRoute::of(folder, revision));
    CAIRN_TRY(requirePushable(route, hook));
    const git::Sharing sharing(route.repository.get());
    PushSession session(transfer, route.url, git::Session::Direction::Push);
    const int status = session.send(route);
    if (status == GIT_ENONFASTFORWARD)
        return failure("needs-merge",
                       compose("%1 has commits that %2 lacks, and Cairn never pushes by force. "
                               "Fetch, merge or rebase with git, and push again. Or push your "
                               "commits on a new branch.",
                               route.destination(), route.branch));
    CAIRN_TRY(session.outcome(status, "push to"));
    if (!session.refusal.isEmpty())
        return failure(
            "push-refused",
            compose("The server has refused to update %1: %2.\n%3Change what the server objects "
                    "to, or push your commits on a new branch.",
                    route.destination(), session.refusal,
                    (session.serverMessages() + QStringList{QString()}).join('\n')));
    if (session.isUpToDate)
        CAIRN_TRY(updateRemoteBranch(route));
    CAIRN_TRY(setUpstreamIfUnset(route));
    return Pushed{route.branch, route.destination(), session.isUpToDate, session.serverMessages()};
}

} // namespace cairn
