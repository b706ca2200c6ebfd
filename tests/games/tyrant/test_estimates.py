import signal

import pytest

import minmaxer


def example(**options):
    return minmaxer.score("tyrant", example=True, **options)


def test_the_same_seed_gives_the_same_result_on_any_threads():
    results = [example(battles=5001, seed=seed, threads=n) for seed, n in ((1, 1), (1, 3), (2, 3))]
    for each in results:
        del each.details["seconds"]
    assert results[0] == results[1] != results[2]
    assert results[0].details["battles"] == 5001


def test_the_total_is_the_weighted_mean_of_the_gauntlet():
    details = example(battles=3000).details
    assert [each["weight"] for each in details["gauntlet"]] == [0.25, 0.5, 0.25]
    assert details["win"] == pytest.approx(sum(x["weight"] * x["win"] for x in details["gauntlet"]))
    assert details["win"] + details["stall"] + details["loss"] == pytest.approx(1)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["win", "brawl"])
def test_the_interval_holds_the_true_score_95_times_in_100(mode):
    truth = example(battles=400_000, seed=0, mode=mode).score
    intervals = [
        example(battles=600, seed=seed, mode=mode, threads=1).details["intervals"]["score"]
        for seed in range(1, 301)
    ]
    assert 0.91 < sum(low <= truth <= high for low, high in intervals) / 300 < 0.985


def test_a_precision_is_reached_without_many_more_battles_than_it_takes():
    low, high = example(precision=0.5, seed=1).details["intervals"]["score"]
    assert 0.4 < (high - low) / 2 <= 0.5
    assert example(precision=0.01, battles=900).details["battles"] == 900


def test_winning_every_battle_is_no_certainty():
    details = example(battles=30, your_effect="Strike all 999; Siege all 999; Rally all 99").details
    assert (details["win"], 0.8 < details["intervals"]["win"][0] < 0.95) == (1, True)


def test_ctrl_c_gives_the_score_so_far():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(minmaxer.Interrupted) as caught:
        example(battles=10**11, progress=lambda _: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, before)
    assert 0 < caught.value.result.details["battles"] < 10**11


def test_the_report_draws_the_deck_and_tells_the_battle(tmp_path):
    example(battles=30, log=True, html=tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert all(part in page for part in ("2 x Drill Trooper", "Turn 1", "Outsiders", "made-up"))
