"""One run of one cell: whether it may run at all, what evcxr makes of it, and what that means."""

import json
import re
from dataclasses import replace

import advice
import verdicts
from backups import Backup, plan_backups
from cells import parse
from crates import NotFetched
from errors import Failure, explain_crash, of_compiler
from evcxr import Gone, Result
from events import Step
from front import Output
from pictures import Pictures
from state import AGAIN, Run, State
from worker import Loaded, Worker

CHECK = re.compile(
    r"([\w:]+::|)(?:([A-Z0-9_]+)\s*\.check|check_(chomp|my_game))\(\s*(\w+)[\w:\s]*\)"
)
# labcore begins a line with this if it tells of a refusal that nobody has read.
UNREAD = "\x1e"
# evcxr keeps a cell's new variables only if it reaches its end, and gives no other sign of that.
END_MARKER = "_cell_completed"
NO_KEYBOARD = (
    "A cell cannot read from the keyboard: `stdin` would wait for ever. Put the text in a "
    'variable, as in `let typed = "3";`, and change it there.'
)


class Execution:
    def __init__(self, worker: Worker, pictures: Pictures, run: Run, output: Output) -> None:
        self.worker, self.pictures, self.run, self.output = worker, pictures, run, output
        self.cell = parse(run.code)
        self.is_retry = self.handles_refusals = False
        self.backups: list[Backup] = []

    async def perform(self) -> Failure | None:
        """Runs the cell and records it. Stop cancels this."""
        worker = self.worker
        if ":clear" in self.cell.commands:
            worker.record.clear()
            worker.loaded, worker.held, worker.is_ready = Loaded(), {}, False
        if ":restart" in self.cell.commands:
            worker.is_ready = False
        worker.kept = []
        try:
            failure = self.objection() or await self.attempt()
        except NotFetched as error:
            failure = Failure("Error", str(error))
        except Gone as error:
            failure = Failure("Crash", f"{error} Your variables are being brought back.")
        finally:
            self.record()
        return failure

    def objection(self) -> Failure | None:
        """Why the cell must not run."""
        if self.cell.ends_in_a_let:
            return Failure("Error", advice.UNFINISHED_LET)
        state = self.expected()
        # The course's JupyterLab sends every code cell's current source, to expose unexecuted edits.
        if sources := self.output.request["metadata"].get("cellSources"):
            state = state.without_unsaved(sources)
        needs = self.cell.uses
        reached = state.reach(needs - state.variables.keys())
        if troubled := sorted(reached & state.troubles.keys()):
            return Failure("Error", state.troubles[troubled[0]].why, is_about_answer=True)
        if "::stdin" in reached or ("stdin" in reached and "stdin" not in state.definitions):
            return Failure("Error", NO_KEYBOARD, is_about_answer=True)
        was = self.worker.record.state
        for name in sorted(needs):
            if why := self.worker.lost.get(name):
                return Failure("Error", f"`{name}` was not brought back, as {why}")
            if warning := self.worker.warnings.pop(name, None):
                self.warn(warning)
            if old := state.outdated(was.variables.get(name, {})):
                self.warn(f"`{name}` was made with an earlier `{old}`, and still has that. {AGAIN}")
            elif name in state.unreplaced:
                self.warn(f"`{name}` has its old value, as the cell that would replace it failed.")
        return None

    def warn(self, text: str) -> None:
        self.output.write("stderr", f"{text}\n")

    def expected(self) -> State:
        """How things will stand if the cell succeeds."""
        return self.worker.record.state.after(replace(self.run, outcome="ran"))

    async def attempt(self) -> Failure | None:
        worker, run = self.worker, self.run
        state, result = self.expected(), Result(self.print)
        self.handles_refusals = verdicts.handles_refusals(self.cell, state)
        run.outcome = "stopped"
        worker.announce_run(run)
        prelude = self.prepare_prelude(state)
        extra_lines = await worker.give(state, self.cell, result, prelude)
        if result.crash:
            return Failure("Crash", explain_crash(result.crash), is_about_answer=True)
        if prelude and not result.errors:
            worker.types = await worker.evcxr.list_variables()
            run.types = {name: it for name, it in worker.types.items() if name in self.cell.binds}
            run.completed = END_MARKER in worker.types
        run.outcome = "failed" if result.errors else "ran"
        if not result.errors:
            return self.show(result, state)
        diagnostics = await worker.evcxr.diagnostics()
        if diagnostics and diagnostics[0].get("level") in ("help", "note") and not self.is_retry:
            # In a cell's last value, evcxr can lose the error and keep only a footnote to it.
            self.cell, self.is_retry = parse(f"{run.code}\n;"), True
            retry, self.cell = await self.attempt(), parse(run.code)
            return retry
        failure, culprits = of_compiler(result.errors, diagnostics, self.cell, extra_lines, state)
        if not culprits:
            return failure
        # Another cell's function no longer compiles. That is for its own cell to say.
        others = state.definitions.keys() - self.cell.definitions.keys()
        run.evicted += [key for key in others if state.reach(frozenset([key])) & culprits]
        if self.expected().definitions.keys() == state.definitions.keys():
            return failure
        return self.objection() or await self.attempt()

    def prepare_prelude(self, state: State) -> str:
        """The statements to run before the cell's own. `state` is the one expected after it."""
        worker, old = self.worker, self.worker.record.state
        backups = plan_backups(worker.record, self.cell, old.types | worker.types)
        self.backups = [it for it in backups if it.variable not in state.misshapen(old.variables)]
        statements = [it.code for it in self.backups if it.variable not in worker.lost]
        if self.cell.binds or self.cell.uses & old.variables.keys():
            statements.append(f"let {END_MARKER}: () = ();")
        return " ".join(statements)

    def record_backups(self) -> None:
        worker = self.worker
        for backup in self.backups:
            types = {backup.name: worker.record.state.types[backup.variable]}
            worker.record.add(Run(backup.code, outcome="ran", types=types, is_backup=True))
            if backup.variable in worker.lost:
                worker.lost[backup.name] = worker.lost[backup.variable]
            else:
                worker.held[backup.name] = worker.record.state.variables[backup.name]
            self.output.write("stdout", backup.message)

    def show(self, result: Result, state: State) -> Failure | None:
        """Shows what the cell gave, unless it is a check's verdict that blames the wrong thing."""
        origin = state.origin(self.cell.uses)
        for data in result.shown:
            if better := verdicts.better_than(data, origin) if self.as_a_check() else None:
                return better
            self.pictures.show(self.output, self.run, data, origin)
        return None

    def as_a_check(self) -> re.Match[str] | None:
        statements = self.cell.statements
        is_plain = len(statements) == 1 and not self.cell.definitions
        return CHECK.fullmatch(statements[0].source) if is_plain else None

    def print(self, stream: str, text: str) -> None:
        if text.startswith(UNREAD):
            text = "" if self.handles_refusals else text.removeprefix(UNREAD)
        if stream == "stderr" and "attempt to subtract with overflow" in text:
            self.warn(advice.BELOW_ZERO)
        self.output.write(stream, text)

    def record(self) -> None:
        worker, run, cell = self.worker, self.run, self.cell
        worker.read_notes(after_a_cell=True)
        run.kept = worker.kept if run.ended else []
        worker.kept = []
        old_crates = worker.record.state.crates.keys() | {"labcore"}
        if run.ended and run.completed:
            self.record_backups()
        worker.record.add(run)
        state = worker.record.state
        worker.forget_views(run)
        worker.add_views(Step(run, state), run.kept)
        for name in run.binds if run.ended else ():
            worker.lost.pop(name, None)
            worker.warnings.pop(name, None)
        if run.completed is False:
            # evcxr has forgotten any older variable of the same name, so a replay must restore it.
            for name in [*cell.binds, *(backup.name for backup in self.backups)]:
                worker.held.pop(name, None)
        # A new crate can make cargo build labcore again, and the old variables would not fit that.
        is_missing = state.variables.keys() - worker.held.keys() - worker.lost.keys()
        if run.outcome == "stopped" or is_missing or state.crates.keys() - old_crates:
            worker.is_ready = False

    async def check_in_place_of(self, failure: Failure) -> bool:
        """If the cell is a check that could not run, shows that as its result, with its hints."""
        if not (check := self.as_a_check()):
            return False
        room, exercise, game, answer = check.groups()
        why = failure.summary
        if not failure.is_about_answer:
            if not why.startswith(("cannot find", "failed to resolve")) or f"`{answer}`" not in why:
                return False
            why = f"There is no `{answer}` yet. Run the cell that defines it, and then this one."
        text = json.dumps(why, ensure_ascii=False)
        was_tried = json.dumps(failure.is_about_answer and failure.name != "Waiting")
        stand_in = parse(f"{room}{exercise or game.upper()}.not_run({text}, {was_tried})")
        result = Result()
        await self.worker.recover()
        self.worker.announce_run(None)
        await self.worker.give(self.worker.record.state, stand_in, result)
        for data in result.shown:
            self.output.show(data)
        return not result.errors
