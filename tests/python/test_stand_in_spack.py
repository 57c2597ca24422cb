"""The tests' Spack does what the real one has been recorded to do."""

import json
import runpy
import sys
import unittest

from . import CHECKOUT

SUPPORT = CHECKOUT / "tests/support"


class StandInSpack(unittest.TestCase):
    def test_it_does_what_spack_does(self):
        facts_of = runpy.run_path(str(SUPPORT / "spack_facts.py"))["facts_of"]
        found = facts_of([sys.executable, str(SUPPORT / "spack.py")], "/nowhere")
        self.maxDiff = None
        self.assertEqual(found, json.loads((SUPPORT / "spack_facts.json").read_text()))
