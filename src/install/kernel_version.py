"""Prints an evcxr_jupyter's name and version. It has no `--version`, but tells any Jupyter client."""

import contextlib
import os
import secrets
import sys
import tempfile
import time

import psutil
from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.connect import write_connection_file

with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    file = os.path.join(folder, "connection.json")
    write_connection_file(file, ip="127.0.0.1", key=secrets.token_hex().encode())
    # The user's own settings might have it build something first.
    apart = {**os.environ, "EVCXR_CONFIG_DIR": folder, "EVCXR_TMPDIR": folder}
    kernel = psutil.Popen([sys.argv[1], "--control_file", file], env=apart, stdout=sys.stderr)
    try:
        client = BlockingKernelClient(connection_file=file)
        client.load_connection_file()
        client.kernel_info()
        patience = time.monotonic() + 300
        while not client.shell_channel.socket.poll(200):
            if kernel.poll() is not None or time.monotonic() > patience:
                sys.exit("It did not answer.")
        info = client.get_shell_msg()["content"]
        print(f"{info['implementation']} v{info['implementation_version']}")
    finally:
        with contextlib.suppress(psutil.Error):
            for process in [kernel, *kernel.children(recursive=True)]:
                process.kill()
