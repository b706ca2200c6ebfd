"""A public `Game`, or its class, as a game with commands."""

import inspect
from collections.abc import Mapping
from functools import partial
from typing import Any

from minmaxer.files.errors import InputError
from minmaxer.files.fields import truth
from minmaxer.files.messages import OptionName
from minmaxer.files.text import Text, read_text
from minmaxer.games.spec import GameSpec
from minmaxer.options.kinds import AsGiven, Form, InputPath, Real, ValueKind, Whole
from minmaxer.options.structs import Option, declared
from minmaxer.plugins.game import Game, overrides, scores_changes
from minmaxer.run.defaults import NOISY_METHODS, Defaults, Method
from minmaxer.run.options import CommonOptions, CompareOptions, SearchOptions

_TAKEN = {
    *declared(SearchOptions),
    *declared(CompareOptions),
    "file",
    "json",
    "progress",
    "game",
    "help",
}
_FILE = Option(InputPath(), "The game's input.", is_input=True, is_required=True)
_USUAL_SECONDS = 5


class _Truth(ValueKind[bool]):
    """A keyword whose default is True or False."""

    def __init__(self, default: bool) -> None:
        self.form = Form.VALUE if default else Form.SWITCH

    def read(self, option: OptionName, given: object) -> bool:
        return given if isinstance(given, bool) else truth(option.name, given)


def spec_for(game: Game | type[Game], name: str = "") -> GameSpec:
    kind = game if isinstance(game, type) else type(game)
    name, is_noisy = name or kind.__name__.lower(), overrides(kind, "sample")
    if is_noisy == overrides(kind, "score"):
        raise InputError(f"{kind.__name__} must have either a score or a sample method.")
    if inspect.isabstract(kind) or not (overrides(kind, "move") or scores_changes(kind)):
        raise InputError(
            f"{kind.__name__} must have a start and a move method. "
            "The two methods propose_change and apply_change can take the place of move."
        )

    reader = getattr(game, "read", None) if game is kind else None
    parameters = inspect.signature(reader).parameters.values() if reader else ()
    keywords = {x.name: _option(x.default) for x in parameters if x.kind is x.KEYWORD_ONLY}
    for option in keywords.keys() & _TAKEN:
        raise InputError(f"{kind.__name__}.read cannot have an option {option}: minmaxer has one.")
    takes_text = len(parameters) > len(keywords)
    options = {"file": _FILE, **keywords} if takes_text else keywords

    auto = Method("race" if is_noisy else "anneal")
    others = NOISY_METHODS if is_noisy else ()
    open_task = partial(_open_task, game, name, list(keywords))
    return GameSpec(
        name=name,
        summary=(vars(kind).get("__doc__") or "").strip().partition("\n")[0],
        score_options=_struct(CommonOptions, options),
        open_score=open_task,
        optimize_options=_struct(SearchOptions, options),
        open_search=open_task,
        defaults=Defaults(
            _USUAL_SECONDS, auto, auto, others, is_noisy, -1 if game.lower_is_better else 1
        ),
        example=("the example",) if takes_text and kind.example else (),
    )


def _option(default: object) -> Option:
    kind: ValueKind[Any] = AsGiven()
    if default is inspect.Parameter.empty:
        return Option(kind, "Needed.", is_required=True)
    if isinstance(default, bool):
        kind = _Truth(default)
    elif isinstance(default, int):
        kind = Whole(-(2**63), 2**63 - 1)
    elif isinstance(default, float):
        kind = Real()
    return Option(kind, "", default)


def _struct(base: type, options: Mapping[str, Option]) -> Any:
    fields = {name: option.field() for name, option in options.items()}
    return type(base.__name__, (base,), fields | {"__annotations__": dict.fromkeys(fields, object)})


def _open_task(game: Any, name: str, keywords: list[str], options: Any) -> Any:
    from minmaxer.plugins.task import ExactTask, NoisyTask  # too slow to import for --help

    lower_is_better = bool(game.lower_is_better)
    if isinstance(game, type):
        texts = []
        if hasattr(options, "file"):
            example = Text(options.file, getattr(game, "example", ""))
            texts.append(example if options.example else read_text(options.file))
        given = {each: getattr(options, each) for each in keywords}
        try:
            game = getattr(game, "read", game)(*(each.content for each in texts), **given)
        except ValueError as error:
            cause, line = getattr(error, "cause", str(error)), getattr(error, "line", None)
            raise InputError(cause, texts[0].name if texts else None, line) from error
    if bool(game.lower_is_better) != lower_is_better:
        raise InputError(f"{type(game).__name__} must set lower_is_better in its class.")
    return (NoisyTask if overrides(type(game), "sample") else ExactTask)(game, name)
