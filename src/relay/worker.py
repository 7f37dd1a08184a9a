"""Keeps evcxr in the state that the record describes, and replays the record when it is not."""

import contextlib
import json
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import views
from cells import Cell, nothing_called, parse
from crates import Crates
from evcxr import Evcxr, Result
from events import Click, Step
from front import Json
from pictures import notice
from record import Record
from replay import Replay, ReplayProblems
from state import Origin, Run, State

PRINTING = Path(__file__).with_name("printing.rs").read_text()


@dataclass
class Loaded:
    """What evcxr has been given. It keeps all of this when it loses its variables."""

    # `:dep` lines and imports.
    lines: set[str] = field(default_factory=set)
    # The source under each key. `None` where a cell was cut off, so that we cannot know.
    items: dict[str, str | None] = field(default_factory=dict)


@dataclass
class View:
    address: Json
    step: Step
    origin: Origin
    makers: dict[str, Run]
    notice: str = ""
    is_frozen: bool = False
    # Whether its replay may have had another result than the original.
    may_differ: bool = False


class Worker:
    def __init__(self, evcxr: Evcxr, crates: Crates, record: Record, builds: Path) -> None:
        self.evcxr, self.crates, self.record = evcxr, crates, record
        self.notes_file, self.replay_file = builds / "notes", builds / "replay"
        self.run_file, self.run_count = builds / "current-run", 0
        # For a record that has no file. An earlier kernel may have left some behind.
        self.temporary_checkpoints = builds / "checkpoints"
        shutil.rmtree(self.temporary_checkpoints, ignore_errors=True)
        self.notes_file.write_bytes(b"")
        self.notes = self.notes_file.open("rb")
        self.loaded = Loaded()
        # The variables that evcxr holds, and those that it should but cannot.
        self.held: dict[str, Origin] = {}
        self.lost: dict[str, str] = {}
        # By variable: what to print when it is next used.
        self.warnings: dict[str, str] = {}
        # By variable: its type, which a record of version 1 does not have.
        self.types: dict[str, str] = {}
        # By token: the views that a page may be showing.
        self.views: dict[str, View] = {}
        # Those whose cell has been run again, or deleted. They hold a port until they are told.
        self.unwanted: list[View] = []
        self.is_ready = False
        # Whether evcxr has just been a spare, and so needs no new process to replay in.
        self.is_unused = False
        # What the notes have said since they were last dealt with.
        self.kept: list[list[object]] = []
        self.has_runaway = False
        self.at_work: set[str] = set()
        self.problems = ReplayProblems()
        # When the current step of a replay began, on the monotonic clock.
        self.replay_started: float | None = None

    def take_on(self, notebook: str) -> None:
        """Gives a spare kernel its notebook, which may have a record to replay."""
        self.record = Record.of(self.record.folder, notebook)
        self.is_unused, self.is_ready = self.is_ready, False

    def announce_run(self, run: Run | None) -> None:
        """Tells labcore which run comes next. With `None`, it neither loads nor stores checkpoints."""
        self.run_count += 1
        directory = str(self.record.checkpoint_directory or self.temporary_checkpoints)
        checkpoints = {"id": run.id, "directory": directory} if run else {}
        self.run_file.write_text(json.dumps({"number": self.run_count, **checkpoints}))

    async def give(self, state: State, cell: Cell, result: Result, prelude: str = "") -> int:
        """Runs a cell, after `prelude` and whatever evcxr lacks of `state`. Returns their line count."""
        # Such a value has to be dropped by code that still has its old type.
        if misshapen := state.misshapen(self.held):
            await self.evcxr.run("".join(f"let {name} = ();" for name in misshapen))
            self.held = {name: it for name, it in self.held.items() if name not in misshapen}
        await self.crates.fetch(state.crates)

        wanted: dict[str, str | None] = {key: it.source for key, it in state.definitions.items()}
        if "print" in f"{cell.rust} {wanted}":
            wanted["matchbox_lab_printing"] = PRINTING
        before = self.loaded
        changed = [
            key for key in before.items | wanted if before.items.get(key, "") != wanted.get(key, "")
        ]
        its_own = {*cell.crates.values(), *(each.source for each in cell.imports)}
        lines = [line for line in state.crates.values() if line not in before.lines | its_own]
        if cell.rust.strip():
            # After any line of Rust, evcxr no longer takes a line that begins with `!` to a shell.
            lines.append(f"/**/{prelude}")
            lines += [nothing_called(key) for key in changed if key not in wanted]
            lines += [line for line in state.imports if line not in before.lines | its_own]
            lines += [wanted.get(key) or "" for key in changed if key not in cell.definitions]
            lines += [nothing_called(cell.anchor)] if cell.anchor else []
            after = Loaded({*before.lines, *state.crates.values(), *state.imports}, wanted)
        else:
            after = Loaded({*before.lines, *state.crates.values()}, before.items)
        extra = "".join(f"{line}\n" for line in lines)
        head = cell.head.replace(":restart", "")
        head += "\n" if head and not head.endswith("\n") else ""

        self.loaded = Loaded(
            before.lines, before.items | dict.fromkeys([*changed, *cell.definitions])
        )
        await self.evcxr.run(head + extra + cell.rust, result)
        self.loaded = before if result.errors else after
        if not result.errors:
            self.held |= {name: state.variables.get(name, {}) for name in cell.binds}
        return extra.count("\n")

    def read_notes(self, after_a_cell: bool = False) -> bool:
        """Deals with what labcore has told us. See its `relay.rs`. True if there was a click."""
        was_clicked = False
        while (line := self.notes.readline()).endswith(b"\n"):
            note = {}
            with contextlib.suppress(ValueError):
                note = json.loads(line)
            if "keep" in note:
                self.kept.append(note["keep"])
            elif "began" in note:
                self.at_work.add(note["began"])
            elif "runaway" in note:
                self.has_runaway = True
                if after_a_cell:
                    # The cell is to blame, and not a view that happened to be drawing itself.
                    self.at_work.clear()
                self.lose_variables()
            elif "ended" in note:
                self.at_work.discard(note["ended"])
                kind, applied = note["request"]["kind"], note.get("applied")
                if kind != "look" and (kind != "pause" or applied):
                    self.record.add(Click(note["ended"], note["request"], applied))
                    was_clicked = True
        # The rest of a line may still be on its way.
        self.notes.seek(-len(line), 1)
        return was_clicked

    def lose_variables(self) -> None:
        """A thread is spinning, or the process has crashed. A view that was at work is to blame."""
        self.is_ready = False
        for token in self.at_work:
            self.record.add(Click(token, None))
        self.at_work.clear()

    async def recover(self) -> None:
        """Gives evcxr a new process for its cells, and brings back the variables and the views."""
        while not self.is_ready:
            is_clean, self.is_unused = self.is_unused and self.evcxr.is_sound(), False
            if not is_clean and not await self.evcxr.renew_runner():
                self.loaded = Loaded()
                await self.evcxr.start()
            self.evcxr.find_runner()
            self.read_notes()
            self.at_work.clear()
            self.notes_file.write_bytes(b"")
            self.notes.seek(0)
            self.held, self.views, self.unwanted, self.has_runaway = {}, {}, [], False
            try:
                self.is_ready = await Replay(self).run()
            finally:
                self.replay_started = None
                self.replay_file.unlink(missing_ok=True)
                self.announce_run(None)
        if self.held:
            self.types = await self.evcxr.list_variables()
        await self.update_views()

    async def pause_views(self) -> None:
        """Ends the run, such as training, of each view whose latest request may have begun or continued one."""
        latest = {it.view: it.request for it in self.record.events if isinstance(it, Click)}
        for token, view in self.views.items():
            if (latest.get(token) or {}).get("kind") in ("click", "step"):
                await views.tell(view.address, {"request": {"kind": "pause"}})

    def forget_views(self, run: Run) -> None:
        gone = run.cleared
        for token in [token for token, view in self.views.items() if view.step.run.place in gone]:
            self.unwanted.append(self.views.pop(token))

    def add_views(self, step: Step, kept: list[list[object]]) -> dict[str, View]:
        cell = parse(step.run.code)
        origin = step.after.origin(cell.uses | cell.binds)
        makers = {name: run for name, run in step.after.makers.items() if name in cell.uses}
        added = {
            each["token"]: View(each, step, origin, makers)
            for each in views.addresses(kept)
        }
        self.views |= added
        return added

    async def update_views(self) -> None:
        """Has each view say so, if it holds a function or a machine that the student has since replaced."""
        while self.unwanted:
            await views.tell(self.unwanted.pop().address, {"released": True})
        for view in self.views.values():
            name = self.record.state.outdated(view.origin) or self.record.state.remade(view.makers)
            behind = self.record.state.cells_behind(view.step.run.code)
            outdated = notice(views.OUTDATED, name, behind) if name else ""
            text = views.FROZEN if view.is_frozen else outdated + views.MAY_DIFFER * view.may_differ
            if text != view.notice:
                view.notice = text
                await views.tell(view.address, {"notice": {"text": text, "frozen": view.is_frozen}})
