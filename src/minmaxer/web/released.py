"""The routes of the first release's page, which programs may have been written against.

Today's page does not use them. Their jobs are kept only in memory.
"""

import asyncio
import json
import re
import secrets
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import PlainTextResponse, Response, StreamingResponse
from pydantic import BaseModel

from minmaxer.api.commands import Finished
from minmaxer.files.disk import Sandbox
from minmaxer.files.errors import InputError, folded
from minmaxer.files.text import decode, read_text
from minmaxer.games import GAMES
from minmaxer.games.spec import GameSpec, deferred
from minmaxer.options.kinds import Form, Repeated
from minmaxer.options.structs import inputs_of
from minmaxer.report.chart import chart_picture, progress_chart
from minmaxer.report.page import page
from minmaxer.run.result import Result
from minmaxer.web.jobs import COMMANDS, STOPPED, Job, Jobs, TooManyJobsError, fault
from minmaxer.web.routes import attachment
from minmaxer.web.screens import screen_of

# No path or address is taken from a request. Any other option that names a file has its text.
_NEVER_TAKEN = ("example", "cluster", "data", "suffix", "layout")
_AS_TEXT = {
    "dandelifeon": deferred("dandelifeon.formats.boards.schematic_as_text"),
    "maze": deferred("maze.formats.binary_as_text"),
}
_CARD_FIELDS = re.compile(
    "deck|enemy|(your_|enemy_)?effect|(enemy_)?(forts|dominion)|hand|vip|allow|deny|lock|also_owned"
)
_MOST_KEPT, _MOST_NAMES, _LOOK_SECONDS, _LOOKS_TO_A_STATE = 40, 12, 0.05, 8


class JobRequest(BaseModel):
    """Starts a score or a search. `values` has each option as text."""

    command: Literal["score", "optimize"]
    values: dict[str, str]
    example: bool = False


@dataclass
class _Kept:
    """A job, and what it has given."""

    job: Job
    outcome: dict[str, Any] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)


def released_routes(jobs: Jobs) -> APIRouter:
    router, kept = APIRouter(), dict[str, _Kept]()

    def kept_as(name: str) -> _Kept:
        if name not in kept:
            raise HTTPException(404, "That search is no longer kept.")
        return kept[name]

    @router.post("/text")
    async def text(request: Request, game: str = "") -> Response:
        def text_of(content: bytes) -> str:
            convert = _AS_TEXT.get(_spec(game).name) if game else None
            return (convert and convert(content)) or decode("", content).content

        try:
            return PlainTextResponse(await asyncio.to_thread(text_of, await request.body()))
        except InputError as error:
            return PlainTextResponse(error.cause, 400)

    @router.get("/{game}/names")
    def names(game: str, field: str, typed: str, example: bool = False) -> list[str]:
        spec, wanted = _spec(game), folded(typed)
        if game != "tyrant" or not _CARD_FIELDS.fullmatch(field):
            return []
        try:
            names_for = deferred("tyrant.suggestions.names_for")
            known = names_for(field, spec.example_options if example else {})
        except InputError:
            return []
        found = [name for name in dict.fromkeys(known) if wanted in folded(name)]
        return sorted(found, key=lambda name: not folded(name).startswith(wanted))[:_MOST_NAMES]

    @router.post("/{game}/jobs")
    async def start(game: str, request: JobRequest) -> Response:
        spec, name = _spec(game), secrets.token_urlsafe(16)
        try:
            job = jobs.reserve(game, request.command)
        except TooManyJobsError as error:
            return PlainTextResponse(str(error), 429)
        for old in [x for x, each in kept.items() if each.job.ended.is_set()][:-_MOST_KEPT]:
            del kept[old]
        kept[name] = new = _Kept(job)
        jobs.start(job, lambda: _work(spec, request, new))
        return PlainTextResponse(name)

    @router.get("/jobs/{name}/events")
    async def events(name: str) -> Response:
        return StreamingResponse(_states(kept_as(name)), media_type="text/event-stream")

    @router.post("/jobs/{name}/stop")
    async def stop(name: str) -> None:
        kept_as(name).job.must_stop = True

    @router.get("/jobs/{name}/files/{file}")
    async def download(name: str, file: str) -> Response:
        return attachment(file, kept_as(name).files.get(file))

    return router


def _spec(game: str) -> GameSpec:
    if game not in GAMES:
        raise HTTPException(404)
    return GAMES[game]


def _work(spec: GameSpec, request: JobRequest, kept: _Kept) -> None:
    screen = screen_of(spec.name)
    try:
        inputs, options, sandbox = _arguments(spec, request)
        kept.job.wait_for_code()
        with sandbox.in_use():
            finished = COMMANDS[request.command](spec.name, inputs, options, kept.job.note)
        kept.files = {"report.html": page(finished.report(), screen).encode()}
        kept.files |= {spec.name + ending: content for ending, content in _exports(finished)}
        kept.files["result.json"] = finished.result.to_json().encode()
        kept.outcome = {"files": list(kept.files), "knobs": list(_knobs(finished.result))}
    except InputError as error:
        if error.file == error.option:
            error.file = None
        problem = screen.problem(error)
        kept.outcome = {"error": {"field": problem.field, "message": problem.message}}
    except KeyboardInterrupt:
        kept.outcome = {"error": {"field": "", "message": STOPPED}}
    except Exception as error:
        kept.outcome = {"error": {"field": "", "message": fault(error)}}


def _arguments(spec: GameSpec, request: JobRequest) -> tuple[list[Any], dict[str, Any], Sandbox]:
    given: dict[str, Any] = dict(spec.example_options) if request.example else {}
    examples = dict(zip(inputs_of(spec.score_options), spec.example, strict=True))
    options, files = spec.options_of(request.command), {}
    for name, option in options.items():
        text = request.values.get(name, "")
        if name in _NEVER_TAKEN or name.startswith("checkpoint") or option.kind.is_output:
            continue
        if not text.strip():
            if option.is_required:
                raise InputError("this is needed. Or try the example.", option=name)
        elif option.kind.is_path:
            is_spare = request.example and option.is_input and not option.is_required
            if not (is_spare and text == read_text(examples[name]).content):  # as with --example
                given[name] = Path(name)
                files[Path(name)] = text.encode(errors="replace")
        elif isinstance(option.kind, Repeated):
            given[name] = [part.strip() for part in re.split("[;,]", text) if part.strip()]
        else:
            given[name] = True if option.kind.form is Form.SWITCH else text.strip()
    inputs = [given.pop(x) for x, option in options.items() if option.is_input and x in given]
    cards = deferred("tyrant.formats.folder.default_folder")
    return inputs, given, Sandbox(files, (cards().absolute(),) if spec.name == "tyrant" else ())


def _exports(finished: Finished[Result]) -> Iterator[tuple[str, bytes]]:
    result, endings = finished.result, []
    if result.game == "dandelifeon":
        version = deferred("dandelifeon.formats.versions.version_from")(result.details["minecraft"])
        endings = deferred("dandelifeon.formats.exports.endings_for")(version)
    elif result.game == "maze" or "export" in result.solution:
        endings = [".txt"]
    for ending in endings:
        assert finished.export
        yield ending, finished.export(ending)


def _knobs(result: Result) -> Iterator[dict[str, Any]]:
    """The numbers of a Q-UP build that can be changed."""
    if result.game != "qup":
        return
    solution, choices = result.solution, result.details["choices"]
    for name in choices["movable"]:
        cell = solution["layout"].get(name)
        yield {"field": "place", "name": name, "values": [cell], "most": [choices["cells"] - 1]}
    for name, steps in choices["tracks"].items():
        levels = solution["upgrades"].get(name, [0] * len(steps))
        yield {"field": "upgrade", "name": name, "values": levels, "most": steps}


def _state(job: Job) -> dict[str, Any]:
    progress, state = job.progress, dict[str, Any](status=job.told())
    if progress and progress.phase.is_counted:
        chart = progress_chart(list(job.history), progress.seconds)
        curve = chart_picture("", chart).svg if job.history else ""
        state |= {"share": job.share(), "picture": job.picture(), "curve": curve}
    return state


async def _states(kept: _Kept) -> AsyncIterator[str]:
    while not kept.job.ended.is_set():
        yield f"data: {json.dumps(await asyncio.to_thread(_state, kept.job))}\n\n"
        for _ in range(_LOOKS_TO_A_STATE):
            if not kept.job.ended.is_set():
                await asyncio.sleep(_LOOK_SECONDS)
    yield f"data: {json.dumps({'done': True, **kept.outcome})}\n\n"
