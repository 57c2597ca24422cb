"""Answers Cairn's requests: what the host has, and how its runs are doing."""
