"""The search and its algorithms in the page's words, and the kinds of control."""

import re
from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import Any

from minmaxer.api.optimizing import ENDING_WORDS
from minmaxer.games.spec import GameSpec
from minmaxer.options.kinds import Form, Repeated
from minmaxer.options.structs import Option
from minmaxer.run.config import method_for
from minmaxer.run.defaults import Method
from minmaxer.search.catalog import Parameter, names_of, settings_for, shown
from minmaxer.web.drafts import Settings
from minmaxer.web.views import ChartBlock, Choice, Control, MethodView, Shown, TableBlock

ALGORITHM_NAMES = {
    "race": "Racing",
    "anneal": "Simulated annealing",
    "climb": "Hill climbing",
    "compound": "Compound mutations",
    "genetic": "Genetic algorithm",
    "bees": "Bees algorithm",
}
_CHOICE_HELP = {"selection": "How parents are picked.", "replacement": "How children move in."}
_LONGEST_SLIDER = 100


def text(name: str, label: str, help: str, unit: str = "", usual: object = "") -> Control:
    return Control(name, label, help, "text", unit, str(usual))


def switch(name: str, label: str, help: str = "") -> Control:
    return Control(name, label, help, "switch")


def choice(name: str, label: str, help: str, choices: Mapping[str, str]) -> Control:
    """The first of `choices` is the usual one."""
    offered = [Choice(value, told) for value, told in choices.items()]
    return Control(name, label, help, "choice", usual=offered[0].value, choices=offered)


def options_from(
    settings: Settings, controls: Iterable[Control], declared: Mapping[str, Option]
) -> dict[str, object]:
    """Only what has a control gets through, so no request can name a path or an address."""
    options: dict[str, object] = {}
    for name in (each.name for each in controls if each.name in declared):
        value, kind = settings.get(name, "").strip(), declared[name].kind
        if value and isinstance(kind, Repeated):
            options[name] = [part.strip() for part in re.split("[;,]", value) if part.strip()]
        elif value:
            options[name] = True if kind.form is Form.SWITCH else value
    return options


def search_controls(spec: GameSpec) -> list[Control]:
    defaults = spec.defaults
    tried = "battles" if spec.name == "tyrant" else "samples" if defaults.noisy else "builds"
    return [
        text(
            "time",
            "Search time",
            "Left empty, it ends early once it is sure. You may write 5m or 2h.",
            "seconds",
            f"usually {defaults.time:g}",
        ),
        text("evaluations", "Most tries", "Alone, this lifts the time limit.", tried, "no limit"),
        text("patience", "Patience", "Stop after so many without a gain.", tried, "no limit"),
        text("target", "Target score", "Stop as soon as this is reached.", usual="none"),
        text(
            "seed",
            "Random seed",
            "The same seed, searches and tries give the same answer.",
            usual="a new one",
        ),
        text(
            "chains",
            "Parallel searches",
            "Each looks on its own, and the best counts.",
            usual="one" if defaults.noisy else "one for each core",
        ),
        text("threads", "Cores to use", "Fewer leave more for your game.", usual="all"),
    ]


def comparison_controls(spec: GameSpec) -> list[Control]:
    seconds = f"{spec.defaults.compare_time:g}"
    return [
        text("seeds", "Runs of each", "More runs leave less to luck.", "runs", 5),
        text("time", "Time for a run", "Each contender gets the same.", "seconds", seconds),
    ]


def methods_of(spec: GameSpec, has_classic: bool) -> list[MethodView]:
    defaults = spec.defaults
    labels = {"auto": f"{ALGORITHM_NAMES[defaults.auto.algorithm]} (best here)"}
    labels |= {x: ALGORITHM_NAMES[x] for x in defaults.algorithms if x != defaults.auto.algorithm}
    if has_classic:
        labels["classic"] = "That of the tool that minmaxer replaces"
    return [
        method_view(
            name,
            label,
            method_for(defaults, "auto" if name == "classic" else name, name == "classic"),
        )
        for name, label in labels.items()
    ]


def method_view(name: str, label: str, method: Method) -> MethodView:
    values = settings_for(method.algorithm, method.settings, parameters=method.parameters)
    known = names_of(method.algorithm, method.parameters)
    controls = [_parameter(known[each], value) for each, value in values.items()]
    return MethodView(name, label, method.algorithm, controls)


def search_footer(search: Mapping[str, Any]) -> str:
    """How a result was found."""
    how = "Every layout in turn"
    if name := ALGORITHM_NAMES.get(search["algorithm"]):
        parallel = f", {search['chains']} in parallel" if search["chains"] > 1 else ""
        how = f"{name}{parallel}, with the random seed {search['seed']}"
    ending = ENDING_WORDS.get(search["stopped_by"], "")
    return f"{how}: {search['evaluations']:,} tried in {search['seconds']:.2f} s.{ending}"


def name_algorithms(shown: Shown) -> None:
    """A comparison calls them as the command line does."""

    def named(told: str) -> str:
        told = re.sub(r"(\w+)=([^\s,]*[^\s,.])", r"(\1 \2)", told).replace("_", " ")
        return re.sub(rf"\b({'|'.join(ALGORITHM_NAMES)})\b", lambda x: ALGORITHM_NAMES[x[1]], told)

    shown.headline = named(shown.headline)
    for block in shown.blocks:
        if isinstance(block, TableBlock):
            block.rows = [[named(first), *others] for first, *others in block.rows]
        elif isinstance(block, ChartBlock):
            block.curves = {named(name): curve for name, curve in block.curves.items()}


def _parameter(parameter: Parameter, value: float) -> Control:
    name = parameter.name
    label = name.removesuffix("_percent").replace("_", " ").capitalize()
    unit = "%" if name.endswith("_percent") else ""
    told = f"The share {parameter.help}" if unit else parameter.help
    help = f"{told[0].upper()}{told[1:]}."
    if isinstance(value, IntEnum):
        names = dict.fromkeys(each.name.lower() for each in (value, *type(value)))
        help = _CHOICE_HELP.get(name, help)
        return choice(name, label, help, {each: each.capitalize() for each in names})
    control = text(name, label, help, unit, shown(value))
    if isinstance(parameter.default, float) and parameter.high <= _LONGEST_SLIDER:
        control.usual = f"{value:g}"
        if parameter.low == 0:
            control.slider = (0, parameter.high, 1 if unit else 0.01)
    return control
