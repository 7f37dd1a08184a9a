"""One student's JupyterLab, as JupyterHub starts it.

    own_server.py [--in-sandbox]

A sandbox has a network of its own, so there the port comes as standard input, already open.
"""

import ctypes
import os
import socket
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

# All servers may have one web address, so a page that a student made this one serve could act as
# whoever opened it. They must not change it: not by settings, nor by reaching into its memory, nor by
# templates in its working folder.
os.environ["JUPYTERHUB_DISABLE_USER_CONFIG"] = "1"
# That leaves out only what lies in the home folder, and any folder below it could be a link to elsewhere.
os.environ["JUPYTER_DATA_DIR"] = str(Path.home())
os.environ["JUPYTER_RUNTIME_DIR"] = tempfile.mkdtemp()
PR_SET_DUMPABLE = 4
ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0)
os.chdir("/")

in_sandbox = "--in-sandbox" in sys.argv
if in_sandbox:
    port = socket.socket(fileno=os.dup(0))
    port.setblocking(False)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    log = os.open(Path.home() / "server.log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
    os.dup2(log, 1)
    os.dup2(log, 2)

# This makes the course folder, or brings it up to date. Even if it fails, their work must open.
subprocess.run(["matchbox-lab", "setup"], check=False)
os.environ["JUPYTERHUB_ROOT_DIR"] = "~/matchbox-lab-course"
sys.path.append(os.path.join(sys.prefix, "share", "matchbox-lab"))

from jupyter_server.serverapp import ServerApp
from jupyterhub.singleuser.extension import JupyterHubSingleUser
from spare import Kernels
from tornado.web import RequestHandler
from traitlets import Dict


class OneSpare(Kernels):
    """The first room's kernel starts while the teacher talks. Another for everyone would fill the memory."""

    seconds_to_the_next = None


class Server(ServerApp):  # type: ignore[misc]
    """Counts only a student's own doings as activity, since boards and JupyterLab never stop asking."""

    kernel_manager_class = OneSpare
    # The account has no shell of its own, and a login shell would take `matchbox-lab` off the PATH.
    terminado_settings = Dict({"shell_command": "bash"})

    def start_ioloop(self) -> None:
        self.io_loop.add_callback(self.kernel_manager.order_spare)
        super().start_ioloop()

    def init_webapp(self) -> None:
        super().init_webapp()
        self.used = datetime.now(UTC)
        self.web_app.log_request = self.note
        self.web_app.last_activity = lambda: max(self.used, self.kernel_manager.last_kernel_activity)

    def note(self, handler: RequestHandler) -> None:
        request = handler.request
        is_a_save = request.method == "PUT" and "/api/contents/" in request.path
        if is_a_save or b'"click"' in request.body or b'"slide"' in request.body:
            self.used = datetime.now(UTC)


class ServerInSandbox(Server):
    def _find_http_port(self) -> None:
        pass

    def _bind_http_server(self) -> None:
        self.http_server.add_socket(port)


del sys.argv[1:]
JupyterHubSingleUser.serverapp_class = ServerInSandbox if in_sandbox else Server
JupyterHubSingleUser.launch_instance()
