"""The URL of one version of a package, from that of another."""

import re
from typing import Any, Iterable, List, Optional
from urllib.parse import urljoin, urlsplit

from spack.version import Version

ENDING = r"(\.tar)?\.(gz|bz2|xz|zst|Z)$|\.(tar|tgz|tbz2?|txz|zip|whl)$"
# What a name may have after its version: the kind of file, its ripeness, or a platform.
TRAILER = r"""(?ix) ([._+-]? (
    all | bin(ary)? | code | complete | cpp | dist | dynamic | file | final | full | gem | gpl | gtk
  | incubating | install | jar | orig | oss | public | rel(ease)? | rock | run | sh | single
  | sources? | src(_0)? | stable | tar | universal | with[a-z_-]+
  | amd64 | armv?(7l|6l|64)? | centos | i[356]86(_64)? | ia32 | intel | linux(_?64)? | ppc64(le)?
  | uni?x | x64 | x86([_-]64)? | 64bit | \+
) | -(py|cp)[23].* )+ $"""
VERSION_IN_NAME = (
    r"^(?:[A-Za-z+._-]+[._-])?v?(\d[\d._-]*)$",
    r"^v?(\d[\dA-Za-z.-]*)$",
    r"^[A-Za-z+-]*(\d[\dA-Za-z-]*)$",
    r"^[A-Za-z+_]*(\d[\dA-Za-z_]*)$",
    r"^[\w+-]+[._-][vr]?(?<!\d\.)(\d[\dA-Za-z.]*)$",
    r"[_-][vr]?(\d+\.[\w.-]*)$",
    r"^\D*(\d[\w.-]*)$",
)
VERSION_ELSEWHERE = r"[/=][A-Za-z+._-]*(\d[\w.-]*?)(?:/[^/]*|(?:%s))$" % ENDING.replace("$", "")


def file_name(url: str) -> str:
    """SourceForge and others put a word or a query after the name."""
    path = re.sub("/download$", "", urlsplit(url).path)
    return path.rpartition("/")[2]


def ending_of(url: str) -> str:
    found = re.search(ENDING, file_name(url)) or re.search(ENDING, url)
    return found.group() if found else ""


def version_in(url: str, declared: Iterable[str] = ()) -> Optional[str]:
    """What the file's name seems to end with, unless the URL has a declared version elsewhere."""
    stem = re.sub(TRAILER, "", re.sub(ENDING, "", file_name(url)))
    matches = [re.search(pattern, stem) for pattern in VERSION_IN_NAME]
    matches.append(re.search(VERSION_ELSEWHERE, "/" + url.split("/", 3)[-1]))
    guess = next((match[1] for match in matches if match), None)
    known = [
        text for text in declared if text in url and text[0].isdigit()
        if re.search(r"(?<!\d)(?<!\d[._])%s(?![._-]?(rc|[ab])?\.?\d)" % re.escape(text), url)
    ]
    return guess if all(text in (guess or "") for text in known) else max(known, key=len)


def substitute_version_in_url(url: str, version: object, declared: Iterable[str] = ()) -> str:
    old = version_in(url, declared)
    if not old:
        return url
    *server, path = url.split("/", 3)
    return "/".join([*server, path.replace(old, str(version))])


def derived(package: Any, version: Version) -> List[str]:
    """The version's own URL first, and then what the package's URLs would be for it."""
    versions = package.versions
    own = {one: versions[one]["url"] for one in sorted(versions) if versions[one].get("url")}
    declared = list(map(package.url_version, versions))
    usual = [url for url in [getattr(package, "url", ""), *getattr(package, "urls", [])] if url]
    patterns = [url for url in usual if version_in(url, declared)]
    if not patterns and version not in own:
        nearest = [own[one] for one in own if one < version][-1:] or list(own.values())[:1]
        patterns = usual[:1] or nearest
    made = [substitute_version_in_url(u, package.url_version(version), declared) for u in patterns]
    return [own[version], *made] if version in own else made


def join_url(base: str, *parts: str, resolve_href: bool = False) -> str:
    return urljoin(base if resolve_href else base.rstrip("/") + "/", "/".join(parts))
