"""JupyterHub's settings for a class. `mod.rs` writes settings.json, in the folder that this runs in."""

import json
import os
import socket
import sys
from pathlib import Path
from subprocess import DEVNULL
from typing import Any
from urllib.parse import quote

from jupyterhub.auth import PAMAuthenticator
from jupyterhub.handlers import BaseHandler
from jupyterhub.spawner import LocalProcessSpawner
from jupyterhub.utils import random_port
from traitlets.config import Config

c: Config = globals()["get_config"]()
settings = json.loads(Path("settings.json").read_text())
teacher, idle = settings["teacher"], settings["idle_seconds"]


def unix_socket(path: str) -> str:
    """The path stands where a host would, and so loses its capitals. Keep the teacher's folder out of it."""
    return "http+unix://" + quote(path, safe="")


def ending_with_us(*command: str) -> list[str]:
    """JupyterHub leaves what it has started running, if it fails to start or is killed."""
    return ["setpriv", "--pdeathsig", "KILL", *command]


def confine(spawner: LocalProcessSpawner) -> None:
    account = settings["accounts"][spawner.user.name]

    def prepare() -> None:
        """Runs as root, in the new process. The command then gives root's rights up."""
        for group in account["groups"]:
            Path(group).write_text("0")
        # Made out here, the port stays within the proxy's reach when the server has its own network.
        port = socket.create_server(("127.0.0.1", spawner.port), backlog=128)
        os.dup2(port.fileno(), 0)

    spawner.port = 0
    spawner.cmd = account["command"]
    # The hub's log is not for students to write in, nor is the disk that it is on for them to fill.
    spawner.popen_kwargs = {"preexec_fn": prepare, "stdout": DEVNULL, "stderr": DEVNULL}


class CaseInsensitiveAuthenticator(PAMAuthenticator):  # type: ignore[misc]
    """JupyterHub lower-cases a username only after PAM, which is case-sensitive, has accepted it."""

    async def authenticate(self, handler: BaseHandler, data: dict[str, str]) -> Any:
        username = data["username"].strip().lower()
        return await super().authenticate(handler, {**data, "username": username})


def first_page(handler: BaseHandler) -> str:
    if not handler.current_user:
        return "/hub/login"
    class_page = f"{handler.services['class'].host}/services/class/"
    return class_page if handler.current_user.name == teacher else "/hub/spawn"


# JupyterHub looks for its proxy under the machine's name, which not every machine can look up.
socket.gethostname = lambda: "127.0.0.1"
c.JupyterHub.bind_url = settings["listen"]
if settings["subdomain_host"]:
    c.JupyterHub.subdomain_host = settings["subdomain_host"]
    c.JupyterHub.cookie_host_prefix_enabled = True
c.JupyterHub.ssl_cert = settings["certificate"]
c.JupyterHub.ssl_key = settings["key"]
c.JupyterHub.hub_bind_url = c.JupyterHub.hub_connect_url = unix_socket("socket/hub")
c.JupyterHub.hub_socket_mode = 0o666
# Every start is from nothing. JupyterHub would signal the processes that it remembers, and after a
# power cut those numbers are other programs'. Also, whoever found a lost card is signed out.
c.JupyterHub.db_url = "sqlite:///:memory:"
for leftover in ("jupyterhub-proxy.pid", "proxy.socket"):
    Path(leftover).unlink(missing_ok=True)
c.JupyterHub.default_url = first_page
# Computers are shared, and someone will forget to sign out.
c.JupyterHub.cookie_max_age_days = 0.5
# The teacher's page counts a student as signed in while their server runs.
c.JupyterHub.shutdown_on_logout = True
c.ConfigurableHTTPProxy.command = ending_with_us(settings["proxy"])
c.ConfigurableHTTPProxy.api_url = unix_socket("proxy.socket")

c.JupyterHub.authenticator_class = CaseInsensitiveAuthenticator
c.Authenticator.allowed_users = set(settings["accounts"])

c.JupyterHub.spawner_class = "localprocess"
c.Spawner.pre_spawn_hook = confine
c.Spawner.hub_connect_url = unix_socket("/run/hub/socket/hub")
c.Spawner.env_keep = []
c.Spawner.environment = {
    "LANG": "C.UTF-8",
    "MATCHBOX_LAB_AWAKE": "2",
    "JUPYTERHUB_ACTIVITY_INTERVAL": str(min(300, idle // 4)),
}
c.Spawner.default_url = "/lab/tree/notebooks"
# A whole class arrives in the same minute.
c.Spawner.http_timeout = c.Spawner.start_timeout = 300

# An open tab keeps the proxy busy by itself. Each server says when it was really used.
c.JupyterHub.last_activity_interval = 0
python = ending_with_us(sys.executable, "-I")
culling = ["--url=http://hub/hub/api", f"--timeout={idle}", f"--cull-every={idle // 6}"]
c.JupyterHub.services = [
    {"name": "culler", "command": [*python, "scripts/culler.py", *culling]},
    {
        "name": "class",
        "command": [*python, "scripts/class_page.py"],
        "url": f"http://127.0.0.1:{random_port()}",
        "oauth_no_confirm": True,
    },
]
c.JupyterHub.load_roles = [
    {
        "name": "culler",
        "services": ["culler"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    },
    {"name": "teacher", "users": [teacher], "scopes": ["access:services!service=class"]},
]
