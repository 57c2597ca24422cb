"""Who may read and write an install: as the umask says, or as the recipe's site asks."""

import grp
import os
import stat
from pathlib import Path

from runner import files
from runner.errors import Failure
from runner.files import Json

READING = {"user": 0o500, "group": 0o550, "world": 0o555}
WRITING = {"user": 0o200, "group": 0o220, "world": 0o222}


class Access:
    def __init__(self, asked: Json) -> None:
        """`asked` is the `access` of a job.json. Each of its keys may be empty."""
        usual = 0o775 & ~files.umask()
        reading = READING.get(asked.get("read", ""), usual & 0o555)
        readers = (reading & 0o444) >> 1
        self.mode = reading | WRITING.get(asked.get("write", ""), usual & 0o222) & readers
        self.is_restricted = bool(asked.get("read")) and not self.mode & stat.S_IROTH
        self.group = -1
        if asked.get("group"):
            try:
                self.group = grp.getgrnam(asked["group"]).gr_gid
            except KeyError:
                raise Failure("The host has no group {}.".format(asked["group"]))

    def apply(self, path: Path) -> None:
        """Whatever mode an archive had is replaced. The special bits stay."""
        before = path.lstat().st_mode
        if self.group >= 0:
            os.lchown(path, -1, self.group)
        if stat.S_ISLNK(before):
            return
        special = before & (stat.S_ISUID | stat.S_ISGID | stat.S_ISVTX)
        mode = self.mode if stat.S_ISDIR(before) or before & stat.S_IXUSR else self.mode & 0o666
        if stat.S_ISDIR(before) and self.group >= 0:
            special |= stat.S_ISGID
        elif special and not stat.S_ISDIR(before):
            mode &= ~0o022  # A program that changes its user or group is for no other to rewrite.
        path.chmod(mode | special)

    def apply_below(self, tree: Path) -> None:
        for path in files.walk(tree):
            self.apply(path)
