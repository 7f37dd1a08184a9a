"""Finds names that lack their `room::`. rustc suggests no imports from the kernel's labcore."""

import re
from collections.abc import Iterable
from pathlib import Path

from cells import parse
from front import Json

ROOM_IMPORT = re.compile(r"use labcore::rooms::(room\d+) as room;")


def read_room_exports(imports: Iterable[str]) -> set[str]:
    """The public names of the module that the last of `imports` calls `room`."""
    modules = ROOM_IMPORT.findall("\n".join(imports))
    path = Path("../labcore/src/rooms", *modules[-1:], "mod.rs")
    if not modules or not path.is_file():
        return set()
    module = parse(path.read_text("utf-8", "replace"))
    items = (item.source for item in module.definitions.values())
    defined = re.findall(r"(?m)^pub \w+ (\w+)", "\n".join(items))
    reexported = (item.binds for item in module.imports if item.source.startswith("pub use"))
    # The `room!` macro defines `open`.
    return {"open", *defined}.union(*reexported)


def suggest_room_import(diagnostic: Json, imports: Iterable[str]) -> Json:
    """Adds the help `use room::NAME;` if `diagnostic` is about a name that the room exports."""
    spans = [span for span in diagnostic.get("spans", []) if span["is_primary"] and span["text"]]
    if not spans or not diagnostic["code"]:
        return diagnostic
    line = spans[0]["text"][0]
    name = line["text"][line["highlight_start"] - 1 : line["highlight_end"] - 1]
    is_qualified = line["text"][: line["highlight_start"] - 1].endswith("::")
    if is_qualified or name not in read_room_exports(imports):
        return diagnostic
    suggestion = {"message": f"use room::{name};", "spans": []}
    return diagnostic | {"children": [*diagnostic["children"], suggestion]}
