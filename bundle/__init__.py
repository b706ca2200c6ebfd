"""Builds the Windows download. `python start.py bundle` runs it."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "src" / "minmaxer"
# The folder beside the two programs. Its name must explain itself in TUO's folder too.
CONTENTS = "minmaxer-files"
