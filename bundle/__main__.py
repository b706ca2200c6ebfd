"""Packs minmaxer with PyInstaller, compiles its games, and zips it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from bundle import CONTENTS, ROOT
from bundle.precompiling import precompile

HERE = Path(__file__).parent
WORK = ROOT / "build"


def pack() -> Path:
    # PyInstaller takes each DLL from the PATH, where other programs may have their own copies.
    python, windows = Path(sys.base_prefix), Path(os.environ["SYSTEMROOT"])
    folders = (python, python / "Library" / "bin", windows / "System32", windows)
    environment = {**os.environ, "PATH": os.pathsep.join(map(str, folders))}
    line = [sys.executable, "-m", "PyInstaller", str(HERE / "minmaxer.spec"), "--noconfirm"]
    line += ["--clean", "--log-level", "WARN"]
    line += ["--workpath", str(WORK / "pyinstaller"), "--distpath", str(WORK / "packed")]
    if subprocess.call(line, cwd=ROOT, env=environment):
        sys.exit("The packing failed; the messages above say why.")
    return WORK / "packed" / "minmaxer"


def main() -> None:
    print("Packing...", flush=True)
    folder = pack()
    shutil.copyfile(HERE / "README.txt", folder / "README.txt")
    (folder / CONTENTS / "licences").rename(folder / "licences")
    print("Compiling the games...", flush=True)
    precompile(folder / CONTENTS / "minmaxer" / "precompiled")
    name = str(ROOT / "dist" / "minmaxer-windows")
    archive = Path(shutil.make_archive(name, "zip", folder.parent, folder.name))
    print(f"Wrote {archive.relative_to(ROOT)}, {archive.stat().st_size / 10**6:.0f} MB.")


if __name__ == "__main__":
    main()
