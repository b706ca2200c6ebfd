"""`tyrant roster` against a default `optimize` for each member. The guilds are made up."""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import minmaxer
from benchmarks.tyrant.cases import Case, given_cases
from minmaxer.games.tyrant.building.filters import is_unit
from minmaxer.games.tyrant.moves.traits import bulk_of
from minmaxer.games.tyrant.rules import terms

MEMBERS = 30
_DEFENSES = {"pvp": "pvp-defense", "brawl": "brawl-defense"}


def write_guild(case: Case, folder: Path, number: int) -> None:
    """Each member has three quarters of the case's cards, and 25 more of about their strength."""
    catalogue, dice = case.setting().catalogue, random.Random(number)
    owned = {catalogue.card(card): copies for card, copies in case.inventory().items()}
    low, *_, high = statistics.quantiles(map(bulk_of, filter(is_unit, owned)), n=10)
    cards = sorted((x for x in catalogue.top_cards() if x.visible), key=lambda card: card.id)
    others = [card for card in cards if is_unit(card) and low <= bulk_of(card) <= high]
    folder.mkdir()
    for member in range(MEMBERS):
        kept = {x: y for x, y in owned.items() if x.kind == terms.COMMANDER or dice.random() < 0.75}
        kept |= {card: dice.choice((1, 1, 2, 3)) for card in dice.sample(others, 25)}
        lines = [f"{catalogue.written(card)} #{copies}\n" for card, copies in kept.items()]
        (folder / f"member {member:02}.txt").write_text("".join(lines), encoding="utf-8")


def against_searches(folder: Path, checked: int = 10) -> Iterator[tuple[str, ...]]:
    """The first so many members are `checked`, in attack and in defence by turns."""
    with tempfile.TemporaryDirectory() as scratch:
        for case in given_cases(folder):
            write_guild(case, guild := Path(scratch, case.name), 1)
            words = ["tyrant", "roster", guild, case.gauntlet, "--data", case.data, "--json"]
            words += ["--mode", case.battle["mode"], "--seed", 1]
            began = time.perf_counter()
            told = subprocess.check_output([sys.executable, "-m", "minmaxer", *map(str, words)])
            seconds = time.perf_counter() - began
            (path := Path(scratch, "result.json")).write_bytes(told)
            members = minmaxer.read_result(path).details["members"][:checked]
            short = [_short(case, guild, each, at % 2 == 1) for at, each in enumerate(members)]
            within = f"{sum(each <= 1 for each in short)} of {len(short)}"
            figures = f"{statistics.median(short):.2f} / {max(short):.2f}"
            yield case.name, f"{seconds:.0f}", within, figures


def _short(case: Case, guild: Path, member: dict[str, str], is_defense: bool) -> float:
    if is_defense:
        case = replace(case, battle={"mode": _DEFENSES[case.battle["mode"]]})
    options = {"data": case.data, "owned": guild / f"{member['member']}.txt", **case.battle}
    found = minmaxer.optimize("tyrant", case.gauntlet, seed=1, battles=100, **options)
    decks = found.solution["deck"], member["defense_deck" if is_defense else "deck"]
    best, own = (case.true_score(deck, 60_000, seed=1) for deck in decks)
    return best - own
