"""Which readings of the rules can give the Q that was seen."""

from collections.abc import Sequence

from minmaxer.games.qup.checking.seen import Seen
from minmaxer.games.qup.exact import Enumerator
from minmaxer.games.qup.measuring import Meter
from minmaxer.games.qup.model import Reading
from minmaxer.games.qup.tables import array_of

_MOST_STATES = 200_000  # under all readings together


def payouts_of(seen: Seen, readings: Sequence[Reading]) -> list[set[float]] | None:
    """Each Q that its flip can pay, under each reading. None if it can go too many ways."""
    payouts, states = [], 0
    for player in Meter(seen.build, readings, 0).players:
        enumerator = Enumerator(player, array_of(seen.build))
        is_known = seen.flips in enumerator.means(seen.flips, and_the_rest=False)
        states += enumerator.states
        if not is_known or states > _MOST_STATES:
            return None
        payouts.append(enumerator.payouts[seen.flips])
    return payouts
