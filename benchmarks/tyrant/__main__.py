"""python -m benchmarks.tyrant FOLDER [--tuo PROGRAM] [--only PART...]"""

import argparse
from pathlib import Path

from benchmarks.measuring import add_half, table
from benchmarks.tyrant import advice, battles, decks, next_card, roster

PARTS = ("speed", "threads", "start-up", "decks", "family", "share", "harder", "coverage")
PARTS += ("next", "advice", "roster")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="the folder that holds TUO's data folder")
parser.add_argument("--tuo", type=Path, help="TUO's program")
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
parser.add_argument("--battles", type=int, default=200, help="of each matchup, for next")
parser.add_argument("--evaluations", type=int, default=20_000, help="for each turn of those")
add_half(parser)
given = parser.parse_args()
folder, tuo = given.folder, given.tuo

if "speed" in given.only and tuo:
    table(("Matchup", "Our battles/s", "TUO's", "Ratio"), battles.against_tuo(tuo, folder))
if "threads" in given.only:
    table(("Matchup", "Two threads against one"), battles.on_two_threads(folder))
if "start-up" in given.only:
    table(("Command", "Seconds", "Peak MB"), battles.start_up(folder))
if "decks" in given.only:
    table(("Case", "Budget", "Median", "Worst", "CPU s"), decks.quality(folder))
if "family" in given.only:
    header = ("Case", "Best known", "Within 0.5", "Points short", "By default", "Ended early")
    table(header, decks.many_inventories(folder, given.half))
if "share" in given.only:
    table(("Case", "Share of score's battles/s", "Serial part"), decks.share_of_speed(folder))
if "harder" in given.only and tuo:
    header = ("Case", "TUO's runs: true score (claimed), CPU s", "Our median", "Worst", "CPU s")
    table(header, decks.against_tuo(tuo, folder))
if "coverage" in given.only:
    table(("Searches", "Intervals that held", "Mean error"), decks.coverage(folder))
if "next" in given.only:
    header = ("Matchup", "Random", "Best order", "Flexible", "Stated at first", "Following next")
    for cases in (next_card.MATCHUPS, next_card.GAUNTLETS):
        rows, calibration = next_card.whole_battles(folder, cases, given.battles, given.evaluations)
        table(header, rows)
        table(("Stated chance", "Turns", "Their mean", "Won"), calibration)
if "advice" in given.only:
    header = (
        "Case",
        "Cards",
        "Seconds",
        "Best gain",
        "Top gains that agree",
        "Worst miss",
        "Short",
    )
    table(header, advice.against_searches(folder))
if "roster" in given.only:
    table(("Guild", "Seconds", "Within 1 point", "Points short"), roster.against_searches(folder))
