"""The deck searches for the conformance test."""

from collections import Counter

from tests.tasks import search_task
from tests.toys import Case


def decks(**options):
    task = search_task("tyrant", example=True, **options)
    space, owned = task.space, task.setting.inventory([])

    def is_legal(lineup):
        deck = space.deck(lineup)
        used = Counter(card.id for card in deck.fixed)
        for step in space.stock.steps(used.elements()):
            used[step.card.id] -= step.copies
            used.update({card.id: each * step.copies for card, each in step.ingredients})
        frozen = options.get("freeze", 0)
        return (
            used <= owned
            and space.cost(lineup) <= options.get("fund", 0)
            and options.get("min_size", 1) <= len(deck.cards) <= options.get("deck_size", 10)
            and deck.cards[:frozen] == task.given.cards[:frozen]
        )

    return Case(task.problem, is_legal, evaluations=4000, exact=False)


CASES = {
    "tyrant": decks,
    "tyrant-ordered-fund": lambda: decks(
        order="ordered", fund=15, freeze=1, min_size=5, deck_size=8
    ),
}
