#include "core/repo/remote.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/repo/git.h"
#include "core/repo/git_repository.h"
#include "core/repo/git_settings.h"
#include "core/repo/session.h"

#include <QDir>
#include <QLockFile>
#include <QRegularExpression>

namespace cairn {
namespace {

constexpr qsizetype mostFetchedPullRequests = 200;
constexpr qsizetype commitIdLength = 40;

QString refspecOf(const QString& revision) {
    // A commit gets a reference of its own, or git would collect it as garbage.
    return compose(isPullRequest(revision) ? "+refs/%1:refs/%1" : "%1:refs/cairn/commits/%1",
                   revision);
}

/// With no refspecs, the repository's configured refspecs are used. The number of a pull request is
/// valid for only one remote, so explicit refspecs are fetched only from the main remote.
Result<> fetchFromRemotes(const QString& folder, const QStringList& refspecs,
                          const Transfer& transfer) {
    const git::Repository repository = CAIRN_TRY(git::open(folder));
    const git::Sharing sharing(repository.get());
    QStringList remotes = git::remoteNames(repository.get());
    if (remotes.isEmpty())
        return failure("no-remote", "It has no remote to fetch from.", {folder});
    for (const QString main : {"upstream", "origin"}) {
        if (!refspecs.isEmpty() && remotes.contains(main))
            remotes = {main};
    }
    QByteArrayList texts = mapped(refspecs, [](const QString& text) { return text.toUtf8(); });
    std::vector<char*> pointers;
    for (QByteArray& text : texts)
        pointers.push_back(text.data());
    const git_strarray wanted{pointers.data(), pointers.size()};

    for (const QString& name : std::as_const(remotes)) {
        git::Remote remote;
        CAIRN_TRY(git::succeeded(
            git_remote_lookup(std::out_ptr(remote), repository.get(), qUtf8Printable(name)),
            "read the remote"));
        const QString url = git::addressIn(repository.get(), git_remote_url(remote.get()));
        git_remote_set_instance_url(remote.get(), qUtf8Printable(url));
        git::Session session(transfer, url);
        const git_fetch_options options = session.fetchOptions();
        CAIRN_TRY(
            session.outcome(git_remote_fetch(remote.get(), &wanted, &options, nullptr), "fetch"));
    }
    return {};
}

} // namespace

bool isUrl(const QString& address) {
    static const QRegularExpression beforeAnySlash("^[^/]+:.");
    return address.contains(beforeAnySlash);
}

Result<> cloneRepository(const QString& url, const QString& folder, Checkout checkout,
                         const Transfer& transfer) {
    QDir().mkpath(QFileInfo(folder).path());
    QLockFile lock(folder + ".lock");
    lock.setStaleLockTime(0);
    if (!lock.tryLock() || QFileInfo::exists(folder))
        return failure("would-overwrite", "The folder exists, or is being cloned into.", {folder});
    QDir partial(folder + ".part");
    partial.removeRecursively();
    // The repository may be a private one.
    QDir().mkdir(partial.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);

    git::Session session(transfer, url);
    git_clone_options options;
    git_clone_options_init(&options, GIT_CLONE_OPTIONS_VERSION);
    options.bare = checkout == Checkout::None;
    options.fetch_opts = session.fetchOptions();
    git::Repository clone;
    const Result<> cloned =
        session.outcome(git_clone(std::out_ptr(clone), withoutSecret(url).toUtf8().constData(),
                                  QFile::encodeName(partial.path()).constData(), &options),
                        "clone");
    const bool empty = cloned && !git::commitNamed(clone.get(), "HEAD");
    clone.reset();
    if (cloned && (!empty || checkout == Checkout::WorkTree) &&
        QDir().rename(partial.path(), folder))
        return {};
    partial.removeRecursively();
    CAIRN_TRY(cloned);
    return empty ? failure("bad-repository",
                           compose("%1 has no commit on its default branch.", withoutSecret(url)))
                 : failure("unwritable-file", "Cannot move the clone there.", {folder});
}

Result<> checkOutRevision(const QString& folder, const QString& revision) {
    const git::Repository repository = CAIRN_TRY(git::open(folder));
    git::Commit commit = git::commitNamed(repository.get(), revision);
    if (!commit)
        commit = git::commitNamed(repository.get(), "origin/" + revision);
    if (!commit)
        return failure("bad-revision", compose("There is no revision %1.", revision));
    git_checkout_options options;
    git_checkout_options_init(&options, GIT_CHECKOUT_OPTIONS_VERSION);
    options.checkout_strategy = GIT_CHECKOUT_FORCE;
    const QString deed = "check out " + revision;
    CAIRN_TRY(git::succeeded(
        git_repository_set_head_detached(repository.get(), git_commit_id(commit.get())), deed));
    return git::succeeded(git_checkout_head(repository.get(), &options), deed);
}

bool isPullRequest(const QString& revision) {
    static const QRegularExpression form(R"(^pull/\d+/head\z)");
    return revision.contains(form);
}

QStringList fetchedPullRequests(const QString& folder) {
    const auto git = GitRepository::open(folder);
    QStringList names = git ? (*git)->references("refs/pull/") : QStringList();
    if (names.size() > mostFetchedPullRequests)
        return {};
    return filtered(mapped(names, [](const QString& name) { return "pull/" + name; }),
                    isPullRequest);
}

Result<> fetchRepository(const QString& folder, const Transfer& transfer) {
    CAIRN_TRY(fetchFromRemotes(folder, {}, transfer));
    const QStringList refspecs = mapped(fetchedPullRequests(folder), refspecOf);
    return refspecs.isEmpty() ? Result<>() : fetchFromRemotes(folder, refspecs, transfer);
}

Result<> fetchRevision(const QString& folder, const QString& revision, const Transfer& transfer) {
    const auto isHere = [&] {
        const auto git = GitRepository::open(folder);
        return git && !(*git)->commitAt(revision).isEmpty();
    };
    CAIRN_TRY(fetchRepository(folder, transfer));
    // A server gives a commit only by its whole id.
    if (!isHere() && (isPullRequest(revision) || revision.size() == commitIdLength))
        CAIRN_TRY(fetchFromRemotes(folder, {refspecOf(revision)}, transfer));
    if (isHere())
        return {};
    return failure("bad-revision", compose("No remote of it has the revision %1.", revision),
                   {folder});
}

} // namespace cairn
