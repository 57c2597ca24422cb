#include "core/host/transfer.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/fixes.h"
#include "core/model/scheduler.h"
#include "core/plan/run_directory.h"

#include <QFile>
#include <QUuid>

#include <ranges>

namespace cairn {
namespace {

/// Files share a round trip until it carries this much.
constexpr qint64 batchBytes = 16 << 20;

Result<QJsonArray> jsonFor(Host& host, const QList<Source>& sources) {
    const HostSettings settings = CAIRN_TRY(host.profile()).settings;
    return jsonArray(sources, [&](const Source& source) { return sourceJson(source, settings); });
}

/// For each source, its `path` on the host, or the `fault` of the file that the user has put there.
Result<QJsonObject> locateOn(Host& host, const QList<Source>& sources, const QList<bool>& verify) {
    return host.agent().ask(
        "locate", {{"wanted", CAIRN_TRY(jsonFor(host, sources))}, {"verify", jsonArray(verify)}});
}

/// The sources of these jobs that do not travel with them, and that nothing identifies yet.
QList<Source*> looseSourcesOf(const QList<Job*>& jobs) {
    QList<Source*> loose;
    for (Job* job : jobs) {
        for (Source& source : job->sources) {
            if (source.checksums.isEmpty() && !job->files.contains("files/" + source.name))
                loose.append(&source);
        }
    }
    return loose;
}

/// An easyblock may know a URL that the recipe does not name.
bool isFetchedByHand(const Source& source) {
    return source.urls.isEmpty() && source.git.url.isEmpty() &&
           (!source.isGuessed || !source.instructions.isEmpty());
}

/// A job can get any other source by itself, whatever the source folders hold.
bool mayStandInTheWay(const Source& source) {
    return source.checksums.isEmpty() || source.urls.isEmpty() || !source.git.url.isEmpty() ||
           !source.instructions.isEmpty();
}

Fix provisionOf(const Source& source, const HostSettings& here) {
    const QString destination =
        compose("%1/%2/%3", here.tree.downloadRoot(), source.subfolders.first(), source.name);
    return {.title = "Provide the file…",
            .action = SourceProvision{source.name},
            .command =
                compose("install -D -m 600 -- %1 %2", shellQuoted(source.name.section('/', -1)),
                        shellQuoted(destination))};
}

class Upload {
public:
    explicit Upload(Agent& agent) : m_agent(agent) {}

    /// The parcel says where the file is here, who may read it, and where it has come from.
    Result<> add(const QJsonObject& parcel, const QJsonObject& source) {
        const QString from = parcel["path"].toString();
        QFile file(from);
        const bool opened = file.open(QIODevice::ReadOnly);
        for (bool last = false; !last;) {
            // A read that fails gives no bytes, as the end of the file does.
            const QByteArray bytes = opened ? file.read(batchBytes) : QByteArray();
            if (file.error() != QFile::NoError)
                return failure("unreadable-file",
                               compose("Cannot read it: %1.", file.errorString()), {from});
            last = bytes.size() < batchBytes;
            m_pieces.append(QJsonObject{{"source", source},
                                        {"parcel", parcel},
                                        {"bytes", QString::fromLatin1(bytes.toBase64())},
                                        {"last", last}});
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

/// What is wrong if a source is neither on the host nor here.
Problems obstaclesToFetching(const Source& source, bool hasGit, const QString& packageManager,
                             const HostSettings& here) {
    if (!source.git.url.isEmpty() && !hasGit)
        return {
            {"missing-tool",
             compose("%1 is made with git. Install that, or put the archive in a source folder.",
                     source.name),
             {source.recipe},
             Severity::Error,
             packageFixes({"git"}, packageManager)}};
    if (!isFetchedByHand(source))
        return {};
    const QString advice = source.instructions.isEmpty() ? "Put it in a source folder."
                                                         : source.instructions.simplified();
    return {{"missing-source",
             compose("%1 has to be fetched by hand. %2", source.name, advice),
             {source.recipe},
             Severity::Error,
             {provisionOf(source, here)}}};
}

} // namespace

QList<Source> sourcesOutside(const QList<const Job*>& jobs, bool (*isWanted)(const Source&)) {
    QList<Source> sources;
    QSet<QStringList> seen;
    for (const Job* job : jobs) {
        for (const Source& source : job->sources) {
            if (isWanted && !isWanted(source))
                continue;
            // Two jobs may mean different files by one name.
            const QStringList identities = source.identities();
            const QStringList origin =
                source.urls + QStringList{source.git.url, source.git.revision};
            const QStringList place = QStringList{source.subfolders.first(), source.name} +
                                      (identities.isEmpty() ? origin : identities);
            if (job->files.contains("files/" + source.name) || seen.contains(place))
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

Result<> identifySources(Host& host, const QList<Job*>& jobs) {
    QList<Host*> places{&host};
    if (!jobsRunHere(host.configured()))
        places.prepend(&host.here());
    for (Host* place : std::as_const(places)) {
        const QList<Source*> loose = looseSourcesOf(jobs);
        if (loose.isEmpty())
            break;
        const QJsonArray unchecked =
            CAIRN_TRY(jsonFor(*place, mapped(loose, [](const Source* one) { return *one; })));
        const QStringList digests = stringsOf(
            CAIRN_TRY(place->agent().ask("identify", {{"unchecked", unchecked}})).value("digests"));
        for (const auto& [source, digest] : std::views::zip(loose, digests)) {
            if (!digest.isEmpty())
                source->pin(digest);
        }
    }
    return {};
}

Result<> resolveRevisions(Host& here, const QList<Job*>& jobs) {
    const QList<Source*> moving = filtered(looseSourcesOf(jobs), [](const Source* source) {
        return !source->git.url.isEmpty() && source->identities().isEmpty();
    });
    const QJsonArray repositories = jsonArray(moving, [](const Source* source) {
        return QJsonObject{{"url", source->git.url}, {"revision", source->git.revision}};
    });
    const QStringList commits =
        stringsOf(CAIRN_TRY(here.agent().ask("resolve_revisions", {{"repositories", repositories}}))
                      .value("commits"));
    for (const auto& [source, commit] : std::views::zip(moving, commits))
        source->git.revision = commit;
    return {};
}

Result<> locateSources(Host& host, Plan& plan, const QString& packageManager) {
    const bool offline = plan.host.transport.offline;
    // A job that runs here, and has a network, finds by itself all that this machine has.
    const bool maySend = offline || !jobsRunHere(plan.host);
    const QList<Source> sources =
        sourcesOutside(plan.jobsToRun(), maySend ? nullptr : mayStandInTheWay);
    QList<bool> verify = mapped(sources, [](const Source& s) { return !s.instructions.isEmpty(); });
    const QJsonObject here =
        maySend ? CAIRN_TRY(locateOn(host.here(), sources, verify)) : QJsonObject();
    // If the host's file is the wrong one, this is the last chance to send the right one.
    for (qsizetype i = 0; i < sources.size(); ++i)
        verify[i] = verify[i] || offline || !here["found"][i]["path"].toString().isEmpty();
    const QJsonObject there = CAIRN_TRY(locateOn(host, sources, verify));

    for (qsizetype i = 0; i < sources.size(); ++i) {
        const Source& source = sources[i];
        const bool isHere = !here["found"][i]["path"].toString().isEmpty();
        const QString fault =
            there["found"][i]["fault"].toString(here["found"][i]["fault"].toString());
        const bool isLeftToTool = source.isGuessed && source.instructions.isEmpty();
        if (!there["found"][i]["path"].toString().isEmpty() ||
            (isLeftToTool && !isHere && !fault.isEmpty()))
            continue;
        const bool hasGit = (offline ? here : there)["has_git"].toBool();
        Problems obstacles;
        if (!isHere && !fault.isEmpty())
            obstacles = {{"wrong-source", fault, {source.recipe}}};
        else if (!isHere)
            obstacles =
                obstaclesToFetching(source, hasGit, packageManager, host.here().configured());
        plan.problems += obstacles;
        if (findBy(obstacles, &Problem::code, u"missing-source"))
            plan.sourcesToProvide.append(source);
        else if (obstacles.isEmpty() && (isHere || offline))
            plan.sourcesToSend.append(source);
    }
    return {};
}

Result<> sendSources(Host& host, const Plan& plan) {
    if (plan.sourcesToSend.isEmpty())
        return {};
    const QJsonArray wanted = CAIRN_TRY(jsonFor(host.here(), plan.sourcesToSend));
    const QJsonObject answer = CAIRN_TRY(host.here().agent().ask("download", {{"wanted", wanted}}));
    Upload upload(host.agent());
    for (qsizetype i = 0; i < wanted.size(); ++i) {
        if (const QJsonObject parcel = answer["parcels"][i].toObject(); !parcel.isEmpty())
            CAIRN_TRY(upload.add(parcel, sourceJson(plan.sourcesToSend[i], plan.host)));
    }
    return upload.flush();
}

Result<QString> digestOf(const Source& source, Host& here, Host* host) {
    const auto has = [&](Host& place) -> Result<bool> {
        const QJsonObject answer = CAIRN_TRY(locateOn(place, {source}, {false}));
        return !answer["found"][0]["path"].toString().isEmpty();
    };
    Host& holder = host && !CAIRN_TRY(has(here)) && CAIRN_TRY(has(*host)) ? *host : here;
    const QJsonArray wanted = CAIRN_TRY(jsonFor(holder, {source}));
    return CAIRN_TRY(holder.agent().ask("digests", {{"wanted", wanted}}))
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
