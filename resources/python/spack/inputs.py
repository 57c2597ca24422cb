"""What a build needs beside its package: its code, resources and patches.

Cairn asks while it plans, turns each download into a Source, and sends the answer to stage.py.
"""

import os
from contextlib import suppress
from typing import Any, Dict, List, Optional

from spack import query, urls
from spack.builder import package_modules
from spack.errors import InstallError
from spack.filesystem import dedupe

Json = Dict[str, Any]

DIGESTS = {32: "md5", 40: "sha1", 56: "sha224", 64: "sha256", 96: "sha384", 128: "sha512"}
REVISIONS = ("commit", "git_ref", "tag", "branch")


def from_urls(name: str, addresses: List[str], options: Json) -> Json:
    digests = (options.get(key) for key in (*reversed(list(DIGESTS.values())), "checksum"))
    digest = next(filter(None, digests), "")
    first = next(iter(addresses), "")
    expands = options.get("expand", True)
    ending = "." + options["extension"] if options.get("extension") else urls.ending_of(first)
    return {
        "name": name + (ending or ("" if expands else os.path.splitext(urls.file_name(first))[1])),
        "own_name": urls.file_name(first) or name,
        "urls": dedupe(url for url in addresses if "://" in url),
        "checksum": [DIGESTS.get(len(digest), "sha256"), digest] if digest else [],
        "expand": expands,
    }


def from_git(name: str, url: str, options: Json) -> Json:
    kind = next((key for key in REVISIONS if options.get(key)), None)
    revision = ("origin/" if kind == "branch" else "") + options[kind] if kind else "HEAD"
    return {
        "name": f"{name}-{revision.replace('/', '-')[:20]}.tar.gz",
        "git": {"url": url, "revision": revision, "submodules": bool(options.get("submodules"))},
        "expand": True,
    }


def refuse_other_systems(options: Json) -> None:
    for system in options.keys() & {"cvs", "hg", "svn"}:
        raise InstallError(f"Cairn fetches from URLs and from git, and this is in {system}.")


def urls_of(package: Any) -> List[str]:
    own = package.versions.get(package.version, {}).get("url")
    found = [own, None if own else package.url_for_version(package.version)]
    with suppress(AttributeError):  # Its mirrors may want an attribute that it does without.
        found += urls.derived(package, package.version)
    return [str(url) for url in found if url]


def code_of(package: Any) -> Optional[Json]:
    if not package.has_code or package.spec.is_develop:
        return None
    name = f"{package.name}-{package.version}"
    options: Json = {"submodules": package.submodules} if hasattr(package, "submodules") else {}
    options.update(package.versions.get(package.version, {}))
    asked = package.spec.facts.get("source", {})
    if asked:  # The spec's own revision takes the place of the version's.
        options = {key: options[key] for key in options.keys() - set(REVISIONS)}
    options.update(asked)
    refuse_other_systems(options)
    repository = options.get("git") or getattr(package, "git", None)
    has_digest = bool(options.keys() & {*DIGESTS.values(), "checksum", "url"})
    has_revision = bool(options.keys() & {*REVISIONS, "git", "submodules"})
    has_revision = has_revision or not hasattr(package, "url") and package.version.isdevelop()
    if not repository and asked.keys() & set(REVISIONS):
        raise InstallError(f"{package.name} has no git repository to take a revision from.")
    if repository and (asked or has_revision and not has_digest):
        return from_git(name, repository, options)
    addresses = urls_of(package)
    if repository and not addresses:
        return from_git(name, repository, options)
    if not addresses and not package.manual_download:
        refuse_other_systems(dict.fromkeys(dir(package)))
        raise InstallError(f"{package.name} has no URL for {package.version}.")
    download = from_urls(name, addresses, options)
    if package.manual_download:
        download.update(urls=[], instructions=str(package.download_instr))
    return download


def resource_in(options: Json) -> Json:
    refuse_other_systems(options)
    name = options.get("name") or "resource"
    if "git" in options:
        download = from_git(name, options["git"], options)
    else:
        download = from_urls(name, [options["url"]], options)
        download["name"] = "".join(download["checksum"][1:])[:8] + "-" + download["name"]
    return dict(download, destination=options.get("destination", ""),
                placement=options.get("placement"))


def patch_in(row: Any, package: Any) -> Json:
    """One that is a file is looked for beside the package, and then beside its bases."""
    options = row.details
    how = {key: options[key] for key in ("level", "working_dir", "reverse")}
    if "://" not in row[4]:
        return dict(how, file=row[4], beside=package_modules(type(package)))
    digest = options["archive_sha256"] or row[5]
    return dict(how, sha256=row[5], **from_urls(
        f"patch-{digest[:8]}", [row[4]], {"sha256": digest, "expand": digest != row[5]}))


def patches_of(package: Any) -> List[Json]:
    """Cairn picks from these by their checksums, in the order that the node's hash has."""
    spec = package.spec
    patches = [patch_in(row, package) for row in package.declared("patch")]
    for dependent in spec.dependents():
        for line in dependent.package.declared("depends_on", "extends"):
            if line.details and query.parse(line[4]).name == spec.name:
                rows = (row for row in line.details if row.holds_for(spec))
                patches += [patch_in(row, dependent.package) for row in rows]
    return [patch for i, patch in enumerate(patches) if patch not in patches[:i]]


def inputs_of(package: Any) -> Json:
    folder = package.spec.facts.get("source", {}).get("dev_path")
    return {
        **({"folder": folder} if folder else {}),
        "code": code_of(package),
        "resources": [resource_in(row.details) for row in package.declared("resource")],
        "patches": patches_of(package),
    }
