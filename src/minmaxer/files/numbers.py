"""Numbers as people and spreadsheets write them, and checks on those given as options."""

import math
import numbers
import re
from collections.abc import Iterable
from decimal import Decimal

from minmaxer.files.errors import InputError, quoted

_SPACES = "' \u00a0\u2009\u202f\u2019"  # all used to group digits
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?)(?P<digits>[0-9.,{_SPACES}]{{1,400}}?)(?P<power>[eE][-+]?[0-9]{{1,4}})?"
    r"\s*(?P<percent>%?)"
)
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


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


def parse_number(text: str, marks: set[str]) -> Decimal:
    """Reads `1234.5`, `1.234,5`, `1e6` or `12%`. `marks` are the file's own decimal marks."""
    found = _NUMBER.fullmatch(text.strip().replace("\u2212", "-"))
    if not found:
        raise InputError(f"{quoted(text)} is not a number.")
    digits, order = found["digits"], ".,"
    if _EITHER_WAY.fullmatch(digits):
        if len(marks) == 1:
            order = "".join(marks)
        elif marks or "," in digits:
            thousands, units = digits[:-4], digits[-3:]
            raise InputError(
                f"{quoted(text)} can be read in two ways. "
                f"Write {thousands}{units} or {thousands}.{units}0."
            )
    for mark in order:
        if parts := _PATTERNS[mark].fullmatch(digits):
            whole = re.sub("[^0-9]", "", parts["whole"])
            value = Decimal(f"{found['sign']}0{whole}.{parts['part'] or 0}{found['power'] or ''}")
            if not math.isfinite(value):
                raise InputError(f"{quoted(text)} is too large.")
            return value.scaleb(-2) if found["percent"] else value
    raise InputError(f"{quoted(text)} is not a number.")


def real_option(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> float:
    """`value`, which may be text, as a finite number within limits."""
    return float(_option(name, value, low, high))


def whole_option(name: str, value: object, low: int, high: int) -> int:
    number = _option(name, value, low, high)
    if number != number.to_integral_value():
        raise InputError(f"{name} must be a whole number, not {quoted(value)}.")
    return int(number)


def _option(name: str, value: object, low: float, high: float) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, str | numbers.Real | Decimal):
        raise InputError(f"{name} must be a number, not {quoted(value)}.")
    try:
        number = parse_number(str(value).replace("_", ""), set())
    except InputError as error:
        raise InputError(f"{name}: {error.cause}") from None
    if number < Decimal(str(low)):
        raise InputError(f"{name} must be at least {low}, not {quoted(value)}.")
    if number > Decimal(str(high)):
        raise InputError(f"{name} must be at most {high}, not {quoted(value)}.")
    return number
