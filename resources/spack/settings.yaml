# What Cairn does about each setting of Spack 1.3. Each setting is in one group.
#
# A setting is its path of keys, joined by dots. `*` is any key, `a|b` is either key, and the items
# of a list have the path of the list. After the path come the shapes that its value may have:
#   map, open-map  Keys with values. Spack passes over the unknown keys of an open-map.
#   scope          The sections of a configuration scope.
#   list, or-list  A list of the other shapes. With or-list, one value may stand by itself.
#   text, bool, integer, =WORD
#   null           The value may be empty, as a list or a mapping always may.
#   number         With text: a number stays a number.
#   path           A text whose variables are expanded. It may be relative to its file.
#   host-path      A path that only Spack uses, so only $env is expanded.
#   expanded       A text whose variables are expanded.
#   any            Cairn does not look inside.
#
# `treatment` says what happens to a setting of the group:
#   section    It only holds other settings.
#   obeyed     Cairn obeys it, and it changes the graph.
#   honoured   Cairn's own builder obeys it, and Spack gets it intact.
#   delegated  Unless it is at its default, only Spack's installer can honour it.
#   harmless   It cannot change what Cairn installs. `why` gives the reason.
#   obsolete   Spack no longer has it. `why` is shown after "NAME has no effect. "
#   refused    Unless it is at its default, it is an error. `why` is shown after
#              "Cairn cannot obey NAME. "
#
# `absence: warning` marks the settings without which only something extra is missing.

defaults:
  concretizer.splice.automatic: "false"
  concretizer.externals.completion: default_variants
  config.allow_sgid: "true"
  config.dirty: "false"
  config.flags.keep_werror: none
  config.install_tree.padded_length: "false"
  config.sandbox.enable: "false"
  config.shared_linking.type: rpath
  config.shared_linking.bind: "false"
  config.shared_linking.missing_library_policy: ignore
  mirrors.*.autopush: "false"
  view: "false"

groups:
  - treatment: section
    settings:
      concretizer: map
      concretizer.duplicates|externals|targets: open-map
      concretizer.splice: map
      config: open-map
      config.flags|install_tree: open-map
      config.shared_linking: =rpath =runpath open-map
      config.sandbox: map
      packages: map
      packages.*: map

  # The stack's own sections.
  - treatment: obeyed
    settings:
      specs: list text map
      specs.group: text
      specs.needs: list text
      specs.explicit: bool
      specs.override: scope
      specs.matrix|exclude: list text
      specs.specs: list text map
      specs.specs.matrix|exclude: list text
      definitions: list map
      definitions.when: text
      definitions.*: or-list text map
      definitions.*.matrix|exclude: list text
      include_concrete: list text
      concretization: =together =separately # Spack had this until 0.19.
      develop: map
      develop.*: map
      develop.*.spec: text
      develop.*.path: path

  - treatment: obeyed
    settings:
      include: list text map
      include.path|when|sha256|path_override_env_var|git|branch|commit|tag: text
      include.paths: list text
      include.optional: bool
      repos: or-list text map
      repos.*: path map
      repos.*.git|branch|commit|tag: text
      repos.*.destination: path
      repos.*.paths: list text
      toolchains: map
      toolchains.*: or-list text map
      toolchains.*.spec|when: text

  - treatment: obeyed
    settings:
      packages.*.require|prefer|conflict: or-list text map
      packages.*.require|prefer|conflict.spec|message|when: text
      packages.*.require.one_of|any_of: or-list text
      packages.*.version|variants: or-list text
      packages.*.buildable: bool
      packages.all.target: or-list text
      packages.all.providers: map
      packages.all.providers.*: or-list text
      packages.*.externals: or-list map
      packages.*.externals.spec|prefix|id: text
      packages.*.externals.modules: or-list text
      packages.*.externals.dependencies: list map
      packages.*.externals.dependencies.id|spec|virtuals: text
      packages.*.externals.dependencies.deptypes: or-list =build =link =run =test =all
      packages.*.externals.extra_attributes: map
      packages.*.externals.extra_attributes.*: any
      packages.*.externals.extra_attributes.compilers|flags|environment: map
      packages.*.externals.extra_attributes.compilers.*: text null
      packages.*.externals.extra_attributes.flags.cflags|cxxflags|fflags: text null
      packages.*.externals.extra_attributes.flags.cppflags|ldflags|ldlibs: text null
      packages.*.externals.extra_attributes.environment.set|prepend_path|append_path: any
      packages.*.externals.extra_attributes.environment.remove_path|unset: any
      packages.*.externals.extra_attributes.extra_rpaths: list text
      packages.*.externals.extra_attributes.implicit_rpaths: or-list bool text

  - treatment: obeyed
    settings:
      compilers: list map
      compilers.compiler: map
      compilers.compiler.spec|operating_system: text
      compilers.compiler.paths|flags|environment: map
      compilers.compiler.paths.cc|cxx|f77|fc: text null
      compilers.compiler.flags.cflags|cxxflags|fflags|cppflags|ldflags|ldlibs: text null
      compilers.compiler.environment.set|prepend_path|append_path|remove_path|unset: any
      compilers.compiler.modules|extra_rpaths: list text

  - treatment: obeyed
    settings:
      concretizer.unify: bool =when_possible
      concretizer.force: bool
      concretizer.compiler_mixing: or-list bool text
      concretizer.os_compatible: map
      concretizer.os_compatible.*: list text
      concretizer.targets.granularity: =generic =microarchitectures
      concretizer.targets.host_compatible: bool
      concretizer.duplicates.strategy: =none =minimal =full
      concretizer.duplicates.max_dupes: map
      concretizer.duplicates.max_dupes.*: integer
      concretizer.reuse: bool =dependencies open-map
      concretizer.reuse.roots: bool
      concretizer.reuse.include|exclude: list text
      concretizer.reuse.from: list open-map
      concretizer.reuse.from.type: =local =buildcache =external =environment
      concretizer.reuse.from.path: text
      concretizer.reuse.from.include|exclude: list text
      config.deprecated: bool
      config.environments_root: host-path

  - treatment: honoured
    settings:
      config.install_tree.root: path
      packages.*.permissions: map
      packages.*.permissions.read|write: =user =group =world
      packages.*.permissions.group: text
      packages.*.package_attributes: map
      packages.*.package_attributes.*: any expanded
      upstreams: map
      upstreams.*: map
      upstreams.*.install_tree: path
      mirrors: map
      mirrors.*: path map
      mirrors.*.url: path
      mirrors.*.source|binary|signed: bool
      mirrors.*.include_binary|exclude_binary: list text
      mirrors.*.fetch|push: path map
      mirrors.*.fetch|push.url: path
      mirrors.*.fetch|push.include_binary|exclude_binary: list text

  # How software is built, and who may read it.
  - treatment: delegated
    settings:
      config.allow_sgid: bool
      config.dirty: bool
      config.flags.keep_werror: =all =specific =none
      config.sandbox.enable: bool
      config.shared_linking.type: =rpath =runpath
      config.shared_linking.bind: bool

  # Where an install goes, and what is checked or published beside it.
  - treatment: delegated
    absence: warning
    settings:
      config.install_hash_length: integer
      config.install_tree.padded_length: bool integer
      config.install_tree.projections: map
      config.install_tree.projections.*: text
      config.license_dir: host-path
      config.shared_linking.missing_library_policy: =error =warn =ignore
      env_vars: map
      env_vars.set|prepend_path|append_path|remove_path: map
      env_vars.set|prepend_path|append_path|remove_path.*: text number
      env_vars.unset: list text
      mirrors.*.autopush: bool
      mirrors.*.view|profile|endpoint_url|access_token_variable: text null
      mirrors.*.access_pair: map
      mirrors.*.access_pair.id|id_variable|secret_variable: text
      mirrors.*.fetch|push.view|profile|endpoint_url|access_token_variable: text null
      mirrors.*.fetch|push.access_pair: map
      mirrors.*.fetch|push.access_pair.id|id_variable|secret_variable: text

  - treatment: delegated
    absence: warning
    settings:
      view: bool path map
      view.*: map
      view.*.root: path
      view.*.group: or-list text
      view.*.link: =roots =all =run
      view.*.link_type: =symlink =hardlink =copy
      view.*.link_dirs: bool
      view.*.select|exclude: list text
      view.*.projections: map
      view.*.projections.*: text

  - treatment: delegated
    absence: warning
    settings:
      modules: map
      modules.prefix_inspections: map
      modules.prefix_inspections.*: list text
      modules.*: map
      modules.*.use_view: bool text
      modules.*.arch_folder: bool
      modules.*.enable: list =tcl =lmod
      modules.*.roots: open-map
      modules.*.roots.tcl|lmod: host-path
      modules.*.prefix_inspections: map
      modules.*.prefix_inspections.*: list text
      modules.*.tcl|lmod: map
      modules.*.tcl|lmod.verbose|exclude_implicits|hide_implicits|hierarchical: bool
      modules.*.tcl|lmod.hash_length: integer
      modules.*.tcl|lmod.naming_scheme: text
      modules.*.tcl|lmod.include|exclude|defaults|core_compilers|core_specs|hierarchy: list text
      modules.*.tcl|lmod.projections|filter_hierarchy_specs: map
      modules.*.tcl|lmod.projections.*: text
      modules.*.tcl|lmod.filter_hierarchy_specs.*: list text
      modules.*.tcl|lmod.*: map
      modules.*.tcl|lmod.*.template: text
      modules.*.tcl|lmod.*.autoload|prerequisites: =none =run =direct =all
      modules.*.tcl|lmod.*.conflict|load: list text
      modules.*.tcl|lmod.*.filter|suffixes|environment: map
      modules.*.tcl|lmod.*.filter.exclude_env_vars: list text
      modules.*.tcl|lmod.*.suffixes.*: text
      modules.*.tcl|lmod.*.environment.set|prepend_path|append_path|remove_path: map
      modules.*.tcl|lmod.*.environment.set|prepend_path|append_path|remove_path.*: text number
      modules.*.tcl|lmod.*.environment.unset: list text

  - treatment: harmless
    why: It counts only beside a delegated setting, and goes to Spack with that setting.
    settings:
      config.sandbox.allow_network: bool
      config.sandbox.allow_read|allow_write: list text
      config.template_dirs: list host-path
      upstreams.*.modules: open-map
      upstreams.*.modules.tcl|lmod: host-path

  - treatment: harmless
    why: It says where Spack works and how fast. Cairn's builder has the host's settings for that.
    settings:
      config.build_stage: or-list host-path
      config.test_stage|source_cache|misc_cache: host-path
      config.stage_name|develop_stage_link|build_language: text
      config.build_jobs|concurrent_packages|db_lock_timeout|package_lock_timeout: integer null
      config.ccache|locks: bool
      config.installer: =old =new

  - treatment: harmless
    why: It says how Spack downloads. Cairn uses curl, and always checks certificates and checksums.
    settings:
      config.checksum|verify_ssl: bool
      config.connect_timeout|binary_index_ttl: integer
      config.ssl_certs: host-path
      config.url_fetch_method: text

  - treatment: harmless
    why: It is for Spack's own commands, messages and set-up.
    settings:
      config.debug|install_status|suppress_gpg_warnings: bool
      config.aliases: any
      config.extensions: list host-path
      config.additional_external_search_paths: list text
      include.name: text
      include.prefer_modify: bool
      bootstrap: open-map
      bootstrap.enable: bool
      bootstrap.root: host-path
      bootstrap.sources|trusted|dev: any

  - treatment: harmless
    why: It tunes Spack's solver, and does not change the best graph.
    settings:
      concretizer.static_analysis|error_on_timeout: bool
      concretizer.timeout: integer
      concretizer.concretization_cache: any

  - treatment: harmless
    why: Spack drops it when it turns the compiler into an external.
    settings:
      compilers.compiler.target|alias|implicit_rpaths: any

  - treatment: harmless
    why: Only `spack ci` and `spack containerize` read it.
    settings:
      ci: open-map
      ci.pipeline-gen|rebuild-index|broken-specs-url|broken-tests-packages|target: any
      gitlab-ci: any # Spack had this until 0.22.
      cdash: map
      cdash.build-group|url|project|site: text
      container: map
      container.format|images|strip|os_packages|labels|template|singularity|docker|depfile: any

  - treatment: obsolete
    why: "Since Spack 1.0, write prefer: ['%gcc'] in its place."
    settings:
      packages.*.compiler: any

  - treatment: obsolete
    why: "Spack takes it only under all:. For one package, use require: or prefer:."
    settings:
      packages.*.target|providers: any

  - treatment: obsolete
    why: Spack takes it only under the name of a package.
    settings:
      packages.all.version|package_attributes: any

  - treatment: refused
    why: Spack would swap dependencies after solving. Require the replacement, or remove this.
    settings:
      concretizer.splice.explicit: any
      concretizer.splice.automatic: bool

  - treatment: refused
    why: Cairn gives an external the default of each variant that its spec leaves out.
    settings:
      concretizer.externals.completion: =architecture_only =default_variants
