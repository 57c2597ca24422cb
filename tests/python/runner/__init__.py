"""Tests of resources/python/runner."""
