"""One attempt to bring a new process to the state that the record describes."""

import asyncio
import contextlib
import itertools
import json
import secrets
import time
from collections import deque
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

import effects
import views
from batch import Batch, generate_program, split_into_batches
from cells import parse
from crates import NotFetched
from evcxr import Gone, Result
from events import Click, Event, Step
from plan import plan_replay

if TYPE_CHECKING:
    from worker import View, Worker

SUPPORT = Path(__file__).with_name("replay.rs").read_text()
# A view's listener takes at most 32 kB in one request.
MAX_CLICKS_PER_REQUEST = 100
REPORT_TIMEOUT_SECONDS = 3
CHANGED = "`{}` was brought back, but it may have changed: {}."
DIVERGED = "a cell or a click that it depends on ended in another way this time"


@dataclass
class ReplayProblems:
    """What earlier attempts have found. None of it is stored, so a new kernel tries everything."""

    # Left out: they crashed, hung, were stopped or do not compile.
    failed: set[Event] = field(default_factory=set)
    # Runs that panicked or returned an error, which they are not known to have done at first.
    ended_early: set[Step] = field(default_factory=set)
    # Clicks that are sent one at a time, to find the one that fails.
    isolated: set[Click] = field(default_factory=set)


class Replay:
    def __init__(self, worker: "Worker") -> None:
        self.worker, self.problems = worker, worker.problems
        self.plan = plan_replay(worker.record.events, self.problems.failed, self.problems.ended_early)
        self.pending = deque(worker.record.events)
        self.views: dict[str, View] = {}
        # The step that is running, or the clicks that are being sent.
        self.step: Step | None = None
        self.clicks: list[Click] = []
        # The runs that ended otherwise than at first, or whose views' clicks did.
        self.diverged: set[Event] = self.problems.failed | self.problems.ended_early
        self.token = secrets.token_hex(16)
        self.waits: asyncio.Queue[tuple[bool, asyncio.StreamWriter]] = asyncio.Queue()

    async def run(self) -> bool:
        """False if something failed, which `problems` then leaves out of the next attempt."""
        server = await asyncio.start_server(self.accept_report, "127.0.0.1", 0)
        with contextlib.closing(server):
            address = f'({server.sockets[0].getsockname()[1]}, "{self.token}")'
            support = parse(SUPPORT.replace("ADDRESS", address)).definitions
            batches = deque(split_into_batches(self.plan.statements))
            while batches:
                batch = batches.popleft()
                state = batch.steps[-1].after
                program, numbers = generate_program(
                    batch, self.plan.statements, self.problems.ended_early
                )
                state = replace(state, definitions=state.definitions | support)
                result, replies = Result(), deque(zip([*batch.steps, None], numbers, strict=True))
                self.worker.replay_started = time.monotonic()
                driver = asyncio.create_task(self.answer_waits(replies))
                try:
                    await self.worker.give(state, parse(program), result)
                except (Gone, NotFetched) as error:
                    result.errors.append({"evalue": str(error)})
                finally:
                    driver.cancel()
                if not replies and not result.errors:
                    continue
                is_compile_error = not self.step and not self.clicks and self.worker.evcxr.is_sound()
                if is_compile_error and len(replies) == len(numbers) and not batch.is_plain:
                    batches.extendleft(reversed(halve_batch(batch)))
                else:
                    self.blame_failure(batch)
                    return False
        self.skip_events_through(None)
        self.report_changes()
        return True

    async def accept_report(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.suppress(OSError, ValueError):
            async with asyncio.timeout(REPORT_TIMEOUT_SECONDS):
                token, ended_early = (await reader.readline()).split()
            if secrets.compare_digest(token, self.token.encode()):
                self.waits.put_nowait((ended_early == b"true", writer))
                return
        writer.close()

    async def answer_waits(self, replies: deque[tuple[Step | None, int]]) -> None:
        """At each wait of the program: ends a step, replays the clicks after it, begins the next."""
        while replies:
            ended_early, writer = await self.waits.get()
            with contextlib.closing(writer):
                # Closing with no number makes the program panic, which ends the attempt.
                if not self.end_step(ended_early) or not await self.replay_clicks():
                    return
                step, number = replies.popleft()
                if step:
                    self.begin_step(step)
                writer.write(str(number).encode())

    def begin_step(self, step: Step) -> None:
        self.skip_events_through(step)
        self.step, self.worker.kept = step, []
        self.worker.replay_file.write_text(json.dumps(step.run.kept))
        # Loading a result skips calls: those may have side effects, or be counted to find one that hung.
        has_hung = any(str(name).startswith("hung") for name, _ in step.run.kept)
        has_effects = any(effects.uses_shared_state(it, step.after) for it in self.plan.statements[step])
        self.worker.announce_run(None if has_hung or has_effects else step.run)
        self.worker.replay_started = time.monotonic()

    def end_step(self, ended_early: bool) -> bool:
        self.worker.read_notes()
        if self.worker.has_runaway:
            return False
        if step := self.step:
            # Version 1 did not record how a run ended, so an early end may not be the original one.
            if ended_early != (step.run.completed is False):
                self.diverged.add(step)
            self.views |= self.worker.add_views(step, self.worker.kept)
        self.step = None
        return True

    def skip_events_through(self, last: Event | None) -> None:
        """Drops pending events up to `last`, and the views that those runs cleared."""
        while self.pending:
            event = self.pending.popleft()
            if isinstance(event, Step):
                self.worker.forget_views(event.run)
            if event is last:
                return

    async def replay_clicks(self) -> bool:
        """Sends the clicks that come before the next step to be replayed. False if one fails."""
        events = itertools.takewhile(lambda event: event not in self.plan.statements, self.pending)
        clicks = [it for it in events if isinstance(it, Click) and it.view in self.views]

        def get_request_key(click: Click) -> object:
            is_special = click in self.problems.isolated or click in self.problems.failed
            return click if is_special or click.request is None else click.view

        for _, group in itertools.groupby(clicks, get_request_key):
            remaining = list(group)
            while remaining:
                self.clicks = remaining[:MAX_CLICKS_PER_REQUEST]
                del remaining[:MAX_CLICKS_PER_REQUEST]
                if not await self.send_clicks(self.views[self.clicks[0].view]):
                    return False
        self.clicks = []
        if clicks:
            self.skip_events_through(clicks[-1])
        return True

    async def send_clicks(self, view: "View") -> bool:
        first = self.clicks[0]
        if first in self.problems.failed:
            self.diverged.add(view.step)
        view.is_frozen |= first.request is None or first in self.problems.failed
        if view.is_frozen:
            return True
        self.worker.replay_started = time.monotonic()
        message = {"replay": [[click.request, click.count] for click in self.clicks]}
        answer = await views.tell(view.address, message, timeout=None)
        self.worker.read_notes()
        if "applied" not in answer or self.worker.has_runaway:
            return False
        expected = [click.applied for click in self.clicks for _ in range(click.count)]
        if any(old not in (None, new) for old, new in zip(expected, answer["applied"], strict=False)):
            self.diverged.add(view.step)
        return True

    def blame_failure(self, batch: Batch) -> None:
        problems, worker = self.problems, self.worker
        step = self.step or batch.steps[0]
        if len(self.clicks) > 1 and worker.evcxr.is_running():
            problems.isolated.update(self.clicks)
        elif self.clicks:
            problems.failed.add(self.clicks[0])
        elif self.step and worker.evcxr.is_sound() and not worker.has_runaway:
            (problems.failed if step in problems.ended_early else problems.ended_early).add(step)
        elif "labcore" in parse(step.run.code).crates:
            # If labcore itself does not build, no later cell will.
            problems.failed.update(worker.record.events)
        else:
            problems.failed.add(step)

    def report_changes(self) -> None:
        """Tells the worker which variables are missing or may differ, and which views may."""
        worker, plan = self.worker, self.plan
        reasons = {name: f"it came from {source}" for name, source in plan.unrepeatable.items()}
        reasons |= {name: DIVERGED for name, steps in plan.needs.items() if steps & self.diverged}
        worker.lost = plan.lost
        worker.warnings = {name: CHANGED.format(name, reason) for name, reason in reasons.items()}
        for view in worker.views.values():
            cell = parse(view.step.run.code)
            view.may_differ = view.step in self.diverged or bool((cell.uses | cell.binds) & reasons.keys())


def halve_batch(batch: Batch) -> list[Batch]:
    """What to try in place of a batch that does not compile, as when a type is inferred later."""
    middle = len(batch.steps) // 2
    if middle == 0:
        return [Batch(batch.steps, is_plain=True)]
    return [Batch(batch.steps[:middle]), Batch(batch.steps[middle:])]
