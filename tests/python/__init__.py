"""Tests of resources/python. From the checkout:

    python3 -B -m unittest discover -s tests/python -t tests

With `-t tests` these packages are python.runner and python.spack, and do not hide the real ones.
"""

import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
RESOURCES = CHECKOUT / "resources"

sys.path.insert(0, str(RESOURCES / "python"))
