"""TUO's three ways of writing card ids as a short string."""

import re
import string
from collections.abc import Iterable
from itertools import groupby

CODECS = ("ext_b64", "ddd_b64", "wmt_b64")

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_PREFIXES = "-.~!*_@#$%^&()[]|\\`"  # the kth adds k blocks to the id that follows
_BLOCK = 4000
_TOKENS = {
    "ext_b64": "[A-Za-f]{0,6}[g-z0-9+/]",
    "ddd_b64": "[A-Za-z0-9+/]{3}",
    "wmt_b64": f"[{re.escape(_PREFIXES)}]?[A-Za-z0-9+/]{{2}}",
}


def ids_from(code: str, codec: str) -> list[int] | None:
    """None if it is no hash of this kind."""
    tokens = re.findall(_TOKENS[codec], code)
    if "".join(tokens) != code:
        return None
    if codec == "ext_b64":  # base 32, lowest digit first, with 32 added to the last
        return [_value(reversed(token), 32) for token in tokens]
    ids: list[int] = []
    for token in tokens:
        value = _value(token.lstrip(_PREFIXES), 64)
        if codec == "wmt_b64" and value > _BLOCK:  # so many of the card before, in all
            ids += ids[-1:] * (value - _BLOCK - 1)
        else:
            ids.append(value + _BLOCK * (_PREFIXES.find(token[0]) + 1))
    return ids


def hash_of(ids: Iterable[int], codec: str) -> str:
    """Empty if an id is too large for the codec."""
    parts = []
    for card_id, run in groupby(ids):
        copies = len(list(run))
        if codec == "ext_b64":
            digits = _digits(card_id, 32, max(1, (card_id.bit_length() + 4) // 5))[::-1]
            parts.append((digits[:-1] + _DIGITS[_DIGITS.index(digits[-1]) + 32]) * copies)
        elif codec == "ddd_b64" and card_id < 64**3:
            parts.append(_digits(card_id, 64, 3) * copies)
        elif codec == "wmt_b64" and card_id <= _BLOCK * (len(_PREFIXES) + 1) and copies < 96:
            blocks = (card_id - 1) // _BLOCK
            parts.append(
                (_PREFIXES[blocks - 1] if blocks else "")
                + _digits(card_id - blocks * _BLOCK, 64, 2)
            )
            parts.append(_digits(_BLOCK + copies, 64, 2) * (copies > 1))
        else:
            return ""
    return "".join(parts)


def _value(digits: Iterable[str], base: int) -> int:
    value = 0
    for digit in digits:
        value = value * base + _DIGITS.index(digit) % base
    return value


def _digits(value: int, base: int, width: int) -> str:
    return "".join(_DIGITS[value // base**place % base] for place in reversed(range(width)))
