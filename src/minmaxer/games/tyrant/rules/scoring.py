"""What a finished battle is worth to the player, in each mode."""

from minmaxer.games.tyrant.rules import terms
from minmaxer.games.tyrant.rules.state import Battle
from minmaxer.games.tyrant.rules.terms import ENEMY, LOSS, PLAYER, STALL, WIN
from minmaxer.games.tyrant.rules.units import commander_of, divided_up, minus, smaller
from minmaxer.jit import inline, kernel, whole


@inline
def outcome_of(battle: Battle) -> int:
    if commander_of(battle, PLAYER).health == 0:
        return LOSS
    return WIN if commander_of(battle, ENEMY).health == 0 else STALL


@kernel
def points_of(battle: Battle) -> int:
    outcome, scoring = outcome_of(battle), battle.scoring
    if scoring == terms.BY_WINS:
        return 100 * (outcome == WIN)
    if scoring == terms.BY_DEFENSE:
        return 100 * (outcome != LOSS)
    if scoring == terms.BY_WAR:
        return minus(208, 4 * (battle.turn // 2)) if outcome == WIN else 20
    if scoring == terms.BY_WAR_DEFENSE:
        return 4 * (battle.turn // 2) if outcome == LOSS else 188
    if scoring == terms.BY_BRAWL:
        return _brawl_points(battle, PLAYER) if outcome == WIN else 5
    if scoring == terms.BY_BRAWL_DEFENSE:
        return minus(100, _brawl_points(battle, ENEMY)) if outcome == LOSS else 95
    if scoring == terms.BY_RAID:
        boss = commander_of(battle, ENEMY)
        left = 10 * whole(boss.health) // boss.most_health
        return 100 if outcome == WIN else 15 + whole(battle.sides[ENEMY].lost_unsummoned) - left
    casualties = battle.sides[PLAYER].lost_unsummoned - battle.sides[PLAYER].lost_dominion
    return minus(100, 10 * casualties) if outcome == WIN else 0


@kernel
def margin_of(battle: Battle) -> float:
    """From 0 to 1/64. It guides a search among decks that all lose, or all win."""
    ours, theirs = commander_of(battle, PLAYER), commander_of(battle, ENEMY)
    kept = 40 * whole(ours.health) // ours.most_health
    dealt = 40 - 40 * whole(theirs.health) // theirs.most_health
    return (kept + dealt + 2 * smaller(whole(battle.sides[ENEMY].lost), 20)) / 8192


@inline
def _brawl_points(battle: Battle, side: int) -> int:
    unplayed = whole(battle.sides[side].card_count) - whole(battle.sides[side].played)
    return minus(55 + battle.sides[1 - side].lost + unplayed, divided_up(battle.turn, 8))
