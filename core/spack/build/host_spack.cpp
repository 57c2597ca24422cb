#include "core/spack/build/host_spack.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/fixes.h"

#include <QJsonObject>
#include <QVersionNumber>

namespace cairn::spack {
namespace {

YamlNode sectionIn(const QJsonObject& answer, const char* name) {
    const auto file = YamlFile::parse(name, answer[name].toString().toUtf8());
    return file ? file->root[name] : YamlNode();
}

Problem absenceOfSpack(const HostSettings& host, const Tool* managed) {
    const QString& command = host.spack.command;
    if (command == u"none")
        return {.code = "no-spack",
                .message = "The host is set to do without Spack.",
                .fixes = {settingFix("Use Spack where it is needed", host, "spack", {})}};
    if (command.isEmpty() || command == u"managed")
        return {.code = "no-spack",
                .message = "The host has no Spack. Cairn can get Spack and send it there. If the "
                           "site has its own, put that on PATH in a set-up line.",
                .fixes = {toolFix("Get Spack", "spack")}};
    return {.code = "missing-tool",
            .message = compose("The host lacks %1. Correct the setting spack, or put the program "
                               "on PATH with a set-up line.",
                               command),
            .fixes = {managed ? settingFix("Use Cairn's Spack", host, "spack", "managed")
                              : toolFix("Get Spack", "spack")}};
}

std::optional<Problem> faultOf(const Tool& tool, const QString& complaint,
                               const HostSettings& host) {
    const QVersionNumber version = QVersionNumber::fromString(tool.version);
    QList<Fix> fixes;
    if (!tool.isManaged())
        fixes = {settingFix("Use Cairn's Spack", host, "spack", "managed")};
    if (!version.isNull() && version.majorVersion() < 1)
        return Problem{.code = "old-spack",
                       .message = compose("The host has %1. Cairn works with Spack 1.0 and later.",
                                          tool.toText()),
                       .fixes = fixes};
    if (complaint.isEmpty())
        return std::nullopt;
    return Problem{.code = "no-spack",
                   .message = "Spack fails on the host. It says: " + complaint,
                   .fixes = fixes};
}

} // namespace

Result<HostSpack> HostSpack::on(const HostSettings& host, const HostFacts& facts,
                                HostAgent& agent) {
    const QString& setting = host.spack.command;
    const QList<Tool>& tools = facts.ofEcosystems.get<QList<Tool>>();
    const Tool* managed = findBy(tools, &Tool::name, u"spack");
    HostSpack spack{{"spack", "Spack"}, setting.isEmpty() ? "spack" : setting};
    QJsonObject answer;
    if (setting != u"none" && setting != u"managed")
        answer = CAIRN_TRY(agent.ask("spack_facts", {{"command", spack.command}}));
    spack.tool.version = answer.value("version").toString();

    if (answer.isEmpty() && managed && (setting.isEmpty() || setting == u"managed")) {
        const QString folder = CAIRN_TRY(placeTool(agent, *managed));
        answer = CAIRN_TRY(agent.ask("spack_facts", {{"command", managed->commandIn(folder)}}));
        spack.tool = *managed;
        spack.command = managed->commandIn(Tool::folderIn(host.tree.prefix));
    }
    spack.isAbsent = answer.isEmpty();
    spack.fault = spack.isAbsent ? absenceOfSpack(host, managed)
                                 : faultOf(spack.tool, answer["fault"].toString(), host);
    spack.config = sectionIn(answer, "config");
    spack.mirrors = sectionIn(answer, "mirrors");
    spack.modules = sectionIn(answer, "modules");
    spack.home = facts.home;
    spack.folder = answer["folder"].toString();
    return spack;
}

QString HostSpack::pathOf(const YamlNode& setting) const {
    QString path = setting.text;
    if (!tool.isManaged() && path.startsWith(u"$spack/"))
        path = folder + path.sliced(path.indexOf('/'));
    return path.startsWith('/') && !path.contains('$') ? path : QString();
}

} // namespace cairn::spack
