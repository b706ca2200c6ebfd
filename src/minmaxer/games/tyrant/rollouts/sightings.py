"""How far a board is from what the player saw, and how it is made to agree."""

from minmaxer.games.tyrant.rollouts.records import ANY_HEALTH, THE_COMMANDER, Scene, Sighting
from minmaxer.games.tyrant.rules.entering import make_unit
from minmaxer.games.tyrant.rules.state import DEAD, Battle, Unit
from minmaxer.games.tyrant.rules.terms import COMMANDER, DOMINION, ROW
from minmaxer.games.tyrant.rules.turn import close_ranks
from minmaxer.games.tyrant.rules.units import (
    card_of,
    commander_of,
    in_row,
    row_size,
    set_delay,
    side_of,
    unit_at,
    update_most_health,
)
from minmaxer.jit import copy_record, inline, kernel, whole

# A wrong health counts this, and the share by which it is wrong. A unit too many or too few
# counts more than any wrong health, and a battle that has ended more than any board.
_WRONG_HEALTH, _WRONG_UNIT, ENDED = 0.05, 1.2, 1000.0


@kernel
def distance_of(battle: Battle, scene: Scene, turn: int) -> float:
    """From the sightings of that turn. It is 0 if the board agrees with them all."""
    if battle.over:
        return ENDED
    distance = 0.0
    for number in range(len(scene.sightings)):
        if scene.sightings[number].turn == turn:
            distance += _compare(battle, scene, scene.sightings[number], False)
    return distance


@kernel
def make_agree(battle: Battle, scene: Scene) -> None:
    for number in range(len(scene.sightings)):
        sighting: Sighting = scene.sightings[number]
        if sighting.turn == battle.turn:
            for _ in range(sighting.alive - _copies(battle, scene, sighting)):
                _bring_back(battle, scene, sighting)
            _compare(battle, scene, sighting, True)
            close_ranks(battle, sighting.side)


@inline
def _kind_of(battle: Battle, sighting: Sighting) -> int:
    if sighting.card == THE_COMMANDER:
        return COMMANDER
    return whole(battle.cards[sighting.card].unit.kind)


@inline
def _is_copy(scene: Scene, unit: Unit, sighting: Sighting) -> bool:
    return bool(unit.health > 0 and scene.chains[unit.card] == scene.chains[sighting.card])


@kernel
def _copies(battle: Battle, scene: Scene, sighting: Sighting) -> int:
    kind, copies = _kind_of(battle, sighting), 0
    if kind == COMMANDER:
        return 1
    for slot in range(row_size(battle, sighting.side, kind)):
        copies += _is_copy(scene, in_row(battle, sighting.side, kind, slot), sighting)
    return copies


@kernel
def _compare(battle: Battle, scene: Scene, sighting: Sighting, mends: bool) -> float:
    """Pairs the living copies with those that were seen, from the left. While there are copies to
    spare, one that does not match is passed over, and the oldest of those are the dead."""
    kind, side = _kind_of(battle, sighting), sighting.side
    if kind == COMMANDER:
        return _compare_health(commander_of(battle, side), sighting.healths[0], mends)
    copies = _copies(battle, scene, sighting)
    spare, excess = copies - sighting.alive, copies - sighting.most_alive
    distance, paired = _WRONG_UNIT * max(0, -spare), 0
    for slot in range(row_size(battle, side, kind)):
        unit = in_row(battle, side, kind, slot)
        if not _is_copy(scene, unit, sighting):
            continue
        is_wanted = paired < sighting.alive
        if is_wanted and (spare <= 0 or not _compare_health(unit, sighting.healths[paired], False)):
            distance += _compare_health(unit, sighting.healths[paired], mends)
            paired += 1
            continue
        spare, excess = spare - 1, excess - 1
        if excess >= 0:
            distance += _WRONG_UNIT + unit.health / unit.most_health
            if mends:
                _take_away(battle, unit)
    return distance


@kernel
def _compare_health(unit: Unit, health: int, mends: bool) -> float:
    if health in (ANY_HEALTH, whole(unit.health)):
        return 0.0
    distance = _WRONG_HEALTH + abs(health - unit.health) / max(health, whole(unit.most_health))
    if mends:
        unit.base_health += max(0, health - unit.most_health)
        unit.health = health
        update_most_health(unit)
    return distance


@inline
def _take_away(battle: Battle, unit: Unit) -> None:
    """It counts as lost, but nothing follows from its death: that is on the board already."""
    unit.health = 0
    unit.status |= DEAD
    side = side_of(battle, unit.side)
    side.lost += 1
    side.lost_unsummoned += not unit.summoned
    side.lost_dominion += card_of(battle, unit).role == DOMINION and not unit.summoned


@kernel
def _bring_back(battle: Battle, scene: Scene, sighting: Sighting) -> None:
    """As a fresh copy, with the place in its row and the delay that its time of play gives it."""
    side, kind = sighting.side, _kind_of(battle, sighting)
    hand, slot = side_of(battle, side), row_size(battle, side, kind)
    if slot == ROW:
        return
    card, played = battle.cards[sighting.card], _when_played(battle, scene, side, sighting.card)
    first = (2 * side + kind) * ROW
    while (
        slot and _when_played(battle, scene, side, unit_at(battle, first + slot - 1).card) > played
    ):
        moved = unit_at(battle, first + slot)
        copy_record(unit_at(battle, first + slot - 1), moved)
        moved.index, moved.slot = first + slot, slot
        slot -= 1
    hand.counts[kind] += 1
    unit = make_unit(battle, first + slot, side, card)
    unit.slot = slot
    upkeeps = whole(hand.played) - played - (side != battle.moving)
    set_delay(unit, max(0, card.unit.delay - upkeeps))
    hand.lost, hand.lost_unsummoned = max(0, hand.lost - 1), max(0, hand.lost_unsummoned - 1)
    if card.role == DOMINION:
        hand.lost_dominion = 0


@kernel
def _when_played(battle: Battle, scene: Scene, side: int, card: int) -> int:
    """The place of its last copy among the cards played, or -1."""
    hand = side_of(battle, side)
    place = whole(hand.played) - 1
    while place >= 0 and scene.chains[hand.cards[place]] != scene.chains[card]:
        place -= 1
    return place
