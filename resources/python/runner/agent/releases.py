"""Asks where software comes from which releases there are.

A question has a `version`, and the `urls` or the `git` revision that this version is fetched from.
Their shape says where to ask. The answer lists the releases in no order, because the order of
versions is the ecosystem's. core/host/releases.cpp is the other side.
"""

import re
import urllib.parse
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Callable, Dict, List, NamedTuple, Optional

from runner import errors
from runner.agent import listings
from runner.agent.release_names import (
    ARCHIVE_ENDING, NamePattern, folder_pattern_of, is_release, numbers_in, pattern_of,
)
from runner.errors import Failure
from runner.files import Json

PYPI_URL = re.compile(r"(.*?)/(?:packages/source/[^/]+|simple)/([^/]+)/[^/]*")
CRAN_URL = re.compile(r"(.*?)/src/contrib/+(?:Archive/[^/]+/+)?([^/_]+)_[^/]+")
FORGE_URL = re.compile(
    r"(https?://[^/]+(?:/[^/]+){2,}?)(?:/-)?/(?:archive(?:/refs/tags)?|releases(?:/download)?|get)"
    r"/([^/]+?)(?:%s|/.*)" % ARCHIVE_ENDING
)

QUESTIONS_AT_ONCE = 8
MOST_PLACES = 4
NEWEST_FOLDERS = 3

# One process answers all the questions of one search.
servers = listings.Servers()


class Place(NamedTuple):
    url: str
    releases: Callable[[], List[Json]]


def on_pypi(page: str, project: str, version: str, own_file: str) -> List[Json]:
    """Each release has the URL of its file that is most like the recipe's own."""
    name = "[._-]+".join(map(re.escape, re.split("[._-]+", project)))
    files = re.compile(r"(?i){}-(\d[^-]*?)(?:-.*\.whl|{})".format(name, ARCHIVE_ENDING))
    urls: Dict[str, List[str]] = {}
    for link in listings.Links(servers.page(page)).targets:
        match = files.fullmatch(listings.name_in(link))
        url = urllib.parse.urljoin(page, link)
        if match and is_release(match.group(1), "") and url.startswith(("http://", "https://")):
            urls.setdefault(match.group(1), []).append(url)

    def likeliest(release: str) -> str:
        expected = own_file.replace(version, release)
        return min(urls[release], key=lambda u: (listings.name_in(u) != expected, ".whl" in u))

    return [{"version": release, "url": likeliest(release)} for release in urls]


def on_cran(folder: str, project: str) -> List[Json]:
    version = servers.cran_packages(folder).get(project, "")
    url = "{}/{}_{}.tar.gz".format(folder, project, version)
    return [{"version": version, "url": url}] if is_release(version, "", "-") else []


def among_tags(repository: str, revision: str, version: str) -> List[Json]:
    """If the recipe names no tag, the repository's own tag for the version is the example."""
    tags = listings.tags_of(repository)
    examples = [revision, *sorted(tags, key=lambda tag: (tags[tag] != revision, len(tag))), version]
    pattern = next(filter(None, (pattern_of(example, version) for example in examples)))
    releases = [{"version": pattern.version_in(t), "tag": t, "commit": tags[t]} for t in tags]
    return [release for release in releases if release["version"]]


def in_folder(folder: str, below: List[str], files: NamePattern) -> List[Json]:
    """`below` leads on to the known release. Where it has a version, newer folders are tried."""
    if not below:
        return [{"version": v} for v in set(map(files.version_in, servers.names_in(folder))) if v]
    pattern = folder_pattern_of(below[0], files.version)
    if not pattern:
        return in_folder(folder + below[0] + "/", below[1:], files)
    versions = {name: pattern.version_in(name) or "" for name in servers.names_in(folder)}
    names = sorted(filter(versions.get, versions), key=lambda name: numbers_in(versions[name]))
    releases: List[Json] = []
    for name in reversed(names[-NEWEST_FOLDERS:]):
        with suppress(Failure, OSError):  # The folder of a coming release may lack its parts.
            releases = releases or in_folder(folder + name + "/", below[1:], files)
    return releases


def index_of(url: str, question: Json, indexes: Dict[str, str]) -> Optional[Place]:
    pypi, cran = PYPI_URL.fullmatch(url), CRAN_URL.fullmatch(url)
    if pypi:
        base = indexes.get("pypi") or question["usual_pypi"] or pypi.group(1)
        project = pypi.group(2)
        page = "{}/simple/{}/".format(base.rstrip("/"), re.sub("[._-]+", "-", project).lower())
        own_file = listings.name_in(next(iter(question["urls"]), ""))
        return Place(page, lambda: on_pypi(page, project, question["version"], own_file))
    if cran:
        # Bioconductor has the layout of CRAN below /packages/, and is no mirror of it.
        base = ("/packages/" not in cran.group(1) and indexes.get("cran")) or cran.group(1)
        folder, project = base.rstrip("/") + "/src/contrib", cran.group(2)
        return Place(folder, lambda: on_cran(folder, project))
    return None


def places_of_download(url: str, list_url: str, version: str) -> List[Place]:
    places = []
    files = pattern_of(listings.name_in(url), version)
    forge = FORGE_URL.fullmatch(url)
    if files and list_url:
        places.append(Place(list_url, lambda: in_folder(list_url, [], files)))
    if forge:
        repository, tag = forge.group(1) + ".git", urllib.parse.unquote(forge.group(2))
        places.append(Place(repository, lambda: among_tags(repository, tag, version)))
    if files:
        parts = re.sub("/download$", "", url.partition("?")[0]).split("/")[:-1]
        server = "/".join(parts[:3]) + "/"
        places.append(Place("/".join(parts) + "/", lambda: in_folder(server, parts[3:], files)))
    return places


def places_for(question: Json, indexes: Dict[str, str]) -> List[Place]:
    """The likeliest comes first. Software that is in an index is looked for nowhere else."""
    version, list_url, git = question["version"], question["list_url"], question["git"]
    urls = [*question["urls"], list_url]
    places = list(filter(None, (index_of(url, question, indexes) for url in urls)))
    if not places:
        for url in question["urls"]:
            places += places_of_download(url, list_url, version)
        if git["url"]:
            tag = re.sub("^refs/tags/", "", git["revision"])
            places.append(Place(git["url"], lambda: among_tags(git["url"], tag, version)))
    return list({place.url: place for place in places}.values())[:MOST_PLACES]


def answer(question: Json, indexes: Dict[str, str]) -> Json:
    """The v of a version such as v2412 is no part of the names that are searched."""
    start = re.search(r"\d", question["version"])
    if not start:
        return {"fault": "{} is not the number of a release.".format(question["version"])}
    lead, version = question["version"][:start.start()], question["version"][start.start():]
    faults = []
    for place in places_for(dict(question, version=version), indexes):
        try:
            releases = [dict(one, version=lead + one["version"]) for one in place.releases()]
            if releases:
                return {"asked": listings.shown(place.url), "releases": releases}
            faults.append("{} lists no release of it.".format(listings.shown(place.url)))
        except (Failure, OSError) as error:
            faults.append(errors.sentence(error))
        except (AssertionError, NotImplementedError, ValueError):  # From the parsers.
            faults.append("The answer of {} makes no sense.".format(listings.shown(place.url)))
    return {"fault": faults[0] if faults else "Its URL does not show how its releases are named."}


def find(questions: List[Json], indexes: Dict[str, str]) -> Json:
    with ThreadPoolExecutor(QUESTIONS_AT_ONCE) as pool:
        return {"answers": list(pool.map(lambda one: answer(one, indexes), questions))}
