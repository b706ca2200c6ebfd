"""All that a program may rely on, as lines of text. A release may add lines, and drop none.

`surface.json` has those of the last release. To record a new one: python -m tests.released.surface
"""

import dataclasses
import inspect
import json
from contextlib import closing
from pathlib import Path

import typer

import minmaxer
from minmaxer.cli.app import build_app
from tests.released.signatures import ALGORITHMS, BUDGETS

RECORDED = Path(__file__).with_name("surface.json")
GAMES = tuple(BUDGETS)

# Their keys are the player's own names, not ours.
_NAMED_BY_INPUT = {"layout", "upgrades", "tracks", "flag_speed", "leans_on", "from"}


def commands():
    def lines(name, command):
        yield name
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        for place, each in enumerate(arguments):
            yield f"{name} ARGUMENT-{place + 1}" + (" repeated" if each.nargs == -1 else "")
        for each in command.params:
            if each.param_type_name == "option":
                form = "switch" if each.is_flag else "repeated" if each.multiple else "value"
                yield from (f"{name} {flag} {form}" for flag in (*each.opts, *each.secondary_opts))
        for word, inner in getattr(command, "commands", {}).items():
            yield from lines(f"{name} {word}", inner)

    apps = (typer.main.get_command(build_app([game])) for game in GAMES)
    return list(dict.fromkeys(line for app in apps for line in lines("minmaxer", app)))


def python_names():
    def parameters(name, function):
        for place, each in enumerate(inspect.signature(function).parameters.values()):
            is_positional = each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
            default = "" if each.default is each.empty else f" = {each.default!r}"
            yield f"{name}({each.name}{default}): {place if is_positional else each.kind.name}"

    found = []
    for name in minmaxer.__all__:
        value = getattr(minmaxer, name)
        if inspect.ismodule(value):
            for inner in value.__all__:
                found += parameters(f"{name}.{inner}", getattr(value, inner))
            continue
        found += [name, *parameters(name, value)]
        if not isinstance(value, type):
            continue
        found += [f"{name} is a {x.__name__}" for x in value.__mro__ if x.__module__ == "builtins"]
        if dataclasses.is_dataclass(value):
            found += [f"{name}.{each.name}" for each in dataclasses.fields(value)]
        for attribute, member in vars(value).items():
            if not attribute.startswith("_"):
                found.append(f"{name}.{attribute}")
                if inspect.isfunction(member):
                    found += parameters(f"{name}.{attribute}", member)
    return list(dict.fromkeys(found))


def result_fields(game):
    def paths(name, value):
        if isinstance(value, dict) and name.rpartition(".")[2] not in _NAMED_BY_INPUT:
            for key, each in value.items():
                yield f"{name}.{key}"
                yield from paths(f"{name}.{key}", each)
        elif isinstance(value, list) and value:
            yield from paths(f"{name}[]", value[0])

    small = BUDGETS[game] | {"evaluations": BUDGETS[game]["evaluations"] // 4}
    options = {"example": True, "seed": 1, "chains": 1, **small}
    results = {
        "score": minmaxer.score(game, example=True).to_dict(),
        "optimize": minmaxer.optimize(game, **options).to_dict(),
        "compare": json.loads(
            minmaxer.compare(game, algorithm="auto", seeds=1, **options).to_json()
        ),
    }
    return [path for name, each in results.items() for path in paths(f"{game} {name}", each)]


def parameters(game):
    """Those that --set takes. Only under --classic are their values fixed: the others are tuned."""
    choices = {name: {"algorithm": name} for name in ("auto", *ALGORITHMS)}
    found = []
    for name, choice in (choices | {"classic": {"classic": True}}).items():
        options = BUDGETS[game] | {"evaluations": 3000 if game == "dandelifeon" else 30}
        if name == "classic" and game == "dandelifeon":
            options = BUDGETS[game]  # it is slow to find any mana
        search = minmaxer.optimize(
            game, example=True, seed=11, chains=2, **options, **choice
        ).search
        found.append(f"{game} {name} is {search['algorithm']}")
        for key, value in search["parameters"].items():
            found.append(f"{game} {name} {key}" + (f"={value}" if name == "classic" else ""))
    return found


def page_addresses():
    from minmaxer.web.app import build_app
    from minmaxer.web.compiling import Compiler
    from minmaxer.web.history import History
    from minmaxer.web.jobs import Jobs
    from minmaxer.web.runs import Runs

    with closing(History(None)) as history:
        jobs = Jobs(Compiler([]))
        paths = build_app(history, jobs, Runs(history, jobs), lambda: None).openapi()["paths"]
    return [
        f"{method.upper()} {path}"
        for path, methods in paths.items()
        for method in methods
        if not path.startswith("/api/")  # those are private
    ]


PARTS = {
    "commands": commands,
    "python": python_names,
    "page": page_addresses,
    **{f"{game}-results": lambda game=game: result_fields(game) for game in GAMES},
    **{f"{game}-parameters": lambda game=game: parameters(game) for game in GAMES},
}

if __name__ == "__main__":
    recorded = {name: part() for name, part in PARTS.items()}
    RECORDED.write_text(json.dumps(recorded, indent=1) + "\n", encoding="utf-8")
