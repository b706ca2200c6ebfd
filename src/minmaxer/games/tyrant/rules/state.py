"""All that a battle needs, in one record, so that every rule is passed a single pointer."""

from typing import Annotated

import numpy as np

from minmaxer.games.tyrant.rules import effect, skill
from minmaxer.games.tyrant.rules.terms import (
    MOST_CARDS,
    MOST_DEALT,
    MOST_EFFECT_SKILLS,
    MOST_LISTED,
    MOST_POOLS,
    MOST_SKILLS,
    MOST_SKILLS_IN_ALL,
    ROW,
)
from minmaxer.jit import Array, CacheAligned, Int
from minmaxer.search.chain import Rng

_Number = Annotated[int, "i4"]
_Index = Annotated[int, "u2"]
_Byte = Annotated[int, "u1"]
_Flag = Annotated[bool, "?"]
_Values = Annotated[Array, "i4", (skill.COUNT,)]

# `Battle.units` has each side's assaults, then its structures, then the two commanders.
COMMANDERS = 4 * ROW
UNITS = COMMANDERS + 2
QUEUE = 8192

# The bits of a unit's `status`, so that one test tells whether it can be a target. Those below are
# for its faction.
DEAD, DELAYED, LONG_DELAYED, JAMMED, SUNDERED = (1 << bit for bit in range(7, 12))
FACTION_BITS = DEAD - 1
INACTIVE = DEAD | DELAYED | JAMMED
NOT_DUE = DEAD | LONG_DELAYED | JAMMED  # it will not act in its side's next turn

# The first rows of `Battle.skills` are for the rules' own use. Row 0 stands for no skill.
COPIED, ON_ONE, ON_ALL, REVENGE_HEAL, REVENGE_RALLY = range(1, 6)
FIRST_SKILL = 6
SKILL_ROWS = FIRST_SKILL + MOST_SKILLS_IN_ALL + 2 * MOST_EFFECT_SKILLS

# The rows of `Battle.targets`. One skill can be under way in each at once.
MIMICKED, HARMED, HELPED, DIVERTED, RETURNING, RUSHED = range(6)


class Skill:
    """An activation skill."""

    x: _Number
    cooldown: _Number
    card: _Index  # that it summons
    n: _Byte  # targets; all is a full row
    id: _Byte
    excluded: _Byte  # a bit for each faction that fails its filter
    s: _Byte
    s2: _Byte
    trigger: _Byte
    position: _Byte  # among its card's skills


class NewUnit(CacheAligned):
    """The part of a unit that is set when its card enters."""

    health: _Number
    most_health: _Number  # follows from `base_health`, `health_bonus` and `subdued`
    delay: _Number
    base_attack: _Number
    attack_bonus: _Number  # permanent
    base_health: _Number
    health_bonus: _Number
    subdued: _Number
    corrosion_rate: _Number
    corrosion_loss: _Number
    stasis: _Number
    absorb_pool: _Number
    poisoned: _Number
    diseased: _Number
    marked: _Number
    wounds: _Number  # taken in this action, for Barrier
    flurry_turn: _Number  # in which its Flurry is off cooldown
    # These last until the end of the other side's turn,
    enfeebled: _Number
    protected: _Number
    entrapped: _Number
    evades_used: _Number
    returns_used: _Number
    # and these until the end of its own.
    attack_change: _Number
    enraged: _Number
    inhibited: _Number
    sabotaged: _Number
    tributes_used: _Number
    overloaded: _Flag

    summoned: _Flag
    has_rushed: _Flag
    altered: _Flag  # by Enhance or Evolve
    side: _Byte
    slot: _Byte  # in its row
    status: _Index
    index: _Index  # in `Battle.units`
    card: _Index
    first_skill: _Index  # its untriggered rows of `Battle.skills`
    skill_end: _Index
    enhance: _Index  # the row of an untriggered Enhance, which acts in upkeep
    kind: _Byte
    faction: _Byte
    values: _Values  # of its skills, with Enhance and Evolve
    ready_turns: Annotated[Array, "i4", (MOST_SKILLS,)]  # in which its skills are off cooldown


class Unit(NewUnit):
    """A card in play, with all that has happened to it. These two count only if it is altered."""

    enhanced: _Values
    works_as: Annotated[Array, "u1", (skill.COUNT,)]


class Card(CacheAligned):
    """A card, as compiled code reads it."""

    unit: Annotated[NewUnit, NewUnit]
    mask: Int  # a bit for each skill that it has
    flurry_actions: _Number
    flurry_cooldown: _Number
    # Its skills with trigger t are the rows of `Battle.skills` from starts[t] to starts[t + 1].
    starts: Annotated[Array, "u2", (5,)]
    summon: _Index  # the row of an untriggered Summon, which acts in upkeep
    upgraded: _Index  # the card one level up; itself at the top
    role: _Byte
    is_vip: _Flag


class Pool:
    """Rows of `DeckRecord.listed`, of which `amount` are drawn and dealt `replicates` times."""

    start: _Index
    count: _Index
    amount: _Index
    replicates: _Index
    is_drawn: _Flag  # or else fixed, and dealt in order
    of_fortresses: _Flag


class DeckRecord:
    """What a side brings. It does not change in a battle."""

    commander: _Index
    dominion: _Index
    has_dominion: _Flag
    ordering: _Byte
    listed: Annotated[Array, "u2", (MOST_LISTED,)]
    pools: Annotated[Array, Pool, (MOST_POOLS,)]  # the first holds the fixed cards, in order
    pool_count: _Index
    slots: Annotated[Array, "i2", (MOST_DEALT,)]  # of a lineup, which is shuffled in its place
    slot_count: _Index
    hand: Annotated[Array, "u2", (MOST_DEALT,)]
    hand_count: _Index
    upgrade_points: _Number
    effects: Annotated[Array, "i4", (effect.COUNT,)]
    filtered: _Byte  # a bit for each faction that a filter can exclude under its effects
    first_effect_skill: _Index
    effect_skill_end: _Index


class Side:
    """One side's cards as they were dealt, and its losses."""

    counts: Annotated[Array, "u2", (2,)]  # units in the rows of assaults and structures
    seen: Int  # a bit for each skill that a unit of this side has had
    cards: Annotated[Array, "u2", (MOST_DEALT,)]  # as shuffled
    used: Annotated[Array, "u1", (MOST_DEALT,)]  # places in the list, for ordered play
    card_count: _Index
    played: _Index
    lost: _Number
    lost_unsummoned: _Number
    lost_dominion: _Number
    has_dead: _Flag  # still in a row


class Pending:
    """A triggered skill that waits for its turn to be cast."""

    caster: _Index
    skill: _Index
    turned: _Flag  # aimed as if the other commander cast it


class Position(CacheAligned):
    """The board between two turns, as it is saved to go on from again."""

    sides: Annotated[Array, Side, (2,)]
    units: Annotated[Array, Unit, (UNITS,)]
    turn: Int


class Battle(Rng):
    """A battle under way, with the cards that it is played with. It is its own RNG."""

    seed: Annotated[np.uint64, "u8"]
    rng_when_seeded: Annotated[np.uint64, "u8"]
    by_chance: _Flag  # a random number has been drawn
    turn: Int
    moving: _Byte
    over: _Flag
    hit_limit: _Flag
    casting_effects: _Flag
    acting: _Number  # the slot of the assault that is acting, or -1
    actions_done: _Number  # by it
    bloodlust: _Number
    effects: Annotated[Array, "i4", (effect.COUNT,)]  # the moving side's, like the next
    filtered: _Byte
    sides: Annotated[Array, Side, (2,)]

    queue_start: Int
    queue_end: Int
    dead_count: _Index
    wounded_count: _Index
    rushed_count: _Index
    dead: Annotated[Array, "u2", (UNITS,)]  # in this batch
    wounded: Annotated[Array, "u2", (UNITS,)]  # owners of Barrier, in this action
    targets: Annotated[Array, "u2", (RUSHED + 1, ROW)]
    forts: Annotated[Array, "u2", (2, MOST_DEALT)]
    fort_counts: Annotated[Array, "u2", (2,)]
    drawn: Annotated[Array, "u2", (MOST_LISTED,)]  # scratch for dealing
    units: Annotated[Array, Unit, (UNITS,)]
    queue: Annotated[Array, Pending, (QUEUE,)]

    # Flexible play tries cards out from a saved position, with an RNG of its own.
    trial_rng: Annotated[Array, Rng, (1,)]
    saved: Annotated[Position, Position]
    choices: Annotated[Array, "u1", (2, MOST_DEALT)]
    replaying: _Flag  # it makes those choices again without trying

    # The matchup.
    first_mover: _Byte
    scoring: _Byte
    enhances_late: _Flag
    turn_limit: Int
    flexible_trials: Int
    flexible_until: Int
    decks: Annotated[Array, DeckRecord, (2,)]
    cards: Annotated[Array, Card, (MOST_CARDS,)]
    skills: Annotated[Array, Skill, (SKILL_ROWS,)]
