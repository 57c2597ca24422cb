#include "core/host/question_batch.h"

#include "core/base/json.h"

namespace cairn {

Result<QJsonObject> QuestionBatch::Attempt::ask(const QString& request,
                                                const QJsonObject& arguments) {
    const QJsonObject question{{"do", request}, {"with", arguments}};
    if (const auto answer = m_batch.answerTo(question))
        return *answer;
    if (m_asking == Asking::AtOnce) {
        CAIRN_TRY(m_batch.send());
        return ask(request, arguments);
    }
    m_isPostponed = true;
    return failure("host", "The host has not been asked yet.");
}

std::optional<Result<QJsonObject>> QuestionBatch::answerTo(const QJsonObject& question) {
    const QByteArray key = jsonLine(question);
    const std::scoped_lock lock(m_mutex);
    if (m_answers.contains(key))
        return m_answers.value(key);
    m_questions.insert(key, question);
    return std::nullopt;
}

Result<> QuestionBatch::send() {
    const std::scoped_lock lock(m_mutex);
    if (m_questions.isEmpty())
        return {};
    const QJsonArray replies =
        CAIRN_TRY(m_agent.ask("several", {{"requests", jsonArray(m_questions)}}))
            .value("replies")
            .toArray();
    const QList<QByteArray> keys = std::exchange(m_questions, {}).keys();
    for (qsizetype i = 0; i < keys.size(); ++i) {
        const QJsonValue reply = replies.at(i);
        m_answers.insert(keys[i], reply["answer"].isObject()
                                      ? Result<QJsonObject>(reply["answer"].toObject())
                                      : failure("host", reply["error"].toString()));
    }
    return {};
}

} // namespace cairn
