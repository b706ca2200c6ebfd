"""Numbers as people and spreadsheets write them, and checks of their range."""

import math
import numbers
import re
from collections.abc import Iterable
from decimal import Decimal

from minmaxer.files.errors import InputError, error_about, quoted
from minmaxer.files.messages import OptionName, say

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


def real_number(
    subject: str | OptionName, value: object, low: float = -math.inf, high: float = math.inf
) -> float:
    """`value`, which may be text, as a finite number within limits. Errors name the `subject`."""
    return float(_checked(subject, value, low, high))


def whole_number(subject: str | OptionName, value: object, low: int, high: int) -> int:
    number = _checked(subject, value, low, high)
    if number != number.to_integral_value():
        raise _refusal(subject, "a whole number", value)
    return int(number)


def _checked(subject: str | OptionName, value: object, low: float, high: float) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, str | numbers.Real | Decimal):
        raise _refusal(subject, "a number", value)
    try:
        number = parse_number(str(value).replace("_", ""), set())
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
