"""The two programs of the Windows download."""

import multiprocessing
import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from minmaxer import cli
from minmaxer.cli import tuo
from minmaxer.run.console import has_own_window, set_title


def main() -> None:
    """`minmaxer.exe`. Without any words, as on a double-click, it opens the page."""
    multiprocessing.freeze_support()
    words = sys.argv[1:]
    if words[:2] == ["-m", "minmaxer.web.compiling"]:  # there is no Python to start in its place
        sys.argv = words[1:]
        runpy.run_module(words[1], run_name="__main__")
    elif words:
        with _leaving_errors_on_screen():
            cli.main()
    else:
        with _leaving_errors_on_screen(), cli.as_whole_process():
            if has_own_window():
                set_title("minmaxer: close this window to quit")
            print("Starting minmaxer...", file=sys.stderr)
            from minmaxer.web.server import open_page  # too slow to import for --help

            open_page()


def main_of_tuo() -> None:
    """`minmaxer-tuo.exe`, under whatever name it has been given."""
    multiprocessing.freeze_support()
    status = tuo.main()
    if not sys.argv[1:]:
        _wait_for_the_reader()
    raise SystemExit(status)


@contextmanager
def _leaving_errors_on_screen() -> Iterator[None]:
    try:
        yield
    except SystemExit as ending:
        if ending.code:
            _wait_for_the_reader()
        raise
    except Exception:
        traceback.print_exc()
        _wait_for_the_reader()
        raise SystemExit(1) from None


def _wait_for_the_reader() -> None:
    """A window that a double-click opened would close before anybody could read it."""
    if all(each and each.isatty() for each in (sys.stdin, sys.stdout)) and has_own_window():
        with suppress(EOFError, KeyboardInterrupt):
            input("\nPress Enter to close this window.")
