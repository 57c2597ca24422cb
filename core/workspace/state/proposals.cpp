#include "core/workspace/state/proposals.h"

namespace cairn {
namespace {

bool touches(const Proposal& proposal, const Document* document) {
    return document && findBy(proposal.drafts, &Draft::file, document->file());
}

} // namespace

Proposals::Proposals(Workspace& workspace, QObject* parent)
    : QObject(parent), m_workspace(workspace) {
    connect(&workspace, &Workspace::documentEdited, this, &Proposals::refresh);
    connect(&workspace.repositories(), &Repositories::opened, this, &Proposals::refresh);
    connect(&workspace, &Workspace::documentSaved, this, &Proposals::saveCompanionsOf);
}

std::function<Author(std::stop_token)> Proposals::authorMaker() const {
    const Repositories::Entry* site = m_workspace.repositories().site();
    return [make = m_workspace.snapshotMaker(m_workspace.selection()),
            destination = site ? std::optional(RecipeDestination{site->settings.folder})
                               : std::nullopt](std::stop_token stop) {
        return Author(make().withStop(std::move(stop)), destination);
    };
}

void Proposals::preview(Request request) {
    m_request = std::move(request);
    refresh();
}

void Proposals::discard() {
    m_working.cancel();
    m_request = nullptr;
    m_result.reset();
    emit changed();
}

void Proposals::refresh() {
    if (!m_request)
        return;
    m_result.reset();
    m_working.run([this, make = authorMaker(), request = m_request](const Background::Turn& turn) {
        const Author author = make(turn.stop);
        turn.publish([this, result = request(author, turn.stop).and_then([&](const Proposal& p) {
            return author.preview(p);
        })] {
            m_result = result;
            emit changed();
        });
    });
    emit changed();
}

void Proposals::apply() {
    if (!m_result || !*m_result)
        return;
    const Document* selected = m_workspace.selection();
    Step step{(*m_result)->proposal, {}, selected ? std::optional(selected->file()) : std::nullopt};
    step.stack = openStack();
    for (const Draft& draft : std::as_const(step.proposal.drafts)) {
        if (const Document* document =
                draft.origin == draft.file ? m_workspace.open(draft.file) : nullptr)
            step.before.insert(draft.file.id(), document->bytes());
    }
    discard();
    m_undone.clear();
    carryOut(step);
}

void Proposals::carryOut(const Step& step) {
    m_done.append(step);
    RecipeFile shown = step.proposal.targets.first();
    for (const Draft& draft : step.proposal.drafts) {
        if (Document* document = draft.origin == draft.file ? m_workspace.open(draft.file)
                                                            : m_workspace.create(draft.file))
            document->apply({{{0, document->bytes().size()}, draft.bytes}});
        if (step.selection && draft.origin == step.selection)
            shown = draft.file;
    }
    whenAnalysed([this, shown] { emit applied(m_workspace.open(shown)); });
}

/// A recipe that is selected before the graph has it would be analysed by itself first.
void Proposals::whenAnalysed(const std::function<void()>& act) {
    connect(&m_workspace, &Workspace::analysed, this, act, Qt::SingleShotConnection);
}

QString Proposals::openStack() const {
    return m_workspace.stack() ? m_workspace.stack()->file().id() : QString();
}

bool Proposals::canUndo(const Document* next) const {
    const auto isAsProposed = [&](const Draft& draft) {
        const Document* document = m_workspace.documentOf(draft.file.id());
        return document && document->bytes() == draft.bytes;
    };
    return !m_done.isEmpty() && m_done.last().stack == openStack() &&
           (!next || touches(m_done.last().proposal, next)) &&
           std::ranges::all_of(m_done.last().proposal.drafts, isAsProposed);
}

bool Proposals::canRedo(const Document* next) const {
    const auto isAsBefore = [&](const Draft& draft) {
        const Document* document = m_workspace.documentOf(draft.file.id());
        return !document || m_undone.last().before.value(draft.file.id()) == document->bytes();
    };
    return !m_undone.isEmpty() && m_undone.last().stack == openStack() &&
           (!next || touches(m_undone.last().proposal, next)) &&
           std::ranges::all_of(m_undone.last().proposal.drafts, isAsBefore);
}

void Proposals::undo() {
    const Step step = m_undone.emplace_back(m_done.takeLast());
    for (const Draft& draft : step.proposal.drafts) {
        Document* document = m_workspace.documentOf(draft.file.id());
        if (draft.origin == draft.file)
            document->undo();
        else
            m_workspace.close(document);
    }
    if (step.selection)
        whenAnalysed(
            [this, file = *step.selection] { m_workspace.select(m_workspace.open(file)); });
    emit changed();
}

void Proposals::redo() {
    carryOut(m_undone.takeLast());
}

/// Saves the other documents of a proposal. A document saved alone could name recipes that do not
/// exist on disk.
void Proposals::saveCompanionsOf(const Document* document) {
    const auto step =
        std::ranges::find_if(m_done, [&](const Step& s) { return touches(s.proposal, document); });
    if (step == m_done.end())
        return;
    const QList<Draft> drafts = step->proposal.drafts;
    m_done.erase(step);
    for (const Draft& draft : drafts) {
        Document* other = m_workspace.documentOf(draft.file.id());
        if (const Result<> saved =
                other && other->isModified() ? m_workspace.save(other) : Result<>();
            !saved)
            emit failed(saved.error());
    }
}

} // namespace cairn
