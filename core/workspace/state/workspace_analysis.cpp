// The part of Workspace that follows the texts: the subject and the selection, their graph and
// their form, and the edits that those ask for.
#include "core/base/lists.h"
#include "core/workspace/queries/editing.h"
#include "core/workspace/state/workspace.h"

namespace cairn {
void Workspace::setSubject(Document* subject) {
    if (m_subject == subject)
        return;
    m_subject = subject;
    m_isAnalysisCurrent = false;
    m_choices = nullptr;
    m_lastChange = {};
    emit subjectChanged();
    analyse();
}

void Workspace::select(Document* document) {
    if (document && document == m_stack)
        return;
    if (document && m_repositories.snapshot().isStack(document->file()))
        return openStack(document->file());
    if (m_selection == document)
        return;
    m_selection = document;
    takeProblemsOutsideGraph({});
    emit selectionChanged();
    inspect();
}

QString Workspace::selectedNode() const {
    const Node* node =
        m_selection ? findBy(m_resolution.graph.nodes, &Node::file, m_selection->file()) : nullptr;
    return node ? node->id : QString();
}

void Workspace::selectNode(const QString& id) {
    if (const Node* node = findBy(m_resolution.graph.nodes, &Node::id, id); node && node->file)
        select(open(*node->file));
}

bool Workspace::isAnalysed(const Document& document) const {
    return m_analysedDrafts.value(document.file().id(), document.savedBytes()) == document.bytes();
}

QHash<QString, QByteArray> Workspace::texts() const {
    QHash<QString, QByteArray> texts;
    for (const Document* document : m_documents)
        texts.insert(document->file().id(), document->bytes());
    return texts;
}

/// A document that has just been saved under another name keeps its place in the graph.
bool Workspace::isInGraph(const Document& recipe) const {
    return &recipe == m_subject || m_renamedInGraph.contains(recipe.file().id()) ||
           findBy(m_resolution.graph.nodes, &Node::file, recipe.file());
}

Selection Workspace::selectionOf(const Document& recipe) const {
    return {recipe.file(), (m_subject && isInGraph(recipe) ? *m_subject : recipe).file()};
}

void Workspace::takeProblemsOutsideGraph(const Problems& problems) {
    if (std::exchange(m_problemsOutsideGraph, problems) != problems)
        emit problemsChanged();
}

void Workspace::analyse() {
    m_isAnalysisCurrent = false;
    if (!m_repositories.isOpen())
        return;
    m_inspecting.cancel();
    const auto fileOf = [](const Document* d) {
        return d ? QList{d->file()} : QList<RecipeFile>();
    };
    m_analysing.run([this, drafts = texts(), make = snapshotMaker(), targets = fileOf(m_subject),
                     stack = fileOf(m_stack), before = m_resolution](const Background::Turn& turn) {
        const Snapshot snapshot = make().withStop(turn.stop);
        QList<StackEntry> entries;
        for (const RecipeFile& file : stack)
            entries += snapshot.ecosystemOf(file).stacks->read(file, snapshot.context()).entries;
        const SharedAnalysis analysis = snapshot.analyse(targets);
        const Resolution& after = analysis->resolution();
        const bool isNew = before.graph != after.graph;
        const Comparison change = isNew && before.solvable() && after.solvable()
                                      ? Comparison::of(before.graph, after.graph)
                                      : Comparison();
        turn.publish([=, this] {
            if (isNew)
                m_lastChange = m_graphSubject == m_subject ? change : Comparison();
            m_analysedDrafts = drafts;
            m_analysis = analysis;
            m_analysedSnapshot = snapshot.withStop({});
            m_isAnalysisCurrent = true;
            if (m_stackEntries != entries) {
                m_stackEntries = entries;
                emit stackChanged();
            }
            for (Problem& problem : m_problemsOutsideGraph)
                problem.fixes.clear(); // They were made for the text before.
            const Document* selected = m_selection;
            takeResolution(analysis->resolution().withoutEdits());
            if (m_selection == selected) // A new selection has been inspected already.
                inspect();
            emit analysed();
        });
        // Trying the fixes takes longer, and the problems need not wait for that.
        if (!analysis->resolution().problems.isEmpty()) {
            const Resolution checked = snapshot.withTriedFixes(*analysis);
            turn.publish([this, checked] { takeResolution(checked); });
        }
    });
}

void Workspace::takeResolution(const Resolution& resolution) {
    const Resolution before = std::exchange(m_resolution, resolution);
    m_renamedInGraph.clear();
    if (before.graph != resolution.graph) {
        if (before.solvable())
            m_formerGraph = before.graph;
        const bool same = m_graphSubject == m_subject;
        m_graphSubject = m_subject;
        emit graphChanged();
        if (same)
            selectSuccessor(before.graph);
        if (!m_selection && !resolution.graph.roots.isEmpty()) // So that there is a form.
            selectNode(resolution.graph.nodes[resolution.graph.roots.first()].id);
    }
    emit problemsChanged();
}

/// If an edit has put another recipe of the same software in the place of the selected one.
void Workspace::selectSuccessor(const Graph& before) {
    if (!m_selection || m_selection->isModified() || !selectedNode().isEmpty())
        return;
    const Node* gone = findBy(before.nodes, &Node::file, m_selection->file());
    if (const Node* next =
            gone ? findBy(m_resolution.graph.nodes, &Node::name, gone->name) : nullptr)
        selectNode(next->id);
}

void Workspace::inspect() {
    if (!m_selection) {
        m_inspecting.cancel();
        m_form = {};
        m_selectedRecipe.reset();
        emit formChanged();
        if (!isBusy())
            emit settled();
        return;
    }
    if (!m_isAnalysisCurrent)
        return; // The form follows when the analysis has arrived.
    m_inspecting.run([this, known = isInGraph(*m_selection) ? m_analysis : nullptr,
                      make = snapshotMaker(m_selection),
                      file = m_selection->file()](const Background::Turn& turn) {
        const Snapshot snapshot = make().withStop(turn.stop);
        const SharedAnalysis analysis = known ? known : snapshot.analyse({file});
        const Resolution own = known ? Resolution() : analysis->resolution().withoutEdits();
        turn.publish([this, own, form = analysis->form(file, turn.stop),
                      recipe = snapshot.describe(file, RecipeFormat::Detail::Summary)] {
            m_form = form;
            m_selectedRecipe = recipe ? std::optional(*recipe) : std::nullopt;
            takeProblemsOutsideGraph(own.problems);
            emit formChanged();
        });
        if (!own.problems.isEmpty())
            turn.publish([this, checked = snapshot.withTriedFixes(*analysis)] {
                takeProblemsOutsideGraph(checked.problems);
            });
    });
}

void Workspace::setOption(Document* recipe, const QString& key, const QString& value, Entry entry) {
    const Selection selection =
        recipe == m_stack ? Selection{recipe->file()} : selectionOf(*recipe);
    queueEdit([=](const Snapshot& snapshot) { return changeFor(snapshot, selection, key, value); },
              key, entry);
}

void Workspace::setTyping(bool typing) {
    if (std::exchange(m_isTyping, typing) != typing)
        emit typingChanged();
}

void Workspace::afterEdits(std::function<void()> action) {
    emit typedTextWanted();
    setTyping(false);
    if (m_pendingEdits.isEmpty())
        action();
    else
        m_afterEdits.append(std::move(action));
}

void Workspace::applyFix(const Problem& problem, const Fix& fix) {
    if (Document* document = open(problem.location); document && isAnalysed(*document))
        document->apply(fix.edits);
}

void Workspace::queueEdit(Edit edit, const QString& key, Entry entry) {
    m_pendingEdits.append({std::move(edit), key, entry});
    startNextEdit();
}

/// Edits are worked out one at a time, each on the text that the one before it left.
void Workspace::startNextEdit() {
    if (m_editing.isBusy() || !m_repositories.isOpen())
        return;
    if (m_pendingEdits.isEmpty()) {
        for (const auto& action : std::exchange(m_afterEdits, {}))
            action();
        return;
    }
    m_editing.run([this, make = snapshotMaker(m_selection), work = m_pendingEdits.first().work,
                   before = texts()](const Background::Turn& turn) {
        turn.publish([this, before, change = work(make().withStop(turn.stop))] {
            if (texts() != before)
                return; // The user has typed meanwhile, so it is worked out again.
            const PendingEdit edit = m_pendingEdits.takeFirst();
            if (change && !change->edits.isEmpty()) {
                if (Document* document = open(change->file))
                    document->apply(change->edits);
            }
            if (!edit.key.isEmpty())
                emit optionTried(edit.key, change ? QString() : change.error().message);
            if (!change && edit.entry == Entry::Finished) {
                m_afterEdits.clear();
                emit failed(change.error());
                emit formChanged();
            }
        });
    });
}

} // namespace cairn
