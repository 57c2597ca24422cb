#pragma once

#include "core/reader/reader.h"

namespace cairn {

/// What a dotted Python name stands for in the repositories: a file, a folder, or nothing.
struct Module {
    QString name;
    std::optional<RecipeFile> file;
    bool legacy = false; ///< The module takes Spack's base classes for granted.
    bool folder = false;
};

/// The name of a pseudo-module for the host's facts. A package that asks about its host depends on
/// this module, so the package is read again for a different host. The Python side is
/// resources/python/spack/host.py.
constexpr QLatin1StringView hostModule("<host>");
QJsonObject asModule(const HostFacts& host);

/// Evaluates Spack packages, and sends the workers the modules that the packages import. A
/// PackageReader belongs to one Context, and remembers the content ids of its modules. Thread-safe.
class PackageReader {
public:
    /// The content id of each module that an answer depends on.
    using Imports = QHash<QString, QByteArray>;

    struct Request {
        QString package;
        Module module;
    };

    struct Answer {
        QJsonObject fields; ///< As resources/python/reader/spack_package.py describes them.
        Imports imports;
        bool lasting = true; ///< The answer stays valid as long as the imports are unchanged.

        bool looksAtFiles() const;
    };

    struct Builds {
        QList<Result<QJsonObject>> answers; ///< As resources/python/reader/spack_build.py has them.
        QMap<QString, Module> modules;      ///< The modules by each name that has been imported.
    };

    PackageReader(Reader& reader, Context context, std::function<Module(const QString&)> find)
        : m_reader(reader), m_context(std::move(context)), m_find(std::move(find)) {}

    /// Hands each answer to `take` with its request's position, from any thread.
    void read(const QList<Request>& requests,
              const std::function<void(qsizetype, const Result<Answer>&)>& take);

    /// One answer for each node of a graph. `roots` are the modules of those nodes' packages.
    Builds describeBuilds(const QJsonObject& graph, const QList<Module>& roots);

    bool areCurrent(const Imports& imports);

private:
    QByteArray idOf(const QString& module);
    std::optional<Answer> decode(const QByteArray& stored);
    Result<QJsonObject> describe(const Module& module) const;
    Result<QJsonObject> converse(Worker& worker, const std::function<Module(const QString&)>& find);
    Result<QByteArray> evaluate(const Request& request);

    Reader& m_reader;
    const Context m_context;
    const std::function<Module(const QString&)> m_find;
    std::mutex m_mutex;
    Imports m_ids;
};

} // namespace cairn
