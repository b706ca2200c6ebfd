"""Cards, skills and prices in words."""

from minmaxer.games.tyrant.model import Card, Skill
from minmaxer.games.tyrant.rules import skill, terms
from minmaxer.report.figures import count


def skill_words(each: Skill) -> str:
    """As TUO reads an effect, with any trigger and cooldown."""
    words = [
        each.trigger and f"On {terms.TRIGGERS[each.trigger]}:",
        skill.NAMES[each.id],
        "all" if each.all else each.n,
        terms.FACTIONS[each.faction],
        each.s and skill.NAMES[each.s],
        each.s2 and f"to {skill.NAMES[each.s2]}",
        each.x,
        each.cooldown and f"every {each.cooldown}",
    ]
    return " ".join(str(word) for word in words if word)


def stats_of(card: Card) -> str:
    attack = f"{card.attack} attack, " if card.kind == terms.ASSAULT else ""
    delay = "" if card.kind == terms.COMMANDER else f", delay {card.delay}"
    return f"{attack}{card.health} health{delay}"


def card_line(card: Card) -> str:
    return "; ".join([stats_of(card), *map(skill_words, card.skills)])


def price_of(sp: int, shards: int) -> str:
    parts = [f"{sp:,} SP"] if sp or not shards else []
    if shards:
        parts.append(count(shards, "shard") if shards > 0 else f"{count(-shards, 'shard')} back")
    return " and ".join(parts)
