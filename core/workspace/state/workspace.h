// core/workspace/state: what the window holds. These QObjects live on the window's thread and never
// block. They run the queries in the background, and a newer change cancels older work.
#pragma once

#include "core/base/lists.h"
#include "core/graph/comparison.h"
#include "core/workspace/state/document.h"
#include "core/workspace/state/repositories.h"

#include <QPointer>

namespace cairn {

/// The open documents, the stack and the one selection, with all that follows from them. Any
/// change of a text starts a new analysis, and makes the one before it stale.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(Configuration configuration);

    Repositories& repositories() { return m_repositories; }
    const Repositories& repositories() const { return m_repositories; }

    /// Gives the repositories with every unsaved text. It reads the open files, so call it off the
    /// window's thread.
    using SnapshotMaker = std::function<Snapshot()>;
    SnapshotMaker snapshotMaker() const { return snapshotMaker(nullptr); }

    /// The same, for a question about a recipe that may be no part of the graph.
    SnapshotMaker snapshotMaker(const Document* recipe) const;

    /// Recipes are read as the chosen host would read them.
    const HostFacts& facts() const { return m_facts; }
    void setFacts(const HostFacts& facts);

    const QList<Document*>& documents() const { return m_documents; }
    QList<Document*> modifiedDocuments() const {
        return filtered(m_documents, &Document::isModified);
    }
    Document* documentOf(const QString& fileId) const;

    /// Null, after failed(), if the file cannot be read.
    Document* open(const RecipeFile& file);
    Document* open(const Location& location);

    /// An empty document for a file that does not exist yet.
    Document* create(const RecipeFile& file);

    /// Discards any changes. The stack itself stays open.
    void close(Document* document);

    /// A recipe that goes into the site's repository from elsewhere takes its patches along.
    Result<> save(Document* document, bool overwrite = false);
    Result<> saveAs(Document* document, const RecipeFile& destination, bool overwrite);

    /// Lists the repositories again, and takes what has changed on disk into unmodified documents.
    void reload();

    Document* stack() const { return m_stack; }
    const QList<StackEntry>& stackEntries() const { return m_stackEntries; }
    void openStack(const RecipeFile& file);

    /// Writes and opens an empty stack. It goes into the folder `stacks` of the site's repository.
    Result<> createStack(const QString& name, const Ecosystem& ecosystem);

    /// That of the stack, or null if none is open.
    const Ecosystem* stackEcosystem() const { return m_stackEcosystem; }

    void addToStack(const RecipeFile& recipe);
    void removeFromStack(qsizetype entry);

    /// What the graph shows and Build builds: the stack, or a recipe that the user is trying.
    Document* subject() const { return m_subject; }
    void setSubject(Document* subject);

    /// The recipe in the form. It need not be part of the graph.
    Document* selection() const { return m_selection; }
    void select(Document* document);

    /// The problems that the selection has by itself, if it is no part of the graph.
    const Problems& problemsOutsideGraph() const { return m_problemsOutsideGraph; }

    /// The selection as the id of a node in the graph. A node with no recipe cannot be selected.
    QString selectedNode() const;
    void selectNode(const QString& id);

    const Resolution& resolution() const { return m_resolution; }

    /// The analysis behind resolution(), and the snapshot that it was made in. The analysis is
    /// null until the repositories are open.
    const SharedAnalysis& analysis() const { return m_analysis; }
    const Snapshot& analysedSnapshot() const { return m_analysedSnapshot; }

    /// False from any change until the analysis that follows that change has arrived.
    bool isAnalysisCurrent() const { return m_isAnalysisCurrent; }

    /// What the latest change of the subject's graph added, removed and changed.
    const Comparison& lastChange() const { return m_lastChange; }

    /// The last graph without errors before this one, of whichever subject.
    const Graph& formerGraph() const { return m_formerGraph; }

    /// The spec that the form has last changed for the subject, which is in no file. May be null.
    Document* choices() const { return m_choices; }

    const Result<Form>& form() const { return m_form; }
    const std::optional<Recipe>& selectedRecipe() const { return m_selectedRecipe; }

    /// True if the spans of resolution() refer to the text that this document has now.
    bool isAnalysed(const Document& document) const;

    /// Text that is still being typed may be refused, and only optionTried() reports that.
    enum class Entry { Finished, BeingTyped };
    void setOption(Document* recipe, const QString& key, const QString& value,
                   Entry entry = Entry::Finished);

    /// True while a field of the form has text that is not in its document yet.
    bool isTyping() const { return m_isTyping; }
    void setTyping(bool typing);
    bool hasUnfinishedEdits() const { return m_isTyping || !m_pendingEdits.isEmpty(); }

    /// Calls `action` as soon as all that the user has entered is in the documents, which is
    /// usually at once. If an entry is refused, the action is dropped.
    void afterEdits(std::function<void()> action);

    void applyFix(const Problem& problem, const Fix& fix);

    bool isBusy() const;

signals:
    void documentOpened();
    void documentEdited(cairn::Document* document);
    void documentClosing(cairn::Document* document);
    void documentSaved(cairn::Document* document);
    void stackChanged();
    void subjectChanged();
    void selectionChanged();
    void graphChanged();
    void problemsChanged();
    void formChanged();
    void typingChanged();

    /// The answer to each setOption(). `refusal` is empty if the value is now in the document.
    void optionTried(const QString& key, const QString& refusal);

    /// The form has to call setOption() now for the text that is being typed.
    void typedTextWanted();

    /// Once for each analysis, whether or not it has changed anything.
    void analysed();

    /// The graph, the fixes and the form have all caught up with the texts.
    void settled();
    void failed(const cairn::Problem& problem);

private:
    using Edit = std::function<Result<Change>(const Snapshot&)>;
    struct PendingEdit {
        Edit work;
        QString key; ///< It is empty unless the edit sets an option.
        Entry entry;
    };

    Document* add(const RecipeFile& file, const QByteArray& bytes);
    QHash<QString, QByteArray> texts() const;
    bool isInGraph(const Document& recipe) const;
    void takeProblemsOutsideGraph(const Problems& problems);
    Selection selectionOf(const Document& recipe) const;
    void takeChangedFiles();
    void analyse();
    void takeResolution(const Resolution& resolution);
    void selectSuccessor(const Graph& before);
    void inspect();
    void queueEdit(Edit edit, const QString& key = {}, Entry entry = Entry::Finished);
    void startNextEdit();
    void followRename(const RecipeFile& from, const RecipeFile& to);

    Repositories m_repositories;
    HostFacts m_facts = HostFacts::ofThisMachine();
    QList<Document*> m_documents;
    QPointer<Document> m_stack;
    QPointer<Document> m_subject;
    QPointer<Document> m_selection;
    QPointer<Document> m_choices;
    QPointer<Document> m_graphSubject;

    QList<StackEntry> m_stackEntries;
    const Ecosystem* m_stackEcosystem = nullptr;
    QSet<QString> m_renamedInGraph; ///< The new ids, until the next graph has them.
    SharedAnalysis m_analysis;
    Snapshot m_analysedSnapshot = m_repositories.snapshot();
    bool m_isAnalysisCurrent = false;
    Resolution m_resolution;
    Comparison m_lastChange;
    Graph m_formerGraph;
    QHash<QString, QByteArray> m_analysedDrafts;
    Problems m_problemsOutsideGraph;
    Result<Form> m_form;
    std::optional<Recipe> m_selectedRecipe;
    QList<PendingEdit> m_pendingEdits;
    QList<std::function<void()>> m_afterEdits;
    bool m_isTyping = false;

    Background m_analysing{this};
    Background m_inspecting{this};
    Background m_editing{this};
};

} // namespace cairn
