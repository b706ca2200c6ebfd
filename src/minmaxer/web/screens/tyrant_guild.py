"""A guild on the page: its members' files, their decks, and a matrix of scores."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from minmaxer.files.errors import InputError
from minmaxer.games.tyrant.model import MODES
from minmaxer.games.tyrant.picture.matrix_drawing import tone_of
from minmaxer.run.result import Result
from minmaxer.search.estimates import Z_95
from minmaxer.web.drafts import FileRef
from minmaxer.web.screens.base import Call, file_name
from minmaxer.web.screens.tyrant_answer import building_steps
from minmaxer.web.screens.tyrant_lists import TyrantInput
from minmaxer.web.views import Shown

_FOLDER = Path("the members of your guild")  # it is only a name


class MemberDeck(Struct):
    """A member's deck for one side."""

    side: str
    score: str
    written: str
    steps: list[str]


class MemberView(Struct):
    """A member, and their decks."""

    name: str
    decks: list[MemberDeck]


class RosterDetail(Struct):
    """The strongest first."""

    members: list[MemberView]


class Cell(Struct):
    """A score, and its colour."""

    score: float
    tone: str


class MatrixDetail(Struct):
    """Each row ends with its total. The last row has the enemies' totals."""

    enemies: list[str]
    rows: list[tuple[str, list[Cell]]]
    margin: float  # the widest of a pair, 95% sure


def with_members(given: TyrantInput, files: Sequence[FileRef]) -> TyrantInput:
    """A file of the same name is replaced. A bad one is told of with the answer."""
    members = {each.name: each for each in (*given.members, *files)}
    return replace(given, members=sorted(members.values(), key=lambda x: x.name.casefold()))


def add_guild(call: Call, given: TyrantInput) -> None:
    if not given.members:
        raise InputError("add a list of cards for each member.", option="folder")
    call.files |= {_FOLDER / file_name(each.name): each for each in given.members}
    call.inputs.append(_FOLDER)


def show_roster(result: Result, shown: Shown) -> None:
    details, members = result.details, []
    first = "Defence" if details["mode"].endswith("defense") else "Attack"
    for member in sorted(details["members"], key=lambda each: -each["score"]):
        decks = [
            MemberDeck(
                side,
                f"{member[f'{x}score']:.1f} \u00b1{Z_95 * member[f'{x}error']:.1f}",
                member[f"{x}deck"],
                list(building_steps(member.get(f"{x}build", []))),
            )
            for side, x in ((first, ""), ("Defence", "defense_"))
            if member.get(f"{x}deck")
        ]
        members.append(MemberView(member["member"], decks))
    shown.detail, shown.blocks = RosterDetail(members), []


def show_matrix(result: Result, shown: Shown) -> None:
    matrix, mode = result.details["matrix"], MODES[result.details["mode"]]
    rows = list(zip(matrix["decks"], matrix["scores"], matrix["totals"], strict=True))
    rows.sort(key=lambda row: -row[-1])
    rows.append(("All decks", matrix["enemy_totals"], result.score))
    cells = [
        (x, [Cell(y, tone_of(y, mode)) for y in (*scores, total)]) for x, scores, total in rows
    ]
    margin = Z_95 * max(map(max, matrix["errors"]))
    shown.detail, shown.blocks = MatrixDetail(matrix["enemies"], cells, margin), []
