"""The units of a tube, from the text or the list in which they were written."""

import re
from collections.abc import Iterable, Sequence

from pysolve.model.errors import InputError
from pysolve.puzzles.colours import named_colour
from pysolve.puzzles.reading.sources import quote
from pysolve.puzzles.tubes.contents import AIR, is_air

_WRAPPING = " \t\"'[](){}"


def split_units(tubes: Sequence[str]) -> list[list[str]]:
    """The units of each tube. They are characters, unless some tube separates its own."""
    texts = [tube.strip(" []{}") for tube in tubes]
    filled = [text for text in texts if not is_air(text)]
    # With commas between the units, a name may have spaces in it: `light blue`.
    if any(re.search(r"[,;\t]", text.strip(",;\t")) for text in filled):
        return [_fields(text) for text in texts]
    texts = [text.strip(",;" + _WRAPPING) for text in texts]
    if any(len(text.split()) > 1 for text in texts if not is_air(text)):
        return [_words(text) for text in texts]
    if all(is_air(text) or (named_colour(text) and not text.isupper()) for text in texts):
        return [_words(text) for text in texts]
    return [_characters(text) for text in texts]


def _characters(text: str) -> list[str]:
    """Capitals such as `AIR` are three colours, and no word."""
    is_word = text.isalpha() and (not text.isupper() or text == "EMPTY")
    if is_word and is_air(text):
        return []
    # The mark that asks for the emoji form of a character is not a unit.
    return [character for character in text if character not in " \ufe0f"]


def _fields(text: str) -> list[str]:
    """An empty field is air, but a separator that only ends the line is not."""
    fields = [" ".join(field.strip(_WRAPPING).split()) for field in re.split(r"[,;\t]", text)]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def _words(text: str) -> list[str]:
    joined = re.sub(r"(?i)\b(light|dark|pale|deep) +(?=[a-z]{3})", r"\1-", text)
    return [word.strip(_WRAPPING) for word in joined.split()]


def as_units(tubes: Iterable[object]) -> list[list[str]]:
    """A tube is text, or a list of colours in which None is air."""
    if isinstance(tubes, str) or not isinstance(tubes, Iterable):
        raise InputError(f"expected a list of tubes, not {quote(tubes)}; Tubes.parse reads text")
    given = list(tubes)
    texts = iter(split_units([tube for tube in given if isinstance(tube, str)]))
    rows = []
    for number, tube in enumerate(given, 1):
        if isinstance(tube, str):
            rows.append(next(texts))
        elif isinstance(tube, Iterable):
            rows.append([AIR if unit is None else _as_text(unit) for unit in tube])
        else:
            raise InputError(f"tube {number} is {quote(tube)}, not text or a list of colours")
    return rows


def _as_text(value: object) -> str:
    """Some programs write the number 4 as `4.0`."""
    text = str(value).strip()
    whole = text[-1:] == "0" and re.fullmatch(r"(-?[0-9]+)(?:\.0+)?(?:[eE]\+00)?", text)
    return whole[1] if whole else text


def as_height(height: object) -> int | None:
    if height is None:
        return None
    if not re.fullmatch("0*[1-9][0-9]{0,8}", _as_text(height)):
        raise InputError(f"the height must be a whole number, 1 or more, not {quote(height)}")
    return int(_as_text(height))
