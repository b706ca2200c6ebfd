"""Numbers as people and spreadsheets write them, and checks of their range."""

import math
import numbers
import re
from collections.abc import Iterable
from decimal import Decimal
from enum import Enum

from minmaxer.files.errors import InputError, error_about, quoted
from minmaxer.files.messages import OptionName, say


class Quantity(Enum):
    """What a number stands for, which decides how it may be written. The value is an example."""

    AMOUNT = "1500 or 100k"  # a count or an amount, where 1.500 and 1,500 both have thousands
    DECIMAL = "0.12 or 12%"  # a share, a weight or a factor
    POINTS = "90 or 90%"  # of a hundred, so that those two are the same
    SECONDS = "30, 30s, 5m or 2h"
    HOURS = "0.5, 30m or 2h"


_SPACES = "' \u00a0\u2009\u202f\u2019"  # all used to group digits
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?)(?P<digits>[0-9.,{_SPACES}]{{1,400}}?)(?P<power>[eE][-+]?[0-9]{{1,4}})?"
    r"\s*(?P<unit>%|[kKmMbBtT]?)"
)
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_POWERS = {"": 0, "%": -2, "k": 3, "m": 6, "b": 9, "t": 12}

_TIME_PART = re.compile(r"([0-9][0-9.,]{0,20}|[.,][0-9]{1,20})\s*([a-z]{1,12})\s*")
_SECONDS_IN = {
    **dict.fromkeys(("ms", "msec", "millisecond", "milliseconds"), Decimal("0.001")),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), Decimal(1)),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), Decimal(60)),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), Decimal(3600)),
    **dict.fromkeys(("d", "day", "days"), Decimal(86_400)),
}
_TIME_UNITS = {Quantity.SECONDS: _SECONDS_IN["s"], Quantity.HOURS: _SECONDS_IN["h"]}


def _pattern(mark: str) -> re.Pattern[str]:
    group = f"[{',' if mark == '.' else '.'}{_SPACES}]"
    grouped = rf"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{2}})*(?:{group}[0-9]{{3}})+"
    return re.compile(rf"(?=.*[0-9])(?P<whole>[0-9]*|{grouped})(?:[{mark}](?P<part>[0-9]*))?")


_PATTERNS = {mark: _pattern(mark) for mark in ".,"}


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells show beyond doubt: `0,5` does, `1,500` does not."""
    marks = set()
    for cell in cells:
        if found := _NUMBER.fullmatch(cell):
            fits = [mark for mark in ".," if _PATTERNS[mark].fullmatch(found["digits"])]
            if len(fits) == 1:
                marks.add(fits[0])
    return marks


def number_in_file(text: str, quantity: Quantity, mark: str | None) -> Decimal:
    """`mark` is the file's decimal mark, or None if nothing has settled that."""
    found = _match(text, quantity)
    if mark is None and _EITHER_WAY.fullmatch(found["digits"]):
        raise _two_ways(text, found)
    return _value(text, found, quantity, mark or ".")


def typed_number(text: str, quantity: Quantity) -> Decimal:
    """One that stands alone, so that only what it is can tell what `1.500` means."""
    if quantity in _TIME_UNITS and (seconds := _seconds(text)) is not None:
        return seconds / _TIME_UNITS[quantity]
    found = _match(text, quantity)
    if _EITHER_WAY.fullmatch(digits := found["digits"]):
        if quantity is Quantity.AMOUNT and not (found["unit"] or found["power"]):
            return _value(text, found, quantity, "," if "." in digits else ".")
        if "," in digits:
            raise _two_ways(text, found)
    return _value(text, found, quantity, ".")


def _seconds(text: str) -> Decimal | None:
    """Those of `30s` or `1h 30m`. None if it is not written that way."""
    text = text.strip().lower()[:100]
    parts = _TIME_PART.findall(text)
    if not parts or _TIME_PART.sub("", text) or any(x not in _SECONDS_IN for _, x in parts):
        return None
    lengths = (typed_number(size, Quantity.DECIMAL) * _SECONDS_IN[unit] for size, unit in parts)
    return sum(lengths, Decimal(0))


def _match(text: str, quantity: Quantity) -> re.Match[str]:
    found = _NUMBER.fullmatch(text.strip().replace("\u2212", "-"))
    if quantity in _TIME_UNITS and (not found or found["unit"]):
        raise InputError(f"{quoted(text)} is not a time. Write it like {quantity.value}.")
    if not found:
        raise InputError(f"{quoted(text)} is not a number.")
    if found["unit"] == "%" and quantity is Quantity.AMOUNT:
        cause = f"{quoted(text)} is a percentage, but an amount such as {quantity.value} is wanted."
        raise InputError(cause)
    return found


def _value(text: str, found: re.Match[str], quantity: Quantity, likely_mark: str) -> Decimal:
    for mark in (likely_mark, *_PATTERNS):
        if parts := _PATTERNS[mark].fullmatch(found["digits"]):
            whole = re.sub("[^0-9]", "", parts["whole"])
            value = Decimal(f"{found['sign']}0{whole}.{parts['part'] or 0}{found['power'] or ''}")
            if found["unit"] and not (found["unit"] == "%" and quantity is Quantity.POINTS):
                value = value.scaleb(_POWERS[found["unit"].lower()])
            if not math.isfinite(value):
                raise InputError(f"{quoted(text)} is too large.")
            return value
    raise InputError(f"{quoted(text)} is not a number.")


def _two_ways(text: str, found: re.Match[str]) -> InputError:
    thousands, units = found["digits"][:-4], found["digits"][-3:]
    ending = f"{found['power'] or ''}{found['unit']}"
    return InputError(
        f"{quoted(text)} can be read in two ways. "
        f"Write {thousands}{units}{ending} or {thousands}.{units}0{ending}."
    )


def real_number(
    subject: str | OptionName,
    value: object,
    low: float = -math.inf,
    high: float = math.inf,
    quantity: Quantity = Quantity.DECIMAL,
) -> float:
    """`value`, which may be text, as a finite number within limits. Errors name the `subject`."""
    return float(_checked(subject, value, low, high, quantity))


def whole_number(subject: str | OptionName, value: object, low: int, high: int) -> int:
    number = _checked(subject, value, low, high, Quantity.AMOUNT)
    if number != number.to_integral_value():
        raise _refusal(subject, "a whole number", value)
    return int(number)


def _checked(
    subject: str | OptionName, value: object, low: float, high: float, quantity: Quantity
) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, str | numbers.Real | Decimal):
        raise _refusal(subject, "a number", value)
    try:
        # Python's own 1.125 is never a thousand.
        written_as = quantity if isinstance(value, str) else Quantity.DECIMAL
        number = typed_number(str(value).replace("_", ""), written_as)
    except InputError as error:
        cause = say("{subject}: {cause}", subject=subject, cause=error.cause)
        raise error_about(cause, value) from None
    if number < Decimal(str(low)):
        raise _refusal(subject, f"at least {low}", value)
    if number > Decimal(str(high)):
        raise _refusal(subject, f"at most {high}", value)
    return number


def _refusal(subject: str | OptionName, wanted: str, value: object) -> InputError:
    template = "{subject} must be {wanted}, not {value}."
    return error_about(say(template, subject=subject, wanted=wanted, value=quoted(value)), value)
