"""Talks to the things to click, each of which listens on a port. See labcore's `live/listener.rs`."""

import asyncio
import contextlib
import http.client
import json
from typing import cast

from front import Json

FROZEN = (
    "The function behind this gave no answer, so it has been stopped. Look for a loop that never "
    "ends, or a function that calls itself without end. Mend it, and run this cell again."
)
OUTDATED = "This was made with an earlier {}, and still uses that. Run this cell again."
MAY_DIFFER = '<p class="mbl-note">This was brought back, but it may not be exactly as you left it.</p>'


def addresses(kept: list[list[object]]) -> list[Json]:
    """The port and the token of each view that a cell showed."""
    return [cast(Json, value) for name, value in kept if name == "view"]


async def tell(address: Json, message: Json, timeout: float | None = 60) -> Json:
    """The view's answer, which is empty if there is none."""

    def post() -> Json:
        connection = http.client.HTTPConnection("127.0.0.1", address["port"], timeout=timeout)
        with (
            contextlib.closing(connection),
            contextlib.suppress(OSError, ValueError, http.client.HTTPException),
        ):
            connection.request("POST", "/", json.dumps({"token": address["token"], **message}))
            return cast(Json, json.loads(connection.getresponse().read()))
        return {}

    return await asyncio.to_thread(post)


async def wait_for_a_click(address: Json, clicked: asyncio.Event) -> asyncio.Server | None:
    """Stands in for a view while its kernel rests."""

    async def listen(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with (
            contextlib.closing(writer),
            contextlib.suppress(OSError, EOFError, asyncio.LimitOverrunError),
        ):
            async with asyncio.timeout(3):
                await reader.readuntil(b"\r\n\r\n")
                body = await reader.readuntil(b"}")
            if b'"wake"' in body and address["token"].encode() in body:
                clicked.set()

    with contextlib.suppress(OSError):
        return await asyncio.start_server(listen, "127.0.0.1", address["port"])
    return None
