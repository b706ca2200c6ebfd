"""The routes. They are private: scripts should use the command line or the Python API."""

import asyncio
import json
from collections.abc import AsyncIterator
from dataclasses import asdict
from pathlib import Path
from typing import Literal

import jinja2
from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import (
    FileResponse,
    HTMLResponse,
    PlainTextResponse,
    Response,
    StreamingResponse,
)
from pydantic import BaseModel

from minmaxer.files.errors import InputError, folded
from minmaxer.files.text import decode
from minmaxer.games import GAMES
from minmaxer.web.forms import GameForm
from minmaxer.web.jobs import MOST_RUNNING, Job, Jobs

_HERE = Path(__file__).parent
_STATIC = {path.name: path for path in (_HERE / "static").iterdir()}
_STATIC |= {x: _HERE.parent / "report" / "templates" / x for x in ("report.css", "report.js")}
_TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows' registry may say otherwise
_FORMS = {name: GameForm(spec) for name, spec in GAMES.items() if spec.page}
_MOST_NAMES, _LOOK_SECONDS, _LOOKS_TO_A_STATE = 12, 0.05, 8


class JobRequest(BaseModel):
    """What the page sends to start a score or a search."""

    command: Literal["score", "optimize"]
    values: dict[str, str]
    example: bool = False


def build_app(jobs: Jobs) -> FastAPI:
    app = FastAPI(docs_url=None, redoc_url=None, openapi_url=None)
    loader = jinja2.PackageLoader("minmaxer.web")
    templates = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True)

    def job_of(name: str) -> Job:
        if name not in jobs.by_id:
            raise HTTPException(404, "That search is no longer kept.")
        return jobs.by_id[name]

    @app.get("/", response_class=HTMLResponse)
    async def home() -> str:
        return templates.get_template("home.html").render(forms=_FORMS)

    @app.get("/static/{name}")
    async def static(name: str) -> Response:
        if name not in _STATIC:
            raise HTTPException(404)
        return FileResponse(_STATIC[name], media_type=_TYPES[_STATIC[name].suffix])

    @app.post("/text")
    async def text(request: Request, game: str = "") -> Response:
        """A dropped file goes through the same reader as any other."""
        try:
            return PlainTextResponse(await asyncio.to_thread(_text_of, game, await request.body()))
        except InputError as error:
            return PlainTextResponse(error.cause, 400)

    @app.get("/{game}", response_class=HTMLResponse)
    def game_page(game: str) -> str:
        form = _form(game)
        canvases = {name: asdict(each) for name, each in form.page.canvases.items()}
        for canvas in canvases.values():
            canvas["brushes"] = [[sign, *look] for sign, look in canvas["brushes"].items()]
        script = {"game": game, "example": form.example(), "canvases": canvases}
        script |= {"picks": form.page.picks, "drops": form.page.drops}
        return templates.get_template("game.html").render(forms=_FORMS, form=form, script=script)

    @app.get("/{game}/names")
    def names(game: str, field: str, typed: str, example: bool = False) -> list[str]:
        form, wanted = _form(game), folded(typed)
        if form.page.names is None or field not in form.page.completed:
            return []
        try:
            known = form.page.names(field, form.spec.example_options if example else {})
        except InputError:  # it is told when the player starts
            return []
        found = [name for name in dict.fromkeys(known) if wanted in folded(name)]
        return sorted(found, key=lambda name: not folded(name).startswith(wanted))[:_MOST_NAMES]

    @app.post("/{game}/jobs")
    async def start(game: str, request: JobRequest) -> Response:
        job = Job(_form(game), request.command, request.values, request.example)
        if jobs.start(job):
            return PlainTextResponse(job.name)
        return PlainTextResponse(
            f"{MOST_RUNNING[request.command]} are running already. Stop one first.", 429
        )

    @app.get("/jobs/{name}/events")
    async def events(name: str) -> Response:
        return StreamingResponse(_states(job_of(name)), media_type="text/event-stream")

    @app.post("/jobs/{name}/stop")
    async def stop(name: str) -> None:
        job_of(name).must_stop = True

    @app.get("/jobs/{name}/files/{file}")
    async def download(name: str, file: str) -> Response:
        if file not in job_of(name).files:
            raise HTTPException(404)
        headers = {"Content-Disposition": f'attachment; filename="{file}"'}
        return Response(job_of(name).files[file], 200, headers, "application/octet-stream")

    return app


def _form(game: str) -> GameForm:
    if game not in _FORMS:
        raise HTTPException(404)
    return _FORMS[game]


def _text_of(game: str, content: bytes) -> str:
    converted = _form(game).page.as_text(content) if game else None
    return converted or decode("", content).content


async def _states(job: Job) -> AsyncIterator[str]:
    while True:
        state = await asyncio.to_thread(job.state)
        yield f"data: {json.dumps(state)}\n\n"
        if "done" in state:
            return
        for _ in range(_LOOKS_TO_A_STATE):
            if job.outcome is None:
                await asyncio.sleep(_LOOK_SECONDS)
