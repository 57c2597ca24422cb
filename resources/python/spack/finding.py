"""Finding files, and the compiler's flags for those that were found."""

import fnmatch
import os
import re
from typing import Any, Iterable, Iterator, List, Optional

from spack.errors import NoHeadersError, NoLibrariesError
from spack.filesystem import dedupe

HEADER_ENDINGS = "h hpp hxx hh H txx tcc icc mod inc".split()
SYSTEM_LIBRARIES = "/lib64 /lib /usr/lib64 /usr/lib /usr/local/lib64 /usr/local/lib".split()


def several(one_or_more: Any) -> List[str]:
    is_one = isinstance(one_or_more, (str, os.PathLike))
    return [str(one_or_more)] if is_one else list(map(str, one_or_more))


def files_below(roots: List[str], max_depth: Optional[int]) -> Iterator[str]:
    """The shallowest first. Links to folders are followed, once."""
    left = [(os.path.abspath(root), 0) for root in roots]
    seen = set()
    for folder, depth in left:
        real = os.path.realpath(folder)
        if real in seen or not os.path.isdir(real) or not os.access(real, os.R_OK | os.X_OK):
            continue
        seen.add(real)
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            if not os.path.isdir(entry.path):
                yield entry.path
            elif max_depth is None or depth < max_depth:
                left.append((entry.path, depth + 1))


def find(
    root: Any, files: Any, recursive: bool = True, max_depth: Optional[int] = None
) -> List[str]:
    """In the order of the patterns. One with a slash is about the end of the path."""
    patterns = several(files)
    depth = max_depth if recursive else max([0, *(pattern.count("/") for pattern in patterns)])
    paths = list(files_below(several(root), depth))
    names = list(map(os.path.basename, paths))
    found: List[str] = []
    for pattern in patterns:
        matches = re.compile(fnmatch.translate("*/" + pattern if "/" in pattern else pattern)).match
        texts = paths if "/" in pattern else names
        found += [path for path, text in zip(paths, texts) if matches(text)]
    return dedupe(found)


def find_first(root: Any, files: Any, bfs_depth: int = 2) -> Optional[str]:
    def is_wanted(path: str) -> bool:
        return any(fnmatch.fnmatch(os.path.basename(path), name) for name in several(files))

    return next((path for path in files_below(several(root), None) if is_wanted(path)), None)


class FileList:
    def __init__(self, files: Any) -> None:
        self.files: List[str] = dedupe(several(files))

    @property
    def directories(self) -> List[str]:
        return dedupe(filter(None, map(os.path.dirname, self.files)))

    @property
    def basenames(self) -> List[str]:
        return dedupe(map(os.path.basename, self.files))

    def joined(self, separator: str = " ") -> str:
        return separator.join(self.files)

    def __str__(self) -> str:
        return self.joined()

    def __len__(self) -> int:
        return len(self.files)

    def __getitem__(self, index: Any) -> Any:
        return type(self)(self.files[index]) if isinstance(index, slice) else self.files[index]

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def __add__(self, other: Iterable[str]) -> Any:
        return type(self)([*self, *other])

    __radd__ = __add__

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, FileList) and self.files == other.files


class LibraryList(FileList):
    @property
    def names(self) -> List[str]:
        return dedupe(re.sub(r"^lib|\.(so(\.[\d.]+)?|a)$", "", name) for name in self.basenames)

    libraries = property(lambda self: self.files)
    search_flags = property(lambda self: " ".join("-L" + path for path in self.directories))
    link_flags = property(lambda self: " ".join("-l" + name for name in self.names))
    ld_flags = property(lambda self: f"{self.search_flags} {self.link_flags}")


class HeaderList(FileList):
    def __init__(self, files: Any) -> None:
        super().__init__(files)
        self.macros: List[str] = []
        self.chosen_folders: Optional[List[str]] = None

    @property
    def directories(self) -> List[str]:
        """A header deep inside `include` is found from `include`."""
        if self.chosen_folders is not None:
            return self.chosen_folders
        return dedupe(re.sub(r"(?<=\binclude)\b.*", "", path) for path in super().directories)

    @directories.setter
    def directories(self, folders: Any) -> None:
        self.chosen_folders = dedupe(map(os.path.normpath, several(folders or [])))

    def add_macro(self, macro: str) -> None:
        self.macros.append(macro)

    headers = property(lambda self: self.files)
    names = property(lambda self: dedupe(os.path.splitext(name)[0] for name in self.basenames))
    include_flags = property(lambda self: " ".join("-I" + path for path in self.directories))
    macro_definitions = property(lambda self: " ".join(self.macros))
    cpp_flags = property(lambda self: " ".join([self.include_flags, *self.macros]))


def find_headers(headers: Any, root: Any, recursive: bool = False) -> HeaderList:
    patterns = [f"{name}.{ending}" for name in several(headers) for ending in HEADER_ENDINGS]
    return HeaderList(find(root, patterns, recursive))


def find_all_headers(root: Any) -> HeaderList:
    return find_headers("*", root, recursive=True)


def find_libraries(
    libraries: Any, root: Any, shared: bool = True, recursive: bool = False, runtime: bool = True,
    max_depth: Optional[int] = None,
) -> LibraryList:
    patterns = [name + (".so" if shared else ".a") for name in several(libraries)]
    for usual in ("lib", "lib64") if recursive else ():
        found = find(os.path.join(root, usual), patterns, recursive=False)
        if found:
            return LibraryList(found)
    return LibraryList(find(root, patterns, recursive, max_depth))


def find_all_libraries(root: Any, recursive: bool = False) -> LibraryList:
    return LibraryList(find(root, ["*.so", "*.a"], recursive))


def find_system_libraries(libraries: Any, shared: bool = True) -> LibraryList:
    def nearest(name: str) -> Iterable[str]:
        found = (find_libraries(name, root, shared, recursive=True) for root in SYSTEM_LIBRARIES)
        return next(filter(None, found), ())

    return LibraryList([path for name in several(libraries) for path in nearest(name)])


def default_headers(spec: Any) -> HeaderList:
    found = find_all_headers(spec.package.home.include)
    if not found:
        raise NoHeadersError(f"{spec.name} has no headers in {spec.package.home}.")
    return found


def default_libraries(spec: Any) -> LibraryList:
    name = re.sub("^(lib)?", "lib", spec.name.replace("-", "?"))
    for shared, unless in ((True, "~shared"), (False, "+shared")):
        if unless not in spec:
            found = find_libraries(name, spec.package.home, shared, recursive=True)
            if found:
                return found
    raise NoLibrariesError(f"{spec.name} has no libraries in {spec.package.home}.")
