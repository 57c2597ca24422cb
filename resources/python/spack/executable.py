"""Programs that a package calls as functions."""

import copy
import os
import shlex
import subprocess
import sys
from contextlib import ExitStack
from typing import Any, Dict, List, Optional

from spack.environment import EnvironmentModifications
from spack.errors import CommandNotFoundError, InstallError, ProcessError
from spack.filesystem import is_exe

CAPTURING = (str, str.split)
NESTED_LIST_ADVICE = " Use extend, and not append. A check of the package's file finds the line."


class Executable:
    def __init__(self, name: Any) -> None:
        self.exe = [str(name)]
        self.changes = EnvironmentModifications()
        self.returncode = 1
        self.ignore_quotes = False

    path = property(lambda self: self.exe[0])
    name = property(lambda self: os.path.basename(self.exe[0]))
    command = property(lambda self: " ".join(self.exe))

    def __str__(self) -> str:
        return str(self.command)

    def copy(self) -> "Executable":
        return copy.deepcopy(self)

    def add_default_arg(self, *arguments: str) -> None:
        self.exe += arguments

    def with_default_args(self, *arguments: str) -> "Executable":
        other = self.copy()
        other.add_default_arg(*arguments)
        return other

    def add_default_env(self, name: str, value: str) -> None:
        self.changes.set(name, value)

    def add_default_envmod(self, changes: EnvironmentModifications) -> None:
        self.changes.extend(changes)

    def variables(self, env: Any, extra_env: Any) -> Dict[str, str]:
        variables = dict(os.environ) if env is None else {}
        for changes in (self.changes, env, extra_env):
            if isinstance(changes, EnvironmentModifications):
                changes.apply_modifications(variables)
            else:
                variables.update(changes or {})
        return variables

    def words(self, arguments: Any) -> List[str]:
        for argument in arguments:
            if not isinstance(argument, (str, os.PathLike)):
                advice = NESTED_LIST_ADVICE if isinstance(argument, list) else ""
                raise InstallError(f"{self.name} takes text, and is given {argument!r}.{advice}")
        return [*self.exe, *map(str, arguments)]

    def __call__(
        self, *arguments: Any, fail_on_error: bool = True, ignore_errors: Any = (),
        timeout: Optional[float] = None, env: Any = None, extra_env: Any = None, input: Any = None,
        output: Any = None, error: Any = None, ignore_quotes: object = None,
    ) -> Optional[str]:
        """A stream is a file, a file's name, `str` to capture it, or `str.split` to show it too."""
        command = self.words(arguments)
        print("+", *map(shlex.quote, command), flush=True)
        with ExitStack() as files:
            def stream(given: Any, mode: str) -> Any:
                if isinstance(given, (str, os.PathLike)):
                    return files.enter_context(open(given, mode))
                return subprocess.PIPE if given in CAPTURING else given

            try:
                done = subprocess.run(
                    command, stdin=stream(input, "rb"), stdout=stream(output, "wb"),
                    stderr=stream(error, "wb"), env=self.variables(env, extra_env), timeout=timeout)
            except OSError as fault:
                raise ProcessError(f"{self.path}: {fault.strerror}.") from None
            except subprocess.TimeoutExpired:
                raise ProcessError(f"{self.name} ran for more than {timeout} s.") from None
        texts = [(data or b"").decode(errors="replace") for data in (done.stdout, done.stderr)]
        self.returncode = done.returncode
        allowed = [ignore_errors] if isinstance(ignore_errors, int) else ignore_errors
        failed = fail_on_error and self.returncode not in (0, *allowed)
        sys.stdout.writelines(
            text for text, how in zip(texts, (output, error)) if failed or how is str.split)
        if failed:
            raise ProcessError(f"{self.name} ended with exit status {self.returncode}.")
        return "".join(texts) if output in CAPTURING or error in CAPTURING else None


class MakeExecutable(Executable):
    def __init__(self, name: Any, jobs: int, supports_jobserver: bool = True) -> None:
        super().__init__(name)
        self.jobs = jobs

    def __call__(
        self, *arguments: Any, parallel: bool = True, jobs_env: Optional[str] = None,
        jobs_env_supports_jobserver: bool = False, **options: Any,
    ) -> Optional[str]:
        jobs = get_effective_jobs(self.jobs, parallel)
        if jobs_env:
            options["extra_env"] = {**options.get("extra_env", {}), jobs_env: str(jobs)}
        return super().__call__(f"-j{jobs}", *arguments, **options)


def determine_number_of_jobs(parallel: bool = False, **_: object) -> int:
    return int(os.environ.get("CAIRN_CORES", "1")) if parallel else 1


def get_effective_jobs(jobs: int, parallel: bool = True, supports_jobserver: bool = False) -> int:
    return jobs if parallel else 1


def which_string(*names: str, path: Any = None, required: bool = False) -> Optional[str]:
    if path is None:
        path = os.environ.get("PATH", "")
    folders = path if isinstance(path, (list, tuple)) else list(filter(None, str(path).split(":")))
    for name in map(str, names):
        for folder in ["", *folders] if "/" in name else folders:
            if is_exe(os.path.join(folder, name)):
                return os.path.abspath(os.path.join(folder, name))
    if required:
        raise CommandNotFoundError(f"There is no {names[0]} in {':'.join(map(str, folders))}.")
    return None


def which(*names: str, path: Any = None, required: bool = False) -> Optional[Executable]:
    found = which_string(*names, path=path, required=required)
    return Executable(found) if found else None
