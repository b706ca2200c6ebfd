# PyInstaller's recipe: two programs that share one folder of Python and libraries.

import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

sys.path.insert(0, str(Path(SPECPATH).parent))

from bundle import CONTENTS, PACKAGE, ROOT
from bundle.licences import licence_files

PROGRAMS = {"minmaxer": "run_minmaxer", "minmaxer-tuo": "run_tuo"}

files = [x for x in PACKAGE.rglob("*") if x.is_file() and "__pycache__" not in x.parts]
modules = [x.relative_to(PACKAGE.parent).with_suffix("") for x in files if x.suffix == ".py"]

analysis = Analysis(
    [f"{script}.py" for script in PROGRAMS.values()],
    pathex=[str(PACKAGE.parent)],
    # The source is packed too, because the keys of compiled code are made from it.
    datas=[(str(x), str(x.parent.relative_to(PACKAGE.parent))) for x in files]
    + copy_metadata("numba"),
    # Games, screens and algorithms are imported by name.
    hiddenimports=[".".join(x.parts).removesuffix(".__init__") for x in modules],
    excludes=[
        # Only imported in cases that cannot arise here.
        "loky",
        "setuptools",
        "tkinter",
        # Numba's parallel loops, which minmaxer does not use and which need other DLLs.
        "numba.np.ufunc.omppool",
        "numba.np.ufunc.tbbpool",
    ],
)

packed = [*analysis.scripts, *analysis.pure, *analysis.binaries, *analysis.datas]
sources = [Path(source) for _, source, _ in packed if source not in (None, "-")]
licences = [(f"licences/{x}", str(path), "DATA") for x, path in licence_files(sources).items()]

archive = PYZ(analysis.pure)
programs = [
    EXE(
        archive,
        [x for x in analysis.scripts if x[0] == script or x[0] not in PROGRAMS.values()],
        exclude_binaries=True,
        name=name,
        icon=str(ROOT / "bundle" / "minmaxer.ico"),
        contents_directory=CONTENTS,
        upx=False,  # virus scanners distrust it
    )
    for name, script in PROGRAMS.items()
]
COLLECT(*programs, analysis.binaries, analysis.datas, licences, name="minmaxer", upx=False)
