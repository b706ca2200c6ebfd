"""What a player is told about an input that could be used all the same."""

import logging

_MOST_WARNINGS = 200
_ENOUGH = f"There are more warnings; only the first {_MOST_WARNINGS} are told."

_log = logging.getLogger("minmaxer")


def warn(notes: list[str], message: str) -> None:
    """Tells it once, now, and keeps it for the result."""
    if len(notes) >= _MOST_WARNINGS:
        message = _ENOUGH
    if message not in notes:
        notes.append(message)
        _log.warning("Warning: %s", message)
