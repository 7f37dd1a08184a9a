"""Every cell that was run and every click that was made in one notebook, in order.

The file lies among this account's own, and never in the course folder. So a notebook that came
from someone else brings no code to be replayed.
"""

import contextlib
import hashlib
import json
import os
import re
import shutil
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from compaction import compact
from events import Click, Event, Step, append_event
from state import Run, State

FORMAT = {"format": "matchbox-lab record", "version": 2}
READABLE_VERSIONS = (1, 2)
# The file is compacted when it has grown by this many lines, and has at least doubled.
MIN_COMPACTION_LINES = 32
# Front ends save the kernel's `language_info` in the notebook, and the record's name goes there.
MARK = "matchbox_lab_record"
# The suffix of the directory beside a record's file.
CHECKPOINTS = ".checkpoints"


def short(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


class Record:
    def __init__(self, folder: Path, notebook: Path | None) -> None:
        self.folder = folder
        self.events: list[Event] = []
        self.state = State()
        self.file: Path | None = None
        self.mark = ""
        # How many cells have been run, including those that compaction has dropped.
        self.runs = 0
        self.appended_lines = self.compacted_lines = 0
        self.heading = {**FORMAT, "notebook": str(notebook)}
        # If either file cannot be used, the record is only held in memory.
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            if notebook:
                self.open(folder, notebook)

    @staticmethod
    def of(folder: Path, name: str | None) -> "Record":
        """The record of the notebook with this name, in the folder where the kernel runs."""
        return Record(folder, Path.cwd() / Path(name).name if name else None)

    def open(self, folder: Path, notebook: Path) -> None:
        saved = json.loads(notebook.read_bytes())
        self.mark = str(saved["metadata"].get("language_info", {}).get(MARK))
        if not re.fullmatch("[0-9a-f]{16}", self.mark):
            # A fresh copy of a room has no mark, and so starts clean.
            self.mark = short(f"{notebook} {notebook.stat().st_mtime_ns}")
            # But one that has been run may only have been saved by a program that drops the mark.
            earlier = newest_first(folder, f"*-{short(str(notebook))}.jsonl")
            if earlier and any(cell.get("execution_count") for cell in saved["cells"]):
                self.mark = earlier[0].name.split("-")[0]
        file = folder / f"{self.mark}-{short(str(notebook))}.jsonl"
        if not file.exists():
            self.adopt(file, notebook)
        heading, *entries = lines_of(file)
        if heading["version"] not in READABLE_VERSIONS:
            return
        self.runs = heading.get("dropped_runs", 0)
        for entry in entries:
            self.add(Run(**entry) if "code" in entry else Click(**entry))
        cells = ["".join(cell["source"]) for cell in saved["cells"] if cell["cell_type"] == "code"]
        self.file, self.state = file, self.state.without_unsaved(cells)
        # This also stores the ids that the runs of version 1 have just been given.
        if heading["version"] != FORMAT["version"]:
            self.rewrite_file()

    def adopt(self, file: Path, notebook: Path) -> None:
        """A notebook that was renamed, duplicated or moved carries on from its old record."""
        file.with_suffix(".new").write_text(json.dumps(self.heading))
        for other in newest_first(file.parent, f"{self.mark}-*.jsonl"):
            was = Path(lines_of(other)[0]["notebook"])
            if was.parent == notebook.parent or not was.exists():
                shutil.copyfile(other, file.with_suffix(".new"))
                with contextlib.suppress(OSError):
                    shutil.copytree(other.with_suffix(CHECKPOINTS), file.with_suffix(CHECKPOINTS))
                break
        file.with_suffix(".new").replace(file)

    @property
    def checkpoint_directory(self) -> Path | None:
        return self.file.with_suffix(CHECKPOINTS) if self.file else None

    def add(self, entry: Run | Click) -> None:
        self.state = append_event(self.events, entry, self.state)
        self.runs += isinstance(entry, Run) and not entry.is_backup
        self.appended_lines += 1
        with report_write_error():
            if self.file:
                with self.file.open("a") as file:
                    # The line break comes first, so that a line cut short by a crash spoils no other.
                    file.write(f"\n{json.dumps(asdict(entry))}")

    def clear(self) -> None:
        self.events, self.state, self.runs = [], State(), 0
        self.rewrite_file()

    def compact_if_due(self) -> None:
        """Must not be called while a cell runs, as its checkpoints are not yet in the record."""
        if self.appended_lines >= max(MIN_COMPACTION_LINES, self.compacted_lines):
            self.events = compact(self.events)
            self.rewrite_file()

    def rewrite_file(self) -> None:
        """Replaces the file atomically, and then deletes the checkpoints of runs that are not in it."""
        self.appended_lines, self.compacted_lines = 0, len(self.events)
        entries = [event.run if isinstance(event, Step) else event for event in self.events]
        runs = [entry for entry in entries if isinstance(entry, Run)]
        heading = {**self.heading, "dropped_runs": self.runs - sum(not it.is_backup for it in runs)}
        with report_write_error():
            if self.file:
                with self.file.with_suffix(".new").open("w") as file:
                    file.write("\n".join(map(json.dumps, [heading, *map(asdict, entries)])))
                    file.flush()
                    os.fsync(file.fileno())
                self.file.with_suffix(".new").replace(self.file)
                run_ids = {run.id for run in runs}
                for checkpoint in self.file.with_suffix(CHECKPOINTS).glob("*"):
                    if checkpoint.name.partition("-")[0] not in run_ids:
                        checkpoint.unlink()


@contextlib.contextmanager
def report_write_error() -> Iterator[None]:
    """The record is still held in memory, so the notebook carries on."""
    try:
        yield
    except OSError as error:
        print(f"The notebook's record was not saved: {error}", file=sys.stderr)


def newest_first(folder: Path, pattern: str) -> list[Path]:
    return sorted(folder.glob(pattern), key=lambda file: -file.stat().st_mtime)


def lines_of(file: Path) -> list[Any]:
    lines = []
    for line in file.read_bytes().splitlines():
        with contextlib.suppress(ValueError):
            lines.append(json.loads(line))
    return lines
