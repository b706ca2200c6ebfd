"""Which of the cards within reach a player wants tried."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from minmaxer.files.errors import about, choose, folded
from minmaxer.games.tyrant.formats.decks import cards_in
from minmaxer.games.tyrant.formats.inventory import cards_on
from minmaxer.games.tyrant.formats.names import skill_id
from minmaxer.games.tyrant.model import Card
from minmaxer.games.tyrant.options import DeckOptions
from minmaxer.games.tyrant.rules import skill, terms
from minmaxer.games.tyrant.setting import Setting

_DOMINION_MATERIAL = (43451, 43452)
_RECENT = "recent"  # TUO takes it in the place of a skill


def is_unit(card: Card) -> bool:
    return card.kind != terms.COMMANDER and card.role == terms.ORDINARY


@dataclass(frozen=True)
class Filters:
    """The player's conditions on the cards that a deck may have."""

    unit_fusion: int
    commander_fusion: int
    lower_units: bool  # owned ones below their top level
    lower_commanders: bool
    factions: frozenset[int]
    skills: frozenset[int]  # of which a unit needs one, unless there are none
    unwanted_skills: frozenset[int]
    allowed: frozenset[int]  # whatever their level and fusion level
    denied: frozenset[int]
    recent: frozenset[int] | None  # the only units that may come in, if there is such a limit

    def admit(self, card: Card, owned: bool) -> bool:
        """Whether a card may come into the deck."""
        playable = card.health > 0 and not card.fault and card.id not in _DOMINION_MATERIAL
        lower = self.lower_units if is_unit(card) else self.lower_commanders
        lower = owned and (lower or card.role == terms.DOMINION)
        levelled = not card.upgraded or lower or card.id in self.allowed
        is_recent = self.recent is None or card.id in self.recent or not is_unit(card)
        return playable and card.visible and levelled and is_recent and self.tolerate(card)

    def tolerate(self, card: Card) -> bool:
        """Whether one that is there already may stay."""
        fusion = self.unit_fusion if is_unit(card) else self.commander_fusion
        fused = card.fusion_level >= fusion or card.role == terms.DOMINION
        if card.id not in self.allowed and (card.id in self.denied or not fused):
            return False
        has = {each.id for each in card.skills}
        skilled = (not self.skills or has & self.skills) and not has & self.unwanted_skills
        return card.faction in self.factions and bool(skilled or not is_unit(card))


def filters_of(setting: Setting, options: DeckOptions) -> Filters:
    factions = _named("faction", options.faction, _faction) or frozenset(range(len(terms.FACTIONS)))
    names = ",".join(options.skill).split(",")
    skills = [name for name in names if folded(name) != _RECENT]
    only_recent = _RECENT in map(folded, names)
    return Filters(
        unit_fusion=options.endgame,
        commander_fusion=options.commander_endgame,
        lower_units=options.any_level,
        lower_commanders=options.any_commander_level,
        factions=factions - _named("no_faction", options.no_faction, _faction),
        skills=_named("skill", skills, _skill),
        unwanted_skills=_named("no_skill", options.no_skill, _skill),
        allowed=listed(setting, "allow", options.allow, "allowed_candidates"),
        denied=listed(setting, "deny", options.deny, "disallowed_candidates"),
        recent=setting.catalogue.newest(options.recent_percent) if only_recent else None,
    )


def listed(setting: Setting, option: str, texts: Sequence[str], file: str) -> frozenset[int]:
    """The cards that an option names, and those of its file in the data folder."""
    with about(option):
        given = cards_in(texts, setting.catalogue)
    filed = [entry.card for _, entry in cards_on(setting.folder.lines(file), setting.catalogue)]
    return frozenset(card.id for card in (*filed, *given))


def _named(option: str, texts: Sequence[str], read: Callable[[str], int]) -> frozenset[int]:
    with about(option):
        return frozenset(read(name) for name in ",".join(texts).split(",") if name.strip())


def _faction(name: str) -> int:
    return terms.FACTIONS.index(choose("faction", name, terms.FACTIONS[1:]))


def _skill(name: str) -> int:
    return skill_id(name) or skill_id(choose("skill", name, list(skill.NAMES.values())[1:]))
