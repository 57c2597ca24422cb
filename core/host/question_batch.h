#pragma once

#include "core/model/host_agent.h"

#include <QHash>

#include <mutex>

namespace cairn {

/// Lets many pieces of work share their round trips to a host. A question that has no answer yet is
/// noted, and fails for now. After send(), the work is tried again and finds its answer. Each
/// question is asked once, so only questions with a lasting answer belong here.
/// Thread-safe.
class QuestionBatch {
public:
    explicit QuestionBatch(HostAgent& agent) : m_agent(agent) {}

    /// The agent for one try of one piece of work.
    class Attempt final : public HostAgent {
    public:
        enum class Asking { Later, AtOnce };

        Attempt(QuestionBatch& batch, Asking asking) : m_batch(batch), m_asking(asking) {}

        Result<QJsonObject> ask(const QString& request, const QJsonObject& arguments) override;

        /// True if an answer was lacking. The result of the work then means nothing.
        bool isPostponed() const { return m_isPostponed; }

    private:
        QuestionBatch& m_batch;
        const Asking m_asking;
        bool m_isPostponed = false;
    };

    /// Asks all the noted questions in one round trip.
    Result<> send();

private:
    std::optional<Result<QJsonObject>> answerTo(const QJsonObject& question);

    HostAgent& m_agent;
    std::mutex m_mutex;
    QHash<QByteArray, QJsonObject> m_questions;
    QHash<QByteArray, Result<QJsonObject>> m_answers;
};

} // namespace cairn
