"""Gives each of the agent's parsers seeded mutations of a valid sample.

Usage: agent.py WORDS [PARSER]

WORDS is a file of texts with a NUL between them. Each text makes one mutation for each parser. A
parser may raise Failure or OSError, which the agent turns into a message. It may raise nothing
else, and its answer must be JSON that Cairn can read.
"""

import contextlib
import json
import os
import random
import re
import sys
import tempfile
from pathlib import Path
from unittest import mock

from runner import files
from runner.agent import (
    build_caches, eb, eb_log, entries, external_modules, listings, modulerc, releases, spack_stores,
)
from runner.errors import Failure
from runner.install import eb_output, undo

SAMPLES = Path(__file__).resolve().parent / "samples/agent"
ODD_VALUES = [None, True, 0, -1, 1.5, 1e300, float("nan"), "text", [], [None], [[]], {}, {"a": 1}]
UNITS = [r"\w+", r"(?s)\w+|.", r".*\n", r"'[^']*'|\[[^][]*\]|\{[^{}]*\}|\([^()]*\)|\d+"]
choice = random.Random(1)


def mutated_text(text, noise):
    for _ in range(choice.randint(1, 3)):
        places = list(re.finditer(choice.choice(UNITS), text)) or [re.match("", text)]
        place, other = choice.choice(places), choice.choice(places)[0]
        new = choice.choice(["", other, other + place[0], noise, place[0] + noise[:1]])
        text = text[:place.start()] + new + text[place.end():]
    return text


def slots_in(value):
    keys = range(len(value)) if isinstance(value, list) else value
    for key in keys if isinstance(value, (dict, list)) else ():
        yield value, key
        yield from slots_in(value[key])


def mutated_json(text):
    """One value is removed, or becomes another. No new path can come of that."""
    value = json.loads(text)
    slots = list(slots_in(value))
    (parent, key), (other, other_key) = choice.choice(slots), choice.choice(slots)
    if choice.random() < 0.2:
        del parent[key]
    else:
        copy = json.loads(json.dumps(other[other_key]))
        parent[key] = choice.choice([copy, choice.choice(ODD_VALUES)])
    return json.dumps(value)


def written(name, text):
    files.write(Path(name), text)
    return Path(name).resolve()


def tree():
    prefix = os.path.abspath("apps")
    return {"prefix": prefix, "software_root": prefix + "/software", "other_trees": [],
            "module_root": prefix + "/modules", "module_suffix": "all"}


def store(text):
    written("apps/spack/.spack-db/index.json", text)
    spack_stores.read_index.cache_clear()
    return spack_stores.listing(tree()), spack_stores.read(tree(), [], {}, False)


def cache(text):
    written("cache/build_cache/index.json", text)
    return spack_stores.build_cache("cache", False)[1]()


def manifest(text):
    written("cache/v3/manifests/index/index.manifest.json", text)
    return str(build_caches.index_of("cache", False))


def history(text):
    written("apps/.cairn/history/first/step.json", text)
    (entry,) = entries.listing(tree())["entries"]
    return entry


def journal(text):
    written("apps/.cairn/journal/tree.jsonl", "".join(
        json.dumps(line) + "\n" for line in json.loads(text)))
    undo.UndoLog("apps", "tree").undo()


def marks(text):
    """Cairn's mark is seen, and taking it back leaves the site's own lines."""
    for name in (modulerc.LUA, modulerc.TCL):
        files.remove(Path("app"))
        path = written("app/" + name, text)
        own = modulerc.without(text, "default", None)
        files.write(path, modulerc.with_mark(path.parent, "default", "app/7", True)[path])
        assert modulerc.marks_in(path.parent).default == "7"
        rest = modulerc.without_mark(path.parent, "default", "app/7")[path]
        assert rest is None or rest.rstrip("\n") == own.rstrip("\n"), rest


def releases_from(url):
    def ask(text):
        def list_tags(_, answer, __):
            answer.write(text.encode())
            answer.flush()

        servers = listings.Servers()
        servers.page = lambda _: text
        question = {"version": "1.2", "urls": [url], "list_url": "", "usual_pypi": "",
                    "git": {"url": "", "revision": ""}}
        with mock.patch.object(releases, "servers", servers):
            with mock.patch.object(listings.git, "list_tags", list_tags):
                answer = releases.answer(question, {})
        for release in answer.get("releases", []):
            assert re.fullmatch(r"[0-9][0-9a-z._-]*", release["version"]), release
        return answer.get("releases")
    return ask


def metadata(text):
    return external_modules.metadata([str(written("modules.cfg", text))])


def module_show(text):
    return list(external_modules.prefixes_named_in(text, "app/1"))


def eb_says(text):
    with mock.patch.object(eb, "ask", lambda *_: text):
        return eb.dry_run("", {}, []), eb.describe("eb", [], "")


def sanity_check(text):
    check = eb_log.sanity_check_in(written("easybuild.log", text))
    assert all(isinstance(path, str) for paths in check["files"] for path in paths), check
    return check


def eb_lines(text):
    lines = []
    output = eb_output.EbOutput(Path("output").resolve(), lines.append)
    output.copy_commands = list  # The text could name any file as the output of a command.
    output.path.write_bytes(text.encode())
    output.finish()
    assert "\n".join(lines).rstrip("\n") == text.rstrip("\n"), lines
    return lines


# By the name of the sample. No server is asked, since each answer is the text at hand.
PARSERS = {
    "store.json": store, "cache.json": cache, "manifest.json": manifest,
    "install_step.json": history, "edit_step.json": history, "journal.json": journal,
    "modulerc": marks, "metadata": metadata, "module_show": module_show, "eb_says": eb_says,
    "eb_log": sanity_check, "eb_lines": eb_lines,
    "folder": releases_from("https://example.org/v1.2/lib-1.2.tar.gz"),
    "ftp": releases_from("ftp://example.org/pub/lib-1.2.tar.gz"),
    "pypi": releases_from("https://example.org/packages/source/l/lib/lib-1.2.tar.gz"),
    "cran": releases_from("https://example.org/src/contrib/lib_1.2.tar.gz"),
    "tags": releases_from("https://example.org/site/lib/archive/v1.2.tar.gz"),
}


def try_parser(name, noises):
    sample = files.read(SAMPLES / name).replace("@HERE@", os.getcwd())
    assert PARSERS[name](sample) or PARSERS[name] in (journal, marks), name
    for noise in noises:
        # A journal is carried out, so its paths must stay those of the sample.
        is_by_value = name == "journal.json" or name.endswith(".json") and choice.random() < 0.8
        text = mutated_json(sample) if is_by_value else mutated_text(sample, noise)
        try:
            with contextlib.suppress(Failure, OSError):
                json.dumps(PARSERS[name](text), allow_nan=False)
        except Exception as error:
            raise AssertionError("{}: {!r}".format(name, text)) from error


if __name__ == "__main__":
    words = Path(sys.argv[1]).read_bytes().decode("utf-8", "replace").split("\0")
    for parser in sys.argv[2:] or PARSERS:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            try_parser(parser, words)
