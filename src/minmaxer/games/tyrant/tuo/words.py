"""Reads TUO's words into options and operations."""

import math
import re
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from minmaxer.files.errors import InputError, quoted, unknown
from minmaxer.files.messages import Wording
from minmaxer.files.numbers import Quantity, real_number, whole_number
from minmaxer.games.tyrant.formats.hashes import CODECS
from minmaxer.games.tyrant.model import MODES
from minmaxer.games.tyrant.options import OptimizeOptions, ScoreOptions
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.tuo.search_words import WORD_FOR, WORDS, SearchWords, Tuning, each
from minmaxer.options.structs import read_options

# Words that set an option to the next word.
_VALUES = {
    **each("yf yfort", "forts"),
    **each("ef efort", "enemy_forts"),
    **each("yfpool yfortpool", "fort_pool"),
    **each("efpool efortpool", "enemy_fort_pool"),
    **each("yd ydom", "dominion"),
    **each("ed edom", "enemy_dominion"),
    **each("-t threads", "threads"),
    "hand": "hand",
    "enemy:hand": "enemy_hand",
    "vip": "vip",
    "turnlimit": "turn_limit",
    "flexible-iter": "flexible_trials",
    "flexible-turn": "flexible_rounds",
    "seed": "seed",
    "deck": "deck",
    "enemy:deck": "enemy",
}
_REPEATED = {
    **each("-e effect", "effect"),
    **each("ye yeffect", "your_effect"),
    **each("ee eeffect", "enemy_effect"),
}
# Words that set an option by themselves.
_SETTINGS = {
    **{name: ("order", name) for name in terms.ORDERINGS},
    **{f"enemy:{name}": ("enemy_order", name) for name in terms.ORDERINGS},
    **{name: ("hash", name) for name in CODECS},
    "-r": ("order", "ordered"),
    "flex": ("order", "flexible"),
    "fix-enhance-early": ("late_enhance", False),
    "no-fix-enhance-early": ("late_enhance", True),
}
_MOVERS = {"fight": terms.PLAYER, "surge": terms.ENEMY, "-s": terms.ENEMY}
_STYLES = ("+json", "+ci", "+so", "+hm", "-v", "+v", "+uc", "+vc")

# Words about the result store, or that favour some candidates, and how many values they take.
_IDLE = {
    **each("db no-db no-db-load no-db-write strict-db no-strict-db no-ml noop", 0),
    **each("db-limit prefered-skill prefered-strategy prefered-factor", 1),
    # These name rules that hold anyway.
    **each("fix-revenge-on-death fix-death-from-bge fix-legion-under-megamorphosis", 0),
    **each("update-barrier-each-turn update-dont-evade-mimic-selection", 0),
    **each("update-leech-increase-max-hp update-counter-without-damage", 0),
    **each("update-corrosive-protect-armor update-poison-after-attacked", 0),
    **each("update-subdue-before-attack update-reduce-delay-summoned-by-tower", 0),
}
# How many numbers of iterations each takes.
_OPERATIONS = {
    **each("sim climb reorder anneal genetic beam climb_forts", 1),
    "climbex": 2,
    **each("optimize debug debuguntil", 0),
}
SIMULATIONS = ("sim", "debug", "debuguntil")
_REFUSED = {
    "(enemy:)?eval(uate)?2?|eval-(iter|turn)": "play by hand-tuned weights; use flexible",
    "(only-|boost-)?ml|ml-precision": "fitted models; it plays real battles",
    "no-fix|no-(fix|update)-.*": "older rules; it plays TUO's default rules",
    "scale-opts:.*": "scaled cards",
    "quest": "quests",
    "-p|params": "chains of runs; give several operations instead",
    r"\+vc-x": "locking of cards by their value",
}
KNOWN_WORDS = (
    *(*_VALUES, *_REPEATED, *_SETTINGS, *MODES, *_MOVERS, *_STYLES, *_IDLE, *_OPERATIONS),
    *(*WORDS, "prefix", "cl", "-L"),
)
_MOST_ITERATIONS = 10**8
_USUAL_CONFIDENCE = 0.99


@dataclass(frozen=True)
class Operation:
    """A simulation or a search, with the numbers after its word."""

    name: str
    iterations: tuple[int, ...]
    schedule: tuple[float, ...] = ()  # the temperature and cooling of `anneal`
    scores: tuple[float, float] = (-math.inf, math.inf)  # those that `debuguntil` looks for


@dataclass(frozen=True)
class Request:
    """A whole command line. `search` and `tuning` are the defaults unless it has a search."""

    score: ScoreOptions
    search: OptimizeOptions
    tuning: Tuning
    operations: Sequence[Operation]
    styles: set[str]
    confidence: float


class TuoWording(Wording):
    """Names an option by TUO's word for it."""

    def option(self, name: str) -> str:
        words = {option: word for word, option in (_VALUES | _REPEATED).items()} | WORD_FOR
        words |= {"deck_size": "-L", "min_size": "-L", "owned": "-o=", "all_cards": "-o-"}
        words |= {"commander_endgame": "climb-opts:egc", "strict_owned": "strict-ownedcards"}
        return words.get(name, name.replace("_", "-"))


def read_words(words: Sequence[str]) -> Request:
    if len(words) < 2:
        raise InputError("expected: minmaxer-tuo DECK ENEMY [words] OPERATION")
    options: dict[str, Any] = {"deck": words[0], "enemy": words[1]}  # as they were typed
    operations, styles, confidence = list[Operation](), set[str](), _USUAL_CONFIDENCE
    rest, first_mover, search = deque(words[2:]), None, SearchWords()

    def following(word: str) -> str:
        if not rest:
            raise InputError(f"{quoted(word)} needs a value after it.")
        return rest.popleft()

    while rest:
        word = rest.popleft()
        if word in _VALUES:
            options[_VALUES[word]] = following(word) or None  # front ends pass empty lists
        elif word in _REPEATED:
            options.setdefault(_REPEATED[word], []).append(following(word))
        elif word in _SETTINGS:
            options.update([_SETTINGS[word]])
        elif word in MODES or word in _MOVERS:  # the last word on who moves first wins
            mover = MODES[word].first_mover if word in MODES else _MOVERS[word]
            first_mover = first_mover if mover is None else mover
            options["mode"] = word if word in MODES else options.get("mode")
        elif word in _STYLES:
            styles.add(word)
        elif word in _OPERATIONS:
            operations.append(_operation(word, partial(following, word)))
        elif word == "cl":
            confidence = real_number(word, following(word), 0.6, 0.999999)
        elif word == "prefix":
            search.prefix = following(word)
            options["data"] = f"{search.prefix}data"
        elif word == "-L":
            search.given["min_size"], options["deck_size"] = following(word), following(word)
        elif word.startswith("_"):
            options.setdefault("suffix", []).append(word)
        elif word in _IDLE:
            for _ in range(_IDLE[word]):
                following(word)
        elif not search.take(word, partial(following, word)):
            raise InputError(_refusal(word))
    options.update(surge=first_mover == terms.ENEMY, fight=first_mover == terms.PLAYER)
    score = replace(read_options(ScoreOptions, options), is_tuo=True)
    if all(operation.name in SIMULATIONS for operation in operations):
        search, searched = SearchWords(), set[str]()
    else:
        searched = styles
    return Request(score, *search.checked(options, searched), operations, styles, confidence)


def _operation(name: str, following: Callable[[], str]) -> Operation:
    counts = [
        whole_number(name, following(), 1, _MOST_ITERATIONS) for _ in range(_OPERATIONS[name])
    ]
    if name == "debuguntil":
        low, high = (real_number(name, following(), quantity=Quantity.POINTS) for _ in range(2))
        return Operation(name, (), scores=(low, high))
    if name != "anneal":
        return Operation(name, tuple(counts))
    temperature = real_number("anneal's temperature", following(), 1, 1e12)
    cooling = real_number("anneal's cooling", following(), 1e-9, 1)
    return Operation(name, tuple(counts), (temperature, cooling))


def _refusal(word: str) -> str:
    for pattern, what in _REFUSED.items():
        if re.fullmatch(pattern, word):
            return f"{quoted(word)} is not supported: minmaxer-tuo has no {what}."
    return unknown("word", word, KNOWN_WORDS)
