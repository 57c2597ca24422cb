"""Runs the jobs of a run in the order of their dependencies."""
