"""Gets lists from servers: pages, the names in folders, and git tags. Each has a limit in time and
in size, and no message shows a password.
"""

import os
import re
import tempfile
import threading
import time
import urllib.parse
from html.parser import HTMLParser
from pathlib import Path
from typing import Callable, Dict, List, Optional, Tuple

from runner import downloads, git
from runner.errors import Failure

SECONDS = 30
MEGABYTES = 32


def shown(url: str) -> str:
    return re.sub("//[^/]*@", "//", url, count=1).partition("?")[0]


def limits_on(answer: Path, url: str) -> Callable[[], None]:
    """Returns a function that fails once the answer is too late or too large."""
    deadline = time.monotonic() + SECONDS

    def check() -> None:
        if answer.exists() and answer.stat().st_size > MEGABYTES << 20:
            raise Failure("{} sends more than {} MB.".format(shown(url), MEGABYTES))
        if time.monotonic() > deadline:
            raise Failure("{} has not answered within {} seconds.".format(shown(url), SECONDS))

    return check


class Links(HTMLParser):
    """The targets of a page's links. An index marks a file that was withdrawn as yanked."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.targets: List[str] = []
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: List[Tuple[str, Optional[str]]]) -> None:
        target = dict(attrs).get("href")
        if tag == "a" and target and "data-yanked" not in dict(attrs):
            self.targets.append(target.partition("#")[0])


def name_in(url: str) -> str:
    """SourceForge puts a word after the name."""
    path = re.sub("/download$", "", url.partition("?")[0].rstrip("/"))
    return urllib.parse.unquote(path.rpartition("/")[2])


class Servers:
    """Remembers what is not worth asking twice. Any thread may use it."""

    def __init__(self) -> None:
        self.out_of_reach: Dict[str, str] = {}
        self.cran_lock = threading.Lock()
        self.cran_versions: Dict[str, Dict[str, str]] = {}
        self.cran_faults: Dict[str, Failure] = {}

    def page(self, url: str) -> str:
        server = shown(url).partition("://")[2].partition("/")[0]
        with tempfile.TemporaryDirectory() as folder:
            answer = Path(folder, "answer")
            check = limits_on(answer, url)
            fault = self.out_of_reach.get(server) or downloads.fetch(
                url, answer, ["--retry", "0"], check)
            check()
            if fault in downloads.OUT_OF_REACH:
                self.out_of_reach[server] = str(fault)
            if fault:
                raise Failure("Cannot read {}: {}.".format(shown(url), fault))
            return answer.read_bytes().decode(errors="replace")

    def names_in(self, folder: str) -> List[str]:
        if folder.startswith("file://"):
            return os.listdir(urllib.parse.unquote(folder[len("file://"):]))
        page = self.page(folder)
        if folder.startswith("ftp"):
            return [line.split(" -> ")[0].rpartition(" ")[2] for line in page.splitlines()]
        return list(map(name_in, Links(page).targets))

    def cran_packages(self, folder: str) -> Dict[str, str]:
        """One file has the version of every package, so it is fetched once for all of them."""
        with self.cran_lock:
            if folder in self.cran_faults:
                raise self.cran_faults[folder]
            if folder not in self.cran_versions:
                try:
                    page = self.page(folder + "/PACKAGES")
                except Failure as failure:
                    self.cran_faults[folder] = failure
                    raise
                pairs = re.findall(r"(?m)^Package: *(\S+)\s+Version: *(\S+)", page)
                # Versions for the next R come last, so the first of a name counts.
                self.cran_versions[folder] = dict(reversed(pairs))
            return self.cran_versions[folder]


def tags_of(repository: str) -> Dict[str, str]:
    """The commit of each tag."""
    with tempfile.NamedTemporaryFile() as answer:
        check = limits_on(Path(answer.name), repository)
        try:
            git.list_tags(repository, answer, check)
        except Failure:
            check()
            raise Failure("git cannot list the tags of {}.".format(shown(repository))) from None
        check()
        text = Path(answer.name).read_bytes().decode(errors="replace")
    # The line of an annotated tag is followed by the line of its commit.
    rows = re.findall(r"(?m)^([0-9a-f]{40,})\trefs/tags/(\S+?)(?:\^\{\})?$", text)
    return {tag: commit for commit, tag in rows}
