"""The names that the web page offers while a player types."""

from collections.abc import Mapping
from typing import Any

from minmaxer.games.tyrant.formats.folder import Folder
from minmaxer.games.tyrant.rules import effect


def names_for(field: str, options: Mapping[str, Any]) -> list[str]:
    folder = Folder(options.get("data"), (), lambda warning: None)
    if field.endswith("effect"):
        aliases = [name for name, _, _ in folder.definitions("bges")]
        return [*filter(None, effect.NAMES.values()), *aliases]
    decks = [name for name, _, _ in folder.definitions("customdecks", ":,")]
    missions = [mission.name for mission in folder.missions().missions]
    return {"deck": decks, "enemy": decks + missions}.get(field, []) + folder.cards().top_names
