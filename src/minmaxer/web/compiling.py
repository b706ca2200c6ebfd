"""Compiles the games in the background, so that a player's first search seldom has to wait.

That is done in another process, which fills the cache on the disk. A thread could not be stopped
when another game is wanted first, and would slow the page down.
"""

import importlib.metadata
import os
import platform
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from minmaxer.files.cache import load_cached, store_cached
from minmaxer.files.errors import InputError
from minmaxer.files.release import source_digest
from minmaxer.run.progress import Phase, Progress

# After a game's name: the code behind its screen's `live`, which comes after all the games.
LIVE, LIVE_GAMES = "next", ("tyrant", "maze")
_EVALUATIONS = 100  # any search needs all of its code


class Compiler:
    """Takes the games one at a time: any that a run waits for, the open one, then the rest."""

    def __init__(self, games: Iterable[str]) -> None:
        self.is_compiling = False  # and not only checking the cache
        self._waiting, self._opened = [x for x in games if not load_cached(*_stamp(x))], ""
        self._busy: Counter[str] = Counter()  # runs, by game
        self._changed = threading.Condition()
        self._current: tuple[str, subprocess.Popen[bytes]] | None = None

    def start(self) -> None:
        threading.Thread(target=self._compile_all, name="compiler", daemon=True).start()

    def is_ready(self, game: str) -> bool:
        return game not in self._waiting

    def prefer(self, game: str) -> None:
        with self._changed:
            self._opened = game
            self._choose_again()

    @contextmanager
    def making_way_for(self, game: str) -> Iterator[None]:
        """Around a run, which the games that nobody waits for must not slow down."""
        with self._changed:
            self._busy[game] += 1
            self._choose_again()
        try:
            yield
        finally:
            with self._changed:
                self._busy[game] -= 1
                self._choose_again()

    def wait_for(self, game: str, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self.is_ready(game), seconds)

    def _next(self) -> str | None:
        wanted = [*+self._busy, self._opened]
        if not self._busy.total():
            wanted += [self._current[0]] if self._current else self._waiting
        return next((game for game in wanted if game in self._waiting), None)

    def _choose_again(self) -> None:
        if self._current and self._current[0] != self._next():
            self._current[1].kill()
            self._current = None
        self._changed.notify_all()

    def _compile_all(self) -> None:
        while self._waiting:
            with self._changed:
                game = self._changed.wait_for(self._next) or ""
                try:
                    process = subprocess.Popen(
                        [sys.executable, "-m", __name__, game],
                        stdin=subprocess.DEVNULL,
                        stdout=subprocess.PIPE,
                        stderr=subprocess.DEVNULL,
                    )
                except OSError:  # each run then compiles for itself
                    self._waiting.clear()
                    self._changed.notify_all()
                    return
                self._current = game, process
            with process:
                for line in process.stdout or ():
                    self.is_compiling |= line.endswith(b"\n")
            with self._changed:
                if self._current:  # or else it was stopped, and comes again
                    self._waiting.remove(game)
                self._current, self.is_compiling = None, False
                self._changed.notify_all()


def _stamp(game: str) -> tuple[str, bytes]:
    """The name and key under which the cache notes that a game's code is in it.

    Should any of that code be gone, the run that needs it compiles it.
    """
    settings = sorted(each for each in os.environ.items() if each[0].startswith("NUMBA_"))
    versions = sys.version, importlib.metadata.version("numba"), platform.node()
    return f"compiled.{game}", source_digest() + repr((versions, settings)).encode()


def _compile(game: str) -> None:
    from minmaxer.api.commands import run_score
    from minmaxer.api.optimizing import run_optimize
    from minmaxer.api.questions import run_question

    def tell(progress: Progress) -> None:
        if progress.phase is Phase.COMPILING:
            print(flush=True)

    if game == f"tyrant {LIVE}":
        run_question(LIVE, "tyrant", [], {"example": True, "evaluations": 1}, tell)
    elif game == f"maze {LIVE}":
        options = {"example": True, "evaluations": _EVALUATIONS, "operators": "textbook"}
        run_optimize("maze", [], options, tell).report()
    else:
        with suppress(InputError):  # so short a search may find nothing
            run_optimize(game, [], {"example": True, "evaluations": _EVALUATIONS}, tell).report()
        run_score(game, [], {"example": True}, tell).report()
    store_cached(*_stamp(game), b"yes")


def _end_with_the_server() -> None:
    """A write fails once the server is gone, however it ended. Only whole lines tell it more."""
    with suppress(OSError):
        while True:
            time.sleep(0.5)
            os.write(sys.stdout.fileno(), b".")
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    _compile(sys.argv[1])
