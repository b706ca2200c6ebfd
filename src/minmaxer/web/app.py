"""The page's addresses, and what becomes of a request that fails."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

import msgspec
from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import FileResponse, Response

from minmaxer.files.errors import InputError
from minmaxer.web.history import History
from minmaxer.web.jobs import Jobs, TooManyJobsError, fault
from minmaxer.web.released import released_routes
from minmaxer.web.routes import REFUSED, history_routes, reply, screen_routes
from minmaxer.web.runs import Runs
from minmaxer.web.screens import all_games
from minmaxer.web.views import Problem

_FOLDER = Path(__file__).parent / "static"
# Windows' registry may say otherwise.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATIC = {x.relative_to(_FOLDER).as_posix(): x for x in _FOLDER.rglob("*") if x.suffix in _TYPES}
_STATIC["scatter.css"] = _FOLDER.parent.parent / "report" / "templates" / "scatter.css"


def build_app(history: History, jobs: Jobs, runs: Runs, end: Callable[[], None]) -> FastAPI:
    """`end` has the server shut down."""
    app = FastAPI(docs_url=None, redoc_url=None, openapi_url=None)
    shell = (_FOLDER / "index.html").read_bytes()  # the scripts fill it in, by its address

    @app.get("/")
    async def home() -> Response:
        return Response(shell, media_type="text/html")

    @app.get("/{game}")
    def screen(game: str) -> Response:
        if game not in all_games():
            return Response(shell, 404, media_type="text/html")
        jobs.compiler.prefer(game)
        return Response(shell, media_type="text/html")

    @app.get("/static/{name}")
    async def static(name: str) -> Response:
        if name not in _STATIC:
            raise HTTPException(404)
        return FileResponse(_STATIC[name], media_type=_TYPES[_STATIC[name].suffix])

    @app.get("/static/{folder}/{name}")
    async def static_in_folder(folder: str, name: str) -> Response:
        return await static(f"{folder}/{name}")

    @app.get("/runs/{run}")
    async def run_page(run: str) -> Response:
        return Response(shell, media_type="text/html")

    @app.post("/api/quit")
    async def quit_server() -> Response:
        end()
        return reply(None)

    app.include_router(history_routes(history, jobs, runs))
    app.include_router(screen_routes(history, jobs, runs))
    app.include_router(released_routes(jobs))
    for kind in (InputError, TooManyJobsError, msgspec.DecodeError, sqlite3.Error, Exception):
        app.add_exception_handler(kind, _refusal)
    return app


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, InputError | TooManyJobsError):
        return reply(Problem("", str(error)), REFUSED)
    if isinstance(error, msgspec.DecodeError):
        return reply(Problem("", f"The page sent what cannot be read: {error}."), REFUSED)
    if isinstance(error, sqlite3.Error):
        return reply(Problem("", f"Your work cannot be kept: {error}."), 500)
    return reply(Problem("", fault(error)), 500)
