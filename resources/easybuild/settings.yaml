# What Cairn does about each option of eb 4.9 and 5.2, by its long name. Each is in one group.
#
# `treatment` says what happens when a setting of the group is not at its default:
#   resolving  Cairn obeys it, and it changes the graph or the names of modules.
#   honoured   Cairn's own builds obey it, and a delegated build gets it intact.
#   delegated  It affects only installing, so every node goes to eb with the setting intact.
#   harmless   It cannot change what is installed. `why` gives the reason.
#   refused    With it, eb would not install the recipe that it is given, or not where Cairn
#              expects. `why` is shown after "Cairn cannot build with the setting NAME. "
#
# `host_only` marks the settings that cannot differ between the entries of one easystack.

groups:
  # A naming scheme other than EasyBuildMNS and HierarchicalMNS is delegated.
  - treatment: resolving
    host_only: true
    settings: [add-dummy-to-minimal-toolchains, add-system-to-minimal-toolchains,
      external-modules-metadata, filter-deps, hide-deps, hide-toolchains, minimal-toolchains,
      module-naming-scheme, use-existing-modules]

  - treatment: honoured
    host_only: true
    settings: [buildpath, installpath, installpath-data, installpath-modules, installpath-software,
      locks-dir, module-syntax, prefix, repositorypath, sourcepath, sourcepath-data, subdir-data,
      subdir-modules, subdir-software, suffix-modules-path, umask]

  - treatment: honoured
    settings: [accept-eula, accept-eula-for, cuda-compute-capabilities, extra-source-urls,
      filter-env-vars, ignore-osdeps, max-parallel, module-depends-on, optarch, parallel, rpath,
      skip-test-step, tmpdir]

  # These bear only on recipes that go to eb in any case, and they go with them.
  - treatment: honoured
    settings: [allow-unresolved-templates, amdgcn-capabilities, experimental,
      ignore-pip-unversioned-pkgs, module-extensions, mpi-cmd-template, mpi-tests,
      parallel-extensions-install, skip-extensions, skip-test-cases]

  # These count only beside a delegated setting, and they go to eb with it.
  - treatment: honoured
    settings: [envvars-user-modules, module-cache-suffix, package-naming-scheme, package-release,
      package-tool, package-tool-options, package-type, packagepath]

  # These loosen a check, or turn off a step, that only eb's builds have.
  - treatment: honoured
    settings: [cuda-sanity-check-accept-missing-ptx, cuda-sanity-check-accept-ptx-as-devcode,
      filter-rpath-sanity-libs, generate-devel-module, max-fail-ratio-adjust-permissions,
      moduleclasses, pre-create-installdir]

  # Other code runs in the build. An included file can replace one of the same name in eb.
  - treatment: delegated
    settings: [easyblock, hooks, include-easyblocks, include-easyblocks-from-commit,
      include-easyblocks-from-pr, include-module-naming-schemes, include-toolchains]

  # How sources are fetched and trusted.
  - treatment: delegated
    settings: [checksum-priority, enforce-checksums, force-download, http-header-fields-urlpat,
      ignore-checksums, insecure-download]

  # What is built.
  - treatment: delegated
    settings: [backup-patched-files, default-opt-level, env-for-shebang, extra-modules,
      keep-debug-symbols, lib-lib64-symlink, lib64-lib-symlink, minimal-build-env, rpath-filter,
      rpath-override-dirs, search-path-cpp-headers, search-path-linker, sysroot, use-ccache,
      use-f90cache]

  # Whether a build counts as a success.
  - treatment: delegated
    settings: [banned-linked-shared-libs, cuda-sanity-check-error-on-failed-checks,
      cuda-sanity-check-strict, fail-on-mod-files-gcccore, ignore-test-failure,
      lib64-fallback-sanity-check, required-linked-shared-libs, skip-sanity-check, strict,
      strict-rpath-sanity-check]

  # What a module holds, and how it is published.
  - treatment: delegated
    settings: [module-search-path-headers, modules-footer, modules-header,
      prefer-python-search-path, recursive-module-unload, set-default-module, subdir-user-modules,
      update-modules-tool-cache]

  # Who may read and change an install.
  - treatment: delegated
    settings: [group, group-writable-installdir, read-only-installdir, set-gid-bit, sticky-bit]

  # What is made beside the install.
  - treatment: delegated
    settings: [dump-test-report, package, repository, upload-test-report]

  - treatment: harmless
    why: It changes only what eb prints.
    settings: [color, debug, debug-lmod, debug-module-cmds, devel, info, logtostdout, output-format,
      output-style, quiet, show-progress-bar, silence-deprecation-warnings, silence-hook-trigger,
      trace, unit-testing-mode]

  - treatment: harmless
    why: It changes only the logs and notes that eb keeps about a build.
    settings: [dump-autopep8, logfile-format, test-report-env-filter, tmp-logdir, unittest-file,
      zip-logs]

  - treatment: harmless
    why: It concerns only eb's scratch files.
    settings: [cleanup-builddir, cleanup-tmpdir, cuda-cache-dir, cuda-cache-maxsize,
      failed-install-build-dirs-path, failed-install-logs-path]

  - treatment: harmless
    host_only: true
    why: It only chooses the files that eb reads. Each setting in those is judged by itself.
    settings: [configfiles, ignoreconfigfiles]

  - treatment: harmless
    why: Cairn finds recipes in its own repositories, and gives eb those that it has chosen.
    settings: [consider-archived-easyconfigs, ignore-dirs, ignore-index, index-max-age, robot,
      robot-paths, search-paths]

  - treatment: harmless
    why: Cairn decides what is built, and gives eb one recipe at a time.
    settings: [force, keep-going, rebuild]

  - treatment: harmless
    why: Cairn moves the old module and install aside before eb starts.
    settings: [backup-modules, remove-ghost-install-dirs]

  - treatment: harmless
    why: Cairn takes eb's lock itself, and waits for it.
    settings: [ignore-locks, wait-on-lock, wait-on-lock-interval, wait-on-lock-limit]

  - treatment: harmless
    why: It only says what eb does about the shell that it is started in.
    settings: [allow-loaded-modules, allow-modules-tool-mismatch,
      allow-use-as-root-and-accept-consequences, check-ebroot-env-vars, detect-loaded-modules,
      modules-tool-version-check]

  - treatment: harmless
    why: It only says whether eb objects to the way that a recipe is written.
    settings: [deprecated, local-var-naming-check, verify-easyconfig-filenames]

  - treatment: harmless
    why: It only names the program that eb loads modules with.
    settings: [modules-tool]

  - treatment: harmless
    why: It only says how long eb waits for a server.
    settings: [download-timeout]

  - treatment: harmless
    why: It counts only when eb submits jobs itself.
    settings: [job-backend, job-backend-config, job-cores, job-deps-type, job-eb-cmd, job-max-jobs,
      job-max-walltime, job-output-dir, job-polling-interval, job-target-resource]

  - treatment: harmless
    why: It counts only when eb makes a container.
    settings: [container-build-image, container-config, container-image-format,
      container-image-name, container-template-recipe, container-tmpdir, container-type,
      containerpath]

  - treatment: harmless
    why: It counts only when eb works with GitHub.
    settings: [cleanup-easyconfigs, close-pr-msg, close-pr-reasons, git-working-dirs-path,
      github-org, github-user, pr-branch-name, pr-commit-msg, pr-descr, pr-target-account,
      pr-target-branch, pr-target-repo, pr-title, review-pr-filter, review-pr-max]

  - treatment: harmless
    why: It counts only beside a setting that Cairn refuses.
    settings: [extended-dry-run-ignore-errors, map-toolchains, regtest-output-dir, sequential,
      testoutput]

  - treatment: refused
    why: With it, eb prints an answer and installs nothing.
    settings: [avail-cfgfile-constants, avail-easyconfig-constants, avail-easyconfig-licenses,
      avail-easyconfig-params, avail-easyconfig-templates, avail-hooks, avail-module-naming-schemes,
      avail-modules-tools, avail-repositories, avail-toolchain-opts, check-eb-deps, confighelp,
      help, last-log, list-easyblocks, list-installed-software, list-prs, list-software,
      list-toolchains, search, search-filename, search-short, shorthelp, show-config,
      show-default-configfiles, show-default-moduleclasses, show-ec, show-full-config,
      show-system-info, version]

  - treatment: refused
    why: With it, eb examines the recipe and installs nothing.
    settings: [check-conflicts, check-contrib, check-style, dep-graph, dry-run, dry-run-short,
      dump-env-script, extended-dry-run, missing-modules]

  - treatment: refused
    why: With it, eb ends before it installs anything.
    settings: [terse]

  - treatment: refused
    why: With it, eb copies, indexes or edits recipes and installs nothing.
    settings: [copy-ec, create-index, fix-deprecated-easyconfigs, inject-checksums,
      inject-checksums-to-json]

  - treatment: refused
    why: With it, eb works with GitHub and installs nothing.
    settings: [add-pr-labels, check-github, close-pr, install-github-token, merge-pr,
      new-branch-github, new-pr, new-pr-from-branch, preview-pr, review-pr,
      sync-branch-with-develop, sync-pr-with-develop, update-branch-github, update-pr]

  - treatment: refused
    why: With it, eb runs or sums up a regression test in place of the build.
    settings: [aggregate-regtest, regtest]

  - treatment: refused
    why: With it, eb makes a container in place of an install.
    settings: [containerize]

  - treatment: refused
    why: With it, eb submits a job of its own and ends before anything is installed.
    settings: [job]

  - treatment: refused
    why: With it, eb leaves out steps that a whole install needs.
    settings: [fetch, module-only, sanity-check-only, skip, stop]

  - treatment: refused
    why: With it, eb may pass over what it is given to install.
    settings: [filter-ecs, only-blocks]

  - treatment: refused
    why: With it, eb takes other recipes than the one that it is given.
    settings: [easystack, from-commit, from-pr, install-latest-eb-release]

  - treatment: refused
    why: With it, eb chooses or alters the recipe, and so may not install what Cairn plans.
    settings: [amend, software, software-commit, software-name, software-version, toolchain,
      toolchain-name, toolchain-version, try-amend, try-ignore-versionsuffixes, try-software,
      try-software-name, try-software-version, try-toolchain, try-toolchain-name,
      try-toolchain-version, try-update-deps]

  - treatment: refused
    why: With it, eb hides every module, and so gives it another name than Cairn plans.
    settings: [hidden]

  - treatment: refused
    why: With it off, eb names install folders after modules, and not where Cairn looks.
    settings: [fixed-installdir-naming-scheme]

  - treatment: refused
    why: It asks for a trial in ~/easybuildinstall, but Cairn installs in the host's tree.
    settings: [pretend]

# The switches that are on unless a site turns them off: in each version, or only in one.
on_by_default:
  always: [cleanup-builddir, cleanup-easyconfigs, cleanup-tmpdir, extended-dry-run-ignore-errors,
    fixed-installdir-naming-scheme, generate-devel-module, lib-lib64-symlink,
    lib64-fallback-sanity-check, lib64-lib-symlink, map-toolchains,
    modules-tool-version-check, mpi-tests, pre-create-installdir, show-progress-bar]
  4: []
  5: [module-depends-on, module-extensions, rpath, trace]

# For these, an empty value is a choice. For all others it stands for the default.
may_be_empty: [optarch, suffix-modules-path]

# The config.guess that each version's ConfigureMake downloads. It accepts no other.
config_guess:
  url: https://git.savannah.gnu.org/cgit/config.git/plain/config.guess?id=
  4:
    commit: 59e2ce0e6b46bb47ef81b68b600ed087e14fdaad
    sha256: c02eb9cc55c86cfd1e9a794e548d25db5c9539e7b2154beb649bc6e2cbffc74c
  5:
    commit: 28ea239c53a2d5d8800c472bc2452eaa16e37af2
    sha256: ec2577614252326f889df1de97b9a457c03a9a94811048563c211a44496d8ba3
