#include "core/workspace/queries/hosts.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/easybuild.h"
#include "core/host/easybuild.h"
#include "core/workspace/queries/tools.h"

#include <QRegularExpression>
#include <QStandardPaths>

namespace cairn {

Result<HostSettings> hostNamed(const Configuration& configuration, const QString& name) {
    if (const HostSettings* host = findBy(configuration.hosts(), &HostSettings::name, name))
        return *host;
    if (name.startsWith(u"ssh://") && name != u"ssh://") {
        HostSettings host{.name = name};
        CAIRN_TRY(
            findBy(HostField::all(), &HostField::key, "ssh")->set(host, {name.section("//", 1)}));
        return host;
    }
    const QStringList names = mapped(configuration.hosts(), &HostSettings::name);
    return failure("unknown-host",
                   compose("There is no host named %1.%2", name, didYouMean(name, names)));
}

std::shared_ptr<Host> openHost(const Snapshot& snapshot, HostSettings settings,
                               const QStringList& sourcesHere, const QString& askpass) {
    const HostSettings here{.prefix = cacheFolder(),
                            .sourceFolders = sourcesHere +
                                             QStringList{installedPath("share/cairn/demo/sources")},
                            .eb = "none"};
    // Compute nodes may not see the admin's own folders, so with Slurm sources are copied as well.
    if (settings.isHere() && !settings.usesSlurm())
        settings.sourceFolders =
            here.sourceFolders + settings.sourceFolders + QStringList{here.prefix + "/sources"};
    return std::make_shared<Host>(
        settings, Connection::to(settings, snapshot.python(), askpass),
        std::make_shared<Host>(here, Connection::to(here, snapshot.python(), {})), managedTools());
}

Result<SiteEasyBuild> easyBuildHere(const Snapshot& snapshot, const HostSettings& local) {
    const QList<Tool> tools = managedTools();
    const SiteEasyBuild declared = SiteEasyBuild::declaredIn(local);
    const bool mayHaveEb = !tools.isEmpty() || local.eb != u"eb" || !local.setUp.isEmpty() ||
                           !local.isHere() || !QStandardPaths::findExecutable(local.eb).isEmpty();
    if (!mayHaveEb && declared["external-modules-metadata"].isEmpty())
        return declared;
    Agent agent(Connection::to(local, snapshot.python(), {}));
    return askAboutEb(agent, local, tools, false);
}

Result<HostSettings> adoptTreeOfEb(Host& host, const HostSettings& stored) {
    const SiteEasyBuild site = CAIRN_TRY(host.profile(true)).facts.easybuild;
    if (!site.present)
        return failure("no-eb", site.fault.isEmpty()
                                    ? "The host has no eb. Load it in a set-up line."
                                    : "The host's eb fails: " + site.fault);
    return site.withTreeOfEb(stored);
}

Result<QList<InstalledModule>> compareInstalled(Host& host, const Snapshot& snapshot) {
    const Catalog& catalog = snapshot.catalog();
    const auto has = [&](const RecipeFile& file, const QByteArray& id) {
        if (catalog.contentId(file) == id)
            return true;
        // eb is sent a recipe without its byte order mark, and keeps that.
        const QByteArray bytes = catalog.read(file).value_or("");
        return catalog.withDraft(file, bytes.mid(byteOrderMarkSize(bytes)))->contentId(file) == id;
    };
    QList<InstalledModule> modules = CAIRN_TRY(listInstalled(host));
    for (InstalledModule& module : modules) {
        for (const auto& [name, id] : module.archived.asKeyValueRange()) {
            QList<RecipeFile> files = catalog.filesNamed(name);
            // Of a recipe, only the first counts. Other software may have a patch of this name.
            if (!files.isEmpty() && snapshot.isRecipe(files.first()))
                files.resize(1);
            if (!files.isEmpty() &&
                std::ranges::none_of(files, [&](const RecipeFile& file) { return has(file, id); }))
                module.changed.append(name);
        }
    }
    return modules;
}

Result<HostReport> testHost(Host& host) {
    HostReport report = CAIRN_TRY(inspectHost(host));
    const HostProfile profile = CAIRN_TRY(host.profile());
    const SiteEasyBuild& site = profile.facts.easybuild;
    const QString command = site.tool.isManaged() ? "managed" : profile.settings.eb;
    report.findings.push_back({"eb", site.present ? command : "none"});
    if (!site.tool.version.isEmpty())
        report.findings.push_back({"EasyBuild", site.tool.version});
    report.findings += describeEbSettings(site);
    report.problems += faultsOfEb(site, profile.settings);
    return report;
}

Result<Configuration> withChange(const Configuration& configuration, const SettingChange& change,
                                 const QString& answer) {
    HostSettings host = CAIRN_TRY(hostNamed(configuration, change.host));
    const HostField* field = findBy(HostField::all(), &HostField::key, change.key);
    const QString value = change.question.isEmpty() ? change.value : answer.trimmed();
    // The items of a list whose pattern allows no separator may be typed on one line.
    static const QRegularExpression separator(R"([\s,;]+)");
    const Result<> whole = field->add(host, {value});
    if (!whole)
        CAIRN_TRY(field->isList() ? field->add(host, value.split(separator)) : whole);
    return configuration.withHost(host);
}

} // namespace cairn
