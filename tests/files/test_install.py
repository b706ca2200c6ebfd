"""A hint names a command that this user has."""

import os
import sys

import pytest

import minmaxer
from minmaxer.files import install

PROGRAM = "minmaxer.exe" if os.name == "nt" else "minmaxer"


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The folder of an install that is not on the PATH."""
    (folder := tmp_path / "programs").mkdir()
    monkeypatch.delenv("MINMAXER_COMMAND")
    monkeypatch.setenv("PATH", str(tmp_path / "elsewhere"))
    monkeypatch.setattr(install.sysconfig, "get_path", lambda name: str(folder))
    monkeypatch.setattr(sys, "executable", str(folder / "python"))
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return folder


def test_the_shortest_command_that_works_is_named(programs, monkeypatch):
    near = "./programs/".replace("/", os.sep)
    assert install.typed_command() == f"{near}python -m minmaxer"
    (programs / PROGRAM).touch(0o755)
    assert install.typed_command() == near + PROGRAM
    monkeypatch.setenv("PATH", str(programs))
    assert install.typed_command() == "minmaxer"


def test_the_download_names_its_own_program_even_as_tuo(programs, monkeypatch):
    (folder := programs / "my games").mkdir()
    (folder / PROGRAM).touch(0o755)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(folder / "tuo.exe"))
    assert install.typed_command()[1:-1] == f"./programs/my games/{PROGRAM}".replace("/", os.sep)
    monkeypatch.chdir(folder)
    assert install.typed_command() == f".{os.sep}{PROGRAM}"


@pytest.mark.parametrize(
    ("mark", "told"),
    [
        ("pyvenv.cfg", 'python -m pip install "dask[distributed]"'),
        ("pipx_metadata.json", 'pipx inject minmaxer "dask[distributed]"'),
        ("uv-receipt.toml", "uv pip install --python"),
        ("", "The Windows download has none"),
    ],
)
def test_a_missing_dask_is_told_in_the_installer_s_words(programs, monkeypatch, mark, told):
    from minmaxer.run.cluster import Cluster

    if mark:
        (programs.parent / mark).touch()
    else:
        monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(minmaxer.InputError) as refusal:
        Cluster("tcp://127.0.0.1:1")
    assert told in str(refusal.value)
