"""A class signs in to a running `matchbox-lab hub` at one moment, and works through room 06.

    python crowd.py FOLDER ADDRESS HOW-MANY

Run it as root on the server, with the Python that `doctor` names. FOLDER is the hub's `--dir`, and its
students must be made-up ones: this runs the solutions in their notebooks. The certificate must be the hub's own.
"""

import contextlib
import json
import pwd
import random
import sys
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import Queue
from statistics import median, quantiles
from urllib.parse import urlsplit

import psutil
import requests
import websocket
from jupyter_client.session import Session

PROJECT = Path(__file__).parents[2]
# The mean time between one student's cells. Real students are slower.
SECONDS_OF_THOUGHT = 15
CELLS = 8

folder, address, how_many = Path(sys.argv[1]), sys.argv[2].rstrip("/"), int(sys.argv[3])
certificate = str(folder / f"{urlsplit(address).hostname}.crt")
students = json.loads((folder / "class.json").read_text())["people"][1 : how_many + 1]
notebook = next(PROJECT.glob("notebooks/06-*.ipynb"))
together = threading.Barrier(how_many)


def solved(cell: dict) -> str:
    if "exercise" in cell["metadata"].get("tags", []):
        name = cell["metadata"]["matchbox_lab"]["name"]
        return (PROJECT / f"book/solutions/06/{name}.rs").read_text()
    return "".join(cell["source"])


cells = [solved(it) for it in json.loads(notebook.read_text())["cells"] if it["cell_type"] == "code"]


class Student:
    def __init__(self, card: dict) -> None:
        self.account, self.web = card["account"], requests.Session()
        self.web.verify, self.web.trust_env = certificate, False
        self.web.get(f"{address}/hub/login")
        form = {"username": self.account, "password": card["password"]}
        page = self.web.post(f"{address}/hub/login", {**form, "_xsrf": self.web.cookies["_xsrf"]})
        while "/spawn-pending/" in page.url:
            time.sleep(1)
            page = self.web.get(page.url)
        page.raise_for_status()
        self.api = f"{address}/user/{self.account}/api"
        self.web.headers["X-XSRFToken"] = self.web.cookies.get("_xsrf", path=f"/user/{self.account}/")

    def open(self) -> None:
        wanted = {"path": f"notebooks/{uuid.uuid4()}", "type": "notebook", "kernel": {"name": "rust"}}
        reply = self.web.post(f"{self.api}/sessions", json=wanted)
        reply.raise_for_status()
        url = f"{self.api}/kernels/{reply.json()['kernel']['id']}/channels"
        cookies = self.web.prepare_request(requests.Request("GET", url)).headers["Cookie"]
        self.kernel = websocket.create_connection(
            url.replace("https", "wss"), 900, cookie=cookies, origin=address, sslopt={"ca_certs": certificate}
        )
        self.replies: Queue[dict] = Queue()
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self) -> None:
        """All the time, as the server hangs up on a client that does not answer its pings."""
        with contextlib.suppress(OSError, websocket.WebSocketException):
            for message in map(json.loads, iter(self.kernel.recv, "")):
                if message["msg_type"] == "execute_reply":
                    self.replies.put(message["content"])

    def run(self, code: str) -> float:
        began, cell = time.monotonic(), Session().msg("execute_request", {"code": code})
        self.kernel.send(json.dumps({**cell, "channel": "shell"}, default=lambda it: it.isoformat()))
        reply = self.replies.get(timeout=900)
        assert reply["status"] == "ok", reply
        return time.monotonic() - began

    def megabytes(self) -> float:
        """Memory that several processes share is divided among them."""
        user = pwd.getpwnam(self.account).pw_uid
        theirs = [it for it in psutil.process_iter(["uids"]) if it.info["uids"].real == user]
        return sum(it.memory_full_info().pss for it in theirs) / 1e6

    def leave(self) -> None:
        token = {"X-XSRFToken": self.web.cookies.get("_xsrf", path="/hub/")}
        self.web.delete(f"{address}/hub/api/users/{self.account}/server", headers=token)


def lesson(seed: int) -> dict[str, list[float]]:
    try:
        began, dice = time.monotonic(), random.Random(seed)
        student = Student(students[seed])
        signed_in = time.monotonic() - began
        student.open()
        student.run(cells[0])
        opened = time.monotonic() - began
        together.wait()
        working = []
        for code in cells[1:CELLS]:
            time.sleep(dice.uniform(0, 2 * SECONDS_OF_THOUGHT))
            working.append(student.run(code))
        together.wait()
        at_once = student.run(cells[CELLS])
        together.wait()
        memory, machine = student.megabytes(), psutil.virtual_memory()
        together.wait()
        student.leave()
    except threading.BrokenBarrierError:
        # Another student has failed, and that is the error to show.
        return {}
    except BaseException:
        together.abort()
        raise
    return {
        "seconds to JupyterLab": [signed_in],
        "seconds to the first cell's result": [opened],
        "seconds for a cell": working,
        "seconds for a cell that all run at once": [at_once],
        "MB for a student": [memory],
        "GB in use on the machine": [(machine.total - machine.available) / 1e9],
    }


with ThreadPoolExecutor(how_many) as pool:
    results = list(pool.map(lesson, range(how_many)))
for what in results[0]:
    figures = [figure for result in results for figure in result[what]]
    high = quantiles(figures * 2, n=10, method="inclusive")[-1]
    print(f"{what}: median {median(figures):.2f}, nine in ten within {high:.2f}")
