"""Gets a new environment ready for its move from `python.new` to `python`."""

import sys
import sysconfig
from pathlib import Path

# Jupyter ranks a user's own `rust` kernel above an environment's when someone else owns the
# environment, as in a shared installation. Python runs a `.pth` file's imports as it starts.
line = "import os; os.environ.setdefault('JUPYTER_PREFER_ENV_PATH', '1')\n"
Path(sysconfig.get_path("purelib"), "matchbox_lab.pth").write_text(line)

# Programs such as `jupyter` name their interpreter by its whole path.
draft = Path(sys.prefix)
for script in Path(sysconfig.get_path("scripts")).iterdir():
    if script.is_file() and not script.is_symlink():
        before = script.read_bytes()
        after = before.replace(draft.name.encode(), draft.stem.encode())
        if after != before:
            script.write_bytes(after)
