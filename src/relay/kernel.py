"""Answers Jupyter's requests, and between them keeps the notebook ready for the next one."""

import asyncio
import contextlib
import re
import signal
import time
from typing import Any

import views
from errors import STOPPED, Failure
from evcxr import Gone, happens
from execution import Execution
from front import Front, Json, Output, receive
from pictures import Pictures
from record import MARK
from rest import Roster
from state import Run
from worker import Worker

LANGUAGE = {
    "name": "Rust",
    "version": "",
    "mimetype": "text/rust",
    "file_extension": ".rs",
    "pygment_lexer": "rust",
    "codemirror_mode": "rust",
}
# What to say when evcxr is not there to be asked, or would not answer.
EMPTY: dict[str, Json] = {
    "complete_request": {"matches": [], "cursor_start": 0, "cursor_end": 0, "metadata": {}},
    "inspect_request": {"found": False, "data": {}, "metadata": {}},
    "is_complete_request": {"status": "complete"},
    "comm_info_request": {"comms": {}},
    "history_request": {"history": []},
}
WAITING = "Bringing back your variables and boards. This cell comes next…\n"
NOT_STARTING = "The Rust kernel will not start. Run `matchbox-lab doctor` in a terminal."


class Kernel:
    def __init__(self, front: Front, worker: Worker, roster: Roster) -> None:
        self.front, self.worker, self.roster = front, worker, roster
        # Whoever has this may talk to evcxr.
        self.turn = asyncio.Lock()
        self.wanted = asyncio.Event()
        self.cell: asyncio.Task[Failure | None] | None = None
        self.failed_starts = 0
        self.is_pause_requested = False
        self.pictures = Pictures()

    async def serve(self) -> None:
        loops = [self.control(), self.shell(), self.front.beat(), self.tend()]
        tasks: list[asyncio.Task[Any]] = [asyncio.create_task(loop) for loop in loops]
        loop = asyncio.get_running_loop()
        signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(self.stop))
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(tasks[0].cancel))
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                if not task.cancelled():
                    task.result()
        finally:
            for task in tasks:
                task.cancel()
            self.worker.evcxr.end()
            self.worker.read_notes()
            self.roster.leave()

    def info(self) -> Json:
        mark = {MARK: self.worker.record.mark} if self.worker.record.mark else {}
        return {
            "protocol_version": "5.3",
            "implementation": "matchbox-lab",
            "implementation_version": "1",
            "language_info": {**LANGUAGE, **mark},
            "banner": "Rust, by evcxr",
        }

    async def control(self) -> None:
        while True:
            request = await receive(self.front.session, self.front.control)
            kind, content = request["msg_type"], request["content"]
            if kind == "interrupt_request":
                self.stop()
            elif kind == "notebook_request":
                self.worker.take_on(content["name"])
                self.roster.use()
                self.wanted.set()
            elif kind == "shutdown_request" and content.get("restart"):
                self.worker.record.clear()
                self.worker.record.file = None
            answer = self.info() if kind == "kernel_info_request" else content
            self.front.reply(self.front.control, request, answer)
            if kind == "shutdown_request":
                return

    def stop(self) -> None:
        """Stops the running cell, if there is one, and any view that is training."""
        self.is_pause_requested = True
        self.wanted.set()
        if self.cell:
            self.cell.cancel()
            # A replay that is taking long may be what the student wants to be rid of.
            started = self.worker.replay_started
            if started and time.monotonic() - started > 15:
                self.worker.evcxr.end()

    async def shell(self) -> None:
        front = self.front
        # Stop is also for the cells that were waiting their turn.
        stopped: list[Json] = []
        while True:
            is_stopped = bool(stopped)
            request = stopped.pop(0) if stopped else await receive(front.session, front.shell)
            kind, content = request["msg_type"], request["content"]
            front.publish(request, "status", {"execution_state": "busy"})
            answer = self.info() if kind == "kernel_info_request" else EMPTY.get(kind)
            if kind == "execute_request" and is_stopped:
                answer = {"status": "aborted"}
            elif kind == "execute_request":
                answer = await self.execute(request)
                while answer.get("ename") == "Stopped" and await front.shell.poll(0):
                    stopped.append(await receive(front.session, front.shell))
            elif kind in ("complete_request", "inspect_request") and not self.turn.locked():
                answer = await self.look_up(kind, content) or answer
            if answer is not None:
                front.reply(front.shell, request, answer)
            front.publish(request, "status", {"execution_state": "idle"})

    async def look_up(self, kind: str, content: Json) -> Json | None:
        """Asks evcxr's rust-analyzer, after whose panic evcxr would never finish another cell."""
        # Completing a bare name often makes it panic, and VS Code asks at each word that is typed.
        before = content["code"][: content["cursor_pos"]]
        if kind == "complete_request" and not re.search(r"([^.]\.|::)\w*\Z", before):
            return None
        async with self.turn:
            with contextlib.suppress(Gone):
                reply = (await self.worker.evcxr.ask(kind, content)).reply
                if "panicked" not in reply.get("ename", ""):
                    return reply
                self.worker.evcxr.end()
                self.worker.is_ready = False
        return None

    async def execute(self, request: Json) -> Json:
        code, about = request["content"]["code"], request["metadata"]
        count = self.worker.record.runs + 1
        if not code.strip() and not about.get("cellId"):
            return {"execution_count": count - 1}
        output = Output(self.front, request, count)
        output.send("execute_input", {"code": code, "execution_count": count})
        run = Run(code, about.get("cellId", ""), deleted=about.get("deletedCells", []))
        self.cell = asyncio.create_task(self.run(run, output))
        await asyncio.wait([self.cell])
        failure = Failure("Stopped", STOPPED) if self.cell.cancelled() else self.cell.result()
        self.cell = None
        self.roster.use()
        output.flush()
        if not failure:
            return {"execution_count": count, "user_expressions": {}, "payload": []}
        output.send("error", failure.content())
        return {"status": "error", "execution_count": count, **failure.content()}

    async def run(self, run: Run, output: Output) -> Failure | None:
        worker, is_waiting = self.worker, False
        self.failed_starts = 0
        while True:
            self.roster.use()
            self.wanted.set()
            if not worker.is_ready and worker.record.state.variables and not is_waiting:
                is_waiting = True
                output.write("stdout", WAITING)
            async with self.turn:
                self.look_round()
                if self.failed_starts >= 3:
                    return Failure("Error", NOT_STARTING)
                if worker.is_ready:
                    if is_waiting:
                        output.send("clear_output", {"wait": False})
                    return await self.perform(Execution(worker, self.pictures, run, output))
            # `tend` does the recovering, so that Stop does not cut it short.
            await asyncio.sleep(0.02)

    async def perform(self, execution: Execution) -> Failure | None:
        failure = await execution.perform()
        with contextlib.suppress(Gone):
            try:
                if failure and await execution.check_in_place_of(failure):
                    failure = None
            except asyncio.CancelledError:
                self.worker.is_ready = False
                raise
        self.pictures.update(execution.run, self.worker.record.state)
        self.worker.record.compact_if_due()
        if self.worker.is_ready:
            await self.worker.update_views()
        return failure

    def look_round(self) -> None:
        """Takes in the latest clicks, and notices a crash that came while no cell was running."""
        worker = self.worker
        if worker.read_notes():
            self.roster.use()
        if worker.is_ready and not worker.evcxr.is_sound():
            worker.lose_variables()

    async def tend(self) -> None:
        worker = self.worker
        while True:
            if self.cell:
                self.roster.use()
            if not self.turn.locked():
                async with self.turn:
                    self.wanted.clear()
                    self.look_round()
                    if not self.cell and self.roster.is_crowded_out():
                        await self.rest()
                    elif not worker.is_ready and self.failed_starts < 3:
                        try:
                            await worker.recover()
                        except Gone:
                            self.failed_starts += 1
                    if worker.is_ready:
                        if self.is_pause_requested:
                            self.is_pause_requested = False
                            await worker.pause_views()
                        worker.record.compact_if_due()
            await asyncio.sleep(0.02)
            await happens(self.wanted, 0.25)

    async def rest(self) -> None:
        """Gives evcxr's memory back, until a cell is run or a board is clicked."""
        self.worker.evcxr.end()
        self.worker.is_ready = False
        self.roster.leave()
        shown = self.worker.views.values()
        servers = [await views.wait_for_a_click(view.address, self.wanted) for view in shown]
        await self.wanted.wait()
        for server in filter(None, servers):
            server.close()
        self.roster.use()
