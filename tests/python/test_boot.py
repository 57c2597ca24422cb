import json
import subprocess
import sys

from runner import files

from . import RESOURCES
from .support import FolderTest, sources_of


class Boot(FolderTest):
    def boot(self, sources, module, *requests):
        lines = [{"sources": sources, "module": module}, *requests]
        output = subprocess.check_output(
            [sys.executable, "-E", "-S", "-c", files.read(RESOURCES / "python/boot.py")],
            input="".join(json.dumps(line) + "\n" for line in lines).encode())
        blank, greeting, *rest = output.decode().splitlines()
        self.assertEqual([blank, greeting], ["", "cairn is listening"])
        return rest

    def test_imports_sub_packages(self):
        sources = {
            "top/__init__.py": "",
            "top/word.py": "WORD = 'hello'",
            "top/a/__init__.py": "",
            "top/a/b/__init__.py": "from ...word import WORD",
            "top/a/start.py": "from top.a import b\ndef main(): print(b.WORD)",
        }
        self.assertEqual(self.boot(sources, "top.a.start"), ["hello"])

    def test_agent_answers_and_goes_on_after_an_error(self):
        place = self.place_of("wire")
        survey = dict(places=[place], packages=[], externals=[], prefix=place["prefix"], names=[],
                      scripts=[])
        replies = self.boot(
            sources_of("runner"), "runner.agent.requests",
            {"do": "follow", "with": {"folder": "run", "offsets": {}, "scheduler": "pbs"}},
            {"do": "follow", "with": {"folder": "run", "offsets": {}, "scheduler": "make"}},
            {"do": "survey", "with": survey})
        refused, followed, surveyed = map(json.loads, replies)
        self.assertIn("no scheduler named pbs", refused["error"])
        self.assertEqual(followed["answer"], {"running": False, "cancelled": False, "nodes": {}})
        self.assertEqual(surveyed["answer"]["installs"]["wire-1"]["state"], "absent")
