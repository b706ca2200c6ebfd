"""What is said of the flips that were seen, and of the next test."""

from collections.abc import Mapping, Sequence
from typing import Any

from minmaxer.files.messages import Words, either
from minmaxer.games.qup.checking.seen import seen_text
from minmaxer.games.qup.model import Build
from minmaxer.games.qup.picture import drawing
from minmaxer.games.qup.picture.reports import steps_table
from minmaxer.report.content import Block, Gallery, Listing, Picture, Report, Table
from minmaxer.report.figures import count


def check_report(
    build: Build,
    test: Build | None,
    solution: Mapping[str, Any],
    details: Mapping[str, Any],
    notes: Sequence[Words],
) -> Report:
    blocks: list[Block] = []
    if details["seen"]:
        rows = [(seen_words(each), " ".join(verdict_words(each))) for each in details["seen"]]
        blocks.append(Table("Your flips", ("", ""), rows, wraps=True))
    rules = {x: "true" if y else "false" for x, y in solution["settings"].items()}
    rules |= dict.fromkeys(details["open"], "open")
    if rules:
        rows = [(rule_words(build, name), verdict) for name, verdict in rules.items()]
        blocks.append(Table("The doubtful rules", ("", ""), rows, wraps=True))
    if test:
        blocks.append(steps_table(details["steps"], "The test, from an empty grid"))
        picture = Picture("The test", drawing.grid_svg(test, {}), drawing.grid_text(test))
        blocks.append(Gallery([picture], drawing.legend_html()))
        if "export" in solution:
            blocks.append(Listing("To import into the game", [solution["export"]]))
        template = 'Then add {--seen} "{seen}", with the flip\'s Q, and L for W if it was lost.'
        notes = [
            *notes,
            either(template, "Then enter its Q.", seen=seen_text("W", "Q", test.layout)),
        ]
    if settings := ",".join(f"{x}={'on' if y else 'off'}" for x, y in solution["settings"].items()):
        notes = [*notes, either("To keep what is settled: {--setting} {it}", "", it=settings)]
    return Report(
        f"Q-UP, {build.catalogue.name}: a check",
        headline_of(build, solution, details),
        blocks,
        notes,
    )


def headline_of(build: Build, solution: Mapping[str, Any], details: Mapping[str, Any]) -> str:
    parts, open_rules = [], len(details["open"])
    if details["seen"] and details["seen"][-1]["fits"] is False:
        parts.append("No reading of the rules gives the last flip's Q.")
    if solution["settings"]:
        parts.append(f"Your flips settle {count(len(solution['settings']), 'doubtful rule')}.")
    if solution["layout"] is not None:
        bonus = f", with a battle bonus of {build.counters.get('bb', 0):g} before it"
        parts.append(
            f"To test {count(open_rules, 'open rule')}, set up this grid and note the Q of a "
            f"match's first flip{bonus if 'bb' in build.catalogue.counters else ''}."
        )
    elif open_rules:
        parts.append(
            f"No test of {count(open_rules, 'open rule')} was found for your nodes and upgrades."
        )
    else:
        parts.append("No doubtful rule is open for your nodes.")
    return " ".join(parts)


def rule_words(build: Build, name: str) -> str:
    doubt = build.catalogue.settings[name].doubt
    return f"{doubt[:1].upper()}{doubt[1:]}."


def seen_words(seen: Mapping[str, Any]) -> str:
    return f"{seen['flips']}: {seen['q']:,.15g} Q"


def verdict_words(seen: Mapping[str, Any]) -> list[str]:
    if seen["fits"]:
        return ["It fits."]
    if seen["fits"] is None:
        return ["That flip can go too many ways to tell anything. Try a smaller layout."]
    words = [f"It does not fit: {seen['expected']:,.15g} Q was expected."]
    if seen["suspects"] is None:
        return [*words, "Chance has a part in it, so no number can be blamed. Try fewer nodes."]
    words += [
        f"It would fit if {x['node']}'s {x['what']} were {x['needed']:,.12g}, "
        f"not {x['entered']:,.12g}."
        for x in seen["suspects"]
    ]
    other = "Also check" if seen["suspects"] else "No one number explains it. Check"
    return [*words, f"{other} the Q that you typed, and your Q-Down, upgrades, items and cells."]
