#include "core/model/host_settings.h"

#include "core/base/lists.h"
#include "core/base/overloaded.h"
#include "core/base/text.h"

#include <QProcess>
#include <QRegularExpression>

namespace cairn {

QStringList HostSettings::sbatchOptions(const QString& software) const {
    QStringList options;
    for (const auto& [option, value] : {std::pair{"--partition=", partition},
                                        {"--account=", account},
                                        {"--time=", time},
                                        {"--mem=", memory}}) {
        if (!value.isEmpty())
            options.append(option + value);
    }
    options += sbatch;
    for (const QString& line : sbatchFor) {
        if (const QStringList words = QProcess::splitCommand(line); words.value(0) == software)
            options += words.mid(1);
    }
    return options;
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
    using Host = HostSettings;
    static const QString count = "[1-9][0-9]{0,5}";
    // clang-format off
    static const QList<HostField> fields{
        {"ssh", Basic, "SSH destination", "[user@]host[:port], or empty for this machine",
         &Host::ssh, R"(\w[\w.@:%-]*)"},
        {"prefix", Basic, "Install prefix", "~/.local/share/cairn/apps", &Host::prefix, {}, true},
        {"scheduler", Basic, "Scheduler", "make or slurm", &Host::scheduler, "make|slurm"},
        {"sources", Basic, "Source folders", "One on each line, searched before any download",
         &Host::sourceFolders, {}, true},
        {"offline", Basic, "No network", "Download sources here, and send them", &Host::offline,
         "true|false"},

        {"build_folder", Building, "Build folder", "PREFIX/build", &Host::buildFolder, {}, true},
        {"software_root", Building, "Software root", "PREFIX/software", &Host::softwareFolder, {},
         true},
        {"module_root", Building, "Module root", "PREFIX/modules", &Host::moduleFolder, {}, true},
        {"module_syntax", Building, "Module syntax", "lua or tcl; by default, the module tool's",
         &Host::moduleSyntax, "lua|tcl"},
        {"cores", Building, "Cores for a package", "A number above 0; by default, all",
         &Host::cores, count},
        {"packages_at_once", Building, "Packages at once", "A number above 0; by default, 2",
         &Host::packagesAtOnce, count},
        {"optarch", Building, "optarch", "GENERIC, or flags in place of -march=native",
         &Host::optarch, R"([\w=.,+ -]+)"},
        {"cuda_compute_capabilities", Building, "CUDA capabilities", "8.0, one on each line",
         &Host::cudaCapabilities, R"(\d+\.\d+[a-z]?)"},

        {"partition", Slurm, "Partition", "", &Host::partition},
        {"account", Slurm, "Account", "", &Host::account},
        {"time", Slurm, "Time", "4:00:00", &Host::time},
        {"memory", Slurm, "Memory", "16G", &Host::memory},
        {"sbatch", Slurm, "Other options", "--constraint=zen4, one on each line", &Host::sbatch,
         "--.+"},
        {"sbatch_for", Slurm, "For one package", "GCCcore --time=8:00:00 --mem=64G",
         &Host::sbatchFor, R"(\S+( +--("[^"]*"|\S)+)+)"},

        {"group", Site, "Group", "The group that owns installs", &Host::group, R"(\w[\w.-]*)"},
        {"umask", Site, "umask", "022", &Host::umask, "0?[0-7]{3}"},
        {"set_up", Site, "Set-up lines", "Shell, run before anything else", &Host::setUp},
        {"run_as", Site, "Run as", "sudo -u easybuild", &Host::runAs},
        {"wrapper", Site, "Wrapper for builds", "apptainer exec rocky9.sif", &Host::wrapper},
        {"after_install", Site, "After each install", "A command that refreshes Lmod's cache",
         &Host::afterInstall},

        {"prefer_installed", Spack, "Reuse", "Prefer the versions and variants that are installed",
         &Host::preferInstalled, "true|false"},
        {"spack", Spack, "Command", "spack, to have that install in Cairn's place", &Host::spack},

        {"eb", EasyBuild, "Command", "eb; managed for Cairn's own; none to do without", &Host::eb},
        {"delegate", EasyBuild, "Delegate", "Have eb build every easyconfig", &Host::delegateAll,
         "true|false"},
        {"accept_eula_for", EasyBuild, "Accepted licences", "CUDA, one on each line",
         &Host::acceptedEulas, R"([^\s,]+)"},
        {"eb_settings", EasyBuild, "Further settings", "filter-deps=zlib,ncurses, one on each line",
         &Host::ebSettings, "[a-z][a-z0-9-]+(=.*)?"},
        {"toolchains", EasyBuild, "Own toolchains", "cpeGNU=GCC,GCCcore: a name, and those below it",
         &Host::toolchains, R"([\w.+-]+(=[\w.+, -]*)?)"},
        {"recipe_variables", EasyBuild, "Variables for recipes", "CLUSTER=zen4, one on each line",
         &Host::recipeVariables, R"([A-Za-z_]\w*=.*)"},
        {"other_trees", EasyBuild, "Other module roots", "Their modules count as installed",
         &Host::otherTrees, {}, true},
    };
    // clang-format on
    return fields;
}

QStringList HostField::valueIn(const HostSettings& host) const {
    const Overloaded asText{[](const QString& text) { return QStringList{text}; },
                            [](const QStringList& list) { return list; },
                            [](int number) { return QStringList{QString::number(number)}; },
                            [](bool flag) { return QStringList{flag ? "true" : "false"}; }};
    static const HostSettings defaults;
    return std::visit(
        [&](auto field) {
            return host.*field == defaults.*field ? QStringList() : asText(host.*field);
        },
        member);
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
    std::visit(
        [&](auto field) {
            items.isEmpty() ? void(host.*field = HostSettings().*field) : assign(host.*field);
        },
        member);
    return {};
}

} // namespace cairn
