"""Numbers as players read them."""

from decimal import ROUND_CEILING, Context

_MAGNITUDES = ((1e12, "T"), (1e9, "B"), (1e6, "M"))


def figure(value: float, digits: int = 6) -> str:
    """`14,386.3`, `1.94556T`, or past a thousand trillion `8.61323e17`."""
    value = float(f"{value:.{digits}g}")
    if abs(value) >= 1e15:
        return f"{value:.{digits}g}".replace("e+", "e")
    for size, letter in _MAGNITUDES:
        if abs(value) >= size:
            return figure(value / size, digits) + letter
    return f"{value:,.{max(digits, 6)}g}"


def change(before: float, after: float) -> str:
    if after == before:
        return "same"
    if before == 0:
        return "from 0"
    percent = 100 * (after - before) / abs(before)
    if abs(percent) < 1e-4:
        return "about the same"
    if percent >= 1000:
        return f"x{figure(after / before, 3)}"
    return f"{percent:+.2f}%" if abs(percent) >= 0.1 else f"{percent:+.2g}%"


def percent_at_most(share: float) -> str:
    """With two digits, rounded up, so that a promise stays true. It is never below 0.001%."""
    rounded = Context(prec=2, rounding=ROUND_CEILING).create_decimal(repr(100 * share))
    return f"{max(0.001, float(rounded)):g}%"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
