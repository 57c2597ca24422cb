"""Has the real Lua and Tcl print each input back, from the literal that a module file would get."""

import glob
import subprocess
import sys
from pathlib import Path

from runner.install import modulefile

texts = Path(sys.argv[1]).read_bytes().decode("utf-8", "replace").split("\0")
LANGUAGES = [
    (max(glob.glob("/usr/bin/lua5.?")), modulefile.lua, 'io.write({}, "\\0")'),
    ("tclsh", modulefile.tcl, 'puts -nonewline {}; puts -nonewline "\\0"'),
]
for program, quoted, line in LANGUAGES:
    Path("script").write_bytes("\n".join(line.format(quoted(text)) for text in texts).encode())
    printed = subprocess.check_output([program, "script"]).decode().split("\0")[:-1]
    for text, back in zip(texts, printed, strict=True):
        assert text == back, (program, text, back)
