#pragma once

#include "core/workspace/queries/author.h"
#include "core/workspace/state/workspace.h"

namespace cairn {

/// Holds the proposal that the window is previewing, and the proposals that have been applied.
/// Applying a proposal changes documents and opens new documents. The documents of one proposal are
/// undone together and saved together.
class Proposals : public QObject {
    Q_OBJECT

public:
    using Request = std::function<Result<Proposal>(const Author&, const std::stop_token&)>;

    Proposals(Workspace& workspace, QObject* parent);

    /// Returns a function that makes an Author for the current texts. Call the function off the
    /// window's thread.
    std::function<Author(std::stop_token)> authorMaker() const;

    /// Computes the request's preview, and computes it again whenever a text changes.
    void preview(Request request);
    void discard();
    bool isOpen() const { return m_request != nullptr; }
    bool isBusy() const { return m_working.isBusy(); }

    /// The result is absent while the preview is being computed.
    const std::optional<Result<Preview>>& result() const { return m_result; }

    void apply();

    /// `next` is the document that Undo or Redo would otherwise act on. It may be null.
    bool canUndo(const Document* next) const;
    bool canRedo(const Document* next) const;
    void undo();
    void redo();

signals:
    void changed();
    /// `shown` is the document that the user will want to see.
    void applied(cairn::Document* shown);
    void failed(const cairn::Problem& problem);

private:
    struct Step {
        Proposal proposal;
        QHash<QString, QByteArray> before; ///< The old text of each document changed in place.
        std::optional<RecipeFile> selection;
        QString stack; ///< The id of the stack that was open. Another has no part in the step.
    };

    QString openStack() const;
    void refresh();
    void carryOut(const Step& step);
    void whenAnalysed(const std::function<void()>& act);
    void saveCompanionsOf(const Document* document);

    Workspace& m_workspace;
    Request m_request;
    std::optional<Result<Preview>> m_result;
    QList<Step> m_done;
    QList<Step> m_undone;
    Background m_working{this};
};

} // namespace cairn
