"""Unpacks the tools that Cairn sends to a host which lacks its own."""

import base64
import json
import os
import zlib
from pathlib import Path

from runner import files
from runner.errors import Failure
from runner.files import Json

LENGTH_BYTES = 4  # Qt puts the length of the content before a zlib stream.


def cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "cairn/tools")


def unpack(archive: Path, target: Path) -> None:
    """The folder appears only when it is whole. Of two who unpack at once, the first wins."""
    try:
        contents = json.loads(zlib.decompress(archive.read_bytes()[LENGTH_BYTES:]))
    except (zlib.error, ValueError) as error:
        files.remove(archive)
        raise Failure("{} is damaged. Add the tool again.".format(archive)) from error
    partial = files.beside(target)
    try:
        files.unpack(partial, contents)
        partial.rename(target)
    except OSError:
        if not target.is_dir():
            raise
    finally:
        files.remove(partial)


def place(tool: str, folder: str, archive: str) -> Json:
    """Answers nothing if the archive has to be sent first."""
    target, kept = Path(folder or cache(), tool), cache() / (tool + ".archive")
    if archive:
        partial = files.beside(kept)
        partial.write_bytes(base64.b64decode(archive))
        partial.replace(kept)
    if not target.is_dir():
        if not kept.exists():
            return {}
        unpack(kept, target)
    return {"folder": str(target.parent)}
