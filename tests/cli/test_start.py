"""`start.py`, in a copy of the checkout. pip is a stand-in, and the environment is real."""

import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import start
from tests.conftest import ROOT


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """The copy's `start`, with the list of what it had pip install as `installed`."""
    folder = tmp_path / "José's Álbum ゲーム"
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("start.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    spec = importlib.util.spec_from_file_location("copy_of_start", folder / "start.py")
    spec.loader.exec_module(copy := importlib.util.module_from_spec(spec))
    copy.installed, call, create = [], copy.Environment._call, venv.create

    def stand_in(environment, *words):
        if words[:3] != ("-m", "pip", "install"):
            return call(environment, *words)
        copy.installed.append(words[-1])
        own = Path(sysconfig.get_path("purelib", "venv", {"base": str(environment.folder)}))
        (own / "minmaxer").mkdir(exist_ok=True)
        libraries = f"import sys; sys.path.append({sysconfig.get_path('purelib')!a})"
        (own / "libraries.pth").write_text(libraries, encoding="ascii")
        return 0

    monkeypatch.setattr(copy.Environment, "_call", stand_in)
    monkeypatch.setattr(venv, "create", lambda x, **how: create(x, **how | {"with_pip": False}))
    monkeypatch.setattr(sys, "argv", ["start.py"])
    monkeypatch.chdir(tmp_path)
    return copy


@pytest.mark.slow
def test_it_runs_the_checkout_as_it_is_now_from_a_folder_of_any_name(checkout, capfd):
    assert checkout.main(["--version"]) == 0
    with (checkout.ROOT / "src/minmaxer/__init__.py").open("a", encoding="utf-8") as source:
        source.write('__version__ = "edited"\n')
    assert checkout.main(["--version"]) == checkout.main(["tuo", "-version"]) == 0
    assert capfd.readouterr().out.splitlines()[1:] == ["minmaxer edited", "minmaxer-tuo edited"]
    assert checkout.installed == ["."]

    # The environment's own Python finds it too, though no .pth file names the checkout.
    python = checkout.Environment(checkout.ROOT / ".venv").python
    told = subprocess.check_output([python, "-m", "minmaxer", "--version"])
    assert told.strip() == b"minmaxer edited"
    assert [x.name for x in checkout.ROOT.rglob("*.pth")] == ["libraries.pth"]


@pytest.mark.slow
def test_a_damaged_environment_is_made_anew_whatever_its_stamp_says(checkout, capfd):
    checkout.main(["--version"])
    next(checkout.ROOT.rglob("libraries.pth")).unlink()
    assert checkout.main(["--version"]) == 0
    assert "is damaged" in capfd.readouterr().err
    assert checkout.main(["cogs", "score", "missing.json"]) == 2
    assert checkout.installed == [".", "."]


@pytest.mark.slow
def test_a_set_up_that_does_not_start_leaves_no_stamp(checkout):
    shutil.rmtree(checkout.ROOT / "src")
    with pytest.raises(SystemExit, match="does not start"):
        checkout.main(["--version"])
    assert not list(checkout.ROOT.glob(".venv/installed-*"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "words", ["resume x --cluster tcp://127.0.0.1:1", "resume x --cluster=y", "dask --version"]
)
def test_dask_is_installed_once_it_is_needed(checkout, words):
    checkout.main(words.split())
    checkout.main(["--version"])
    assert checkout.installed == [".[cluster]"]


@pytest.mark.slow
def test_its_hints_name_it(checkout, capfd, monkeypatch):
    monkeypatch.setenv("MINMAXER_DATA_DIR", "empty")
    assert checkout.main(["tyrant", "score", "Mine", "Theirs"]) == 2
    assert " start.py tyrant fetch-data" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("platform", "told"),
    [
        (("Windows", "x86-64", (3, 11)), None),
        (("macOS", "x86-64", (3, 13)), None),
        (("macOS", "ARM64", (3, 14)), None),
        (("macOS", "x86-64", (3, 14)), "needs Python 3.11 to 3.13, and this is 3.14."),
        (("Windows", "ARM64", (3, 11)), "needs Python 3.12 to 3.15, and this is 3.11."),
        (("Linux", "x86-64", (3, 16)), "needs Python 3.11 to 3.15, and this is 3.16."),
        (("Windows", "32-bit", (3, 12)), "this one is for Windows, 32-bit."),
        (
            ("Linux without glibc", "x86-64", (3, 12)),
            "this one is for Linux without glibc, x86-64.",
        ),
    ],
)
def test_a_platform_without_numba_is_refused_before_anything_is_made(
    platform, told, tmp_path, monkeypatch
):
    if told is None:
        assert start.unsupported(*platform) is None
        return
    monkeypatch.setattr(start, "this_platform", lambda: platform)
    with pytest.raises(SystemExit) as refusal:
        start.Environment(tmp_path / "venv").set_up("")
    assert refusal.value.code.endswith(told)
    assert not list(tmp_path.iterdir())


def test_the_platform_that_runs_these_tests_is_supported():
    assert start.unsupported(*start.this_platform()) is None


@pytest.mark.skipif(os.name == "nt", reason="here it would be built")
def test_the_download_is_built_only_on_windows():
    with pytest.raises(SystemExit, match="Windows Python"):
        start.main(["bundle"])


@pytest.mark.parametrize(
    ("system", "machine", "version"),
    [("darwin", "x86_64", "0.62.1"), ("darwin", "arm64", "0.68.0"), ("linux", "x86_64", "0.68.0")],
)
def test_each_platform_asks_for_one_numba_that_has_a_wheel(system, machine, version):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    numbas = [x for x in map(Requirement, project["dependencies"]) if x.name == "numba"]
    platform = {"sys_platform": system, "platform_machine": machine}
    (wanted,) = (each for each in numbas if each.marker.evaluate(platform))
    assert version in wanted.specifier
