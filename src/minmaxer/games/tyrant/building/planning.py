"""From a player's inventory, options and starting deck to the space of decks to search."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from minmaxer.files.errors import InputError, about, quoted
from minmaxer.files.messages import OptionName, say
from minmaxer.files.numbers import whole_number
from minmaxer.games.tyrant.building.dominions import dominions_within_reach
from minmaxer.games.tyrant.building.filters import is_unit
from minmaxer.games.tyrant.building.space import Space
from minmaxer.games.tyrant.building.stock import Step, Stock
from minmaxer.games.tyrant.building.supplies import Supplies
from minmaxer.games.tyrant.formats.decks import cards_in
from minmaxer.games.tyrant.model import NO_DECK, Card, Deck, Pool
from minmaxer.games.tyrant.moves.traits import prior_strength
from minmaxer.games.tyrant.options import DeckOptions
from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.setting import Setting
from minmaxer.report.figures import count


class Planner:
    """Works out which decks a search may try."""

    def __init__(self, setting: Setting, options: DeckOptions, supplies: Supplies) -> None:
        self._setting, self._options, self._warn = setting, options, setting.catalogue.warn
        self._filters, self._supplies = supplies.filters, supplies
        self._only, self._fund = options.only, options.fund
        self._fewest, self._most = max(1, options.min_size), options.deck_size
        self._stock: Stock | None = None
        if supplies.owned is not None:
            recipes = supplies.recipes if self._fund else None
            self._stock = Stock(supplies.owned, recipes, setting.catalogue)

    def first_guess(self, empty: Deck) -> Deck:
        """For a player who gave no deck: their cards with the largest numbers."""
        locked, stock = self.locked(empty), self._stock
        deck, pool = _with(empty, locked), self._candidates(stock, self._fund)
        strongest = (
            [pool[x] for x in np.argsort(-prior_strength(pool), kind="stable")] if pool else []
        )
        for card in strongest:
            if card.kind == terms.COMMANDER and deck.commander == NO_DECK.commander:
                deck = replace(deck, commander=card)
            elif card.role == terms.DOMINION and not deck.dominion:
                deck = replace(deck, dominion=card)
        if deck.commander == NO_DECK.commander:
            cause = "there is no commander among these cards, or none that passes the filters."
            raise InputError(cause, option="owned")
        for card in strongest:
            while is_unit(card) and len(deck.cards) < self._most:
                larger = replace(deck, cards=(*deck.cards, card))
                if self.lacks(larger):
                    break
                deck = larger
        return deck

    def lacks(self, deck: Deck) -> bool:
        if self._stock is None:
            return False
        deck = _with(deck, self.locked(deck))
        cost = self._stock.cost(card.id for card in (deck.commander, *deck.cards))
        has_dominion = not deck.dominion or self._stock.owned[deck.dominion.id]
        return cost > self._fund or not (has_dominion or self._can_build(deck.dominion))

    @cached_property
    def dominion_steps(self) -> dict[int, list[Step]]:
        if self._options.dominions != "built" or self._stock is None:
            return {}
        rates, catalogue = self._supplies.shard_rates, self._setting.catalogue
        return dominions_within_reach(self._stock.owned, self._supplies.recipes, rates, catalogue)

    def _can_build(self, dominion: Card | None) -> bool:
        return dominion is not None and dominion.id in self.dominion_steps

    def space(self, given: Deck) -> Space:
        if given.upgrade_points or any(not pool.of_fortresses for pool in given.pools):
            raise InputError(
                f"{quoted(given.name)} is dealt at random, so it cannot be improved.", option="deck"
            )
        choice = Pool((), 0)
        if self._options.choose_forts and given.pools:
            given, choice = replace(given, pools=given.pools[:-1]), given.pools[-1]
        locked, frozen = self.locked(given), self._frozen(given)
        base, fixed = self._fitted(_with(given, locked), locked, frozen)
        stock, fund = self._claimed(base)
        pool = [] if self._only else self._candidates(stock, fund)
        commanders = [card for card in pool if card.kind == terms.COMMANDER]
        if self._options.keep_commander or base.commander in locked:
            commanders = [base.commander]
        dominions = self._dominions(pool, base, locked)
        loose = [card for slot, card in enumerate(base.cards) if slot not in fixed]
        units = list(dict.fromkeys([*filter(is_unit, pool), *loose]))
        if not units and not base.cards:
            raise InputError("no card that you own passes the filters.", option="owned")
        commanders = self._and_own(commanders, base.commander)
        self._warn_of_commanders(commanders)
        dominions = self._and_own(dominions, base.dominion)
        return Space(
            base=replace(
                base,
                commander=base.commander if base.commander in commanders else commanders[0],
                dominion=base.dominion if base.dominion in [*dominions, None] else dominions[0],
            ),
            commanders=commanders,
            dominions=dominions,
            units=units,
            forts=choice.cards,
            chosen_forts=choice.amount,
            fewest=0 if self._only else self._fewest,
            most=self._most,
            fixed=fixed,
            frozen=frozen,
            ordering=self._setting.matchup.player.ordering,
            stock=stock,
            fund=fund,
            dominion_steps=self.dominion_steps,
        )

    def locked(self, deck: Deck) -> list[Card]:
        with about("lock"):
            return [*deck.locked, *cards_in(self._options.lock, self._setting.catalogue)]

    def _frozen(self, deck: Deck) -> int:
        if self._only == "forts":
            return len(deck.cards)
        if self._options.is_tuo:
            return min(self._options.freeze, len(deck.cards), self._most)
        return whole_number(OptionName("freeze"), self._options.freeze, 0, len(deck.cards))

    def _warn_of_commanders(self, commanders: list[Card]) -> None:
        """Players expect the lowest fusion level to hold for commanders too."""
        level, own = self._options.endgame, self._options.commander_endgame
        if len(commanders) > 1 and not own and any(x.fusion_level < level for x in commanders):
            template = "{--endgame} {level} does not apply to commanders. For them, add {more}."
            more = say("{--commander-endgame} {level}", level=level)
            if self._options.is_tuo:
                more = say("climb-opts:egc={level}", level=level)
            self._warn(say(template, level=level, more=more))

    def _stays(self, card: Card) -> bool:
        """TUO's filters do not apply to the starting deck."""
        return self._options.is_tuo or self._filters.tolerate(card)

    def _fitted(self, deck: Deck, locked: list[Card], frozen: int) -> tuple[Deck, frozenset[int]]:
        """Without the cards that the options rule out, and with the slots that must not change."""
        wanted = Counter(locked) | Counter(self._setting.matchup.player.hand)
        entries = []
        for slot, card in enumerate(deck.cards):
            is_fixed = slot < frozen or wanted[card] > 0 or bool(self._only)
            wanted[card] -= 1
            if is_fixed or self._stays(card):
                entries.append((card, is_fixed))
            else:
                self._warn(f"{quoted(card.name)} leaves the deck, as your filters rule it out.")
        if (needed := sum(is_fixed for _, is_fixed in entries)) > self._most:
            raise InputError(
                f"{needed} cards must stay, but the deck may have only {self._most}.",
                option="deck_size",
            )
        if len(entries) > self._most:
            self._warn(f"The starting deck is cut to the limit of {count(self._most, 'card')}.")
        for slot in reversed(range(len(entries))):
            if len(entries) > self._most and not entries[slot][1]:
                del entries[slot]
        fixed = frozenset(slot for slot, (_, is_fixed) in enumerate(entries) if is_fixed)
        return replace(deck, cards=tuple(card for card, _ in entries)), fixed

    def _claimed(self, deck: Deck) -> tuple[Stock | None, int]:
        """As in TUO, whoever starts from a deck is taken to have it."""
        stock, held = self._stock, []
        if stock is None:
            return None, 0
        lacking: dict[str, None] = {}
        dominion = None if self._can_build(deck.dominion) else deck.dominion
        for card in (deck.commander, *filter(None, [dominion]), *deck.cards):
            held.append(card.id)
            if stock.cost(held) == math.inf:
                stock = stock.with_more([card.id])
                lacking[quoted(card.name)] = None
        if lacking and self._stock and self._stock.owned:
            self._warn(
                f"Your deck has more of {', '.join(lacking)} than your list of cards. "
                "They count as owned."
            )
        cost = int(stock.cost(held))
        if cost > self._fund:
            self._warn(f"The fund is raised to {cost} SP, which the starting deck costs.")
        return stock, max(cost, self._fund)

    def _candidates(self, stock: Stock | None, fund: int) -> list[Card]:
        catalogue, admit = self._setting.catalogue, self._filters.admit
        if stock is None:
            cards = [*catalogue.top_cards(), *map(catalogue.card, sorted(self._filters.allowed))]
            return [card for card in dict.fromkeys(cards) if admit(card, False)]
        cards = stock.within_reach()
        return [x for x in cards if admit(x, x.id in stock.owned) and stock.cost([x.id]) <= fund]

    def _dominions(self, pool: list[Card], deck: Deck, locked: list[Card]) -> list[Card]:
        choice = self._options.dominions
        if choice == "keep" or self._only or deck.dominion in locked:
            return [deck.dominion] if deck.dominion else []
        dominions = [card for card in pool if card.role == terms.DOMINION]
        built = map(self._setting.catalogue.card, self.dominion_steps)
        dominions += [card for card in built if self._filters.admit(card, False)]
        if choice == "maxed":
            used = {card for recipe in self._setting.folder.recipes().values() for card in recipe}
            dominions += [
                card
                for card in self._setting.catalogue.top_cards()
                if card.role == terms.DOMINION and card.id not in used
                if self._filters.admit(card, False)
            ]
        return list(dict.fromkeys(dominions))

    def _and_own(self, choices: list[Card], own: Card | None) -> list[Card]:
        """A leader that the filters rule out stays only if there is no other."""
        if own and own not in choices and (self._stays(own) or not choices):
            return [*choices, own]
        return choices


def _with(deck: Deck, locked: Sequence[Card]) -> Deck:
    """A locked card that the deck lacks joins it."""
    for card in (Counter(locked) - Counter(deck.fixed)).elements():
        if card.kind == terms.COMMANDER:
            deck = replace(deck, commander=card)
        elif card.role == terms.DOMINION:
            deck = replace(deck, dominion=card)
        elif card.role == terms.FORTRESS:
            cause = say("{card} is a fortress. Give it with {--forts}.", card=quoted(card.name))
            raise InputError(cause, option="lock")
        else:
            deck = replace(deck, cards=(*deck.cards, card))
    return deck
