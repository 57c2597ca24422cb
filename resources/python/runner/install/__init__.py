"""Carries out one job of a run, and changes the install tree safely."""
