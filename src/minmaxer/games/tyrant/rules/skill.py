"""The skills' numbers and names. Plain integers compile much faster than an enum."""

NONE = 0
# Activation skills: hostile, then helpful, then Summon.
STRIKE, SIEGE, MORTAR, ENFEEBLE, WEAKEN, SUNDER, JAM, MIMIC = range(1, 9)
MEND, FORTIFY, HEAL, PROTECT, RALLY, ENRAGE, ENTRAP, OVERLOAD, ENHANCE, EVOLVE, RUSH = range(9, 20)
SUMMON = 20
# Passive skills that Enhance can raise, and Evolve can give, before a unit is active.
ARMOR, AVENGE, SCAVENGE, CORROSIVE, COUNTER, EVADE, SUBDUE = range(21, 28)
ABSORB, FLYING, PAYBACK, REVENGE, TRIBUTE, REFRESH, WALL = range(28, 35)
# Those that only Enhance can, as it can Summon.
INHIBIT, SABOTAGE, DISEASE, ALLEGIANCE, FLURRY, STASIS, BRAVERY = range(35, 42)
# The rest.
BARRIER, POISON, VALOR, BERSERK, LEECH, VENOM, MARK = range(42, 49)
PIERCE, RUPTURE, LEGION, COALITION, SWIPE, DRAIN, HUNT = range(49, 56)

NAMES: dict[int, str] = {
    number: name.title() for name, number in dict(vars()).items() if name.isupper()
}
COUNT = len(NAMES)
