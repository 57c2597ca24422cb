#include "ui/hosts/install_rows.h"

#include "core/base/text.h"

#include <QCoreApplication>
#include <QLocale>

namespace cairn::ui {
namespace {

struct InstallWords {
    Q_DECLARE_TR_FUNCTIONS(InstalledPage)
};

QString firstFewOf(const QStringList& names) {
    constexpr qsizetype mostNamed = 6;
    return names.mid(0, mostNamed).join(", ") + (names.size() > mostNamed ? ", …" : "");
}

QString installerOf(const InstalledModule& install) {
    if (!install.store.isEmpty())
        return "Spack";
    return install.byCairn ? install.user : InstallWords::tr("%1, other tool").arg(install.user);
}

QString purposeOf(const InstalledModule& install) {
    if (install.inTrash)
        return InstallWords::tr("In the trash");
    if (install.isWanted)
        return InstallWords::tr("Wanted");
    return install.isUnused ? InstallWords::tr("Unused") : InstallWords::tr("Dependency");
}

QString appearanceOf(const InstalledModule& install) {
    QStringList words;
    if (install.isDefault)
        words += InstallWords::tr("default");
    if (install.isHidden)
        words += InstallWords::tr("hidden");
    if (install.deprecation)
        words += InstallWords::tr("deprecated");
    return words.join(", ");
}

} // namespace

QList<InstallKind> installKinds() {
    using Install = const InstalledModule&;
    return {{InstallWords::tr("Everything"), [](Install) { return true; }},
            {InstallWords::tr("Built by Cairn"), [](Install m) { return m.byCairn && !m.inTrash; }},
            {InstallWords::tr("Built by another tool"), [](Install m) { return !m.byCairn; }},
            {InstallWords::tr("Changed or damaged"),
             [](Install m) { return !m.changed.isEmpty() || !m.flaw.isEmpty(); }},
            {InstallWords::tr("Needed by nothing"),
             [](Install m) { return m.dependents.isEmpty() && !m.inTrash; }},
            {InstallWords::tr("Unused"), [](Install m) { return m.isUnused; }},
            {InstallWords::tr("Hidden or deprecated"),
             [](Install m) { return m.isHidden || m.deprecation.has_value(); }},
            {InstallWords::tr("In the trash"), [](Install m) { return m.inTrash; }}};
}

QStringList installHeadings() {
    return {InstallWords::tr("Module"), InstallWords::tr("Why"),      InstallWords::tr("For users"),
            InstallWords::tr("Size"),   InstallWords::tr("Date"),     InstallWords::tr("By"),
            InstallWords::tr("Recipe"), InstallWords::tr("Needed by")};
}

TableModel::Row rowOfInstall(const InstalledModule& install) {
    const Mark mark =
        install.changed.isEmpty() && install.flaw.isEmpty() ? Mark::Done : Mark::Warning;
    return {install.module + install.trashEntry,
            install.inTrash ? Mark::Idle : mark,
            {install.module, purposeOf(install), appearanceOf(install),
             install.byCairn ? QLocale().formattedDataSize(install.size, 1) : QString(),
             install.time.toString("yyyy-MM-dd HH:mm"), installerOf(install),
             install.changed.isEmpty() ? install.commit.left(8) : InstallWords::tr("changed"),
             install.dependents.size() > 1
                 ? counted(install.dependents.size(), InstallWords::tr("module"))
                 : install.dependents.value(0)},
            firstFewOf(install.dependents)};
}

QHash<QString, QString> reasonsOutOfDate(const std::optional<PlanOverview>& plan) {
    QHash<QString, QString> reasons;
    for (const PlannedNode& node : plan ? plan->nodes : QList<PlannedNode>()) {
        if (node.action == PlannedNode::Action::KeepOutOfDate)
            reasons.insert(node.module, node.reason);
    }
    return reasons;
}

TableModel::Row markedOutOfDate(TableModel::Row row, const QString& reason) {
    row.mark = Mark::Warning;
    row.tip = InstallWords::tr("It is out of date. %1").arg(reason);
    return row;
}

QString countOfInstalls(const QList<InstalledModule>& all, qsizetype shown) {
    const auto inTrash = std::ranges::count_if(all, &InstalledModule::inTrash);
    QString count = counted(all.size() - inTrash, InstallWords::tr("module"));
    if (inTrash > 0)
        count = InstallWords::tr("%1, and %L2 in the trash").arg(count).arg(inTrash);
    return shown < all.size() ? InstallWords::tr("%L1 of %2").arg(shown).arg(count) : count;
}

QString remarkOn(const InstalledModule& install) {
    QStringList remarks{install.flaw};
    if (install.isUnused)
        remarks += InstallWords::tr("It was installed as a dependency, and nothing needs it now.");
    else if (!install.isWanted)
        remarks += InstallWords::tr("It was installed as a dependency.");
    if (!install.changed.isEmpty())
        remarks += InstallWords::tr("Changed since it was installed: %1.")
                       .arg(firstFewOf(install.changed));
    if (!install.dependents.isEmpty())
        remarks += InstallWords::tr("These need it: %1.").arg(firstFewOf(install.dependents));
    if (install.deprecation)
        remarks += InstallWords::tr("It is deprecated. %1").arg(*install.deprecation);
    return remarks.join(' ').simplified();
}

QString remarkOn(const QString& module, const Verification& found) {
    QStringList parts{module + ':'};
    for (const auto& [pattern, paths] : {std::pair{InstallWords::tr("Missing: %1."), found.missing},
                                         {InstallWords::tr("Changed: %1."), found.changed},
                                         {InstallWords::tr("Added: %1."), found.added}}) {
        if (!paths.isEmpty())
            parts.append(pattern.arg(firstFewOf(paths)));
    }
    return parts.size() > 1 ? parts.join(' ') : QString();
}

} // namespace cairn::ui
