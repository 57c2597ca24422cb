# What the editor says of a parameter. One that is not here is named as its easyblock's.

accept_eula: Accepts the software's licence agreement.
allow_append_abs_path: Lets the module append absolute paths.
allow_prepend_abs_path: Lets modextrapaths hold absolute paths.
allow_system_deps: Dependencies that the operating system provides, as (name, version).
amdgcn_capabilities: The AMD GPU architectures to compile for.
banned_linked_shared_libs: The sanity check fails if a program links one of these.
bin_lib_subdirs: The folders in which the sanity check looks at programs and libraries.
bitbucket_account: The owner in Bitbucket URLs. The lower-case name by default.
block: The blocks of this file that this one builds on. Rarely used.
build_cmd: The command that builds, in place of the easyblock's.
build_cmd_targets: The targets to build, each with a command of its own.
build_info_msg: Printed when the build starts.
build_shared_libs: Sets BUILD_SHARED_LIBS for CMake.
build_type: Release, Debug and so on for CMake and Meson; the --build triplet for configure.
builddependencies: Loaded for the build, and not by the finished module.
buildininstalldir: Unpacks and builds in the install folder itself.
buildopts: Shell text added after the build command.
buildstats: Times and sizes of past builds, as eb records them.
check_readelf_rpath: Has the sanity check look for an RPATH in each program and library.
checksums: One for each source and then each patch, usually SHA-256.
citing: How to cite the software, for the module's help.
cleanupoldbuild: Deletes an earlier build folder first.
cleanupoldinstall: Deletes an earlier install folder first.
components: The pieces of a bundle, as (name, version, options), built into one folder.
configopts: Shell text added after the configure command. A list builds once for each item.
configure_cmd: The command that configures, in place of the easyblock's.
crates: The Rust crates to download, as (name, version).
cuda_compute_capabilities: The NVIDIA GPU architectures to compile for.
cuda_sanity_ignore_files: Files whose CUDA device code the sanity check passes over.
data_sources: The files of a dataset.
default_component_specs: Options that each component has unless it sets them.
default_easyblock: The easyblock of each component that names none.
dependencies: Loaded for the build and by the module, as (name, version, suffix, toolchain).
deprecated: Why this recipe should no longer be used.
description: What the software is, for the module's help.
docpaths: Documentation in the install, for the module's help.
docurls: Documentation on the web, for the module's help.
dontcreateinstalldir: Leaves it to the installer to create the install folder.
download_instructions: Shown when a source has to be fetched by hand.
easyblock: How to build. With none, the software's own easyblock is used.
easybuild_version: The oldest EasyBuild that understands this recipe.
enhance_sanity_check: Adds the recipe's checks to the easyblock's, and does not replace them.
examples: Examples of use, for the module's help.
exts_classmap: The easyblock for each named extension.
exts_default_options: Options that each extension has unless it sets them.
exts_defaultclass: The easyblock of each extension that names none.
exts_download_dep_fail: Fails if installing an extension downloads a dependency.
exts_filter: A command and its input, which tell whether an extension is installed.
exts_list: Extensions, as (name, version, options), installed in this order.
files_to_copy: What to install from the build, as paths or as ([paths], folder).
fix_bash_shebang_for: Patterns of scripts that should find bash through env.
fix_perl_shebang_for: Patterns of scripts that should find perl through env.
fix_python_shebang_for: Patterns of scripts that should find python through env.
github_account: The owner in GitHub URLs. The lower-case name by default.
group: The only Unix group that may use the install.
hidden: Hides the module, by a dot before its version.
hiddendependencies: Those of the dependencies whose modules are hidden.
homepage: The software's web page.
include_modpath_extensions: Lets the module add to MODULEPATH, as the naming scheme asks.
install_cmd: The command that installs, in place of the easyblock's.
installopts: Shell text added after the install command.
keeppreviousinstall: Installs over what is there, and deletes nothing first.
keepsymlinks: Copies symbolic links as links.
key: The licence key for the installer.
license_file: The licence file for the software.
license_server: The licence server for the software.
license_server_port: The port of the licence server.
maxparallel: The most jobs that the build can bear at once.
modaliases: Shell aliases that the module defines.
modaltsoftname: Another name for the module than the software's.
moddependpaths: Folders added to MODULEPATH before the dependencies are loaded.
modextrapaths: Search paths that the module extends, with folders in the install.
modextrapaths_append: Search paths that the module extends at their end.
modextravars: Variables that the module sets.
modloadmsg: Printed when the module is loaded.
modluafooter: Lua added at the end of the module file.
modtclfooter: Tcl added at the end of the module file.
module_depends_on: Loads dependencies with depends_on.
module_only: Writes the module, and builds nothing.
module_search_path_headers: The variables through which the module offers its headers.
moduleclass: The category that the module is listed under, such as lib, tools or bio.
moduleforceunload: Unloads other versions when the module is loaded.
moduleloadnoconflict: Lets the module be loaded beside other versions of itself.
modunloadmsg: Printed when the module is unloaded.
multi_deps: Builds once for each version of these dependencies, into one install.
multi_deps_load_default: Has the module load the first version of each of multi_deps.
name: The software's name, which starts the names of the file and the module.
onlytcmod: Loads the toolchain's module, and sets none of its compiler variables.
osdependencies: System packages that must be installed. A tuple lists alternatives.
parallel: How many jobs to build with.
patches: Applied in order after unpacking, as a name or as (name, level or folder).
postinstallcmds: Shell commands run after installing.
postinstallmsgs: Printed after installing.
postinstallpatches: Patches applied in the install folder.
prebuildopts: Shell text put before the build command, often ending in &&.
preconfigopts: Shell text put before the configure command, often ending in &&.
preinstallopts: Shell text put before the install command, often ending in &&.
pretestopts: Shell text put before the test command, often ending in &&.
recursive_module_unload: Unloads the dependencies along with the module.
required_linked_shared_libs: The sanity check fails if a program lacks one of these.
runtest: The target or command that tests the build.
sanity_check_commands: Commands that must succeed with the module loaded.
sanity_check_paths: The files and non-empty dirs that the install must have.
separate_build_dir: Builds outside the source folder.
site_contacts: Whom to ask at the site, for the module's help.
skip: Leaves the software and the extensions that are already installed as they are.
skip_mod_files_sanity_check: Allows Fortran .mod files in an install made with GCCcore.
skipsteps: The steps to leave out, such as configure.
software_license: The software's licence, as a constant such as LicenseGPLv3.
software_license_urls: Where the licence can be read.
source_urls: The folders on the web in which each source is looked for, in order.
sources: The files to download and unpack, as names or as dictionaries.
srcdir: The folder of CMakeLists.txt, if that is not the start folder.
start_dir: The folder of the unpacked source in which the build runs.
stop: The step after which to stop.
testopts: Shell text added after the test command.
tests: Scripts that test the finished install.
toolchain: The compilers, MPI and libraries to build with, or SYSTEM.
toolchainopts: Switches for the compilers, such as pic and usempi.
unpack_options: Added to the command that unpacks each source.
unwanted_env_vars: Variables that are unset for the build.
upstream_contacts: Whom to ask among the authors, for the module's help.
usage: How to use the software, for the module's help.
version: The software's version.
versionprefix: Put before the version in the names of the file and the module.
versionsuffix: Tells builds of one version and toolchain apart, such as -CUDA-12.6.0.
whatis: The lines that `module whatis` prints.
