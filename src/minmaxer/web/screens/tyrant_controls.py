"""Tyrant's many options, in the player's words. The screen shows them in groups."""

from minmaxer.web.screens.controls import choice, switch, text

_ORDERS = {
    "random": "At random",
    "ordered": "In the deck's order, as the hand allows",
    "exact-ordered": "In exactly the deck's order",
    "flexible": "The best card each turn (slow)",
}
_LEVELS = {"0": "Any", "1": "Dual or quad", "2": "Quad"}
_CARDS = "Card names, with commas between them."

CONTROLS = (
    choice(
        "mode",
        "Mode",
        "It sets the scoring, and who moves first.",
        {
            "": "Wins, or as the enemy needs",
            "win": "Wins",
            "defense": "Defence",
            "pvp": "Battle",
            "pvp-defense": "Battle, defending",
            "gw": "Guild war",
            "gw-defense": "Guild war, defending",
            "brawl": "Brawl",
            "brawl-defense": "Brawl, defending",
            "raid": "Raid",
            "campaign": "Campaign",
        },
    ),
    choice("order", "You play your cards", "", _ORDERS),
    text("effect", "Battleground effects", "", usual="Names, or skills such as Heal all 2"),
    text(
        "fund", "SP to spend", "On upgrades and fusions. Advice has no limit without it.", "SP", 0
    ),
    text(
        "offer",
        "Cards on offer",
        "For the advice, with any price in SP.",
        usual="Bane ($500), Taross",
    ),
    switch("all_cards", "Try every card in the game"),
    switch("keep_commander", "Keep my commander"),
    # A guild.
    switch("no_defense", "Only decks for attack"),
    text("defense_enemy", "The decks that attack you", "For the defence.", usual="The enemy"),
    # The battle.
    switch("surge", "The enemy moves first"),
    switch("fight", "You move first"),
    choice("enemy_order", "The enemy plays", "", _ORDERS),
    text("your_effect", "Effects on your side only", "With commas between them."),
    text("enemy_effect", "Effects on the enemy only", "With commas between them."),
    text("forts", "Your fortresses", _CARDS),
    text("fort_pool", "Your fortresses in a battle", "Drawn at random.", usual="all"),
    text("enemy_forts", "The enemy's fortresses", _CARDS),
    text("enemy_fort_pool", "The enemy's fortresses in a battle", "Drawn at random.", usual="all"),
    text("dominion", "Your dominion", "It replaces that of your deck."),
    text("enemy_dominion", "The enemy's dominion", "It replaces that of each enemy."),
    text("hand", "Your first cards", "Those on top of your deck, in order."),
    text("enemy_hand", "The enemy's first cards", "Those on top of the enemy's deck."),
    text("vip", "Cards that must live", "You lose if one of them dies."),
    text("turn_limit", "Turn limit", "After it, the battle stalls.", "turns", 50),
    text("deck_size", "Most cards in your deck", "", "cards", 10),
    text("flexible_trials", "Trials for the best card", "For each card in hand.", "battles", 20),
    text("flexible_rounds", "Rounds with the best card", "Later ones are random.", "rounds", 20),
    switch("late_enhance", "Enhance can reach the card just played", "TUO's older timing."),
    choice(
        "hash",
        "Kind of deck hash",
        "As TUO names them.",
        {"ext_b64": "ext_b64", "wmt_b64": "wmt_b64", "ddd_b64": "ddd_b64"},
    ),
    text("battles", "Battles for the score", "More make it surer.", "battles", "enough"),
    text("precision", "Precision of a score", "Play until it is known this well.", "points"),
    # The cards to try.
    text("also_owned", "More cards that you own", _CARDS),
    text("deny", "Cards to leave out", _CARDS),
    text("allow", "Cards to try at any level", _CARDS),
    text("deny_recipe", "Cards not to fuse", _CARDS),
    text("faction", "Only these factions", "With commas between them."),
    text("no_faction", "Not these factions", "With commas between them."),
    text("skill", "Only units with these skills", "With commas between them."),
    text("no_skill", "No units with these skills", "With commas between them."),
    choice("endgame", "Fusion level of units", "", _LEVELS),
    choice("commander_endgame", "Fusion level of the commander", "", _LEVELS),
    switch("any_level", "Also units below their top level"),
    switch("any_commander_level", "Also commanders below their top level"),
    switch("strict_owned", "Refuse a deck with cards that I lack"),
    choice(
        "dominions",
        "Dominions to try",
        "",
        {
            "owned": "Those that I own",
            "built": "Also those that my shards make",
            "maxed": "All, at their top level",
            "keep": "Keep mine",
        },
    ),
    text("freeze", "First cards to keep", "They stay in their places.", "cards", 0),
    text("min_size", "Fewest cards in your deck", "", "cards", 1),
    text("choose_forts", "Fortresses to choose", "The best of yours are taken.", usual="none"),
)
