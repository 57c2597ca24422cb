#include "core/reader/package_reader.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/reader/build_session.h"

#include <QCryptographicHash>
#include <QFile>

#include <fcntl.h>
#include <sys/stat.h>

namespace cairn {
namespace {

/// With a path after it, this names a pseudo-module for the status of a file. A package that asks
/// whether the file exists depends on that module.
constexpr QLatin1StringView statusModule("<status>");

QByteArray statusOf(const QString& path) {
    QByteArray facts;
    for (const int flags : {0, AT_SYMLINK_NOFOLLOW}) {
        struct stat status{};
        fstatat(AT_FDCWD, QFile::encodeName(path).constData(), &status, flags);
        facts += compose("%1:%2.%3 ", status.st_ino, status.st_ctim.tv_sec, status.st_ctim.tv_nsec)
                     .toLatin1();
    }
    return facts;
}

} // namespace

bool PackageReader::Answer::looksAtFiles() const {
    const auto isStatus = [](const QString& module) { return module.startsWith(statusModule); };
    return !lasting || std::any_of(imports.keyBegin(), imports.keyEnd(), isStatus);
}

QJsonObject asModule(const HostFacts& host) {
    return {{"machine", host.architecture}, {"os", host.distribution}};
}

QByteArray PackageReader::idOf(const QString& module) {
    if (module == hostModule)
        return jsonLine(asModule(m_context.host)).toHex();
    const std::scoped_lock lock(m_mutex);
    if (const auto known = m_ids.constFind(module); known != m_ids.constEnd())
        return *known;
    if (module.startsWith(statusModule))
        return m_ids[module] = statusOf(module.sliced(statusModule.size()));
    const Module found = m_find(module);
    if (!found.file)
        return m_ids[module] = found.folder ? "folder" : "none";
    return m_ids[module] = m_context.source->contentId(*found.file).value_or("").toHex() +
                           (found.legacy ? " legacy" : "");
}

bool PackageReader::areCurrent(const Imports& imports) {
    return std::ranges::all_of(
        imports.keyValueBegin(), imports.keyValueEnd(),
        [&](const auto& entry) { return idOf(entry.first) == entry.second; });
}

/// A stored answer is a line that lists the imports, followed by the line from the worker.
std::optional<PackageReader::Answer> PackageReader::decode(const QByteArray& stored) {
    const qsizetype split = stored.indexOf('\n');
    const QJsonObject header = parseJson(stored.left(split));
    Answer answer{{}, {}, header["lasting"].toBool()};
    const QJsonObject imports = header["imports"].toObject();
    for (auto module = imports.begin(); module != imports.end(); ++module)
        answer.imports[module.key()] = module.value().toString().toLatin1();
    if (!areCurrent(answer.imports))
        return std::nullopt;
    answer.fields = parseJson(stored.mid(split + 1));
    return answer.fields.isEmpty() ? std::nullopt : std::optional(answer);
}

Result<QJsonObject> PackageReader::describe(const Module& module) const {
    if (module.name == hostModule)
        return asModule(m_context.host);
    if (!module.file)
        return module.folder ? QJsonObject{{"folder", true}} : QJsonObject();
    const QByteArray source = CAIRN_TRY(m_context.source->read(*module.file));
    return QJsonObject{
        {"name", module.name}, {"legacy", module.legacy}, {"source", QString::fromLatin1(source)}};
}

/// Sends the worker each module that it asks for, and returns its first other message.
Result<QJsonObject> PackageReader::converse(Worker& worker,
                                            const std::function<Module(const QString&)>& find) {
    while (true) {
        const QJsonObject message = parseJson(CAIRN_TRY(worker.receive(m_context.stop)));
        if (!message.contains("import"))
            return message;
        worker.reply(CAIRN_TRY(describe(find(message["import"].toString()))));
    }
}

/// All packages of a graph run in one worker, so that worker does not go back to the pool.
PackageReader::Builds PackageReader::describeBuilds(const QJsonObject& graph,
                                                    const QList<Module>& roots) {
    const auto& shared = m_context.host.ofEcosystems.get<std::shared_ptr<BuildSession>>();
    const auto session = shared ? shared : std::make_shared<BuildSession>();
    const std::scoped_lock lock(session->mutex);
    std::unique_ptr<Worker>& worker = session->worker;
    if (worker && !areCurrent(worker->modules())) {
        worker.reset();
        session->answers.clear();
    }
    Builds builds;
    for (const Module& module : roots)
        builds.modules.insert(module.name, module);
    const auto find = [&](const QString& name) {
        worker->modules()[name] = idOf(name);
        if (!builds.modules.contains(name))
            builds.modules.insert(name, m_find(name));
        const Module found = builds.modules.value(name);
        return *builds.modules.insert(found.name, found);
    };
    bool hasGraph = false;
    const auto ask = [&](const QString& hash) -> Result<QJsonObject> {
        if (m_context.stop.stop_requested())
            return failure("evaluation", "Reading was cancelled.");
        if (session->answers.contains(hash))
            return session->answers.value(hash);
        if (!worker || !worker->isReusable()) {
            worker = CAIRN_TRY(m_reader.workers().borrow("builds"));
            hasGraph = false;
        }
        QJsonObject question{{"task", "build"}, {"node", hash}};
        if (!std::exchange(hasGraph, true))
            question["graph"] = graph;
        worker->begin(question);
        return *session->answers.insert(hash, CAIRN_TRY(converse(*worker, find)));
    };
    for (const QJsonValue node : graph["nodes"].toArray())
        builds.answers.append(ask(node["hash"].toString()));
    return builds;
}

Result<QByteArray> PackageReader::evaluate(const Request& request) {
    if (m_context.stop.stop_requested())
        return failure("evaluation", "Reading was cancelled.");
    QJsonObject question = CAIRN_TRY(describe(request.module));
    question["task"] = "package";
    question["package"] = request.package;

    const QString tenant = request.module.file->root;
    auto worker = CAIRN_TRY(m_reader.workers().borrow(tenant));
    while (!areCurrent(worker->modules()))
        worker = CAIRN_TRY(m_reader.workers().borrow(tenant));
    worker->begin(question);
    QJsonObject message = CAIRN_TRY(converse(*worker, [&](const QString& name) {
        worker->modules()[name] = idOf(name);
        return m_find(name);
    }));
    const QByteArray line = CAIRN_TRY(worker->receive(m_context.stop));
    m_reader.workers().giveBack(std::move(worker), tenant);

    QJsonObject imports;
    for (const QString& name : stringsOf(message["imports"]))
        imports[name] = QString::fromLatin1(idOf(name));
    message["imports"] = imports;
    return jsonLine(message) + '\n' + line;
}

void PackageReader::read(const QList<Request>& requests,
                         const std::function<void(qsizetype, const Result<Answer>&)>& take) {
    const auto keyOf = [&](const Request& request) {
        const Module& module = request.module;
        const QString place = module.file->root + '\n' + module.name;
        return QCryptographicHash::hash(m_reader.version() + place.toUtf8() +
                                            m_context.source->contentId(*module.file).value_or(""),
                                        QCryptographicHash::Sha1);
    };
    const QList<QByteArray> keys = mapped(requests, keyOf);
    const auto stored = m_reader.cache().find(keys);
    Cache::Entries fresh;
    WorkerPool::share(requests.size(), [&](qsizetype i) {
        if (const auto answer = stored[i] ? decode(*stored[i]) : std::nullopt)
            return take(i, *answer);
        const RecipeFile& file = *requests[i].module.file;
        const Result<QByteArray> text = evaluate(requests[i]);
        const auto answer = text ? decode(*text) : std::nullopt;
        if (!answer) {
            const Problem tampered{"evaluation", "The package tampered with its reader."};
            return take(i, std::unexpected(withLocation(file.id(), text.error_or(tampered))));
        }
        take(i, *answer);
        // A file on disk may have been saved between taking its id and reading it.
        if (answer->lasting && !m_context.source->isDraft(file) && keyOf(requests[i]) == keys[i]) {
            const std::scoped_lock lock(m_mutex);
            fresh.append({keys[i], *text});
        }
    });
    m_reader.cache().store(fresh);
}

} // namespace cairn
