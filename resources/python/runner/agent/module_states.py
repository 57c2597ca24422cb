"""Changes how users see an install: as the default, hidden, or deprecated."""

import os
from pathlib import Path
from typing import Dict, List, Optional

from runner.agent import installs, modulerc, spack_changes, spack_modules, spack_stores
from runner.agent.catalogue import is_module_file, level_of, name_of
from runner.errors import Failure
from runner.files import Json
from runner.install import deprecation, journal, undo
from runner.install.tree import Place, module_folders

# What the history says has become of the module.
OUTCOMES = {
    "default": "made the default",
    "undefault": "no longer the default",
    "hide": "hidden",
    "unhide": "unhidden",
    "deprecate": "deprecated",
    "undeprecate": "no longer deprecated",
}


def folders_of(place: Place) -> List[Path]:
    """Users may have the folder of a module class on their path, and each has its own marks."""
    paths = [place.module_file("lua"), *place.class_links()]
    return list({path.parent.resolve(): path.parent for path in reversed(paths)}.values())


def write_all(
    change: journal.Change, place: Place, action: str, texts: Dict[Path, Optional[str]]
) -> None:
    for path, text in texts.items():
        if path.is_symlink():  # A class folder may share the file of the module folder.
            path = path.resolve()
            if place.module_root.resolve() not in path.parents:
                raise Failure("{} is outside the tree, so Cairn leaves it alone.".format(path))
        change.write(place.module, OUTCOMES[action], path, text)


def add_mark(change: journal.Change, place: Place, action: str, mark: str) -> None:
    is_lua = place.module_file("lua").exists() or place.alias_file("lua").exists()
    is_lua = is_lua and not place.module_file("tcl").is_file()
    for folder in folders_of(place):
        write_all(change, place, action, modulerc.with_mark(folder, mark, place.short_name, is_lua))
        if mark == "default" and (folder / "default").is_symlink():  # It would win over any line.
            change.put(place.module, OUTCOMES[action], folder / "default", None)


def remove_mark(change: journal.Change, place: Place, action: str, mark: str) -> None:
    for folder in folders_of(place):
        write_all(change, place, action, modulerc.without_mark(folder, mark, place.short_name))


def remove_marks(change: journal.Change, place: Place) -> None:
    """For a module that is about to go."""
    remove_mark(change, place, "undefault", "default")
    remove_mark(change, place, "unhide", "hidden")


def require_no_mark_of_site(place: Place, action: str) -> None:
    folder, version = place.module_file("lua").parent, os.path.basename(place.module)
    marks = modulerc.marks_in(folder)
    if action == "unhide" and version.startswith("."):
        raise Failure("{} is hidden by the dot in its name. Build it again without `hidden` or "
                      "`hide-deps`.".format(place.module))
    if version in marks.hidden if action == "unhide" else version == marks.default:
        raise Failure("A line or a link of the site's own in {} says so too, and Cairn leaves "
                      "those alone.".format(folder))


def set_deprecation(change: journal.Change, place: Place, action: str, message: str) -> None:
    """The file keeps its date, which says when the module was installed."""
    paths = [path for path in place.module_files() if path.is_file()]
    if not paths or any(path.is_symlink() for path in paths):
        raise Failure("{} is only another name. Deprecate the module that it stands for.".format(
            place.module))
    for path, content in zip(paths, filter(None, map(undo.content_of, paths))):
        text = deprecation.removed_from(content.text)
        if action == "deprecate":
            text = deprecation.added_to(text, place.short_name, message)
        change.put(place.module, OUTCOMES[action], path, content._replace(text=text))


def place_of(tree: Json, module: str) -> Optional[Place]:
    """Any module of the tree itself will do, whoever wrote it."""
    record = installs.find_record(tree, module)
    if record:
        return installs.place_of(tree, record)
    paths = [module_folders(tree)[0] / (module + ending) for ending in (".lua", "")]
    if module.startswith("/") or ".." in module.split("/") or not any(map(is_module_file, paths)):
        return None
    node = installs.id_of(module)
    return Place(dict(tree, id=node, module=module, level=level_of(module), stands_for="",
                      install_folder=os.path.join(tree["software_root"], module)))


def change_in_tree(change: journal.Change, place: Place, action: str, message: str) -> None:
    change.claim(place)
    if not place.is_visible():
        raise Failure("The module {} is gone. Build it again.".format(place.module))
    if action in ("deprecate", "undeprecate"):
        return set_deprecation(change, place, action, message)
    mark = "default" if action in ("default", "undefault") else "hidden"
    if "/" not in place.short_name:
        raise Failure("{} has no version to mark.".format(place.module))
    if action in ("default", "hide"):
        return add_mark(change, place, action, mark)
    remove_mark(change, place, action, mark)
    require_no_mark_of_site(place, action)


def change_in_store(
    change: journal.Change, tree: Json, module: str, action: str, spack: str
) -> None:
    found = spack_stores.find_install(tree, module)
    if not found:
        raise Failure(unknown(tree, module))
    root, key, _ = found
    if action not in ("default", "undefault"):
        raise Failure("Spack writes the modules of {}, and has no command to hide or deprecate "
                      "one. To hide it, use `exclude` or `hide_implicits` under `modules:` in the "
                      "stack.".format(module))
    modules = spack_modules.modules_of(tree["prefix"], {key})
    if not modules:
        raise Failure("Spack has written no module for {} below the prefix.".format(module))
    for one in modules:
        link, before = one.default_link, undo.content_of(one.default_link)
        if action == "default":
            spack_changes.Store(tree["prefix"], str(root), spack).set_default(key, one)
            made = undo.content_of(link)
            undo.put(link, before)  # The journal makes Spack's link again, so that it can undo it.
            change.put(module, OUTCOMES[action], link, made)
        elif link.resolve() == one.path.resolve():
            change.put(module, OUTCOMES[action], link, None)


def unknown(tree: Json, module: str) -> str:
    folder = module_folders(tree)[0] / module
    paths = sorted(filter(is_module_file, folder.glob("[!.]*"))) if os.path.isdir(folder) else []
    names = ", ".join(os.path.join(module, name_of(path.name)) for path in paths)
    return "Name the module in full: {}.".format(names) if names else (
        "{} has no module {}.".format(module_folders(tree)[0], module))


def change(
    tree: Json, modules: List[str], action: str, message: str = "", afterwards: str = "",
    spack: str = "",
) -> Json:
    """`action` is a key of OUTCOMES. `entry` is empty if the modules were already so."""
    if not os.path.isdir(tree["module_root"]) and not os.path.isdir(tree["prefix"]):
        raise Failure(unknown(tree, modules[0]))
    with journal.change(tree, "module") as entry:
        for module in modules:
            place = place_of(tree, module)
            if place:
                change_in_tree(entry, place, action, message)
            else:
                change_in_store(entry, tree, module, action, spack)
    if not entry.count:
        return {"entry": "", "remark": ""}
    return {"entry": entry.id, "remark": journal.follow_up(tree, afterwards)}
