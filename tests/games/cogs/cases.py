"""The cog problems for the conformance test."""

from tests.tasks import search_task
from tests.toys import Case


def cogs(**options):
    task = search_task("cogs", example=True, **options)
    workshop, limits, origins = task.setting.workshop, task.setting.limits, task.setting.origins
    size = len(origins)

    def is_legal(build):
        places = [origins[item] for item in build[:96]]
        characters = sum(workshop.cogs[place].exp_rate > 0 for place in places)
        return (
            sorted(build[:size]) == list(range(size))
            and all(places[slot] == slot for slot in workshop.locked | limits.pinned if slot < 96)
            and characters <= limits.most_characters
            and sum(place != slot for slot, place in enumerate(places))
            <= 2 * (limits.most_swaps or 96)
        )

    return Case(task.problem, is_legal)


CASES = {
    "cogs": cogs,
    "cogs-classic": lambda: cogs(classic=True),
    "cogs-limited": lambda: cogs(max_swaps=9, pin=["Miner", "R2C3"], max_characters=2),
    "cogs-floor": lambda: cogs(objective="flag-speed", floor={"build": "100%"}),
}
