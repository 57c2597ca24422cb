"""A file of hooks that has eb print the hierarchy of the site's own toolchains, and then end.

eb loads hooks after the files of include-toolchains, which are Python programs that only eb can
run. runner/agent/eb.py reads the result. Works on Python 3.6.
"""

import importlib
import json
import sys
from typing import Any, List


def names_in(subtoolchains: Any) -> List[str]:
    """A toolchain names one other, a list of others, or tuples of alternatives in that list."""
    if isinstance(subtoolchains, (list, tuple)):
        return [name for item in subtoolchains for name in names_in(item)]
    return [subtoolchains] if subtoolchains not in (None, "system", "dummy") else []


def is_included(toolchain: Any) -> bool:
    return "included-toolchains" in (sys.modules[toolchain.__module__].__file__ or "")


utilities = importlib.import_module("easybuild.tools.toolchain.utilities")
included = filter(is_included, utilities.search_toolchain("")[1])
print("toolchains:", json.dumps({one.NAME: names_in(one.SUBTOOLCHAIN) for one in included}))
sys.exit(0)
