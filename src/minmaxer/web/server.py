"""`minmaxer serve`: the page, on loopback only."""

import socket
import threading
import webbrowser

import uvicorn

from minmaxer.files.errors import InputError
from minmaxer.files.messages import say
from minmaxer.web.app import build_app
from minmaxer.web.guard import Guard
from minmaxer.web.jobs import Jobs

_USUAL_PORT = 8377


def serve(port: int | None, browser: bool) -> None:
    listener, jobs = _listen(port), Jobs()
    port = int(listener.getsockname()[1])
    address = f"http://127.0.0.1:{port}/"
    app = Guard(build_app(jobs), port)
    config = uvicorn.Config(app, log_level="critical", lifespan="off", timeout_graceful_shutdown=1)
    print(f"minmaxer is at {address} (Ctrl-C ends it).", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    uvicorn.Server(config).run([listener])


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", _USUAL_PORT if port is None else port))
    except OSError:
        if port is None:
            return _listen(0)
        raise InputError(
            say("port {port} is in use, or not allowed. Give another {--port}.", port=port)
        ) from None
