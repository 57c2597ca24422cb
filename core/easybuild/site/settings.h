#pragma once

#include "core/easybuild/site/site_easybuild.h"
#include "core/model/job.h"

namespace cairn::easybuild {

/// What Cairn does about one of eb's settings.
enum class EbSettingSupport {
    Harmless,
    Honoured,
    Resolving, ///< Honoured, and it changes the graph.
    Delegated, ///< Only eb can honour it.
    Refused,   ///< With it, eb would not install the recipe that it is given.
};

/// A row of resources/easybuild/settings.yaml.
struct SettingRow {
    EbSettingSupport support = EbSettingSupport::Delegated;
    QString why;
    bool isOfHost = false; ///< It cannot differ between the entries of a stack.

    /// Null for a setting that neither eb 4.9 nor eb 5 has.
    static const SettingRow* named(const QString& name);
    static QStringList names();
};

/// A value that is eb's default is harmless. A setting that a later eb adds is left to that eb.
EbSettingSupport supportOf(const QString& name, const QString& value, const SiteEasyBuild& site);

/// For a report on a host: "honoured", "refused" and so on.
QString nameOf(EbSettingSupport support);

/// 4 or 5. With no eb, or one that does not give its version, Cairn follows EasyBuild 5.
int majorVersionOf(const SiteEasyBuild& site);

/// True if the version is known, and older than any that Cairn works with.
bool isTooOld(const Tool& eb);
inline constexpr auto oldestSupportedEb = "4.9";

/// A setting that is on or off, with the default of the site's version of eb.
bool isEnabled(const QString& name, const SiteEasyBuild& site);

/// The file that eb's ConfigureMake would download. Nothing if eb's version is not known.
std::optional<Source> configGuessOf(const SiteEasyBuild& site);

/// The settings that the host and the stack give, as eb's command line takes them.
QStringList commandLineOptions(const SiteEasyBuild& site);

} // namespace cairn::easybuild
