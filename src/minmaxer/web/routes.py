"""What the page's scripts ask of the server. These routes are private, and may change."""

from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar

import msgspec
from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import Response

from minmaxer.files.errors import InputError, choose
from minmaxer.files.messages import worded
from minmaxer.games.qup.formats.templates import template_text
from minmaxer.games.qup.model import CLASSES
from minmaxer.web.compiling import LIVE
from minmaxer.web.drafts import Command, Draft, FileRef, Marks, Settings
from minmaxer.web.history import History
from minmaxer.web.jobs import Jobs
from minmaxer.web.runs import Runs
from minmaxer.web.screens import all_games, screen_of
from minmaxer.web.screens.base import AnyScreen, Context, file_name
from minmaxer.web.views import Loaded, Opened, Problem, Pulse, Run, Site

REFUSED = 422

_T = TypeVar("_T")


class Loading(msgspec.Struct):
    """A request to read files into a draft."""

    draft: Draft
    target: str
    files: list[FileRef]
    options: Settings = {}  # for this load alone, such as the signs of a file


def reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def attachment(name: str, content: bytes | None) -> Response:
    if content is None:
        raise HTTPException(404, "That file is not kept.")
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, 200, headers, "application/octet-stream")


def _body_as(kind: type[_T]) -> Callable[[Request], Awaitable[_T]]:
    async def read(request: Request) -> _T:
        return msgspec.json.decode(await request.body(), type=kind)

    return read


async def _bytes(request: Request) -> bytes:
    return await request.body()


def _screen(game: str) -> AnyScreen:
    if game not in all_games():
        raise HTTPException(404, "That game is not installed.")
    return screen_of(game)


_Screen = Annotated[AnyScreen, Depends(_screen)]
_Draft = Annotated[Draft, Depends(_body_as(Draft))]


def screen_routes(history: History, jobs: Jobs, runs: Runs) -> APIRouter:
    """With `example`, each is about the example's own draft, and never the player's."""
    router, compiler = APIRouter(prefix="/api/games/{game}"), jobs.compiler

    def drafts_of(screen: AnyScreen, example: bool) -> tuple[list[Draft], int]:
        drafts, revision = history.drafts(screen.name, example)
        first = screen.new_draft(Context(history, example))
        if example and not drafts:  # or its file would be dropped along with a run
            revision = history.save_draft(screen.name, example, first)
        typed = list(map(screen.typed, drafts))
        return typed if typed[:1] == [first] else [first, *typed], revision

    @router.get("/screen")
    def opened(screen: _Screen, example: bool = False) -> Response:
        drafts, revision = drafts_of(screen, example)
        controls = list(screen.controls), screen.search_controls, screen.comparison_controls
        has_example = bool(screen.spec.example)
        return reply(Opened(*controls, screen.methods, has_example, drafts[0], drafts, revision))

    @router.post("/draft")
    def save(screen: _Screen, draft: _Draft, example: bool = False, replacing: int = 0) -> Response:
        return reply(history.save_draft(screen.name, example, screen.typed(draft), replacing))

    @router.post("/preview")
    def preview(screen: _Screen, draft: _Draft, example: bool = False) -> Response:
        context = Context(history, example, compiler.is_ready(screen.name))
        return reply(screen.preview(screen.typed(draft), context))

    @router.post("/live")
    def live(screen: _Screen, draft: _Draft, example: bool = False) -> Response:
        code = f"{screen.name} {LIVE}"
        if not compiler.is_ready(code):
            compiler.prefer(code)
        context = Context(history, example, compiler.is_ready(code))
        try:
            with compiler.making_way_for(code):
                return reply(screen.live(screen.typed(draft), context))
        except InputError as error:
            return reply(screen.problem(error), REFUSED)

    @router.post("/load")
    def load(
        screen: _Screen,
        asked: Annotated[Loading, Depends(_body_as(Loading))],
        example: bool = False,
    ) -> Response:
        given, context = screen.typed(asked.draft).input, Context(history, example)
        given.settings = given.settings | asked.options
        try:
            loaded, notes = screen.load(given, asked.target, asked.files, context)
        except InputError as error:
            return reply(screen.problem(error), REFUSED)
        loaded.settings = {x: y for x, y in loaded.settings.items() if x not in asked.options}
        return reply(Loaded(loaded, [worded(note, screen) for note in notes]))

    @router.get("/suggestions")
    def suggest(screen: _Screen, field: str, typed: str, example: bool = False) -> Response:
        try:
            return reply(screen.suggestions(field, typed, Context(history, example)))
        except InputError:  # the preview tells what is wrong
            return reply([])

    @router.post("/runs")
    def start(screen: _Screen, draft: _Draft, command: Command, example: bool = False) -> Response:
        try:
            return reply(runs.start(screen, command, screen.typed(draft), example))
        except InputError as error:
            return reply(screen.problem(error), REFUSED)

    @router.post("/restore")
    def restore(screen: _Screen, run: str) -> Response:
        found = history.run(run)
        if found is None or found.entry.game != screen.name:
            return reply(Problem("", "That run has been deleted."), REFUSED)
        example, draft = found.entry.is_example, screen.typed(found.record.draft)
        present = drafts_of(screen, example)[0][-1]
        draft.input, draft.live = screen.restored(present.input, draft.input), present.live
        return reply(history.save_draft(screen.name, example, draft))

    return router


def history_routes(history: History, jobs: Jobs, runs: Runs) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.get("/site")
    def site() -> Response:
        return reply(Site(list(all_games().values()), history.warning))

    @router.get("/pulse")
    def pulse(
        game: str = "", example: bool = False, most: int = 10, watched: str = "", shown: str = ""
    ) -> Response:
        running = runs.running(watched)
        entries = history.entries(game, example, max(0, min(most, 10**6)))
        revision = history.revision(game, example)
        marks = history.marks(shown.split(",")[:100])
        return reply(Pulse(revision, jobs.compiler.is_ready(game), entries, running, marks))

    @router.post("/files")
    def upload(name: str, content: Annotated[bytes, Depends(_bytes)]) -> Response:
        return reply(history.add_file(file_name(name), content))

    @router.post("/forget")
    def forget(game: str = "") -> Response:
        runs.delete_all(game)
        return reply(None)

    @router.get("/runs/{run}")
    def whole_run(run: str) -> Response:
        found: Run | None = history.run(run)
        if found and found.entry.game in all_games():
            found.record.draft = screen_of(found.entry.game).typed(found.record.draft)
        return reply(found)

    @router.get("/runs/{run}/files/{name}")
    def download(run: str, name: str) -> Response:
        return attachment(name, history.download(run, name))

    @router.post("/runs/{run}/marks")
    def mark(run: str, marks: Annotated[Marks, Depends(_body_as(Marks))]) -> Response:
        history.set_marks(run, marks)
        return reply(None)

    @router.post("/runs/{run}/stop")
    def stop(run: str) -> Response:
        runs.stop(run)
        return reply(None)

    @router.post("/runs/{run}/delete")
    def delete(run: str) -> Response:
        runs.delete(run)
        return reply(None)

    @router.get("/qup-templates/{name}")
    def template(name: str) -> Response:
        name = choose("class", name, CLASSES)
        return attachment(f"{name}.toml", template_text(name).encode())

    return router
