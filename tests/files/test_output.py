import errno
import os

import pytest

from minmaxer import InputError
from minmaxer.files.output import check_output, write_output


def test_a_full_disk_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def no_space(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_output(tmp_path / "report.html", "old")
    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(InputError, match="No space"):
        write_output(tmp_path / "report.html", "new")
    assert [each.read_text(encoding="utf-8") for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("sub/../in.json", "input file"),
        ("sub", "not a file"),
        ("no/such.html", "cannot be written"),
    ],
)
def test_bad_paths_are_refused_beforehand(tmp_path, name, message):
    (tmp_path / "sub").mkdir()
    (tmp_path / "in.json").touch()
    with pytest.raises(InputError, match=message):
        check_output(tmp_path / name, [tmp_path / "in.json"])
