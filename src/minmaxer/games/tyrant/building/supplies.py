"""What a player has to build with, read from their files."""

from collections import Counter
from dataclasses import dataclass

from minmaxer.files.errors import InputError
from minmaxer.files.messages import either
from minmaxer.games.tyrant.building.filters import Filters, filters_of, listed
from minmaxer.games.tyrant.formats.recipes import Recipes, ShardRates
from minmaxer.games.tyrant.options import DeckOptions
from minmaxer.games.tyrant.setting import Setting


@dataclass(frozen=True)
class Supplies:
    """Cards, the ways to make others of them, and the conditions on those that a deck may have."""

    owned: Counter[int] | None  # None if every card is to be had
    recipes: Recipes
    shard_rates: ShardRates
    filters: Filters


def read_supplies(setting: Setting, options: DeckOptions) -> Supplies:
    if options.all_cards or options.only:
        return Supplies(None, {}, {}, filters_of(setting, options))
    return supplies_with(_owned(setting, options), setting, options)


def supplies_with(owned: Counter[int], setting: Setting, options: DeckOptions) -> Supplies:
    """The recipes take a while to read, and are left out if nothing is to be built."""
    filters, builds_dominions = filters_of(setting, options), options.dominions == "built"
    recipes = _recipes(setting, options) if options.fund or builds_dominions else {}
    rates = setting.folder.shard_rates() if builds_dominions else {}
    return Supplies(owned, recipes, rates, filters)


def _owned(setting: Setting, options: DeckOptions) -> Counter[int]:
    owned = setting.inventory(options.inventories or options.owned, options.also_owned)
    if owned is None and not options.deck:
        cause = either(
            "without a deck to start from, give your cards with {--owned}.",
            "add a list of your cards, or a deck to start from.",
        )
        raise InputError(cause, option="owned")
    if owned is None:
        note = either(
            "There is no ownedcards.txt in {folder}, so only the cards of your deck are tried. "
            "Give {--owned} or {--all-cards}.",
            "Only the cards of your deck are tried. Add a list under {--owned}, or tick "
            "{--all-cards}.",
            folder=setting.folder.path,
        )
        setting.catalogue.warn(note)
    elif not owned:
        setting.catalogue.warn("Your list has no cards, so only those of your deck are tried.")
    return owned or Counter()


def _recipes(setting: Setting, options: DeckOptions) -> Recipes:
    recipes, catalogue = setting.folder.recipes(), setting.catalogue
    if not recipes:
        catalogue.warn("There are no fusion recipes in the data folder, so nothing is fused.")
    denied = listed(setting, "deny_recipe", options.deny_recipe, "disallowed_recipes")
    for card in map(catalogue.card, denied):
        recipes.pop(catalogue.first_level(card).id, None)
    return recipes
