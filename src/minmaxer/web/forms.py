"""A game's form: its fields, and from what was typed into them to the API's arguments."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from minmaxer.files.errors import InputError
from minmaxer.files.text import read_text
from minmaxer.games.pages import Page
from minmaxer.games.spec import Form, GameSpec, Option, search_options


@dataclass(frozen=True)
class GameForm:
    spec: GameSpec

    @property
    def page(self) -> Page:
        return cast(Page, self.spec.page)

    def fields(self, command: str | None = None) -> list[Option]:
        """Those of a command, or of the whole form."""
        shared = () if command == "score" else search_options(self.spec.defaults)
        own = [
            *self.spec.inputs,
            *(self.spec.options_of(command) if command else self.spec.options),
        ]
        named = {each.name: each for each in (*own, *shared) if each.name not in self.page.hidden}
        return [named.pop(name) for name in self.page.plain if name in named] + list(named.values())

    def choices(self, name: str) -> list[str]:
        algorithms = self.spec.defaults.algorithms
        return list(algorithms if name == "algorithm" else self.page.choices.get(name, ()))

    def example(self) -> dict[str, str]:
        pairs = zip(self.spec.inputs, self.spec.example, strict=True)
        return {
            x.name: read_text(y).content if x.name in self.page.files else str(y) for x, y in pairs
        }

    def arguments(
        self, command: str, values: Mapping[str, str], example: bool, folder: Path
    ) -> tuple[list[Any], dict[str, Any]]:
        """A file's text is written into `folder`, under its field's name."""
        given: dict[str, Any] = dict(self.spec.example_options) if example else {}
        for option in self.fields(command):
            name, text = option.name, values.get(option.name, "")
            if not text.strip():
                if option in self.spec.inputs and command in option.commands:
                    raise InputError("this is needed. Or try the example.", name)
            elif name in self.page.files:
                given[name] = folder / name
                given[name].write_bytes(text.encode(errors="replace"))
            elif option.form is Form.LIST and option not in self.spec.inputs:
                given[name] = [part.strip() for part in re.split("[;,]", text) if part.strip()]
            else:
                given[name] = option.form is Form.SWITCH or text.strip()
        if example and command == "optimize":  # as with --example, a search needs no such start
            for option in (x for x in self.spec.inputs if command not in x.commands):
                if values.get(option.name) == self.example()[option.name]:
                    del given[option.name]
        return [given.pop(x.name) for x in self.spec.inputs if x.name in given], given

    def blame(self, error: InputError, values: Mapping[str, str]) -> dict[str, str]:
        """The message, and the field that it is about, as far as that can be told."""
        names = [option.name for option in self.fields() if values.get(option.name, "").strip()]
        file = Path(error.file or "").name.partition(",")[0]
        if any(option.name == file for option in self.fields()):
            return {
                "field": file,
                "message": f"line {error.line}: " * bool(error.line) + error.cause,
            }
        quotes = [each.lower() for each in re.findall("'([^']+)'", error.cause)[:1]]
        typed = [name for name in names if name not in self.page.files]
        suspects = [
            *(name for name in names if f"--{name.replace('_', '-')}" in error.cause.split()[:2]),
            *(name for name in typed if any(each in values[name].lower() for each in quotes)),
            *(name for name in typed if name.replace("_", " ") in error.cause),
        ]
        return {"field": next(iter(suspects), ""), "message": str(error)}
