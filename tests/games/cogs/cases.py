"""The cog problems for the conformance test."""

from minmaxer.games import GAMES
from tests.toys import Case


def cogs(classic=False, **options):
    spec = GAMES["cogs"]
    task = spec.open_task(*spec.example, **options)
    workshop, limits, size = task.workshop, task.limits, len(task.origins)

    def is_legal(build):
        places = [task.origins[item] for item in build[:96]]
        characters = sum(workshop.cogs[place].exp_rate > 0 for place in places)
        return (
            sorted(build[:size]) == list(range(size))
            and all(places[slot] == slot for slot in workshop.locked | limits.pinned if slot < 96)
            and characters <= limits.most_characters
            and sum(place != slot for slot, place in enumerate(places))
            <= 2 * (limits.most_swaps or 96)
        )

    return Case(task.problem(classic), is_legal)


CASES = {
    "cogs": cogs,
    "cogs-classic": lambda: cogs(classic=True),
    "cogs-limited": lambda: cogs(max_swaps=9, pin=["Miner", "R2C3"], max_characters=2),
    "cogs-floor": lambda: cogs(objective="flag-speed", floor={"build": "100%"}),
}
