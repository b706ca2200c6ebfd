"""A public `Game`, or its class, as a game with commands."""

import inspect
from functools import partial
from typing import Any

from minmaxer.files.errors import InputError
from minmaxer.files.fields import truth
from minmaxer.files.numbers import real_option, whole_option
from minmaxer.files.text import Source, Text, read_text
from minmaxer.games.spec import LONG_RUN_OPTIONS, Form, GameSpec, Option, Task, search_options
from minmaxer.plugins.game import Game, overrides
from minmaxer.run.options import NOISY_METHODS, Defaults, Method

_TAKEN = ("file", "example", "json", "html", "progress", "game", "vary", "seeds", "csv", "help")


def spec_for(game: Game | type[Game], name: str = "") -> GameSpec:
    kind = game if isinstance(game, type) else type(game)
    name, is_noisy = name or kind.__name__.lower(), overrides(kind, "sample")
    if is_noisy == overrides(kind, "score"):
        raise InputError(f"{kind.__name__} must have either a score or a sample method.")
    if inspect.isabstract(kind):
        raise InputError(f"{kind.__name__} must have a start and a move method.")
    auto, others = Method("race" if is_noisy else "anneal"), NOISY_METHODS * is_noisy
    defaults = Defaults(5, auto, auto, others, noisy=is_noisy, plain=not kind.compiled)

    reader = getattr(game, "read", None) if game is kind else None
    parameters = inspect.signature(reader).parameters.values() if reader else ()
    usual = {x.name: x.default for x in parameters if x.kind is x.KEYWORD_ONLY}
    shared = (*search_options(defaults), *LONG_RUN_OPTIONS)
    for option in usual.keys() & {*_TAKEN, *(each.name for each in shared)}:
        raise InputError(f"{kind.__name__}.read cannot have an option {option}: minmaxer has one.")
    takes_text = len(parameters) > len(usual)
    example = (Text("the example", kind.example),) if takes_text and kind.example else ()
    return GameSpec(
        name=name,
        summary=(vars(kind).get("__doc__") or "").strip().partition("\n")[0],
        inputs=(Option("file", "FILE", "The game's input."),) * takes_text,
        options=tuple(_option(*each) for each in usual.items()),
        example=example,
        open_task=partial(_open_task, game, name, usual),
        defaults=defaults,
    )


def _option(name: str, usual: object) -> Option:
    if usual is False:
        return Option(name, "", "", Form.SWITCH)
    told = "Needed." if usual is inspect.Parameter.empty else f"Default: {usual}."
    return Option(name, "N" if isinstance(usual, int | float) else "TEXT", told)


def _value(name: str, given: object, usual: object) -> object:
    flag = "--" + name.replace("_", "-")
    if given is None and usual is inspect.Parameter.empty:
        raise InputError(f"{flag} is needed.")
    if given is None:
        return usual
    if isinstance(usual, bool):
        return given if isinstance(given, bool) else truth(flag, given)
    if isinstance(usual, int):
        return whole_option(flag, given, -(2**63), 2**63 - 1)
    return real_option(flag, given) if isinstance(usual, float) else given


def _open_task(
    game: Any, name: str, usual: dict[str, object], *inputs: Source | Text, **given: object
) -> Task:
    from minmaxer.plugins.task import ExactTask, NoisyTask  # too slow to import for --help

    if isinstance(game, type):
        texts = [each if isinstance(each, Text) else read_text(each) for each in inputs]
        options = {x: _value(x, given.get(x), default) for x, default in usual.items()}
        try:
            game = getattr(game, "read", game)(*(each.content for each in texts), **options)
        except ValueError as error:
            cause, line = getattr(error, "cause", str(error)), getattr(error, "line", None)
            raise InputError(cause, texts[0].name if texts else None, line) from error
    return (NoisyTask if overrides(type(game), "sample") else ExactTask)(game, name)
