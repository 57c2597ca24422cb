#include "core/spack/config/site.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/config/package_settings.h"
#include "core/spack/config/settings_table.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace cairn::spack {
namespace {

constexpr int mostCopies = 4;

/// The address of a mirror for "fetch" or "push".
ConfigNode mirrorAddress(const ConfigNode& mirror, const char* direction) {
    const ConfigNode& own = mirror[direction];
    for (const ConfigNode* address : {&own["url"], &own, &mirror["url"], &mirror}) {
        if (address->isScalar())
            return *address;
    }
    return {};
}

/// Reads all sections but `packages:` and `compilers:`.
class SiteReader {
public:
    SiteReader(Site& site, const HostContext& host)
        : m_site(site), m_host(host), m_settings(site.settings) {}

    void read() {
        const ConfigNode& concretizer = m_settings["concretizer"];
        m_site.allowsDeprecated = m_settings["config"]["deprecated"].toBool() == true;
        readConcretizer(concretizer);
        readDuplicates(concretizer["duplicates"]);
        readReuse(concretizer["reuse"]);
        m_site.installTree = treeIn(m_settings["config"]["install_tree"]["root"], {});
        for (const ConfigNode& upstream : m_settings["upstreams"].items) {
            if (const auto tree = treeIn(upstream["install_tree"], upstream.key))
                m_site.upstreams.append(*tree);
        }
        for (const ConfigNode& mirror : m_settings["mirrors"].items)
            readMirror(mirror);
        findUnhonoured(m_settings, {});
    }

private:
    void readConcretizer(const ConfigNode& section) {
        const ConfigNode& mixing = section["compiler_mixing"];
        m_site.compilerMixing = {mixing.isNull() || mixing.toBool() == true,
                                 mapped(mixing.items, &ConfigNode::text), mixing.keyLocation()};
        m_site.targetPolicy = {section["targets"]["granularity"].text == u"generic",
                               section["targets"]["host_compatible"].toBool() != false};
        for (const ConfigNode& system : section["os_compatible"].items)
            m_site.compatibleSystems[system.key] = system.texts();
        m_site.ignoresLock = section["force"].toBool() == true;
    }

    void readDuplicates(const ConfigNode& duplicates) {
        const QString strategy = duplicates["strategy"].text;
        if (strategy == u"none")
            return;
        if (strategy == u"full")
            m_site.problems.append({"unused-setting",
                                    "Cairn solves as with the strategy minimal, so only a build "
                                    "tool can be in a graph twice.",
                                    duplicates["strategy"].location(), Severity::Warning});
        for (const ConfigNode& limit : duplicates["max_dupes"].items) {
            m_site.copies[limit.key] = std::clamp(limit.text.toInt(), 1, mostCopies);
            if (limit.text.toInt() > mostCopies)
                m_site.problems.append(
                    {"unused-setting",
                     compose("Cairn puts at most %1 nodes of one tool in a graph.", mostCopies),
                     limit.location(), Severity::Warning});
        }
    }

    void readReuse(const ConfigNode& setting) {
        Reuse& reuse = m_site.reuse;
        reuse.location = setting.keyLocation();
        reuse.dependencies = setting.toBool() != false;
        reuse.roots = reuse.dependencies && setting.text != u"dependencies" &&
                      setting["roots"].toBool() != false;
        if (setting["from"].isNull()) {
            for (ReuseSource& source : reuse.from)
                source = filteredAs(source, setting, setting);
            return;
        }
        reuse.from.clear();
        static const QStringList types{"local", "buildcache", "external", "environment"};
        for (const ConfigNode& item : setting["from"].items) {
            const qsizetype type = types.indexOf(item["type"].text);
            if (type < 0)
                m_site.problems.append({"bad-setting", "This needs a type.", item.location()});
            else
                reuse.from.append(
                    filteredAs({static_cast<ReuseSource::Type>(type), environmentIn(item["path"])},
                               item, setting));
        }
    }

    /// A source's own `include` and `exclude` each take the place of the common one.
    ReuseSource filteredAs(ReuseSource source, const ConfigNode& own, const ConfigNode& common) {
        source.include = specsIn((own["include"].isNull() ? common : own)["include"]);
        source.exclude = specsIn((own["exclude"].isNull() ? common : own)["exclude"]);
        source.location = own.location();
        return source;
    }

    /// An environment is named by its folder, or by its name in Spack's folder of environments.
    QString environmentIn(const ConfigNode& path) const {
        if (path.isNull())
            return {};
        if (const QString folder = m_host.pathIn(path);
            QFileInfo(folder).isDir() || m_host.expanded(path).contains('/'))
            return folder;
        ConfigNode root = m_settings["config"]["environments_root"];
        if (root.isNull())
            root.text = "$spack/var/spack/environments";
        return m_host.pathIn(root) + '/' + path.text;
    }

    QList<SharedSpec> specsIn(const ConfigNode& list) {
        QList<SharedSpec> specs;
        for (const ConfigNode& item : list.items) {
            if (const Result<SharedSpec> spec = m_site.toolchains.specIn(item))
                specs.append(*spec);
            else if (!m_site.problems.contains(spec.error()))
                m_site.problems.append(spec.error());
        }
        return specs;
    }

    /// A folder cannot be found if it still starts with a variable, or has one of Spack's own.
    bool isUsable(const ConfigNode& place) {
        static const QRegularExpression variable(R"(^\$[^/]*|\$\{?spack_\w+\}?)");
        const QString unset = variable.match(place.text).captured();
        if (unset.isEmpty() || isRemoteUrl(place.text))
            return place.isScalar();
        m_site.problems.append(
            {"unused-setting",
             compose("%1 is not set, so Cairn cannot use %2.%3", unset, place.text,
                     unset.contains(u"spack") ? " Cairn takes it from SPACK_ROOT." : ""),
             place.location(), Severity::Warning});
        return false;
    }

    std::optional<InstallTree> treeIn(const ConfigNode& root, const QString& name) {
        if (!isUsable(root))
            return std::nullopt;
        return InstallTree{name, root.text, root.location()};
    }

    void readMirror(const ConfigNode& mirror) {
        const ConfigNode address = mirrorAddress(mirror, "fetch");
        const ConfigNode push = mirrorAddress(mirror, "push");
        if (mirror.isMapping() && address.isNull() && push.isNull())
            m_site.problems.append(
                {"bad-setting", "A mirror needs url, fetch or push.", mirror.keyLocation()});
        if (!isUsable(address))
            return;
        const QString& url = address.text;
        const bool isForCurl =
            !isRemoteUrl(url) || url.startsWith(u"http") || url.startsWith(u"ftp");
        if (mirror["source"].toBool() != false && isForCurl)
            m_site.mirrors.append(url);
        else if (mirror["source"].toBool() != false && !url.startsWith(u"oci"))
            m_site.needsSpack.append({"mirrors:" + mirror.key, mirror.keyLocation()});
        if (mirror["binary"].toBool() == false)
            return;
        const auto filter = [&](const char* key) {
            return specsIn(mirror["fetch"][key].isNull() ? mirror[key] : mirror["fetch"][key]);
        };
        m_site.buildCaches.append({mirror.key, url, push.text, mirror["signed"].toBool() != false,
                                   mirror["autopush"].toBool() == true, mirror.keyLocation(),
                                   filter("include_binary"), filter("exclude_binary")});
    }

    /// Finds the settings that only Spack can honour, and those that nothing here can.
    void findUnhonoured(const ConfigNode& mapping, const SettingPath& parent) {
        using enum SettingRow::Treatment;
        for (const ConfigNode& value : mapping.items) {
            const SettingPath path = parent / value.key;
            const SettingRow* row = path.row();
            if (!row || !value.origin)
                continue;
            if (row->treatment == Delegated && row->departsFromDefault(value))
                m_site.needsSpack.append({path.text(), value.keyLocation(), row->severity});
            else if (row->treatment == Refused && row->departsFromDefault(value))
                m_site.problems.append({"unsupported",
                                        compose("Cairn cannot obey %1. %2", path.text(), row->why),
                                        value.keyLocation()});
            else if (value.isMapping() && row->treatment <= Honoured && !row->takes("any"))
                findUnhonoured(value, path);
        }
    }

    Site& m_site;
    const HostContext& m_host;
    const ConfigNode m_settings;
};

} // namespace

Site Site::of(const ConfigNode& merged, const HostContext& host) {
    Site site{.settings = withFinalValues(merged, host)};
    site.toolchains = Toolchains(site.settings["toolchains"], site.problems);
    readPackageSettings(site);
    convertOldCompilers(site, host.loader().context().host);
    SiteReader(site, host).read();
    return site;
}

QJsonObject Site::installSettings() const {
    QJsonObject sections;
    for (const char* name :
         {"bootstrap", "config", "env_vars", "mirrors", "modules", "upstreams", "view"}) {
        if (!settings[name].isNull())
            sections[name] = settings[name].toJson();
    }
    QJsonObject repos;
    for (const ConfigNode& repo : settings["repos"].items) {
        if (repo.origin && !repo.isNull())
            repos[repo.key] = repo.toJson();
    }
    if (!repos.isEmpty())
        sections["repos"] = repos;
    QJsonObject ofPackages;
    for (const ConfigNode& entry : settings["packages"].items) {
        QJsonObject kept;
        for (const char* key : {"permissions", "package_attributes"}) {
            if (!entry[key].isNull())
                kept[key] = entry[key].toJson();
        }
        if (!kept.isEmpty())
            ofPackages[entry.key] = kept;
    }
    if (!ofPackages.isEmpty())
        sections["packages"] = ofPackages;
    return sections;
}

QByteArray Site::toYaml(const QJsonObject& sections, int indent) const {
    return blockYaml(sections, settings, indent);
}

Access Site::permissionsOf(const QString& name) const {
    Access access = (*this)[name].permissions;
    for (const auto member : {&Access::read, &Access::write, &Access::group}) {
        if ((access.*member).isEmpty())
            access.*member = (*this)["all"].permissions.*member;
    }
    return access;
}

const PackageSettings& Site::operator[](const QString& name) const {
    static const PackageSettings none;
    const auto found = packages.constFind(name);
    return found == packages.constEnd() ? none : *found;
}

} // namespace cairn::spack
