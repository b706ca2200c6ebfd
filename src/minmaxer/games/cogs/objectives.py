"""What the player wants: a weighted sum of the totals, and floors under some of them."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from minmaxer.files.errors import InputError, about, choose, folded
from minmaxer.files.messages import Words, either, say
from minmaxer.files.notes import log_warning
from minmaxer.files.numbers import Quantity, real_number
from minmaxer.games.cogs.model import Kind, Workshop
from minmaxer.games.cogs.totals import STATS, Totals, totals_of
from minmaxer.report.figures import figure

MAIN_STATS = ("build", "flaggy", "player_exp")
_LARGEST_WEIGHT = 1e30
_LARGEST_FLOOR = 1e100
# A floor of up to so much may be meant as a percentage, and one below this share does nothing.
_LIKE_A_PERCENTAGE, _NEGLIGIBLE = 200, 1e-3
# A floor taken from a board must hold for that board, however its total was rounded.
FLOOR_SLACK = 1e-13


@dataclass(frozen=True)
class Objective:
    """The score of a board: a weight for each total, and floors under some."""

    name: str
    weights: Mapping[str, float]
    floors: Mapping[str, float] = field(default_factory=dict)
    notes: tuple[Words, ...] = ()
    set_floors: Mapping[str, float] = field(default_factory=dict)  # by the player, not by no-loss

    def score(self, totals: Totals) -> float:
        return math.fsum(weight * totals.stat(stat) for stat, weight in self.weights.items())

    def unmet_floors(self, totals: Totals) -> list[str]:
        # Looser than the search's own test, which sees totals that have drifted a little.
        return [stat for stat, low in self.floors.items() if totals.stat(stat) < low * (1 - 1e-10)]


def objective_for(
    workshop: Workshop,
    name: str | None,
    weights: Mapping[str, object],
    floors: Mapping[str, object],
    shares: Mapping[str, object] | None = None,
) -> Objective:
    given = totals_of(workshop, workshop.layout)
    with about("floor"):
        written = _by_stat(floors)
        lows = {stat: _floor(workshop, given, stat, low) for stat, low in written.items()}
    set_floors = lows
    notes = list(_low_floor_notes(workshop, given, written, lows))
    for note in notes:
        log_warning(note)
    if weights:
        with about("weights"):
            name, chosen = "weights", _weights(weights)
    elif shares:
        with about("shares"):
            name, chosen = "shares", weights_for_shares(workshop, _weights(shares, "share"))
    elif name == "no-loss":
        chosen, lows = _no_loss(workshop, given, lows)
    else:
        name = name or ("balanced" if workshop.from_save else "cogstruction")
        chosen = _named_weights(workshop, given, name)
        if name == "exp" and not any(cog.exp_rate for cog in workshop.cogs):
            chosen = {"exp_bonus": 1.0}
            notes.append("No character has an EXP rate, so the score is the board's EXP bonus.")
    has_flags = workshop.flags or workshop.side_flags
    if (chosen.get("flag_speed") or lows.get("flag_speed")) and not has_flags:
        why = "no flag is placed in this save" if workshop.from_save else "a CSV file has no flags"
        advice = either("Try {--objective} flaggy.", "Aim for flaggy rate instead.")
        raise InputError(say("flag speed needs a flag, and {why}. {it}", why=why, it=advice))
    return Objective(name, chosen, lows, tuple(notes), set_floors)


def useful_stats(workshop: Workshop) -> list[str]:
    """The main totals, but flaggy rate only while a slot is locked."""
    return [stat for stat in MAIN_STATS if stat != "flaggy" or workshop.locked]


def _no_loss(
    workshop: Workshop, given: Totals, floors: Mapping[str, float]
) -> tuple[dict[str, float], dict[str, float]]:
    """Its weights and floors. A floor that the player has set takes the place of its own."""
    if not workshop.from_save:
        cause = "no-loss needs a save, since a CSV file has no board to compare with."
        raise InputError(cause, option="objective")
    stats = useful_stats(workshop)
    scales = {stat: scale for stat, scale in scales_of(workshop, given) if stat in stats}
    weights = {stat: 1 / (len(scales) * scale) for stat, scale in scales.items()}
    return weights, {stat: given.stat(stat) for stat in stats} | dict(floors)


def weights_for_shares(workshop: Workshop, shares: Mapping[str, float]) -> dict[str, float]:
    """Each total counts relative to the given board's, which then scores 1."""
    given = totals_of(workshop, workshop.layout)
    scales = {stat: given.stat(stat) or 1 for stat in STATS} | dict(scales_of(workshop, given))
    whole = math.fsum(shares.values())
    return {stat: share / whole / scales[stat] for stat, share in shares.items()}


def _named_weights(workshop: Workshop, given: Totals, name: str) -> dict[str, float]:
    if name == "balanced":
        return {stat: 1 / (len(MAIN_STATS) * scale) for stat, scale in scales_of(workshop, given)}
    if name == "cogstruction":
        whole = 1 / 7000 + 1 / 2000 + 1 / 3
        return {
            "build": 1 / 7000 / whole,
            "flaggy": 1 / 2000 / whole / workshop.flaggy_multiplier,  # it knows no gem shop
            "exp_bonus": 1 / 3 / whole / 100,  # and counts in fractions
        }
    return {{"exp": "player_exp", "flag-speed": "flag_speed"}.get(name, name): 1.0}


def scales_of(workshop: Workshop, given: Totals) -> list[tuple[str, float]]:
    """What counts as 1 for each balanced total: its value on the given board.

    Where that is 0, a scale that leaves the total as much room to grow as the others have.
    """
    rough = _rough_totals(workshop, given)
    known = [stat for stat in MAIN_STATS if given.stat(stat) > 1 / _LARGEST_WEIGHT]
    room = max([1.0, *(rough[stat] / given.stat(stat) for stat in known)])
    return [
        (stat, given.stat(stat) if stat in known else max(rough[stat] / room, 1 / _LARGEST_WEIGHT))
        for stat in MAIN_STATS
        if rough[stat] > 0
    ]


def _rough_totals(workshop: Workshop, given: Totals) -> dict[str, float]:
    """What the strongest cogs and characters would yield without boosts."""
    slots = max(1, len(workshop.open_slots))
    characters = max(1, given.characters) if workshop.from_save else slots

    def strongest(rate: str) -> float:
        def top(kind: Kind, count: int) -> list[float]:
            return sorted(getattr(cog, rate) for cog in workshop.cogs if cog.kind == kind)[-count:]

        return math.fsum(sorted(top(Kind.COG, slots) + top(Kind.CHARACTER, characters))[-slots:])

    return {
        "build": strongest("build"),
        "flaggy": strongest("flaggy") * workshop.flaggy_multiplier,
        "player_exp": strongest("exp_rate") * (1 + strongest("exp_bonus") / 100),
    }


def _by_stat(values: Mapping[str, object]) -> dict[str, object]:
    named = {
        "player_exp" if folded(name) == "exp" else choose("total", name, STATS): value
        for name, value in values.items()
    }
    if len(named) < len(values):
        raise InputError(f"a total is named twice in: {', '.join(values)}.")
    return named


def _weights(values: Mapping[str, object], noun: str = "weight") -> dict[str, float]:
    weights = {
        stat: real_number(f"the {noun} of {stat}", value, 0, _LARGEST_WEIGHT)
        for stat, value in _by_stat(values).items()
    }
    if not any(weights.values()):
        raise InputError(f"at least one {noun} must be above 0.")
    return weights


def _floor(workshop: Workshop, given: Totals, stat: str, value: object) -> float:
    """An amount, or a percentage of the saved board's total."""
    subject = f"the floor of {stat}"
    if not _is_percentage(value):
        return real_number(subject, value, 0, _LARGEST_FLOOR, Quantity.AMOUNT)
    if not workshop.from_save:
        raise InputError("a floor in percent needs a saved board; give a number for a CSV.")
    return given.stat(stat) * real_number(subject, value, 0, _LARGEST_FLOOR)


def _is_percentage(value: object) -> bool:
    return str(value).strip().endswith("%")


def _low_floor_notes(
    workshop: Workshop, given: Totals, written: Mapping[str, object], lows: Mapping[str, float]
) -> Iterator[Words]:
    """About each floor that is so low that a percentage or a larger unit must have been meant."""
    for stat, low in lows.items():
        total, may_be_percent = given.stat(stat), low <= _LIKE_A_PERCENTAGE
        least_share = 0.1 if may_be_percent else _NEGLIGIBLE
        if _is_percentage(written[stat]) or not 0 < low < total * least_share:
            continue
        note = f"The floor of {stat} is only {figure(low)}, and your board makes {figure(total)}."
        if may_be_percent and workshop.from_save:
            percent = 100 * low if low <= 2 else low
            note += f" For a share of that, write {stat}={percent:g}%."
        yield note
