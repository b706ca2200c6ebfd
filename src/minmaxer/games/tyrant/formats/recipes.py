"""Reads `fusion_recipes_cj2.xml`, and the dominions' part of `levels.xml`."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from minmaxer.files.errors import InputError
from minmaxer.files.markup import parse_xml
from minmaxer.files.text import Text
from minmaxer.games.tyrant.formats.elements import LARGEST_ID, child, number

Recipes = dict[int, Counter[int]]  # the ingredients of each fused card, by id
SHARD = 43452  # the id of the card that dominions are built with


class ShardRate(NamedTuple):
    """For a dominion at one level."""

    upgrade: int  # the shards that the next level takes
    refund: int  # and those that a reset gives back


ShardRates = dict[tuple[int, int], ShardRate]  # by fusion level and level


def read_recipes(texts: Iterable[Text]) -> Recipes:
    recipes: Recipes = {}
    for text in texts:
        for recipe in parse_xml(text).iterfind("fusion_recipe"):
            ingredients: Counter[int] = Counter()
            try:
                for each in recipe.iterfind("resource"):
                    if card_id := number(each.get("card_id"), "card_id", high=LARGEST_ID):
                        ingredients[card_id] += number(each.get("number"), "number")
                if +ingredients:
                    recipes[child(recipe, "card_id", high=LARGEST_ID)] = +ingredients
            except InputError as error:
                line = text.line_of(f"<card_id>{recipe.findtext('card_id')}<")
                raise text.error(error.cause, line) from None
    return recipes


def read_shard_rates(texts: Iterable[Text]) -> ShardRates:
    def shards(level: Element, tag: str) -> int:
        parts = (x for x in level.iterfind(tag) if x.get("card_id", "").strip() == str(SHARD))
        return sum(number(each.get("number"), "number") for each in parts)

    rates = {}
    for text in texts:
        for fusion in parse_xml(text).iter("dominion_fusion_level"):
            try:
                for level in fusion.iterfind("level"):
                    rate = ShardRate(shards(level, "card_cost"), shards(level, "card_refund"))
                    rates[child(fusion, "fusion_level"), child(level, "id")] = rate
            except InputError as error:
                raise text.error(error.cause) from None
    return rates
