"""Keeps one kernel started ahead of time, and gives it to the next notebook that is opened."""

import asyncio
import os
from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

FOLDER = "notebooks"
# Jupyter tells a kernel its notebook's name in this. A spare's is empty.
NAME = "JPY_SESSION_NAME"


class Kernels(AsyncMappingKernelManager):  # type: ignore[misc]
    # Until then, the room that has just been opened has the processor to itself.
    seconds_to_the_next: float | None = 15

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.spare = ""
        self.its_labcore: dict[Path, int] = {}
        self.coming: asyncio.Task[None] | None = None
        # Held while a spare is being started, so that a notebook waits and does not start a second.
        self.turn = asyncio.Lock()

    def labcore(self) -> dict[Path, int]:
        """When each file last changed. A kernel keeps the labcore that it started with."""
        folder = Path(self.root_dir, "labcore")
        files = [*folder.glob("*"), *folder.glob("src/**/*")]
        return {file: file.lstat().st_mtime_ns for file in files}

    def order_spare(self, seconds: float = 0) -> None:
        if not self.coming or self.coming.done():
            self.coming = asyncio.create_task(self.start_spare(seconds))

    async def start_spare(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        async with self.turn:
            self.its_labcore = self.labcore()
            self.spare = await super().start_kernel(path=FOLDER, env={**os.environ, NAME: ""})

    async def start_kernel(self, **wanted: Any) -> str:
        name = wanted.get("env", {}).get(NAME)
        if name and wanted.get("path", "").strip("/") == FOLDER:
            async with self.turn:
                spare, self.spare = self.spare, ""
            if self.seconds_to_the_next:
                self.order_spare(self.seconds_to_the_next)
            if spare in self and self.its_labcore == self.labcore():
                await self.introduce(spare, name)
                return spare
            if spare in self:
                await self.shutdown_kernel(spare, now=True)
        return str(await super().start_kernel(**wanted))

    async def introduce(self, spare: str, name: str) -> None:
        kernel = self.get_kernel(spare)
        # This is for Restart, which starts a new process.
        kernel.update_env(env={NAME: name})
        client = kernel.client()
        client.control_channel.send(client.session.msg("notebook_request", {"name": name}))
        try:
            await client.control_channel.get_msg(timeout=self.kernel_info_timeout)
        finally:
            client.control_channel.close()

    def list_kernels(self) -> list[dict[str, Any]]:
        return [kernel for kernel in super().list_kernels() if kernel["id"] != self.spare]

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if kernel_id != self.spare:
            await super().cull_kernel_if_idle(kernel_id)

    async def shutdown_all(self, now: bool = False) -> None:
        async with self.turn:
            if self.coming:
                self.coming.cancel()
        await super().shutdown_all(now)
