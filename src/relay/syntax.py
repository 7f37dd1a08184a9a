"""Asks rustc for a cell's first syntax error.

evcxr splits a cell into statements and reorders them. It may split invalid code anywhere, and rustc
then reports errors that are not in the cell, such as unbalanced brackets.
"""

import json
import os
import re
import subprocess

from cells import Cell
from front import Json

# The body of a function that is configured out is parsed, and not checked any further.
WRAPPER = "#[cfg(false)] fn cell() {{\n{}\n}}"
ARGUMENTS = ["-", "--edition=2024", "--crate-type=lib", "--emit=dep-info=-", "--error-format=json"]


def find_syntax_error(cell: Cell) -> Json | None:
    """rustc's diagnostic, with `rendered` in the cell's line numbers.

    Returns None if the cell parses, or if the error involves the wrapper's own braces.
    """
    source = "\n" * cell.head.count("\n") + cell.original
    compiler = subprocess.run(
        [os.environ.get("RUSTC", "rustc"), "-Awarnings", *ARGUMENTS],
        input=WRAPPER.format(source).encode(errors="replace"),
        capture_output=True,
        check=False,
    )
    if not compiler.stderr.startswith(b"{"):
        return None
    diagnostic: Json = json.loads(compiler.stderr.splitlines()[0])
    line_numbers = range(2, source.count("\n") + 3)
    if not all(span["line_start"] in line_numbers for span in diagnostic["spans"]):
        return None
    return diagnostic | {"rendered": unwrap_report(diagnostic["rendered"], line_numbers)}


def unwrap_report(report: str, line_numbers: range) -> str:
    """Removes the wrapper's file name and lines from `report`, and subtracts its first line."""
    lines = []
    for line in report.rstrip().split("\n"):
        if match := re.match(r"( *\d+)( [|+~-].*)", line):
            if int(match[1]) in line_numbers:
                lines.append(f"{int(match[1]) - 1:>{len(match[1])}}{match[2]}")
        elif not line.lstrip().startswith("--> "):
            lines.append(line)
    return "\n".join(lines).replace("error", "Error", 1)
