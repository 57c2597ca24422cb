"""One description of an environment, rendered as Lua, Tcl and sh."""

import glob
import os
import re
import shlex
from pathlib import Path
from typing import List, NamedTuple

from runner import files
from runner.files import Json

ENDINGS = {"lua": ".lua", "tcl": ""}
TCL_HEADER = "#%Module"


class PathEntry(NamedTuple):
    variable: str
    path: str
    prepend: bool
    separator: str


def lua(text: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", text).replace("\n", "\\n")
    return '"{}"'.format(re.sub(r"[\x00-\x1f]", lambda m: "\\{:03d}".format(ord(m[0])), escaped))


def tcl(text: str) -> str:
    escaped = re.sub(r'["\\$\[\]{}]', r"\\\g<0>", text).replace("\n", "\\n")
    # Lmod does not read a Tcl file as UTF-8, so letters beyond ASCII are escaped as well.
    special = r"[\x00-\x1f\x80-\uffff]"
    return '"{}"'.format(re.sub(special, lambda m: "\\u{:04x}".format(ord(m[0])), escaped))


def qualifies(path: Path, needs: str) -> bool:
    if needs == "nothing" or not path.is_dir():
        return True
    if needs == "top-level files":
        return any(not child.is_dir() for child in path.iterdir())
    contents = (child for child in path.iterdir() if child.name != "easybuild")
    return any(not found.is_dir() for child in contents for found in files.walk(child))


def path_entries(module: Json, install: Path) -> List[PathEntry]:
    """Looks at the install, so that a module names only what is there, each folder once."""
    entries = []
    seen = set()
    for search in module["paths"]:
        for pattern in search["patterns"]:
            if os.path.isabs(pattern) or search["needs"] == "as it is":
                found = [pattern]
            else:
                matches = glob.glob(os.path.join(glob.escape(str(install)), pattern))
                paths = [Path(match) for match in sorted(matches)]
                found = [str(path) for path in paths if qualifies(path, search["needs"])]
            for path in found:
                key = search["variable"], os.path.realpath(path)
                if key not in seen:
                    seen.add(key)
                    entries.append(PathEntry(key[0], path, search["prepend"], search["separator"]))
    return entries


def render_lua(module: Json, entries: List[PathEntry]) -> str:
    def call(function: str, *arguments: str) -> str:
        return "{}({})".format(function, ", ".join(map(lua, arguments)))

    lines = [call("help", module["help"])]
    lines += [call("whatis", line) for line in module["whatis"]]
    lines += [call("conflict", name) for name in module["conflicts"]]
    lines += [call("depends_on", name) for name in module["loads"]]
    lines += [call("prepend_path", "MODULEPATH", module["opens"])] if module["opens"] else []
    for variable, path, prepend, separator in entries:
        rest = [] if separator == ":" else [separator]
        lines.append(call("prepend_path" if prepend else "append_path", variable, path, *rest))
    lines += [call("setenv", *pair) for pair in module["variables"]]
    lines += [call("unsetenv", name) for name in module["unset"]]
    lines += [call("set_alias", *pair) for pair in module["aliases"]]
    for mode, message in module["messages"]:
        lines.append('if mode() == "{}" then io.stderr:write({}) end'.format(mode, lua(message)))
    lines.append("local root = " + lua(module["root"]))  # Footers rely on it.
    return "\n".join([*lines, module["footers"]["lua"]]).rstrip() + "\n"


def render_tcl(module: Json, entries: List[PathEntry]) -> str:
    def call(command: str, *arguments: str) -> str:
        return " ".join([command, *map(tcl, arguments)])

    lines = [TCL_HEADER, "proc ModulesHelp {} { %s }" % call("puts stderr", module["help"])]
    lines += [call("module-whatis", line) for line in module["whatis"]]
    lines += [call("conflict", name) for name in module["conflicts"]]
    for name in module["loads"]:
        lines.append("if { ![%s] } { %s }" % (call("is-loaded", name), call("module load", name)))
    lines += [call("module use", module["opens"])] if module["opens"] else []
    for variable, path, prepend, separator in entries:
        command = "prepend-path" if prepend else "append-path"
        option = "" if separator == ":" else " -d " + tcl(separator)
        lines.append(call(command + option, variable, path))
    lines += [call("setenv", *pair) for pair in module["variables"]]
    lines += [call("unsetenv", name) for name in module["unset"]]
    lines += [call("set-alias", *pair) for pair in module["aliases"]]
    for mode, message in module["messages"]:
        say = call("puts stderr", message.rstrip("\n"))
        lines.append("if { [module-info mode %s] } { %s }" % (mode, say))
    lines.append(call("set root", module["root"]))
    return "\n".join([*lines, module["footers"]["tcl"]]).rstrip() + "\n"


def render_sh(module: Json, entries: List[PathEntry], sh_root: Path) -> str:
    """For a host with no module tool. It can be sourced twice, but not unloaded."""
    lines = [". " + shlex.quote(str(sh_root / (name + ".sh"))) for name in module["loads"]]
    for variable, path, prepend, separator in entries:
        old, between = '"${}"'.format(variable), shlex.quote(separator)
        rest = "${%s:+%s}" % (variable, between + old if prepend else old + between)
        value = shlex.quote(path) + rest if prepend else rest + shlex.quote(path)
        lines.append("{0}={1}; export {0}".format(variable, value))
    lines += ["export {}={}".format(name, shlex.quote(text)) for name, text in module["variables"]]
    lines += ["unset " + name for name in module["unset"]]
    mark = shlex.quote(":{}:".format(module["name"]))
    guard = 'case "${{CAIRN_LOADED:-}}" in *{0}*) return 0 ;; esac'.format(mark)
    return "\n".join([guard, *lines, 'export CAIRN_LOADED="${CAIRN_LOADED:-}"' + mark]) + "\n"


RENDERERS = {"lua": render_lua, "tcl": render_tcl}


def alias_line(syntax: str, alias: str, target: str) -> str:
    version = alias.rpartition("/")[2]
    if syntax == "lua":
        return "module_version({}, {})".format(lua(target), lua(version))
    return "module-version {} {}".format(target, version)


def is_alias(line: str, alias: str) -> bool:
    words = re.findall(r'[^\s"(),]+', line)
    is_command = words[:1] in (["module_version"], ["module-version"])
    return is_command and alias.rpartition("/")[2] in words[2:]
