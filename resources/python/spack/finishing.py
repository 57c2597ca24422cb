"""What is done to every install after its last phase."""

import os
import stat
from contextlib import suppress

from spack.elf import Elf, NotElf

# Kernels before 5.1 read no more of a script's first line.
LONGEST_SHEBANG = 127


def sbang_install_path() -> str:
    """The script that starts an interpreter whose path is too long for the kernel."""
    return os.environ["CAIRN_SBANG"]


def sbang_shebang_line() -> str:
    return "#!/bin/sh " + sbang_install_path()


def has_shebang(path: str) -> bool:
    with open(path, "rb") as file:
        return file.read(2) == b"#!"


def filter_shebang(path: str) -> bool:
    """The real first line becomes the second, as a comment of the script's own language."""
    with open(path, "rb") as file:
        first = file.readline(4096)
        is_long = first.startswith(b"#!") and len(first) > LONGEST_SHEBANG
        if not is_long or first.startswith(sbang_shebang_line().encode()):
            return False
        rest = file.read()
    interpreter = os.path.basename(first[2:].split()[0])
    for language, comment in ((b"lua", b"--!%s"), (b"node", b"//!%s"), (b"php", b"<?php #!%s ?>")):
        if interpreter.startswith(language):
            first = comment % first[2:].rstrip() + b"\n"
    with open(path, "wb") as script:
        script.writelines([sbang_shebang_line().encode(), b"\n", first, rest])
    return True


def finish(prefix: str) -> None:
    for folder, _, names in os.walk(prefix):
        for path in (os.path.join(folder, name) for name in names):
            mode = os.lstat(path).st_mode
            if not stat.S_ISREG(mode):
                continue
            os.chmod(path, mode | stat.S_IRUSR | stat.S_IWUSR)
            with open(path, "rb+") as file, suppress(NotElf):
                Elf(file).drop_missing_rpaths()
            if mode & stat.S_IXUSR:
                filter_shebang(path)
            os.chmod(path, mode | stat.S_IRUSR | stat.S_IWUSR)  # Writing clears the special bits.
