"""The best boards that fewer swaps can reach."""

from minmaxer.games.cogs.builds import swaps_needed
from minmaxer.games.cogs.searches import Searcher
from minmaxer.games.cogs.setting import Setting
from minmaxer.jit import Array
from minmaxer.run.effort import Effort

_LENGTHS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 45)
_SEARCH, _POLISH = 1_300_000, 160_000  # evaluations. A length below `_LONG` needs far fewer
_LONG = 5
_ROUNDS = 2


def shorter_boards(setting: Setting, best: Array, effort: Effort) -> list[Array]:
    """One for each of some lengths below that of `best`, shortest first.

    Each length has a search of its own. Then it builds on a shorter board, and cuts down a longer.
    """
    needed = swaps_needed(setting.game.tables, best)
    fewest = swaps_needed(setting.game.tables, setting.game.start)
    lengths = [length for length in _LENGTHS if fewest <= length < needed]
    searchers = [setting.searcher(effort.seed + 10 * x, most_swaps=x) for x in lengths]

    def evaluations(searcher: Searcher, usual: int) -> int:
        return effort.of(int(usual * min(1, searcher.game.tables.most_swaps / _LONG) ** 2))

    def search(searcher: Searcher) -> Array:
        return searcher.search(searcher.shortened(best), evaluations(searcher, _SEARCH))[0]

    def learn(number: int) -> Array:
        searcher, each = searchers[number], evaluations(searchers[number], _POLISH)
        starts = [searcher.shortened(board) for board in (setting.game.start, *boards, best)]
        shorter, longer = starts[: number + 1], starts[number + 2 :]
        starts = [searcher.best_of(shorter), boards[number], searcher.best_of(longer)]
        return searcher.best_of(searcher.polish(start, each)[0] for start in starts)

    boards = effort.map(search, searchers)
    for _ in range(_ROUNDS):
        boards = effort.map(learn, range(len(searchers)))
    return [searcher.equals(x, 1)[0] for searcher, x in zip(searchers, boards, strict=True)]
