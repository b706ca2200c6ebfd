"""`minmaxer serve`: the page, on loopback only."""

import logging
import socket
import threading
import webbrowser
from contextlib import closing

import uvicorn

from minmaxer.files.disk import data_folder
from minmaxer.files.errors import InputError
from minmaxer.files.messages import say
from minmaxer.jit.precompiled import has_precompiled_code
from minmaxer.run.interrupts import handling_endings
from minmaxer.web.app import build_app
from minmaxer.web.compiling import LIVE, LIVE_GAMES, Compiler
from minmaxer.web.guard import Guard
from minmaxer.web.history import open_history
from minmaxer.web.instance import Instance
from minmaxer.web.jobs import Jobs
from minmaxer.web.runs import Runs
from minmaxer.web.screens import OWN_GAMES

_USUAL_PORT = 8377
_WINDOW_TEXT = """\
minmaxer is at {address} and is opening in your browser.

Leave this window open while you use it.
To quit, press Quit on the page, or close this window. Your work is kept."""


class _Server(uvicorn.Server):
    """Gives the searches a moment to save before it ends."""

    def __init__(self, config: uvicorn.Config, runs: Runs) -> None:
        super().__init__(config)
        self._runs = runs

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._runs.pause_all()
        await super().shutdown(sockets)


def serve(port: int | None, browser: bool) -> None:
    with closing(Instance()) as instance:
        _serve(instance, port, browser, "minmaxer is at {address} (Ctrl-C ends it).")


def open_page() -> None:
    """Opens the page in the browser, and serves it unless another minmaxer already does."""
    with closing(Instance()) as instance:
        if address := instance.running_address():
            print(f"minmaxer is already running, at {address}", flush=True)
            webbrowser.open(address)
        else:
            _serve(instance, None, True, _WINDOW_TEXT)


def _serve(instance: Instance, port: int | None, browser: bool, greeting: str) -> None:
    listener = _listen(port)
    port = int(listener.getsockname()[1])
    address = f"http://127.0.0.1:{port}/"
    instance.announce(address)
    history = open_history(data_folder())
    games = [*(each.name for each in OWN_GAMES), *(f"{name} {LIVE}" for name in LIVE_GAMES)]
    compiler = Compiler([] if has_precompiled_code() else games)
    jobs = Jobs(compiler)
    runs = Runs(history, jobs)

    def end() -> None:
        server.should_exit = True

    app = Guard(build_app(history, jobs, runs, end), port)
    config = uvicorn.Config(
        app, log_level="critical", lifespan="off", ws="none", timeout_graceful_shutdown=1
    )
    server = _Server(config, runs)
    logging.getLogger("minmaxer").setLevel(logging.ERROR)  # the page shows the warnings
    runs.sweep()
    runs.take_over()
    compiler.start()
    print(greeting.format(address=address), flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    with handling_endings(end):  # Uvicorn itself does not notice that its terminal is closed
        server.run([listener])


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", _USUAL_PORT if port is None else port))
    except OSError:
        if port is None:
            return _listen(0)
        raise InputError(
            say("port {port} is in use, or not allowed. Give another {--port}.", port=port)
        ) from None
