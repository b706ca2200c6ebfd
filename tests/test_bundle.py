"""What any system can try of the download's build. `.ci/installed.py zip` tries the rest."""

from pathlib import Path

import llvmlite
import numpy
import pytest

from bundle import PACKAGE, licences


@pytest.mark.slow
def test_each_packed_file_brings_the_licences_of_its_package():
    packed = [Path(numpy.__file__), Path(llvmlite.__file__), PACKAGE / "moves.py"]
    found = licences.licence_files(packed)
    assert {name.split("-")[0] for name in found} == {"llvmlite", "minmaxer", "numpy"}
    texts = "".join(path.read_text(encoding="utf-8") for path in found.values())
    assert all(each in texts for each in ("NumPy Developers", "LLVM", "MIT License"))


def test_a_file_without_an_owner_or_a_licence_stops_the_build(tmp_path, monkeypatch):
    bare = licences.Component("bare", "1", ())
    monkeypatch.setattr(licences, "_installed", lambda: [(bare, [tmp_path / "bare.py"])])
    with pytest.raises(SystemExit, match="No licence was found for bare"):
        licences.licence_files([tmp_path / "bare.py"])
    with pytest.raises(SystemExit, match="belongs to no known package"):
        licences.licence_files([tmp_path / "stray.dll"])
