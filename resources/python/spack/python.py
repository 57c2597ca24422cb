"""Python packages, for repositories that bring no base classes."""

import glob
import os
from typing import Any, Dict, List, Optional

from spack.builder import BuilderWithDefaults, register_builder
from spack.directives import build_system, extends
from spack.filesystem import working_dir
from spack.finding import HeaderList, LibraryList
from spack.package_base import PackageBase, classproperty

PIP_INSTALL = """
    --no-input --no-cache-dir --disable-pip-version-check install --no-index --no-deps
    --no-build-isolation --ignore-installed --no-warn-script-location
""".split()


def add_to_python_path(env: Any, prefix: str) -> None:
    for folder in glob.glob(os.path.join(prefix, "lib*", "python*", "*-packages")):
        env.prepend_path("PYTHONPATH", folder)


class PythonExtension(PackageBase):
    def setup_run_environment(self, env: Any) -> None:
        add_to_python_path(env, self.prefix)


class PythonPackage(PythonExtension):
    pypi: Optional[str] = None
    url = classproperty(lambda cls: cls.pypi and (
        f"https://files.pythonhosted.org/packages/source/{cls.pypi[0]}/{cls.pypi}"))
    headers = HeaderList([])
    libs = LibraryList([])

    build_system("python_pip")
    extends("python", when="build_system=python_pip")


@register_builder("python_pip")
class PythonPipBuilder(BuilderWithDefaults):
    phases = ("install",)
    package_long_methods = ("config_settings", "global_options", "install_options")
    package_attributes = ("build_directory",)

    build_directory = property(lambda self: self.stage.source_path)

    def config_settings(self, spec: Any, prefix: str) -> Dict[str, object]:
        return {}

    def global_options(self, spec: Any, prefix: str) -> List[str]:
        return []

    def install_options(self, spec: Any, prefix: str) -> List[str]:
        return []

    def install(self, pkg: Any, spec: Any, prefix: str) -> None:
        options = [
            *(f"--config-settings={k}={v}" for k, v in self.config_settings(spec, prefix).items()),
            *("--global-option=" + word for word in self.global_options(spec, prefix)),
            *("--install-option=" + word for word in self.install_options(spec, prefix)),
        ]
        archive = self.stage.archive_file or ""
        python = pkg.module.python.copy()
        python.add_default_env("DEB_PYTHON_INSTALL_LAYOUT", "deb")  # Or Debian's adds `local`.
        with working_dir(self.build_directory):
            python("-m", "pip", *PIP_INSTALL, f"--prefix={prefix}", *options,
                   archive if archive.endswith(".whl") else ".")
