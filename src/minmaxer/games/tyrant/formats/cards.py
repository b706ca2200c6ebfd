"""Reads `cards_section_N.xml` into an index that loads from the cache in a few milliseconds."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element

import msgspec
from msgspec.structs import replace

from minmaxer.files.errors import InputError
from minmaxer.files.markup import parse_xml
from minmaxer.files.text import Text
from minmaxer.games.tyrant.formats.elements import LARGEST_ID, child, skill_from
from minmaxer.games.tyrant.formats.names import simplified
from minmaxer.games.tyrant.model import Card, Skill
from minmaxer.games.tyrant.rules import skill, terms

_CONQUEST_SET = 8000
_MOST_LEVELS = 100


class CardIndex(msgspec.Struct):
    """All the game's cards, as they are kept in the cache."""

    cards: dict[int, msgspec.Raw]  # each is decoded only when it is needed
    ids: dict[str, int]  # by simplified name
    ambiguous: set[str]
    top_names: list[str]
    top_ids: list[int]


def index_cards(sections: Iterable[Text], sets: Text | None) -> CardIndex:
    visible = _visible_sets(sets)
    index = CardIndex({}, {}, set(), [], [])
    shown: dict[str, bool] = {}
    for text in sections:
        for unit in parse_xml(text).iterfind("unit"):
            for card, card_set in _chain(text, unit):
                stored = replace(card, visible=card_set in visible or not visible)
                index.cards[card.id] = msgspec.Raw(msgspec.msgpack.encode(stored))
                names = [card.name]
                if not card.upgraded:
                    names.append(f"{card.name}-{card.level}")
                    index.top_names.append(card.name)
                    index.top_ids.append(card.id)
                # Of cards with one name, one of a visible set wins, and then the first.
                for name in map(simplified, names):
                    if name not in shown or shown[name] < (card_set in visible):
                        index.ids[name], shown[name] = card.id, card_set in visible
                        index.ambiguous.discard(name)
                    elif shown[name] == (card_set in visible):
                        index.ambiguous.add(name)
    return index


def _visible_sets(text: Text | None) -> set[int]:
    visible = set()
    for node in [] if text is None else parse_xml(text).iterfind("cardSet"):
        with suppress(InputError):
            if child(node, "visible"):
                visible.add(child(node, "id"))
    return visible


def _chain(text: Text, unit: Element) -> Iterator[tuple[Card, int]]:
    """Each level of a card, with its set. A level inherits what it does not state."""
    nodes = [unit, *unit.iterfind("upgrade")]
    name = re.sub("[;:,]", "", unit.findtext("name", "")).strip()
    try:
        ids = [child(node, "id" if node is unit else "card_id", high=LARGEST_ID) for node in nodes]
        if not all(ids) or len(set(ids)) < len(ids) or len(ids) > _MOST_LEVELS:
            raise InputError(f"it needs an id of its own for each of up to {_MOST_LEVELS} levels.")
    except InputError as error:
        raise text.error(f"{name}: {error.cause}", text.line_of(f">{name}<")) from None

    card, card_set = Card(ids[0], name, kind=_kind(ids[0])), 0
    for level, (node, card_id) in enumerate(zip(nodes, ids, strict=True), 1):
        upgraded = ids[level] if level < len(ids) else 0
        card = replace(card, downgraded=card.id * (level > 1))
        card = replace(card, id=card_id, level=level, top_level=len(ids), upgraded=upgraded)
        name = re.sub("[;:,]", "", node.findtext("name", name)).strip()
        try:
            card_set = child(node, "set", card_set)
            card = _with_stats(card, node, card_set)
        except InputError as error:  # an error only for whoever plays it
            line = text.line_of(f"id>{card_id}<")
            card = replace(card, fault=str(text.error(f"{name}: {error.cause}", line)))
        yield replace(card, name=f"{name}-{card.level}" if upgraded else name), card_set


def _kind(first_id: int) -> int:
    if 1000 <= first_id < 2000 or 25000 <= first_id < 30000:
        return terms.COMMANDER
    spans = ((2000, 3000), (8000, 10000), (17000, 25000), (50001, 55001))
    return terms.STRUCTURE if any(low <= first_id < end for low, end in spans) else terms.ASSAULT


def _with_stats(card: Card, node: Element, card_set: int) -> Card:
    role = card.role
    if node.tag == "unit" and card.kind == terms.STRUCTURE:
        if card.id > 50000:
            role = terms.DOMINION
        elif card_set == _CONQUEST_SET or (2700 <= card.id < 2997 and child(node, "fortress_type")):
            role = terms.FORTRESS
    card = replace(
        card,
        role=role,
        level=child(node, "level", card.level),
        rarity=child(node, "rarity", card.rarity),
        fusion_level=child(node, "fusion_level", card.fusion_level),
        faction=child(node, "type", card.faction, terms.PROGENITOR),
        attack=child(node, "attack", card.attack),
        health=child(node, "health", card.health),
        delay=child(node, "cost", card.delay),
    )
    if not (nodes := node.findall("skill")):
        return card
    skills: dict[int, Skill] = {}
    unknown = []
    for each in nodes:
        found = skill_from(each)
        if found.id == skill.NONE:
            unknown.append(" on ".join(filter(None, (each.get("id"), each.get("trigger")))))
            continue
        named = ((each.get("s"), found.s), (each.get("s2"), found.s2))
        unknown += [name for name, known in named if name and not known]
        skills.pop(found.id, None)  # a later entry replaces an earlier one
        skills[found.id] = found
    if len(skills) > terms.MOST_SKILLS:
        raise InputError(f"it has more skills than the limit of {terms.MOST_SKILLS}.")
    return replace(card, skills=tuple(skills.values()), unknown_skills=tuple(unknown))
