#include "core/host/transfer.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/fixes.h"
#include "core/plan/run_directory.h"

#include <QFile>
#include <QUuid>

namespace cairn {
namespace {

/// Files share a round trip until it carries this much.
constexpr qint64 batchBytes = 16 << 20;

Result<QJsonObject> askAbout(Host& host, const QString& request, const QList<Source>& sources) {
    const HostSettings settings = CAIRN_TRY(host.profile()).settings;
    return host.agent().ask(request, {{"sources", jsonArray(sources, [&](const Source& s) {
                                           return sourceJson(s, settings);
                                       })}});
}

/// An easyblock may know a URL that the recipe does not name.
bool isFetchedByHand(const Source& source) {
    return source.urls.isEmpty() && source.git.url.isEmpty() &&
           (!source.isGuessed || !source.instructions.isEmpty());
}

Fix provisionOf(const Source& source, const HostSettings& here) {
    const QString destination = downloadFolderOf(source, here) + '/' + source.name;
    return {.title = "Provide the file…",
            .action = SourceProvision{source.name},
            .command =
                compose("install -D -m 600 -- %1 %2", shellQuoted(source.name.section('/', -1)),
                        shellQuoted(destination))};
}

class Upload {
public:
    explicit Upload(Agent& agent) : m_agent(agent) {}

    Result<> add(const QString& from, const QString& to, bool isProgram) {
        QFile file(from);
        const bool opened = file.open(QIODevice::ReadOnly);
        for (bool last = false; !last;) {
            // A read that fails gives no bytes, as the end of the file does.
            const QByteArray bytes = opened ? file.read(batchBytes) : QByteArray();
            if (file.error() != QFile::NoError)
                return failure("unreadable-file",
                               compose("Cannot read it: %1.", file.errorString()), {from});
            last = bytes.size() < batchBytes;
            m_pieces.append(QJsonObject{{"path", to},
                                        {"bytes", QString::fromLatin1(bytes.toBase64())},
                                        {"last", last},
                                        {"is_program", isProgram}});
            m_size += bytes.size();
            if (m_size >= batchBytes)
                CAIRN_TRY(flush());
        }
        return {};
    }

    Result<> flush() {
        m_size = 0;
        if (!m_pieces.isEmpty())
            CAIRN_TRY(m_agent.ask("receive",
                                  {{"pieces", std::exchange(m_pieces, {})}, {"token", m_token}}));
        return {};
    }

private:
    Agent& m_agent;
    QString m_token = QUuid::createUuid().toString(QUuid::Id128);
    QJsonArray m_pieces;
    qint64 m_size = 0;
};

} // namespace

QList<Source> sourcesOutside(const QList<Job>& jobs) {
    QList<Source> sources;
    QSet<QStringList> seen;
    for (const Job& job : jobs) {
        for (const Source& source : job.sources) {
            const QStringList place{source.subfolders.first(), source.name};
            if (job.files.contains("files/" + source.name) || seen.contains(place))
                continue;
            sources.append(source);
            seen.insert(place);
        }
    }
    return sources;
}

Result<QString> gatherSource(Host& here, const Source& source, const QString& folder) {
    QJsonObject json = sourceJson(source, CAIRN_TRY(here.profile()).settings);
    if (!folder.isEmpty())
        json["download_folder"] = folder + '/' + source.subfolders.first();
    return CAIRN_TRY(here.agent().ask("gather", {{"source", json}, {"copy", !folder.isEmpty()}}))
        .value("path")
        .toString();
}

Result<> locateSources(Host& host, Plan& plan, const QString& packageManager) {
    const QList<Source> sources = sourcesOutside(mapped(plan.jobs, &PlannedJob::job));
    const QJsonObject there = CAIRN_TRY(askAbout(host, "locate", sources));
    const QJsonObject here = &host.here() == &host || !stringsOf(there["paths"]).contains(QString())
                                 ? there
                                 : CAIRN_TRY(askAbout(host.here(), "locate", sources));

    for (qsizetype i = 0; i < sources.size(); ++i) {
        const Source& source = sources[i];
        const bool onHost = !there["paths"][i].toString().isEmpty();
        const QString path = (onHost ? there : here)["paths"][i].toString();
        const QString fault = (onHost ? there : here)["faults"][i].toString();
        const QString advice = source.instructions.isEmpty() ? "Put it in a source folder."
                                                             : source.instructions.simplified();
        if (!fault.isEmpty()) {
            plan.problems.append(
                {"wrong-source", compose("%1 %2. Replace it.", path, fault), {source.recipe}});
        } else if (path.isEmpty() && !source.git.url.isEmpty() &&
                   !(plan.host.transport.offline ? here : there)["has_git"].toBool()) {
            plan.problems.append({"missing-tool",
                                  compose("%1 is made with git. Install that, or put the archive "
                                          "in a source folder.",
                                          source.name),
                                  {source.recipe},
                                  Severity::Error,
                                  packageFixes({"git"}, packageManager)});
        } else if (path.isEmpty() && isFetchedByHand(source)) {
            plan.problems.append({"missing-source",
                                  compose("%1 has to be fetched by hand. %2", source.name, advice),
                                  {source.recipe},
                                  Severity::Error,
                                  {provisionOf(source, host.here().configured())}});
            plan.sourcesToProvide.append(source);
        } else if (!onHost && (!path.isEmpty() || plan.host.transport.offline)) {
            plan.sourcesToSend.append(source);
        }
    }
    return {};
}

Result<> sendSources(Host& host, const Plan& plan) {
    if (plan.sourcesToSend.isEmpty())
        return {};
    const QStringList paths =
        stringsOf(CAIRN_TRY(askAbout(host.here(), "download", plan.sourcesToSend)).value("paths"));
    Upload upload(host.agent());
    for (qsizetype i = 0; i < paths.size(); ++i) {
        const Source& source = plan.sourcesToSend[i];
        if (!paths[i].isEmpty())
            CAIRN_TRY(upload.add(paths[i], downloadFolderOf(source, plan.host) + '/' + source.name,
                                 source.isProgram));
    }
    return upload.flush();
}

Result<QString> digestOf(const Source& source, Host& here, Host* host) {
    const auto has = [&](Host& place) -> Result<bool> {
        return !CAIRN_TRY(askAbout(place, "locate", {source}))
                    .value("paths")[0]
                    .toString()
                    .isEmpty();
    };
    const bool onlyThere = host && !CAIRN_TRY(has(here)) && CAIRN_TRY(has(*host));
    return CAIRN_TRY(askAbout(onlyThere ? *host : here, "digests", {source}))
        .value("digests")[0]
        .toString();
}

Result<> provideSource(Host& host, const Source& source, const QString& path) {
    const HostSettings settings = CAIRN_TRY(host.here().profile()).settings;
    CAIRN_TRY(host.here().agent().ask("accept",
                                      {{"source", sourceJson(source, settings)}, {"path", path}}));
    return {};
}

} // namespace cairn
