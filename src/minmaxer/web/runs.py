"""A run from its start to its place in the history, across any restart of the server."""

import secrets
import sqlite3
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout
from msgspec.structs import replace

from minmaxer.api.commands import Finished
from minmaxer.api.resuming import run_resume
from minmaxer.files.errors import InputError
from minmaxer.files.output import remove_drafts
from minmaxer.report.chart import progress_chart
from minmaxer.report.page import page
from minmaxer.run.checkpoints.archive import read_checkpoint
from minmaxer.web.blocks import chart_block
from minmaxer.web.drafts import Command, Draft
from minmaxer.web.history import History
from minmaxer.web.jobs import COMMANDS, STOPPED, Job, Jobs, TooManyJobsError, fault
from minmaxer.web.screens import screen_of
from minmaxer.web.screens.base import AnyScreen, Context
from minmaxer.web.views import Problem, RunEntry, Running, RunRecord

_CHECKPOINT_SECONDS = 5
_LONG_SECONDS = 30  # a shorter search has no checkpoint, and after a restart simply begins again
_MOST_STARTS = 3
_PAUSE_SECONDS = 5  # that the server's end waits for the searches to save


@dataclass(frozen=True)
class _Active:
    """A run that this server is working on."""

    entry: RunEntry
    record: RunRecord
    job: Job
    lock: BaseFileLock | None  # tells a second server with the same history to leave it alone


class Runs:
    """Starts, watches and stops the page's runs."""

    def __init__(self, history: History, jobs: Jobs) -> None:
        self._history, self._jobs = history, jobs
        self._active: dict[str, _Active] = {}
        self._lock, self._is_closing = threading.RLock(), False
        self._folder = history.folder / "searches" if history.folder else None
        if self._folder:
            self._folder.mkdir(exist_ok=True)

    def start(self, screen: AnyScreen, command: Command, draft: Draft, is_example: bool) -> str:
        """Returns the run's id. If the very same is running, as after a double click, its id."""
        context = Context(self._history, is_example)
        screen.check(draft, command, context)
        facts = screen.facts_of(draft, command, context)
        record = RunRecord(draft, screen.basis(context), facts)
        with self._lock:
            for each in self._active.values():
                asked = (each.entry.game, each.entry.is_example, each.entry.command)
                is_same = asked == (screen.name, is_example, command) and each.record == record
                if is_same and not each.job.must_stop:
                    return each.entry.id
            subject = facts[0].value if facts else ""
            run_id, now = secrets.token_hex(6), time.time()
            entry = RunEntry(run_id, screen.name, is_example, command, now, "running", subject, "")
            self._launch(entry, record, is_new=True)
        return run_id

    def take_over(self) -> list[RunEntry]:
        """Goes on with the runs that a server left unfinished. Returns all that are unfinished."""
        with self._lock:
            unfinished = self._history.unfinished()
            for entry in unfinished:
                if entry.id not in self._active and not self._is_closing:
                    run = self._history.run(entry.id)
                    with suppress(Timeout, TooManyJobsError):
                        if run and run.entry.status == "running":
                            self._launch(entry, run.record, is_new=False)
        return unfinished

    def sweep(self) -> None:
        """Removes what a killed server left of runs that have since ended."""
        paths = list(self._folder.glob("*.starts")) if self._folder else []
        unfinished = {entry.id for entry in self._history.unfinished()}
        for path in paths:
            if path.stem not in unfinished:
                self._remove_checkpoint(path.stem)

    def running(self, watched: str) -> list[Running]:
        """The one that is `watched` comes with its curve and picture."""
        with self._lock:
            unfinished = [(entry, self._active.get(entry.id)) for entry in self.take_over()]
        found = []
        for entry, active in unfinished:
            if active is None:
                found.append(Running(entry, "Waiting its turn, or running in another minmaxer."))
                continue
            job = active.job
            found.append(running := Running(entry, job.told(), job.share()))
            if entry.id == watched and job.history and job.progress:
                seconds = max(job.progress.seconds, job.history[-1][0])
                chart = progress_chart(list(job.history), seconds)
                running.chart, running.picture = chart_block("So far", chart), job.picture()
        return found

    def stop(self, run_id: str) -> None:
        if active := self._active.get(run_id):
            active.job.must_stop = True
        elif (run := self._history.run(run_id)) and run.entry.status == "running":
            raise InputError("This search can be stopped only where it is running.")

    def delete(self, run_id: str) -> None:
        if active := self._active.get(run_id):
            active.job.must_stop = True
        self._history.delete_run(run_id)
        self.sweep()

    def delete_all(self, game: str) -> None:
        for each in list(self._active.values()):
            each.job.must_stop |= game in ("", each.entry.game)
        self._history.delete_all(game)
        self.sweep()

    def pause_all(self) -> None:
        """For the server's end. The searches save, and stay unfinished in the history."""
        with self._lock:
            self._is_closing = True
            jobs = [each.job for each in self._active.values()]
        for job in jobs:
            job.must_stop = True
        for job in jobs:
            job.ended.wait(_PAUSE_SECONDS)

    def _launch(self, entry: RunEntry, record: RunRecord, is_new: bool) -> None:
        job, lock = self._jobs.reserve(entry.game, entry.command), None
        try:
            if self._folder:
                lock = FileLock(self._folder / f"{entry.id}.lock", thread_local=False)
                lock.acquire(blocking=False)
            if is_new:
                self._history.add_run(entry, record)
        except BaseException:
            self._jobs.release(job)
            raise
        active = self._active[entry.id] = _Active(entry, record, job, lock)
        self._jobs.start(job, lambda: self._work(active))

    def _work(self, active: _Active) -> None:
        run_id = active.entry.id
        try:
            record, downloads = self._outcome(active)
            if not (self._is_closing and active.job.must_stop):
                try:
                    self._history.end_run(run_id, record, downloads)
                except sqlite3.Error as error:  # such as a full disk. It is tried again
                    fault(error)
                    time.sleep(_PAUSE_SECONDS)
                else:
                    self._remove_checkpoint(run_id)
        finally:
            with self._lock:
                del self._active[run_id]
                if active.lock:
                    active.lock.release()
                    with suppress(OSError):
                        Path(active.lock.lock_file).unlink()

    def _outcome(self, active: _Active) -> tuple[RunRecord, dict[str, bytes]]:
        entry, record, screen = active.entry, active.record, None
        try:
            screen, context = screen_of(entry.game), Context(self._history, entry.is_example)
            active.job.wait_for_code()
            self._count_start(entry.id)
            finished = self._finished(screen, active, context)
            shown = screen.shown_of(record.draft, entry.command, finished, context)
            downloads = screen.downloads_of(record.draft, entry.command, finished)
            downloads["report.html"] = page(finished.report(), screen).encode()
            downloads["result.json"] = finished.result.to_json().encode()
            return replace(record, shown=shown), downloads
        except InputError as error:
            problem = screen.problem(error) if screen else Problem("", str(error))
        except KeyboardInterrupt:
            problem = Problem("", STOPPED)
        except Exception as error:
            problem = Problem("", fault(error))
        return replace(record, problem=problem), {}

    def _finished(self, screen: AnyScreen, active: _Active, context: Context) -> Finished[Any]:
        entry, note = active.entry, active.job.note
        call = screen.call_of(active.record.draft, entry.command, context)
        path = self._checkpoint(entry.id)
        with call.sandbox(context).in_use():
            if path and _can_be_resumed(path):
                return run_resume(None, {"file": path}, note)
            options = dict(call.options)
            if (
                path
                and entry.command == "optimize"
                and screen.seconds_to_lose(call) > _LONG_SECONDS
            ):
                options |= {"checkpoint": path, "checkpoint_every": _CHECKPOINT_SECONDS}
            elif path and entry.command == "roster":
                options["checkpoint"] = path
            return COMMANDS[entry.command](screen.name, call.inputs, options, note)

    def _count_start(self, run_id: str) -> None:
        """A run that takes the server down with it must not do so at every start."""
        if path := self._checkpoint(run_id):
            tally = path.with_suffix(".starts")
            starts = tally.stat().st_size if tally.exists() else 0
            if starts and path.exists() and path.stat().st_mtime > tally.stat().st_mtime:
                starts = 0  # it has saved since
            if starts >= _MOST_STARTS:
                raise InputError(f"minmaxer ended {starts} times before this run got anywhere.")
            tally.write_bytes(bytes(starts + 1))

    def _checkpoint(self, run_id: str) -> Path | None:
        return self._folder / f"{run_id}.checkpoint" if self._folder else None

    def _remove_checkpoint(self, run_id: str) -> None:
        if path := self._checkpoint(run_id):
            remove_drafts(path)
            for each in (path, path.with_suffix(".starts")):
                with suppress(OSError):
                    each.unlink()


def _can_be_resumed(path: Path) -> bool:
    """A damaged one is removed, and its search begins again."""
    try:
        read_checkpoint(path)
    except InputError:
        path.unlink(missing_ok=True)
        return False
    return True
