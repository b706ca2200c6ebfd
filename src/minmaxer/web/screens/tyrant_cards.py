"""Tyrant's card data on the page: where it lies, how it gets there, and the search in it."""

import difflib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec import Struct

from minmaxer.files.disk import files_in
from minmaxer.files.errors import InputError
from minmaxer.files.markup import parse_xml
from minmaxer.files.text import decode
from minmaxer.games.tyrant.command import GAME
from minmaxer.games.tyrant.download import install
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.folder import default_folder
from minmaxer.games.tyrant.model import Card
from minmaxer.games.tyrant.picture.words import skill_words, stats_of
from minmaxer.games.tyrant.rules import terms

# The files of TUO's data folder that are the game's, and not the player's own lists.
GAME_FILE = re.compile(
    r"(cards_section_[0-9]{1,3}|skills_set|missions|raids|levels|fusion_recipes_cj2)\.xml"
    r"|(bges|cardabbrs)\.txt"
)
LEADERS = ("Commander", "Dominion")  # a deck has one of each, in this order
MOST_ENEMIES = 40  # that are listed
_MOST_FOUND = 8
_LIKE_A_TYPO = 0.6


class CardView(Struct):
    """A card, to be drawn."""

    name: str
    role: str
    faction: str
    stats: str
    skills: list[str]


def card_view(card: Card) -> CardView:
    role = ("Assault", "Structure", "Commander")[card.kind]
    role = (role, "Fortress", "Dominion")[card.role]
    skills = list(map(skill_words, card.skills))
    return CardView(card.name, role, terms.FACTIONS[card.faction], stats_of(card), skills)


def leading_role(name: str, catalogue: Catalogue) -> str | None:
    """One of `LEADERS`, or None for any other card."""
    found = catalogue.find(name, quietly=True)
    role = card_view(found.card).role if found else None
    return role if role in LEADERS else None


def cards_folder(is_example: bool) -> Path:
    return Path(str(GAME.example_options["data"])) if is_example else default_folder().resolve()


def stamp_of(folder: Path) -> str:
    """Changes when any of its files does."""
    states = [path.stat() for path in files_in(folder) if path.suffix in (".xml", ".txt")]
    return f"{len(states)} {sum(each.st_mtime_ns + each.st_size for each in states)}"


def install_files(files: Mapping[str, bytes]) -> None:
    """All of them or none. Their names match `GAME_FILE`."""
    for name, content in files.items():
        text = decode(name, content, may_be_empty=name.endswith(".txt"))
        if name.endswith(".xml") and parse_xml(text).tag != "root":
            raise InputError("this is not the game's data.", name)
    folder = cards_folder(is_example=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        install(folder, dict(files))
    except OSError as error:
        raise InputError(f"the cards cannot be stored ({error.strerror}).") from None


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The names that have all the typed words, in any order, or else those that are spelt alike."""
    words = re.findall(r"\w+", typed.casefold().replace("'", ""))
    joined = "".join(words)
    plain = {name: re.sub(r"\W", "", name.casefold()) for name in names}
    found = [name for name, key in plain.items() if all(word in key for word in words)]
    if joined:
        found.sort(key=lambda name: (not plain[name].startswith(joined), len(name)))
    if found or len(joined) < 3:
        return found[:_MOST_FOUND]
    matcher, likeness = difflib.SequenceMatcher(b=joined[:60]), dict[str, float]()
    for name, key in plain.items():
        for part in (key, key[: len(joined)]):  # the name may not be typed to its end
            matcher.set_seq1(part)
            if matcher.real_quick_ratio() >= _LIKE_A_TYPO and matcher.quick_ratio() >= _LIKE_A_TYPO:
                likeness[name] = likeness.get(name, 0.0) + matcher.ratio()
    alike = [name for name in likeness if likeness[name] >= _LIKE_A_TYPO]
    return sorted(alike, key=lambda name: -likeness[name])[:_MOST_FOUND]
