"""Stands in for eb where there is none, for Binary and Bundle recipes.

It has eb's traps: the site's roots win over --installpath, a module in any tree satisfies it, a
lock stops it, and it empties its destination. It writes Lua or Tcl modules, hides dependencies, and
knows the Core and Compiler levels of a hierarchy. docs/contributing.md says how to run the same
tests with the real one.
"""

import configparser
import glob
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

VERSION = os.environ.get("STAND_IN_VERSION", "5.1.0")
FILE = configparser.ConfigParser(default_section="config")
FILE.read(os.environ.get("XDG_CONFIG_HOME", "") + "/easybuild/config.cfg")
OPTIONS = dict(FILE["config"])
OPTIONS.update(
    (name[10:].lower().replace("_", "-"), "True" if value == "1" else value)
    for name, value in os.environ.items()
    if name.startswith("EASYBUILD_")
)
OPTIONS.update(
    (word[2:] if "=" in word else word[2:] + "=True").split("=", 1)
    for word in sys.argv
    if word.startswith("--")
)
if "prefix" in OPTIONS:
    OPTIONS.setdefault("installpath", OPTIONS["prefix"])
HIERARCHICAL = OPTIONS.get("module-naming-scheme") == "HierarchicalMNS"


class Recipe(dict):
    def __init__(self, path, hidden):
        system = {"name": "system"}
        super().__init__(dependencies=[], exts_list=[], postinstallcmds=[], skipsteps=[])
        self.update(builddependencies=[], hiddendependencies=[])
        self.update(runpy.run_path(str(path), {"SYSTEM": system}))
        self.path, self.name = path, self["name"]
        if "hooks" in OPTIONS:
            runpy.run_path(OPTIONS["hooks"])["parse_hook"](self)
        toolchain = [] if self["toolchain"] == system else list(self["toolchain"].values())
        version = "-".join([self["version"], *toolchain])
        self.folder = self.name + "/" + version
        self.toolchain, self.level = toolchain, ""
        if HIERARCHICAL:
            self.level = "/".join(["Compiler", *toolchain]) if toolchain else "Core"
            version = self["version"]
        self.module = self.name + ("/." if hidden else "/") + version
        if "Categorized" in OPTIONS.get("module-naming-scheme", ""):
            self.module = self["moduleclass"] + "/" + self.module
        left_out = OPTIONS.get("filter-deps", "").split(",")
        self.needs = [toolchain] * bool(toolchain)
        self.needs += [need for need in self["dependencies"] if need[0] not in left_out]

    def dependencies(self):
        folders = [Path(folder) for folder in OPTIONS.get("robot-paths", ".").split(":") if folder]
        hidden = OPTIONS.get("hide-deps", "").split(",")
        patterns = [("{}-{}*.eb".format(*need), need[0] in hidden) for need in self.needs]
        return [Recipe(next(p for f in folders for p in f.glob(n)), hide) for n, hide in patterns]

    def closure(self):
        return [other for need in self.dependencies() for other in need.closure()] + [self]

    def is_visible(self):
        folders = [root("modules") / "all", *os.environ.get("MODULEPATH", "").split(":")]
        pattern = os.path.join(self.level, self.module + "*")
        return any(list(Path(folder).glob(pattern)) for folder in folders if folder)


def root(kind):
    return Path(OPTIONS.get("installpath-" + kind) or Path(OPTIONS["installpath"], kind))


def run(command, recipe, **templates):
    folder = root("software") / recipe.folder
    loads = " ".join(need.module for need in recipe.dependencies())
    top = root("modules") / ("all/Core" if HIERARCHICAL else "all")
    script = 'eval "$(MODULEPATH={}:$MODULEPATH $LMOD_CMD bash load {})"; '.format(top, loads)
    script *= bool(loads)
    script += command % dict(recipe, installdir=folder, **templates)
    saved = tempfile.mkdtemp()
    print("  >> running shell command:\n\t" + script)
    print("\t[output and state saved to {}]".format(saved))
    # As eb does, it keeps the output to itself until the command has ended.
    ended = subprocess.run(["bash", "-c", script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    Path(saved, "out.txt").write_bytes(ended.stdout)
    status = ended.returncode
    print("  >> command completed: exit", status)
    if status:
        sys.exit("ERROR: Shell command failed!")


def write_module(recipe, folder):
    loads = [need.module for need in recipe.dependencies()]
    paths = [("PATH", folder)]
    if HIERARCHICAL and recipe.toolchain:
        del loads[0]  # A user reaches this level only by loading the toolchain.
    if HIERARCHICAL and recipe.get("moduleclass") == "compiler":
        paths.append(("MODULEPATH", root("modules") / "all/Compiler" / recipe.folder))
    if OPTIONS.get("module-syntax") == "Tcl":
        suffix, lines = "", ["#%Module", "set root {}".format(folder)]
        load, prepend = "depends-on {}", "prepend-path {} {}"
    else:
        suffix, lines = ".lua", ['local root = "{}"'.format(folder)]
        load, prepend = 'depends_on("{}")', 'prepend_path("{}", "{}")'
    lines += [load.format(name) for name in loads] + [prepend.format(*path) for path in paths]
    module = root("modules") / "all" / recipe.level / (recipe.module + suffix)
    module.parent.mkdir(parents=True, exist_ok=True)
    module.write_text("\n".join(lines) + "\n")


def install(recipe):
    folder, skipping = root("software") / recipe.folder, "skip" in OPTIONS and recipe.is_visible()
    lock = root("software") / ".locks" / (str(folder).replace("/", "_") + ".lock")
    if lock.exists() and "ignore-locks" not in OPTIONS:
        sys.exit("ERROR: Lock already exists")
    if not skipping and "install" not in recipe["skipsteps"]:
        print("== installing...")
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "easybuild").mkdir(parents=True)
        patterns = filter(None, OPTIONS.get("include-easyblocks", "").split(","))
        for easyblock in (path for pattern in patterns for path in glob.glob(pattern)):
            shutil.copy(easyblock, folder / "easybuild")
        run(recipe.get("install_cmd", ":"), recipe)
    print("== taking care of extensions...")
    left = [e for e in recipe["exts_list"] if not (folder / e[0]).exists()]
    for number, (name, version) in enumerate(left, 1):
        print("== installing extension {} {} ({}/{})...".format(name, version, number, len(left)))
        run(recipe["exts_default_options"]["command"], recipe, name=name, version=version)
    if not skipping:
        print("== postprocessing...")
        for command in recipe["postinstallcmds"]:
            run(command, recipe)
    if "stop" not in OPTIONS:
        print("== sanity checking...\n== creating module...")
        write_module(recipe, folder)
        shutil.copy(recipe.path, folder / "easybuild")


def main(recipes):
    if "version" in OPTIONS:
        print("This is EasyBuild {0} (framework: {0}, easyblocks: {0}) on host x.".format(VERSION))
    elif "show-config" in OPTIONS:
        print("installpath (D) = /nowhere")
        print("\n".join("{} (E) = {}".format(*o) for o in OPTIONS.items() if o[0] != "show-config"))
    elif os.geteuid() == 0 and "allow-use-as-root-and-accept-consequences" not in OPTIONS:
        sys.exit("ERROR: You seem to be running EasyBuild with root privileges")
    elif "dry-run" in OPTIONS:
        for recipe in recipes:
            mark = "x" if recipe.is_visible() else " "
            module = " | ".join(filter(None, [recipe.level, recipe.module]))
            print(" * [{}] {} (module: {})".format(mark, recipe.path, module))
    elif "missing" in OPTIONS:
        absent = [recipe.module for recipe in recipes[0].closure() if not recipe.is_visible()]
        print("missing:" if absent else "No missing modules!", *absent)
    elif "rebuild" in OPTIONS or not recipes[0].is_visible():
        if "robot" in OPTIONS:
            for needed in recipes[0].closure()[:-1]:
                if not needed.is_visible():
                    install(needed)
        install(recipes[0])


if __name__ == "__main__":
    FILES = [Path(word) for word in sys.argv[1:] if not word.startswith("--")]
    main([Recipe(path, "hidden" in OPTIONS) for path in FILES])
