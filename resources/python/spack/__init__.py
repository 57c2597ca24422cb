"""Cairn's own implementation of Spack's Package API. Works on Python 3.6.

The reader loads packages through it to see what they declare, and a run takes it to the host to
build them. api.py lists what a package is given, and install.py is where a build starts.
"""
