#include "core/host/removal.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/host/installs.h"

#include <QLocale>

namespace cairn {

qint64 RemovedInstalls::size() const {
    return std::ranges::fold_left(mapped(installs, &RemovedInstall::size), qint64{0}, std::plus());
}

qsizetype RemovedInstalls::countForGood() const {
    return std::ranges::count_if(installs, &RemovedInstall::isForGood);
}

QString RemovedInstalls::summary() const {
    return counted(installs.size(), "install") + ", " + QLocale::c().formattedDataSize(size(), 1);
}

Result<RemovedInstalls> uninstall(Host& host, const RemovalRequest& request, Removal removal) {
    const QJsonObject arguments{{"modules", jsonArray(request.modules)},
                                {"generation", request.generation},
                                {"dependents", request.dependents},
                                {"unused", request.unused},
                                {"foreign", request.foreign},
                                {"for_real", removal == Removal::ForReal},
                                {"afterwards", host.configured().tree.afterInstall},
                                {"spack", host.configured().spack.command}};
    const QJsonObject answer = CAIRN_TRY(askOfTree(host, "uninstall", arguments));
    const auto installOf = [](const QJsonValue& one) {
        return RemovedInstall{one["module"].toString(), one["reason"].toString(),
                              one["size"].toInteger(), stringsOf(one["paths"]),
                              one["for_good"].toBool()};
    };
    return RemovedInstalls{mapped(answer["installs"].toArray(), installOf),
                           answer["entry"].toString(), answer["remark"].toString()};
}

} // namespace cairn
