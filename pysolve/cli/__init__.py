"""The `pysolve` command."""
