"""Rule files read into memory, with their includes, so that they can travel with a job."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from pysolve.model.errors import InputError
from pysolve.model.job import RuleFile, RuleSet
from pysolve.model.terms import from_term
from pysolve.puzzles.reading.text import read_text
from pysolve.rules import catalogue
from pysolve.rules.literals import BEYOND, too_large

_STRING = r'"(?:\\["\\n]|[^"\\\n])*"'
_NOT_CODE = re.compile(rf"{_STRING}|%\*|%.*|#!.*|#script\s*\([\s\S]*?#end")
_IN_BLOCK_COMMENT = re.compile(r"%\*|\*%|%.*")
_COMMENT_NESTING = {"%*": 1, "*%": -1}
_DIRECTIVE = re.compile(
    r'#program\s+(?P<part>[^.]*)\.|#include\s*(?:(?P<file>"[^"]*")|<\s*incmode\s*>)\s*\.'
)
_CONSTANT_NAME = re.compile(r"_*[a-z][A-Za-z0-9_']*")
_MOST_NESTING = 1000
_LOOKALIKES = {
    '"': "\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb",
    " ": "\u00a0\u2009\u202f\u3000",
    "-": "\u2010\u2011\u2013\u2014\u2212",
}


def load_rules(
    family: str,
    files: Sequence[str],
    variants: Sequence[str],
    constants: Mapping[str, object],
    scripts: bool = False,
    on_read: Callable[[str], None] | None = None,
    read: Callable[[str], str] = read_text,
) -> RuleSet:
    """Read `files`, or else the family's encoding, and then the variants.

    `on_read` hears of each path before it is tried, even if it is missing.
    `read` gives the text of a file, which an editor may hold in place of that on disk.
    """
    on_read = on_read or (lambda path: None)
    loader, spare = _Loader(on_read, read), _Loader(on_read, read)
    has_encoding = os.path.isfile(catalogue.shipped_path(family))
    if files and has_encoding:
        spare.load(catalogue.shipped_path("core"))
    for path in files or [catalogue.shipped_path(family)]:
        loader.load(path if has_encoding else _own_path(path, on_read))
    for variant in variants:
        on_read(variant)
        loader.load(_variant_path(variant, family))
    for name, value in constants.items():
        if not _CONSTANT_NAME.fullmatch(name):
            raise InputError(f"-c {name}={value}: a constant's name starts with a small letter")
        _refuse_foreign_characters(code_of(str(value), f"-c {name}"), f"-c {name}")
    settings = tuple((name, str(value)) for name, value in constants.items())
    core = spare.sources[0] if spare.sources else None
    names = tuple(dict.fromkeys(map(os.path.basename, variants)))
    return RuleSet(tuple(loader.sources), settings, scripts, tuple(loader.warnings), core, names)


def code_of(text: str, origin: str = "") -> str:
    """The text with its comments and scripts blanked, and the inside of its strings too."""
    pieces, position = [], 0
    for begin, end in _spans_of_prose(text, origin):
        hidden = re.sub(r"[^\n]", " ", text[begin:end])
        pieces += [text[position:begin], f'"{hidden[2:]}"' if text[begin] == '"' else hidden]
        position = end
    return "".join(pieces) + text[position:]


def _spans_of_prose(text: str, origin: str) -> Iterator[tuple[int, int]]:
    position = 0
    while found := _NOT_CODE.search(text, position):
        position, depth = found.end(), _COMMENT_NESTING.get(found[0], 0)
        while depth:
            mark = _IN_BLOCK_COMMENT.search(text, position)
            if not mark:
                raise InputError(
                    f"{origin}:{_line_at(text, found.start())}: `%*` opens a block comment that "
                    "no `*%` closes; for a line comment, put a space after the `%`"
                )
            position, depth = mark.end(), depth + _COMMENT_NESTING.get(mark[0], 0)
        yield found.start(), position


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _refuse_broken_strings(code: str, origin: str) -> None:
    """In `code`, a sound string holds nothing but spaces."""
    for quote in re.finditer(r'" *"|"', code):
        if quote[0] == '"':
            raise InputError(
                f"{origin}:{_line_at(code, quote.start())}: a string must end on its line, and a "
                'backslash in it must begin \\", \\\\ or \\n'
            )


def _refuse_foreign_characters(code: str, origin: str) -> None:
    """Word processors put in many that look like plain ones."""
    found = re.search(r"[^\t\n -~]", code)
    if not found:
        return
    import unicodedata

    character, offset = found[0], found.start()
    name = unicodedata.name(character, "control character").lower()
    plain = next((key for key, kinds in _LOOKALIKES.items() if character in kinds), None)
    advice = (
        "it may stand only in a comment or a string"
        if plain is None
        else f"type a plain {'space' if plain == ' ' else plain} instead"
    )
    column = offset - code.rfind("\n", 0, offset)
    raise InputError(
        f"{origin}:{_line_at(code, offset)}: column {column} holds a {name} "
        f"(U+{ord(character):04X}); {advice}"
    )


def _refuse_deep_nesting(code: str, origin: str) -> None:
    """clingo recurses on terms, and would overflow its stack."""
    depth = 0
    for mark in re.finditer(r"[()]", code):
        depth += 1 if mark[0] == "(" else -1
        if depth > _MOST_NESTING:
            line = _line_at(code, mark.start())
            raise InputError(f"{origin}:{line}: brackets nest more than {_MOST_NESTING} deep")


def _own_path(path: str, on_read: Callable[[str], None]) -> str:
    """A file of the user's, or else the shipped example of that name."""
    if os.path.exists(path) and not os.path.isdir(path):
        return path
    names = catalogue.example_names()
    if path in names:
        return catalogue.example_path(path)
    import difflib

    close = difflib.get_close_matches(path.removesuffix(".lp"), names, 1)
    if close and not os.path.isdir(path):
        on_read(path)
        meant = f"{path}.lp" if os.path.isfile(f"{path}.lp") else f"the example {close[0]}"
        raise InputError(f"{path}: no such file; did you mean {meant}?")
    return path


def _variant_path(variant: str, family: str) -> str:
    names = catalogue.shipped_names()
    if variant in names:
        owner = catalogue.describe(variant).variant_of
        if owner not in (None, family) and family in names:
            raise InputError(f"{variant} is a variant of {owner}, not of {family}")
        return catalogue.shipped_path(variant)
    if os.path.exists(variant):
        return variant
    import difflib

    stem = variant.removesuffix(".lp")
    close = [f"{stem}.lp"] if os.path.isfile(f"{stem}.lp") else []
    close += difflib.get_close_matches(stem, names, 1)
    hint = f"did you mean {close[0]}?" if close else "`pysolve encodings` lists the variants"
    raise InputError(f"{variant}: no such file or shipped variant; {hint}")


class _Loader:
    """Follows includes itself, since clingo would read them unguarded and on this machine only.

    It runs outside the solver process, where clingo is not loaded. There, `asp.screening` has
    clingo's parser confirm that no include is left.
    """

    def __init__(self, on_read: Callable[[str], None], read: Callable[[str], str]) -> None:
        self.sources: list[RuleFile] = []
        self.warnings: list[str] = []
        self._on_read, self._read = on_read, read
        self._loaded: set[str] = set()

    def load(self, path: str, part: str = "base") -> None:
        real = os.path.realpath(path)
        if real in self._loaded:
            return
        self._loaded.add(real)
        self._on_read(path)
        text = self._read(path)
        code = code_of(text, path)
        _refuse_broken_strings(code, path)
        _refuse_foreign_characters(code, path)
        _refuse_deep_nesting(code, path)
        if number := too_large(code):
            raise InputError(f"{path}:{_line_at(code, number.start())}: {number[0]} {BEYOND}")

        pieces, position, current = [], 0, part
        for found in _DIRECTIVE.finditer(code):
            if found["part"]:
                current = " ".join(found["part"].split())
                continue
            replacement = ""
            if found["file"]:
                place = f"{path}:{_line_at(text, found.start())}"
                name = str(from_term(text[found.start("file") : found.end("file")]))
                self.load(self._resolve(name, path, place), current)
                if current != "base" and code[found.end() :].strip()[:8] not in ("", "#program"):
                    self.warnings.append(
                        f"{place}: after an #include, the rules below are in `base` again; "
                        f"repeat `#program {current}.` to stay in that part"
                    )
                replacement, current = "#program base.", "base"
            pieces += [text[position : found.start()], replacement, "\n" * found[0].count("\n")]
            position = found.end()
        is_in_folder = os.path.dirname(real) == os.path.realpath(catalogue.FOLDER)
        shipped = is_in_folder and text == read_text(path)
        source = RuleFile(path, "".join(pieces) + text[position:], part, shipped)
        # An unchanged copy of a loaded file adds nothing but a clash of its constants.
        if not any((known.text, known.part) == (source.text, part) for known in self.sources):
            self.sources.append(source)

    def _resolve(self, name: str, includer: str, place: str) -> str:
        folder = os.path.dirname(includer)
        beside, shipped = os.path.join(folder, name), os.path.join(catalogue.FOLDER, name)
        if folder == catalogue.EXAMPLES:  # A file in the working directory must not change them.
            return shipped
        found = [path for path in (beside, name, shipped) if os.path.isfile(path)]
        if not found:
            self._on_read(beside)
            raise InputError(f"{place}: the included file {name} does not exist")
        shadowed = found[:2] == [beside, name] and not os.path.samefile(beside, name)
        if shadowed and folder != catalogue.FOLDER:
            self.warnings.append(
                f"{place}: including {beside}; the clingo executable would take "
                f"{name} from the working directory instead, so rename one of them"
            )
        return found[0]
