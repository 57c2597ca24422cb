#include "core/easybuild/site/site_easybuild.h"

#include "core/base/lists.h"
#include "core/model/host_settings.h"

#include <QRegularExpression>

namespace cairn::easybuild {
namespace {

QStringList itemsOf(const QString& list) {
    static const QRegularExpression separator(R"([\s,]+)");
    return list.split(separator, Qt::SkipEmptyParts);
}

QMap<QString, QString> pairsOf(const QStringList& lines) {
    QMap<QString, QString> pairs;
    for (const QString& line : lines)
        pairs[line.section('=', 0, 0)] = line.contains('=') ? line.section('=', 1) : "True";
    return pairs;
}

} // namespace

SiteEasyBuild SiteEasyBuild::declaredIn(const HostSettings& host) {
    SiteEasyBuild site{.given = normalised(pairsOf(host.easybuild.settings)),
                       .variables = pairsOf(host.easybuild.recipeVariables)};
    const EbSettings named{{"optarch", host.easybuild.optarch},
                           {"cuda-compute-capabilities", host.easybuild.cudaCapabilities.join(',')},
                           {"accept-eula-for", host.easybuild.acceptedEulas.join(',')}};
    for (const auto& [name, value] : named.asKeyValueRange()) {
        if (!value.isEmpty())
            site.given[name] = value;
    }
    for (const QString& line : host.easybuild.toolchains)
        site.toolchains[line.section('=', 0, 0)] = itemsOf(line.section('=', 1));
    return site;
}

EbSettings SiteEasyBuild::normalised(const EbSettings& settings) {
    static const QHash<QString, QString> renamed{
        {"accept-eula", "accept-eula-for"},
        {"add-dummy-to-minimal-toolchains", "add-system-to-minimal-toolchains"}};
    static const QHash<QString, QString> switches{
        {"true", "True"}, {"yes", "True"}, {"false", "False"}, {"no", "False"}};
    EbSettings result;
    for (const auto& [name, value] : settings.asKeyValueRange())
        result[renamed.value(name, name)] = switches.value(value.toLower(), value);
    return result;
}

SiteEasyBuild SiteEasyBuild::with(const EbSettings& options) const {
    SiteEasyBuild site = *this;
    site.given.insert(normalised(options));
    // A licence that has been accepted anywhere stays accepted.
    if (const QString name = "accept-eula-for"; site.given.contains(name))
        site.given[name] = itemsOf(own[name] + ',' + given[name] + ',' + options[name]).join(',');
    return site;
}

EbSettings SiteEasyBuild::all() const {
    EbSettings settings = own;
    settings.insert(given);
    return settings;
}

QStringList SiteEasyBuild::listOf(const QString& name) const {
    return itemsOf((*this)[name]);
}

void SiteEasyBuild::fillIn(HostSettings& host) const {
    const auto fill = [&](QString& setting, const QString& value) {
        setting = setting.isEmpty() ? value : setting;
    };
    fill(host.tree.buildFolder, (*this)["buildpath"]);
    fill(host.tree.moduleSyntax, (*this)["module-syntax"].toLower());
    if (static const QRegularExpression octal("^[0-7]{3}$"); (*this)["umask"].contains(octal))
        fill(host.tree.umask, (*this)["umask"]);
    if (host.scheduler.cores == 0)
        host.scheduler.cores = (*this)["parallel"].toInt();
    host.tree.moduleSuffix = all().value("suffix-modules-path", host.tree.moduleSuffix);
    host.tree.locksFolder = (*this)["locks-dir"];
    host.tree.sourceFolders += (*this)["sourcepath"].split(':', Qt::SkipEmptyParts);
    host.tree.sourceFolders.removeDuplicates();
}

HostSettings SiteEasyBuild::withTreeOfEb(HostSettings host) const {
    host.tree.prefix = own.value("installpath", defaults["installpath"]);
    const auto folder = [&](const QString& kind) {
        const QString below = own["subdir-" + kind];
        return own.value("installpath-" + kind,
                         below.isEmpty() ? below : host.tree.prefix + '/' + below);
    };
    host.tree.softwareFolder = folder("software");
    host.tree.moduleFolder = folder("modules");
    host.tree.group = own.value("group", host.tree.group);
    return host;
}

} // namespace cairn::easybuild
