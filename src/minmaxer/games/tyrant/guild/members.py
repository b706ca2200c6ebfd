"""Reads a guild's folder. A file that cannot be used costs only that member's decks."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from minmaxer.files.disk import files_in, is_file
from minmaxer.files.errors import InputError, error_at, message_of
from minmaxer.files.messages import Message, printable
from minmaxer.files.text import as_path
from minmaxer.games.tyrant.options import RosterOptions
from minmaxer.games.tyrant.setting import Setting

MOST_MEMBERS = 500
_OF_THE_SYSTEM = ("desktop.ini", "thumbs.db")


@dataclass(frozen=True)
class Member:
    """Their cards, or why those cannot be used."""

    name: str
    owned: Counter[int]
    problem: Message | None = None


def read_members(
    setting: Setting, options: RosterOptions, check: Callable[[Counter[int]], object]
) -> list[Member]:
    """`check` raises `InputError` if the cards make no deck."""
    folder = as_path(options.folder)
    outputs = [x.resolve() for x in (options.csv, options.html, options.checkpoint) if x]
    paths = [x for x in files_in(folder) if not _is_hidden(x) and x.resolve() not in outputs]
    for path in paths:
        if not is_file(path):
            setting.catalogue.warn(printable(f"{path} is a folder, and is left out."))
    paths = sorted(filter(is_file, paths), key=lambda path: path.name.casefold())
    if not paths:
        cause = (
            "this is a file. Give the folder"
            if is_file(folder)
            else "no files are here. Give a folder"
        )
        raise InputError(
            f"{cause} that has a list of cards for each member.", str(folder), option="folder"
        )
    if len(paths) > MOST_MEMBERS:
        raise InputError(f"this has more files than the limit of {MOST_MEMBERS}.", str(folder))

    members, stems = [], Counter(path.stem for path in paths)
    for path in paths:
        name = printable(path.stem if stems[path.stem] == 1 else path.name)
        try:
            owned = setting.inventory([path], options.also_owned) or Counter()
            if not owned.total():
                raise InputError("it lists no cards.")
            check(owned)
            members.append(Member(name, owned))
        except InputError as error:
            problem = message_of(error if error.file else error_at(error, str(path), None))
            members.append(Member(name, Counter(), problem))
    return members


def _is_hidden(path: Path) -> bool:
    return path.name.startswith((".", "~$")) or path.name.lower() in _OF_THE_SYSTEM
