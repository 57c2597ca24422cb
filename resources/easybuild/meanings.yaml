# What the editor says of a parameter. One that is not here is named as its easyblock's.

abs_path_compilers: Gives CMake the compilers' full paths.
accept_eula: Accepts the software's licence agreement.
allow_append_abs_path: Lets the module append absolute paths.
allow_prepend_abs_path: Lets modextrapaths hold absolute paths.
allow_system_boost: Lets CMake use the operating system's Boost.
allow_system_deps: Dependencies that the operating system provides, as (name, version).
altroot: The dependency whose folder becomes this module's $EBROOT variable.
altversion: The dependency whose version becomes this module's $EBVERSION variable.
amdgcn_capabilities: The AMD GPU architectures to compile for.
banned_linked_shared_libs: The sanity check fails if a program links one of these.
bin_lib_subdirs: The folders in which the sanity check looks at programs and libraries.
bitbucket_account: The owner in Bitbucket URLs. The lower-case name by default.
block: The blocks of this file that this one builds on. Rarely used.
build_cmd: The command that builds, in place of the easyblock's.
build_cmd_targets: The targets to build, each with a command of its own.
build_dir: The folder in which Meson builds.
build_env_vars: Has the module set the toolchain's variables, such as CC and CFLAGS.
build_info_msg: Printed when the build starts.
build_shared_libs: Sets BUILD_SHARED_LIBS for CMake.
build_type: Release, Debug and so on for CMake and Meson; the --build triplet for configure.
buildcmd: The command, or the target of setup.py, that builds the package.
builddependencies: Loaded for the build, and not by the finished module.
buildininstalldir: Unpacks and builds in the install folder itself.
buildopts: Shell text added after the build command.
buildstats: Times and sizes of past builds, as eb records them.
channels: The conda channels to install from.
check_ldshared: Makes sure that Python links with the toolchain's compiler.
check_readelf_rpath: Has the sanity check look for an RPATH in each program and library.
check_version: Requires that the version is the start of the dependency's version.
checksums: One for each source and then each patch, usually SHA-256.
citing: How to cite the software, for the module's help.
cleanup_data_sources: Deletes the dataset's downloads after installing.
cleanupoldbuild: Deletes an earlier build folder first.
cleanupoldinstall: Deletes an earlier install folder first.
click_autocomplete_bins: The programs, written with click, that get shell completion.
clooguseisl: Builds CLooG on top of ISL.
cmds_map: For each pattern of source names, the command that compiles such a source.
components: The pieces of a bundle, as (name, version, options), built into one folder.
configopts: Shell text added after the configure command. A list builds once for each item.
configure_cmd: The command that configures, in place of the easyblock's.
configure_cmd_prefix: Put directly before ./configure, such as a folder.
configure_without_installdir: Gives configure no --prefix.
crates: The Rust crates to download, as (name, version).
cuda_compute_capabilities: The NVIDIA GPU architectures to compile for.
cuda_sanity_ignore_files: Files whose CUDA device code the sanity check passes over.
data_install_path: The folder that the dataset goes into.
data_sources: The files of a dataset.
default_component_specs: Options that each component has unless it sets them.
default_cuda_version: Which of the bundled CUDA versions the compilers use.
default_easyblock: The easyblock of each component that names none.
dependencies: Loaded for the build and by the module, as (name, version, suffix, toolchain).
deprecated: Why this recipe should no longer be used.
description: What the software is, for the module's help.
docpaths: Documentation in the install, for the module's help.
docurls: Documentation on the web, for the module's help.
dontcreateinstalldir: Leaves it to the installer to create the install folder.
download_dep_fail: Fails if the install downloads a dependency.
download_instructions: Shown when a source has to be fetched by hand.
download_pkg_deps: Lets Julia download the package's dependencies.
easyblock: How to build. With none, the software's own easyblock is used.
easybuild_version: The oldest EasyBuild that understands this recipe.
enable_tests: Builds the package's tests too.
enhance_sanity_check: Adds the recipe's checks to the easyblock's, and does not replace them.
environment_file: The environment.yml from which conda makes the environment.
examples: Examples of use, for the module's help.
extract_sources: Unpacks the sources, and does not copy them as they are.
exts_classmap: The easyblock for each named extension.
exts_default_options: Options that each extension has unless it sets them.
exts_defaultclass: The easyblock of each extension that names none.
exts_download_dep_fail: Fails if installing an extension downloads a dependency.
exts_filter: A command and its input, which tell whether an extension is installed.
exts_list: Extensions, as (name, version, options), installed in this order.
exts_subdir: The folder of the install that holds the R packages.
files_to_copy: What to install from the build, as paths or as ([paths], folder).
fix_bash_shebang_for: Patterns of scripts that should find bash through env.
fix_perl_shebang_for: Patterns of scripts that should find perl through env.
fix_python_shebang_for: Patterns of scripts that should find python through env.
force: Gives rpm --force.
forced_deps: The versions of Go modules to use, for a package with no go.mod.
gem_file: Where the gem is in the unpacked source.
generate_standalone_module: Has the module set search paths for the system's software.
generator: CMake's generator, such as Ninja.
generic: Builds GCC so that it runs on any processor of this architecture.
github_account: The owner in GitHub URLs. The lower-case name by default.
group: The only Unix group that may use the install.
hidden: Hides the module, by a dot before its version.
hiddendependencies: Those of the dependencies whose modules are hidden.
homepage: The software's web page.
host_type: The --host triplet for configure.
include_modpath_extensions: Lets the module add to MODULEPATH, as the naming scheme asks.
install_cmd: The command that installs, in place of the easyblock's.
install_cmds: Several commands that install, run in order.
install_libdir: The folder of the install for libraries, which is lib by default.
install_src: What pip installs, such as a wheel, in place of the unpacked source.
install_target: The target of setup.py that installs.
install_target_subdir: Installs into this folder below the install folder.
install_type: With merge, adds to the install folder. With subdir, copies into a folder of it.
installopts: Shell text added after the install command.
keeppreviousinstall: Installs over what is there, and deletes nothing first.
keepsymlinks: Copies symbolic links as links.
key: The licence key for the installer.
languages: The languages that GCC is built for.
libfabric_configopts: Options for configuring the libfabric that comes with Intel MPI.
libfabric_rebuild: Builds Intel MPI's libfabric from its source.
license_activation: How Intel's installer activates the licence.
license_file: The licence file for the software.
license_server: The licence server for the software.
license_server_port: The port of the licence server.
lto: Rust's link-time optimisation, which is fat, thin or off.
makesymlinks: Paths in the install that get a symbolic link at its top.
max_py_majver: The highest major version of the system's Python that will do.
max_py_minver: The highest minor version of the system's Python that will do.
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
module_add_cuda: Has the module offer the CUDA that comes with NVHPC.
module_add_math_libs: Has the module offer the maths libraries that come with NVHPC.
module_add_nccl: Has the module offer the NCCL that comes with NVHPC.
module_add_nvshmem: Has the module offer the NVSHMEM that comes with NVHPC.
module_add_profilers: Has the module offer the profilers that come with NVHPC.
module_byo_compilers: Leaves NVHPC's compilers out of the module.
module_depends_on: Loads dependencies with depends_on.
module_nvhpc_own_mpi: Has the module offer the Open MPI that comes with NVHPC.
module_only: Writes the module, and builds nothing.
module_search_path_headers: The variables through which the module offers its headers.
moduleclass: The category that the module is listed under, such as lib, tools or bio.
moduleforceunload: Unloads other versions when the module is loaded.
moduleloadnoconflict: Lets the module be loaded beside other versions of itself.
modulename: The name by which the package is imported. False skips the check of the import.
modunloadmsg: Printed when the module is unloaded.
multi_deps: Builds once for each version of these dependencies, into one install.
multi_deps_load_default: Has the module load the first version of each of multi_deps.
multilib: Builds GCC for 32-bit programs too.
name: The software's name, which starts the names of the file and the module.
ndebug: Defines NDEBUG, which turns assertions off.
nosource: The extension has no file to download.
offline: Keeps cargo from using the network.
ofi_internal: Uses the libfabric that comes with Intel MPI.
onlytcmod: Loads the toolchain's module, and sets none of its compiler variables.
options: Options of the package as an extension, such as its modulename.
osdependencies: System packages that must be installed. A tuple lists alternatives.
parallel: How many jobs to build with.
patches: Applied in order after unpacking, as a name or as (name, level or folder).
pip_ignore_installed: Keeps pip from removing versions that are installed elsewhere.
pip_no_build_isolation: Has pip build with the loaded modules, and not in a fresh environment.
pip_no_index: Keeps pip from asking PyPI.
pip_verbose: Has pip print more.
postinstall: Runs the RPM's scripts after installing.
postinstallcmds: Shell commands run after installing.
postinstallmsgs: Printed after installing.
postinstallpatches: Patches applied in the install folder.
pplwatchdog: Builds PPL with its watchdog.
prebuildopts: Shell text put before the build command, often ending in &&.
preconfigopts: Shell text put before the configure command, often ending in &&.
prefer_lib_subdir: Has GCC search lib before lib64.
prefix_arg: How SCons is told the install folder, which is PREFIX= by default.
prefix_opt: How configure is told the install folder, which is --prefix= by default.
preinstall: Runs the RPM's scripts before installing.
preinstall_cmd: A command that is run before the files are copied.
preinstallopts: Shell text put before the install command, often ending in &&.
prepend_to_path: The folders of the install that the module adds to PATH.
pretestopts: Shell text put before the test command, often ending in &&.
profiled: Builds a faster GCC, guided by a profile of its own build.
python_executable: The Python that the compiler wrappers run with.
rebuild_f08_bindings: Builds Intel MPI's Fortran 2008 bindings again.
recursive_module_unload: Unloads the dependencies along with the module.
remote_environment: The published conda environment to install.
rename_include_fixed: Keeps GCC from using its corrected copies of the system's headers.
req_py_majver: The major version that the system's Python must have.
req_py_minver: The lowest minor version of the system's Python that will do.
required_linked_shared_libs: The sanity check fails if a program lacks one of these.
requirements: The packages that conda installs.
requires_runtime_license: The software needs a licence in order to run.
runtest: The target or command that tests the build.
sanity_check_all_components: Runs the sanity check of every component.
sanity_check_commands: Commands that must succeed with the module loaded.
sanity_check_components: The components whose own sanity checks are run.
sanity_check_paths: The files and non-empty dirs that the install must have.
sanity_pip_check: Has the sanity check run pip check.
separate_build_dir: Builds outside the source folder.
serial_number: The serial number for Intel's installer.
set_env_external_modules: Has the module set variables for the toolchain's external modules.
set_mpi_wrapper_aliases_gcc: Defines aliases that give mpigcc and mpigxx their compilers.
set_mpi_wrapper_aliases_intel: Defines aliases that give mpiicc and its like their compilers.
set_mpi_wrappers_all: Sets the compilers of all of Intel MPI's wrappers.
set_mpi_wrappers_compiler: Has mpicc and its like use the toolchain's compilers.
site_contacts: Whom to ask at the site, for the module's help.
skip: Leaves the software and the extensions that are already installed as they are.
skip_mod_files_sanity_check: Allows Fortran .mod files in an install made with GCCcore.
skipsteps: The steps to leave out, such as configure.
software_license: The software's licence, as a constant such as LicenseGPLv3.
software_license_urls: Where the licence can be read.
source_tmpl: The name of the extension's source file, if not %(name)s-%(version)s.tar.gz.
source_urls: The folders on the web in which each source is looked for, in order.
sources: The files to download and unpack, as names or as dictionaries.
srcdir: The folder of CMakeLists.txt, if that is not the start folder.
staged_install: Installs into the build folder first, and then moves the result.
start_dir: The folder of the unpacked source in which the build runs.
stop: The step after which to stop.
tar_config_opts: Tells configure which tar to use, and skips its test of tar.
test_cmd: The command that tests, which is make by default. runtest follows it.
testinstall: Installs into a temporary folder for the tests.
testopts: Shell text added after the test command.
tests: Scripts that test the finished install.
toolchain: The compilers, MPI and libraries to build with, or SYSTEM.
toolchainopts: Switches for the compilers, such as pic and usempi.
unpack_options: Added to the command that unpacks each source.
unpack_sources: Unpacks the source before installing it.
unrecognized_configure_options: How to treat options that configure rejects (error, warn, ignore).
unversioned_packages: The packages that may report the version 0.0.0.
unwanted_env_vars: Variables that are unset for the build.
upstream_contacts: Whom to ask among the authors, for the module's help.
usage: How to use the software, for the module's help.
use_gold_linker: Makes gold the linker that GCC uses by default.
use_pip: Installs with pip, and not with setup.py.
use_pip_editable: Gives pip --editable.
use_pip_extras: The extras that pip installs, joined by commas.
use_pip_for_deps: Lets pip install the package's dependencies.
use_pip_requirement: The source is a requirements file for pip.
version: The software's version.
versionprefix: Put before the version in the names of the file and the module.
versionsuffix: Tells builds of one version and toolchain apart, such as -CUDA-12.6.0.
whatis: The lines that `module whatis` prints.
with_configure: Runs configure before building.
withamdgcn: Builds GCC so that it can offload to AMD GPUs.
withcloog: Builds GCC with CLooG.
withisl: Builds GCC with ISL.
withlibiberty: Installs libiberty too.
withlto: Builds GCC with link-time optimisation.
withnvptx: Builds GCC so that it can offload to NVIDIA GPUs.
withppl: Builds GCC with PPL.
zipped_egg: Installs the package as a zipped egg.
