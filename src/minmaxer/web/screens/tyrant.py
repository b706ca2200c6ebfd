"""Tyrant's screen."""

import dataclasses
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from minmaxer.api.commands import Finished, read_command
from minmaxer.files.disk import files_in, read_bytes
from minmaxer.files.errors import InputError, about
from minmaxer.files.messages import Words, worded
from minmaxer.files.notes import Warnings
from minmaxer.files.text import Text, read_text
from minmaxer.games.tyrant.command import GAME
from minmaxer.games.tyrant.download import fetch_data
from minmaxer.games.tyrant.formats.catalogue import Catalogue
from minmaxer.games.tyrant.formats.decks import cards_from, cards_in, deck_from
from minmaxer.games.tyrant.formats.effects import EffectBook
from minmaxer.games.tyrant.formats.folder import Folder, uncommented
from minmaxer.games.tyrant.formats.gauntlets import DeckBook
from minmaxer.games.tyrant.formats.hashes import CODECS
from minmaxer.games.tyrant.formats.inventory import read_inventory
from minmaxer.games.tyrant.formats.names import simplified
from minmaxer.games.tyrant.formats.recipes import SHARD
from minmaxer.games.tyrant.model import Deck, name_of
from minmaxer.games.tyrant.options import (
    FetchOptions,
    MatchupOptions,
    OptimizeOptions,
    RosterOptions,
    ScoreOptions,
)
from minmaxer.games.tyrant.rules import effect
from minmaxer.games.tyrant.setting import Setting, catalogue_in, read_setting
from minmaxer.report.figures import count
from minmaxer.run.result import Result
from minmaxer.web.drafts import Command, Draft, FileRef
from minmaxer.web.screens.base import Call, Context, Findings, Screen
from minmaxer.web.screens.tyrant_advice import show_advice
from minmaxer.web.screens.tyrant_answer import show_deck
from minmaxer.web.screens.tyrant_cards import (
    GAME_FILE,
    LEADERS,
    MOST_ENEMIES,
    CardView,
    card_view,
    cards_folder,
    install_files,
    leading_role,
    matches,
    stamp_of,
)
from minmaxer.web.screens.tyrant_controls import CONTROLS
from minmaxer.web.screens.tyrant_guild import add_guild, show_matrix, show_roster, with_members
from minmaxer.web.screens.tyrant_lists import (
    DECK_LINE,
    GAUNTLET_FILE,
    KeptList,
    TyrantInput,
    call_with_lists,
    check_list,
    decks_named,
    enemy_of,
    folder_of,
    inventory_of,
    is_card,
    text_of,
    with_lists,
)
from minmaxer.web.screens.tyrant_live import live_view
from minmaxer.web.views import Choice, Fact, Problem, Shown

_SEARCHES = ("optimize", "compare", "advise")


class EnemyView(Struct):
    """One of the decks to beat."""

    name: str
    weight: float
    cards: str


class TyrantView(Struct):
    """The cards that the names stand for."""

    known_cards: int = 0  # none until the game's data is there
    cards: dict[str, CardView] = {}  # by the names in the deck
    lacking: list[str] = []  # of those, the ones of which too few are owned
    enemies: list[EnemyView] = []
    enemy_count: int = 0
    owned: str = ""  # what the inventory amounts to
    owned_notes: list[str] = []


class TyrantScreen(Screen[TyrantInput]):
    """A deck builder, kept lists, and the battle log."""

    input_type, controls = TyrantInput, CONTROLS
    labels: ClassVar[Mapping[str, str]] = {
        "owned": "Your cards",
        "lock": "Keep",
        "folder": "Your guild",
        "played": "You played",
        "enemy_played": "The enemy played",
        "enemy_commander": "The enemy's commander",
        "board": "Your side",
        "enemy_board": "The enemy's side",
    }

    def example(self, context: Context) -> TyrantInput:
        owned = read_text(cards_folder(is_example=True) / "ownedcards.txt").content
        given = TyrantInput(enemy=GAME.example[1], inventories=[KeptList("Made up", owned)])
        given.our_decks = "Starter;Raiders;Swarm;Outsiders"
        for path in files_in(cards_folder(is_example=True) / "guild"):
            given.members.append(context.history.add_file(path.name, read_bytes(path)))
        return self._with_deck(given, GAME.example[0], context)

    def load(
        self, given: TyrantInput, target: str, files: Sequence[FileRef], context: Context
    ) -> tuple[TyrantInput, Sequence[Words]]:
        if target == "download":
            fetch_data(FetchOptions())
            return given, ["The cards are up to date."]
        if target == "members":
            return with_members(given, files), ()
        contents = {file.name: context.history.content_of(file) for file in files}
        if target == "deck":
            return self._with_deck(given, ",".join(map(text_of, contents.items())), context), ()
        if target == "card":
            return self._with_card(given, ",".join(map(text_of, contents.items())), context), ()
        if target == "owned":
            catalogue = _catalogue(context)
            for file in contents.items():
                check_list(
                    file, lambda x: is_card(x, catalogue), "a list of cards, one on each line"
                )
            return with_lists(given, contents, {}), ()
        if target == "gauntlets":
            for file in contents.items():
                check_list(file, DECK_LINE.match, "a list of decks, with lines like Name: cards")
            return with_lists(given, {}, contents), ()

        game = {x.lower(): y for x, y in contents.items() if GAME_FILE.fullmatch(x.lower())}
        owned, decks = (
            {x: y for x, y in contents.items() if re.fullmatch(rf"(?i){stem}.*\.txt", x)}
            for stem in ("ownedcards", "customdecks")
        )
        if not (game or owned or decks):
            raise InputError("none of these is a file of TUO's data folder.")
        loaded = with_lists(given, owned, decks)
        install_files(game)
        notes = [f"Took {count(len(game) + len(owned) + len(decks), 'file')}."]
        if rest := [x for x in contents if x.lower() not in game and x not in owned | decks]:
            notes.append(f"Not needed: {', '.join(rest)}.")
        return loaded, notes

    def basis(self, context: Context) -> str:
        return "" if context.is_example else stamp_of(cards_folder(is_example=False))

    def restored(self, present: TyrantInput, earlier: TyrantInput) -> TyrantInput:
        """The lists that the player has made since stay."""

        def merged(then: list[KeptList], now: list[KeptList]) -> list[KeptList]:
            names = {each.name for each in then}
            newer = [each for each in now if each not in then]
            return then + [
                replace(x, name=f"{x.name} (newer)") if x.name in names else x for x in newer
            ]

        return replace(
            earlier,
            inventories=merged(earlier.inventories, present.inventories),
            gauntlets=merged(earlier.gauntlets, present.gauntlets),
            members=earlier.members or present.members,
        )

    def suggestions(self, field: str, typed: str, context: Context) -> list[Choice]:
        folder = _folder(context)
        if field == "effect":
            aliases = {name: told for name, told, _ in folder.definitions("bges")}
            known = dict.fromkeys(filter(None, effect.NAMES.values()), "") | aliases
        elif field == "enemy":
            known = {
                name: "A deck or gauntlet" for name, _, _ in folder.definitions("customdecks", ":,")
            }
            known |= {mission.name: mission.category for mission in folder.missions().missions}
        else:
            catalogue, index = catalogue_in(folder, lambda note: None), folder.cards()
            exact = catalogue.find(typed, quietly=True)
            found = [exact.card] if exact else []
            ids = dict(zip(index.top_names, index.top_ids, strict=True))
            found += [
                catalogue.card(index.ids.get(simplified(x), ids[x])) for x in matches(typed, ids)
            ]
            views = {catalogue.written(card): card_view(card) for card in found}
            return [
                Choice(
                    x, y.name, f"{y.faction} {y.role.lower()}, {'; '.join([y.stats, *y.skills])}"
                )
                for x, y in views.items()
            ]
        return [Choice(name, name, known[name]) for name in matches(typed, known)]

    def view(self, given: TyrantInput, findings: Findings, context: Context) -> TyrantView:
        view, call, warnings = TyrantView(), call_with_lists(given, context), Warnings()
        if not Path(call.folders[0], "cards_section_1.xml").is_file():
            return view
        with findings.checking("data"), call.sandbox(context).in_use():
            folder = folder_of(call)
            catalogue = catalogue_in(folder, warnings.warn)
            view.known_cards = len(folder.cards().top_ids)
            cards = {x: y.card for x in given.deck if (y := catalogue.find(x, quietly=True))}
            view.cards = {name: card_view(card) for name, card in cards.items()}
            kept = inventory_of(given)
            lines = uncommented(Text(kept.name, kept.text)) if kept else []
            if lines := lines or list(folder.lines("ownedcards")):
                owned = read_inventory(lines, catalogue)
                shards = owned.pop(SHARD, 0)
                view.owned = f"{count(owned.total(), 'card')}, {len(+owned):,} different."
                view.owned += f" {count(shards, 'shard')}." if shards else ""
                view.owned_notes = [worded(note, self) for note in warnings]
                used = Counter(card.id for name in given.deck if (card := cards.get(name)))
                view.lacking = [x for x, card in cards.items() if owned[card.id] < used[card.id]]
            book = DeckBook(folder, catalogue, given.settings.get("hash") or CODECS[0])
            with findings.checking("enemy"):
                enemies = book.gauntlet(enemy_of(given)) if given.enemy.strip() else ()
                whole = sum(weight for _, weight in enemies)
                view.enemy_count = len(enemies)
                view.enemies = [_enemy_view(x, y / whole) for x, y in enemies[:MOST_ENEMIES]]
            with findings.checking("effect"):
                EffectBook(folder).effects(given.settings.get("effect", "").split(","))
            with findings.checking("deck"):
                if len(given.deck) > 1 or len(cards) < len(given.deck):
                    _deck_string(given, catalogue)
            if given.deck and view.enemies and not findings.problems:
                with findings.checking():
                    findings.notes += self._setting(given, "score", context).warnings
        return view

    def call(self, given: TyrantInput, command: Command, context: Context) -> Call:
        call = call_with_lists(given, context)
        with about("data"), call.sandbox(context).in_use():
            catalogue = catalogue_in(folder_of(call), lambda note: None)
        if command == "roster":
            add_guild(call, given)
        elif command == "matrix":
            if not given.our_decks.strip():
                raise InputError("choose the decks that are to be compared.", option="our_decks")
            call.inputs.append(decks_named(given, given.our_decks, "our_decks"))
        elif given.deck or command == "score":
            with about("deck"):
                call.inputs.append(_deck_string(given, catalogue))
        if not given.enemy.strip():
            raise InputError("choose a gauntlet, a mission or a deck to beat.", option="enemy")
        call.inputs.append(enemy_of(given))
        if command in _SEARCHES:
            call.options["lock"] = [name for name in given.deck if name in given.locked]
            if (kept := inventory_of(given)) and kept.text.strip():
                call.options["owned"] = [call.add(kept.name, kept.text.encode())]
        return call

    def check(self, draft: Any, command: Command, context: Context) -> None:
        super().check(draft, command, context)
        try:
            setting = self._setting(draft.input, command, context)
        except InputError as error:
            if command == "matrix" and error.option == "deck":
                error.option = "our_decks"
            raise
        if command == "matrix" and len(setting.matchup.player.decks) < 2:
            raise InputError("this is one deck. Give a gauntlet, or several.", option="our_decks")

    def live(self, draft: Draft, context: Context) -> Struct:
        call = self.own_call(draft.input, "score", context)
        return live_view(draft.live, call, self, context)

    def downloads(self, given: TyrantInput, finished: Finished[Result]) -> dict[str, bytes]:
        is_table = {"members", "matrix"} & finished.result.details.keys()
        return {"table.csv": finished.export(".csv")} if is_table and finished.export else {}

    def file(self, name: str) -> str:
        found = GAUNTLET_FILE.fullmatch(super().file(name))
        return found[1] if found else super().file(name)

    def problem(self, error: InputError) -> Problem:
        if error.file and Path(error.file).is_dir():
            error.file = None
        return super().problem(error)

    def facts(self, given: TyrantInput, command: Command, context: Context) -> list[Fact]:
        enemy = given.enemy if len(given.enemy) <= 60 else f"{given.enemy[:60]}\u2026"
        if command == "roster":
            members = ", ".join(Path(each.name).stem for each in given.members)
            guild = count(len(given.members), "member")
            return [Fact("Battle", f"{guild} against {enemy}"), Fact("Members", members)]
        if command == "matrix":
            return [Fact("Battle", f"{given.our_decks[:60]} against {enemy}")]
        facts = [Fact("Battle", f"{next(iter(given.deck), 'A new deck')} against {enemy}")]
        if given.deck:
            facts.append(Fact("Deck", ", ".join(given.deck)))
        if command != "score" and (kept := inventory_of(given)):
            facts.append(Fact("Your cards", kept.name))
        if command != "score" and (locked := [x for x in given.locked if x in given.deck]):
            facts.append(Fact("Kept", ", ".join(locked)))
        return facts

    def show(
        self, given: TyrantInput, finished: Finished[Result], shown: Shown, context: Context
    ) -> None:
        result = finished.result
        if "members" in result.details:
            return show_roster(result, shown)
        if "matrix" in result.details:
            return show_matrix(result, shown)
        command: Command = "optimize" if result.search else "score"
        setting = self._setting(given, command, context)
        if "options" in result.details:
            return show_advice(result, given.deck, setting, shown)
        deck = deck_from(result.solution["deck"], setting.catalogue, setting.codec)
        if result.search:
            forts = cards_in(result.details["forts"], setting.catalogue)
            pools = (
                ()
                if given.settings.get("choose_forts")
                else setting.matchup.player.decks[0][0].pools
            )
            setting = setting.with_deck(dataclasses.replace(deck, fortresses=forts, pools=pools))
        return show_deck(result, setting, "ordered" in given.settings.get("order", ""), shown)

    def _setting(self, given: TyrantInput, command: Command, context: Context) -> Setting:
        struct: type[MatchupOptions] = OptimizeOptions
        if command in ("score", "matrix"):
            struct = ScoreOptions
        elif command == "roster":
            struct = RosterOptions
        call = self.own_call(given, "optimize" if command in _SEARCHES else command, context)
        with call.sandbox(context).in_use():
            return read_setting(read_command(GAME, struct, command, call.inputs, call.options))

    def _with_card(self, given: TyrantInput, name: str, context: Context) -> TyrantInput:
        """A commander or a dominion takes the place of the deck's own."""
        catalogue = _catalogue(context)
        role, places = leading_role(name, catalogue), (*LEADERS, None)
        kept = [x for x in given.deck if role is None or leading_role(x, catalogue) != role]
        deck = sorted([*kept, name], key=lambda x: places.index(leading_role(x, catalogue)))
        return replace(given, deck=deck)

    def _with_deck(self, given: TyrantInput, written: str, context: Context) -> TyrantInput:
        """`written` is a deck string, a hash, a deck's name, or a line of a gauntlet."""
        call = call_with_lists(given, context)
        written = re.sub(r"^[^,]*:(?=.*,)", "", ",".join(written.strip().splitlines()))
        with call.sandbox(context).in_use():
            catalogue = catalogue_in(folder := folder_of(call), lambda note: None)
            book = DeckBook(folder, catalogue, given.settings.get("hash") or CODECS[0])
            decks = book.gauntlet(written)
        if len(decks) > 1:
            raise InputError(f"that is a list of {len(decks)} decks. Give one of them.")
        deck, locked = (
            list(map(catalogue.written, x)) for x in (decks[0][0].fixed, decks[0][0].locked)
        )
        return replace(given, deck=deck, locked=locked)


def _folder(context: Context) -> Folder:
    """The game's data alone, without the kept lists."""
    return Folder(cards_folder(context.is_example), (), lambda note: None)


def _catalogue(context: Context) -> Catalogue:
    return catalogue_in(_folder(context), lambda note: None)


def _deck_string(given: TyrantInput, catalogue: Catalogue) -> str:
    cards = cards_from(",".join(given.deck), catalogue)
    if not any(card_view(card).role == "Commander" for card in cards):
        raise InputError("your deck needs a commander. Search for one, and add it.")
    return ", ".join(given.deck) + ","  # so that a lone commander is not taken for a deck's name


def _enemy_view(deck: Deck, weight: float) -> EnemyView:
    copies = Counter(card.name for card in deck.listed)
    cards = (name if each == 1 else f"{each} \u00d7 {name}" for name, each in copies.items())
    return EnemyView(name_of(deck), weight, ", ".join(cards))


SCREEN = TyrantScreen(GAME)
