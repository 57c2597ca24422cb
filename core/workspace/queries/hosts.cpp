#include "core/workspace/queries/hosts.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/easybuild.h"
#include "core/easybuild/site/probe.h"
#include "core/model/scheduler.h"
#include "core/spack/build/host_spack.h"
#include "core/spack/package/host_tooling.h"
#include "core/workspace/queries/editing.h"
#include "core/workspace/queries/tools.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace cairn {
namespace {

Result<QList<HostSoftware>> detect(Host& host, const QStringList& names,
                                   const QJsonValue& programs) {
    const QJsonObject answer = CAIRN_TRY(
        host.agent().ask("detect", {{"names", jsonArray(names)}, {"programs", programs}}));
    QList<HostSoftware> found;
    for (const QString& name : names) {
        found += mapped(answer[name].toArray(), [&](const QJsonValue& one) {
            return HostSoftware{name, one["version"].toString(), one["prefix"].toString()};
        });
    }
    return found;
}

} // namespace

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
    const HostSettings here{
        .tree = {.prefix = cacheFolder(),
                 .sourceFolders =
                     sourcesHere + QStringList{installedPath("share/cairn/demo/sources")}},
        .easybuild = {.command = "none"}};
    // Compute nodes may not see the admin's own folders, so sources are copied for them as well.
    if (jobsRunHere(settings))
        settings.tree.sourceFolders = here.tree.sourceFolders + settings.tree.sourceFolders +
                                      QStringList{here.tree.downloadRoot()};
    const std::shared_ptr<Reader>& reader = snapshot.reader();
    const std::shared_ptr<Cache> cache(reader, &reader->cache());
    const auto resolvers = mapped(snapshot.ecosystems().all(), &Ecosystem::resolver);
    const auto local = std::make_shared<Host>(here, Connection::to(here, reader->python(), {}),
                                              HostSupport{.cache = cache});
    return std::make_shared<Host>(settings, Connection::to(settings, reader->python(), askpass),
                                  HostSupport{resolvers, managedTools(), cache}, local);
}

Result<HostFacts> factsHere(const Snapshot& snapshot, const HostSettings& local) {
    const QList<Tool> tools = managedTools();
    const QString& command = local.easybuild.command;
    auto site = easybuild::SiteEasyBuild::declaredIn(local);
    const bool mayHaveEb = !tools.isEmpty() || command != u"eb" ||
                           !local.transport.setUp.isEmpty() || !local.isHere() ||
                           !QStandardPaths::findExecutable(command).isEmpty();
    if (mayHaveEb || !site["external-modules-metadata"].isEmpty()) {
        Agent agent(Connection::to(local, snapshot.reader()->python(), {}));
        site =
            CAIRN_TRY(easybuild::askAboutEb({agent, {}, tools}, snapshot.reader()->cache(), local));
    }
    HostFacts facts = snapshot.facts();
    facts.ofEcosystems.set(site);
    return facts;
}

bool hostChangesGraphs(const HostFacts& facts) {
    const auto& site = easybuild::siteOf(facts);
    return site.present && !site["hooks"].isEmpty();
}

Result<QSet<QString>> installedModules(Host& host) {
    QSet<QString> names;
    for (const InstalledModule& install : CAIRN_TRY(listInstalled(host))) {
        if (install.inTrash)
            continue;
        names.insert(install.module);
        const QString software = install.module.section('/', -2, -2);
        for (const QString& archived : install.archived.keys()) {
            if (const auto module = easybuild::flatModuleOf(software, archived))
                names.insert(*module);
        }
    }
    return names;
}

HostSettings withPrefix(HostSettings settings, const QString& prefix) {
    const QString wanted = settings.transport.ssh.isEmpty() ? absolutePath(prefix) : prefix;
    const QString own = std::exchange(settings.tree.prefix, wanted);
    if (own.isEmpty() || own == Configuration::usualPrefix() ||
        QDir::cleanPath(own) == QDir::cleanPath(wanted))
        return settings;
    settings.tree.softwareFolder.clear();
    settings.tree.moduleFolder.clear();
    settings.spack.adoptedFolders.clear();
    settings.spack.pushTo.clear();
    return settings;
}

Result<TreeOfEb> treeOfEb(Host& host) {
    const auto site = easybuild::siteOf(CAIRN_TRY(host.profile(true)).facts);
    if (!site.present)
        return failure("no-eb", site.fault.isEmpty()
                                    ? "The host has no eb. Load it in a set-up line."
                                    : "The host's eb fails: " + site.fault);
    const HostSettings adopted = site.withTreeOfEb(host.configured());
    Settings settings;
    for (const char* key : {"prefix", "software_root", "module_root", "group"})
        settings[key] = findBy(HostField::all(), &HostField::key, key)->valueIn(adopted).value(0);
    return TreeOfEb{settings, compose("Software goes to %1, and modules go to %2.",
                                      adopted.tree.softwareRoot(), adopted.tree.moduleRoot())};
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

Result<QList<HostSoftware>> findOnHost(Host& host, const Snapshot& snapshot,
                                       const RecipeFile& recipe) {
    const Recipe wanted = CAIRN_TRY(snapshot.describe(recipe, RecipeFormat::Detail::Summary));
    return detect(host, {wanted.name}, jsonArray(wanted.programs));
}

Result<QList<HostSoftware>> lookUpOnHost(Host& host, const QStringList& names) {
    return detect(host, names, QJsonValue());
}

QString describeCopies(const QString& software, const QList<HostSoftware>& found,
                       const QString& host) {
    QStringList copies;
    for (const HostSoftware& copy : found) {
        if (copy.name == software)
            copies.append(copy.toValue().trimmed());
    }
    return copies.isEmpty() ? compose("Cairn does not find %1 on %2.", software, host)
                            : compose("%1 has %2 %3.", host, software, copies.join(", and "));
}

Result<bool> externalNeedsPlace(const Snapshot& snapshot, const Selection& selection) {
    const auto changeTo = [&](const HostSoftware& copy) {
        return changeFor(snapshot, selection, externalKey, copy.toValue());
    };
    const Change one = CAIRN_TRY(changeTo({{}, "1", "/one"}));
    const Change other = CAIRN_TRY(changeTo({{}, "2", "/other"}));
    return one.edits != other.edits;
}

QList<HostSoftware> compilersIn(const HostFacts& facts) {
    return mapped(facts.ofEcosystems.get<spack::SpackHost>().tooling.externals,
                  [](const spack::HostTooling::Found& found) {
                      return HostSoftware{found.spec.name, found.spec.versions.text(),
                                          found.prefix};
                  });
}

Result<HostReport> testHost(Host& host) {
    HostReport report = CAIRN_TRY(inspectHost(host));
    const HostProfile profile = CAIRN_TRY(host.profile());
    const auto& site = easybuild::siteOf(profile.facts);
    const QString command = site.tool.isManaged() ? "managed" : profile.settings.easybuild.command;
    report.findings.push_back({"eb", site.present ? command : "none"});
    if (!site.tool.version.isEmpty())
        report.findings.push_back({"EasyBuild", site.tool.version});
    report.findings += describeEbSettings(site);
    const auto spack =
        CAIRN_TRY(spack::HostSpack::on(profile.settings, profile.facts, host.agent()));
    const QString ofSpack = spack.tool.isManaged() ? "managed" : spack.command;
    report.findings.push_back({"spack", spack.isAbsent ? "none" : ofSpack});
    if (!spack.tool.version.isEmpty())
        report.findings.push_back({"Spack", spack.tool.version});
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
