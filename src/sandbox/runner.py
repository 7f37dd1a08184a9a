"""Compiles students' code within limits, and runs it as WebAssembly. See `runner.rs`.

Each line of input is a request, in JSON, and gets one line in reply.
"""

import contextlib
import functools
import json
import os
import struct
import subprocess
import sys
import tempfile
import threading
from typing import Any, cast

import psutil
import wasmtime
from wasmtime import TrapCode

MB = 1 << 20
MEMORY = 512 * MB
CALL_STACK = 32 * MB
COMPILER_MEMORY = 1500 * MB
COMPILER_SECONDS = 60
# About what a laptop gets through in a second.
FUEL_A_SECOND = 3_000_000_000
# Rust takes this from its standard output in silence, so printing does no harm.
NO_SUCH_FILE = 8
# The most of rustc's output that is read. In JSON, one error takes several kilobytes.
MAX_STDERR_BYTES = MB
# The functions that a program may call, each of which is a method of `Seat`.
HOST_FUNCTIONS = ("alive", "clock_time_get", "environ_sizes_get", "poll_oneoff")
# WASI's `subscription` for a clock: user data, event type, timeout in nanoseconds, and flags.
SUBSCRIPTION = struct.Struct("<QB15xQ8xH6x")
# WASI's `event`: user data, error number, and event type.
EVENT = struct.Struct("<QHB21x")

config = wasmtime.Config()
config.consume_fuel = True
config.max_wasm_stack = CALL_STACK
# That may not exceed this, which the Python package has no name for.
wasmtime._ffi.wasmtime_config_async_stack_size_set(config.ptr(), CALL_STACK)
if "--small-address-space" in sys.argv:
    # By default each memory reserves 4 GB, which saves bounds checks. Fuel is the same either way.
    config.memory_reservation = 0
    config.memory_reservation_for_growth = 16 * MB
    config.memory_guard_size = 0
    config.parallel_compilation = False
engine = wasmtime.Engine(config)


def rustc(command: list[str], source: str) -> str | None:
    """The compiler's complaints, or None if it succeeded."""
    environment = dict.fromkeys(["TMP", "TEMP", "TMPDIR"], os.getcwd())
    environment["MALLOC_ARENA_MAX"] = os.environ.get("MALLOC_ARENA_MAX", "")
    # No program starts on Windows without this one.
    environment["SYSTEMROOT"] = os.environ.get("SYSTEMROOT", "")
    with tempfile.TemporaryFile(dir=".") as code, tempfile.TemporaryFile(dir=".") as said:
        code.write(source.encode())
        code.seek(0)
        compiler = psutil.Popen(
            command, stdin=code, stdout=subprocess.PIPE, stderr=said, env=environment
        )
        while True:
            with contextlib.suppress(subprocess.TimeoutExpired):
                compiler.communicate(timeout=0.1)
                break
            with contextlib.suppress(psutil.Error):
                # The processor's time, since the clock's depends on what else is running.
                is_slow = sum(compiler.cpu_times()[:2]) > COMPILER_SECONDS
                if is_slow or compiler.memory_info().rss + said.tell() > COMPILER_MEMORY:
                    compiler.kill()
                    compiler.communicate()
                    return "error: it needs too much time or memory to compile"
        said.seek(0)
        stderr = said.read(MAX_STDERR_BYTES).decode(errors="replace")
        return stderr if compiler.returncode else None


@functools.lru_cache(maxsize=8)
def module_at(path: str) -> wasmtime.Module:
    return wasmtime.Module.from_file(engine, path)


def size_at_start(module: wasmtime.Module) -> int:
    types = (export.type for export in module.exports)
    pages: int = next(it.limits.min for it in types if isinstance(it, wasmtime.MemoryType))
    return pages << 16


def load(module: str) -> str | None:
    """Why this module cannot be run, if it cannot."""
    try:
        loaded = module_at(module)
    except wasmtime.WasmtimeError:
        return "error: it is too large to run"
    return "error: its constants are too large" if size_at_start(loaded) > MEMORY else None


@functools.lru_cache(maxsize=8)
def refusals_for(path: str) -> wasmtime.Module:
    """Takes the place of the system. To whatever is asked, it says that there is no such file."""
    functions = ""
    for wanted in module_at(path).imports:
        signature: Any = wanted.type
        # Hash maps ask for random numbers, and do very well with none.
        reply = 0 if wanted.name == "random_get" else NO_SUCH_FILE
        body = f"(result i32) i32.const {reply}" if signature.results else "unreachable"
        parameters = " ".join(map(str, signature.params))
        functions += f'(func (export "{wanted.name}") (param {parameters}) {body})'
    return wasmtime.Module(engine, f"(module {functions})")


class Seat:
    """A fresh copy of a module. All that it can reach outside itself is `HOST_FUNCTIONS`."""

    def __init__(self, path: str, fuel: int, patience: int) -> None:
        module, self.store = module_at(path), wasmtime.Store(engine)
        self.store.set_limits(memory_size=size_at_start(module) + MEMORY)
        self.fuel, self.reserve, self.patience = fuel, fuel, patience
        self.alive()
        refusals = wasmtime.Instance(self.store, refusals_for(path), []).exports(self.store)
        imports: list[Any] = []
        for wanted in module.imports:
            name, signature = str(wanted.name), cast(wasmtime.FuncType, wanted.type)
            if name in HOST_FUNCTIONS:
                imports.append(wasmtime.Func(self.store, signature, getattr(self, name)))
            else:
                imports.append(refusals[name])
        self.exports: Any = wasmtime.Instance(self.store, module, imports).exports(self.store)
        # A WASI reactor runs its constructors here. It must be called once, before any other export.
        self.exports["_initialize"](self.store)
        self.pages = [self.exports["page"](self.store, which) for which in range(3)]

    def alive(self) -> None:
        """Fills the tank again, for as long as the reserve lasts."""
        self.reserve += self.store.get_fuel()
        tank = min(self.reserve, self.patience)
        self.store.set_fuel(tank)
        self.reserve -= tank

    def advance_clock(self, nanoseconds: int) -> int:
        """Spends the fuel for `nanoseconds`, and returns the time: the fuel that has been used.

        Each call costs 10 microseconds more, because calling the host is slow.
        """
        cost = (nanoseconds + 10_000) * FUEL_A_SECOND // 10**9
        self.store.set_fuel(max(0, self.store.get_fuel() - cost))
        return int((self.fuel - self.reserve - self.store.get_fuel()) * 10**9 // FUEL_A_SECOND)

    def clock_time_get(self, _clock: int, _precision: int, address: int) -> int:
        return self.write(address, self.advance_clock(0).to_bytes(8, "little"))

    def poll_oneoff(self, subscription: int, event: int, _count: int, event_count: int) -> int:
        """Implements `thread::sleep`, which advances the clock and does not wait."""
        request = self.exports["memory"].read(
            self.store, subscription, subscription + SUBSCRIPTION.size
        )
        user_data, event_type, timeout, is_absolute = SUBSCRIPTION.unpack(request)
        self.advance_clock(max(0, timeout - self.advance_clock(0)) if is_absolute else timeout)
        self.write(event, EVENT.pack(user_data, 0, event_type))
        return self.write(event_count, (1).to_bytes(4, "little"))

    def environ_sizes_get(self, count: int, size: int) -> int:
        return self.write(count, bytes(4)) + self.write(size, bytes(4))

    def write(self, address: int, value: bytes) -> int:
        self.exports["memory"].write(self.store, value, address)
        return 0

    def read(self, page: int) -> str:
        memory = self.exports["memory"]
        length = int.from_bytes(memory.read(self.store, page, page + 4), "little")
        text: bytes = memory.read(self.store, page + 4, page + 4 + length)
        return text.decode(errors="replace")

    def run(self, job: int, given: list[int]) -> dict[str, str]:
        ending = "gave"
        try:
            self.exports["run"](self.store, job, *given)
        except wasmtime.Trap as trap:
            if trap.trap_code == TrapCode.OUT_OF_FUEL:
                ending = "silent" if self.reserve else "late"
            elif trap.trap_code in (TrapCode.STACK_OVERFLOW, TrapCode.MEMORY_OUT_OF_BOUNDS):
                ending = "deep"
            else:
                ending = "greedy" if "alloc_error" in trap.message else "panicked"
        case, words = self.read(self.pages[0]), self.read(self.pages[1])
        if case and ending != "gave":
            # Drawing may run the student's code, and may find the program's state inconsistent.
            self.store.set_fuel(FUEL_A_SECOND)
            with contextlib.suppress(wasmtime.Trap):
                self.exports["draw_aborted_case"](self.store)
        return {"ending": ending, "case": case, "words": words, "html": self.read(self.pages[2])}


seats: dict[int, Seat] = {}


def sit(seat: int, module: str, seconds: int, patience: int) -> None:
    # The store and its callback refer to each other, so it would never be freed by itself.
    if seat in seats:
        seats.pop(seat).store.close()
    seats[seat] = Seat(module, seconds * FUEL_A_SECOND, patience * FUEL_A_SECOND)


def run(seat: int, job: int, given: list[int]) -> dict[str, str]:
    return seats[seat].run(job, given)


def serve() -> None:
    actions: dict[str, Any] = {"rustc": rustc, "load": load, "sit": sit, "run": run}
    for line in sys.stdin.buffer:
        action, arguments = json.loads(line)
        print(json.dumps(actions[action](*arguments)))


# WebAssembly's calls use the stack of the thread that runs it.
threading.stack_size(2 * CALL_STACK)
server = threading.Thread(target=serve, daemon=True)
server.start()
server.join()
