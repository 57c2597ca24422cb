#include "core/easybuild/site/settings.h"

#include "core/base/text.h"
#include "core/yaml/yaml.h"

#include <QVersionNumber>

namespace cairn::easybuild {

namespace {

const YamlNode& settingsTable() {
    static const YamlNode root = YamlFile::table("easybuild/settings.yaml");
    return root;
}

const QMap<QString, SettingRow>& settingRows() {
    static const auto rows = [] {
        const QHash<QString, EbSettingSupport> supports{{"harmless", EbSettingSupport::Harmless},
                                                        {"honoured", EbSettingSupport::Honoured},
                                                        {"resolving", EbSettingSupport::Resolving},
                                                        {"delegated", EbSettingSupport::Delegated},
                                                        {"refused", EbSettingSupport::Refused}};
        QMap<QString, SettingRow> all;
        for (const YamlNode& group : settingsTable()["groups"].items) {
            for (const QString& name : group["settings"].texts())
                all[name] = {supports[group["treatment"].text], group["why"].text,
                             group["host_only"].toBool().value_or(false)};
        }
        return all;
    }();
    return rows;
}

bool isEnabledByDefault(const QString& name, const SiteEasyBuild& site) {
    const YamlNode& lists = settingsTable()["on_by_default"];
    return lists["always"].texts().contains(name) ||
           lists[QString::number(majorVersionOf(site))].texts().contains(name);
}

bool isDefault(const QString& name, const QString& value, const SiteEasyBuild& site) {
    if (value.isEmpty())
        return !settingsTable()["may_be_empty"].texts().contains(name);
    return value == (isEnabledByDefault(name, site) ? u"True" : u"False");
}

} // namespace

const SettingRow* SettingRow::named(const QString& name) {
    const auto found = settingRows().find(name);
    return found == settingRows().end() ? nullptr : &*found;
}

QStringList SettingRow::names() {
    return settingRows().keys();
}

EbSettingSupport supportOf(const QString& name, const QString& value, const SiteEasyBuild& site) {
    const SettingRow* row = SettingRow::named(name);
    if (!row)
        return EbSettingSupport::Delegated;
    if (name == u"module-naming-scheme" && value != u"EasyBuildMNS" && value != u"HierarchicalMNS")
        return EbSettingSupport::Delegated;
    // In eb's own scheme, a module and an install folder have the same name in any case.
    if (name == u"fixed-installdir-naming-scheme" && site.usesDefaultNames())
        return EbSettingSupport::Harmless;
    const bool stopsCairn =
        row->support == EbSettingSupport::Delegated || row->support == EbSettingSupport::Refused;
    return stopsCairn && isDefault(name, value, site) ? EbSettingSupport::Harmless : row->support;
}

QString nameOf(EbSettingSupport support) {
    switch (support) {
    case EbSettingSupport::Harmless:
        return "changes no install";
    case EbSettingSupport::Honoured:
    case EbSettingSupport::Resolving:
        return "honoured";
    case EbSettingSupport::Delegated:
        return "eb builds everything";
    case EbSettingSupport::Refused:
        return "refused";
    }
    std::unreachable();
}

int majorVersionOf(const SiteEasyBuild& site) {
    const QVersionNumber version = QVersionNumber::fromString(site.tool.version);
    return version.isNull() ? 5 : std::clamp(version.majorVersion(), 4, 5);
}

bool isTooOld(const Tool& eb) {
    const QVersionNumber version = QVersionNumber::fromString(eb.version);
    return !version.isNull() && version < QVersionNumber::fromString(oldestSupportedEb);
}

bool isEnabled(const QString& name, const SiteEasyBuild& site) {
    return site[name].isEmpty() ? isEnabledByDefault(name, site) : site.isOn(name);
}

std::optional<Source> configGuessOf(const SiteEasyBuild& site) {
    if (site.easyblocksVersion.isEmpty())
        return std::nullopt;
    const YamlNode& table = settingsTable()["config_guess"];
    const YamlNode& row = table[QString::number(majorVersionOf(site))];
    return Source{.name = "config.guess",
                  .subfolders = {compose("generic/eb_v%1/ConfigureMake", site.easyblocksVersion)},
                  .urls = {table["url"].text + row["commit"].text},
                  .checksums = {{{"sha256", row["sha256"].text}}},
                  .isGuessed = true,
                  .isOptional = true,
                  .isProgram = true};
}

QStringList commandLineOptions(const SiteEasyBuild& site) {
    QStringList options;
    for (const auto& [name, value] : site.given.asKeyValueRange()) {
        // eb has --disable-NAME only for switches, so a default is passed only to undo a setting.
        if (name == u"robot" || (isDefault(name, value, site) && !site.own.contains(name)))
            continue;
        if (value == u"True" || value == u"False")
            options.append((value == u"True" ? "--" : "--disable-") + name);
        else
            options.append("--" + name + '=' + value);
    }
    return options;
}

} // namespace cairn::easybuild
