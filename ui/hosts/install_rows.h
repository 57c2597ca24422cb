// The words in which the Installed page shows installs.
#pragma once

#include "core/host/installs.h"
#include "ui/shared/table_model.h"

namespace cairn::ui {

struct InstallKind {
    QString title;
    bool (*holds)(const InstalledModule&);
};

QList<InstallKind> installKinds();

QStringList installHeadings();
TableModel::Row rowOfInstall(const InstalledModule& install);

/// For each module that the plan keeps although it is out of date, why it is out of date.
QHash<QString, QString> reasonsOutOfDate(const std::optional<PlanOverview>& plan);
TableModel::Row markedOutOfDate(TableModel::Row row, const QString& reason);

QString countOfInstalls(const QList<InstalledModule>& all, qsizetype shown);

/// Why the install is there, what is wrong with it, and what needs it.
QString remarkOn(const InstalledModule& install);

/// Empty if no file differs.
QString remarkOn(const QString& module, const Verification& found);

} // namespace cairn::ui
