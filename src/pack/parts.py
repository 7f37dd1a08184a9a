"""Says where the parts of this Python are. `python.rs` reads the answer."""

import json
import sys
import sysconfig
from pathlib import Path

base = Path(sys.base_prefix)
# In the system's own folders, the other libraries are the system's.
name = "libpython*" if sys.base_prefix in ["/usr", "/usr/local"] else "*"
libraries = [*base.glob(f"lib/{name}.so*"), *base.glob(f"lib/{name}.dylib")]
parts = {
    "base": base,
    "program": Path(sys.executable).resolve(),
    "modules": sysconfig.get_path("stdlib"),
    "libraries": [library for library in libraries if library.is_file()],
    "packages": Path(sysconfig.get_path("purelib", "venv")).relative_to(sys.prefix),
    "is_framework": bool(sysconfig.get_config_var("PYTHONFRAMEWORK")),
}
print(json.dumps(parts, default=str))
