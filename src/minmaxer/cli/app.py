"""The commands, made from each game's description of itself."""

from collections.abc import Sequence
from contextlib import suppress
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer

from minmaxer import __version__
from minmaxer.cli.options import JSON, parameter_help, parameters_for
from minmaxer.files.install import typed_command
from minmaxer.files.output import ReaderGoneError, printing
from minmaxer.games import GAMES
from minmaxer.games.spec import GameSpec, Tool
from minmaxer.options.structs import declared, read_options
from minmaxer.plugins.finding import added_games, spec_of
from minmaxer.run.options import ResumeOptions

_STYLE: dict[str, Any] = {
    "no_args_is_help": True,
    "add_completion": False,
    "rich_markup_mode": None,  # Rich's help takes twice as long to appear
    "pretty_exceptions_enable": False,
    "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 100},
}


def build_app(words: Sequence[str]) -> typer.Typer:
    """Only a game that is among the words gets its commands, as all of them take a while."""
    app = typer.Typer(**_STYLE)
    example = f"{typed_command()} cogs optimize --example"
    app.callback(help=f"Finds the best build in a game.\n\n\b\nTry: {example}")(_root)
    app.command("serve")(_serve)
    app.command("resume", help="Go on with a stopped search.")(_resume_command())
    first = next(iter(words), "")
    for spec in [GAMES[first]] if first in GAMES else GAMES.values():
        game = typer.Typer(help=spec.summary, **_STYLE)
        if spec.name in words:
            _add_commands(game, spec)
        app.add_typer(game, name=spec.name)
    for name, entry in ({} if first in (*GAMES, "serve", "resume") else added_games()).items():
        told = entry.dist and entry.dist.metadata.json.get("summary")
        game = typer.Typer(help=str(told or "A game from another package."), **_STYLE)
        if name == first:
            _add_commands(game, spec_of(name))
        app.add_typer(game, name=name)
    return app


def _add_commands(game: typer.Typer, spec: GameSpec) -> None:
    epilog = parameter_help(spec.defaults)
    game.command("score", help="Show what a build is worth, and why.")(_command(spec, "score"))
    game.command("optimize", help="Find a better build.", epilog=epilog)(_command(spec, "optimize"))
    game.command("compare", help="Race the algorithms on this input.", epilog=epilog)(
        _command(spec, "compare")
    )
    if spec.advice:
        game.command("advise", help=spec.advice.help)(_command(spec, "advise"))
    for question in spec.questions:
        game.command(question.name, help=question.help)(_command(spec, question.name))
    for tool in spec.tools:
        game.command(tool.name, help=tool.help)(_tool_command(tool))


def _show_version(asked: bool) -> None:
    if asked:
        print(f"minmaxer {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Takes the options that come before any command."""


def _serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Default: 8377, or any that is free.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
) -> None:
    """The same in a browser, on this computer only."""
    from minmaxer.web.server import serve  # too slow to import for --help

    serve(port, browser)


def _command(spec: GameSpec, name: str) -> Any:
    options = spec.options_of(name)

    def command(json: bool, **given: Any) -> None:
        from minmaxer.cli.running import run  # too slow to import for --help

        typed = {each: given.pop(each) for each in options if options[each].is_input}
        # A blank one after an optional one stays, or that would take its place.
        may_shift = len(typed) > 1 and not options[next(iter(typed))].is_required
        inputs = [each for each in typed.values() if each or (may_shift and each == "")]
        is_repeated = inputs and isinstance(inputs[0], list)
        runs = [[each] for each in inputs[0]] if is_repeated else [inputs]
        raise typer.Exit(run(spec.name, name, runs, given, json))

    values = {**spec.defaults.help_values(), "advice_time": spec.advice and spec.advice.seconds}
    return _taking(command, parameters_for(options | JSON, **values))


def _resume_command() -> Any:
    def command(json: bool, **given: Any) -> None:
        from minmaxer.cli.running import resume  # too slow to import for --help

        raise typer.Exit(resume(given, json))

    return _taking(command, parameters_for(declared(ResumeOptions) | JSON))


def _tool_command(tool: Tool) -> Any:
    def command(**given: Any) -> None:
        told = tool.run(read_options(tool.options, given))
        with suppress(ReaderGoneError), printing():
            print(told)

    return _taking(command, parameters_for(declared(tool.options)))


def _taking(command: Any, parameters: list[Parameter]) -> Any:
    command.__signature__ = Signature(parameters)
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command
