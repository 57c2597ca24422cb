#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/scheduler.h"

namespace cairn::cli {
namespace {

Result<HostSettings> withSettings(HostSettings host, const QStringList& settings) {
    QMap<QString, QStringList> values;
    for (const QString& setting : settings) {
        if (!setting.contains('='))
            return failure("usage", compose("'%1' is not KEY=VALUE.", setting));
        values[setting.section('=', 0, 0)].append(setting.section('=', 1));
    }
    for (const auto& [key, value] : values.asKeyValueRange()) {
        const bool isAdded = key.endsWith('+');
        const HostField* field =
            findBy(HostField::all(), &HostField::key, isAdded ? key.chopped(1) : key);
        if (!field)
            return failure("unknown-setting",
                           compose("There is no setting %1.%2", key,
                                   didYouMean(key, mapped(HostField::all(), &HostField::key))));
        CAIRN_TRY(isAdded ? field->add(host, value) : field->set(host, value));
    }
    if (host.isHere())
        host.mapPaths([](const QString& path) { return absolutePath(path); });
    return host;
}

/// Changes only these settings, of the host as it is stored at this moment.
Result<Configuration> storeSettings(const QString& name, const QStringList& settings) {
    return Configuration::update([&](const Configuration& now) -> Result<Configuration> {
        const HostSettings before = hostNamed(now, name).value_or(HostSettings{.name = name});
        return now.withHost(CAIRN_TRY(withSettings(before, settings)));
    });
}

} // namespace

Result<QList<std::shared_ptr<Host>>> openHosts(const Arguments& arguments,
                                               const Snapshot& snapshot) {
    const Configuration configuration = CAIRN_TRY(Configuration::load());
    const QStringList given =
        mapped(arguments.sourceFolders, [](const QString& f) { return absolutePath(f); });
    QStringList names = arguments.hosts;
    if (names.isEmpty())
        names.append("local");
    QList<std::shared_ptr<Host>> hosts;
    for (const QString& name : std::as_const(names)) {
        HostSettings settings = CAIRN_TRY(hostNamed(configuration, name));
        if (!arguments.prefix.isEmpty())
            settings = withPrefix(settings, arguments.prefix);
        settings.spack.preferInstalled =
            (settings.spack.preferInstalled || arguments.reuse) && !arguments.fresh;
        hosts.append(
            openHost(snapshot, settings, given + configuration.localHost().tree.sourceFolders));
    }
    return hosts;
}

Result<std::shared_ptr<Host>> openOneHost(const Arguments& arguments, const Snapshot& snapshot) {
    if (arguments.hosts.size() > 1)
        return failure("usage", "This command takes only one host.");
    return CAIRN_TRY(openHosts(arguments, snapshot)).first();
}

Outcome addHost(const Arguments& arguments) {
    CAIRN_TRY(storeSettings(arguments.operands.first(), arguments.operands.mid(1)));
    return listHosts(arguments);
}

Outcome adoptHost(const Arguments& arguments) {
    const auto host = CAIRN_TRY(openOneHost({.hosts = arguments.hosts + arguments.operands}));
    const TreeOfEb tree = CAIRN_TRY(treeOfEb(*host));
    QStringList settings;
    for (const auto& [key, value] : tree.settings.asKeyValueRange())
        settings.append(key + '=' + value);
    CAIRN_TRY(storeSettings(host->configured().name, settings));
    print(tree.summary, Stream::Messages);
    return listHosts(arguments);
}

Outcome removeHost(const Arguments& arguments) {
    CAIRN_TRY(Configuration::update(
        [&](const Configuration& now) { return now.withoutHost(arguments.operands.first()); }));
    return listHosts(arguments);
}

Outcome listHosts(const Arguments& arguments) {
    const QList<HostSettings> hosts = CAIRN_TRY(Configuration::load()).hosts();
    const auto entry = [](const HostSettings& host) {
        QJsonObject object{{"name", host.name}};
        for (const HostField& field : HostField::all()) {
            if (const QStringList value = field.valueIn(host); !value.isEmpty())
                object[field.key] = field.isList() ? QJsonValue(jsonArray(value)) : value.first();
        }
        return object;
    };
    if (arguments.json)
        printJson({{"hosts", jsonArray(hosts, entry)}});
    else
        printTable(mapped(hosts, [](const HostSettings& h) {
            return QStringList{h.name, h.transport.ssh.isEmpty() ? "this machine" : h.transport.ssh,
                               SchedulerKind::of(h).title, h.tree.prefix};
        }));
    return Exit::Success;
}

Outcome testHost(const Arguments& arguments) {
    Arguments named = arguments;
    named.hosts += arguments.operands;
    const HostReport report = CAIRN_TRY(cairn::testHost(*CAIRN_TRY(openOneHost(named))));
    QJsonObject findings;
    for (const auto& [subject, found] : report.findings)
        findings[subject] = found;
    if (arguments.json) {
        printJson({{"findings", findings}, {"problems", toJson(report.problems)}});
    } else {
        printTable(mapped(report.findings,
                          [](const auto& pair) { return QStringList{pair.first, pair.second}; }));
        print(report.problems, Stream::Messages);
    }
    return firstError(report.problems) ? Exit::Failure : Exit::Success;
}

} // namespace cairn::cli
