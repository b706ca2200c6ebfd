import pickle

import pytest

from minmaxer import InputError
from minmaxer.files.errors import about, error_at, message_of
from minmaxer.files.messages import Wording, say


class Shouting(Wording):
    def option(self, name):
        return name.upper()

    def file(self, name):
        return f"<{name}>"


def test_each_front_end_names_options_and_files_in_its_own_words():
    cause = say("{count} swaps are needed; raise {--max-swaps}.", count=3)
    error = InputError(cause, "a.json", 7)
    assert str(error) == "a.json, line 7: 3 swaps are needed; raise --max-swaps."
    assert error.cause == "3 swaps are needed; raise --max-swaps."
    told = message_of(error).worded(Shouting())
    assert told == "<a.json>, line 7: 3 swaps are needed; raise MAX_SWAPS."


def test_a_user_s_text_is_never_taken_for_an_option():
    error = InputError(say("unknown card {name}.", name="{--fund} --fund\x1b"))
    assert error.option is None
    assert message_of(error).worded(Shouting()) == "unknown card {--fund} --fund\\x1b."


def test_the_innermost_place_wins_and_is_kept():
    with pytest.raises(InputError) as caught, about("deck"), about("owned"):
        raise InputError("too many.")
    error = error_at(caught.value, "cards.txt", 2)
    assert (error.option, error.file, error.line) == ("owned", "cards.txt", 2)


def test_an_error_comes_back_whole_from_another_process():
    error = InputError(say("raise {--fund}."), "cards.txt", 2, option="owned")
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), message_of(copy)) == (str(error), message_of(error))
