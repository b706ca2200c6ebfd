"""The answer of every command, and its JSON form."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from minmaxer.files.documents import checked, parse_json
from minmaxer.files.text import Source, read_text

FORMAT = 1


@dataclass(frozen=True, kw_only=True)
class Result:
    """A build and what it is worth. The fields are those of the JSON that `--json` prints.

    `score` comes from a fresh evaluation of `solution`. `error` is its standard error, or None if
    it is exact. `search` says how the build was found, and is None for one that was only scored.
    """

    format: int = FORMAT
    game: str
    score: float
    error: float | None
    solution: dict[str, Any]
    details: dict[str, Any]
    search: dict[str, Any] | None = None

    def to_dict(self) -> dict[str, Any]:
        fields = asdict(self)
        if self.search is None:
            del fields["search"]
        return fields

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), allow_nan=False)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search. `result` holds the best build that it had found."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result


def read_result(source: Source) -> Result:
    """Opens a result that was stored from `--json` or `Result.to_json`."""
    text = read_text(source)
    document = parse_json(text)
    if not isinstance(document, dict) or "format" not in document:
        raise text.error("this is not a minmaxer result: it has no 'format'.")
    version = checked(text, "format", document["format"], int)
    if version != FORMAT:
        raise text.error(
            f"this result has format {version}, and this minmaxer reads format {FORMAT}. "
            "A newer minmaxer may open it."
        )
    return checked(text, "result", document, Result)
