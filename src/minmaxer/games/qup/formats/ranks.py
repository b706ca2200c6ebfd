"""The ranks whose Q-Down is known: those in schavery's notes from playing, of November 2025."""

from minmaxer.files.errors import InputError, folded, quoted
from minmaxer.files.messages import say

QDOWNS = {
    "Bronze 5": 200,
    "Silver 2": 650,
    "Silver 4": 950,
    "Gold 1": 2750,
    "Gold 2": 3500,
    "Gold 3": 4500,
    "Gold 4": 6000,
    "Gold 5": 7500,
    "Platinum 1": 15_000,
    "Platinum 2": 22_500,
    "Platinum 3": 32_500,
    "Platinum 4": 42_500,
    "Platinum 5": 60_000,
    "Diamond 3": 160_000,
}


def rank_named(given: object) -> str:
    for rank in QDOWNS:
        if folded(rank) == folded(str(given)):
            return rank
    template = (
        "no Q-Down is known for the rank {rank}. Give {--qdown}: the Q that a lost flip costs "
        "you. The known ranks are {known}."
    )
    raise InputError(say(template, rank=quoted(given), known=", ".join(QDOWNS)))
