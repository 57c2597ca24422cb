#include "core/reader/reader.h"

#include "core/base/json.h"
#include "core/base/lists.h"

#include <QCryptographicHash>

#include <ranges>
#include <vector>

namespace cairn {
namespace {

/// The size, as JSON, of the decoded answers that are kept in memory.
constexpr qsizetype recentBytes = 3 << 20;

/// No level of a graph has this many files. The answers of a larger read would only evict the other
/// answers from memory.
constexpr qsizetype bulk = 300;

QByteArray digest(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha1);
}

Result<Value> decodeAnswer(const QByteArray& line) {
    const QJsonObject answer = parseJson(line);
    if (answer.contains("value"))
        return Value::decode(answer["value"]);
    if (answer.contains("refused"))
        return failure("too-large", answer["refused"].toString());
    return failure("evaluation", "The recipe tampered with the process that was reading it.");
}

} // namespace

struct Reader::Request {
    RecipeFile file;
    QByteArray key;
    Result<Value> result;
    bool inBulk = false;
    QByteArray lasting;    ///< The answer, if it is to go into the cache.
    bool isImpure = false; ///< The answer holds only until the end of the question.
};

thread_local Reader::Question* Reader::Question::current = nullptr;

Reader::Question::Question() {
    if (!current)
        current = this;
}

Reader::Question::~Question() {
    if (current == this)
        current = nullptr;
}

Reader::Reader(const QString& cacheFile, std::chrono::milliseconds timeLimit)
    : m_cache(cacheFile),
      m_python(Interpreter::find(m_cache)),
      m_workers(m_python, timeLimit),
      m_recent(recentBytes) {
    if (m_python)
        m_version = digest(m_python->build + resourceFolder("python/reader").values().join() +
                           resourceFolder("python/spack").values().join());
}

QList<Result<Value>> Reader::read(const Task& task, const QList<RecipeFile>& files,
                                  const Context& context) {
    const QByteArray question = digest(m_version + jsonLine({{task.name, task.constants}}));
    std::vector<Request> requests(files.size());
    Question* const asked = Question::current;
    QList<Request*> open;
    for (auto&& [request, file] : std::views::zip(requests, files)) {
        request.file = file;
        request.inBulk = files.size() > bulk;
        if (const auto content = context.source->contentId(file)) {
            request.key = question + *content;
            if (asked && asked->m_answers.contains(request.key))
                request.result = asked->m_answers.value(request.key);
            else
                open.append(&request);
        } else {
            request.result = std::unexpected(content.error());
        }
    }
    evaluate(task, recall(open), context);

    Cache::Entries entries;
    for (const Request& request : requests) {
        if (!request.lasting.isEmpty())
            entries.append({request.key, request.lasting});
        if (asked && request.isImpure)
            asked->m_answers.insert(request.key, *request.result);
    }
    m_cache.store(entries);
    return mapped(requests, &Request::result);
}

QList<Reader::Request*> Reader::recall(const QList<Request*>& requests) {
    const QList<Request*> notRecent = filtered(requests, [&](Request* request) {
        const std::scoped_lock lock(m_mutex);
        const Value* value = m_recent.object(request->key);
        if (value)
            request->result = *value;
        return !value;
    });
    const auto lines = m_cache.find(mapped(notRecent, &Request::key));
    WorkerPool::share(notRecent.size(), [&](qsizetype i) {
        Request& request = *notRecent[i];
        request.result = decodeAnswer(lines[i].value_or(QByteArray()));
        if (request.result)
            remember(request, lines[i]->size());
    });
    return filtered(notRecent, [](const Request* request) { return !request->result; });
}

void Reader::remember(const Request& request, qsizetype size) {
    if (request.inBulk)
        return;
    const std::scoped_lock lock(m_mutex);
    m_recent.insert(request.key, new Value(*request.result), size);
}

void Reader::evaluate(const Task& task, const QList<Request*>& requests, const Context& context) {
    WorkerPool::share(requests.size(), [&](qsizetype i) {
        if (auto done = evaluateOne(task, *requests[i], context); !done)
            requests[i]->result =
                std::unexpected(withLocation(requests[i]->file.id(), done.error()));
    });
}

Result<> Reader::evaluateOne(const Task& task, Request& request, const Context& context) {
    if (context.stop.stop_requested())
        return failure("evaluation", "Reading was cancelled.");
    const QByteArray source = CAIRN_TRY(context.source->read(request.file));
    auto worker = CAIRN_TRY(m_workers.borrow());
    ++m_evaluations;
    const Worker::Answer answer = CAIRN_TRY(worker->ask(task, source, context.stop));
    m_workers.giveBack(std::move(worker));
    request.result = CAIRN_TRY(decodeAnswer(answer.line));

    // A file on disk may have been saved between taking its id and reading it.
    const bool unchanged =
        request.key.endsWith(context.source->contentId(request.file).value_or("?"));
    request.isImpure = !answer.pure && unchanged;
    if (answer.pure && unchanged) {
        remember(request, answer.line.size());
        if (!context.source->isDraft(request.file))
            request.lasting = answer.line;
    }
    return {};
}

} // namespace cairn
