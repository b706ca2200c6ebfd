"""Reads those of TUO's words that steer a search. Without a search they do nothing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from minmaxer.files.disk import is_file
from minmaxer.files.errors import InputError, choose, quoted


def each(words: str, meaning: Any) -> dict[str, Any]:
    return dict.fromkeys(words.split(), meaning)


_VALUES = {
    **each("-F freeze", "freeze"),
    **each("beam-size size", "beam-size"),
    **{word: word for word in ("fund", "endgame", "target", "mis", "timeout")},
    **{word: word for word in ("genetic-pool", "genetic-gen")},
}
_REPEATED = {
    **each("mono -m -f factions", "faction"),
    **each("no-mono no-factions", "no_faction"),
    **each("skill strategy", "skill"),
    **each("no-skill no-strategy", "no_skill"),
    "allow-candidates": "allow",
    "disallow-candidates": "deny",
    "disallow-recipes": "deny_recipe",
}
_SETTINGS = {
    **each("-c keep-commander", {"keep_commander": True}),
    **each("dom+ dominion+ dom-owned", {"dominions": "owned"}),
    **each("dom- dominion- dom-maxed", {"dominions": "maxed"}),
    "dom-none": {"dominions": "keep"},
    "strict-ownedcards": {"strict_owned": True},
    "-o": {"all_cards": False, "default_owned": True},
    "-o-": {"all_cards": True},
}
_CLIMB_OPTIONS = {
    **each("egc endgame-commander", "commander_endgame"),
    **each("iter-mul iterations-multiplier", "iter-mul"),
    "use-all-card-levels": "any_level",
    "use-all-commander-levels": "any_commander_level",
    **each("recent-boost recent-boost-times recent-boost-percent", "recent-boost"),
    **each("otd open-the-deck", "open-the-deck"),
}
WORDS = (*_VALUES, *_REPEATED, *_SETTINGS, "genetic-opts")


@dataclass
class SearchWords:
    # Those of `tyrant optimize`, and under TUO's names, what `operations` needs.
    # TUO's filters do not apply to the starting deck.
    options: dict[str, Any] = field(default_factory=lambda: {"keep_filtered": True})

    def take(self, word: str, following: Callable[[], str]) -> bool:
        """False if it is no such word."""
        options = self.options
        if word in _VALUES:
            options[_VALUES[word]] = following()
        elif word in _REPEATED:
            options.setdefault(_REPEATED[word], []).append(following())
        elif word in _SETTINGS:
            options.update(_SETTINGS[word])
        elif word == "genetic-opts":
            options[word] = [following() for _ in range(3)]
        elif word.startswith("-o="):
            options.setdefault("owned" if _is_file(word[3:]) else "also_owned", []).append(word[3:])
            options.setdefault("default_owned", False)
            options["all_cards"] = False
        elif word.startswith("climb-opts:"):
            for option in filter(None, word.partition(":")[2].split(",")):
                name, _, value = option.partition("=")
                options[_CLIMB_OPTIONS[choose("climb option", name, _CLIMB_OPTIONS)]] = (
                    value or True
                )
        else:
            return False
        return True

    def check(self, styles: set[str]) -> None:
        refused = {
            "open-the-deck": "open-the-deck" in self.options,
            "skill recent": "recent" in self.options.get("skill", ()),
            "+hm": "+hm" in styles,
        }
        for word in filter(refused.get, refused):
            raise InputError(f"{quoted(word)} is not supported in a search.")


def _is_file(text: str) -> bool:
    return text.lower().endswith(".txt") or is_file(Path(text))
