"""Reads TUO's words into the options of `tyrant score`."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from minmaxer.files.errors import InputError, quoted, unknown
from minmaxer.files.numbers import real_option, whole_option
from minmaxer.games.tyrant.formats.hashes import CODECS
from minmaxer.games.tyrant.model import MODES
from minmaxer.games.tyrant.rules import terms


def _each(words: str, meaning: Any) -> dict[str, Any]:
    return dict.fromkeys(words.split(), meaning)


# Words that set an option to the next word.
_VALUES = {
    **_each("yf yfort", "forts"),
    **_each("ef efort", "enemy_forts"),
    **_each("yfpool yfortpool", "fort_pool"),
    **_each("efpool efortpool", "enemy_fort_pool"),
    **_each("yd ydom", "dominion"),
    **_each("ed edom", "enemy_dominion"),
    **_each("-t threads", "threads"),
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
    **_each("-e effect", "effect"),
    **_each("ye yeffect", "your_effect"),
    **_each("ee eeffect", "enemy_effect"),
}
# Words that set an option by themselves.
_SETTINGS = {
    **{name: ("order", name) for name in terms.ORDERINGS},
    **{f"enemy:{name}": ("enemy_order", name) for name in terms.ORDERINGS},
    **{name: ("hash", name) for name in CODECS},
    "-r": ("order", "ordered"),
    "flex": ("order", "flexible"),
}
_MOVERS = {"fight": terms.PLAYER, "surge": terms.ENEMY, "-s": terms.ENEMY}
_STYLES = ("+json", "+ci", "+so", "+hm", "-v", "+v")

# Words about the result store or the search, which change no simulation, and the values they take.
_IDLE = {
    **_each("db no-db no-db-load no-db-write strict-db no-strict-db no-ml noop", 0),
    **_each("-c keep-commander -o -o- +uc", 0),
    **_each("dom+ dom- dominion+ dominion- dom-owned dom-maxed dom-none", 0),
    **_each("db-limit fund endgame freeze -F target mis timeout", 1),
    **_each("mono -m -f factions no-mono no-factions skill strategy no-skill no-strategy", 1),
    **_each("prefered-skill prefered-strategy prefered-factor recent-percent", 1),
    **_each("allow-candidates disallow-candidates disallow-recipes", 1),
    **_each("genetic-pool genetic-gen beam-size size", 1),
    "genetic-opts": 3,
}
_IDLE_PREFIXES = ("-o=", "climb-opts:")
_REFUSED = {
    "(enemy:)?eval(uate)?2?|eval-(iter|turn)": "play by hand-tuned weights; use flexible",
    "(only-|boost-)?ml|ml-precision": "fitted models; it plays real battles",
    "no-fix|(no-)?(fix|update)-.*": "older rules; it plays TUO's default rules",
    "scale-opts:.*": "scaled cards",
    "quest": "quests",
    "debug|debuguntil": "TUO's log; use minmaxer tyrant score --log",
    "-p": "chains of runs",
    r"climb|climbex|climb_forts|reorder|anneal|genetic|beam|\+vc(-x)?|(strict|trim)-ownedcards": (
        "searches for decks; its only operation is sim"
    ),
}
_MOST_ITERATIONS = 10**8


@dataclass
class Request:
    options: dict[str, Any]  # with `deck` and `enemy`
    iterations: list[int] = field(default_factory=list)  # of each `sim`
    styles: set[str] = field(default_factory=set)
    confidence: float = 0.99


def read_words(words: Sequence[str]) -> Request:
    if len(words) < 2:
        raise InputError("expected: minmaxer-tuo DECK ENEMY [words] sim N")
    request = Request({"deck": words[0], "enemy": words[1]})
    options, rest, first_mover = request.options, deque(words[2:]), None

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
            request.styles.add(word)
        elif word == "sim":
            request.iterations.append(whole_option(word, following(word), 1, _MOST_ITERATIONS))
        elif word == "cl":
            request.confidence = real_option(word, following(word), 0.6, 0.999999)
        elif word == "prefix":
            options["data"] = f"{following(word)}data"
        elif word == "-L":
            options["deck_size"] = [following(word), following(word)][1]
        elif word.startswith("_"):
            options.setdefault("suffix", []).append(word)
        elif word in _IDLE or word.startswith(_IDLE_PREFIXES):
            for _ in range(_IDLE.get(word, 0)):
                following(word)
        else:
            raise InputError(_refusal(word))
    options.update(surge=first_mover == terms.ENEMY, fight=first_mover == terms.PLAYER)
    return request


def _refusal(word: str) -> str:
    for pattern, what in _REFUSED.items():
        if re.fullmatch(pattern, word):
            return f"{quoted(word)} is not supported: minmaxer-tuo has no {what}."
    known = (*_VALUES, *_REPEATED, *_SETTINGS, *MODES, *_MOVERS, *_STYLES, *_IDLE, "sim", "prefix")
    return unknown("word", word, known)
