"""Shortcuts for rules whose every move rearranges values among cells."""
