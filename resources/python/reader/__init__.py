"""The sandboxed worker that evaluates recipes for core/reader. Needs Python 3.8 or later."""
