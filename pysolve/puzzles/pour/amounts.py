"""Amounts of liquid: exact numbers with units, and lists of them."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from pysolve.model.errors import InputError
from pysolve.puzzles.reading.limits import MAX_AMOUNT, MAX_JUGS
from pysolve.puzzles.reading.sources import plain, quote

if TYPE_CHECKING:
    from fractions import Fraction

Amount: TypeAlias = "int | Fraction"

_ANY = ("_", "*", "?", "x", "-", "any", "none", "null")
# Units convert within a system only: a gallon is not the same number of litres everywhere.
_UNITS = (
    ("ml|cc|millilit(?:er|re)s?", "metric", 1),
    ("cl|centilit(?:er|re)s?", "metric", 10),
    ("dl|decilit(?:er|re)s?", "metric", 100),
    ("l|ltrs?|lit(?:er|re|ro)s?", "metric", 1000),
    ("pts?|pints?", "gallon", 1),
    ("qts?|quarts?", "gallon", 2),
    ("gals?|gallons?", "gallon", 8),
    ("g|grams?", "mass", 1),
    ("kg|kilos?|kilograms?", "mass", 1000),
    ("(?:fl ?)?oz|ounces?", "ounce", 1),
    ("cups?", "cup", 1),
    ("units?", "unit", 1),
)
_GROUPED = r"[1-9][0-9]{0,2}\.[0-9]{3}"
_NUMBER = r"(?:[0-9]+ )?[0-9]+/[0-9]+|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?"


class Unit(NamedTuple):
    size: int
    system: str
    text: str
    """As typed, with the space before it."""


class Quantity(NamedTuple):
    amount: Amount
    unit: Unit | None = None
    typed: str = ""
    """The number, if it was given as text."""


def divide(numerator: Amount, denominator: int) -> Amount:
    """The exact quotient, as an `int` if it is whole."""
    if numerator % denominator == 0:
        return int(numerator // denominator)
    from fractions import Fraction

    return Fraction(numerator) / denominator


def show_amount(amount: Amount, as_fraction: bool = False) -> str:
    """As a decimal, unless that would not end or a fraction is asked for."""
    if amount.denominator > 1 and not as_fraction:
        for places in range(1, 25):
            if 10**places % amount.denominator == 0:
                whole, part = divmod(int(abs(amount) * 10**places), 10**places)
                sign = "-" if amount < 0 else ""
                return f"{sign}{whole}.{part:0{places}}"
    return str(amount)


def exact_json(part: "Amount | str | tuple[Amount | None, ...] | None") -> object:
    """Amounts as numbers, or as text such as `1/3` where a decimal would not be exact."""
    if isinstance(part, tuple):
        return [exact_json(amount) for amount in part]
    if part is None or isinstance(part, int | str):
        return part
    text = show_amount(part)
    return float(part) if text == str(float(part)) else text


def read_quantity(value: object) -> Quantity:
    """One amount from a number of any type, or from text such as `2.5L` or `1 1/2`."""
    if isinstance(value, int) and abs(value) > MAX_AMOUNT:
        raise InputError(f"an amount is beyond the limit of {MAX_AMOUNT:,}")
    # Going through text takes the float 0.1 to mean a tenth.
    text = " ".join(plain(str(value)).split())
    if len(text) > 60:
        raise InputError(f"{quote(text)} is too long for an amount")
    if text.isascii() and text.isdecimal():
        return Quantity(int(text), typed=text)
    found = re.fullmatch(rf"([-+]?)({_NUMBER})( ?[A-Za-z][A-Za-z ]*)?\.?", text)
    if not found:
        raise InputError(f"{quote(text)} is not an amount, such as 5, 2.5, 1/2 or 10L")
    from fractions import Fraction

    try:
        amount = divide(sum(map(Fraction, found[2].split())), 1)
    except ZeroDivisionError:
        raise InputError(f"{quote(text)} divides by zero") from None
    if found[1] == "-" and amount:
        raise InputError(f"an amount cannot be negative: {text}")
    typed = found[2] if isinstance(value, str) or "/" in text else ""
    return Quantity(amount, _read_unit(found[3]) if found[3] else None, typed)


def read_quantities(values: object, role: str) -> list[Quantity | None]:
    """A list of amounts from text or a sequence, with None for `_`."""
    items = split_amounts(values) if isinstance(values, str) else values
    if not isinstance(items, Iterable):
        raise InputError(f"the {role} must be a list of amounts, not {quote(values)}")
    quantities: list[Quantity | None] = []
    for item in items:
        if len(quantities) == MAX_JUGS:
            raise InputError(f"more jugs than the limit of {MAX_JUGS}")
        is_any = item is None or (isinstance(item, str) and item.lower() in _ANY)
        quantities.append(None if is_any else read_quantity(item))
    return quantities


def split_amounts(text: str) -> list[str]:
    """Cut a list at its commas, semicolons or spaces, refusing a comma that may be a number's."""
    text = re.sub(r"""["\[\](){}]|(?<![0-9])'|'(?![0-9])""", "", plain(text)).strip()
    text = text.rstrip(",;| \t")
    if re.fullmatch(r"[0-9_]{1,2}(?:(?:,[0-9_]{1,2})*|(?: [0-9_]{1,2})+)", text):
        return text.replace(",", " ").split()  # the usual list, made quick
    _refuse_commas_in_numbers(text)
    fields = [field.strip() for field in re.split(r"[,;|]", text)] if text else []
    if "" in fields:
        raise InputError(f"an amount is missing in {quote(text)}")
    items: list[str] = []
    for field in fields:
        # Between commas, `1 1/2` is one amount.
        if len(fields) > 1 and re.fullmatch(r"[0-9]+ [0-9]+/[0-9]+ ?[A-Za-z]*", field):
            items.append(field)
            continue
        if re.search(r"(?<![0-9/.])[0-9]+ (0[0-9][0-9]\b|[0-9]+/[0-9])", field):
            raise InputError(
                f"{quote(field)} may hold one amount written with a space: put commas between "
                "the amounts, and no separator between thousands"
            )
        if len(fields) > 1 and re.search(r"[0-9_]\s++[0-9_]", field):
            raise InputError(f"{quote(text)} mixes separators: use the same between all amounts")
        for index, word in enumerate(field.split()):
            is_unit = index > 0 and word.isalpha() and word.lower() not in _ANY
            if items and (is_unit or word.lower() == "and"):
                items[-1] += "" if word.lower() == "and" else f" {word[:60]}"
            else:
                items.append(word)
            if len(items[-1] if items else "") > 60:
                raise InputError(f"{quote(items[-1])} is too long for an amount")
    return items


def common_unit(capacities: Sequence[Quantity], others: Sequence[Quantity]) -> Unit | None:
    """The unit that the puzzle is shown in: the smallest that a capacity has."""
    own = [quantity.unit for quantity in capacities if quantity.unit]
    every = own + [quantity.unit for quantity in others if quantity.unit]
    if not every:
        return None
    unit = min(own or every, key=lambda unit: unit.size)
    for other in every:
        if other.system != unit.system:
            raise InputError(f"cannot convert {other.text.strip()} to {unit.text.strip()}")
    mixed = any(other.size != unit.size for other in own or every)
    if mixed and len(every) < len(capacities) + len(others):
        for quantity in (*capacities, *others):
            if quantity.amount and not quantity.unit:
                raise InputError(f"the units differ, so {show_amount(quantity.amount)} needs one")
    return unit


def refuse_thousands_points(quantities: Sequence[Quantity]) -> None:
    """Beside whole numbers, `1.500` may be fifteen hundred."""
    whole = max((q.amount for q in quantities if q.typed.isdecimal()), default=0)
    for amount, _, typed in quantities:
        padded = typed.endswith("0")
        if whole >= (1 if padded else 100) and "." in typed and re.fullmatch(_GROUPED, typed):
            decimal = show_amount(amount) if padded else f"{typed}0"
            raise InputError(
                f"{typed} may be a decimal or thousands: "
                f"write {decimal} or {typed.replace('.', '')}"
            )


def convert(quantity: Quantity, unit: Unit | None) -> Amount:
    if unit is None or quantity.unit is None:
        return quantity.amount
    return divide(quantity.amount * quantity.unit.size, unit.size)


def _read_unit(text: str) -> Unit:
    for pattern, system, size in _UNITS:
        if re.fullmatch(pattern, text.strip().lower()):
            return Unit(size, system, text)
    raise InputError(f"{quote(text.strip())} is not a unit, such as L, ml, gal or oz")


def _refuse_commas_in_numbers(text: str) -> None:
    """`2,5 4` and `1,000` are refused, while `2,5,4` is three jugs."""
    chunks = re.split(r",?\s+(?![A-Za-z\s])|[;|]", re.sub(r"\s+", " ", text))
    inside = r"([0-9]+,[0-9]+|[0-9]{1,3}(,[0-9]{3})+) ?[A-Za-z]*"
    suspects = [chunk for chunk in chunks if len(chunks) > 1 and re.fullmatch(inside, chunk)]
    suspects += re.findall(r"(?<![0-9.])[0-9]{1,2},0[0-9][0-9](?![0-9])", text)
    if len(re.findall(r"[0-9] ?[A-Za-z]", text)) > 1:  # among amounts with units, `2,5L` is one
        suspects += re.findall(r"(?<![0-9./])[0-9]+,[0-9]+ ?[A-Za-z]", text)
    if suspects:
        raise InputError(
            f"{quote(suspects[0])} may be one amount or several: write decimals with a point "
            "(2.5), thousands with no separator (1000), and the same separator between all jugs"
        )
