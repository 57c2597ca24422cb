#include "core/workspace/queries/health.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/easybuild/archived_recipes.h"

namespace cairn {
namespace {

/// Enough to keep the cores of a login node busy, and few enough to show progress.
constexpr qsizetype checkedAtOnce = 100;

QJsonObject sanityJson(const SanityCheck& check) {
    const auto choices = [](const QStringList& paths) { return jsonArray(paths); };
    return {{"files", jsonArray(check.files, choices)},
            {"folders", jsonArray(check.folders, choices)},
            {"commands", jsonArray(check.commands)}};
}

/// A subject that has the text of its archived recipe gets that recipe's sanity check instead.
QJsonArray withSanityChecks(QList<QJsonObject> subjects, const Snapshot& snapshot,
                            const HostSettings& host) {
    Catalog catalog = snapshot.catalog();
    QList<RecipeFile> files;
    QList<QJsonObject*> withRecipes;
    for (QJsonObject& subject : subjects) {
        if (!subject.contains("recipe"))
            continue;
        files.append({subject["folder"].toString(), {}, subject["recipe_name"].toString()});
        catalog.setDraft(files.last(), subject.take("recipe").toString().toUtf8());
        withRecipes.append(&subject);
    }
    const auto checks = easybuild::repeatableChecksOf(files, host, *snapshot.reader(),
                                                      snapshot.withCatalog(catalog).context());
    for (qsizetype i = 0; i < checks.size(); ++i) {
        if (const std::optional<SanityCheck>& check = checks[i])
            withRecipes[i]->insert("sanity", sanityJson(*check));
    }
    return jsonArray(subjects);
}

HealthFault healthFaultOf(const QJsonValue& fault) {
    return {fault["kind"].toString(), fault["message"].toString()};
}

} // namespace

Result<QList<InstallHealth>> checkHealth(Host& host, const Snapshot& snapshot,
                                         const HealthRequest& request) {
    const HostProfile profile = CAIRN_TRY(host.profile());
    const Snapshot onHost = snapshot.withFacts(profile.facts);
    const QJsonObject listed =
        CAIRN_TRY(askOfTree(host, "health_subjects", {{"modules", jsonArray(request.modules)}}));
    const QList<QJsonObject> subjects =
        mapped(listed["subjects"].toArray(), [](const QJsonValue& one) { return one.toObject(); });
    QList<InstallHealth> results;
    while (results.size() < subjects.size()) {
        request.progress(static_cast<int>(results.size()), static_cast<int>(subjects.size()));
        const QList<QJsonObject> batch = subjects.mid(results.size(), checkedAtOnce);
        const QJsonObject arguments{{"subjects", withSanityChecks(batch, onHost, profile.settings)},
                                    {"seconds", request.secondsEach},
                                    {"most_at_once", host.configured().scheduler.cores}};
        const QJsonObject answer = CAIRN_TRY(askOfTree(host, "check_health", arguments));
        for (qsizetype i = 0; i < batch.size(); ++i)
            results.append({batch[i]["module"].toString(), batch[i]["has_manifest"].toBool(),
                            mapped(answer["faults"][i].toArray(), healthFaultOf)});
    }
    request.progress(static_cast<int>(results.size()), static_cast<int>(subjects.size()));
    return results;
}

} // namespace cairn
