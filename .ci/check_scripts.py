"""Checks the page's scripts against the structs that the server sends, and their layout.

It needs Node.js, which players do not. The types go to `static/types.d.ts`, for editors too.
"""

import importlib
import json
import pkgutil
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import inspect

import minmaxer.web

CHECKS = (
    ("typescript@5.9", "tsc", "--project", "."),
    ("prettier@3.6", "prettier", "--check", "src/minmaxer/web/static/**/*.js"),
)
STATIC = Path(minmaxer.web.__file__).parent / "static"
PLAIN = {
    inspect.AnyType: "any",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
}


def written(kind: inspect.Type) -> str:
    match kind:
        case inspect.StructType():
            return kind.cls.__name__
        case inspect.ListType():
            return f"Array<{written(kind.item_type)}>"
        case inspect.TupleType():
            return f"[{', '.join(map(written, kind.item_types))}]"
        case inspect.DictType():
            return f"Record<string, {written(kind.value_type)}>"
        case inspect.UnionType():
            return " | ".join(map(written, kind.types))
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
    return PLAIN[type(kind)]


def interfaces() -> Iterator[str]:
    found = pkgutil.walk_packages(minmaxer.web.__path__, "minmaxer.web.")
    for module in (*(each.name for each in found), "minmaxer.games.qup.formats.sentences"):
        for name, value in vars(importlib.import_module(module)).items():
            if isinstance(value, msgspec.StructMeta) and value.__module__ == module:
                struct = inspect.type_info(value)
                assert isinstance(struct, inspect.StructType)
                fields = [f"{each.name}: {written(each.type)};" for each in struct.fields]
                if struct.tag:
                    fields.append(f"{struct.tag_field}: {json.dumps(struct.tag)};")
                yield f"interface {name} {{ {' '.join(fields)} }}\n"


if __name__ == "__main__":
    (STATIC / "types.d.ts").write_text("".join(interfaces()), encoding="utf-8")
    npx = shutil.which("npx") or sys.exit("This needs Node.js, for npx.")
    sys.exit(max(subprocess.call([npx, "--yes", "--package", *each]) for each in CHECKS))
