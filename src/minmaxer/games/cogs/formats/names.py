"""What the game calls a cog, from its id in the save. The names are as Idleon Toolbox has them."""

import re

_TIERS = {"0": "Nooby", "1": "Decent", "2": "Superb", "3": "Ulti"}
_CRYSTALS = ("Topaz", "Ruby", "Amethyst", "Garnet", "Emerald", "Bluegem")
_STYLES = {
    "ad": "Adjay",
    "di": "Diggle",
    "le": "Leff",
    "ri": "Rite",
    "up": "Uppy",
    "do": "Downer",
    "co": "Collumm",
    "ro": "Rowow",
    "cr": "Omni",
    "A0": "",
    "A1": "Average",
    "A2": "Spur",
    "A3": "Stacked",
    "A4": "Deckered",
    "B0": "Double",
    "B1": "Trips",
    "B2": "Trabble",
    "B3": "Quad",
    "B4": "Penta",
}


def cog_name(cog_id: str) -> str:
    """An id that is not known, perhaps from a newer game, is its own name."""
    if cog_id == "CogY":
        return "Yang Cog"
    if re.fullmatch("CogCry[0-5]", cog_id):
        return f"{_CRYSTALS[int(cog_id[-1])]} Cog"
    tier, style = cog_id[3:4], cog_id[4:6]
    if tier in _TIERS and style in _STYLES:
        return " ".join(word for word in (_TIERS[tier], _STYLES[style], "Cog") if word)
    return cog_id
