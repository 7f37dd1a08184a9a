"""evcxr_jupyter's side: one process, and one steady connection to it.

Its ZeroMQ library can lock up for good when a peer hangs up, which Jupyter's server does all the
time. We never hang up on it.
"""

import asyncio
import contextlib
import json
import os
import secrets
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import psutil
import zmq
from front import MOST_LINES, Json, receive
from jupyter_client.connect import write_connection_file
from jupyter_client.session import Session
from zmq.asyncio import Context, Socket

# evcxr waits for this as a line of its own, and so for ever if it ends some other line.
CELL_ENDED = "EVCXR_EXECUTION_COMPLETE\n"


class Gone(Exception):
    """evcxr has ended, or is of no more use."""


@dataclass
class Result:
    """What one request gave."""

    write: Callable[[str, str], None] = lambda stream, text: None
    lines: int = 0
    shown: list[Json] = field(default_factory=list)
    errors: list[Json] = field(default_factory=list)
    reply: Json = field(default_factory=dict)
    is_stuck: bool = False
    replied: asyncio.Event = field(default_factory=asyncio.Event)
    idle: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def crash(self) -> str:
        """How the process that runs the cells ended, if it did."""
        said = (error["evalue"] for error in self.errors)
        return next((words for words in said if "Subprocess terminated" in words), "")


class Evcxr:
    def __init__(self, program: Path, builds: Path) -> None:
        self.program, self.connection = program, builds / "connection.json"
        self.process: subprocess.Popen[bytes] | None = None
        self.runner: psutil.Process | None = None
        self.sockets: dict[str, Socket] = {}
        self.readers: list[asyncio.Task[None]] = []
        self.session = Session()
        self.latest_id, self.latest = "", Result()
        # The request before `list_variables`, whose late output still belongs to the student's cell.
        self.continued_id = ""

    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def is_sound(self) -> bool:
        """Whether its child, the process that runs the cells and holds the variables, is alive."""
        with contextlib.suppress(psutil.Error):
            return bool(self.is_running() and self.runner and self.runner.status() != "zombie")
        return False

    async def start(self) -> None:
        self.end()
        self.connection.unlink(missing_ok=True)
        key = secrets.token_hex().encode()
        _, info = write_connection_file(str(self.connection), ip="127.0.0.1", key=key)
        self.session, self.latest = Session(key=key), Result()
        environment = {**os.environ, "MATCHBOX_LAB_RELAY": str(self.connection.parent)}
        command = [str(self.program), "--control_file", str(self.connection)]
        self.process = await asyncio.to_thread(subprocess.Popen, command, env=environment)
        ports: Json = dict(info)
        for name, kind in [("shell", zmq.DEALER), ("control", zmq.DEALER), ("iopub", zmq.SUB)]:
            socket = self.sockets[name] = Context.instance().socket(kind)
            socket.linger = socket.rcvhwm = 0
            socket.connect(f"tcp://127.0.0.1:{ports[name + '_port']}")
        self.sockets["iopub"].subscribe(b"")
        self.readers = [asyncio.create_task(self.read(name)) for name in ["shell", "iopub"]]
        # What it publishes is lost until our subscription has reached it.
        while not (await self.ask("kernel_info_request", {})).idle.is_set():
            pass

    def end(self) -> None:
        if self.process:
            with contextlib.suppress(psutil.Error):
                family = psutil.Process(self.process.pid).children(recursive=True)
                for member in family:
                    with contextlib.suppress(psutil.Error):
                        member.kill()
            with contextlib.suppress(psutil.Error):
                # If evcxr has crashed, this is no longer its child.
                if self.runner:
                    self.runner.kill()
            self.process.kill()
            self.process.wait()
        for reader in self.readers:
            reader.cancel()
        for socket in self.sockets.values():
            socket.close()
        self.process, self.runner, self.readers, self.sockets = None, None, [], {}

    async def read(self, name: str) -> None:
        while True:
            message = await receive(self.session, self.sockets[name])
            result, kind, content = self.latest, message["msg_type"], message["content"]
            parent_id = message["parent_header"].get("msg_id")
            if parent_id != self.latest_id and (kind, parent_id) != ("stream", self.continued_id):
                pass
            elif name == "shell":
                result.reply = content
                result.replied.set()
            elif kind == "stream":
                result.lines += 1
                result.is_stuck |= content["text"].endswith(CELL_ENDED)
                result.write(content["name"], content["text"].replace(CELL_ENDED, "\n"))
            elif kind == "execute_result":
                result.shown.append(content["data"])
            elif kind == "error":
                result.errors.append(content)
            elif content.get("execution_state") == "idle":
                result.idle.set()
            # In a flood the next message is always ready, and Stop must still get its turn.
            await asyncio.sleep(0)

    def send(self, name: str, kind: str, content: Json) -> str:
        if not self.is_running():
            raise Gone("The Rust kernel ended.")
        message = self.session.msg(kind, content)
        self.sockets[name].send_multipart(self.session.serialize(message))
        return str(message["msg_id"])

    async def ask(self, kind: str, content: Json, result: Result | None = None) -> Result:
        self.latest, self.latest_id = result or Result(), self.send("shell", kind, content)
        self.continued_id = ""
        return await self.answer()

    async def answer(self) -> Result:
        result = self.latest
        while not await happens(result.replied, 0.25):
            if not self.is_running():
                raise Gone("The Rust kernel ended.")
            if result.is_stuck:
                raise Gone("This cell wrote to `stdout()` and left a line open. Use `print!`.")
        # Its output travels apart from the reply, and is complete when this comes.
        await happens(result.idle, 1 if result.reply.get("protocol_version") else 30)
        return result

    async def run(self, code: str, result: Result | None = None) -> Result:
        return await self.ask("execute_request", {"code": code}, result)

    async def list_variables(self) -> dict[str, str]:
        """Each variable's type. Output that is still in transit, as stderr can be, goes to the last cell."""
        self.continued_id = self.latest_id
        self.latest = Result(self.latest.write, self.latest.lines)
        self.latest_id = self.send("shell", "execute_request", {"code": ":vars"})
        shown = (await self.answer()).shown
        lines = (line for data in shown for line in data.get("text/plain", "").splitlines())
        return {name: type_name for name, _, type_name in (it.partition(": ") for it in lines)}

    async def diagnostics(self) -> list[Json]:
        """The compiler's own account of each error in the last cell that did not compile."""
        said = (await self.run(":last_error_json")).errors[0]["evalue"]
        return [json.loads(line) or {} for line in said.split("\n") if line]

    async def renew_runner(self) -> bool:
        """Ends whatever is running, and all the variables. False if that takes a new evcxr."""
        # It would go on sending a flood's lines for minutes, as if they came from later cells.
        if not self.is_running() or self.latest.lines > MOST_LINES or self.latest.is_stuck:
            return False
        self.send("control", "interrupt_request", {})
        await self.sockets["control"].poll(10_000)
        while await self.sockets["control"].poll(0):
            await self.sockets["control"].recv_multipart()
        if not await happens(self.latest.replied, 10):
            return False
        # evcxr starts a new process only once a cell has failed for want of one.
        result = await self.run("();")
        return not result.errors or bool(result.crash)

    def find_runner(self) -> None:
        with contextlib.suppress(psutil.Error):
            children = psutil.Process(self.process.pid).children() if self.process else []
            self.runner = next((each for each in children if "evcxr" in each.name()), None)


async def happens(event: asyncio.Event, seconds: float) -> bool:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
