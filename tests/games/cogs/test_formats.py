import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minmaxer
from minmaxer.games.cogs.formats import read_workshop
from tests.games.cogs.made_up import CSV_HEADER, TINY, character, cog, save, write

PLACES = {0: character("Hero", a=2.5e20, b=330, c=7), 1: cog(a=3, d=10, h="row", f=50)}
SAVE = save(PLACES | {228: TINY, 229: ("CogSm_0", None), 108: TINY}, range(90), [90, 97], gems=2)
DECODED = {key: json.loads(value) for key, value in SAVE["data"].items()}
COGS = f"""{CSV_HEADER}
Character,Zoë,500.5,132,,40,,,,
Row_Cog,,58,8,0.07,,0.17,,,0.5
Cog,,9,,,,,,,
"""


@pytest.fixture
def csv(tmp_path):
    def written(content, name="cogs.csv"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return tmp_path / name

    return written


def test_a_save(tmp_path):
    workshop = read_workshop(write(tmp_path, SAVE))
    assert workshop.cogs[0].exp_rate == pytest.approx(330 / 1.5 / 1.1)
    assert (workshop.cogs[0].name, workshop.cogs[1].name) == ("Hero", "Ulti Cog")
    assert (workshop.locked, workshop.flags, workshop.side_flags) == (set(range(90, 96)), (90,), 1)
    assert (workshop.flaggy_multiplier, workshop.tiny_bonus) == (2, (700, 50, 0))


@pytest.mark.parametrize(
    "document",
    [
        {**SAVE["data"], "playerNames": ["Hero"]},
        {"data": DECODED},
        {
            "CogOrder": DECODED["CogO"],
            "CogMap": [DECODED["CogM"].get(str(place), {}) for place in range(252)],
            "FlagUnlock": DECODED["FlagU"],
            "FlagsPlaced": DECODED["FlagP"],
            "GemItemsPurchased": DECODED["GemItemsPurchased"],
        },
    ],
    ids=["Efficiency", "decoded", "long names"],
)
def test_every_wrapper_reads_the_same(tmp_path, document):
    assert read_workshop(write(tmp_path, document)) == read_workshop(write(tmp_path, SAVE))


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ([], "no CogO in it"),
        ({**DECODED, "CogO": ["Blank"] * 5}, "expected 228 or 252 ids, not 5"),
        ({**DECODED, "CogM": '{"0": {'}, "CogM is not valid JSON"),
        ({**DECODED, "CogM": {"252": {}}}, "'252' is not a place"),
        ({**DECODED, "FlagU": [0]}, "at least 96"),
        ({**DECODED, "FlagP": [500]}, r"FlagP\[0\]"),
        (save({3: cog(a=-1)}), r"line 1: CogM\[3\].a: expected number >= 0"),
        (save({3: cog(a=float("nan"))}), r"CogM\[3\].a"),
        (save({3: cog(e="NaN")}), r"CogM\[3\].e"),
        (save({3: cog(c=10**400)}), r"CogM\[3\].c"),
        (save({3: cog(h="corner")}), "Did you mean 'corners'"),
        (save({3: ("Sword", {})}), "'Sword'"),
        (save({3: cog()}, open_slots=[]), "board row 1 column 4, which is locked"),
        (save({3: TINY}), "cannot be on board"),
        (save({96: cog()}), "cannot be on rack row 1 column 1"),
    ],
)
def test_bad_saves(tmp_path, document, message):
    with pytest.raises(minmaxer.InputError, match=f"save.json.*{message}"):
        read_workshop(write(tmp_path, document))


def test_cogstructions_files(csv):
    locked = csv("empties_x,empties_y\n0,7\n11,0\n11,0", "empties.csv")
    result = minmaxer.score("cogs", csv(COGS), locked=locked)
    assert result.solution["layout"][:5] == [-1, 0, 1, 2, -1]
    assert result.details["build"] == pytest.approx((500.5 + 9) * 1.17 + 58)
    assert result.details["player_exp"] == pytest.approx(40 * 1.5 * 1.07)


def test_cogs_that_toolbox_exports_without_their_powers_are_noted_and_never_deleted(csv):
    cogs = csv(f"{CSV_HEADER}\n" + "Cog,,9,,,,,,,\n" * 97 + "Cog,,1,,,,0.0125,,,0.2\nCog,,,,,,,,,")
    details = minmaxer.optimize("cogs", cogs, evaluations=9000).details
    assert (details["build"], len(details["safe_to_delete"])) == (96 * 9, 1)
    assert any("2 plain cogs" in note for note in details["notes"])


@pytest.mark.parametrize("options", [{"evaluations": 1}, {"evaluations": 9000}, {"classic": True}])
def test_every_character_is_placed_however_weak(csv, options):
    cogs = csv(f"{CSV_HEADER}\n" + "Cog,,99,,,,,,,\n" * 99 + "Character,A,1,,,,,,,\n" * 3)
    result = minmaxer.optimize("cogs", cogs, **options)
    assert {99, 100, 101} <= set(result.solution["layout"])
    assert "swaps" not in result.solution


def test_a_file_without_cogs_gives_an_empty_board(csv):
    result = minmaxer.optimize("cogs", csv(CSV_HEADER), evaluations=500)
    assert (result.score, result.solution["layout"]) == (0, [-1] * 96)


@pytest.mark.parametrize(
    ("cogs", "locked", "message"),
    [
        (COGS + "Pluss_Cog,,1", "", "cogs.csv, line 5: .*Did you mean 'Plus_Cog'"),
        (COGS + "Cog,,-1", "", "line 5: build_rate: '-1' is negative"),
        (COGS + "Cog,,1,inf", "", "line 5: flaggy_rate: 'inf' is not a number"),
        (COGS + "Cog,,1e99", "", "too large"),
        (COGS + "Character\n" * 96, "", "97 characters for 96 open slots"),
        (COGS, "12,0", "empties.csv, line 2: empties_x: expected a whole number from 0 to 11"),
        (COGS, "1,0.5", "empties_y"),
        (COGS, "1", "empties_y"),
    ],
)
def test_bad_sheets(csv, cogs, locked, message):
    with pytest.raises(minmaxer.InputError, match=message):
        read_workshop(csv(cogs), csv(f"empties_x,empties_y\n{locked}", "empties.csv"))


@pytest.mark.parametrize("options", [{"pin": "Zoë"}, {"max_swaps": 3}, {"max_characters": 0}])
def test_options_that_need_a_save(csv, options):
    with pytest.raises(minmaxer.InputError, match="CSV file"):
        minmaxer.optimize("cogs", csv(COGS), **options)


def test_a_stored_layout_must_fit_the_input(csv, tmp_path):
    result = minmaxer.score("cogs", example=True).to_dict()
    with pytest.raises(minmaxer.InputError, match="other cogs"):
        minmaxer.score("cogs", csv(COGS), layout=write(tmp_path, result))


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.sampled_from([COGS.encode(), json.dumps(SAVE).encode()]),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.binary(max_size=3)), max_size=3),
)
def test_a_damaged_file_gives_a_result_or_one_line_of_error(tmp_path, content, edits):
    for share, removed, added in edits:
        at = int(share * len(content))
        content = content[:at] + added + content[at + removed :]
    (tmp_path / "input").write_bytes(content)
    try:
        said = minmaxer.score("cogs", tmp_path / "input").to_json()
    except minmaxer.InputError as error:
        said = str(error)
    assert said.isprintable()
