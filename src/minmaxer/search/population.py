"""Population annealing (Hukushima and Iba, 2003): of replicas that cool, the better multiply."""

import math

from minmaxer.jit import Array, Float, Int, kernel
from minmaxer.search.chain import Chain, uniform


class Replica:
    """One of the builds that cool together."""

    mean_score: Float  # in its last turn
    weight: Float
    children: Int
    parent: Int  # the replica whose build it is to have next


@kernel
def resample(chain: Chain, replicas: Array, step: float) -> None:
    """Picks each one's parent, by systematic resampling. `step` is the rise of 1 / T.

    A replica that has children is its own parent, so the builds can be copied in any order.
    """
    top, total, count = -math.inf, 0.0, len(replicas)
    for row in range(count):
        top = max(top, replicas[row].mean_score)
    for row in range(count):
        behind = top - replicas[row].mean_score
        total += math.exp(-behind * max(step, 1e-300)) if behind > 0 else 1.0
        replicas[row].weight = total
    offset, dealt = uniform(chain), 0
    for row in range(count):
        due = min(count, math.ceil(count * replicas[row].weight / total - 1 + offset))
        due = count if row == count - 1 else due
        replicas[row].children, dealt = due - dealt, due
    parent = 0
    for row in range(count):
        replicas[row].parent = row
        if replicas[row].children == 0:
            while replicas[parent].children < 2:
                parent += 1
            replicas[parent].children -= 1
            replicas[row].parent = parent
