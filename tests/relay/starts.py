"""Starts kernels through a running JupyterLab, six at a time, and counts those that stay silent.

    python starts.py ADDRESS [HOW-MANY]

ADDRESS is the one that `matchbox-lab` prints, and `python` the one that `doctor` names.
"""

import json
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import websocket
from jupyter_client.session import Session

address = urlsplit(sys.argv[1])


def call(method, path, body=None):
    request = Request(f"http://{address.netloc}/api/{path}?{address.query}", body, method=method)
    with urlopen(request, timeout=120) as response:
        return json.loads(response.read() or "null")


def seconds_to_answer(_):
    began = time.monotonic()
    kernel = call("POST", "kernels", b'{"name": "rust"}')["id"]
    channels = f"ws://{address.netloc}/api/kernels/{kernel}/channels?{address.query}&session_id="
    try:
        # A page connects, hangs up and connects again as it opens a notebook.
        websocket.create_connection(f"{channels}{uuid.uuid4()}", timeout=180).close()
        page = websocket.create_connection(f"{channels}{uuid.uuid4()}", timeout=180)
        cell = {**Session().msg("execute_request", {"code": "20 + 22"}), "channel": "shell"}
        page.send(json.dumps(cell, default=lambda date: date.isoformat()))
        while json.loads(page.recv())["content"].get("data") != {"text/plain": "42"}:
            pass
        page.close()
        return time.monotonic() - began
    except websocket.WebSocketException:
        return None
    finally:
        call("DELETE", f"kernels/{kernel}")


with ThreadPoolExecutor(6) as pool:
    times = list(pool.map(seconds_to_answer, range(int(sys.argv[2]) if sys.argv[2:] else 200)))
answered = sorted(filter(None, times))
print(f"{len(times)} starts, {times.count(None)} silent")
print(f"median {answered[len(answered) // 2]:.1f} s, slowest {answered[-1]:.1f} s")
sys.exit(None in times)
