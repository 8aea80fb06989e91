"""The one way in which every family's puzzles are read.

    bytes -> text -> lines -> records or blocks of lines -> entries -> puzzles
    text.py          lines.py  objects.py, tables.py        entries.py  reader.py

A family extends `reader.Reader`: it gives its keys, and reads its own values.
Plans are read by `plans.py`.
"""
