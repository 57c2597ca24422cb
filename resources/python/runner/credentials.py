"""Keeps passwords and tokens out of what other users can read.

Cairn sends them in the run's `private` folder. A recipe may still put one into a command, and a
command may print it. So files that hold one are closed, and logs are masked.
"""

import mmap
import os
import re
import stat
import urllib.parse
from pathlib import Path
from typing import Dict, List

from runner import files
from runner.files import Json

LOGIN = re.compile(r"\b((?:http|ftp)s?://)([^\s/'\"]+)@")
SECRET_OPTION = re.compile(r"--[\w-]*(?:header|password|token)[\w-]*=")
SECRET_NAME = re.compile(
    r"(?i)APIKEY|CREDENTIAL|LICEN[CS]E|PASSPHRASE|PASSW|SECRET|TOKEN"
    r"|(?:^|_)(?:AUTH|JWT|KEY|PASS|PAT)(?:$|_)"
)
RANDOM_TEXT = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[\w+=]{16,}")
SHORTEST_SECRET = 4
QUOTING = re.compile(r"[\\'\"]")
NO_SECRETS = ("false", "none", "true")


def of_run(run: Path) -> Json:
    return files.read_json(run / "private/secrets.json")


def without_login(url: str) -> str:
    return LOGIN.sub(r"\1", url)


def with_logins(source: Json, urls: Dict[str, str]) -> Json:
    """A source of a job.json, with the passwords that Cairn has taken out of its URLs."""
    whole = dict(source, urls=[urls.get(url, url) for url in source["urls"]])
    if source["git"]:
        url = source["git"]["url"]
        whole["git"] = dict(source["git"], url=urls.get(url, url))
    return whole


def secrets_in(run: Path) -> List[str]:
    """The passwords in URLs, and the values of variables that look as if they were secret."""
    private = of_run(run)
    of_recipes: Dict[str, str] = private.get("variables", {})
    variables = {**os.environ, **of_recipes}
    found = {value for name, value in variables.items() if SECRET_NAME.search(name)}
    found |= set(filter(RANDOM_TEXT.fullmatch, of_recipes.values()))
    of_mirrors = files.read_json(run / "spack/private/secrets.json").get("secrets", [])
    found.update(of_mirrors)
    for text in [*variables.values(), *private.get("urls", {}).values(), *of_mirrors]:
        for _, login in LOGIN.findall(text):
            password = login.split(":", 1)[-1]
            found |= {password, urllib.parse.unquote(password)}
    # A shell or Python writes a quote in a way of its own, and the text around it as it is.
    found |= {piece for secret in found if not is_path(secret) for piece in QUOTING.split(secret)}
    return [
        secret for secret in found
        if len(secret) >= SHORTEST_SECRET and secret.lower() not in NO_SECRETS
        and not is_path(secret)
    ]


def is_path(value: str) -> bool:
    """A variable may name the file of a licence. A key in Base64 may also start with a slash."""
    return value.startswith("/") and os.path.exists("/" + value.split("/")[1].split(":")[0])


def close_files_with_secrets(run: Path, names: List[str]) -> None:
    secrets = [QUOTING.sub("", secret) for secret in secrets_in(run)]
    for path in (run / name for name in names):
        text = files.read(path) or ""
        has_login = "@" in text and LOGIN.search(text)
        plain = QUOTING.sub("", text) if secrets else ""
        if has_login or SECRET_OPTION.search(text) or any(secret in plain for secret in secrets):
            close(path)


def close(path: Path) -> None:
    path.chmod(path.stat().st_mode & stat.S_IRWXU)


def hide_in_install(install: Path, secrets: List[str]) -> None:
    """eb leaves logs, a test report and the evaluated recipe. A packed log cannot be masked."""
    for pattern in ("*.log", "*.md", "reprod/**/*"):
        for path in install.glob("easybuild/" + pattern):
            mask(path, secrets)
    for path in install.glob("easybuild/*.log.*"):
        if secrets and not path.is_symlink():
            close(path)


def mask(log: Path, secrets: List[str]) -> None:
    """Writes stars over each secret, in place, so that every offset into the log still holds."""
    if not secrets or log.is_symlink() or not log.is_file() or not log.stat().st_size:
        return
    mode = log.stat().st_mode
    if not mode & stat.S_IWUSR:
        log.chmod(mode | stat.S_IWUSR)
    with open(log, "rb+") as file, mmap.mmap(file.fileno(), 0) as text:
        for secret in sorted(map(os.fsencode, secrets), key=len, reverse=True):
            start = text.find(secret, 0)
            while start >= 0:
                text[start:start + len(secret)] = b"*" * len(secret)
                start = text.find(secret, start + len(secret))
    if not mode & stat.S_IWUSR:
        log.chmod(mode)


def masked(text: str, secrets: List[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "*" * len(secret))
    return text
