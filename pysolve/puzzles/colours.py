"""Colours by the names that people give them."""

import re
from collections.abc import Sequence
from itertools import cycle

# fmt: off
_NAMED = {
    "red": "#e03131", "blue": "#2563eb", "green": "#2f9e44", "yellow": "#ffdd33",
    "orange": "#ff8c1a", "purple": "#862e9c", "cyan": "#3bd4e8", "pink": "#ff9ec7",
    "brown": "#8b5a2b", "lime": "#a9e34b", "grey": "#9aa1a9", "navy": "#1b2a6b",
    "teal": "#0c8585", "magenta": "#e030c0", "olive": "#808019", "beige": "#e8d9b5",
    "maroon": "#7a1626", "mint": "#a6f0c6", "lavender": "#cdb8f5", "black": "#22262b",
    "white": "#fdfdfd", "gray": "#9aa1a9", "violet": "#9b5de5", "indigo": "#4b32a8",
    "gold": "#e6b422", "silver": "#ccd1d6", "turquoise": "#30d5c8", "aqua": "#5ce6e6",
    "sky": "#87ceeb", "skyblue": "#87ceeb", "navyblue": "#1b2a6b", "limegreen": "#7ed321",
    "tan": "#d2b48c", "peach": "#ffc9a3", "coral": "#ff7f66", "salmon": "#fa8072",
    "rose": "#f06595", "crimson": "#c2143c", "emerald": "#12b886", "cream": "#fff3cf",
    "lilac": "#c8a2c8", "plum": "#8e4585", "amber": "#ffbf00", "khaki": "#c3b76b",
}
_BY_INITIAL = {
    "r": "red", "b": "blue", "g": "green", "y": "yellow", "o": "orange", "p": "purple",
    "c": "cyan", "m": "magenta", "w": "white",
}
# fmt: on
_SPARE = list(_NAMED.values())[:20]
"""Easy to tell apart, and the easiest first."""
_SHADES = {"light": 255, "pale": 255, "dark": 0, "deep": 0}
"""Each word mixes a colour with white or with black."""


def named_colour(name: str) -> str | None:
    """`red`, `dark green` or `#f80` as `#rrggbb`; None if it names no colour."""
    word = re.sub(r"[\s_-]", "", name.lower())
    if re.fullmatch("#[0-9a-f]{6}", word):
        return word
    if re.fullmatch("#[0-9a-f]{3}", word):
        return "#" + "".join(digit * 2 for digit in word[1:])
    for shade, level in _SHADES.items():
        if word.startswith(shade) and (plain := _NAMED.get(word.removeprefix(shade))):
            mixed = (round(0.55 * part + 0.45 * level) for part in _parts(plain))
            return "#" + bytes(mixed).hex()
    return _NAMED.get(word)


def choose_colours(names: Sequence[str]) -> dict[str, str]:
    """A colour for each name: the one that it names, or else one that no other has taken."""
    initials = {name.lower() for name in names}
    if len(initials) == len(names) and initials <= _BY_INITIAL.keys():
        return {name: _NAMED[_BY_INITIAL[name.lower()]] for name in names}
    named = {name: named_colour(name) for name in names}
    spare = cycle([colour for colour in _SPARE if colour not in named.values()] or _SPARE)
    return {name: colour or next(spare) for name, colour in named.items()}


def ink_on(colour: str | None) -> str | None:
    """A label's colour on this one, in a light theme or a dark; None for the theme's own."""
    if colour is None:
        return None
    red, green, blue = _parts(colour)
    brightness = 0.299 * red + 0.587 * green + 0.114 * blue
    return "#fafafa" if brightness < 135 else "#1a1a1a"


def _parts(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])
