"""A game whose doubtful rules are hidden, and a player who follows `qup check` in it."""

import minmaxer

MOST_FLIPS = 20


def settle(path, dice):
    """The hidden settings, those that were found, and the flips that it took."""
    checked, seen = minmaxer.check_flips("qup", path), []
    hidden = {name: dice.random() < 0.5 for name in checked.details["open"]}
    while (layout := checked.solution["layout"]) is not None and len(seen) < MOST_FLIPS:
        flip = dice.choice("WL")
        played = minmaxer.score("qup", path, place=layout, setting=hidden, flips=flip).details
        assert played["q_error"] == [0]
        seen.append({"flips": flip, "q": round(played["q"][0]), "layout": layout})
        checked = minmaxer.check_flips("qup", path, seen=seen)
    return hidden, checked.solution["settings"], len(seen)
