"""How cogs and totals are put into words."""

from minmaxer.games.cogs.model import Cog, Shape
from minmaxer.report.figures import figure

# In the order of `Cog.boosts`.
BOOST_NAMES = ("build", "flaggy", "EXP", "flag speed")
STAT_NAMES = {
    "build": "Build rate",
    "flaggy": "Flaggy rate",
    "player_exp": "Character EXP",
    "exp_bonus": "EXP bonus",
    "flag_speed": "Flag speed",
}


def stat_figure(stat: str, value: float, digits: int = 6) -> str:
    return figure(value, digits) + ("%" if stat == "exp_bonus" else "")


def main_boost(cog: Cog) -> int | None:
    """Which of its boosts a cog is drawn by: the first that it has."""
    return next((index for index, boost in enumerate(cog.boosts) if boost), None)


def stats_of(cog: Cog) -> str:
    """Enough to tell this cog from any that is not equal to it."""
    own = (
        (cog.build, "{} build"),
        (cog.flaggy, "{} flaggy"),
        (cog.exp_bonus, "{}% EXP"),
        (cog.exp_rate, "{} base EXP"),
    )
    text = ", ".join(form.format(figure(value)) for value, form in own if value)
    boosts = [
        f"+{figure(value)}% {name}"
        for value, name in zip(cog.boosts, BOOST_NAMES, strict=True)
        if value
    ]
    if boosts and cog.shape != Shape.NONE:
        reach = f"{cog.shape.name.lower()} {', '.join(boosts)}"
        text = f"{text}; {reach}" if text else reach
    return text or "no stats"
