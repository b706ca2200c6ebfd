"""`minmaxer serve`: the page, on loopback only."""

import logging
import socket
import threading
import webbrowser
from contextlib import ExitStack
from functools import partial

import uvicorn

from minmaxer.files.disk import data_folder
from minmaxer.files.errors import InputError
from minmaxer.files.messages import say
from minmaxer.run.interrupts import ENDINGS, handling_interrupt
from minmaxer.web.app import build_app
from minmaxer.web.compiling import LIVE, LIVE_GAMES, Compiler
from minmaxer.web.guard import Guard
from minmaxer.web.history import open_history
from minmaxer.web.jobs import Jobs
from minmaxer.web.runs import Runs
from minmaxer.web.screens import OWN_GAMES

_USUAL_PORT = 8377


class _Server(uvicorn.Server):
    """Gives the searches a moment to save before it ends."""

    def __init__(self, config: uvicorn.Config, runs: Runs) -> None:
        super().__init__(config)
        self._runs = runs

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._runs.pause_all()
        await super().shutdown(sockets)


def serve(port: int | None, browser: bool) -> None:
    listener, history = _listen(port), open_history(data_folder())
    live = [f"{name} {LIVE}" for name in LIVE_GAMES]
    compiler = Compiler([*(each.name for each in OWN_GAMES), *live])
    jobs = Jobs(compiler)
    runs = Runs(history, jobs)
    port = int(listener.getsockname()[1])
    address = f"http://127.0.0.1:{port}/"
    app = Guard(build_app(history, jobs, runs), port)
    config = uvicorn.Config(
        app, log_level="critical", lifespan="off", ws="none", timeout_graceful_shutdown=1
    )
    logging.getLogger("minmaxer").setLevel(logging.ERROR)  # the page shows the warnings
    runs.sweep()
    runs.take_over()
    compiler.start()
    print(f"minmaxer is at {address} (Ctrl-C ends it).", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server = _Server(config, runs)
    with ExitStack() as handlers:
        for number in ENDINGS:  # Uvicorn itself does not notice that its terminal is closed
            end = partial(server.handle_exit, number, None)
            handlers.enter_context(handling_interrupt(end, number))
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
