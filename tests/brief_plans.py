"""minmaxer, with a tenth of the effort for the cogs' shorter plans.

They take most of a short run's time. The tests of checkpoints, clusters and the page ask that two
runs agree, and not how good those plans are. `python -m tests.brief_plans` is the command line.
"""

from unittest import mock

from minmaxer.cli import main
from minmaxer.games.cogs import shorter


def with_brief_plans():
    return mock.patch.multiple(
        shorter, _SEARCH=shorter._SEARCH // 10, _POLISH=shorter._POLISH // 10
    )


if __name__ == "__main__":
    with with_brief_plans():
        main()
