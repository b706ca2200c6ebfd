"""Small sets of choices, shared by the model and the compiled battle."""

ASSAULT, STRUCTURE, COMMANDER = range(3)  # kinds of card
ORDINARY, FORTRESS, DOMINION = range(3)  # their roles

FACTIONS = ("", "Imperial", "Raider", "Bloodthirsty", "Xeno", "Righteous", "Progenitor")
PROGENITOR = 6

TRIGGERS = ("activate", "play", "attacked", "death")
UNTRIGGERED, ON_PLAY, ON_ATTACKED, ON_DEATH = range(4)

ORDERINGS = ("random", "ordered", "exact-ordered", "flexible")
RANDOM, ORDERED, EXACT, FLEXIBLE = range(4)

PLAYER, ENEMY = range(2)
WIN, STALL, LOSS = range(3)
BY_WINS, BY_DEFENSE, BY_WAR, BY_WAR_DEFENSE, BY_BRAWL, BY_BRAWL_DEFENSE, BY_RAID, BY_CAMPAIGN = (
    range(8)
)

HAND = 3  # the top cards of a deck, of which one is played
ROW = 128  # the most units in one row. Summons beyond that fail
MOST_SKILLS = 8  # on one card
MOST_DEALT = 128  # cards, or fortresses, that a side has in one battle
MOST_LISTED = 1024  # cards and fortresses in one deck, pools included
MOST_POOLS = 64
# Different cards in a matchup or a search, with all levels and summons, and the skills on them.
MOST_CARDS, MOST_SKILLS_IN_ALL = 16_000, 64_000
MOST_EFFECT_SKILLS = 64  # for one side
