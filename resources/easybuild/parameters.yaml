# The names that an easyconfig may set. Besides these, it may have variables of one letter, and
# ones that start with local_ or an underscore.

mandatory: [name, version, homepage, description, toolchain]

common: [accept_eula, allow_append_abs_path, allow_prepend_abs_path, allow_system_deps,
  amdgcn_capabilities, banned_linked_shared_libs, bin_lib_subdirs, bitbucket_account, block,
  build_info_msg, builddependencies, buildininstalldir, buildopts, buildstats, check_readelf_rpath,
  checksums, citing, cleanupoldbuild, cleanupoldinstall, configopts, cuda_compute_capabilities,
  cuda_sanity_ignore_files, data_sources, dependencies, deprecated, docpaths, docurls,
  dontcreateinstalldir, download_instructions, easyblock, easybuild_version, enhance_sanity_check,
  examples, exts_classmap, exts_default_options, exts_defaultclass, exts_download_dep_fail,
  exts_filter, exts_list, fix_bash_shebang_for, fix_perl_shebang_for, fix_python_shebang_for,
  github_account, group, hidden, hiddendependencies, include_modpath_extensions, installopts,
  keeppreviousinstall, keepsymlinks, key, license_file, license_server, license_server_port,
  maxparallel, modaliases, modaltsoftname, moddependpaths, modextrapaths, modextrapaths_append,
  modextravars, modloadmsg, modluafooter, modtclfooter, module_depends_on, module_only,
  module_search_path_headers, moduleclass, moduleforceunload, moduleloadnoconflict, modunloadmsg,
  multi_deps, multi_deps_load_default, onlytcmod, osdependencies, parallel, patches,
  postinstallcmds, postinstallmsgs, postinstallpatches, prebuildopts, preconfigopts,
  preinstallopts, pretestopts, recursive_module_unload, required_linked_shared_libs, runtest,
  sanity_check_commands, sanity_check_paths, site_contacts, skip, skip_mod_files_sanity_check,
  skipsteps, software_license, software_license_urls, source_urls, sources, start_dir, stop,
  testopts, tests, toolchainopts, unpack_options, unwanted_env_vars, upstream_contacts, usage,
  versionprefix, versionsuffix, whatis]

dictionaries: [modaliases, modextrapaths, modextrapaths_append, modextravars, multi_deps,
  sanity_check_paths, toolchainopts]

of_steps: [preconfigopts, configopts, prebuildopts, buildopts, pretestopts, testopts,
  preinstallopts, installopts]

# What names the install or its graph, and what only describes it.
no_effect_on_steps: [accept_eula, bin_lib_subdirs, bitbucket_account, build_info_msg,
  builddependencies, buildstats, check_readelf_rpath, cuda_sanity_ignore_files, dependencies,
  deprecated, easyblock, easybuild_version, github_account, hidden, hiddendependencies,
  include_modpath_extensions, name, skip_mod_files_sanity_check, software_license,
  software_license_urls, toolchain, version, versionprefix, versionsuffix]

# Text for people, which no build reads.
prose: [build_info_msg, citing, description, docpaths, download_instructions, examples, modloadmsg,
  modunloadmsg, postinstallmsgs, usage, whatis]

# These are on unless a recipe turns them off. Every other parameter is off or empty by default.
on_by_default: [check_readelf_rpath, cleanupoldbuild, cleanupoldinstall,
  include_modpath_extensions, keepsymlinks, multi_deps_load_default, ndebug, separate_build_dir]

# The value that a parameter starts with when the form adds it. A flag starts as the opposite of its
# default. Any other parameter starts as empty text, or as an empty dictionary.
first_values:
  'True': [abs_path_compilers, accept_eula, allow_append_abs_path, allow_prepend_abs_path,
    allow_system_boost, build_shared_libs, buildininstalldir, check_ldshared, cleanup_data_sources,
    clooguseisl, configure_without_installdir, dontcreateinstalldir, download_pkg_deps,
    enhance_sanity_check, extract_sources, exts_download_dep_fail, force,
    generate_standalone_module, generic, hidden, keeppreviousinstall, module_add_cuda,
    module_add_math_libs, module_add_nccl, module_add_nvshmem, module_add_profilers,
    module_byo_compilers, module_depends_on, module_nvhpc_own_mpi, module_only, moduleforceunload,
    moduleloadnoconflict, multilib, nosource, onlytcmod, pip_no_index, pip_verbose, postinstall,
    pplwatchdog, prefer_lib_subdir, preinstall, profiled, rebuild_f08_bindings,
    recursive_module_unload, rename_include_fixed, sanity_check_all_components,
    set_env_external_modules, set_mpi_wrapper_aliases_gcc, set_mpi_wrapper_aliases_intel,
    set_mpi_wrappers_all, set_mpi_wrappers_compiler, skip, skip_mod_files_sanity_check,
    staged_install, tar_config_opts, testinstall, use_gold_linker, use_pip_editable,
    use_pip_for_deps, use_pip_requirement, with_configure, withamdgcn, withcloog, withisl,
    withlibiberty, withnvptx, withppl, zipped_egg]
  'False': [build_env_vars, check_readelf_rpath, check_version, cleanupoldbuild, cleanupoldinstall,
    download_dep_fail, enable_tests, include_modpath_extensions, keepsymlinks, libfabric_rebuild,
    multi_deps_load_default, ndebug, offline, ofi_internal, pip_ignore_installed,
    pip_no_build_isolation, requires_runtime_license, sanity_pip_check, separate_build_dir,
    unpack_sources, use_pip, withlto]
  '[]': [allow_system_deps, amdgcn_capabilities, banned_linked_shared_libs, bin_lib_subdirs,
    builddependencies, buildstats, channels, checksums, click_autocomplete_bins, cmds_map,
    components, crates, cuda_compute_capabilities, cuda_sanity_ignore_files, data_sources,
    dependencies, docpaths, docurls, exts_filter, exts_list, files_to_copy, fix_bash_shebang_for,
    fix_perl_shebang_for, fix_python_shebang_for, forced_deps, hiddendependencies, install_cmds,
    languages, makesymlinks, moddependpaths, osdependencies, patches, postinstallcmds,
    postinstallmsgs, postinstallpatches, prepend_to_path, required_linked_shared_libs,
    sanity_check_commands, sanity_check_components, skipsteps, software_license_urls, source_urls,
    sources, tests, unversioned_packages, unwanted_env_vars, whatis]
  '{}': [default_component_specs, exts_classmap, exts_default_options, options]
  '1': [maxparallel, parallel]
  'None': [license_server_port, max_py_majver, max_py_minver, req_py_majver, req_py_minver,
    software_license]

flag_or_text: [modulename, runtest]

# What an extension or a component may have, besides the options of steps and of its easyblock.
of_parts: [download_instructions, easyblock, maxparallel, modulename, nosource, patches,
  postinstallcmds, postinstallpatches, runtest, sanity_check_commands, sanity_check_paths,
  skipsteps, source_tmpl, source_urls, sources, start_dir]

module_classes: [ai, astro, base, bio, cae, chem, compiler, data, dataset, debugger, devel, geo,
  ide, lang, lib, math, mpi, numlib, perf, phys, quantum, system, toolchain, tools, vis]

# The generic easyblocks. Each takes its own parameters, and those of the ones that it extends.
easyblocks:
  BinariesTarball: {extends: [Tarball]}
  Binary: {takes: [extract_sources, install_cmd, install_cmds, prepend_to_path, staged_install]}
  BuildEnv: {extends: [Bundle], takes: [build_env_vars, python_executable]}
  Bundle: {takes: [altroot, altversion, components, default_component_specs, default_easyblock,
    sanity_check_all_components, sanity_check_components]}
  CMakeMake: {extends: [ConfigureMake], takes: [abs_path_compilers, allow_system_boost,
    build_shared_libs, generator, install_libdir, install_target_subdir, separate_build_dir,
    srcdir]}
  CMakeMakeCp: {extends: [CMakeMake, MakeCp]}
  CMakeNinja: {extends: [CMakeMake, MesonNinja]}
  CMakePythonPackage: {extends: [CMakeMake, PythonPackage]}
  Cargo: {takes: [crates, enable_tests, lto, offline, options]}
  CargoPythonBundle: {extends: [PythonBundle, Cargo]}
  CargoPythonPackage: {extends: [PythonPackage, Cargo]}
  CmdCp: {extends: [MakeCp], takes: [cmds_map]}
  Conda: {extends: [Binary], takes: [channels, environment_file, remote_environment, requirements]}
  ConfigureMake: {takes: [build_cmd, build_cmd_targets, build_type, configure_cmd,
    configure_cmd_prefix, configure_without_installdir, host_type, install_cmd, prefix_opt,
    tar_config_opts, test_cmd, unrecognized_configure_options]}
  ConfigureMakePythonPackage: {extends: [ConfigureMake, PythonPackage]}
  CrayToolchain: {extends: [Bundle]}
  Dataset: {extends: [Binary], takes: [cleanup_data_sources, data_install_path]}
  FortranPythonPackage: {extends: [PythonPackage]}
  GoPackage: {takes: [forced_deps, modulename]}
  IntelBase: {takes: [components, license_activation, requires_runtime_license, serial_number]}
  JAR: {extends: [Binary]}
  JuliaBundle: {extends: [Bundle, JuliaPackage]}
  JuliaPackage: {takes: [download_pkg_deps, options]}
  MakeCp: {extends: [ConfigureMake], takes: [files_to_copy, with_configure]}
  MesonNinja: {takes: [build_cmd, build_dir, build_type, configure_cmd, install_cmd, ndebug,
    separate_build_dir]}
  ModuleRC: {takes: [check_version]}
  NvidiaBase: {extends: [PackedBinary], takes: [default_cuda_version, module_add_cuda,
    module_add_math_libs, module_add_nccl, module_add_nvshmem, module_add_profilers,
    module_byo_compilers, module_nvhpc_own_mpi]}
  OCamlPackage: {takes: [options]}
  OctavePackage: {takes: [options]}
  PackedBinary: {extends: [Binary]}
  PerlBundle: {extends: [Bundle], takes: [options, prefix_opt]}
  PerlModule: {extends: [ConfigureMake], takes: [options]}
  PythonBundle: {extends: [Bundle, PythonPackage]}
  PythonPackage: {takes: [buildcmd, check_ldshared, click_autocomplete_bins, download_dep_fail,
    install_src, install_target, max_py_majver, max_py_minver, options, pip_ignore_installed,
    pip_no_build_isolation, pip_no_index, pip_verbose, req_py_majver, req_py_minver,
    sanity_pip_check, testinstall, unpack_sources, unversioned_packages, use_pip, use_pip_editable,
    use_pip_extras, use_pip_for_deps, use_pip_requirement, zipped_egg]}
  RPackage: {takes: [exts_subdir, options, unpack_sources]}
  Rpm: {extends: [Binary], takes: [force, makesymlinks, postinstall, preinstall]}
  RubyGem: {takes: [gem_file, options]}
  SCons: {takes: [prefix_arg]}
  SystemCompiler: {extends: [Bundle], takes: [generate_standalone_module]}
  SystemCompilerGCC: {extends: [SystemCompiler], takes: [build_cmd, build_cmd_targets, build_type,
    clooguseisl, configure_cmd, configure_cmd_prefix, configure_without_installdir, generic,
    host_type, install_cmd, languages, multilib, pplwatchdog, prefer_lib_subdir, prefix_opt,
    profiled, rename_include_fixed, tar_config_opts, test_cmd, unrecognized_configure_options,
    use_gold_linker, withamdgcn, withcloog, withisl, withlibiberty, withlto, withnvptx, withppl]}
  SystemMPI: {extends: [Bundle, ConfigureMake], takes: [generate_standalone_module,
    libfabric_configopts, libfabric_rebuild, license_activation, ofi_internal,
    rebuild_f08_bindings, requires_runtime_license, serial_number, set_mpi_wrapper_aliases_gcc,
    set_mpi_wrapper_aliases_intel, set_mpi_wrappers_all, set_mpi_wrappers_compiler]}
  Tarball: {takes: [install_type, options, preinstall_cmd]}
  Toolchain: {extends: [Bundle], takes: [set_env_external_modules]}
  VSCPythonPackage: {extends: [VersionIndependentPythonPackage]}
  VersionIndependentPythonPackage: {extends: [PythonPackage]}
  Waf: {}

# These easyblocks download from PyPI unless the recipe has source_urls.
from_pypi: [CMakePythonPackage, CargoPythonBundle, CargoPythonPackage, ConfigureMakePythonPackage,
  FortranPythonPackage, PythonBundle, PythonPackage, VSCPythonPackage,
  VersionIndependentPythonPackage, EB_EasyBuildMeta, EB_Metagenome_Atlas, EB_PyTorch, EB_PyZMQ,
  EB_SEPP, EB_TensorFlow, EB_TensorRT, EB_cryptography, EB_dm_minus_reverb, EB_jaxlib, EB_libxml2,
  EB_netcdf4_minus_python, EB_nose, EB_numexpr, EB_numpy, EB_pybind11, EB_scipy, EB_sympy,
  EB_tensorflow_minus_compression, EB_torchvision, EB_wxPython]

# Where the Cargo easyblocks download each of `crates`.
url_of_crates: https://crates.io/api/v1/crates

# The licences that easyblocks want accepted, by the name that accept-eula-for knows them by.
eulas:
  AOCC: [EB_AOCC]
  CUDA: [EB_CUDA]
  Intel-oneAPI: [EB_Advisor, EB_Inspector, EB_VTune, EB_imkl, EB_impi, EB_intel_minus_compilers,
    EB_ipp, EB_itac]
  NVHPC: [EB_NVHPC, EB_nvidia_minus_compilers]
  NVIDIA-driver: [EB_CUDAcompat]
  Synopsys: [EB_Sentaurus]
  cuDNN: [EB_cuDNN]

# With CUDA among the dependencies, these easyblocks stop unless they know the GPUs.
need_cuda_capabilities: [CMakeMake, CMakeMakeCp, CMakeNinja, CMakePythonPackage, EB_ELPA, EB_Hypre,
  EB_LAMMPS, EB_PyTorch, EB_SuiteSparse, EB_jaxlib]

# Other spellings that mean the same.
aliases:
  build_deps: builddependencies
  build_in_install_dir: buildininstalldir
  build_opts: buildopts
  build_stats: buildstats
  clean_up_old_build: cleanupoldbuild
  clean_up_old_install: cleanupoldinstall
  configure_opts: configopts
  deps: dependencies
  do_not_create_install_dir: dontcreateinstalldir
  doc_paths: docpaths
  doc_urls: docurls
  env_mod_aliases: modaliases
  env_mod_alt_soft_name: modaltsoftname
  env_mod_category: moduleclass
  env_mod_depends_on: module_depends_on
  env_mod_extra_paths: modextrapaths
  env_mod_extra_vars: modextravars
  env_mod_force_unload: moduleforceunload
  env_mod_load_msg: modloadmsg
  env_mod_load_no_conflict: moduleloadnoconflict
  env_mod_lua_footer: modluafooter
  env_mod_tcl_footer: modtclfooter
  env_mod_unload_msg: modunloadmsg
  exts_class_map: exts_classmap
  exts_default_class: exts_defaultclass
  exts_default_opts: exts_default_options
  hidden_deps: hiddendependencies
  include_modulepath_exts: include_modpath_extensions
  install_opts: installopts
  keep_previous_install: keeppreviousinstall
  keep_symlinks: keepsymlinks
  max_parallel: maxparallel
  modulepath_prepend_paths: moddependpaths
  only_toolchain_env_mod: onlytcmod
  os_deps: osdependencies
  post_install_cmds: postinstallcmds
  post_install_msgs: postinstallmsgs
  post_install_patches: postinstallpatches
  pre_build_opts: prebuildopts
  pre_configure_opts: preconfigopts
  pre_install_opts: preinstallopts
  pre_test_opts: pretestopts
  recursive_env_mod_unload: recursive_module_unload
  run_test: runtest
  sanity_check_cmds: sanity_check_commands
  skip_fortran_mod_files_sanity_check: skip_mod_files_sanity_check
  skip_steps: skipsteps
  test_opts: testopts
  toolchain_opts: toolchainopts
  unpack_opts: unpack_options
  version_prefix: versionprefix
  version_suffix: versionsuffix

# Names that EasyBuild no longer accepts.
replaced:
  license: license_file
  makeopts: buildopts
  premakeopts: prebuildopts
