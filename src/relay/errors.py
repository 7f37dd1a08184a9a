"""Turns what evcxr and the compiler say into what a student is shown."""

import re
from dataclasses import dataclass, field
from pathlib import PureWindowsPath

import advice
from cells import Cell
from front import Json
from room_exports import suggest_room_import
from state import State
from syntax import find_syntax_error

COLOUR = re.compile(r"\x1b\[[0-9;]*m")
NUMBERED = re.compile(r"( *\d+)( │.*)")
KEPT = "Your variables and boards are being brought back, as they were before this cell."
STOPPED = f"You stopped this cell. If it would never have ended, look for a loop that has no way out. {KEPT}"


@dataclass
class Failure:
    name: str
    summary: str
    # What is shown, if that is more than the summary.
    lines: list[str] = field(default_factory=list)
    # Whether a check should take this as its verdict.
    is_about_answer: bool = False

    def content(self) -> Json:
        lines = self.lines or self.summary.split("\n")
        return {"ename": self.name, "evalue": self.summary, "traceback": lines}


def explain_crash(said: str) -> str:
    status = said.rpartition("status: ")[2]
    if re.search(r"SIGSEGV|SIGBUS|0xc00000fd", status):
        cause = (
            "A function kept calling itself until there was no room for another call. It needs a "
            "case that answers at once, and each call must be about a smaller problem."
        )
    elif re.search(r"SIGKILL|SIGABRT|0xc0000409", status):
        cause = (
            f"The program was ended ({status}), most likely for want of memory. Look for a list "
            "that grows without end, or a function that keeps calling itself."
        )
    else:
        cause = f"This cell ended the whole program ({status})."
    return f"{cause} {KEPT}"


def of_compiler(
    errors: list[Json], diagnostics: list[Json], cell: Cell, extra_lines: int, state: State
) -> tuple[Failure, set[str]]:
    """The errors that belong to this cell. If none does, also the definitions that are at fault."""
    if syntax_error := find_syntax_error(cell):
        sentence = advice.get_advice(syntax_error, cell.original)
        lines = [*([sentence, ""] if sentence else []), *syntax_error["rendered"].split("\n")]
        return Failure("Error", syntax_error["message"], lines), set()
    # evcxr's own complaints leave the last cell's diagnostics in place.
    said = [each.get("message") for each in diagnostics]
    if len(errors) != len(said) or not any(error["evalue"] in said for error in errors):
        diagnostics = [{} for _ in errors]
    own: list[tuple[str, list[str]]] = []
    elsewhere: list[tuple[str, list[str]]] = []
    culprits: set[str] = set()
    for error, diagnostic in zip(errors, diagnostics, strict=True):
        spans = [span for span in diagnostic.get("spans", []) if span["is_primary"]]
        span: Json = spans[0] if spans else {"file_name": "", "text": []}
        line = span["text"][0]["text"].strip() if span["text"] else ""
        lines, is_placed = renumbered(error["traceback"], cell, extra_lines)
        others = {
            key
            for key, each in state.definitions.items()
            if key not in cell.definitions and line in map(str.strip, each.source.split("\n"))
        }
        if "labcore" in (parts := PureWindowsPath(span["file_name"]).parts):
            file = "/".join(parts[len(parts) - parts[::-1].index("labcore") - 1 :])
            place = f"The mistake is in {file}, line {span['line_start']}. Mend it, and run this cell again."
            own.append((error["evalue"], [place, "", *(diagnostic["rendered"] or "").split("\n")]))
        elif line and others and not is_placed:
            culprits |= others
            elsewhere.append((error["evalue"], [f"In the cell with `{min(others)}`:", *lines]))
        else:
            if not is_placed and line and line in cell.rust:
                number = (cell.head + cell.rust.partition(line)[0]).count("\n") + 1
                lines += [f" {number} │ {line}"]
            sentence = advice.get_advice(suggest_room_import(diagnostic, state.imports), cell.rust)
            is_new = sentence and not any(sentence in shown for _, shown in own)
            own.append((error["evalue"], [sentence, "", *lines] if is_new else lines))
            if diagnostic and not diagnostic["code"]:
                # After a slip of grammar, the compiler is only guessing.
                break
    shown = own or elsewhere
    lines = [line for _, each in shown[:10] for line in each]
    return Failure("Error", shown[0][0], lines), set() if own else culprits


def renumbered(traceback: list[str], cell: Cell, extra_lines: int) -> tuple[list[str], bool]:
    """evcxr's report, with the cell's own line numbers. Says whether it points into the cell.

    Its colours go too: they leave the student's code pale grey on pink.
    """
    head = cell.head.count("\n")
    lines, is_placed = [], False
    for line in (COLOUR.sub("", line) for line in traceback):
        if (match := NUMBERED.fullmatch(line)) and int(match[1]) > head:
            number = int(match[1]) - extra_lines
            is_placed |= number > head
            line = f"{number if number > head else '':>{len(match[1])}}{match[2]}"
        # With an accent anywhere in the cell, evcxr gives the line and no number.
        is_placed |= bool(line.strip()) and line in cell.rust.split("\n")
        lines.append(re.sub(r"\[ ?command_[\d:]+ ?\]", "", line))
    return lines, is_placed
