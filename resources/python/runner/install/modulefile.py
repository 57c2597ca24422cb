"""One description of an environment, rendered as Lua, Tcl and sh."""

import glob
import os
import re
import shlex
from pathlib import Path
from typing import Dict, List, Match, NamedTuple

from runner import files
from runner.files import Json

ENDINGS = {"lua": ".lua", "tcl": ""}
TCL_HEADER = "#%Module"
TCL_IN_LMOD = '[info exists ModuleTool] && $ModuleTool eq "Lmod"'

DOLLAR = re.compile(r"(?a)\$(?:\$|([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})")
# No value can hold a NUL, so a pair of them marks the name of a variable.
QUOTED_NAMES = re.compile(r"""(["'])(\0\w+\0(?:[^\0]*\0\w+\0)*?)\1""")


class PathEntry(NamedTuple):
    variable: str
    path: str
    prepend: bool
    separator: str


class Variable(NamedTuple):
    """`parts` are texts, and between them the names of variables to look up at load time."""

    name: str
    parts: List[str]
    pushed: bool


def parts_of(value: str) -> List[str]:
    """As in eb, `$$` is a dollar sign, and quotes directly around variables are dropped."""

    def mark(match: "Match[str]") -> str:
        name = match[1] or match[2]
        return "\0{}\0".format(name) if name else "$"

    return QUOTED_NAMES.sub(r"\2", DOLLAR.sub(mark, value.replace("\0", ""))).split("\0")


def variables_of(module: Json) -> List[Variable]:
    looked_up, pushed = module.get("looked_up", []), module.get("pushed", [])
    return [
        Variable(name, parts_of(value) if name in looked_up else [value], name in pushed)
        for name, value in module["variables"]
    ]


def lua(text: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", text).replace("\n", "\\n")
    return '"{}"'.format(re.sub(r"[\x00-\x1f]", lambda m: "\\{:03d}".format(ord(m[0])), escaped))


def tcl(text: str) -> str:
    escaped = re.sub(r'["\\$\[\]{}]', r"\\\g<0>", text).replace("\n", "\\n")
    # Lmod does not read a Tcl file as UTF-8, so letters beyond ASCII are escaped as well.
    special = r"[\x00-\x1f\x80-\uffff]"
    return '"{}"'.format(re.sub(special, lambda m: "\\u{:04x}".format(ord(m[0])), escaped))


def tcl_word(text: str) -> str:
    """Without quotes if it needs none, since eb reads names from a Tcl file with its quotes."""
    return text if re.fullmatch(r"(?a)[\w./+@-]+", text) else tcl(text)


def lua_value(parts: List[str]) -> str:
    terms = [
        '(os.getenv({}) or "")'.format(lua(part)) if index % 2 else lua(part)
        for index, part in enumerate(parts)
        if part
    ]
    return " .. ".join(terms) or '""'


def tcl_value(parts: List[str], known: Dict[str, str]) -> str:
    """Lmod reads a whole Tcl file before it loads any dependency, so the variables of the
    dependencies fall back on the `known` values of the build.
    """
    look_up = "[if {[info exists ::env(%s)]} {set ::env(%s)} else {format %%s %s}]"
    terms = [
        look_up % (part, part, tcl(known.get(part, ""))) if index % 2 else tcl(part)[1:-1]
        for index, part in enumerate(parts)
    ]
    return '"{}"'.format("".join(terms))


def sh_value(parts: List[str]) -> str:
    return "".join(
        '"${%s:-}"' % part if index % 2 else shlex.quote(part)
        for index, part in enumerate(parts)
        if part
    )


def qualifies(path: Path, needs: str) -> bool:
    if needs == "nothing" or not path.is_dir():
        return True
    if needs == "top-level files":
        return any(not child.is_dir() for child in path.iterdir())
    contents = (child for child in path.iterdir() if child.name != "easybuild")
    return any(not found.is_dir() for child in contents for found in files.walk(child))


def is_needless(variable: str, pattern: str, install: Path) -> bool:
    """CMake finds a lib64 that is only a link by itself, and so does Python its own packages."""
    if (variable, pattern) == ("CMAKE_LIBRARY_PATH", "lib64"):
        return (install / "lib64").is_symlink()
    if (variable, pattern) == ("PYTHONPATH", "lib/python*/site-packages"):
        return (install / "bin/python").is_file()
    return False


def path_entries(module: Json, install: Path) -> List[PathEntry]:
    """Looks at the install, so that a module names only what is there, each folder once."""
    entries = []
    seen = set()
    for search in module["paths"]:
        for pattern in search["patterns"]:
            if os.path.isabs(pattern) or search["needs"] == "as it is":
                found = [pattern]
            elif is_needless(search["variable"], pattern, install):
                found = []
            else:
                whole = os.path.join(glob.escape(str(install)), pattern)
                paths = [Path(match) for match in sorted(glob.glob(whole, recursive=True))]
                found = [str(path) for path in paths if qualifies(path, search["needs"])]
            for path in found:
                key = search["variable"], os.path.realpath(path)
                if key not in seen:
                    seen.add(key)
                    entries.append(PathEntry(key[0], path, search["prepend"], search["separator"]))
    return entries


def lua_load(name: str, depends_on: bool) -> str:
    """eb finds the dependencies of a module by commands that start a line."""
    if depends_on:
        return "depends_on({})".format(lua(name))
    return "if not isloaded({0}) then\n    load({0})\nend".format(lua(name))


def tcl_load(name: str, depends_on: bool) -> str:
    """Environment Modules counts the users of a plain `module load`, as depends-on does in Lmod."""
    word = tcl_word(name)
    if depends_on:
        choice = "if { %s } {\n    depends-on %s\n} else { module load %s }"
        return choice % (TCL_IN_LMOD, word, word)
    return "if { ![is-loaded %s] } {\n    module load %s\n}" % (word, word)


def render_lua(module: Json, entries: List[PathEntry]) -> str:
    def call(function: str, *arguments: str) -> str:
        return "{}({})".format(function, ", ".join(map(lua, arguments)))

    lines = [call("help", module["help"])]
    lines += [call("whatis", line) for line in module["whatis"]]
    lines += [call("conflict", name) for name in module["conflicts"]]
    lines += [lua_load(name, module.get("depends_on", True)) for name in module["loads"]]
    lines += [call("prepend_path", "MODULEPATH", module["opens"])] if module["opens"] else []
    for removal in module.get("removed", []):  # Some versions of Lmod ignore a third argument.
        lines.append("remove_path{{{}, {}, delim={}}}".format(*map(lua, removal)))
    for variable, path, prepend, separator in entries:
        rest = [] if separator == ":" else [separator]
        lines.append(call("prepend_path" if prepend else "append_path", variable, path, *rest))
    for name, parts, pushed in variables_of(module):
        function = "pushenv" if pushed else "setenv"
        lines.append("{}({}, {})".format(function, lua(name), lua_value(parts)))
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
    if not module["conflicts"]:
        # Lmod replaces another version by itself, and Environment Modules would load both.
        software, version = module["name"].split("/")[-2:]
        itself, other = call("is-loaded", software + "/" + version), call("is-loaded", software)
        condition = "[module-info mode load] && !(%s) && ![%s] && [%s]"
        condition %= (TCL_IN_LMOD, itself, other)
        lines.append("if { %s } { %s }" % (condition, call("module unload", software)))
    lines += [tcl_load(name, module.get("depends_on", True)) for name in module["loads"]]
    lines += [call("module use", module["opens"])] if module["opens"] else []
    for variable, item, separator in module.get("removed", []):
        lines.append(call("remove-path -d", separator, variable, item))
    for variable, path, prepend, separator in entries:
        command = "prepend-path" if prepend else "append-path"
        option = "" if separator == ":" else " -d " + tcl(separator)
        lines.append(call(command + option, variable, path))
    for name, parts, pushed in variables_of(module):
        value = tcl_value(parts, module.get("known", {}))
        lines.append(call("pushenv" if pushed else "setenv", name) + " " + value)
    lines += [call("unsetenv", name) for name in module["unset"]]
    lines += [call("set-alias", *pair) for pair in module["aliases"]]
    for mode, message in module["messages"]:
        say = call("puts stderr", message.rstrip("\n"))
        lines.append("if { [module-info mode %s] } { %s }" % (mode, say))
    lines.append("set root " + tcl_word(module["root"]))
    return "\n".join([*lines, module["footers"]["tcl"]]).rstrip() + "\n"


def sh_removal(variable: str, item: str, separator: str) -> str:
    """Puts a separator at each end of the value, so that the item always lies between two."""
    script = (
        'if [ -n "${NAME:-}" ]; then NAME=SEP"$NAME"SEP; '
        'while case "$NAME" in *ITEM*) true ;; *) false ;; esac; '
        'do NAME=${NAME%%ITEM*}SEP${NAME#*ITEM}; done; NAME=${NAME#SEP}; NAME=${NAME%SEP}; fi'
    )
    between, whole = shlex.quote(separator), shlex.quote(separator + item + separator)
    words = {"NAME": variable, "SEP": between, "ITEM": whole}
    return re.sub("|".join(words), lambda match: words[match[0]], script)


def sh_addition(entry: PathEntry) -> str:
    variable, path, prepend, separator = entry
    old, between = '"${}"'.format(variable), shlex.quote(separator)
    rest = "${%s:+%s}" % (variable, between + old if prepend else old + between)
    value = shlex.quote(path) + rest if prepend else rest + shlex.quote(path)
    line = "{0}={1}; export {0}".format(variable, value)
    if path:
        return line
    # One empty entry is enough, however many modules ask for it.
    return 'case {0}"${{{1}:-}}"{0} in *{0}{0}*) ;; *) {2} ;; esac'.format(between, variable, line)


def render_sh(module: Json, entries: List[PathEntry], sh_root: Path) -> str:
    """For a host with no module tool. It can be sourced twice, but not unloaded."""
    lines = [". " + shlex.quote(str(sh_root / (name + ".sh"))) for name in module["loads"]]
    lines += [sh_removal(*removal) for removal in module.get("removed", [])]
    lines += map(sh_addition, entries)
    for name, parts, _ in variables_of(module):
        lines.append("export {}={}".format(name, sh_value(parts)))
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
