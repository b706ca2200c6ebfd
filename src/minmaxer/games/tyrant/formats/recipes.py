"""Reads `fusion_recipes_cj2.xml`."""

from collections import Counter
from collections.abc import Iterable

from minmaxer.files.errors import InputError
from minmaxer.files.markup import parse_xml
from minmaxer.files.text import Text
from minmaxer.games.tyrant.formats.elements import LARGEST_ID, child, number

Recipes = dict[int, Counter[int]]  # the ingredients of each fused card, by id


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
