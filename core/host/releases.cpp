#include "core/host/releases.h"

#include "core/base/json.h"
#include "core/base/lists.h"

namespace cairn {
namespace {

ReleaseList releaseListIn(const QJsonValue& answer) {
    const auto releaseIn = [](const QJsonValue& one) {
        return PublishedRelease{one["version"].toString(), one["tag"].toString(),
                                one["commit"].toString(), one["url"].toString()};
    };
    return {mapped(answer["releases"].toArray(), releaseIn), answer["asked"].toString(),
            answer["fault"].toString()};
}

} // namespace

Result<QList<ReleaseList>> askForReleases(Host& here, const QList<ReleaseOrigin>& origins,
                                          const QMap<QString, QString>& indexes,
                                          const QString& usualPypi) {
    const auto questionFor = [&](const ReleaseOrigin& origin) {
        const GitSource& git = origin.source.git;
        return QJsonObject{
            {"version", origin.version},
            {"urls", jsonArray(origin.source.urls)},
            {"git", QJsonObject{{"url", git.url.isEmpty() ? origin.repository : git.url},
                                {"revision", git.revision}}},
            {"list_url", origin.listUrl},
            {"usual_pypi", origin.isOnPypi ? usualPypi : QString()}};
    };
    const QJsonObject reply =
        CAIRN_TRY(here.agent().ask("releases", {{"questions", jsonArray(origins, questionFor)},
                                                {"indexes", jsonObject(indexes)}}));
    return mapped(reply["answers"].toArray(), releaseListIn);
}

} // namespace cairn
