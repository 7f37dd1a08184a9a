"""Runs cells on a real kernel, and fails unless each does what is expected of it.

With --relay, which the tests and the benchmark use, the cells come from standard input instead, each as a line
of JSON, and what each gave goes back the same way.
"""

import argparse
import json
import os
import queue
import subprocess
import sys
from dataclasses import asdict, dataclass, field
from typing import Any

from jupyter_client.manager import KernelManager

parser = argparse.ArgumentParser()
parser.add_argument("kernel_name")
parser.add_argument("--folder", help="a build folder that the caller has locked")
parser.add_argument("--cell", action="append", default=[], help="code that must run")
parser.add_argument("--expect", help="text that the last cell must show")
parser.add_argument("--relay", action="store_true")
options = parser.parse_args()


@dataclass
class Reply:
    """What a cell gave: its output by MIME type, its first error, its stdout and the start of its stderr."""

    data: dict[str, Any] = field(default_factory=dict)
    error: str | None = None
    stdout: str = ""
    stderr: str = ""


def run(code: str) -> Reply:
    request = client.execute(code)
    reply = Reply()
    while True:
        try:
            message = client.get_iopub_msg(timeout=1)
        except queue.Empty:
            if not manager.is_alive():
                sys.exit("The kernel died.")
            continue
        content = message["content"]
        # stderr can arrive after its cell has ended. It then counts as this cell's.
        if message["parent_header"].get("msg_id") != request and content.get("name") != "stderr":
            continue
        if content.get("execution_state") == "idle":
            return reply
        reply.data.update(content.get("data", {}))
        if message["msg_type"] == "error" and reply.error is None:
            reply.error = "\n".join(content["traceback"]) or content["evalue"]
        if content.get("name") == "stdout":
            reply.stdout += content["text"]
        if content.get("name") == "stderr" and len(reply.stderr) < 10_000:
            reply.stderr += content["text"]


def check() -> None:
    print("Running a cell")
    shown = ""
    for code in options.cell:
        reply = run(code)
        shown = reply.data.get("text/plain", "")
        print(reply.stderr, end="")
        if reply.error is not None:
            sys.exit(f"A cell failed:\n{reply.error}")
    if options.expect and options.expect not in shown:
        sys.exit(f"A cell showed {shown!r} instead of {options.expect!r}.")


def relay() -> None:
    for line in sys.stdin.buffer:
        print(json.dumps(asdict(run(json.loads(line)))))


# The connection file goes in the course folder, which the caller removes however this script ends.
connection = os.path.abspath(f"../kernel-{os.getpid()}.json")
manager = KernelManager(kernel_name=options.kernel_name, connection_file=connection)
arguments = ["--folder", options.folder] if options.folder else []
if not options.relay:
    print("Starting the kernel")
manager.start_kernel(extra_arguments=arguments, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
try:
    client = manager.client()
    client.start_channels()
    client.wait_for_ready(timeout=900)
    if options.relay:
        relay()
    else:
        check()
    client.stop_channels()
except RuntimeError as error:
    sys.exit(str(error))
finally:
    manager.shutdown_kernel(now=True)
