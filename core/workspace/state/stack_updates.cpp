#include "core/workspace/state/stack_updates.h"

#include "core/workspace/queries/hosts.h"

namespace cairn {
namespace {

/// Downloads get a connection of their own, which ends as soon as a stop is requested.
template <typename Download>
auto downloadHere(const Snapshot& snapshot, const HostSettings& local, const std::stop_token& stop,
                  Download download) {
    const std::shared_ptr<Host> own = openHost(snapshot, local, local.tree.sourceFolders);
    const std::stop_callback abandon(stop, [&] { own->here().agent().abandon(); });
    return download(own->here());
}

} // namespace

StackUpdates::StackUpdates(Workspace& workspace, QObject* parent)
    : QObject(parent), m_workspace(workspace) {
    const auto forget = [this] {
        m_looking.cancel();
        m_scope.reset();
    };
    connect(&workspace, &Workspace::documentEdited, this, forget);
    connect(&workspace, &Workspace::analysed, this, forget);
    connect(&workspace, &Workspace::settled, this, &StackUpdates::stale);
    connect(&workspace, &Workspace::subjectChanged, this, [=, this] {
        forget();
        m_list.clear();
        m_online.clear();
        stopAsking();
    });
    connect(&m_looking, &Background::finished, this, &StackUpdates::changed);
    connect(&m_asking, &Background::finished, this, &StackUpdates::changed);
}

void StackUpdates::look(Scope scope) {
    if (m_scope >= scope || !m_workspace.isAnalysisCurrent())
        return;
    m_scope = scope;
    m_looking.run([this, scope, snapshot = m_workspace.analysedSnapshot(), online = m_online,
                   analysis = m_workspace.analysis()](const Background::Turn& turn) {
        const UpdateSearch search(snapshot.withStop(turn.stop), analysis, online);
        turn.publish([this, list = scope == Scope::Entries ? search.ofEntries() : search.all()] {
            m_list = list;
        });
    });
    emit changed();
}

void StackUpdates::take(const ReleaseLists& online) {
    m_online = online;
    m_scope.reset();
    emit stale();
}

void StackUpdates::askOnline() {
    if (!m_workspace.analysis())
        return;
    m_asking.run([this, configuration = m_workspace.repositories().configuration(),
                  snapshot = m_workspace.analysedSnapshot(),
                  analysis = m_workspace.analysis()](const Background::Turn& turn) {
        const auto report = [&](const ReleaseLists& found, int done, int total) {
            turn.publish([=, this] {
                take(found);
                emit progress(done, total);
            });
        };
        const auto found =
            downloadHere(snapshot, configuration.localHost(), turn.stop, [&](Host& here) {
                return UpdateSearch(snapshot.withStop(turn.stop), analysis)
                    .askOnline({here, configuration.indexes(), {}, report});
            });
        turn.publish([this, found] {
            if (found)
                take(*found);
            else
                emit m_workspace.failed(found.error());
        });
    });
    emit progress(0, 0);
    emit changed();
}

void StackUpdates::stopAsking() {
    m_asking.cancel();
    emit changed();
}

Proposals::Request StackUpdates::additionOf(const Update& update) const {
    return [update, targets = m_workspace.analysis()->targets(),
            local = m_workspace.repositories().configuration().localHost()](
               const Author& author, const std::stop_token& stop) {
        return downloadHere(author.snapshot(), local, stop,
                            [&](Host& here) { return addRelease(author, update, targets, here); });
    };
}

} // namespace cairn
