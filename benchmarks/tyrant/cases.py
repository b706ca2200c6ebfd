"""The deck searches that are measured. The harder ones get inventories drawn from the card data."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import minmaxer
from minmaxer.games.tyrant.building.filters import is_unit
from minmaxer.games.tyrant.model import Card
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.setting import Setting, read_setting
from tests.tasks import score_options

_JUDGING = itertools.count(1_000_000)


@dataclass(frozen=True)
class Case:
    name: str
    start: str
    gauntlet: str
    data: Path
    owned: Path
    battle: dict[str, Any]
    search: dict[str, Any] = field(default_factory=dict)

    def optimize(self, **options: Any) -> minmaxer.Result:
        options = {"data": self.data, "owned": self.owned, **self.battle, **self.search, **options}
        return minmaxer.optimize("tyrant", self.start, self.gauntlet, **options)

    def true_score(self, deck: str, battles: int = 100_000, seed: int | None = None) -> float:
        """By default each call has other luck, so that a median does not rest on one sample."""
        seed = next(_JUDGING) if seed is None else seed
        options = {"data": self.data, "battles": battles, "seed": seed, **self.battle}
        return minmaxer.score("tyrant", deck, self.gauntlet, **options).score

    def setting(self) -> Setting:
        return read_setting(score_options("tyrant", self.start, self.gauntlet, data=self.data))

    def inventory(self) -> Counter[int]:
        return self.setting().inventory([self.owned])

    def starting_from(self, choose: Any) -> "Case":
        """`choose` picks ten of the owned units."""
        setting = self.setting()
        owned = [setting.catalogue.card(each) for each in self.inventory().elements()]
        leaders = [card for card in owned if card.kind == terms.COMMANDER]
        cards = [*choose(leaders, 1), *choose([card for card in owned if is_unit(card)], 10)]
        return replace(self, start=", ".join(map(setting.catalogue.written, cards)))


def given_cases(folder: Path) -> tuple[Case, Case]:
    data = folder / "data"
    return (
        Case("mid", "MidStart", "Mid", data, data / "ownedcards_mid.txt", {"mode": "pvp"}),
        Case(
            "endgame",
            "EndgameStart",
            "Apex",
            data,
            data / "ownedcards_endgame.txt",
            {"mode": "brawl"},
        ),
    )


def harder_cases(folder: Path, scratch: Path) -> Iterator[Case]:
    mid, endgame = given_cases(folder)
    dice, setting = random.Random(1), mid.setting()
    catalogue = setting.catalogue
    units = [card for card in catalogue.top_cards() if is_unit(card) and card.visible]
    quads = sorted((card for card in units if card.fusion_level == 2), key=lambda card: card.id)

    def inventory(case: Case, name: str, more: Counter[int]) -> Path:
        owned = case.inventory() + more
        lines = [f"{catalogue.written(catalogue.card(x))} #{owned[x]}\n" for x in owned]
        (path := scratch / f"{name}.txt").write_text("".join(lines), encoding="utf-8")
        return path

    have = endgame.inventory()
    late = [card for card in quads if card.kind == terms.ASSAULT and card.id not in have][-900:]
    more = Counter({card.id: dice.randint(1, 3) for card in dice.sample(late, 500 - len(have))})
    yield replace(endgame, name="500 cards", owned=inventory(endgame, "wide", more))

    yield replace(mid, name="ordered", battle={"mode": "pvp", "order": "ordered"})

    def first(card: Card) -> int:
        return catalogue.first_level(card).id

    recipes, more = setting.folder.recipes(), Counter()
    strongest = max(x.health for deck, _ in setting.matchup.enemy.decks for x in deck.cards)
    fusable = [card for card in quads if first(card) in recipes and card.health <= strongest]
    for card in dice.sample(fusable, 80):
        for part, copies in recipes[first(card)].items():
            more[first(catalogue.card(part))] += 2 * copies
    yield replace(mid, name="fund 4000", owned=inventory(mid, "rich", more), search={"fund": 4000})
