#include "app/cli/arguments.h"

#include "app/cli/grammar.h"

#include <CLI/CLI.hpp>

namespace cairn::cli {
namespace {

constexpr int any = -1;

Grammar::Option grammarOf(const CLI::Option& option) {
    const auto text = QString::fromStdString;
    const QString value = option.get_items_expected_max() == 0
                              ? QString()
                              : text(option.get_type_name()).section(':', 0, 0);
    return {text(option.get_name(option.get_positional(), true)).split(','), value,
            text(option.get_description())};
}

Grammar grammarOf(const CLI::App& app) {
    Grammar grammar{QString::fromStdString(app.get_name()),
                    QString::fromStdString(app.get_description())};
    for (const CLI::Option* option : app.get_options()) {
        if (option->get_positional())
            grammar.operands = grammarOf(*option);
        else if (option != app.get_help_ptr() || !app.get_parent())
            grammar.options.append(grammarOf(*option));
    }
    for (const CLI::App* inner : app.get_subcommands({})) {
        if (inner->get_name().empty()) // A group of options.
            grammar.options += grammarOf(*inner).options;
        else
            grammar.commands.append(grammarOf(*inner));
    }
    return grammar;
}

/// The only file that includes CLI11, which is slow to compile.
class Parser {
public:
    Parser() {
        m_app.set_version_flag("--version", "cairn " CAIRN_VERSION);
        m_app.require_subcommand(1);
        m_app.fallthrough();
        m_app.footer(
            "A TARGET is a path to a recipe or a stack file, the file name of an easyconfig, or a "
            "Spack spec in one argument.");
        addSharedOptions();
        addCommands();
        addGraphCommands();
        addSettingsCommands();
        addAuthoringCommands();
        addUpdateCommands();
        addRunCommands();
        addInstallCommands();
        addModuleCommands();
        addHistoryCommands();
        addRepositoryCommands();
        addHostCommands();
        addToolCommands();
        command(&m_app, "manual", "Print the man page");
    }

    Grammar grammar() const { return grammarOf(m_app); }

    std::expected<Arguments, Exit> parse(int argc, char** argv) {
        try {
            m_app.parse(argc, argv);
            return m_arguments;
        } catch (const CLI::ParseError& error) {
            return std::unexpected(m_app.exit(error) == 0 ? Exit::Success : Exit::Usage);
        }
    }

private:
    static CLI::Option* list(CLI::App* app, const std::string& name, QStringList& into,
                             const std::string& help) {
        const auto take = [&into](const std::vector<std::string>& values) {
            for (const std::string& value : values)
                into.append(QString::fromStdString(value));
        };
        return app->add_option_function<std::vector<std::string>>(name, take, help);
    }

    static CLI::Option* text(CLI::App* app, const std::string& name, QString& into,
                             const std::string& help) {
        const auto take = [&into](const std::string& value) {
            into = QString::fromStdString(value);
        };
        return app->add_option_function<std::string>(name, take, help);
    }

    CLI::App* command(CLI::App* parent, const std::string& name, const std::string& help) {
        const std::string full = parent == &m_app ? name : parent->get_name() + ' ' + name;
        return parent->add_subcommand(name, help)->callback([this, full] {
            m_arguments.command = QString::fromStdString(full);
        });
    }

    CLI::App* operands(CLI::App* app, const std::string& name, int least, int most,
                       const std::string& help) {
        list(app, name, m_arguments.operands, help)
            ->expected(least, most)
            ->required(least > 0)
            ->type_name("");
        return app;
    }

    CLI::App* withTargets(const std::string& name, const std::string& help) {
        return operands(command(&m_app, name, help), "TARGET", 1, any,
                        "Recipes, stack files or specs");
    }

    void addSharedOptions() {
        list(&m_app, "--repo", m_arguments.repositories,
             "A repository, in place of the configured ones; the first wins")
            ->type_name("DIR[@REV]")
            ->allow_extra_args(false);
        list(&m_app, "--sources", m_arguments.sourceFolders,
             "A folder of source archives, searched before any download")
            ->type_name("DIR")
            ->allow_extra_args(false);
        text(&m_app, "--prefix", m_arguments.prefix, "The install root")->type_name("DIR");
        list(&m_app, "--host", m_arguments.hosts, "A configured host, or ssh://[USER@]HOST[:PORT]")
            ->type_name("NAME")
            ->allow_extra_args(false);
        text(&m_app, "--packages", m_arguments.packagesFile,
             "A packages.yaml, in place of Spack's own configuration")
            ->type_name("FILE");
        CLI::Option* reuse =
            m_app.add_flag("--reuse", m_arguments.reuse,
                           "Prefer what the host has installed, or can take from a build cache");
        m_app
            .add_flag("--fresh", m_arguments.fresh,
                      "Solve again, whatever a spack.lock holds or the host has")
            ->excludes(reuse);
        m_app.add_flag("--json", m_arguments.json, "Print results as JSON");
    }

    void addCommands() {
        CLI::App* search = operands(command(&m_app, "list", "Search the recipes"), "QUERY", 0, any,
                                    "Words of a name, a description or an extension");
        text(search, "--generation", m_arguments.generation, "Of toolchains, such as 2024a");
        text(search, "--class", m_arguments.category, "Such as bio");
        search->add_flag("--installed", m_arguments.installed, "Only what the host has");
        operands(command(&m_app, "show", "Describe one recipe"), "TARGET", 1, 1, "A recipe");
        command(&m_app, "dump", "Print a line of JSON for each recipe of the first repository");
        withTargets("check", "Report problems, with their fixes")
            ->add_flag("--fix", m_arguments.fix, "First apply the fixes that leave no doubt");
        withTargets("resolve", "List the modules that the targets need");
        operands(command(&m_app, "options", "Say what each option can be, and why not"),
                 "ARGUMENTS", 1, 2, "TARGET, and the NAME of a node if not the target itself");
        operands(command(&m_app, "set", "Change values in a recipe or a stack, and no other byte"),
                 "ARGUMENTS", 2, any, "FILE, and then each KEY=VALUE");
        operands(command(&m_app, "external", "Find a node on the host, and let a stack use that"),
                 "ARGUMENTS", 2, 2, "STACK, and the NAME of a node")
            ->add_flag("--dry-run", m_arguments.dryRun, "Only say what the host has");
        withTargets("status", "Say how each entry stands on each host");
        for (CLI::App* app : {withTargets("plan", "Say what a build would do"),
                              withTargets("build", "Build and install")}) {
            CLI::Option* rebuild =
                app->add_flag("--rebuild", m_arguments.rebuild,
                              "Replace the targets, and what has changed below them");
            app->add_flag("--outdated", m_arguments.outdated,
                          "Also rebuild what is out of date, and nothing else")
                ->excludes(rebuild);
            text(app, "--only", m_arguments.only, "One node, and what it needs")->type_name("NAME");
        }
    }

    void addGraphCommands() {
        CLI::App* graph = withTargets("graph", "Print the dependency graph");
        text(graph, "--format", m_arguments.format, "dot by default")
            ->check(CLI::IsMember({"dot", "svg", "json"}).description(""))
            ->type_name("dot|svg|json");
        graph->add_flag("--run-only", m_arguments.runOnly, "Leave out what only builds need");
        CLI::App* part = graph->add_option_group("Part")->require_option(0, 1);
        part->add_flag("--fold", m_arguments.fold, "Make one node of the toolchain");
        part->add_flag("--conflicts", m_arguments.conflicts, "Both paths of each conflict");
        text(part, "--neighbours", m_arguments.neighboursOf, "A node and those next to it")
            ->type_name("NAME");
        text(part, "--paths-to", m_arguments.pathsTo, "Why a node is there")->type_name("NAME");
        text(part, "--dependents", m_arguments.dependentsOf, "All that needs a node")
            ->type_name("NAME");
        operands(command(&m_app, "why", "Say why a graph has a node, and why at that version"),
                 "ARGUMENTS", 2, 2, "TARGET and NAME");
        operands(command(&m_app, "impact", "List the recipes of the catalog that need one"),
                 "RECIPE", 1, 1, "A recipe")
            ->add_flag("--direct", m_arguments.direct, "Only those that name it themselves");
        CLI::App* diff = operands(
            command(&m_app, "diff",
                    "Say what one graph adds to, removes from and changes in another"),
            "TARGET", 1, 2, "The one before, and the one after; with --against, only the latter");
        diff->add_flag("--text", m_arguments.text, "Compare the texts of two recipes")
            ->excludes(text(diff, "--against", m_arguments.against,
                            "What the host has, or a repository at another revision")
                           ->type_name("installed|REPOSITORY@REV"));
    }

    void addSettingsCommands() {
        const std::string stack = "A spack.yaml; without one, the site's settings alone";
        operands(command(&m_app, "settings", "List Spack's settings, and where each comes from"),
                 "STACK", 0, 1, stack)
            ->add_flag("--defaults", m_arguments.withDefaults, "Also Spack's own defaults");
        CLI::App* include =
            m_app.add_subcommand("include", "Get the remote files that Spack's settings name")
                ->require_subcommand(1);
        operands(command(include, "fetch", "Fetch included URLs and git repositories"), "STACK", 0,
                 1, stack);
        operands(command(include, "add", "Keep a saved copy of an included URL"), "FILE", 1, any,
                 "Files whose checksums the settings give");
    }

    void addAuthoringCommands() {
        CLI::App* bump = withTargets("bump", "Move recipes or a stack to another toolchain");
        text(bump, "--toolchain", m_arguments.toolchain, "Where to")
            ->type_name("NAME/VERSION")
            ->required();
        list(bump, "--use", m_arguments.versions,
             "A version in place of the one that Cairn chooses")
            ->type_name("NAME=VERSION")
            ->allow_extra_args(false);
        list(bump, "--leave-out", m_arguments.leftOut, "An entry that stays as it is")
            ->type_name("NAME")
            ->allow_extra_args(false);
        CLI::App* upgrade = operands(
            command(&m_app, "upgrade", "Move software to another version throughout a stack"),
            "ARGUMENTS", 2, any, "STACK, and then each NAME or NAME=VERSION");
        CLI::App* create = operands(command(&m_app, "new", "Start a recipe"), "ARGUMENTS", 2, 2,
                                    "NAME and VERSION");
        list(create, "--from", m_arguments.originals, "A recipe to copy")
            ->type_name("TARGET")
            ->expected(1)
            ->allow_extra_args(false)
            ->excludes(
                text(create, "--easyblock,--template", m_arguments.easyblock,
                     "An easyblock, or a Spack template such as cmake. ConfigureMake by default"));
        CLI::App* toolchain =
            m_app.add_subcommand("toolchain", "Look at a toolchain, or derive one")
                ->require_subcommand(1);
        operands(command(toolchain, "show", "List its levels and their parts"), "TOOLCHAIN", 1, 1,
                 "NAME/VERSION");
        CLI::App* derive = operands(
            command(toolchain, "derive", "Make a new one with other parts"), "ARGUMENTS", 1, any,
            "NAME/VERSION, and then any of compiler=, mpi=, maths=, cuda=, name= and version=");
        for (CLI::App* app : {bump, upgrade, create, derive})
            text(app, "--into", m_arguments.into, "The site's repository by default")
                ->type_name("DIR");
        for (CLI::App* app :
             {bump, upgrade, create, derive,
              withTargets("checksums", "Fetch the sources, and update the checksums")})
            app->add_flag("--dry-run", m_arguments.dryRun, "Only show the diff");
    }

    void addUpdateCommands() {
        CLI::App* updates = withTargets("updates", "List newer versions, and what holds them back");
        CLI::Option* online = updates->add_flag("--online", m_arguments.online,
                                                "Also ask git, download folders, PyPI and CRAN");
        CLI::Option* add =
            text(updates, "--add", m_arguments.add, "Add its newest release, with the checksum")
                ->type_name("NAME")
                ->needs(online);
        text(updates, "--into", m_arguments.into, "The site's repository by default")
            ->type_name("DIR")
            ->needs(add);
        updates->add_flag("--dry-run", m_arguments.dryRun, "Only show the diff")->needs(add);
        operands(command(&m_app, "indexes", "List or set the base URLs of PyPI and CRAN"),
                 "ARGUMENTS", 0, any, "pypi=URL or cran=URL; no URL restores the default");
    }

    void addRunCommands() {
        m_app.get_subcommand("build")->add_flag("--detach", m_arguments.detach,
                                                "Start the run, print its id and return");
        operands(command(&m_app, "lock", "Pin a stack in STACK.lock"), "STACK", 1, 1,
                 "A stack file")
            ->add_flag("--spack", m_arguments.spack,
                       "Write Spack's own spack.lock beside a spack.yaml");
        text(withTargets("fetch", "Download and verify all sources, for a host with no network"),
             "--into", m_arguments.into, "Cairn's own cache by default")
            ->type_name("DIR");
        withTargets("export", "Print a spack.yaml or an easystack that pins every choice");
        command(&m_app, "runs", "List the latest runs in the prefix");
        operands(command(&m_app, "attach", "Follow a run"), "ID", 1, 1, "A run, or last");
        operands(command(&m_app, "log", "Print the log of a job"), "ARGUMENTS", 2, 2,
                 "ID and NODE");
        operands(command(&m_app, "cancel", "End a run"), "ID", 1, 1, "A run, or last");
    }

    void addInstallCommands() {
        command(&m_app, "installed", "List what the prefix holds");
        CLI::App* verify = operands(command(&m_app, "verify", "Find changed and missing files"),
                                    "MODULE", 0, any, "All by default");
        CLI::Option* run = verify->add_flag(
            "--run", m_arguments.run,
            "Also load each module, run its sanity check, and look for missing libraries");
        text(verify, "--time-limit", m_arguments.timeLimit, "For each install; 300 by default")
            ->check(CLI::Range(1, 1'000'000).description(""))
            ->type_name("SECONDS")
            ->needs(run);

        CLI::App* rebuild = operands(command(&m_app, "rebuild", "Build installed modules again"),
                                     "MODULE", 1, any, "NAME/VERSION");
        rebuild->add_flag("--dependents", m_arguments.dependents, "Also all that needs them");
        text(rebuild, "--stack", m_arguments.stack, "Build its modules as this stack says")
            ->type_name("TARGET");
        rebuild->add_flag("--dry-run", m_arguments.dryRun, "Only show the order and the reasons");
        rebuild->add_flag("--detach", m_arguments.detach, "Start the run, print its id and return");

        CLI::App* uninstall = operands(command(&m_app, "uninstall", "Move installs to the trash"),
                                       "MODULE", 0, any, "NAME/VERSION");
        uninstall->add_flag("--dependents", m_arguments.dependents, "Also all that needs them");
        uninstall->add_flag(
            "--unused", m_arguments.unused,
            "Also what only they needed; alone, every dependency that nothing needs");
        text(uninstall, "--generation", m_arguments.generation,
             "All of a generation, such as 2023a or GCCcore/12.3.0")
            ->type_name("GENERATION");
        uninstall->add_flag("--foreign", m_arguments.foreign, "Allow installs by eb to go too");
        uninstall->add_flag("--dry-run", m_arguments.dryRun, "Only show what would go, with sizes");
        operands(command(&m_app, "restore", "Bring installs back from the trash"), "MODULE", 1, any,
                 "NAME/VERSION");
    }

    void addModuleCommands() {
        CLI::App* module =
            m_app.add_subcommand("module", "Look at modules, or change how users see them")
                ->require_subcommand(1);
        const auto add = [&](const char* name, int most, const char* help) {
            return operands(command(module, name, help), "MODULE", 1, most, "NAME/VERSION");
        };
        add("show", 1, "Print a module file");
        add("default", 1, "Make a version the one that its bare name loads")
            ->add_flag("--undo", m_arguments.undo, "Take that back");
        add("hide", any, "Leave modules out of `module avail`");
        add("unhide", any, "List hidden modules again");
        CLI::App* deprecate = add("deprecate", any, "Warn users who load modules");
        deprecate->add_flag("--undo", m_arguments.undo, "Take that back")
            ->excludes(text(deprecate, "-m,--message", m_arguments.message, "What users are told"));
    }

    void addHistoryCommands() {
        operands(command(&m_app, "history", "List the changes to the install tree"), "ID", 0, 1,
                 "An entry, to list its modules and recipes");
        operands(command(&m_app, "rollback", "Take back a change to the install tree"), "ID", 0, 1,
                 "An entry of the history; the newest by default")
            ->add_flag("--dry-run", m_arguments.dryRun, "Only show what would change");
        CLI::App* clean =
            command(&m_app, "clean", "Free the trash, old runs, failed builds and broken uploads");
        clean
            ->add_option_function<int>(
                "--older-than", [this](int days) { m_arguments.olderThan = days; },
                "Keep what is newer; 30 by default")
            ->type_name("DAYS")
            ->check(CLI::Range(0, 100'000).description(""));
        clean->add_flag("--dry-run", m_arguments.dryRun, "Only show what each takes");
    }

    void addHostCommands() {
        CLI::App* host =
            m_app.add_subcommand("host", "Change the configured hosts")->require_subcommand(1);
        operands(command(host, "add", "Add a host, or change one"), "ARGUMENTS", 1, any,
                 "NAME, and then each KEY=VALUE, or KEY+=VALUE to add to a list");
        command(host, "list", "List the hosts");
        operands(command(host, "test", "Look a host over"), "NAME", 0, 1, "local by default");
        operands(command(host, "adopt", "Install where the host's eb does"), "NAME", 0, 1,
                 "local by default");
        operands(command(host, "remove", "Forget a host"), "NAME", 1, 1, "As listed");
    }

    void addToolCommands() {
        CLI::App* tool = m_app.add_subcommand("tool", "Manage the tools for hosts that have none")
                             ->require_subcommand(1);
        operands(command(tool, "add", "Add a tool, or take another revision of it"), "ARGUMENTS", 1,
                 any, "easybuild [FRAMEWORK[@REV] EASYBLOCKS[@REV]], or spack [DIR[@REV]]");
        command(tool, "list", "List the tools");
        operands(command(tool, "remove", "Forget a tool"), "NAME", 1, 1, "As listed");
    }

    void addRepositoryCommands() {
        CLI::App* repo =
            m_app.add_subcommand("repo", "Look after the repositories")->require_subcommand(1);
        CLI::App* add = operands(command(repo, "add", "Add a repository"), "ADDRESS", 1, 1,
                                 "DIR[@REV], a URL to clone, or easybuild or spack for upstream's");
        text(add, "--name", m_arguments.name, "The address's last part by default");
        add->add_flag("--site", m_arguments.site, "Put it first, and save edited copies there");
        command(repo, "list", "List the repositories, in order of precedence");
        operands(command(repo, "remove", "Forget a repository, and leave its files"), "NAME", 1, 1,
                 "As listed");
        operands(command(repo, "rename", "Give a repository another name"), "ARGUMENTS", 2, 2,
                 "NAME and NEW");
        operands(command(repo, "move", "Change a repository's precedence"), "ARGUMENTS", 2, 2,
                 "NAME, and up or down");
        operands(
            command(repo, "browse", "Read a repository at a branch, a tag, a commit or pull/N"),
            "ARGUMENTS", 1, 2, "NAME and REV; with none, its files or HEAD again");
        addShadowCommands(repo);
        addGitCommands(repo);
        addBranchCommands(repo);
        CLI::App* bisect = operands(
            command(&m_app, "bisect", "Find the commit that broke a target, or changed a node"),
            "TARGET", 1, 1, "A recipe, a stack file or a spec");
        text(bisect, "--good", m_arguments.good, "A commit at which all was well")
            ->type_name("REV")
            ->required();
        text(bisect, "--bad", m_arguments.bad, "A later commit; the present one by default")
            ->type_name("REV");
        text(bisect, "--node", m_arguments.node, "Look for the commit that changed this node")
            ->type_name("NAME");
    }

    void addShadowCommands(CLI::App* repo) {
        command(repo, "shadows", "List the recipes that hide others, and say which are outdated");
        CLI::App* merge = operands(command(repo, "merge", "Merge upstream's changes into a copy"),
                                   "TARGET", 1, 1, "The site's copy of a recipe");
        CLI::Option* conflict =
            text(merge, "--on-conflict", m_arguments.onConflict,
                 "What to write where both have changed the same lines; nothing by default")
                ->check(CLI::IsMember({"mark", "copy", "upstream"}).description(""))
                ->type_name("mark|copy|upstream");
        CLI::Option* base =
            text(merge, "--base", m_arguments.base, "The revision that the copy was made from")
                ->type_name("REV");
        merge
            ->add_flag("--keep", m_arguments.keep, "Take no change, and only note that in the copy")
            ->excludes(conflict, base);
        merge->add_flag("--dry-run", m_arguments.dryRun, "Only show the diff");
    }

    void addBranchCommands(CLI::App* repo) {
        operands(command(repo, "branches", "List the branches"), "NAME", 1, 1, "As listed");
        operands(command(repo, "switch", "Switch to a branch, and keep uncommitted work"),
                 "ARGUMENTS", 2, 2, "NAME and BRANCH")
            ->add_flag("-c,--create", m_arguments.create, "First create it at the current commit");
        operands(command(repo, "remote", "Show or set where a push goes"), "ARGUMENTS", 1, 2,
                 "NAME, and a URL or a folder");
        operands(command(repo, "push", "Push the current branch, never by force"), "NAME", 1, 1,
                 "As listed")
            ->add_flag("--no-verify", m_arguments.noVerify,
                       "Push although there is a pre-push hook");
    }

    void addGitCommands(CLI::App* repo) {
        CLI::App* fetch = operands(command(repo, "fetch", "Bring the remotes' commits"), "NAME", 0,
                                   any, "All by default");
        text(fetch, "--stack", m_arguments.stack, "Say what they mean for it")->type_name("TARGET");
        fetch->add_flag("--fast-forward", m_arguments.fastForward, "Then take them in");
        command(repo, "status", "List the branches, and what is not committed");
        text(operands(command(repo, "commit", "Commit changed files"), "ARGUMENTS", 1, any,
                      "NAME, and paths in it; all that has changed by default"),
             "-m,--message", m_arguments.message, "What it changes")
            ->required();
        operands(command(repo, "discard", "Take uncommitted changes back"), "ARGUMENTS", 2, any,
                 "NAME, and paths in it");
        operands(command(repo, "log", "List the commits that changed a recipe"), "TARGET", 1, 1,
                 "A recipe");
        operands(command(repo, "diff", "Compare a recipe at two revisions"), "ARGUMENTS", 1, 3,
                 "TARGET, a REV (HEAD by default), and another (its present text by default)");
        for (CLI::App* app :
             {operands(command(repo, "copy", "Copy a recipe and its patches to the site's own"),
                       "TARGET", 1, 1, "A recipe"),
              operands(command(repo, "restore", "Copy missing dependencies from the tags"),
                       "TARGET", 1, any, "Recipes, or a stack")}) {
            text(app, "--into", m_arguments.into, "The site's repository by default")
                ->type_name("DIR");
            app->add_flag("--dry-run", m_arguments.dryRun, "Only list the files");
        }
    }

    CLI::App m_app{"Checks, resolves and builds a cluster's software stack.", "cairn"};
    Arguments m_arguments;
};

} // namespace

std::expected<Arguments, Exit> parseArguments(int argc, char** argv) {
    // What follows is a line that is still being typed, and none of it is an option of this one.
    if (argc > 1 && std::string_view(argv[1]) == "complete")
        return Arguments{"complete", QStringList(argv + 2, argv + argc)};
    return Parser().parse(argc, argv);
}

Grammar grammar() {
    return Parser().grammar();
}

} // namespace cairn::cli
