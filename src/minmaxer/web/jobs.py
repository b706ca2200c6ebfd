"""Scores and searches that run on threads of their own, and outlive a reload of the page."""

import logging
import secrets
import tempfile
import threading
from collections.abc import Callable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from minmaxer.api.commands import run_score
from minmaxer.api.optimizing import run_optimize
from minmaxer.files.disk import PACKAGE, readable_folders
from minmaxer.files.errors import InputError
from minmaxer.report.chart import progress_chart
from minmaxer.report.figures import figure
from minmaxer.run.progress import Phase, Progress
from minmaxer.web.forms import GameForm

MOST_RUNNING = {"optimize": 2, "score": 4}
_MOST_KEPT = 40
_STATUS = {
    None: "Getting ready...",
    Phase.COMPILING: "Compiling for this computer. This happens once, and may take a minute.",
    Phase.ANSWERING: "Scoring the answer afresh...",
}

_log = logging.getLogger("minmaxer")


class Job(threading.Thread):
    """One score or search, and what the page is shown of it."""

    def __init__(
        self, form: GameForm, command: str, values: Mapping[str, str], example: bool
    ) -> None:
        super().__init__(name=secrets.token_urlsafe(16), daemon=True)
        self.command, self.must_stop = command, False
        self.files: dict[str, bytes] = {}
        self.outcome: dict[str, Any] | None = None
        self._form, self._values, self._example = form, values, example
        self._progress: Progress | None = None
        self._history: list[tuple[float, float]] = []
        self._drawn: Callable[[], str] | None = None
        self._svg = ""

    def run(self) -> None:
        try:
            with tempfile.TemporaryDirectory(prefix="minmaxer-") as name:
                self.outcome = self._work(Path(name).absolute())
        except InputError as error:
            self.outcome = {"error": self._form.complaint(error)}
        except KeyboardInterrupt:
            self.outcome = {"error": {"field": "", "message": "Stopped before a build was found."}}
        except Exception as error:
            _log.exception("A job failed.")
            self.outcome = {"error": {"field": "", "message": f"minmaxer has a fault: {error!r}"}}

    def state(self) -> dict[str, Any]:
        if self.outcome is not None:
            return {"done": True, **self.outcome}
        progress = self._progress
        if progress is None or not progress.phase.is_counted:
            return {"status": _STATUS[progress.phase if progress else None]}
        if progress.picture is not self._drawn and progress.picture:
            self._drawn, self._svg = progress.picture, progress.picture()
        left = progress.seconds_left
        told = [] if progress.best is None else [f"Best so far: {figure(progress.best)}"]
        told.append(f"{figure(progress.evaluations, 3)} tried")
        if left is not None:
            told.append(f"{left:.0f} s left")
        return {
            "status": "Stopping..." if self.must_stop else " \u00b7 ".join(told),
            "share": None if left is None else progress.seconds / (progress.seconds + left + 1e-9),
            "picture": self._svg,
            "curve": progress_chart(self._history, progress.seconds) if self._history else "",
        }

    def _work(self, folder: Path) -> dict[str, Any]:
        form, report = self._form, folder / "report.html"
        own = [form.page.folder().absolute()] if form.page.folder else []
        readable_folders.set((folder, PACKAGE, *own))
        inputs, options = form.arguments(self.command, self._values, self._example, folder)
        exports = [folder / f"{form.spec.name}{ending}" for ending in form.page.exports]
        run = run_optimize if self.command == "optimize" else run_score
        while True:
            try:
                outputs = {"html": report, "export": exports} if exports else {"html": report}
                done = run(form.spec.name, inputs, options | outputs, self._note)
                break
            except InputError as error:  # a format that this input cannot have is left out
                if error.option != "export":
                    raise
                exports.remove(Path(error.file or ""))
        done.write_files(form)
        result = done.result
        self.files = {path.name: path.read_bytes() for path in (report, *exports)}
        self.files["result.json"] = result.to_json().encode()
        return {"files": list(self.files), "knobs": list(map(asdict, form.page.knobs(result)))}

    def _note(self, progress: Progress) -> None:
        self._progress = progress
        if progress.best is not None and (
            not self._history or progress.best > self._history[-1][1]
        ):
            self._history.append((progress.seconds, progress.best))
        if self.must_stop and progress.phase is not Phase.COMPILING:
            raise KeyboardInterrupt


class Jobs:
    """The jobs that are running, and the last few that have ended."""

    def __init__(self) -> None:
        self.by_id: dict[str, Job] = {}

    def start(self, job: Job) -> bool:
        """False if too many are running."""
        running = [each for each in self.by_id.values() if each.outcome is None]
        if sum(each.command == job.command for each in running) >= MOST_RUNNING[job.command]:
            return False
        for old in [each for each in self.by_id.values() if each not in running][:-_MOST_KEPT]:
            del self.by_id[old.name]
        self.by_id[job.name] = job
        job.start()
        return True
