"""What the host has."""

import os
import shutil
import subprocess
from typing import List

from runner import environment
from runner.files import Json

NEEDED_TOOLS = ["bash", "make", "tar", "patch", "curl"]


def abilities() -> Json:
    tool = environment.find_module_tool()
    return {
        "cores": len(os.sched_getaffinity(0)),
        "module_tool": tool.name if tool else "",
        "module_syntax": tool.syntax if tool else "lua",
        "missing_tools": [name for name in NEEDED_TOOLS if not shutil.which(name)],
    }


def prints(command: List[str], wanted: bytes) -> bool:
    if not shutil.which(command[0]):
        return False
    result = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    return result.returncode == 0 and wanted in result.stdout


def has_package(name: str) -> bool:
    """As a package of the system, or as a command."""
    return (
        prints(["dpkg-query", "--show", "--showformat=${Status}", "--", name], b"ok installed")
        or prints(["rpm", "--query", "--whatprovides", "--", name], b"")
        or shutil.which(name) is not None
    )
