"""The environment of a build: the user's, less what would change the result, plus modules."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Dict, List, NamedTuple, Optional

from runner import files
from runner.errors import Failure

DISTURBING = """
    CAIRN_SET_UP_BEFORE CAIRN_SET_UP_FAILED CAIRN_SET_UP_NAMES
    BASH_ENV CAIRN_LOADED CC CDPATH CFLAGS CMAKE_PREFIX_PATH CPATH CPLUS_INCLUDE_PATH CPPFLAGS CXX
    CXXFLAGS C_INCLUDE_PATH DESTDIR F77 F90 F90FLAGS FC FCFLAGS FFLAGS LDFLAGS LD_PRELOAD
    LD_RUN_PATH LIBRARY_PATH LIBS MAKEFLAGS MAKELEVEL MFLAGS PYTHONHOME PYTHONPATH TAPE
""".split()

USUAL_LMOD = ["/usr/share/lmod/lmod/libexec/lmod", "/opt/apps/lmod/lmod/libexec/lmod"]


class ModuleTool(NamedTuple):
    name: str
    command: str
    syntax: str


def find_module_tool() -> Optional[ModuleTool]:
    """The one that the user's shell has set up, or else one that is installed."""
    lmod = [os.environ.get("LMOD_CMD", ""), *USUAL_LMOD]
    classic = [os.environ.get("MODULES_CMD", ""), shutil.which("modulecmd") or ""]
    tools = [ModuleTool("Lmod", command, "lua") for command in lmod]
    tools.insert(1, ModuleTool("Environment Modules", classic[0], "tcl"))
    tools.append(ModuleTool("Environment Modules", classic[1], "tcl"))
    return next((tool for tool in tools if os.access(tool.command, os.X_OK)), None)


def let_root_load_closed_modules(folder: Path) -> None:
    """Lmod hides from root each module of root's that not every user can read.

    With a strict umask, that is all that root installs. So this job's Lmod is told another user id.
    """
    tool = find_module_tool()
    if not tool or tool.name != "Lmod":
        return
    lua = 'pcall(function() require("posix").getuid = function() return 1 end end)'
    script = '#!/bin/sh\nLUA_INIT={} exec {} "$@"\n'.format(*map(shlex.quote, (lua, tool.command)))
    files.write(folder / "lmod", script, 0o777)
    os.environ["LMOD_CMD"] = str(folder / "lmod")


def joined(folders: List[Path]) -> str:
    return shlex.quote(":".join(map(str, folders)))


def script_for_eb(module_folders: List[Path], syntax: str) -> str:
    """Leaves the loaded modules and Python's variables, since eb itself may come from them."""
    unwanted = [name for name in DISTURBING if not name.startswith("PYTHON")]
    lines = [
        "unset " + " ".join(unwanted) + " ${!SLURM_*} ${!SBATCH_*}",
        "export MODULEPATH=%s${MODULEPATH:+:$MODULEPATH}" % joined(module_folders),
        "export EASYBUILD_MODULE_SYNTAX={} PYTHONUNBUFFERED=1".format(syntax.capitalize()),
    ]
    return "\n".join(lines) + "\n"


def script_for_spack() -> str:
    """Spack loads the modules of externals with the shell's `module` function."""
    unwanted = [name for name in DISTURBING if not name.startswith("PYTHON")]
    lines = [
        "unset SPACK_ENV " + " ".join(unwanted) + " ${!SLURM_*} ${!SBATCH_*}",
        "export PYTHONUNBUFFERED=1 SPACK_COLOR=never",
    ]
    tool = find_module_tool()
    if tool:
        lines += [module_function(tool), "export -f module"]
    return "\n".join(lines) + "\n"


def module_function(tool: ModuleTool) -> str:
    command = shlex.quote(tool.command)
    return 'module() { local code; code=$(%s bash "$@") && eval "$code"; }' % command


def modules_of_set_up() -> List[str]:
    """Those that the host's set-up lines have loaded. setUpScript() exports what this reads."""
    if "CAIRN_SET_UP_BEFORE" not in os.environ:
        return []
    before = os.environ["CAIRN_SET_UP_BEFORE"].split(":")
    named = tuple(name + "/" for name in os.environ.get("CAIRN_SET_UP_NAMES", "").split())
    loaded = filter(None, os.environ.get("LOADEDMODULES", "").split(":"))
    return [name for name in loaded if name not in before or (name + "/").startswith(named)]


def loading_script(
    modules: List[str], module_folders: List[Path], roots: List[Path], sh_folders: List[Path]
) -> str:
    """Bash that a person can source, too, to stand where the build stood."""
    tool = find_module_tool()
    # A build's own version of some software takes the place of the one from a set-up line.
    software = {os.path.dirname(name) for name in modules} - {""}
    kept = [name for name in modules_of_set_up() if os.path.dirname(name) not in software]
    lines = []
    if tool:
        folders = joined(module_folders)
        # The purge closes the levels of a hierarchy, in which the kept modules may be.
        reopen = ["MODULEPATH=" + shlex.quote(os.environ.get("MODULEPATH", ""))] if kept else []
        lines += [
            module_function(tool),
            '[ -z "${LOADEDMODULES:-}" ] || module purge',
            *reopen,
            "export LMOD_IGNORE_CACHE=1 MODULEPATH=%s${MODULEPATH:+:$MODULEPATH}" % folders,
        ]
    lines.append("unset " + " ".join(DISTURBING) + " ${!SLURM_*} ${!SBATCH_*}")
    for names in filter(None, [kept, modules] if tool else []):
        lines.append("module load " + " ".join(map(shlex.quote, names)) + " || return")
    if tool:
        lines.append("MODULEPATH={}:$MODULEPATH".format(joined(roots)))
    for module in [] if tool else modules:
        found = [path for path in (f / (module + ".sh") for f in sh_folders) if path.exists()]
        if not found:
            raise Failure("Loading {} takes a module tool. Install Lmod.".format(module))
        lines.append(". " + shlex.quote(str(found[0])))
    return "\n".join(lines) + "\n"


def capture(script: str, path: Path) -> Dict[str, str]:
    files.write(path, script)
    result = subprocess.run(
        ["bash", "-c", 'source "$0" >&2 && env -0', str(path)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
    )
    if result.returncode != 0:
        raise Failure("The modules in {} do not load.".format(path))
    pairs = (os.fsdecode(line).partition("=") for line in result.stdout.split(b"\0") if line)
    return {name: value for name, _, value in pairs}


def with_module_tool(variables: Dict[str, str]) -> Dict[str, str]:
    """eb looks for the module tool only on PATH and in these variables, which a login sets."""
    tool = find_module_tool()
    if not tool:
        return variables
    return {"LMOD_CMD" if tool.name == "Lmod" else "MODULES_CMD": tool.command, **variables}
