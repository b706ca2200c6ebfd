"""How cogs and totals are put into words."""

from collections.abc import Sequence

from minmaxer.games.cogs.model import Cog, Shape
from minmaxer.games.cogs.totals import Totals
from minmaxer.report.figures import change, figure

# In the order of `Cog.boosts`.
BOOST_NAMES = ("build", "flaggy", "EXP", "flag speed")
STAT_NAMES = {
    "build": "Build rate",
    "flaggy": "Flaggy rate",
    "player_exp": "Character EXP",
    "exp_bonus": "EXP bonus",
    "flag_speed": "Flag speed",
}
SHORT_NAMES = {"build": "build", "flaggy": "flaggy", "player_exp": "EXP"}


def listed(names: Sequence[str]) -> str:
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def changes_in_words(before: Totals, after: Totals) -> str:
    """Of build, flaggy and EXP: losses first, and what stays the same last."""
    told = [f"{name} {change(before.stat(x), after.stat(x))}" for x, name in SHORT_NAMES.items()]
    return ", ".join(sorted(told, key=lambda each: ("-" not in each, "same" in each)))


def stat_figure(stat: str, value: float, digits: int = 6) -> str:
    return figure(value, digits) + ("%" if stat == "exp_bonus" else "")


def main_boost(cog: Cog) -> int | None:
    """Which of its boosts a cog is drawn by: the first that it has."""
    return next((index for index, boost in enumerate(cog.boosts) if boost), None)


def stats_of(cog: Cog) -> str:
    """Enough to tell this cog from any that is not equal to it."""
    if cog.tiny_stat:
        return f"+{figure(cog.tiny_bonus)}% {SHORT_NAMES[cog.tiny_stat]}"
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
