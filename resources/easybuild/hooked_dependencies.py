"""Stands in for a site's hooks during a dry run of eb, and writes down what they do to the
dependencies of each recipe. runner/agent/eb.py reads the result. Works on Python 3.6.
"""

import importlib.util
import json
import os
import runpy
from pathlib import Path
from typing import Any, Dict

LISTS = ("dependencies", "builddependencies", "hiddendependencies")
FOLDER = Path(__file__).parent


def load(path: str) -> Dict[str, Any]:
    spec: Any = importlib.util.spec_from_file_location(Path(path).stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return {name: value for name, value in vars(module).items() if name.endswith("_hook")}


site_hooks = load(os.environ["CAIRN_SITE_HOOKS"])
encode = runpy.run_path(str(FOLDER / "values.py"))["encode"]
globals().update(site_hooks)


def lists_of(recipe: Any) -> Dict[str, Any]:
    return {name: encode(recipe[name]) for name in LISTS}


def parse_hook(recipe: Any, *arguments: Any, **options: Any) -> None:
    """eb calls this before it looks for any dependency, so one that it cannot find is noted too."""
    before = lists_of(recipe)
    if "parse_hook" in site_hooks:
        site_hooks["parse_hook"](recipe, *arguments, **options)
    after = lists_of(recipe)
    if after != before and recipe.path:
        with open(FOLDER / "hooked.jsonl", "a") as report:
            print(json.dumps({"path": str(recipe.path), "lists": after}), file=report)
