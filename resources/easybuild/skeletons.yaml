# What a new recipe starts as: the head, the body of its easyblock or else the usual one, and the
# foot.

head: |
  easyblock = %1

  name = %2
  version = %3

  homepage = ''
  description = ''

  toolchain = SYSTEM

usual: |
  source_urls = []
  sources = [SOURCELOWER_TAR_GZ]

  sanity_check_paths = {
      'files': ['bin/%(namelower)s'],
      'dirs': [],
  }

foot: |
  moduleclass = 'tools'

bodies:
  Bundle: &collection |
    dependencies = [
    ]
  ModuleRC: *collection
  Toolchain: *collection
  MakeCp: &copied |
    source_urls = []
    sources = [SOURCELOWER_TAR_GZ]

    files_to_copy = [(['%(namelower)s'], 'bin')]

    sanity_check_paths = {
        'files': ['bin/%(namelower)s'],
        'dirs': [],
    }
  CMakeMakeCp: *copied
  CmdCp: *copied
  PythonBundle: &extended |
    dependencies = [
    ]

    exts_list = [
        (name, version),
    ]
  PerlBundle: *extended
