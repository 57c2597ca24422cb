// Lists the settings of an Environment, each with the place that it comes from.
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/config/environment.h"
#include "core/spack/config/settings_table.h"

namespace cairn::spack {
namespace {

QString treatmentInWords(const SettingRow& row, const ConfigNode& value) {
    using enum SettingRow::Treatment;
    if (row.treatment == Harmless)
        return "no effect on Cairn";
    if (row.treatment <= Honoured)
        return "obeyed";
    if (!row.defaultValue.isEmpty() && !row.departsFromDefault(value))
        return "as by default";
    return row.treatment == Refused && !value.isEmpty() ? "refused" : "left to Spack";
}

QString onOneLine(const ConfigNode& value) {
    if (value.isScalar())
        return withoutSecret(value.text).simplified();
    const QStringList parts = mapped(value.items, [&](const ConfigNode& item) {
        return value.isMapping() ? item.key + ": " + onOneLine(item) : onOneLine(item);
    });
    return value.isSequence() ? '[' + parts.join(", ") + ']' : '{' + parts.join(", ") + '}';
}

/// A list has a row for each item, because its items may come from different files.
void listSettings(const ConfigNode& mapping, const SettingPath& parent, const QString& group,
                  QList<EffectiveSetting>& rows) {
    for (const ConfigNode& value : mapping.items) {
        const SettingPath path = parent / value.key;
        const SettingRow* row = path.row();
        if (!row)
            continue;
        if (value.isMapping() && !value.items.isEmpty() && !row->takes("any")) {
            listSettings(value, path, group, rows);
            continue;
        }
        const QString treatment = treatmentInWords(*row, value);
        // What Cairn neither checks nor uses may be long, as the jobs of `ci:` are.
        if (row->takes("any") && row->treatment == SettingRow::Treatment::Harmless &&
            !value.isScalar()) {
            rows.append({path.text(), "…", value.keyLocation(), treatment, group});
            continue;
        }
        const bool hasItems = value.isSequence() && !value.items.isEmpty();
        for (const ConfigNode& item : hasItems ? value.items : QList{value})
            rows.append({path.text(), onOneLine(item), item.keyLocation(), treatment, group});
    }
}

} // namespace

StackConfiguration Environment::configuration() const {
    StackConfiguration found{.remotes = remotes, .problems = problems};
    listSettings(site.settings, {}, {}, found.settings);
    for (const Group& group : groups)
        listSettings(group.overrides, {}, group.name, found.settings);
    return found;
}

} // namespace cairn::spack
