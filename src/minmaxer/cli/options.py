"""A struct's options, as Typer takes them. Values stay text here, and the struct checks them."""

from collections.abc import Mapping
from inspect import Parameter
from typing import Annotated, Any

import typer

from minmaxer.files.messages import COMMAND_LINE
from minmaxer.options.kinds import Form, Switch
from minmaxer.options.structs import Option
from minmaxer.run.defaults import Defaults
from minmaxer.search.catalog import settings_for, shown

JSON = {"json": Option(Switch(), "Print the result as JSON, and nothing else.")}

_TYPES = {Form.VALUE: str | None, Form.SWITCH: bool, Form.REPEATED: list[str] | None}


def parameters_for(options: Mapping[str, Option], **help_values: object) -> list[Parameter]:
    parameters = []
    for name, option in options.items():
        kind, text = option.kind, str(option.described(**help_values)).strip()
        annotation: Any
        if option.is_input:
            metavar = f"{kind.metavar}..." if option.may_repeat else kind.metavar
            taken = _TYPES[Form.REPEATED if option.may_repeat else Form.VALUE]
            annotation = Annotated[taken, typer.Argument(metavar=metavar, help=text)]
        else:
            metavar = "" if kind.form is Form.SWITCH else kind.metavar
            flag = typer.Option(COMMAND_LINE.option(name), metavar=metavar or None, help=text)
            annotation = Annotated[_TYPES[kind.form], flag]
        default = False if kind.form is Form.SWITCH else None
        parameters.append(
            Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
        )
    return parameters


def parameter_help(defaults: Defaults) -> str:
    paragraphs = ["Parameters for --set, with their defaults, which need no tuning:"]
    methods = {name: defaults.method(name) for name in defaults.algorithms}
    if defaults.classic.parameters:
        methods["--classic"] = defaults.classic
    methods |= defaults.forms
    for algorithm, method in methods.items():
        values = settings_for(method.algorithm, method.settings, parameters=method.parameters)
        lines = [
            f"  {f'{each.name}={shown(values[each.name])}':<26}{each.help}"
            for each in method.parameters or defaults.algorithms[algorithm]
        ]
        paragraphs.append("\n".join(["\b", f"{algorithm}:", *lines]))  # \b keeps the line breaks
    return "\n\n".join(paragraphs)
