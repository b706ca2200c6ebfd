"""A damaged input gives a result or an input error, and nothing else."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minmaxer
from tests.inputs.formats import FORMATS, INNER_FORMATS

TOKEN = re.compile(rb'"[\w ]*"|[0-9.]+(?![\w.])|\w+|\s+|.', re.S)
ODDITIES = [
    *(b"", b"0", b"-1", b"1.5", b"255", b"32768", b"2147483648", b"9" * 30, b"9" * 5000),
    *(b"1e308", b"1e999", b"1e-320", b"NaN", b"nan", b"inf", b"-Infinity", b"null", b"true"),
    *(b"[]", b"{}", b'""', b"[[1]]", b'"', b"\\", b"\n", b"\0", b"\xff", b"<b>", b"[/]", b"\x1b"),
    *(each.encode() for each in ("\u00b2", "\u0663", "\u2028", "\\ud800", "\U0001f600")),
]
NUMBERS = [b"%d" % x for x in (-1, 0, 1, 2, 3, 9, 60, 95, 255, 999, 32767, 10**6, 10**9, 10**15)]
NUMBERS += [b"0.5", b"1e-300", b"1e59"]


def mutated(content, dice):
    tokens = TOKEN.findall(content)
    # Each different token is as likely as another, or a save's many blanks would take all edits.
    kinds = sorted(set(tokens))
    numbers = [each for each in kinds if each[:1].isdigit()]
    # Most damage is refused at once. Other numbers alone mostly get as far as the search.
    if only_numbers := numbers and dice.random() < 0.5:
        kinds = numbers
    for _ in range(dice.choice([1, 1, 2, 4])):
        kind = dice.choice(kinds)
        at = dice.choice([at for at, each in enumerate(tokens) if each == kind] or [0])
        span = slice(at, at + dice.randint(1, 30))
        edit = dice.randrange(10)
        if only_numbers:
            tokens[at] = dice.choice(NUMBERS)
        elif edit < 7:
            tokens[at : at + 1] = [dice.choice(ODDITIES if edit < 5 else kinds)]
        elif edit < 9:
            tokens[span] = tokens[span] * dice.choice([0, 2, 50])
        else:
            del tokens[at:]
    return b"".join(tokens)


def is_clean(form, folder, content):
    try:
        return json.loads(form.outcome(folder, content).to_json())["format"] == 1
    except minmaxer.InputError as error:
        return str(error).isprintable() and len(str(error)) < 1000


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMATS | INNER_FORMATS)
def test_mutations(name, tmp_path):
    form = (FORMATS | INNER_FORMATS)[name]
    form.outcome(tmp_path, form.text.encode())

    @settings(max_examples=30)
    @given(st.randoms(use_true_random=True))
    def check(dice):
        assert is_clean(form, tmp_path, mutated(form.text.encode(), dice))

    check()


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("cogs decoded save", '"h"', r'"\ud800"', "a character is damaged"),
        ("qup_build", "format", "a." * 100_000 + "a", "nests deeper"),
        ("tyrant customdecks.txt", "All", "9" * 5000, "unknown deck 'All'"),
    ],
    ids=["half a character", "an endless key", "an endless name"],
)
def test_rare_damage(name, old, new, message, tmp_path):
    with pytest.raises(minmaxer.InputError, match=message) as caught:
        FORMATS[name].outcome(tmp_path, FORMATS[name].text.replace(old, new).encode())
    assert len(str(caught.value)) < 1000


def test_a_flood_of_warnings_is_cut_short(tmp_path):
    notes = (
        FORMATS["tyrant bges.txt"]
        .outcome(tmp_path, b"Storm: Heal 1" + b"\n?" * 999)
        .details["notes"]
    )
    assert (len(notes), "more warnings" in notes[-1]) == (201, True)
