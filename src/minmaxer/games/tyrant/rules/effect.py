"""The passive battleground effects' numbers and names."""

BLOODLUST, BRIGADE, UNITY, COUNTERFLUX, ENDURING_RAGE, DEVOUR, FORTIFICATION = range(7)
HEROISM, SUPER_HEROISM, DIVERT, ZEALOTS_PRESERVATION, FURIOSITY = range(7, 12)
METAMORPHOSIS, MEGAMORPHOSIS, REVENGE, TURNING_TIDES, VIRULENCE, CRITICAL_REACH = range(12, 18)
IRON_WILL, CRACKDOWN, TEMPORAL_BACKLASH, OATH_OF_LOYALTY, COLD_SLEEP, DEVOTION = range(18, 24)
# These two do nothing: they have become the normal rules of Inhibit and Avenge.
HALTED_ORDERS, BLOOD_VENGEANCE = range(24, 26)

NAMES: dict[int, str] = {
    number: name.title().replace("_", "") for name, number in dict(vars()).items() if name.isupper()
}
COUNT = len(NAMES)
