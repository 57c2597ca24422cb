"""The identity of each version's source, as Spack puts it into a package hash."""

from typing import Any, Dict, List, Tuple

from spack import absent
from spack.package_base import PackageBase

# Of several checksums of one version, the first in this order counts.
CHECKSUMS = ("checksum", "sha512", "sha384", "sha224", "sha1", "md5", "sha256")
SYSTEMS = ("url", "go", "git", "cvs", "svn", "hg")


def has_address(package: Any, versions: List[Dict[str, Any]]) -> bool:
    """Spack leaves the checksum out of the hash if it cannot make any URL for the package."""
    try:
        with absent.excused():
            if any(getattr(package, name, None) for name in ("url", "urls")):
                return True
    except Exception:  # A property that needs more of Spack than reading supplies.
        return True
    is_computed = package.url_for_version is not PackageBase.url_for_version
    return is_computed or any(options.get("url") for options in versions)


def source_id(package: Any, options: Dict[str, Any], is_addressed: bool) -> str:
    checksum = next(filter(None, map(options.get, CHECKSUMS)), "")
    system = next(filter(options.get, SYSTEMS), "")
    if system == "url" or (checksum and not system):
        return str(checksum) if is_addressed else ""
    if system == "cvs" or (not system and hasattr(package, "cvs")):
        marks = "".join(f"-{key}={options[key]}" for key in ("branch", "date") if options.get(key))
        return marks and "id" + marks
    return str(options.get("commit") or options.get("revision") or "")


def with_source_ids(package: Any) -> List[Tuple[Any, ...]]:
    """Returns the package's rows. Each version's row also has its source's id and its commit."""
    is_addressed = has_address(package, [r.details for r in package.rows if r[0] == "version"])
    return [
        (*row, source_id(package, row.details, is_addressed), str(row.details.get("commit") or ""))
        if row[0] == "version" else row
        for row in package.rows
    ]
