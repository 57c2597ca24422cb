"""Carries out what Cairn has planned, on the host. Python 3.6, and the standard library alone."""
