"""A game's form: its fields, their words, and from what was typed to the API's arguments."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

from minmaxer.files.errors import InputError, message_of
from minmaxer.files.messages import Wording
from minmaxer.files.text import read_text
from minmaxer.games.pages import Page
from minmaxer.games.spec import GameSpec
from minmaxer.options.kinds import Form, Repeated
from minmaxer.options.structs import Option

# The page takes no path or address from a request, and has its own way to the example.
_NEVER_SHOWN = ("example", "html", "checkpoint", "checkpoint_every", "cluster")


@dataclass(frozen=True)
class GameForm(Wording):
    """A game's form. As a `Wording`, it names an option by its field's label."""

    spec: GameSpec

    @property
    def page(self) -> Page:
        return cast(Page, self.spec.page)

    def fields(self, command: str | None = None) -> dict[str, Option]:
        """Those of a command, or of the whole form."""
        options: dict[str, Option] = {}
        for each in [command] if command else ["score", "optimize"]:
            options |= self.spec.options_of(each)
        names = dict.fromkeys([*self.page.plain, *options])
        hidden = (*_NEVER_SHOWN, *self.page.hidden)
        return {name: options[name] for name in names if name in options and name not in hidden}

    def label(self, name: str) -> str:
        return self.page.plain.get(name) or name.replace("_", " ").capitalize()

    def help(self, name: str) -> str:
        return self.fields()[name].described(**self.spec.defaults.help_values()).worded(self)

    def choices(self, name: str) -> list[str]:
        if name == "algorithm":
            return list(self.spec.defaults.algorithms)
        return list(self.page.choices.get(name) or self.fields()[name].kind.choices)

    def option(self, name: str) -> str:
        return f"\u201c{self.label(name)}\u201d"

    def file(self, name: str) -> str:
        """Without its folder, which for a field's text is a temporary one."""
        name = Path(name).name
        return self.option(name) if name in self.page.files else name

    def example(self) -> dict[str, str]:
        inputs = [name for name, each in self.spec.options_of("score").items() if each.is_input]
        return {
            name: read_text(value).content if name in self.page.files else str(value)
            for name, value in zip(inputs, self.spec.example, strict=True)
        }

    def arguments(
        self, command: str, values: Mapping[str, str], example: bool, folder: Path
    ) -> tuple[list[Any], dict[str, Any]]:
        """A file's text is written into `folder`, under its field's name."""
        given: dict[str, Any] = dict(self.spec.example_options) if example else {}
        for name, option in self.fields(command).items():
            text = values.get(name, "")
            if not text.strip():
                if option.is_required:
                    raise InputError("this is needed. Or try the example.", option=name)
            elif (
                example
                and option.is_input
                and not option.is_required
                and text == self.example()[name]
            ):
                continue  # as with --example, a search needs no such start
            elif name in self.page.files:
                given[name] = folder / name
                given[name].write_bytes(text.encode(errors="replace"))
            elif isinstance(option.kind, Repeated):
                given[name] = [part.strip() for part in re.split("[;,]", text) if part.strip()]
            else:
                given[name] = True if option.kind.form is Form.SWITCH else text.strip()
        inputs = [name for name, each in self.spec.options_of(command).items() if each.is_input]
        return [given.pop(name) for name in inputs if name in given], given

    def complaint(self, error: InputError) -> dict[str, str]:
        """The field that an error is about, if it has one, and the error in the page's words."""
        message = message_of(error)
        field = error.option if error.option in self.fields() else None
        if field and Path(error.file or "").name == field:
            message = replace(message, file=None)
        return {"field": field or "", "message": message.worded(self)}
