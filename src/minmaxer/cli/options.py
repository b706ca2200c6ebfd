"""The options, as Typer reads them. Values stay text: the API checks them, in its own words."""

from inspect import Parameter
from typing import Annotated, Any

import typer

from minmaxer.games.spec import CLUSTER, LONG_RUN_OPTIONS, Form, GameSpec, Option, search_options
from minmaxer.run.options import Defaults
from minmaxer.search.catalog import settings_for, shown


def of_game(spec: GameSpec, command: str) -> list[Parameter]:
    example = _switch("example", "Use the made-up input that ships with the game.")
    inputs = [argument_for(each, command == "score") for each in spec.inputs]
    return [*inputs, example, *map(parameter_for, spec.options_of(command))]


def of_search(defaults: Defaults) -> list[Parameter]:
    return list(map(parameter_for, (*search_options(defaults), *LONG_RUN_OPTIONS)))


def of_resume() -> list[Parameter]:
    file = typer.Argument(metavar="CHECKPOINT", help="The file that --checkpoint wrote.")
    own = (
        Option("time", "SECONDS", "Search for this much longer. Default: what is left."),
        Option("evaluations", "N", "Score this many more. Default: what is left."),
        Option("threads", "N", "Default: as before."),
        Option("checkpoint", "FILE", "Save to this file from now on. Default: the same."),
        Option("checkpoint_every", "SECONDS", "Default: as before."),
        CLUSTER,
        Option("export", "FILE", "Write the game's export, as for optimize.", Form.LIST),
    )
    return [_parameter("source", str, file, Parameter.empty), *map(parameter_for, own)]


def of_comparison(spec: GameSpec, defaults: Defaults) -> list[Parameter]:
    own = (
        Option(
            "algorithm", "NAMES", "Those to race. Default: all, or with --vary, auto.", Form.LIST
        ),
        Option(
            "vary", "NAME=A,B,...", "Try each of these values. Repeat it for a grid.", Form.LIST
        ),
        Option("seeds", "N", "Runs of each. Default: 5."),
        Option("time", "SECONDS", f"For each run. Default: {defaults.time / 10:g}."),
        Option("target", "SCORE", "The score to time them to. Default: the best median."),
        Option("seed", "N", "That of the first run. Default: 1."),
        Option("csv", "FILE", "Also write the table for a spreadsheet."),
    )
    left_out = {"export", "exhaustive", "box", "checkpoint", "checkpoint_every"}
    left_out |= {option.name for option in own}
    shared = [x for x in of_game(spec, "optimize") + of_search(defaults) if x.name not in left_out]
    return [*shared, *map(parameter_for, own)]


def of_output() -> list[Parameter]:
    return [
        _switch("json", "Print the result as JSON, and nothing else."),
        parameter_for(
            Option("html", "FILE", "Also write a report with pictures, which works offline.")
        ),
    ]


def parameter_help(defaults: Defaults) -> str:
    paragraphs = ["Parameters for --set, with their defaults, which need no tuning:"]
    methods = {name: defaults.method(name) for name in defaults.algorithms}
    if defaults.classic.variant:
        methods["--classic"] = defaults.classic
    for algorithm, method in methods.items():
        values = settings_for(method.algorithm, method.settings, parameters=method.parameters)
        lines = [
            f"  {f'{each.name}={shown(values[each.name])}':<26}{each.help}"
            for each in method.parameters or defaults.algorithms[algorithm]
        ]
        paragraphs.append("\n".join(["\b", f"{algorithm}:", *lines]))  # \b keeps the line breaks
    return "\n\n".join(paragraphs)


def argument_for(option: Option, may_repeat: bool = False) -> Parameter:
    repeats = may_repeat and option.form is Form.LIST
    described = typer.Argument(metavar=option.metavar + "..." * repeats, help=option.help)
    return _parameter(option.name, list[str] | None if repeats else str | None, described)


def parameter_for(option: Option) -> Parameter:
    if option.form is Form.SWITCH:
        return _switch(option.name, option.help)
    kind = str | None if option.form is Form.VALUE else list[str] | None
    described = typer.Option(_flag(option.name), metavar=option.metavar, help=option.help)
    return _parameter(option.name, kind, described)


def _switch(name: str, description: str) -> Parameter:
    return _parameter(name, bool, typer.Option(_flag(name), help=description), default=False)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _parameter(name: str, kind: Any, described: Any, default: object = None) -> Parameter:
    annotation = Annotated[kind, described]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
