"""The dynamic section of an ELF file: reading it, and taking things out of it in place."""

import os
import struct
from typing import BinaryIO, List, Optional, Tuple

from spack.errors import SpackError

LOAD, DYNAMIC = 1, 2
NEEDED, STRTAB, SONAME, RPATH, RUNPATH = 1, 5, 14, 15, 29


class NotElf(SpackError):
    pass


class Elf:
    """The attributes that start with dt_ and has_ are those that packages ask for."""

    def __init__(self, file: BinaryIO, **_: object) -> None:
        self.file = file
        file.seek(0)
        start = file.read(6)
        if not start.startswith(b"\x7fELF") or len(start) < 6:
            raise NotElf("This is no ELF file.")
        self.wide = start[4] == 2
        self.order = "<" if start[5] == 1 else ">"
        self.entry_format = "qQ" if self.wide else "iI"
        segments = self.segments()
        self.place, size = next(((s[1], s[3]) for s in segments if s[0] == DYNAMIC), (0, 0))
        places = range(self.place, self.place + size, struct.calcsize(self.entry_format))
        self.entries = [self.read(self.entry_format, place) for place in places]
        address = next((value for tag, value in self.entries if tag == STRTAB), 0)
        self.strings = next(
            (offset + address - begin for kind, offset, begin, length in segments
             if kind == LOAD and begin <= address < begin + length), 0)
        self.dt_needed_strs = self.texts(NEEDED)
        self.has_needed = bool(self.dt_needed_strs)
        self.dt_soname_str: Optional[bytes] = next(iter(self.texts(SONAME)), None)

    def read(self, layout: str, offset: int) -> Tuple[int, ...]:
        self.file.seek(offset)
        size = struct.calcsize(self.order + layout)
        data = self.file.read(size)
        if len(data) < size:
            raise NotElf("This ELF file is cut short.")
        return struct.unpack(self.order + layout, data)

    def segments(self) -> List[Tuple[int, ...]]:
        """Each has a kind, an offset, an address and a size."""
        first, size, count = self.read("32xQ14xHH" if self.wide else "28xI10xHH", 0)
        layout = "I4xQQ8xQ" if self.wide else "III4xI"
        return [self.read(layout, first + i * size) for i in range(count)]

    def text(self, offset: int) -> bytes:
        self.file.seek(self.strings + offset)
        return b"".join(iter(lambda: self.file.read(1).strip(b"\0"), b""))

    def texts(self, wanted: int) -> List[bytes]:
        return [self.text(value) for tag, value in self.entries if tag == wanted]

    def keep_entries(self, kept: List[Tuple[int, ...]]) -> None:
        self.file.seek(self.place)
        for entry in kept + [(0, 0)] * (len(self.entries) - len(kept)):
            self.file.write(struct.pack(self.order + self.entry_format, *entry))

    def drop_missing_rpaths(self) -> None:
        """The loader would look in each of them, for each library, at each start."""
        for tag, offset in self.entries:
            old = self.text(offset) if tag in (RPATH, RUNPATH) else b""
            new = b":".join(
                path for path in dict.fromkeys(old.split(b":"))
                if path.startswith(b"$") or os.path.isabs(path) and os.path.lexists(path))
            if new != old:
                # The linker may have made another name of this one's end, so that is left.
                self.file.seek(self.strings + offset)
                self.file.write(new + b"\0")


def delete_needed_from_elf(_: BinaryIO, elf: Elf, name: bytes) -> None:
    elf.keep_entries([e for e in elf.entries if e[0] != NEEDED or elf.text(e[1]) != name])


def delete_rpath(path: str) -> None:
    with open(path, "rb+") as file:
        elf = Elf(file)
        elf.keep_entries([entry for entry in elf.entries if entry[0] not in (RPATH, RUNPATH)])
