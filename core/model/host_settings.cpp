#include "core/model/host_settings.h"

#include "core/base/lists.h"
#include "core/base/overloaded.h"
#include "core/base/text.h"
#include "core/model/scheduler.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace cairn {
namespace {

/// The place of one member of one group of settings.
template <auto member>
auto& at(HostSettings& host) {
    auto groups = std::tie(host.transport, host.tree, host.scheduler, host.easybuild, host.spack);
    const auto pick = [&]<typename Group, typename Value>(Value Group::*) -> Value& {
        return std::get<Group&>(groups).*member;
    };
    return pick(member);
}

} // namespace

QString HostSettings::buildFolderOf(const QString& node) const {
    const QString owner = tree.buildFolder.isEmpty() ? tree.prefix : tree.prefix + '\n' + name;
    const QByteArray mark = QCryptographicHash::hash(owner.toUtf8(), QCryptographicHash::Sha1);
    return compose("%1/%2.%3", tree.buildRoot(), node, mark.toHex().left(6));
}

void HostSettings::mapPaths(const std::function<QString(const QString&)>& change) {
    for (const HostField& field : HostField::all()) {
        if (field.isPath)
            field.set(*this, mapped(field.valueIn(*this), std::cref(change))).value();
    }
}

// NOLINTNEXTLINE(readability-function-size): a table
const QList<HostField>& HostField::all() {
    using enum Section;
    static const QStringList schedulers = mapped(SchedulerKind::all(), &SchedulerKind::name);
    static const QByteArray schedulerHint = schedulers.join(" or ").toUtf8();
    static const QString anyText;
    constexpr bool isFolder = true;
    static const QString count = "[1-9][0-9]{0,5}";
    static const QList<HostField> fields{
        {"ssh", Basic, "SSH destination", "[user@]host[:port], or empty for this machine",
         &at<&TransportSettings::ssh>, R"(\w[\w.@:%-]*)"},
        {"prefix", Basic, "Install prefix", "~/.local/share/cairn/apps", &at<&TreeSettings::prefix>,
         anyText, isFolder},
        {"scheduler", Basic, "Scheduler", schedulerHint.constData(), &at<&SchedulerSettings::name>,
         schedulers.join('|')},
        {"sources", Basic, "Source folders", "Folders of this host, one on each line",
         &at<&TreeSettings::sourceFolders>, anyText, isFolder},
        {"offline", Basic, "No network", "Download sources here, and send them",
         &at<&TransportSettings::offline>, "true|false"},

        {"build_folder", Building, "Build folder", "PREFIX/build", &at<&TreeSettings::buildFolder>,
         anyText, isFolder},
        {"software_root", Building, "Software root", "PREFIX/software",
         &at<&TreeSettings::softwareFolder>, anyText, isFolder},
        {"module_root", Building, "Module root", "PREFIX/modules", &at<&TreeSettings::moduleFolder>,
         anyText, isFolder},
        {"module_syntax", Building, "Module syntax", "lua or tcl; by default, the module tool's",
         &at<&TreeSettings::moduleSyntax>, "lua|tcl"},
        {"cores", Building, "Cores for a package", "A number above 0; by default, all",
         &at<&SchedulerSettings::cores>, count},
        {"packages_at_once", Building, "Packages at once", "A number above 0; by default, 2",
         &at<&SchedulerSettings::packagesAtOnce>, count},
        {"delegate", Building, "Delegate", "Have eb or Spack build every package",
         &at<&SchedulerSettings::delegateAll>, "true|false"},
        {"optarch", Building, "optarch", "GENERIC, or flags in place of -march=native",
         &at<&EasyBuildSettings::optarch>, R"([\w=.,+ -]+)"},
        {"cuda_compute_capabilities", Building, "CUDA capabilities", "8.0, one on each line",
         &at<&EasyBuildSettings::cudaCapabilities>, R"(\d+\.\d+[a-z]?)"},

        {"partition", Slurm, "Partition", "", &at<&SchedulerSettings::partition>},
        {"account", Slurm, "Account", "", &at<&SchedulerSettings::account>},
        {"time", Slurm, "Time", "4:00:00", &at<&SchedulerSettings::time>},
        {"memory", Slurm, "Memory", "16G", &at<&SchedulerSettings::memory>},
        {"sbatch", Slurm, "Other options", "--constraint=zen4, one on each line",
         &at<&SchedulerSettings::sbatch>, "--.+"},
        {"sbatch_for", Slurm, "For one package", "GCCcore --time=8:00:00 --mem=64G",
         &at<&SchedulerSettings::sbatchFor>, R"(\S+ +-.+)"},

        {"group", Site, "Group", "The group that owns installs", &at<&TreeSettings::group>,
         R"(\w[\w.-]*)"},
        {"umask", Site, "umask", "022", &at<&TreeSettings::umask>, "0?[0-7]{3}"},
        {"set_up", Site, "Set-up lines", "Shell, run before anything else",
         &at<&TransportSettings::setUp>},
        {"run_as", Site, "Run as", "sudo -u easybuild", &at<&TransportSettings::runAs>},
        {"wrapper", Site, "Wrapper for builds", "apptainer exec rocky9.sif",
         &at<&TransportSettings::wrapper>},
        {"after_install", Site, "After each install", "A command that refreshes Lmod's cache",
         &at<&TreeSettings::afterInstall>},

        {"prefer_installed", Spack, "Reuse", "Prefer the versions and variants that are installed",
         &at<&SpackSettings::preferInstalled>, "true|false"},
        {"spack", Spack, "Command", "spack, managed or none; by default, Spack where it is needed",
         &at<&SpackSettings::command>},
        {"spack_folders", Spack, "Adopted folders", "Stacks may put views and modules in these",
         &at<&SpackSettings::adoptedFolders>, anyText, isFolder},
        {"push_to", Spack, "Push to", "The name of a mirror, one on each line",
         &at<&SpackSettings::pushTo>, R"(\w[\w.-]*)"},
        {"package_tests", Spack, "Package tests", "root or all; by default, none",
         &at<&SpackSettings::tests>, "root|all"},

        {"eb", EasyBuild, "Command", "eb; managed for Cairn's own; none to do without",
         &at<&EasyBuildSettings::command>},
        {"accept_eula_for", EasyBuild, "Accepted licences", "CUDA, one on each line",
         &at<&EasyBuildSettings::acceptedEulas>, R"([^\s,]+)"},
        {"eb_settings", EasyBuild, "Further settings", "filter-deps=zlib,ncurses, one on each line",
         &at<&EasyBuildSettings::settings>, "[a-z][a-z0-9-]+(=.*)?"},
        {"toolchains", EasyBuild, "Own toolchains",
         "cpeGNU=GCC,GCCcore: a name, and those below it", &at<&EasyBuildSettings::toolchains>,
         R"([\w.+-]+(=[\w.+, -]*)?)"},
        {"recipe_variables", EasyBuild, "Variables for recipes", "CLUSTER=zen4, one on each line",
         &at<&EasyBuildSettings::recipeVariables>, R"([A-Za-z_]\w*=.*)"},
        {"other_trees", EasyBuild, "Other module roots", "Their modules count as installed",
         &at<&TreeSettings::otherTrees>, anyText, isFolder},
    };
    return fields;
}

QStringList HostField::valueIn(const HostSettings& host) const {
    const Overloaded asText{[](const QString& text) { return QStringList{text}; },
                            [](const QStringList& list) { return list; },
                            [](int number) { return QStringList{QString::number(number)}; },
                            [](bool flag) { return QStringList{flag ? "true" : "false"}; }};
    HostSettings given = host;
    HostSettings defaults;
    const auto unlessDefault = [&](auto place) {
        return place(given) == place(defaults) ? QStringList() : asText(place(given));
    };
    return std::visit(unlessDefault, member);
}

Result<> HostField::add(HostSettings& host, const QStringList& value) const {
    QStringList items = isList() ? valueIn(host) : QStringList();
    // Set-up lines may repeat each other, so only what is new is compared.
    items += filtered(value, [&](const QString& item) { return !items.contains(item); });
    return set(host, items);
}

Result<> HostField::set(HostSettings& host, const QStringList& value) const {
    const QStringList items = filtered(value, [](const QString& item) { return !item.isEmpty(); });
    if (items.size() > 1 && !isList())
        return failure("bad-setting", compose("%1 takes a single value.", key));
    for (const QString& item : items) {
        if (!pattern.isEmpty() && !QRegularExpression(QRegularExpression::anchoredPattern(pattern))
                                       .match(item)
                                       .hasMatch())
            return failure("bad-setting", compose("%1 cannot be '%2' (%3).", key, item, hint));
    }
    const Overloaded assign{[&](QString& text) { text = items.first(); },
                            [&](QStringList& list) { list = items; },
                            [&](int& number) { number = items.first().toInt(); },
                            [&](bool& flag) { flag = items.first() == u"true"; }};
    HostSettings defaults;
    const auto store = [&](auto place) {
        if (items.isEmpty())
            place(host) = place(defaults);
        else
            assign(place(host));
    };
    std::visit(store, member);
    return {};
}

} // namespace cairn
