#include "core/spack/build/locations.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/fixes.h"
#include "core/spack/build/graph_file.h"
#include "core/spack/build/install_settings.h"
#include "core/spack/spec/target.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QRegularExpression>

#include <ranges>

namespace cairn::spack {
namespace {

bool liesIn(const QString& path, const QString& folder) {
    return QString(QDir::cleanPath(path) + '/').startsWith(QDir::cleanPath(folder) + '/');
}

/// A padded store keeps its database at the end of the padding.
bool isStoreAt(const Store& store, const QString& root) {
    return store.kind == Store::Kind::Spack &&
           (store.location == root || store.location.startsWith(root + "/__spack"));
}

/// Spack never gets a folder in which Cairn's own builder has installed, or may install.
QString storeFor(const HostSettings& host, const Stores& stores) {
    const QString root = installRootOf(host);
    const auto isAtRoot = [&](const Store& store) { return isStoreAt(store, root); };
    const bool isFree =
        !host.tree.softwareFolder.isEmpty() && !findBy(stores, &Store::kind, Store::Kind::Cairn);
    return isFree || std::ranges::any_of(stores, isAtRoot) ? root : host.tree.prefix + "/spack";
}

/// A stack file is known by its folder's name or its own, and specs by their first root.
QString environmentNameOf(const SolvedStack& stack) {
    static const QRegularExpression unsafe(R"(^\W|[^\w.+-])");
    const RecipeFile& target = stack.targets.first();
    const QFileInfo file(target.root + '/' + target.path);
    QString name = stack.graph.nodes[stack.graph.roots.first()].id;
    if (!target.isSpec && !isPackageFile(target))
        name = file.completeBaseName() == u"spack" ? file.dir().dirName() : file.completeBaseName();
    return name.isEmpty() ? "stack" : name.replace(unsafe, "_");
}

Problem unadoptedTree(const QString& root, const QString& used, const HostSettings& host) {
    return {.code = "unadopted-location",
            .message = compose("install_tree is %1, and the host has not adopted that folder. The "
                               "installs go to %2.",
                               root, used),
            .severity = Severity::Warning,
            .fixes = {settingFix("Install there", host, "software_root", root)}};
}

class Relocation {
public:
    Relocation(const SolvedStack& stack, const HostSettings& host, const HostSpack& spack)
        : m_name(environmentNameOf(stack)),
          m_site(stack.environment.site),
          m_given(m_site.installSettings()),
          m_host(host),
          m_spack(spack) {}

    Locations locations(const Stores& stores) {
        m_result = {.store = storeFor(m_host, stores),
                    .environment = m_host.tree.prefix + "/.cairn/environments/" + m_name,
                    .settings = m_given};
        placeStore();
        addUpstreams(stores);
        placeViews();
        placeModules();
        stopPushes();
        return m_result;
    }

private:
    void set(const QStringList& path, const QJsonValue& value) {
        setAt(m_result.settings, path, value);
    }

    void placeStore() {
        set({"config", "install_tree", "root"}, m_result.store);
        m_result.problems += unadoptedInstallTree(m_site, m_result.store, m_host);
        const QString own = m_spack.pathOf(m_spack.config["install_tree"]["root"]);
        if (!m_site.installTree && !own.isEmpty() && m_host.tree.softwareFolder.isEmpty() &&
            !liesIn(m_result.store, own)) {
            Problem problem = unadoptedTree(own, m_result.store, m_host);
            problem.message.prepend("For the host's Spack, ");
            m_result.problems.append(problem);
        }
    }

    /// Cairn counts the installs of every store below the prefix, so Spack has to see them too.
    void addUpstreams(const Stores& stores) {
        for (const auto& [index, store] : std::views::enumerate(stores)) {
            const bool isOwn = store.kind == Store::Kind::Cairn || store.kind == Store::Kind::Spack;
            if (!isOwn || m_result.isStore(store) || !store.fault.isEmpty())
                continue;
            set({"upstreams", compose("cairn-%1", index + 1), "install_tree"}, store.location);
            m_result.hasOtherStores = true;
        }
    }

    /// The host's settings have been made absolute, and their variables are not expanded.
    bool isAdopted(const QString& asked) const {
        const QString path =
            absolutePath(asked.startsWith('~') ? '.' + asked.sliced(1) : asked, m_spack.home);
        if (asked.startsWith('$'))
            return m_host.spack.adoptedFolders.contains(path);
        const auto holdsIt = [&](const QString& folder) { return liesIn(path, folder); };
        return holdsIt(m_host.tree.prefix) ||
               std::ranges::any_of(m_host.spack.adoptedFolders, holdsIt);
    }

    /// Returns `asked` if the host has adopted it, and otherwise a folder `below` the prefix.
    QString placeOf(const QString& section, const QString& asked, const QString& below) {
        const QString instead = m_host.tree.prefix + '/' + below;
        if (asked.isEmpty())
            return instead;
        if (isAdopted(asked))
            return asked;
        const auto isOfSection = [&](const InstallerSetting& one) {
            return one.setting.section(':', 0, 0) == section;
        };
        m_result.problems.append(
            {"unadopted-location",
             compose("%1: names %2, and the host has not adopted that folder. %3 takes its place.",
                     section, asked, instead),
             filtered(m_site.needsSpack, isOfSection).value(0).location,
             Severity::Warning,
             {settingFix("Adopt the folder", m_host, "spack_folders", asked)}});
        return instead;
    }

    void placeViews() {
        const QJsonValue given = m_given["view"];
        QJsonObject views = given.toObject();
        if (given.isString() || given.toBool())
            views["default"] = QJsonObject{{"root", given.toString()}};
        m_result.settings["view"] = views.isEmpty() ? QJsonValue(false) : views;
        for (const QString& name : views.keys()) {
            const QJsonValue view = views.value(name);
            if (view.isBool() && !view.toBool())
                continue;
            const QString asked = view.isString() ? view.toString() : view["root"].toString();
            set({"view", name, "root"},
                placeOf("view", asked, compose("views/%1/%2", m_name, name)));
        }
    }

    /// Spack's own scopes may enable modules too, and have roots of their own.
    void placeModules() {
        QStringList names = m_given["modules"].toObject().keys();
        names += mapped(m_spack.modules.keys, &YamlNode::text);
        names.append("default");
        names.removeDuplicates();
        names.removeAll("prefix_inspections");
        for (const QString& name : std::as_const(names)) {
            const QStringList enabled = kindsEnabledIn(name);
            for (const QString kind : {"tcl", "lmod"})
                placeModuleSet(name, kind, enabled.contains(kind));
        }
    }

    /// A stack that says nothing of modules gets Tcl modules, with the names of Cairn's own.
    QStringList kindsEnabledIn(const QString& name) const {
        const QJsonValue given = m_given["modules"][name]["enable"];
        if (given.isArray())
            return given.toVariant().toStringList();
        const QStringList own = m_spack.modules[name]["enable"].texts();
        const bool isUnspoken = own.isEmpty() && name == u"default" && !m_given.contains("modules");
        return isUnspoken ? QStringList{"tcl"} : own;
    }

    void placeModuleSet(const QString& name, const QString& kind, bool isEnabled) {
        const QJsonValue given = m_given["modules"][name];
        const YamlNode& own = m_spack.modules[name];
        const bool isOwnEnabled = own["enable"].texts().contains(kind);
        if (!isEnabled && !isOwnEnabled)
            return;
        QString asked = given["roots"][kind].toString();
        if (asked.isEmpty() && isOwnEnabled)
            asked = m_spack.pathOf(own["roots"][kind]);
        const QString root = placeOf("modules", isEnabled ? asked : QString(),
                                     compose("spack-modules/%1/%2", name, kind));
        set({"modules", name, "roots", kind}, root);
        if (!isEnabled)
            return;
        if (!given["enable"].isArray() && !isOwnEnabled) {
            set({"modules", name, "enable"}, QJsonArray{kind});
            set({"modules", name, kind, "projections", "all"}, "{name}/{version}");
        }
        m_result.moduleSets.append(
            {name, kind, root,
             given["arch_folder"].toBool(own["arch_folder"].toBool().value_or(true))});
    }

    /// Only the last job pushes, and only to the mirrors that the host names.
    void stopPushes() {
        const QJsonObject mirrors = m_given["mirrors"].toObject();
        QStringList names = mirrors.keys() + mapped(m_spack.mirrors.keys, &YamlNode::text);
        names.removeDuplicates();
        for (const QString& name : std::as_const(names)) {
            const QJsonValue given = mirrors.value(name);
            const YamlNode& own = m_spack.mirrors[name];
            if (!given["autopush"].toBool(own["autopush"].toBool().value_or(false)))
                continue;
            if (!given.isObject())
                set({"mirrors", name, "url"}, given.toString(urlOf(own)));
            set({"mirrors", name, "autopush"}, false);
            if (!m_host.spack.pushTo.contains(name))
                m_result.problems.append(unaskedPush(name));
        }
        for (const QString& name : m_host.spack.pushTo) {
            if (!names.contains(name))
                m_result.problems.append(
                    {"unused-setting",
                     compose("The host pushes to %1, and this stack has no such mirror.%2", name,
                             didYouMean(name, names)),
                     {},
                     Severity::Warning});
            else
                m_result.pushes.append(name);
        }
    }

    static QString urlOf(const YamlNode& mirror) {
        for (const YamlNode* place : {&mirror["url"], &mirror["fetch"], &mirror["fetch"]["url"]}) {
            if (place->isScalar())
                return place->text;
        }
        return {};
    }

    Problem unaskedPush(const QString& name) const {
        const BuildCache* cache = findBy(m_site.buildCaches, &BuildCache::name, name);
        return {"unadopted-location",
                compose("The mirror %1 has autopush, and the host is not set to push there. "
                        "Nothing is pushed to it.",
                        name),
                cache ? cache->location : Location(),
                Severity::Warning,
                {settingFix("Push there", m_host, "push_to", name)}};
    }

    const QString m_name;
    const Site& m_site;
    const QJsonObject m_given;
    const HostSettings& m_host;
    const HostSpack& m_spack;
    Locations m_result;
};

} // namespace

Locations Locations::of(const SolvedStack& stack, const HostSettings& host, const HostSpack& spack,
                        const Stores& stores) {
    return Relocation(stack, host, spack).locations(stores);
}

bool Locations::isStore(const Store& other) const {
    return isStoreAt(other, store);
}

/// Lmod's tree has one folder for a whole family of CPUs.
QString Locations::usage(const Platform& platform) const {
    if (moduleSets.isEmpty())
        return shellQuoted(environment + "/spack") + " find";
    const ModuleSet& set = moduleSets.first();
    const bool isLmod = set.kind == u"lmod";
    QString folder = set.root;
    if (set.hasArchFolders)
        folder += compose("/linux-%1-%2", platform.os,
                          isLmod ? Target::named(platform.target).family() : platform.target);
    return "module use " + shellQuoted(isLmod ? folder + "/Core" : folder);
}

Problems unadoptedInstallTree(const Site& site, const QString& used, const HostSettings& host) {
    if (!site.installTree || QDir::cleanPath(site.installTree->root) == QDir::cleanPath(used))
        return {};
    Problem problem = unadoptedTree(site.installTree->root, used, host);
    problem.location = site.installTree->location;
    if (site.installTree->root == host.tree.softwareFolder) {
        problem.message = compose("install_tree is %1, which has installs of Cairn's own builder. "
                                  "A store has one writer, so Spack installs in %2.",
                                  site.installTree->root, used);
        problem.fixes.clear();
    }
    return {problem};
}

} // namespace cairn::spack
