#include "core/easybuild/build/obstacles.h"

#include "core/base/text.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/site/settings.h"
#include "core/model/fixes.h"

#include <QRegularExpression>

namespace cairn::easybuild {

namespace {

Problem absenceOfEb(const SiteEasyBuild& site, const HostSettings& host) {
    const Fix useManaged = settingFix("Use Cairn's EasyBuild", host, "eb", "managed");
    if (host.easybuild.command == u"none")
        return {.code = "no-eb",
                .message = "The host is set to do without eb, and these need it.",
                .fixes = {settingFix("Use eb", host, "eb", {})}};
    if (site.fault.isEmpty())
        return {.code = "no-eb",
                .message =
                    "The host has no eb, and these need it. Cairn can get EasyBuild and send "
                    "it there. If the site has its own, load that in a set-up line.",
                .fixes = {toolFix("Get EasyBuild", "easybuild")}};
    return {.code = "no-eb",
            .message =
                "The host's eb fails, so it builds nothing, and its settings are not honoured. "
                "It says: " +
                site.fault,
            .fixes = site.tool.isManaged() ? QList<Fix>() : QList{useManaged}};
}

bool namesCapabilities(const Value& value) {
    static const QRegularExpression use(R"((?<!%)%\(cuda_(cc|compute|int|sm)_)");
    return (value.text.contains(u"%(cuda_") && value.text.contains(use)) ||
           std::ranges::any_of(value.items, namesCapabilities);
}

} // namespace

Problems obstaclesToEb(const SiteEasyBuild& site, const HostSettings& host) {
    Problems problems;
    if (!site.present)
        problems.append(absenceOfEb(site, host));
    if (isTooOld(site.tool))
        problems.append({.code = "old-eb",
                         .message = compose("The host has %1. Cairn works with EasyBuild %2 and "
                                            "later.",
                                            site.tool.toText(), oldestSupportedEb),
                         .fixes = {settingFix("Use Cairn's EasyBuild", host, "eb", "managed")}});

    // A program that gives no version is no eb whose habits Cairn knows. A wrapper may change user.
    const QString consent = "allow-use-as-root-and-accept-consequences";
    const bool isUnknown = site.present && site.tool.version.isEmpty();
    if (site.runsAsRoot && !site.isOn(consent) && !isUnknown && host.transport.wrapper.isEmpty())
        problems.append(
            {.code = "eb-as-root",
             .message = "eb refuses to run as root. Build as another user, or allow it.",
             .fixes = {settingFix("Build as another user…", host, "run_as", "sudo -u easybuild",
                                  "The command that runs a program as that user:"),
                       settingFix("Allow root", host, "eb_settings", consent)}});
    return problems;
}

Problems refusedSettings(const SiteEasyBuild& site) {
    Problems problems;
    const EbSettings settings = site.all();
    for (const auto& [name, value] : settings.asKeyValueRange()) {
        if (supportOf(name, value, site) == EbSettingSupport::Refused)
            problems.append({"unsupported-setting",
                             compose("Cairn cannot build with eb's setting %1. %2 Unset it, in a "
                                     "set-up line if need be.",
                                     name, SettingRow::named(name)->why)});
    }
    return problems;
}

void requireEula(BuildRecipe& recipe) {
    const QString licence = parameters::eulaOf(recipe.easyconfig().easyblock());
    const auto accepts = [&](const QString& pattern) {
        return pattern == licence || licence.indexOf(QRegularExpression(pattern)) == 0;
    };
    if (licence.isEmpty() || recipe.flag("accept_eula") ||
        std::ranges::any_of(recipe.site().listOf("accept-eula-for"), accepts))
        return;
    recipe.refuse("name",
                  compose("The licence of %1 has to be accepted. Read it first, at %2.", licence,
                          recipe.easyconfig().text("homepage")),
                  "eula",
                  {settingFix("Accept the licence", recipe.host(), "accept_eula_for", licence)});
}

bool usesCapabilities(const BuildRecipe& recipe) {
    const Easyconfig& easyconfig = recipe.easyconfig();
    return std::ranges::any_of(easyconfig.written, [&](const QString& name) {
        return namesCapabilities(easyconfig.raw(parameters::canonical(name)));
    });
}

void requireCapabilities(BuildRecipe& recipe) {
    const Easyconfig& easyconfig = recipe.easyconfig();
    if (!recipe.cudaCapabilities().isEmpty())
        return;
    for (const QString& written : easyconfig.written) {
        if (const QString name = parameters::canonical(written);
            namesCapabilities(easyconfig.raw(name)))
            return recipe.refuseForCapabilities(name);
    }
    if (parameters::needsCudaCapabilities(easyconfig.easyblock()) && recipe.dependsOn("CUDA"))
        recipe.refuseForCapabilities("dependencies");
}

} // namespace cairn::easybuild
