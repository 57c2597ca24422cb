# What %(name)s may name, and the constants that an easyconfig can use.

# Dependencies that give %(pyver)s, %(pymajver)s, %(pyminver)s, %(pyshortver)s and the like.
versioned_software: {CUDA: cuda, CUDAcore: cuda, Java: java, Perl: perl, Python: py, R: r}

# These follow from the recipe and the host's facts.
from_recipe: [arch, bitbucket_account, github_account, module_name, name, nameletter,
  nameletterlower, namelower, rpath_enabled, software_commit, sysroot, toolchain_name,
  toolchain_version, version, version_major, version_major_minor, version_major_minor_patch,
  version_minor, version_minor_patch, version_patch, versionprefix, versionsuffix]

# These have a value only in a build.
from_build: [amdgcn_capabilities, amdgcn_cc_semicolon_sep, amdgcn_cc_space_sep, builddir,
  cuda_cc_cmake, cuda_cc_nvhpc, cuda_cc_semicolon_sep, cuda_cc_space_sep,
  cuda_cc_space_sep_no_period, cuda_compute_capabilities, cuda_int_comma_sep,
  cuda_int_semicolon_sep, cuda_int_space_sep, cuda_sm_comma_sep, cuda_sm_space_sep, installdir,
  mpi_cmd_prefix, parallel, python, start_dir]

# Parameters whose templates the easyblock fills in, with names of its own.
private: [cmds_map, exts_filter, filter]

aliases:
  build_dir: builddir
  cuda_cc_comma_sep: cuda_compute_capabilities
  cuda_maj_ver: cudamajver
  cuda_short_ver: cudashortver
  cuda_ver: cudaver
  install_dir: installdir
  java_maj_ver: javamajver
  java_short_ver: javashortver
  java_ver: javaver
  name_letter: nameletter
  name_letter_lower: nameletterlower
  name_lower: namelower
  perl_maj_ver: perlmajver
  perl_short_ver: perlshortver
  perl_ver: perlver
  py_maj_ver: pymajver
  py_short_ver: pyshortver
  py_ver: pyver
  r_maj_ver: rmajver
  r_short_ver: rshortver
  r_ver: rver
  toolchain_ver: toolchain_version
  ver_maj: version_major
  ver_maj_min: version_major_minor
  ver_maj_min_patch: version_major_minor_patch
  ver_min: version_minor
  ver_min_patch: version_minor_patch
  ver_patch: version_patch
  version_prefix: versionprefix
  version_suffix: versionsuffix

# Each of these is combined with each extension: SOURCE_TAR_GZ is %(name)s-%(version)s.tar.gz.
archive_stems:
  SOURCE: "%(name)s-%(version)s"
  SOURCELOWER: "%(namelower)s-%(version)s"
  SOURCE_LOWER: "%(namelower)s-%(version)s"
  VERSION: "%(version)s"
  V_VERSION: "v%(version)s"
archive_endings:
  TAR_GZ: .tar.gz
  TAR_XZ: .tar.xz
  TAR_BZ2: .tar.bz2
  TGZ: .tgz
  TXZ: .txz
  TBZ2: .tbz2
  TB2: .tb2
  GTGZ: .gtgz
  ZIP: .zip
  TAR: .tar
  XZ: .xz
  TAR_Z: .tar.Z
  WHL: -py2.py3-none-any.whl
  PY2_WHL: -py2-none-any.whl
  PY3_WHL: -py3-none-any.whl

# A list here is a tuple there.
constants:
  EXTERNAL_MODULE: EXTERNAL_MODULE
  MODULE_LOAD_ENV_HEADERS: CPP_HEADERS
  OS_PKG_IBVERBS_DEV: [libibverbs-dev, libibverbs-devel, rdma-core-devel]
  OS_PKG_OPENSSL_BIN: openssl
  OS_PKG_OPENSSL_DEV: [openssl-devel, libssl-dev, libopenssl-devel]
  OS_PKG_OPENSSL_LIB: [libssl, libopenssl]
  OS_PKG_PAM_DEV: [pam-devel, libpam0g-dev]
  OS_TYPE: Linux
  SHLIB_EXT: so
  SYSTEM: {name: system, version: system}
  LicenseGCC: LicenseGCC
  LicenseGCCOld: LicenseGCCOld
  LicenseGPLv2: LicenseGPLv2
  LicenseGPLv3: LicenseGPLv3
  LicenseLibpng: LicenseLibpng
  LicenseUnknown: LicenseUnknown
  LicenseVeryRestrictive: LicenseVeryRestrictive
  APACHE_SOURCE: https://archive.apache.org/dist/%(namelower)s
  BITBUCKET_DOWNLOADS: https://bitbucket.org/%(bitbucket_account)s/%(namelower)s/downloads
  BITBUCKET_SOURCE: https://bitbucket.org/%(bitbucket_account)s/%(namelower)s/get
  CRAN_SOURCE: https://cran.r-project.org/src/contrib
  FTPGNOME_SOURCE: https://ftp.gnome.org/pub/GNOME/sources/%(namelower)s/%(version_major_minor)s
  GITHUB_LOWER_RELEASE: https://github.com/%(github_account)s/%(namelower)s/releases/download/v%(version)s
  GITHUB_LOWER_SOURCE: https://github.com/%(github_account)s/%(namelower)s/archive
  GITHUB_RELEASE: https://github.com/%(github_account)s/%(name)s/releases/download/v%(version)s
  GITHUB_SOURCE: https://github.com/%(github_account)s/%(name)s/archive
  GNU_FTP_SOURCE: https://ftp.gnu.org/gnu/%(namelower)s
  GNU_SAVANNAH_SOURCE: https://download-mirror.savannah.gnu.org/releases/%(namelower)s
  GNU_SOURCE: https://ftpmirror.gnu.org/gnu/%(namelower)s
  GOOGLECODE_SOURCE: http://%(namelower)s.googlecode.com/files
  LAUNCHPAD_SOURCE: https://launchpad.net/%(namelower)s/%(version_major_minor)s.x/%(version)s/+download/
  PYPI_LOWER_SOURCE: https://pypi.python.org/packages/source/%(nameletterlower)s/%(namelower)s
  PYPI_SOURCE: https://pypi.python.org/packages/source/%(nameletter)s/%(name)s
  R_SOURCE: https://cran.r-project.org/src/base/R-%(version_major)s
  SOURCEFORGE_SOURCE: https://download.sourceforge.net/%(namelower)s
  XORG_DATA_SOURCE: https://xorg.freedesktop.org/archive/individual/data/
  XORG_LIB_SOURCE: https://xorg.freedesktop.org/archive/individual/lib/
  XORG_PROTO_SOURCE: https://xorg.freedesktop.org/archive/individual/proto/
  XORG_UTIL_SOURCE: https://xorg.freedesktop.org/archive/individual/util/
  XORG_XCB_SOURCE: https://xorg.freedesktop.org/archive/individual/xcb/

constant_aliases:
  APACHE_URL: APACHE_SOURCE
  BITBUCKET_DOWNLOADS_URL: BITBUCKET_DOWNLOADS
  BITBUCKET_GET_URL: BITBUCKET_SOURCE
  CRAN_URL: CRAN_SOURCE
  FTP_GNOME_URL: FTPGNOME_SOURCE
  GITHUB_RELEASE_URL: GITHUB_RELEASE
  GITHUB_RELEASE_URL_LOWER: GITHUB_LOWER_RELEASE
  GITHUB_URL: GITHUB_SOURCE
  GITHUB_URL_LOWER: GITHUB_LOWER_SOURCE
  GNU_FTP_URL: GNU_FTP_SOURCE
  GNU_SAVANNAH_URL: GNU_SAVANNAH_SOURCE
  GNU_URL: GNU_SOURCE
  GOOGLECODE_URL: GOOGLECODE_SOURCE
  LAUNCHPAD_URL: LAUNCHPAD_SOURCE
  PYPI_URL: PYPI_SOURCE
  PYPI_URL_LOWER: PYPI_LOWER_SOURCE
  R_URL: R_SOURCE
  SOURCEFORGE_URL: SOURCEFORGE_SOURCE
  XORG_DATA_URL: XORG_DATA_SOURCE
  XORG_LIB_URL: XORG_LIB_SOURCE
  XORG_PROTO_URL: XORG_PROTO_SOURCE
  XORG_UTIL_URL: XORG_UTIL_SOURCE
  XORG_XCB_URL: XORG_XCB_SOURCE
