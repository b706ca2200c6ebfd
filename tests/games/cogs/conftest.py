import pytest

import minmaxer
from tests.games.cogs.made_up import write
from tests.games.cogs.plain import PlainSave


@pytest.fixture
def optimize(tmp_path):
    """Also checks that every plan is legal, and leads to the layout and scores that it claims."""

    def run(document, pinned=(), **options):
        options = {"evaluations": 60_000, "seed": 1, "chains": 1, **options}
        result = minmaxer.optimize("cogs", write(tmp_path, document), **options)
        plain, swaps, details = PlainSave(document), result.solution["swaps"], result.details

        def score_after(swaps):
            totals = plain.totals(plain.replay(swaps, pinned))
            score = sum(weight * totals[stat] for stat, weight in details["weights"].items())
            return pytest.approx(score, rel=1e-9)

        assert plain.replay(swaps, pinned) == result.solution["layout"]
        assert details["bound"] >= result.score
        assert len(details["after_swaps"]) == len(swaps)
        for count in {1, len(swaps) // 2 + 1, len(swaps)} if swaps else ():
            assert details["after_swaps"][count - 1] == score_after(swaps[:count])
        lengths = [len(each["swaps"]) for each in details["shorter_plans"]]
        assert [*lengths, len(swaps)] == sorted({*lengths, len(swaps)})
        for each in details["shorter_plans"][-2:]:
            assert each["score"] == score_after(each["swaps"])
        for each in details.get("front", ()):
            assert plain.replay(each["swaps"], pinned) == each["layout"]
        return result

    return run
