#include "core/yaml/host_section.h"

#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/yaml/configuration.h"
#include "core/yaml/yaml_section.h"

#include <QFileInfo>

namespace cairn {
namespace {

Result<HostSettings> readHost(const YamlFile& file, const QString& name) {
    const YamlNode& node = file.root["hosts"][name];
    const auto section =
        CAIRN_TRY(YamlSection::open(file, node, mapped(HostField::all(), &HostField::key)));
    HostSettings host;
    host.name = name;
    for (const HostField& field : HostField::all()) {
        const QStringList value =
            field.isFlag() ? QStringList{CAIRN_TRY(section.flag(field.key)) ? "true" : ""}
                           : CAIRN_TRY(section.texts(field.key));
        if (const auto set = field.set(host, value); !set)
            return failure(set.error().code, set.error().message, file.locate(node[field.key]));
    }
    if (name == u"local" && !host.transport.ssh.isEmpty())
        return failure("bad-setting", "local is this machine. Give an SSH host another name.",
                       file.locate(node["ssh"]));
    // Another machine's paths count from the home folder there.
    if (host.isHere()) {
        host.mapPaths(
            [&](const QString& path) { return absolutePath(path, QFileInfo(file.name).path()); });
        if (host.tree.prefix.isEmpty())
            host.tree.prefix = Configuration::usualPrefix();
    }
    return host;
}

} // namespace

Result<QList<HostSettings>> readHosts(const YamlFile& file) {
    const YamlNode& node = file.root["hosts"];
    if (!node.isMapping() && !node.isNull())
        return failure("bad-setting", "hosts must hold names, each with its settings.",
                       file.locate(node));
    QList<HostSettings> hosts{CAIRN_TRY(readHost(file, "local"))};
    for (const YamlNode& key : node.keys) {
        if (!isPlainWord(key.text))
            return failure(
                "bad-setting",
                compose("A host cannot be named '%1'. Use letters, digits and dashes.", key.text),
                file.locate(key));
        if (key.text != u"local")
            hosts.append(CAIRN_TRY(readHost(file, key.text)));
    }
    return hosts;
}

} // namespace cairn
