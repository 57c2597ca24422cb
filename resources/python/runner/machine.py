"""What this machine is. Imports nothing of the package, so that srun can run it alone."""

import json
import os
from typing import Any, Dict

CPU_KIND = ["vendor_id", "cpu family", "model", "CPU implementer", "CPU part", "cpu"]


def settings_in(path: str, separator: str) -> Dict[str, str]:
    with open(path, errors="replace") as lines:
        pairs = (line.partition(separator) for line in lines)
        return {key.strip(): value.strip().strip('"') for key, _, value in pairs}


def cpu() -> Dict[str, str]:
    """Machines of one `kind` run each other's -march=native code."""
    info = settings_in("/proc/cpuinfo", ":")
    kind = " ".join([os.uname().machine, *(info[key] for key in CPU_KIND if key in info)])
    return {"kind": kind, "name": info.get("model name", kind)}


def facts() -> Dict[str, Any]:
    release = settings_in("/etc/os-release", "=")
    in_job = "SLURM_JOB_ID" in os.environ  # A job sees only the cores that it asked for.
    return {
        "architecture": os.uname().machine,
        "os_name": release.get("NAME", ""),
        "os_version": release.get("VERSION", ""),
        "home": os.path.expanduser("~"),
        "cpu": cpu(),
        "cores": min(os.cpu_count() or 1, 16) if in_job else len(os.sched_getaffinity(0)),
    }


if __name__ == "__main__":
    print(json.dumps(facts()))
