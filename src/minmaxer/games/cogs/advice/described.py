"""A cog that the player describes, to ask whether it would help."""

from collections.abc import Mapping

from minmaxer.files.errors import InputError, choose
from minmaxer.files.numbers import Quantity, real_number
from minmaxer.games.cogs.model import LARGEST_PERCENT, LARGEST_RATE, Cog, Shape

RATES = ("build", "flaggy")
BOOSTS = ("build_boost", "flaggy_boost", "exp_boost", "flag_boost")
SHAPES = {shape.name.lower(): shape for shape in Shape if shape != Shape.NONE}
_OTHER_NAMES = {"yang": Shape.AROUND}


def described_cog(given: Mapping[str, object]) -> Cog:
    """Its bonus and boosts are percentages, as the game shows them."""
    known = (*RATES, "exp", "shape", *BOOSTS)
    values = {choose("stat", name, known): value for name, value in given.items()}
    if len(values) < len(given):
        raise InputError(f"a stat is named twice in: {', '.join(given)}.")

    def number(name: str) -> float:
        most, kind = (
            (LARGEST_RATE, Quantity.AMOUNT) if name in RATES else (LARGEST_PERCENT, Quantity.POINTS)
        )
        return real_number(
            f"the cog's {name.replace('_', ' ')}", values.get(name, 0), 0, most, kind
        )

    shapes = SHAPES | _OTHER_NAMES
    shape = shapes[choose("shape", str(values["shape"]), shapes)] if "shape" in values else None
    build_boost, flaggy_boost, exp_boost, flag_boost = boosts = [number(x) for x in BOOSTS]
    if any(boosts) and shape is None:
        raise InputError(f"a cog that boosts needs a shape: {', '.join(SHAPES)}.")
    if shape and not any(boosts):
        raise InputError("a cog with a shape needs a boost, such as a build boost.")
    return Cog(
        "The new cog",
        build=number("build"),
        flaggy=number("flaggy"),
        exp_bonus=number("exp"),
        shape=shape or Shape.NONE,
        build_boost=build_boost,
        flaggy_boost=flaggy_boost,
        exp_boost=exp_boost,
        flag_boost=flag_boost,
    )
