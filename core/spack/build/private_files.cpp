#include "core/spack/build/private_files.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/spack/build/graph_file.h"
#include "core/spack/build/install_settings.h"

#include <QRegularExpression>

namespace cairn::spack {
namespace {

/// Returns one change of `env_vars` as a line of Bash.
QString changeInBash(const QString& command, const QString& name, const QString& value) {
    static const QHash<QString, const char*> patterns{
        {"set", "export %1=%2\n"},
        {"prepend_path", "export %1=%2\"${%1:+:$%1}\"\n"},
        {"append_path", "export %1=\"${%1:+$%1:}\"%2\n"},
        {"remove_path", "%1=:$%1:; %1=${%1//:%2:/:}; %1=${%1#:}; %1=${%1%:}\n"}};
    static const QRegularExpression identifier(R"(^[A-Za-z_]\w*\z)");
    // A shell cannot have any other variable, so Spack cannot set one either.
    if (!name.contains(identifier))
        return {};
    if (command == u"unset")
        return "unset " + name + '\n';
    return compose(patterns[command], name, '\'' + QString(value).replace('\'', R"('\'')") + '\'');
}

QByteArray variablesInBash(const ConfigNode& section) {
    QString script;
    for (const ConfigNode& command : section.items) {
        for (const ConfigNode& item : command.items)
            script +=
                changeInBash(command.key, command.isMapping() ? item.key : item.text, item.text);
    }
    return script.toUtf8();
}

/// Returns `packages:` with the attributes of those packages whose attributes have a password.
QJsonObject attributesWithPasswords(const SolvedGraph& graph, QStringList& secrets) {
    QJsonObject packages;
    for (const SolvedNode& node : graph.nodes) {
        const QJsonObject attributes = packageAttributesOf(node);
        if (attributesWithoutPasswords(attributes, secrets) != attributes)
            packages[node.name] = QJsonObject{{"package_attributes:", attributes}};
    }
    return packages;
}

} // namespace

Files privateFiles(const SolvedStack& stack, const QJsonObject& settings) {
    Files files;
    if (const ConfigNode& section = stack.environment.site.settings["env_vars"]; !section.isEmpty())
        files["variables.sh"] = variablesInBash(section);
    QStringList secrets;
    const QJsonObject packages = attributesWithPasswords(stack.graph, secrets);
    if (withoutPasswords(settings, secrets) == settings && packages.isEmpty())
        return files;
    files["mirrors.yaml"] = scopeFile("mirrors", settings["mirrors"].toObject());
    files["packages.yaml"] = scopeFile("packages", packages);
    files["secrets.json"] = jsonLine({{"secrets", jsonArray(secrets)}});
    if (const QJsonValue method = settings["config"]["url_fetch_method"]; method.isString())
        files["config.yaml"] = scopeFile("config", QJsonObject{{"url_fetch_method", method}});
    return files;
}

QString lineForVariables(const Site& site) {
    return site.settings["env_vars"].isEmpty() ? "" : "source ../../spack/private/variables.sh\n";
}

/// JSON is YAML too.
QByteArray scopeFile(const QString& section, const QJsonValue& value) {
    return QJsonDocument(QJsonObject{{section, value}}).toJson();
}

} // namespace cairn::spack
