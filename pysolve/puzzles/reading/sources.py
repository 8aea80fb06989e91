"""Where puzzles come from: inline text, files or standard input, with places for messages."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.limits import MAX_LINE_CHARACTERS
from pysolve.puzzles.reading.text import STANDARD_INPUT, read_text, unify_line_endings

T = TypeVar("T")

_FILE_ENDINGS = (".txt", ".csv", ".tsv", ".json", ".jsonl", ".lp", ".asp", ".dat", ".xlsx")
_MOST_LINES_UNDER_A_TITLE = 6
_HOPELESS_AFTER = 1000
"""A file that opens with this many bad lines is one mistake, not many."""


class RowError(InputError):
    """A fault in one row of a board, so that a reader can name its line."""

    def __init__(self, message: str, row: int = 0) -> None:
        super().__init__(message)
        self.row = row


class Source(NamedTuple):
    text: str
    file: str | None = None

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, in plain characters, without a second copy of the text."""
        text = self.text if self.file else unify_line_endings(self.text)
        begin, number = 0, 1
        while begin < len(text):
            end = text.find("\n", begin)
            end = len(text) if end < 0 else end
            if end - begin > MAX_LINE_CHARACTERS:
                limit = f"{MAX_LINE_CHARACTERS:,} characters"
                raise self.error(number, f"the line is longer than the limit of {limit}")
            yield number, plain(text[begin:end])
            begin, number = end + 1, number + 1

    def board_error(self, lines: Sequence[int], error: InputError, prefix: str = "") -> InputError:
        """An error in a board whose rows are on these lines."""
        row = error.row if isinstance(error, RowError) else 0
        return self.error(lines[min(row, len(lines) - 1)], f"{prefix}{error}")

    def error(self, line: int, message: object) -> InputError:
        if self.file:
            return InputError(f"{self.file}:{line}: {message}")
        return InputError(f"line {line}: {message}" if "\n" in self.text.strip() else str(message))


def read_puzzles(
    arguments: Sequence[str], read: Callable[[Source], Iterator[T | InputError]]
) -> Iterator[T | InputError]:
    """What `read` finds in the arguments. Raises if that is nothing but errors."""
    if not arguments:
        raise InputError("no puzzle is given")
    arguments = [path for argument in arguments for path in _matching_files(argument)]
    if len(arguments) > 1 and all(map(_names_file, arguments)):
        for path in arguments:
            try:
                yield from read_puzzles([path], read)
            except InputError as error:
                yield error
        return
    # Quoted arguments are lines. Bare words are one line that the shell has split.
    quoted = any(" " in argument.strip() for argument in arguments)
    source = open_source(("\n" if quoted else " ").join(arguments))
    items = read(source)
    errors: list[InputError] = []
    for item in islice(items, _HOPELESS_AFTER):
        if not isinstance(item, InputError):
            yield from errors
            yield item
            yield from items
            return
        errors.append(item)
    raise blame_file_name(source, errors[0] if errors else source.error(1, "there is no puzzle"))


def only_puzzle(items: Iterator[T | InputError]) -> T:
    found = list(islice(items, 2))
    for item in found:
        if isinstance(item, InputError):
            raise item
    if len(found) != 1:
        raise InputError("there is more than one puzzle" if found else "there is no puzzle")
    assert not isinstance(found[0], InputError)
    return found[0]


def open_source(argument: str) -> Source:
    """The file that an argument names, or else the argument itself."""
    if not _names_file(argument):
        return Source(argument)
    return Source(read_text(argument), STANDARD_INPUT if argument == "-" else argument)


def blame_file_name(source: Source, error: InputError) -> InputError:
    """Inline text that is no puzzle and reads like a path is a mistyped file name."""
    path = r"(?=.*[a-z]{3})[\w~./\\:-]+"
    if source.file is None and len(source.text) < 4096 and re.fullmatch(path, source.text):
        return InputError(f"{source.text}: no such file")
    return error


def plain(text: str) -> str:
    """Undo typography: full-width digits, curly quotes, box drawing, colours, invisible marks."""
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)
    if text.isascii():
        return text
    import unicodedata

    for pattern, replacement in (
        ("(?<=\\d)(?=[\xbc-\xbe\u2150-\u215e])", " "),  # or two and a half would become 21/2
        ("[\xad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]", ""),
        ("[\u2018-\u201b]", "'"),
        ("[\u201c-\u201f\xab\xbb]", '"'),
        ("[\u2010-\u2015\u2212]", "-"),
        ("[\u2502\u2503\u2506\u2507\u250a\u250b\u2551\xa6]", "|"),
        ("[\u2500-\u257f]", "-"),
        ("[\u3001\u060c]", ","),
    ):
        text = re.sub(pattern, replacement, text)
    text = unicodedata.normalize("NFKC", text).replace("\u2044", "/")
    return re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text)


def names_as_written(source: Source) -> Callable[[str, int], str]:
    """Undoes `plain` for a name that stands on a given line of the source, or just above it."""
    if source.text.isascii():
        return lambda name, line: name
    from unicodedata import normalize

    lines = unify_line_endings(source.text).split("\n")

    def as_written(name: str, line: int) -> str:
        for text in reversed(lines[max(line - _MOST_LINES_UNDER_A_TITLE, 0) : line]):
            if name in text:
                break
            if not text.isascii() and name in plain(text):
                pieces = [normalize("NFD", plain(character)) for character in text]
                origins = [index for index, piece in enumerate(pieces) for _ in piece]
                wanted = normalize("NFD", name)
                if (at := "".join(pieces).find(wanted)) >= 0:
                    return text[origins[at] : origins[at + len(wanted) - 1] + 1]
        return name

    return as_written


def quote(value: object) -> str:
    """A piece of input for a message: short, and with nothing that a terminal would act on."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:37] + "...")


def _matching_files(argument: str) -> list[str]:
    """Expand `dir/*.txt`, which the shells of Windows leave to the program."""
    if not ("*" in argument or "?" in argument) or os.path.exists(argument):
        return [argument]
    folder = os.path.dirname(argument)
    is_in_folder = os.path.isdir(folder) and any(map(str.isalpha, folder))
    if not (is_in_folder or _names_file(argument)):  # In a board, * is a tile.
        return [argument]
    import glob

    # Only * and ? are wild on Windows.
    if matches := sorted(glob.glob(argument.replace("[", "[[]"))):
        return matches
    raise InputError(f"{argument}: no file matches")


def _names_file(argument: str) -> bool:
    if argument == "-" or os.path.exists(argument):
        return True
    return argument.lower().endswith(_FILE_ENDINGS) and "\n" not in argument
