"""One line that follows a search, on a terminal's standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.text import Text

from minmaxer.report.figures import figure
from minmaxer.run.progress import OnProgress, Phase, Progress

_BAR = 20


@contextmanager
def live_progress() -> Iterator[OnProgress]:
    if not sys.stderr.isatty():
        yield None
        return
    live = Live(console=Console(stderr=True), transient=True, auto_refresh=False)

    def update(progress: Progress) -> None:
        if progress.phase is Phase.COMPILING:  # the log says so, and must not cut into this line
            live.stop()
            return
        if progress.phase is Phase.CONTENDING:
            return
        live.start()
        if (line := progress_line(progress)) != live.renderable:
            live.update(line, refresh=True)

    try:
        yield update
    finally:
        live.stop()


def progress_line(progress: Progress) -> Text:
    if progress.phase is Phase.ANSWERING:
        return Text("Working out the answer...  Ctrl-C stops", "cyan")
    line = Text(no_wrap=True)
    if progress.seconds_left is not None:
        done = round(_BAR * progress.seconds / (progress.seconds + progress.seconds_left + 1e-9))
        line.append(f"[{'#' * done:.<{_BAR}}] {progress.seconds_left:.1f} s left  ", "cyan")
    if progress.step:
        line.append(f"{progress.step}  ")
    if progress.best is not None:
        line.append(f"best {figure(progress.best)}  ", "bold")
    line.append(f"{figure(progress.evaluations / max(progress.seconds, 1e-9), 3)}/s")
    line.append("  Ctrl-C stops", "dim")
    return line
