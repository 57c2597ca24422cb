#include "core/workspace/state/remotes.h"

#include "core/base/text.h"
#include "core/workspace/queries/includes.h"
#include "core/workspace/queries/tools.h"

namespace cairn {

Remotes::Remotes(Workspace& workspace, QString askpass, QObject* parent)
    : QObject(parent), m_workspace(workspace), m_askpass(std::move(askpass)) {
    connect(&m_working, &Background::finished, this, [this] { emit progress({}, 0, 0); });
}

Transfer Remotes::transferFor(const QString& words, const Background::Turn& turn) {
    const auto report = [this, words, &turn](int done, int total) {
        turn.publish([=, this] { emit progress(words, done, total); });
    };
    report(0, 0);
    return {turn.stop, report, m_askpass};
}

void Remotes::add(const QString& address, bool asSite) {
    if (isBusy())
        return;
    Repositories& repositories = m_workspace.repositories();
    m_working.run([=, this, &repositories,
                   configuration = repositories.configuration()](const Background::Turn& turn) {
        const Transfer transfer = transferFor(tr("Adding %1").arg(withoutSecret(address)), turn);
        turn.publish(
            [this, &repositories,
             settings = obtainRepository(address, {.site = asSite}, configuration, transfer)] {
                const Result<> done = settings.and_then([&](const RepositorySettings& found) {
                    return repositories.configure(
                        [&](const Configuration& now) { return now.withRepository(found); });
                });
                if (done)
                    emit added(settings->name);
                else
                    emit failed(done.error());
            });
    });
}

void Remotes::fetch() {
    if (isBusy())
        return;
    const Document* stack = m_workspace.stack();
    m_working.run([this, make = m_workspace.snapshotMaker(),
                   files = stack ? QList{stack->file()} : QList<RecipeFile>(),
                   all = m_workspace.repositories().configuration().repositories()](
                      const Background::Turn& turn) {
        const Snapshot snapshot = make();
        // A listing looks its commit up once, and a fetch may move the branch that it shows.
        for (const auto& repository : snapshot.catalog().repositories())
            repository->commit();
        const auto fetched = filtered(all, [&](const RepositorySettings& settings) {
            if (!RepositoryStatus::of(settings).canFetch())
                return false;
            const Result<> done = fetchRepository(
                settings.folder, transferFor(tr("Fetching %1").arg(settings.name), turn));
            if (!done)
                turn.publish([this, done] { emit failed(done.error()); });
            return done.has_value();
        });
        if (fetched.isEmpty())
            return;
        transferFor(tr("Working out what it means"), turn);
        const Targets before{snapshot.withStop(turn.stop), files};
        const auto impactOn = [&](const Targets& after) { return FetchImpact::of(before, after); };
        turn.publish([this, before, ranges = fetchedRanges(snapshot.catalog(), fetched),
                      impact = withFetched(before, fetched).transform(impactOn)] {
            m_workspace.reload();
            if (!impact)
                return emit failed(impact.error());
            m_impact = *impact;
            m_fetched = {before, ranges};
            emit impactChanged();
        });
    });
}

void Remotes::push(const RepositorySettings& repository, PrePushHook hook) {
    if (isBusy())
        return;
    m_working.run([=, this](const Background::Turn& turn) {
        const Transfer transfer = transferFor(tr("Pushing %1").arg(repository.name), turn);
        turn.publish([this, repository,
                      done = pushBranch(repository.folder, repository.revision, hook, transfer)] {
            if (done)
                emit pushed((QStringList{done->toText()} + done->messages).join(' '));
            else if (done.error().code == u"pre-push-hook")
                emit hookFound(repository, done.error().location.file);
            else
                emit failed(done.error());
        });
    });
}

void Remotes::browse(const RepositorySettings& repository, const QString& revision) {
    if (isBusy())
        return;
    m_working.run([=, this](const Background::Turn& turn) {
        const Transfer transfer = transferFor(tr("Fetching %1").arg(revision), turn);
        turn.publish([=, this, found = obtainRevision(repository.folder, revision, transfer)] {
            Repositories& repositories = m_workspace.repositories();
            const Result<> done = found.and_then([&](const QString& name) {
                return repositories.configure([&](const Configuration& now) {
                    return now.withRevision(repository.name, name);
                });
            });
            if (!done)
                emit failed(done.error());
        });
    });
}

void Remotes::fetchRevision(const RevisionFetch& revision) {
    if (isBusy())
        return;
    m_working.run([=, this, catalog = m_workspace.repositories().snapshot().catalog()](
                      const Background::Turn& turn) {
        const Transfer transfer = transferFor(tr("Fetching %1").arg(revision.revision), turn);
        turn.publish([this, done = cairn::fetchRevision(revision, catalog, transfer)] {
            m_workspace.reload();
            if (!done)
                emit failed(done.error());
        });
    });
}

void Remotes::fetchInclude(const IncludeFetch& include) {
    if (isBusy())
        return;
    m_working.run([=, this](const Background::Turn& turn) {
        const QString words = tr("Fetching %1").arg(withoutSecret(include.url));
        turn.publish([this, done = cairn::fetchInclude(include, transferFor(words, turn))] {
            m_workspace.reload();
            if (!done)
                emit failed(done.error());
        });
    });
}

void Remotes::addTool(const QString& name, const QStringList& addresses) {
    if (isBusy())
        return;
    m_working.run([=, this, catalog = m_workspace.repositories().snapshot().catalog()](
                      const Background::Turn& turn) {
        const Result<ToolKind> kind = ToolKind::named(name);
        const Transfer transfer =
            transferFor(tr("Getting %1").arg(kind ? kind->title : name), turn);
        turn.publish([this, tool = cairn::addTool(name, addresses, catalog, transfer)] {
            if (tool)
                emit toolAdded(*tool);
            else
                emit failed(tool.error());
        });
    });
}

void Remotes::fetchSources(const std::shared_ptr<Host>& host, const QString& folder) {
    if (isBusy() || !m_workspace.subject())
        return;
    m_working.run([=, this, make = m_workspace.snapshotMaker(),
                   target = m_workspace.subject()->file()](const Background::Turn& turn) {
        transferFor(tr("Listing the sources"), turn);
        const std::stop_callback abandon(turn.stop, [&] {
            host->agent().abandon();
            host->here().agent().abandon();
        });
        const auto report = [&](const QString& name, int done, int total) {
            turn.publish([=, this] { emit progress(tr("Fetching %1").arg(name), done, total); });
        };
        turn.publish([this, fetched = cairn::fetchSources(*host, make().withStop(turn.stop),
                                                          {{target}, true, folder, report})] {
            if (fetched)
                emit sourcesFetched(*fetched);
            else
                emit failed(fetched.error());
        });
    });
}

void Remotes::cancel() {
    m_working.cancel();
    emit progress({}, 0, 0);
}

void Remotes::dismissImpact() {
    m_impact.reset();
    m_fetched.reset();
    emit impactChanged();
}

} // namespace cairn
