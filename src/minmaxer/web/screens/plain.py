"""The screen of a game that another package adds: its file, its options and its own report."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from minmaxer.api.commands import Finished, read_command
from minmaxer.files.errors import InputError
from minmaxer.files.messages import Words
from minmaxer.files.text import decode
from minmaxer.options.kinds import Form
from minmaxer.options.structs import declared, inputs_of
from minmaxer.plugins.finding import added_games, spec_of
from minmaxer.run.options import CommonOptions
from minmaxer.run.result import Result
from minmaxer.web.drafts import Command, FileRef, GameInput
from minmaxer.web.screens.base import Call, Context, Findings, Screen, only_one
from minmaxer.web.screens.controls import switch, text
from minmaxer.web.views import Fact, Shown

_TYPED = "Your input"


class PlainInput(GameInput):
    """The text that the game reads."""

    name: str = _TYPED
    text: str = ""


class PlainView(Struct):
    """The build that the game starts from."""

    takes_text: bool
    svg: str = ""


class PlainScreen(Screen[PlainInput]):
    """All that it knows comes from the game's `read` and `draw`."""

    input_type, has_classic = PlainInput, False

    def __init__(self, game: str) -> None:
        super().__init__(spec_of(game))
        self._takes_text, self.controls = bool(inputs_of(self.spec.score_options)), []
        for name, option in declared(self.spec.score_options).items():
            if name in declared(CommonOptions) or option.is_input:
                continue
            label = name.replace("_", " ").capitalize()
            if option.kind.form is Form.SWITCH:
                self.controls.append(switch(name, label))
            else:
                usual = "" if option.default is None else option.default
                self.controls.append(text(name, label, option.help, usual=usual))

    def example(self, context: Context) -> PlainInput:
        return PlainInput(name="The example", text=added_games()[self.name].load().example or "")

    def load(
        self, given: PlainInput, target: str, files: Sequence[FileRef], context: Context
    ) -> tuple[PlainInput, Sequence[Words]]:
        file = only_one(files, "file")
        content = decode(file.name, context.history.content_of(file)).content
        return replace(given, name=file.name, text=content), ()

    def view(self, given: PlainInput, findings: Findings, context: Context) -> PlainView:
        view = PlainView(self._takes_text)
        if given.text.strip() or not self._takes_text:
            call, struct = self.own_call(given, "score", context), self.spec.score_options
            with findings.checking(), call.sandbox(context).in_use():
                options = read_command(self.spec, struct, "score", call.inputs, call.options)
                task: Any = self.spec.open_score(options)
                view.svg = task.starting_picture()
        return view

    def call(self, given: PlainInput, command: Command, context: Context) -> Call:
        call = Call()
        if self._takes_text:
            if not given.text.strip():
                raise InputError("load or type the game's input first.", option="file")
            call.inputs.append(call.add(given.name, given.text.encode(errors="replace")))
        return call

    def problem(self, error: InputError) -> Any:
        if error.file:
            error.option = error.option or "file"
        return super().problem(error)

    def facts(self, given: PlainInput, command: Command, context: Context) -> list[Fact]:
        return [Fact("Input", given.name if self._takes_text else "The game's own start")]

    def show(
        self, given: PlainInput, finished: Finished[Result], shown: Shown, context: Context
    ) -> None:
        """The report is all that there is."""
