# The tools that Cairn can manage: it keeps a revision of each, and sends that to hosts that lack it.
#
# launcher  The script of resources/ that starts the tool on a host.
# oldest    The oldest version that Cairn works with.
# version   The file that states the tool's version, and a pattern whose group finds it.
# recipes   The same for the version that a repository of recipes is written for, if it states one.
# parts     The git repositories whose `paths` are laid over each other. Each must have the first
#           of its paths. The folders in `without` are left out. A release is the tag that is `tag`
#           and then its version.

easybuild:
  title: EasyBuild
  launcher: easybuild/managed.sh
  oldest: '4.9'
  version:
    file: easybuild/tools/version.py
    pattern: (?m)^VERSION = [\w(]*['"]([\w.]+)['"]
  recipes:
    file: setup.py
    pattern: (?ms)^VERSION = ['"]([\w.]+)['"].*easybuild-easyconfigs
  parts:
    - project: easybuild-framework
      url: https://github.com/easybuilders/easybuild-framework.git
      tag: easybuild-framework-v
      paths: [eb, easybuild, etc]
    - project: easybuild-easyblocks
      url: https://github.com/easybuilders/easybuild-easyblocks.git
      tag: easybuild-easyblocks-v
      paths: [easybuild/easyblocks]

spack:
  title: Spack
  launcher: spack/managed.sh
  oldest: '1.0'
  version:
    file: lib/spack/spack/__init__.py
    pattern: (?m)^__version__ = ['"]([\w.]+)['"]
  parts:
    - project: spack
      url: https://github.com/spack/spack.git
      tag: v
      paths: [bin/spack, bin/sbang, etc, lib, share]
      without:
        - lib/spack/docs/
        - lib/spack/spack/test/
        - share/spack/logo/
        - share/spack/qa/
        - share/spack/templates/container/
