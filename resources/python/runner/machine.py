"""What this machine is. Imports nothing of the package, so that srun can run it alone."""

import contextlib
import json
import os
import re
import shutil
import subprocess
from typing import Any, Dict, Iterator, List

CPU_KIND = ["vendor_id", "cpu family", "model", "CPU implementer", "CPU part", "cpu"]
ARM_VENDORS = {"0x41": "ARM", "0x43": "Cavium", "0x46": "Fujitsu", "0x61": "Apple",
               "0xc0": "Ampere"}
GCC_DRIVERS = {"c": "gcc", "c++": "g++", "fortran": "gfortran"}

CLONE_NEWNS, CLONE_NEWUSER = 0x20000, 0x10000000
MS_BIND, MS_REC, MS_SLAVE = 0x1000, 0x4000, 0x80000
NAMESPACES = ("privileged", "unprivileged")


def settings_in(path: str, separator: str) -> Dict[str, str]:
    with open(path, errors="replace") as lines:
        pairs = (line.partition(separator) for line in lines)
        return {key.strip(): value.strip().strip('"') for key, _, value in pairs}


def cpu() -> Dict[str, str]:
    """Machines of one `kind` run each other's -march=native code."""
    info = settings_in("/proc/cpuinfo", ":")
    kind = " ".join([os.uname().machine, *(info[key] for key in CPU_KIND if key in info)])
    return {"kind": kind, "name": info.get("model name", kind)}


def versions_of(programs: List[str]) -> Dict[str, str]:
    """Asks all of them at once. One that is absent or does not answer has none."""
    options = ["-dumpfullversion", "-dumpversion"]
    asked = {}
    for name in programs:
        with contextlib.suppress(OSError):
            asked[name] = subprocess.Popen(
                [name, *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
    versions = dict.fromkeys(programs, "")
    for name, process in asked.items():
        try:
            answer = process.communicate(timeout=20)[0]
            versions[name] = answer.decode().strip() if process.returncode == 0 else ""
        except subprocess.TimeoutExpired:
            process.kill()
    return versions


def externals() -> Iterator[Dict[str, Any]]:
    """The compilers on PATH and the C library, as Spack's specs."""
    versions = versions_of([*GCC_DRIVERS.values(), "clang"])
    gcc = {key: name for key, name in GCC_DRIVERS.items() if versions[name] == versions["gcc"]}
    for drivers, spec in (
        (gcc, "gcc@{} languages:=" + ",".join(gcc)),
        ({"c": "clang", "c++": "clang++"}, "llvm@{} +clang ~flang"),
    ):
        paths = {key.replace("+", "x"): shutil.which(name) for key, name in drivers.items()}
        if paths["c"] and versions[drivers["c"]]:
            yield {
                "spec": spec.format(versions[drivers["c"]]),
                "prefix": os.path.dirname(os.path.dirname(paths["c"])),
                "attributes": {"compilers": {key: path for key, path in paths.items() if path}},
            }
    if "CS_GNU_LIBC_VERSION" in os.confstr_names:
        yield {"spec": str(os.confstr("CS_GNU_LIBC_VERSION")).replace(" ", "@"), "prefix": "/usr"}


def tooling() -> Dict[str, Any]:
    """What Spack's solver needs to know. Linux calls SSE3 pni."""
    info = settings_in("/proc/cpuinfo", ":")
    flags = info.get("flags", info.get("Features", "")).split()
    power = re.match(r"POWER(\d+)", info.get("cpu", ""))
    vendor = info.get("vendor_id") or ARM_VENDORS.get(info.get("CPU implementer", ""), "")
    return {
        "cpu_flags": ["sse3" if flag == "pni" else flag for flag in flags],
        "cpu_vendor": "IBM" if power else vendor,
        "cpu_generation": int(power.group(1)) if power else 0,
        "cpu_part": info.get("CPU part", ""),
        "externals": list(externals()),
    }


def call_libc(name: str, *arguments: object) -> None:
    import ctypes  # Most jobs never need it.

    if getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments) != 0:
        number = ctypes.get_errno()
        raise OSError(number, os.strerror(number), name)


def bind(source: str, target: str) -> None:
    call_libc("mount", os.fsencode(source), os.fsencode(target), None, MS_BIND | MS_REC, None)


def enter_namespace() -> str:
    """Gives this process mounts of its own, and returns one of NAMESPACES. It must have one thread.

    Without privileges that takes a user namespace, in which only the user's own ids have names.
    """
    user, group = os.geteuid(), os.getegid()
    try:
        call_libc("unshare", CLONE_NEWNS)
        kind = "privileged"
    except PermissionError:
        call_libc("unshare", CLONE_NEWUSER | CLONE_NEWNS)
        kind = "unprivileged"
        for name, text in (("setgroups", "deny"), ("uid_map", "{0} {0} 1".format(user)),
                           ("gid_map", "{0} {0} 1".format(group))):
            with open("/proc/self/" + name, "w") as file:
                file.write(text)
    # No mount gets out, and those of an automounter still come in.
    call_libc("mount", None, b"/", None, MS_REC | MS_SLAVE, None)
    return kind


def namespaces() -> str:
    """What enter_namespace() would return, or nothing if it would fail or the site has said no."""
    if os.environ.get("CAIRN_NO_STAGING"):
        return ""
    child = os.fork()
    if not child:
        status = len(NAMESPACES)
        try:
            kind = enter_namespace()
            bind("/etc", "/etc")
            status = NAMESPACES.index(kind)
        finally:
            os._exit(status)
    ended = os.waitpid(child, 0)[1]
    return dict(enumerate(NAMESPACES)).get(os.WEXITSTATUS(ended), "") if os.WIFEXITED(ended) else ""


def facts() -> Dict[str, Any]:
    release = settings_in("/etc/os-release", "=")
    in_job = "SLURM_JOB_ID" in os.environ  # A job sees only the cores that it asked for.
    return {
        "architecture": os.uname().machine,
        "os_name": release.get("NAME", ""),
        "os_version": release.get("VERSION", ""),
        "os_id": release.get("ID", ""),
        "os_version_id": release.get("VERSION_ID", ""),
        "tooling": tooling(),
        "home": os.path.expanduser("~"),
        "cpu": cpu(),
        "namespaces": namespaces(),
        "cores": min(os.cpu_count() or 1, 16) if in_job else len(os.sched_getaffinity(0)),
    }


if __name__ == "__main__":
    print(json.dumps(facts()))
