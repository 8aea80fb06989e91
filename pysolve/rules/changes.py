"""A puzzle's rules, and how the loaded ones differ from them, in words for someone who plays it."""

import os
import re
from collections.abc import Collection, Iterator

from pysolve.model.job import RuleFile, RuleSet
from pysolve.puzzles.reading.text import read_text
from pysolve.rules import catalogue
from pysolve.rules.sources import code_of

_COMMENT_ABOVE_RULE = re.compile(r"((?:^[ \t]*%(?![!*]).*\n)+)(?=[ \t]*[^\s%#])", re.MULTILINE)
_COMMENT_BESIDE_RULE = re.compile(r"^[^%\n]*\.[ \t]*(%[ \t].*)", re.MULTILINE)


def rules_in_words(rules: RuleSet, family: str, own_files: Collection[str]) -> Iterator[str]:
    """A paragraph for each file of the puzzle itself: its first line, and how a move goes."""
    if own_files:
        texts = [source.text for source in rules.sources if _is_the_puzzle(source, own_files)]
    else:
        texts = [read_text(catalogue.shipped_path(family))]
    # An edited copy of a family's rules may have lost some.
    loaded = {caption for source in rules.sources for caption in _captions(source.text)}
    for text in texts:
        header = re.match(r"%[ \t]+(.*)", text)
        about_moves = (caption for caption in _move_captions(text) if caption in loaded)
        if sentences := dict.fromkeys([*([header[1]] if header else []), *about_moves]):
            yield " ".join(sentences)


def changes_in_words(rules: RuleSet, family: str, own_files: Collection[str]) -> Iterator[str]:
    """A line for each file, and one for the constants. `own_files` are the puzzle itself."""
    for source in rules.sources:
        if _is_the_puzzle(source, own_files):
            continue
        if words := _variant(source) if source.shipped else _own_file(source, family):
            yield words
    if rules.constants:
        yield "With " + ", ".join(f"{name}={value}" for name, value in rules.constants)


def _is_the_puzzle(source: RuleFile, own_files: Collection[str]) -> bool:
    return source.name in own_files or os.path.dirname(source.name) == catalogue.EXAMPLES


def _move_captions(text: str) -> list[str]:
    """Those of `action/1`, and of the rules that have a time but do not state the goal."""
    captions, is_timed = [], False
    for paragraph in re.split(r"\n\s*\n", text):
        code = code_of(paragraph)
        if parts := re.findall(r"#program\s+(\w+)", code):
            is_timed = parts[-1] != "base"
        is_about_moves = is_timed or re.search(r"^\s*action\(", code, re.MULTILINE)
        if is_about_moves and not re.search(r"(?<!not )\bquery\(", code):
            captions += _captions(paragraph)
    return captions


def _variant(source: RuleFile) -> str | None:
    encoding = catalogue.describe(os.path.basename(source.name).removesuffix(".lp"))
    is_rule = encoding.variant_of and "query(" not in source.text  # A goal has its own line.
    return f"With {encoding.name}: {encoding.summary}" if is_rule else None


def _own_file(source: RuleFile, family: str) -> str | None:
    """A copy of the core or of the family's rules is told by what is new in it."""
    paths = filter(os.path.isfile, map(catalogue.shipped_path, ("core", family)))
    usual = list(map(read_text, paths))
    if _rule_lines(source.text) in map(_rule_lines, usual):
        return None
    name = os.path.basename(source.name)
    known = {name, *(caption for text in usual for caption in _captions(text))}
    captions = " ".join(caption for caption in _captions(source.text) if caption not in known)
    return f"With {name}: {captions}" if captions else f"With the rules in {name}"


def _rule_lines(text: str) -> list[str]:
    """Loading turns each `#include` into `#program base.`, so neither tells two texts apart."""
    lines = map(str.strip, code_of(text).splitlines())
    return [line for line in lines if line and not line.startswith(("#include", "#program base"))]


def _captions(text: str) -> list[str]:
    comments = [*_COMMENT_ABOVE_RULE.findall(text), *_COMMENT_BESIDE_RULE.findall(text)]
    return [" ".join(line.strip("% \t") for line in comment.splitlines()) for comment in comments]
