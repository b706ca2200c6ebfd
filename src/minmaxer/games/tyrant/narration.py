"""Tells one battle, by playing it again interpreted with a listener on."""

from collections.abc import Sequence
from string import Formatter
from typing import Any

import numpy as np

from minmaxer.files.messages import printable
from minmaxer.games.tyrant.picture.words import card_line
from minmaxer.games.tyrant.rules import skill, terms
from minmaxer.games.tyrant.rules.battle import POINTS, fight
from minmaxer.games.tyrant.rules.state import Battle, Unit
from minmaxer.games.tyrant.rules.units import attack_of, commander_of, in_row, row_size
from minmaxer.games.tyrant.simulation import Fighter
from minmaxer.games.tyrant.tables import Pairing
from minmaxer.jit.tracing import listener

MOST_LINES = 20_000

_WHOSE = ("your", "enemy")
_NEEDS = {
    skill.STRIKE: "a living enemy assault",
    skill.ENFEEBLE: "a living enemy assault",
    skill.SIEGE: "a living enemy structure",
    skill.MORTAR: "a living enemy structure or assault",
    skill.WEAKEN: "an enemy assault with attack that is about to act",
    skill.SUNDER: "an enemy assault with attack that is about to act",
    skill.JAM: "an unjammed enemy assault that is about to act",
    skill.MIMIC: "an enemy assault with a skill that can be copied",
    skill.MEND: "a damaged neighbour",
    skill.FORTIFY: "a living neighbour",
    skill.HEAL: "a damaged allied assault that passes its filter",
    skill.PROTECT: "a living allied assault that passes its filter",
    skill.ENTRAP: "a living allied assault that passes its filter",
    skill.RALLY: "an unsundered allied assault that passes its filter and is about to act",
    skill.ENRAGE: "an allied assault with attack that passes its filter and is about to act",
    skill.OVERLOAD: "an active allied assault with a skill that gains by it",
    skill.ENHANCE: "an allied assault with that skill, for most skills an active one",
    skill.EVOLVE: "an allied assault with the first skill and without the second",
    skill.RUSH: "a delayed allied assault",
}
_ON_DAMAGE = (skill.VENOM, skill.LEECH, skill.MARK)
_HINDRANCES = {skill.INHIBIT: "inhibited", skill.SABOTAGE: "sabotaged", skill.DISEASE: "diseased"}


class _TooLongError(Exception):
    """Ends a log that has reached its limit."""


def narrate(pairings: Sequence[Pairing], seed: int, number: int = 0) -> list[str]:
    """One battle of the first pair, just as `simulate` plays it with this seed."""
    fighter = Fighter(pairings, seed)
    tally = fighter(0, number, 1)  # which also makes the flexible choices, too slow to interpret
    fighter.arena.battle.replaying = True
    narrator = _Narrator(fighter.arena.battle, pairings[0])
    token = listener.set(narrator.tell)
    try:
        with np.errstate(over="ignore"):
            fight(fighter.arena, fighter.series)
    except _TooLongError:
        narrator.lines.append(f"The log ends here, at its limit of {MOST_LINES:,} lines.")
    finally:
        listener.reset(token)
    outcome = ("You win", "The battle stalls", "You lose")[int(tally[:3].argmax())]
    return [*narrator.lines, f"{outcome}, for {tally[POINTS]} points."]


class _Narrator(Formatter):
    """Turns what the battle tells into the lines of a log."""

    def __init__(self, battle: Battle, pairing: Pairing) -> None:
        self.lines = ["Set-up"]
        self._battle, self._cards = battle, pairing.tables.in_play

    def tell(self, message: str, *values: Any) -> None:
        special = getattr(self, f"_{message}", None)  # a single word names a method
        if special:
            special(*values)
        else:
            self._say(self.format(message, *values))

    def _say(self, text: str, indent: str = "  ") -> None:
        if len(self.lines) >= MOST_LINES:
            raise _TooLongError
        self.lines.append(indent + printable(text[:1].upper() + text[1:]).replace("  ", " "))

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, np.record):
            return self._name(value)  # type: ignore[arg-type]
        if format_spec == "skill":
            return skill.NAMES[value] if value else "the battleground effect"
        if format_spec == "needs":
            return f"it needs {_NEEDS[value]}"
        if format_spec == "until":
            if value > self._battle.turn_limit:
                return "for the rest of the battle"
            return f"for {(value - self._battle.turn) // 2} more turns"
        if format_spec == "card":
            return self._cards[int(value)].name
        if format_spec == "trigger":
            return f"on-{terms.TRIGGERS[value]}"
        return str(value or "") if format_spec == "strength" else str(value)

    def _name(self, unit: Unit) -> str:
        place = ("A{}", "S{}", "commander")[unit.kind].format(unit.slot + 1)
        return f"{_WHOSE[unit.side]} {self._cards[unit.card].name} [{place}]"

    def _turn(self, side: int, number: int) -> None:
        self._say(f"Turn {number}: {('you', 'the enemy')[side]} to move", indent="")
        for each in (terms.PLAYER, terms.ENEMY):
            units = [commander_of(self._battle, each)]
            for kind in (terms.ASSAULT, terms.STRUCTURE):
                slots = range(row_size(self._battle, each, kind))
                units += [in_row(self._battle, each, kind, slot) for slot in slots]
            self._say(f"{_WHOSE[each]} board: {'; '.join(map(self._standing, units))}")

    def _standing(self, unit: Unit) -> str:
        attack = f"{attack_of(unit)} attack, " if unit.kind == terms.ASSAULT else ""
        delay = f", delay {unit.delay}" if unit.delay else ""
        return f"{self._cards[unit.card].name} ({attack}{unit.health} health{delay})"

    def _enters(self, unit: Unit) -> None:
        self._say(f"{self._name(unit)} enters: {card_line(self._cards[unit.card])}")

    def _rests(self, unit: Unit) -> None:
        if unit.health:
            why = f"delay {unit.delay}" if unit.delay else "jammed"
            self._say(f"{self._name(unit)} does not act: {why}")

    def _hinders(self, unit: Unit, opposite: Unit, both_live: bool) -> None:
        for number, state in _HINDRANCES.items():
            if unit.values[number] and both_live:
                level = getattr(opposite, state)
                self.tell("{}'s {:skill} leaves {} {} {}", unit, number, opposite, state, level)

    def _idles(self, attacker: Unit, defender: Unit, damage: int) -> None:
        """Names the skills that this attack does not set off."""
        on_assault = defender.kind == terms.ASSAULT
        for number in (*_ON_DAMAGE, skill.BERSERK, skill.SWIPE, skill.DRAIN):
            why = ""
            if not on_assault and number != skill.BERSERK:
                why = "the defender is not an assault"
            elif number not in (skill.SWIPE, skill.DRAIN):
                why = "its owner is destroyed" if not attacker.health else why
                why = why if damage else "the attack dealt no damage"
            if why and attacker.values[number]:
                self.tell("{}'s {:skill} does not fire: {}", attacker, number, why)
