#include "core/workspace/workspace.h"

#include "core/base/lists.h"
#include "core/workspace/saving.h"

#include <QFileInfo>

namespace cairn {
namespace {

QSet<QString> filesIn(const Graph& graph) {
    QSet<QString> files;
    for (const Node& node : graph.nodes) {
        if (node.file)
            files.insert(node.file->id());
    }
    return files;
}

} // namespace

Workspace::Workspace(Configuration configuration) : m_repositories(std::move(configuration)) {
    connect(&m_repositories, &Repositories::opened, this, [this] {
        takeChangedFiles();
        analyse();
        inspect();
        startNextEdit();
    });
    connect(&m_editing, &Background::finished, this, &Workspace::startNextEdit);
}

bool Workspace::isBusy() const {
    return !m_repositories.isOpen() || m_analysing.isBusy() || m_inspecting.isBusy() ||
           m_editing.isBusy();
}

Workspace::SnapshotMaker Workspace::snapshotMaker() const {
    Snapshot snapshot = m_repositories.snapshot().withFacts(m_facts);
    for (const Document* document : m_documents) {
        // An unmodified one counts too: spans must fit its text, whatever has happened to the file.
        if (document->isModified() ||
            snapshot.catalog().read(document->file()) != document->bytes())
            snapshot = snapshot.withDraft(document->file(), document->bytes());
    }
    if (!m_subject || !m_subject->file().isOnDisk() || m_repositories.holding(m_subject->file()))
        return [snapshot] { return snapshot; };
    return [snapshot, file = m_subject->file()] { return snapshot.withFolderOf(file); };
}

void Workspace::setFacts(const HostFacts& facts) {
    m_facts = facts;
    analyse();
    inspect();
}

Document* Workspace::documentOf(const QString& fileId) const {
    const auto* found =
        findBy(m_documents, [](const Document* d) { return d->file().id(); }, fileId);
    return found ? *found : nullptr;
}

Document* Workspace::open(const RecipeFile& file) {
    if (Document* known = documentOf(file.id()))
        return known;
    const auto bytes = m_repositories.snapshot().catalog().read(file);
    if (!bytes) {
        emit failed(bytes.error());
        return nullptr;
    }
    return add(file, *bytes);
}

Document* Workspace::create(const RecipeFile& file) {
    Document* document = documentOf(file.id());
    document = document ? document : add(file, {});
    document->markNew();
    return document;
}

Document* Workspace::add(const RecipeFile& file, const QByteArray& bytes) {
    auto* document = new Document(file, bytes, this);
    m_documents.append(document);
    connect(document, &Document::changed, this, [this, document] {
        if (document->file().isTyped())
            m_choices = document;
        analyse();
        // The form of a recipe needs the very answers that its analysis is about to get.
        m_formIsStale = document == m_selection && !document->file().isTyped();
        m_formIsStale ? m_inspecting.cancel() : inspect();
        emit documentEdited(document);
    });
    emit documentOpened();
    return document;
}

Document* Workspace::open(const Location& location) {
    return open(m_repositories.snapshot().catalog().fileWithId(location.file));
}

void Workspace::close(Document* document) {
    if (document->isModified())
        document->reload(document->savedBytes());
    emit documentClosing(document);
    if (document == m_stack)
        return;
    m_documents.removeOne(document);
    if (document == m_subject)
        setSubject(m_stack);
    if (document == m_selection)
        select(nullptr);
    if (document->isNew())
        analyse();
    document->deleteLater();
}

Result<> Workspace::save(Document* document, bool overwrite) {
    const RecipeFile destination = CAIRN_TRY(saveDestination(*document, m_repositories));
    const QList<Draft> patches =
        CAIRN_TRY(companionsToSave(*document, destination, m_repositories));
    CAIRN_TRY(writeNewFiles(patches));
    return saveAs(document, destination, overwrite);
}

Result<> Workspace::saveAs(Document* document, const RecipeFile& destination, bool overwrite) {
    const RecipeFile source = document->file();
    Document* other = destination == source ? nullptr : documentOf(destination.id());
    if (other && other->isModified())
        return failure("unwritable-file",
                       "It is open with changes of its own. Save or close it first.",
                       {destination.id()});
    CAIRN_TRY(writeDocument(*document, destination, overwrite));
    if (other) {
        emit documentClosing(other);
        for (QPointer<Document>* role : {&m_stack, &m_subject, &m_selection})
            *role = *role == other ? document : role->data();
        m_documents.removeOne(other);
        delete other;
    }
    document->markSaved(destination);
    m_repositories.reload(false);
    if (destination != source)
        followRename(source, destination);
    emit documentSaved(document);
    return {};
}

/// A stack that named the recipe goes on meaning the same document.
void Workspace::followRename(const RecipeFile& from, const RecipeFile& to) {
    const StackEntry* entry = findBy(m_stackEntries, &StackEntry::file, from);
    if (!entry || (from.name() == to.name() && !entry->target.contains('/')))
        return;
    removeFromStack(entry - m_stackEntries.constData());
    addToStack(to);
}

void Workspace::reload() {
    m_repositories.reload();
}

void Workspace::takeChangedFiles() {
    for (Document* document : QList(m_documents)) {
        const auto bytes = m_repositories.snapshot().catalog().read(document->file());
        if (bytes && !document->isModified() && !document->file().isTyped())
            document->reload(*bytes);
    }
}

void Workspace::openStack(const RecipeFile& file) {
    Document* document = open(file);
    if (!document)
        return;
    m_stack = document;
    m_stackEntries.clear();
    m_stackFiles.clear();
    emit stackChanged();
    m_subject = nullptr;
    select(nullptr);
    setSubject(document);
}

void Workspace::createStack(const QString& path) {
    const RecipeFile file = RecipeFile::onDisk(path);
    const QByteArray empty = m_repositories.snapshot().emptyStack(file);
    if (const auto written = writeFile(file.id(), empty); !written) {
        emit failed(written.error());
        return;
    }
    if (Document* known = documentOf(file.id()))
        known->reload(empty);
    openStack(file);
}

void Workspace::addToStack(const RecipeFile& recipe) {
    if (!m_stack)
        return;
    queueEdit([stack = m_stack->file(), recipe](const Snapshot& s) -> Result<Change> {
        return Change{stack, CAIRN_TRY(s.addToStack(stack, recipe))};
    });
    setSubject(m_stack);
}

void Workspace::removeFromStack(qsizetype entry) {
    if (m_stack)
        queueEdit([stack = m_stack->file(), entry](const Snapshot& s) -> Result<Change> {
            return Change{stack, CAIRN_TRY(s.removeFromStack(stack, entry))};
        });
}

void Workspace::setSubject(Document* subject) {
    if (std::exchange(m_subject, subject) == subject)
        return;
    m_choices = nullptr;
    m_lastChange = {};
    emit subjectChanged();
    analyse();
    inspect();
}

void Workspace::select(Document* document) {
    if (document && m_repositories.snapshot().isStack(document->file()))
        return document == m_stack ? setSubject(document) : openStack(document->file());
    if (document && !filesIn(m_resolution.graph).contains(document->file().id()))
        setSubject(m_stackFiles.contains(document->file().id()) ? m_stack.data() : document);
    if (std::exchange(m_selection, document) == document)
        return;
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

Selection Workspace::selectionOf(const Document& recipe) const {
    return {recipe.file(), (m_subject ? *m_subject : recipe).file()};
}

void Workspace::analyse() {
    if (!m_repositories.isOpen())
        return;
    const auto fileOf = [](const Document* d) {
        return d ? QList{d->file()} : QList<RecipeFile>();
    };
    m_analysing.run([this, drafts = texts(), make = snapshotMaker(), targets = fileOf(m_subject),
                     stack = fileOf(m_stack)](const Background::Turn& turn) {
        const Snapshot snapshot = make().withStop(turn.stop);
        const auto entries =
            stack.isEmpty() ? QList<StackEntry>() : snapshot.readStack(stack.first()).entries;
        const Resolution resolution = snapshot.resolve(targets);
        turn.publish([=, this] {
            m_analysedDrafts = drafts;
            if (std::exchange(m_stackEntries, entries) != entries)
                emit stackChanged();
            takeResolution(resolution);
            if (std::exchange(m_formIsStale, false))
                inspect();
            emit analysed();
        });
        // Trying the fixes takes longer, and the problems need not wait for that.
        if (!resolution.problems.isEmpty())
            turn.publish([this, checked = snapshot.check(targets)] { takeResolution(checked); });
    });
}

void Workspace::takeResolution(const Resolution& resolution) {
    const Resolution before = std::exchange(m_resolution, resolution);
    if (m_subject == m_stack)
        m_stackFiles = filesIn(resolution.graph);
    if (before.graph != resolution.graph) {
        if (before.solvable())
            m_formerGraph = before.graph;
        const bool same = std::exchange(m_graphSubject, m_subject) == m_subject;
        m_lastChange = same && before.solvable() && resolution.solvable()
                           ? Comparison::of(before.graph, resolution.graph)
                           : Comparison();
        emit graphChanged();
        if (same)
            selectSuccessor(before.graph);
        else if (!m_selection && !resolution.graph.roots.isEmpty()) // So that there is a form.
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
        return;
    }
    if (!m_repositories.isOpen())
        return;
    m_inspecting.run([this, make = snapshotMaker(),
                      selection = selectionOf(*m_selection)](const Background::Turn& turn) {
        const Snapshot snapshot = make().withStop(turn.stop);
        turn.publish([this, form = snapshot.options(selection),
                      recipe = snapshot.describe(selection.recipe, Ecosystem::Detail::Summary)] {
            m_form = form;
            m_selectedRecipe = recipe ? std::optional(*recipe) : std::nullopt;
            emit formChanged();
        });
    });
}

void Workspace::setOption(Document* recipe, const QString& key, const QString& value) {
    queueEdit([=, selection = selectionOf(*recipe)](const Snapshot& s) {
        return s.change(selection, key, value);
    });
}

void Workspace::applyFix(const Problem& problem, const Fix& fix) {
    if (Document* document = open(problem.location); document && isAnalysed(*document))
        document->apply(fix.edits);
}

void Workspace::queueEdit(PendingEdit edit) {
    m_pendingEdits.append(std::move(edit));
    startNextEdit();
}

/// Edits are worked out one at a time, each on the text that the one before it left.
void Workspace::startNextEdit() {
    if (m_editing.isBusy() || !m_repositories.isOpen())
        return;
    if (m_pendingEdits.isEmpty())
        return;
    m_editing.run([this, make = snapshotMaker(), work = m_pendingEdits.first(),
                   before = texts()](const Background::Turn& turn) {
        turn.publish([this, before, change = work(make().withStop(turn.stop))] {
            if (texts() != before)
                return; // The user has typed meanwhile, so it is worked out again.
            m_pendingEdits.removeFirst();
            if (!change) {
                emit failed(change.error());
                emit formChanged();
            } else if (Document* document = open(change->file)) {
                document->apply(change->edits);
            }
        });
    });
}

} // namespace cairn
