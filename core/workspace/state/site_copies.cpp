#include "core/workspace/state/site_copies.h"

namespace cairn {

SiteCopies::SiteCopies(Workspace& workspace, QObject* parent)
    : QObject(parent), m_workspace(workspace) {
    connect(&workspace.repositories(), &Repositories::opened, this, &SiteCopies::refresh);
}

void SiteCopies::refresh() {
    const Repositories::Entry* site = m_workspace.repositories().site();
    m_looking.run([this, folder = site ? site->settings.folder : QString(),
                   snapshot = m_workspace.repositories().snapshot().withFacts(m_workspace.facts())](
                      const Background::Turn& turn) {
        turn.publish([this, outdated = outdatedCopiesIn(folder, snapshot.withStop(turn.stop))] {
            m_outdated = outdated;
            emit changed(mapped(outdated, &OutdatedCopy::toProblem));
        });
    });
}

void SiteCopies::propose(const QString& id, MergeChoices::Way way) {
    Document* document = m_workspace.open(Location{id});
    if (!document)
        return;
    m_workspace.select(document);
    // If the copy is in the graph, the review shows what the merge does to that graph. A copy with
    // conflicts cannot be read, and would seem to remove all of its dependencies.
    const RecipeFile copy = document->file();
    const RecipeFile target = m_workspace.selectedNode().isEmpty() || !m_workspace.subject()
                                  ? copy
                                  : m_workspace.subject()->file();
    emit proposed([=](const Author& author, const std::stop_token&) {
        return mergeUpstream(copy, {way}, author.snapshot()).transform([&](Proposal proposal) {
            if (!firstError(proposal.problems))
                proposal.targets = {target};
            return proposal;
        });
    });
}

} // namespace cairn
