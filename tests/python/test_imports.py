"""Everything that runs on a host has to load on the oldest Python that the manual promises."""

import importlib
import unittest

from runner.agent.requests import REQUESTS
from runner.install.job import KINDS

from . import RESOURCES
from .support import sources_of


class Imports(unittest.TestCase):
    def test_every_module_imports_from_its_own_file(self):
        paths = [*sources_of("runner"), *sources_of("spack")]
        self.assertIn("runner/schedulers/make.py", paths)
        for path in paths:
            with self.subTest(path):
                name = path[:-len(".py")].replace("/__init__", "").replace("/", ".")
                module = importlib.import_module(name)
                self.assertEqual(module.__file__, str(RESOURCES / "python" / path))

    def test_scripts_compile(self):
        hooks = list(RESOURCES.glob("easybuild/*.py"))
        self.assertTrue(hooks)
        for path in [RESOURCES / "python/boot.py", *hooks]:
            with self.subTest(path.name):
                self.assertTrue(compile(path.read_bytes(), str(path), "exec").co_names)

    def test_tables_name_what_exists(self):
        for target in [*REQUESTS.values(), *("install." + kind for kind in KINDS.values())]:
            with self.subTest(target):
                module, name = target.rsplit(".", 1)
                found = getattr(importlib.import_module("runner." + module), name)
                self.assertTrue(callable(found))
