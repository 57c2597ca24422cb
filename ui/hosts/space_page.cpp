#include "ui/hosts/space_page.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "ui/hosts/preview_dialog.h"
#include "ui/shared/arrange.h"
#include "ui/shared/table_model.h"

#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QTableView>

namespace cairn::ui {
namespace {

constexpr int mostDaysKept = 3650;

QString roomText(qint64 bytes) {
    return QLocale().formattedDataSize(bytes, 1);
}

QString roomText(const QList<SpaceItem>& items) {
    return SpacePage::tr("%1 in %2")
        .arg(roomText(totalSize(items)), counted(items.size(), SpacePage::tr("item")));
}

QTableView* spaceTable(const QString& name, TableModel* model) {
    QTableView* table = plainTable(name);
    table->setModel(model);
    table->horizontalHeader()->setStretchLastSection(true);
    return table;
}

} // namespace

SpacePage::SpacePage(Builds& builds)
    : m_builds(builds),
      m_days(new QSpinBox),
      m_groups(new TableModel({tr("What"), tr("Takes"), tr("Cleaning frees")}, this)),
      m_items(new TableModel({tr("Size"), tr("Cleaning"), tr("Path")}, this)),
      m_remark(plainLabel()),
      m_clean(new QPushButton(tr("Clean…"))) {
    m_days->setAccessibleName(tr("Days to keep"));
    m_days->setRange(0, mostDaysKept);
    m_days->setValue(usualDaysKept);
    m_remark->setAccessibleName(tr("About the space"));
    auto* label = new QLabel(tr("Days to keep"));
    label->setBuddy(m_days);
    QLabel* reason = quietLabel();
    reason->setText(tr("Users' jobs may still be running the files of a replaced install."));
    QWidget* panes = split(Qt::Vertical, spaceTable(tr("Space by kind"), m_groups), 1,
                           spaceTable(tr("Space by item"), m_items), 2);
    fill(this,
         {bar({label, m_days, reason}, reason), panes, rule(), bar({m_remark, m_clean}, m_remark)},
         panes);
    setFocusProxy(m_days);

    connect(&builds.host(), &ChosenHost::changed, this, &SpacePage::reload);
    connect(&builds, &Builds::treeChanged, this, &SpacePage::reload);
    connect(m_days, &QSpinBox::valueChanged, this, &SpacePage::reload);
    connect(m_clean, &QPushButton::clicked, this, &SpacePage::clean);
}

void SpacePage::showEvent(QShowEvent* /*event*/) {
    reload();
}

/// Nothing can be cleaned until the page shows what that would free.
void SpacePage::reload() {
    const std::shared_ptr<Host> host = m_builds.host().host();
    showSpace({});
    m_remark->setText(host ? tr("Measuring…") : tr("The host is not connected."));
    if (!isVisible() || !host)
        return m_measuring.cancel();
    m_measuring.run([this, host, days = m_days->value()](const Background::Turn& turn) {
        turn.publish([this, space = measureSpace(*host, days)] {
            if (space)
                return showSpace(*space);
            m_remark->setText(space.error().message);
            m_builds.host().report(space.error());
        });
    });
}

void SpacePage::showSpace(const Space& space) {
    m_space = space;
    QList<SpaceItem> items;
    for (const SpaceGroup& group : space.groups)
        items += group.items;
    std::ranges::stable_sort(items, std::greater(), &SpaceItem::size);
    m_groups->setRows(mapped(space.groups, [](const SpaceGroup& group) {
        return TableModel::Row{
            group.kind, {}, {group.kind, roomText(group.items), roomText(group.going())}};
    }));
    m_items->setRows(mapped(items, [](const SpaceItem& item) {
        return TableModel::Row{
            item.path,
            item.goes ? Mark::Removed : Mark::Idle,
            {roomText(item.size), item.goes ? tr("frees it") : tr("keeps it"), item.path}};
    }));
    m_clean->setEnabled(!space.going().isEmpty());
    QStringList remarks{tr("The disk has %1 free.").arg(roomText(space.freeBytes))};
    remarks += mapped(space.problems, &Problem::message);
    m_remark->setText(remarks.join(' '));
}

void SpacePage::clean() {
    const std::shared_ptr<Host> host = m_builds.host().host();
    const QList<SpaceItem> going = m_space.going();
    const QStringList paths = mapped(going, &SpaceItem::path);
    const QString question = tr("Delete %1 on %2 for good? A change cannot be rolled back once its "
                                "earlier install has left the trash.");
    if (!host || !confirmPreview(this, tr("&Clean"),
                                 question.arg(roomText(going), host->configured().name), paths))
        return;
    m_clean->setEnabled(false);
    m_remark->setText(tr("Cleaning…"));
    m_cleaning.run([this, host, paths, days = m_days->value()](const Background::Turn& turn) {
        turn.publish([this, cleaned = cleanTree(*host, days, paths)] {
            const Problems problems = cleaned ? cleaned->problems : Problems{cleaned.error()};
            for (const Problem& problem : problems) {
                if (problem.severity == Severity::Error)
                    m_builds.host().report(problem);
            }
            reload();
        });
    });
}

} // namespace cairn::ui
