"""Tests of resources/python/spack."""
