"""The line in a module file that tells users, on loading, that the module is deprecated.

The line is the only record of a deprecation. It comes first in the file, where no `return` of a
footer can pass over it, and it ends with a comment that holds the message for Cairn to read back.
"""

import re
from typing import Optional
from urllib.parse import quote, unquote

from runner.install import modulefile

LINE = re.compile(r"(?m)^if .* (?:--|;#) cairn: deprecated (\S+) \((\S*)\)\n")


def message_in(text: str) -> Optional[str]:
    """None if the module is not deprecated. The message may be empty."""
    found = LINE.search(text)
    return unquote(found[2]) if found else None


def removed_from(text: str) -> str:
    return LINE.sub("", text)


def added_to(text: str, name: str, message: str) -> str:
    """`name` is the one that users load the module by. An earlier message is replaced."""
    text = removed_from(text)
    notice = "Warning: {} is deprecated. {}".format(name, message).rstrip()
    comment = "cairn: deprecated {} ({})".format(quote(name), quote(message, safe=""))
    if not text.startswith(modulefile.TCL_HEADER):
        say = "io.stderr:write({})".format(modulefile.lua(notice + "\n"))
        return 'if mode() == "load" then {} end -- {}\n{}'.format(say, comment, text)
    # Lmod copies what Tcl prints into a Lua string that `]===]` would end, so no piece has that.
    *pieces, last = map(modulefile.tcl, notice.replace("]", "]\0").split("\0"))
    says = ["puts -nonewline stderr " + piece for piece in pieces] + ["puts stderr " + last]
    header, _, rest = text.partition("\n")
    return "%s\nif { [module-info mode load] } { %s } ;# %s\n%s" % (
        header, "; ".join(says), comment, rest)


def carried_over(text: str, replaced: str) -> str:
    """The text of a rebuilt module, with any deprecation of the text that it replaces."""
    found = LINE.search(replaced)
    return added_to(text, unquote(found[1]), unquote(found[2])) if found else text
