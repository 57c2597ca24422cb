#include "core/model/site_easybuild.h"

#include "core/base/lists.h"
#include "core/model/host_settings.h"

#include <QRegularExpression>

namespace cairn {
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
    SiteEasyBuild site{.given = normalised(pairsOf(host.ebSettings)),
                       .variables = pairsOf(host.recipeVariables)};
    const EbSettings named{{"optarch", host.optarch},
                           {"cuda-compute-capabilities", host.cudaCapabilities.join(',')},
                           {"accept-eula-for", host.acceptedEulas.join(',')}};
    for (const auto& [name, value] : named.asKeyValueRange()) {
        if (!value.isEmpty())
            site.given[name] = value;
    }
    for (const QString& line : host.toolchains)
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
    fill(host.buildFolder, (*this)["buildpath"]);
    fill(host.moduleSyntax, (*this)["module-syntax"].toLower());
    if (static const QRegularExpression octal("^[0-7]{3}$"); (*this)["umask"].contains(octal))
        fill(host.umask, (*this)["umask"]);
    if (host.cores == 0)
        host.cores = (*this)["parallel"].toInt();
    host.moduleSuffix = all().value("suffix-modules-path", host.moduleSuffix);
    host.ebLocksFolder = (*this)["locks-dir"];
    host.sourceFolders += (*this)["sourcepath"].split(':', Qt::SkipEmptyParts);
    host.sourceFolders.removeDuplicates();
}

HostSettings SiteEasyBuild::withTreeOfEb(HostSettings host) const {
    host.prefix = own.value("installpath", defaults["installpath"]);
    const auto folder = [&](const QString& kind) {
        const QString below = own["subdir-" + kind];
        return own.value("installpath-" + kind,
                         below.isEmpty() ? below : host.prefix + '/' + below);
    };
    host.softwareFolder = folder("software");
    host.moduleFolder = folder("modules");
    host.group = own.value("group", host.group);
    return host;
}

} // namespace cairn
