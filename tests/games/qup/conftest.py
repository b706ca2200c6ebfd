import json

import pytest


@pytest.fixture
def build(tmp_path):
    """Writes a build, and with `toml`, a node file beside it."""

    def write(toml=None, **fields):
        if toml is not None:
            (tmp_path / "nodes.toml").write_text(toml, encoding="utf-8")
            fields = {"class": "test", "nodes": "nodes.toml", **fields}
        path = tmp_path / "build.json"
        path.write_text(json.dumps({"class": "medic", "qdown": 1000, **fields}), encoding="utf-8")
        return path

    return write
