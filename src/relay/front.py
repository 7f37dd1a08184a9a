"""Jupyter's side: its sockets, and what a cell shows there."""

import asyncio
import json
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.session import Session
from zmq.asyncio import Context, Socket

Json = dict[str, Any]

# `printing.rs` stops a little short of these, and says so. They are for what gets past it.
MOST_LINES = 2_500
MOST_LETTERS = 250_000
CUT = "\n[This cell has shown too much, so the rest is left out.]\n"
# How `printing.rs` ends a piece of text that has no line break of its own.
NO_LINE_BREAK = "\x1f\n"


async def receive(session: Session, socket: Socket) -> Json:
    """The next message that is properly signed."""
    while True:
        frames = await socket.recv_multipart()
        try:
            senders, rest = session.feed_identities(frames)
            return {**session.deserialize(rest), "senders": senders}
        except (ValueError, TypeError):
            continue


class Front:
    def __init__(self, connection: Path) -> None:
        info = json.loads(connection.read_bytes())
        self.session = Session(key=info["key"].encode(), signature_scheme=info["signature_scheme"])

        def bind(name: str, kind: int = zmq.ROUTER) -> Socket:
            socket = Context.instance().socket(kind)
            socket.linger = 500
            joint = ":" if info["transport"] == "tcp" else "-"
            socket.bind(f"{info['transport']}://{info['ip']}{joint}{info[name + '_port']}")
            return socket

        self.shell, self.control, self.stdin = bind("shell"), bind("control"), bind("stdin")
        self.heart, self.iopub = bind("hb"), bind("iopub", zmq.PUB)

    async def beat(self) -> None:
        while True:
            await self.heart.send_multipart(await self.heart.recv_multipart())

    def reply(self, socket: Socket, request: Json, content: Json) -> None:
        kind = request["msg_type"].replace("_request", "_reply")
        message = self.session.msg(kind, {"status": "ok", **content}, request["header"])
        socket.send_multipart(self.session.serialize(message, request["senders"]))

    def publish(self, request: Json, kind: str, content: Json) -> None:
        message = self.session.msg(kind, content, request["header"])
        self.iopub.send_multipart(self.session.serialize(message))


class Output:
    """What one cell shows. Its lines go out in batches, and only so many of them."""

    def __init__(self, front: Front, request: Json, count: int) -> None:
        self.front, self.request, self.count = front, request, count
        self.lines = self.letters = 0
        self.is_cut = False
        self.stream, self.batch = "stdout", ""

    def write(self, stream: str, text: str) -> None:
        if self.is_cut:
            return
        text = text.replace(NO_LINE_BREAK, "")
        room = MOST_LETTERS - self.letters
        self.lines += text.count("\n")
        self.letters += len(text)
        if self.lines > MOST_LINES or len(text) > room:
            self.is_cut, text = True, text[:room] + CUT
        if stream != self.stream:
            self.flush()
        if not self.batch:
            asyncio.get_running_loop().call_later(0.05, self.flush)
        self.stream, self.batch = stream, self.batch + text

    def flush(self) -> None:
        if self.batch:
            self.front.publish(self.request, "stream", {"name": self.stream, "text": self.batch})
            self.batch = ""

    def send(self, kind: str, content: Json) -> None:
        self.flush()
        self.front.publish(self.request, kind, content)

    def show(self, data: Json, name: str = "") -> None:
        """With a name, the picture can be changed afterwards."""
        if len(data.get("text/plain", "")) > MOST_LETTERS:
            data["text/plain"] = data["text/plain"][:MOST_LETTERS] + CUT
        if name:
            self.send(
                "display_data", {"data": data, "metadata": {}, "transient": {"display_id": name}}
            )
        else:
            self.send(
                "execute_result", {"execution_count": self.count, "data": data, "metadata": {}}
            )

    def change(self, data: Json, name: str) -> None:
        self.send(
            "update_display_data", {"data": data, "metadata": {}, "transient": {"display_id": name}}
        )
