"""Missions, raids and campaigns, at every level."""

import math
from collections.abc import Iterable
from dataclasses import replace
from xml.etree.ElementTree import Element

import msgspec

from minmaxer.files.errors import InputError, quoted
from minmaxer.files.markup import parse_xml
from minmaxer.files.messages import printable
from minmaxer.files.numbers import real_number
from minmaxer.files.text import Text
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.elements import LARGEST_ID, child, number, skill_from
from minmaxer.games.tyrant.formats.names import simplified
from minmaxer.games.tyrant.model import LARGEST_VALUE, Card, Deck, Pool, Skill
from minmaxer.games.tyrant.rules import skill, terms

_MOST_LEVELS = 200
_MOST_NAMES = 2_000_000


class _Pool(msgspec.Struct, array_like=True):
    """Cards of a mission of which some are drawn for each battle."""

    ids: list[int]
    amount: int
    replicates: int
    of_fortresses: bool


class Mission(msgspec.Struct, array_like=True):
    """A mission, a raid or a campaign, as the XML lists it."""

    category: str
    name: str
    where: str  # its file and line
    number: int = 0
    levels: int = 10
    commander: int = 0
    commander_cap: int = 0
    cards: list[int] = []
    fortresses: list[int] = []
    pools: list[_Pool] = []
    effects: list[tuple[Skill, float]] = []  # each with its strength for one level
    unknown_effects: list[str] = []
    fault: str = ""


class MissionIndex(msgspec.Struct):
    """All the game's missions, as they are kept in the cache."""

    missions: list[Mission]
    names: dict[str, tuple[int, int]]  # as written and simplified, to a mission and a level


def index_missions(texts: Iterable[Text]) -> MissionIndex:
    index = MissionIndex([], {})
    for text in texts:
        root = parse_xml(text)
        for tag in ("mission", "raid", "campaign"):
            for node in root.iterfind(tag):
                names = [each.text or "" for each in node.iterfind("name")]
                for name in names if tag == "campaign" else names[:1]:
                    _add(index, _mission(text, node, name))
                    if len(index.names) > _MOST_NAMES:
                        raise text.error(f"it names more decks than the limit of {_MOST_NAMES:,}.")
    return index


def _add(index: MissionIndex, mission: Mission) -> None:
    """A later deck takes over the name of an earlier one."""
    levels = [(f"-{level}", level) for level in range(1, mission.levels + 1)]
    for suffix, level in [*levels, ("", mission.levels)]:
        for stem in (mission.name, f"{mission.category} #{mission.number}"):
            name = stem + suffix
            index.names[name] = index.names[simplified(name)] = (len(index.missions), level)
    index.missions.append(mission)


def _mission(text: Text, node: Element, name: str) -> Mission:
    mission = Mission(node.tag.title(), name, text.name)
    try:
        mission.number = child(node, "id", high=LARGEST_ID)
        mission.levels = max(1, child(node, "levels", 10, _MOST_LEVELS))
        mission.commander = child(node, "commander", high=LARGEST_ID)
        mission.commander_cap = child(node, "commander_max_level")
        fixed = node.find("deck/always_include")
        mission.cards = _ids(
            node.iterfind("deck/card") if fixed is None else fixed.iterfind("card")
        )
        for fort in node.iterfind("fortress_card"):
            mission.fortresses.append(number(fort.get("id"), "fortress_card", high=LARGEST_ID))
        for pool in (*node.iterfind("fortress_pool"), *node.iterfind("deck/card_pool")):
            amount, replicates = number(pool.get("amount"), "amount"), _replicates(pool)
            of_fortresses = pool.tag == "fortress_pool"
            mission.pools.append(
                _Pool(_ids(pool.iterfind("card")), amount, replicates, of_fortresses)
            )
        for each in node.iterfind("effects/skill"):
            strength = real_number("x", each.attrib.pop("x", 0), 0, LARGEST_VALUE / mission.levels)
            if (found := skill_from(each)).id == skill.NONE:
                mission.unknown_effects.append(each.get("id", ""))
            elif found.id < skill.SUMMON:
                mission.effects.append((found, strength))
    except InputError as error:  # an error only for whoever plays it
        mission.fault = str(text.error(f"{name}: {error.cause}", text.line_of(f">{name}<")))
    return mission


def _replicates(node: Element) -> int:
    return number(node.get("replicates"), "replicates", 1, terms.MOST_DEALT)


def _ids(nodes: Iterable[Element]) -> list[int]:
    ids = []
    for node in nodes:
        ids += [number(node.text, "card", high=LARGEST_ID)] * _replicates(node)
        if len(ids) > terms.MOST_LISTED:
            raise InputError(f"it lists more cards than the limit of {terms.MOST_LISTED}.")
    return ids


def deck_at(mission: Mission, level: int, catalogue: Catalogue) -> Deck:
    if mission.fault:
        raise InputError(mission.fault)
    for name in mission.unknown_effects:
        catalogue.warn(
            f"{quoted(mission.name)} has the unknown effect {quoted(name)}; it is ignored."
        )
    try:
        deck = _as_listed(mission, level, catalogue)
    except InputError as error:
        raise InputError(f"{mission.name}: {error.cause}", mission.where) from None
    commanders = catalogue.levels_from(deck.commander)
    cap = mission.commander_cap or commanders[-1].level
    commanders = commanders[: max(1, 1 + cap - deck.commander.level)]
    if level < mission.levels:
        room = len(commanders) - 1 + _room((*deck.cards, *deck.fortresses))
        for pool in deck.pools:
            room += _room(pool.cards) * pool.amount * pool.replicates // max(1, len(pool.cards))
        points = math.ceil(room * (level - 1) / (mission.levels - 1))
        return replace(deck, name=f"{deck.name}-{level}", upgrade_points=points, upgrade_room=room)
    if mission.levels == 1:
        return deck

    def topped(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(catalogue.levels_from(card)[-1] for card in cards)

    return replace(
        deck,
        commander=commanders[-1],
        cards=topped(deck.cards),
        fortresses=topped(deck.fortresses),
        pools=tuple(replace(pool, cards=topped(pool.cards)) for pool in deck.pools),
    )


def _as_listed(mission: Mission, level: int, catalogue: Catalogue) -> Deck:
    def cards(ids: list[int]) -> tuple[Card, ...]:
        return tuple(map(catalogue.card, ids))

    return Deck(
        name=printable(mission.name),
        commander=catalogue.card(mission.commander),
        cards=cards(mission.cards),
        fortresses=cards(mission.fortresses),
        pools=tuple(
            Pool(cards(pool.ids), pool.amount, pool.replicates, pool.of_fortresses)
            for pool in mission.pools
        ),
        category=mission.category,
        number=mission.number,
        effects=tuple(
            msgspec.structs.replace(found, x=math.ceil(round(strength * level, 6)))
            for found, strength in mission.effects
        ),
    )


def _room(cards: Iterable[Card]) -> int:
    return sum(max(0, card.top_level - card.level) for card in cards)
