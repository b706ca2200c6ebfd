"""One pair of decks as flat arrays, checked, and ready to be put into a battle record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from minmaxer.files.errors import InputError, quoted
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.model import MODES, Card, Deck, Matchup, Pool, Skill, Team
from minmaxer.games.tyrant.rules import effect, skill, state, terms
from minmaxer.jit import Array, new_records

_ALWAYS_FIT = terms.MOST_SKILLS_IN_ALL // terms.MOST_SKILLS  # cards, whatever their skills
_OWN_SKILLS = {
    state.ON_ONE: Skill(skill.NONE),
    state.ON_ALL: Skill(skill.NONE, all=True),
    state.REVENGE_HEAL: Skill(skill.HEAL, all=True),
    state.REVENGE_RALLY: Skill(skill.RALLY, all=True),
}


@dataclass(frozen=True)
class Tables:
    """The cards and skills of as many pairs of decks as fit in one battle record."""

    matchup: Matchup
    in_play: list[Card]
    cards: Array
    skills: Array

    def load(self, battle: state.Battle) -> None:
        matchup = self.matchup
        battle.cards[: len(self.cards)] = self.cards
        battle.skills[: len(self.skills)] = self.skills
        battle.first_mover, battle.scoring = matchup.first_mover, MODES[matchup.mode].scoring
        battle.turn_limit, battle.enhances_late = matchup.turn_limit, matchup.enhances_late
        battle.flexible_trials = matchup.flexible_trials
        battle.flexible_until = matchup.flexible_until


@dataclass(frozen=True)
class Pairing:
    """Two decks that are to fight, as compiled code reads them."""

    tables: Tables
    decks: Array  # the player's and the enemy's


def pairings_for(matchup: Matchup, catalogue: Catalogue) -> list[Pairing]:
    """One for each of `matchup.pairs`."""
    needs = {
        id(deck): _needed(deck, catalogue)
        for team in (matchup.player, matchup.enemy)
        for deck, _ in team.decks
    }
    pairings: list[Pairing] = []
    group: list[tuple[Deck, Deck]] = []
    cards: dict[int, Card] = {}
    for own, other, _ in matchup.pairs:
        more = needs[id(own)] | needs[id(other)]
        if len(more) > _ALWAYS_FIT:
            raise InputError(f"a battle has more different cards than the limit of {_ALWAYS_FIT}.")
        if len(cards) + len(more.keys() - cards) > _ALWAYS_FIT:
            pairings += _Builder(matchup, cards).pairings(group)
            group, cards = [], {}
        group.append((own, other))
        cards |= more
    return pairings + _Builder(matchup, cards).pairings(group)


def search_pairings(
    matchup: Matchup, candidates: Sequence[Card], catalogue: Catalogue
) -> list[Pairing]:
    """Like `pairings_for`, but all share one table, which begins with the candidates."""
    cards = {card.id: card for card in candidates}
    cards |= _with_summons(list(candidates), catalogue, lambda warning: None)
    for deck, _ in (*matchup.player.decks, *matchup.enemy.decks):
        cards |= _needed(deck, catalogue)
    for count, limit, what in (
        (len(cards), terms.MOST_CARDS, "different cards"),
        (sum(len(card.skills) for card in cards.values()), terms.MOST_SKILLS_IN_ALL, "skills"),
    ):
        if count > limit:
            raise InputError(
                f"the search has more {what} than the limit of {limit}. "
                "Filter the cards, or choose a smaller gauntlet."
            )
    return _Builder(matchup, cards).pairings([(own, other) for own, other, _ in matchup.pairs])


def _needed(deck: Deck, catalogue: Catalogue) -> dict[int, Card]:
    """Every card that the deck can bring into play, by upgrades and summons too."""
    _check_deck(deck)
    cards = deck.listed
    if deck.upgrade_points:
        cards = [level for card in cards for level in catalogue.levels_from(card)]
    return _with_summons(cards, catalogue, catalogue.warn)


def _with_summons(
    waiting: list[Card], catalogue: Catalogue, warn: Callable[[str], None]
) -> dict[int, Card]:
    cards: dict[int, Card] = {}
    while waiting:
        card = waiting.pop()
        if card.id in cards:
            continue
        cards[card.id] = card
        if card.fault:
            raise InputError(card.fault)
        for name in card.unknown_skills:
            warn(f"{quoted(card.name)} has the unknown skill {quoted(name)}; it is ignored.")
        for summoned in (each.card_id for each in card.skills if each.id == skill.SUMMON):
            if catalogue.has(summoned) and catalogue.card(summoned).kind != terms.COMMANDER:
                waiting.append(catalogue.card(summoned))
            else:
                warn(f"{quoted(card.name)} summons the unknown card {summoned}; it is ignored.")
    return cards


def _check_deck(deck: Deck) -> None:
    name, pools = quoted(deck.name or deck.commander.name), _pools(deck)
    if deck.commander.health == 0:
        raise InputError(deck.commander.fault or f"{name} has no commander that can fight.")
    for card in deck.listed[1:]:
        if card.kind == terms.COMMANDER:
            raise InputError(
                f"{name}: the commander {quoted(card.name)} cannot be played as a unit."
            )
    if any(pool.amount > len(pool.cards) for pool in pools):
        raise InputError(f"{name} draws more cards from a pool than it holds.")
    dealt = [
        sum(pool.amount * pool.replicates for pool in pools if pool.of_fortresses == forts)
        for forts in (False, True)
    ]
    for count, limit, what in (
        (max(dealt), terms.MOST_DEALT, "cards or fortresses in a battle"),
        (len(deck.listed), terms.MOST_LISTED, "cards listed"),
        (len(pools), terms.MOST_POOLS, "pools"),
    ):
        if count > limit:
            raise InputError(f"{name} has more {what} than the limit of {limit}.")


def _pools(deck: Deck) -> list[Pool]:
    """The fixed cards, the fixed fortresses, then the true pools."""
    forts = Pool(deck.fortresses, len(deck.fortresses), of_fortresses=True)
    return [Pool(deck.cards, len(deck.cards)), forts, *deck.pools]


class _Builder:
    """Numbers the cards and skills of some pairs, and fills their records."""

    def __init__(self, matchup: Matchup, cards: dict[int, Card]) -> None:
        self._matchup = matchup
        self._in_play = list(cards.values())
        self._index = {card_id: index for index, card_id in enumerate(cards)}
        self._rows: list[tuple[Skill, int]] = [
            (_OWN_SKILLS.get(row, Skill(skill.NONE)), 0) for row in range(state.FIRST_SKILL)
        ]

    def pairings(self, pairs: list[tuple[Deck, Deck]]) -> list[Pairing]:
        cards = new_records(state.Card, len(self._in_play))
        for record, card in zip(cards, self._in_play, strict=True):
            self._describe_card(record, card)
        teams = (self._matchup.player, self._matchup.enemy)
        spans = [self._add_effects(team) for team in teams]
        tables = Tables(self._matchup, self._in_play, cards, self._skill_table())
        pairings = []
        for pair in pairs:
            decks = new_records(state.DeckRecord, 2)
            for record, deck, team, span in zip(decks, pair, teams, spans, strict=True):
                self._describe_deck(record, deck, team)
                record.first_effect_skill, record.effect_skill_end = span
            pairings.append(Pairing(tables, decks))
        return pairings

    def _add(self, skills: Sequence[Skill], card: Card | None = None) -> int:
        """Returns the row of the first."""
        self._rows += [(each, card.skills.index(each) if card else 0) for each in skills]
        return len(self._rows) - len(skills)

    def _add_effects(self, team: Team) -> tuple[int, int]:
        if len(team.effects.skills) > terms.MOST_EFFECT_SKILLS:
            raise InputError(
                f"a side has more effects than the limit of {terms.MOST_EFFECT_SKILLS}."
            )
        return self._add(team.effects.skills), len(self._rows)

    def _describe_card(self, record: state.Card, card: Card) -> None:
        unit = record.unit
        unit.card, unit.kind, unit.faction = self._index[card.id], card.kind, card.faction
        unit.status = 1 << card.faction
        unit.health = unit.most_health = unit.base_health = card.health
        unit.base_attack, unit.delay = card.attack, card.delay
        record.role, record.is_vip = card.role, card.id in self._matchup.vips
        record.upgraded = self._index.get(card.upgraded, self._index[card.id])
        record.mask = sum(1 << each.id for each in card.skills)
        cast: list[list[Skill]] = [[] for _ in terms.TRIGGERS]
        for each in card.skills:
            if each.id == skill.SUMMON and not self._is_unit(each.card_id):
                continue
            unit.values[each.id] = each.x or each.n or 1
            if each.id == skill.FLURRY:
                record.flurry_actions, record.flurry_cooldown = each.x or 1, max(1, each.cooldown)
            elif each.trigger == terms.UNTRIGGERED and each.id == skill.ENHANCE:
                unit.enhance = self._add([each], card)
            elif each.trigger == terms.UNTRIGGERED and each.id == skill.SUMMON:
                record.summon = self._add([each], card)
            elif each.id <= skill.SUMMON:
                cast[each.trigger].append(each)
        record.starts[:] = [*(self._add(group, card) for group in cast), len(self._rows)]
        unit.first_skill, unit.skill_end = record.starts[terms.UNTRIGGERED : terms.ON_PLAY + 1]

    def _is_unit(self, card_id: int) -> bool:
        return (
            card_id in self._index and self._in_play[self._index[card_id]].kind != terms.COMMANDER
        )

    def _skill_table(self) -> Array:
        table = new_records(state.Skill, len(self._rows))
        skills = [each for each, _ in self._rows]
        for field in ("id", "x", "cooldown", "s", "s2", "trigger"):
            table[field] = [getattr(each, field) for each in skills]
        table["n"] = [
            terms.ROW if each.all else min(max(1, each.n), terms.ROW - 1) for each in skills
        ]
        table["excluded"] = [
            state.FACTION_BITS & ~(1 << each.faction | 1 << terms.PROGENITOR) if each.faction else 0
            for each in skills
        ]
        table["card"] = [self._index.get(each.card_id, 0) for each in skills]
        table["position"] = [position for _, position in self._rows]
        return table

    def _describe_deck(self, record: state.DeckRecord, deck: Deck, team: Team) -> None:
        record.commander = self._index[deck.commander.id]
        if deck.dominion:
            record.dominion, record.has_dominion = self._index[deck.dominion.id], True
        record.ordering, record.upgrade_points = team.ordering, deck.upgrade_points
        pools, start = _pools(deck), 0
        record.pool_count = len(pools)
        for number, pool in enumerate(pools):
            row: state.Pool = record.pools[number]
            row.start, row.count, row.amount = start, len(pool.cards), pool.amount
            row.replicates, row.of_fortresses = pool.replicates, pool.of_fortresses
            row.is_drawn = number >= len(pools) - len(deck.pools)
            record.listed[start : start + len(pool.cards)] = [self._index[c.id] for c in pool.cards]
            start += len(pool.cards)
        hand = [self._index[card.id] for card in team.hand if card.id in self._index]
        record.hand[: len(hand)], record.hand_count = hand, len(hand)
        for number, value in team.effects.passive.items():
            record.effects[number] = value
        if not (record.effects[effect.METAMORPHOSIS] or record.effects[effect.MEGAMORPHOSIS]):
            record.filtered = state.FACTION_BITS
