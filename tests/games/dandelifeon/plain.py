"""The flower, square by square and with explicit ages."""

from collections import Counter, defaultdict

CENTRE = {(x, y) for x in (11, 12, 13) for y in (11, 12, 13)}


def squares(board, sign):
    return {(x, y) for y, row in enumerate(board) for x, each in enumerate(row) if each == sign}


def grid(cells=(), blockers=(), unusable=()):
    signs = dict.fromkeys(unusable, "x") | dict.fromkeys(blockers, "#") | dict.fromkeys(cells, "o")
    signs[12, 12] = "F"
    return ["".join(signs.get((x, y), ".") for x in range(25)) for y in range(25)]


def life(cells):
    """One step on a board with no edge and no flower."""
    near = Counter(
        (x + a, y + b) for x, y in cells for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b
    )
    return {
        square for square, count in near.items() if count == 3 or (count == 2 and square in cells)
    }


def play(board, rules, limit=400, avoids_edge=False):
    """The mana and the last step."""
    ages, blockers = dict.fromkeys(squares(board, "o"), 0), squares(board, "#")
    for step in range(1, limit + 1):
        if avoids_edge and any({0, 24} & set(square) for square in ages):
            return 0, step - 1
        around = defaultdict(list)
        for (x, y), age in ages.items():
            for square in [(x + a, y + b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]:
                if min(square) >= 0 and max(square) < 25:
                    around[square].append(age)
        due = {}
        for square, near in around.items():
            if square not in ages and len(near) == 3:
                due[square] = max(near) + 1
            elif square in ages and len(near) in (2, 3) and (rules != "1.7" or ages[square] < 60):
                due[square] = ages[square] + 1
        taken = {square: age for square, age in due.items() if square in CENTRE}
        if taken and (step > 1 or rules in ("1.20", "1.21")):
            unpaid = {*ages, *blockers, (12, 12)} if rules == "1.21" else ()
            paid = [age for square, age in taken.items() if square not in unpaid]
            cap = 100 if rules == "1.10" else 101
            mana = 150 * sum(paid) if rules == "1.7" else 60 * sum(min(age, cap) for age in paid)
            return min(mana, 50_000), step
        ages = {x: age for x, age in due.items() if x not in CENTRE and x not in blockers}
        if not ages:
            return 0, step
    return 0, limit
