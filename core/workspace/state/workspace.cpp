#include "core/workspace/state/workspace.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/queries/copy_bases.h"
#include "core/workspace/state/saving.h"

#include <QFileInfo>

namespace cairn {

Workspace::Workspace(Configuration configuration) : m_repositories(std::move(configuration)) {
    connect(&m_repositories, &Repositories::opened, this, [this] {
        takeChangedFiles();
        analyse();
        startNextEdit();
    });
    connect(&m_editing, &Background::finished, this, &Workspace::startNextEdit);
    for (const Background* work : {&m_analysing, &m_inspecting, &m_editing}) {
        connect(work, &Background::finished, this, [this] {
            if (!isBusy())
                emit settled();
        });
    }
}

bool Workspace::isBusy() const {
    return !m_repositories.isOpen() || m_analysing.isBusy() || m_inspecting.isBusy() ||
           m_editing.isBusy();
}

Workspace::SnapshotMaker Workspace::snapshotMaker(const Document* recipe) const {
    const auto draftOf = [](const Document* open) { return Draft{open->file(), open->bytes()}; };
    std::optional<RecipeFile> loose;
    const Document* root = recipe && !isInGraph(*recipe) ? recipe : m_subject.data();
    if (root && root->file().isOnDisk() && !m_repositories.holding(root->file()))
        loose = root->file();
    const auto isUnmodified = std::not_fn(&Document::isModified);
    return [saved = m_repositories.snapshot().withFacts(m_facts), loose,
            modified = mapped(modifiedDocuments(), draftOf),
            unmodified = mapped(filtered(m_documents, isUnmodified), draftOf)] {
        // Spans must fit a document's text, even if another program has changed its file.
        const auto differs = [&](const Draft& text) {
            return saved.catalog().read(text.file) != text.bytes;
        };
        Snapshot snapshot = saved;
        for (const Draft& draft : modified + filtered(unmodified, differs))
            snapshot = snapshot.withDraft(draft.file, draft.bytes);
        return loose ? snapshot.withFolderOf(*loose) : snapshot;
    };
}

void Workspace::setFacts(const HostFacts& facts) {
    m_facts = facts;
    analyse();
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
        if (document->file().isSpec)
            m_choices = document;
        analyse();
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
    noteCopy(destination, source, document->savedBytes());
    if (other) {
        emit documentClosing(other);
        for (QPointer<Document>* role : {&m_stack, &m_subject, &m_selection})
            *role = *role == other ? document : role->data();
        m_documents.removeOne(other);
        delete other;
    }
    if (findBy(m_resolution.graph.nodes, &Node::file, source))
        m_renamedInGraph.insert(destination.id());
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
    if (!entry || (from.name() == to.name() && !entry->target.endsWith('/' + from.name())))
        return;
    const qsizetype place = entry - m_stackEntries.constData();
    addToStack(to); // First, so that it gets the choices for the whole stack from a lone entry too.
    removeFromStack(place);
}

void Workspace::reload() {
    m_repositories.reload();
}

void Workspace::takeChangedFiles() {
    for (Document* document : QList(m_documents)) {
        const auto bytes = m_repositories.snapshot().catalog().read(document->file());
        if (bytes && !document->isModified() && !document->file().isSpec)
            document->reload(*bytes);
    }
}

void Workspace::openStack(const RecipeFile& file) {
    Document* document = open(file);
    if (!document)
        return;
    m_stack = document;
    m_stackEntries.clear();
    m_stackEcosystem = &m_repositories.snapshot().ecosystemOf(file);
    emit stackChanged();
    m_subject = nullptr;
    select(nullptr);
    setSubject(document);
}

Result<> Workspace::createStack(const QString& name, const Ecosystem& ecosystem) {
    const Repositories::Entry* site = m_repositories.site();
    if (!site)
        return failure("no-site",
                       "A new stack needs a place. Mark a repository as the site's own.");
    if (!isPlainWord(name) || name.contains('/') || name.startsWith('.'))
        return failure("bad-value", "The name of a stack is one word, such as production.");
    const RecipeFile file{site->settings.folder, {}, "stacks/" + ecosystem.stacks->pathFor(name)};
    if (QFileInfo::exists(file.id()))
        return failure("would-overwrite", "There is a stack of this name already.", {file.id()});
    CAIRN_TRY(writeFile(file.id(), ecosystem.stacks->empty()));
    m_repositories.reload(false);
    openStack(file);
    return {};
}

void Workspace::addToStack(const RecipeFile& recipe) {
    if (!m_stack)
        return;
    queueEdit([stack = m_stack->file(), recipe](const Snapshot& s) -> Result<Change> {
        if (&s.ecosystemOf(stack) != &s.ecosystemOf(recipe))
            return failure("mixed-targets",
                           compose("This is a recipe for %1, and the stack is for %2.",
                                   s.ecosystemOf(recipe).title, s.ecosystemOf(stack).title));
        return Change{stack,
                      CAIRN_TRY(s.ecosystemOf(stack).stacks->add(stack, recipe, s.context()))};
    });
    setSubject(m_stack);
}

void Workspace::removeFromStack(qsizetype entry) {
    if (m_stack)
        queueEdit([stack = m_stack->file(), entry](const Snapshot& s) -> Result<Change> {
            return Change{
                stack, CAIRN_TRY(s.ecosystemOf(stack).stacks->remove(stack, entry, s.context()))};
        });
}

} // namespace cairn
